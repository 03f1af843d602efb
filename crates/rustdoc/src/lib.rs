//! The Rust front end: reads a crate into the API model, with the user's own toolchain.
//!
//! ```text
//! cargo     finds the package, and runs rustdoc from a stub crate that depends on it
//! format    parses rustdoc's JSON, if its version is known
//! exports   walks from the crate's root to find every public path
//! ty        expands aliases and `Self` in a type
//! oracle    has the compiler answer what the JSON leaves out: traits, sizes, values
//! read      fills the model
//! ```

mod cargo;
mod exports;
mod format;
mod oracle;
mod read;
mod ty;

use std::path::PathBuf;

use bindwright_model::{Api, Result};

use crate::cargo::Stub;
use crate::oracle::Oracle;

#[derive(Clone, Debug)]
pub struct Options {
    /// The crate's `Cargo.toml`.
    pub manifest: PathBuf,
    /// Features to enable beside the default ones.
    pub features: Vec<String>,
    /// A private folder for the stub crate and for what cargo builds.
    pub scratch: PathBuf,
}

#[derive(Clone, Debug)]
pub struct Crate {
    pub api: Api,
    /// The name that a manifest depends on.
    pub package: String,
    /// The name that source code uses.
    pub library: String,
    /// The absolute path of the folder that holds its manifest.
    pub folder: PathBuf,
}

pub fn read(options: &Options) -> Result<Crate> {
    let stub = Stub::new(options)?;
    let docs = stub.document_library()?;
    let exports = exports::walk(&docs);
    // What the reader asks can depend on earlier answers, as a string's bytes do on its length. So
    // it reads again until it has asked nothing new, which costs little beside running rustdoc.
    let mut oracle = Oracle::default();
    loop {
        let api = read::read(&docs, &exports, &oracle, &stub.folder);
        if !oracle.settle(&stub)? {
            let Stub { package, library, folder, .. } = stub;
            return Ok(Crate { api, package, library, folder });
        }
    }
}
