//! The C and C++ front end. It parses the headers once, walks them into the model, and asks the
//! compiler whatever the syntax tree doesn't say through probes against a precompiled header.
#![allow(non_upper_case_globals)] // libclang's constants, in patterns

mod callbacks;
mod comments;
mod escape;
mod functions;
mod getters;
mod headers;
mod install;
mod language;
mod macros;
mod parse;
mod probe;
mod records;
mod stores;
mod sys;
mod traits;
mod types;
mod values;
mod walk;

use std::path::{Path, PathBuf};

use bindwright_model::{Api, Language, Result};

pub use install::Llvm;

#[derive(Clone, Debug)]
pub enum Header {
    /// An absolute path.
    File(PathBuf),
    /// A name on the include path, such as `box2d/box2d.h`.
    Name(String),
}

impl Header {
    /// What follows `#include`, where quoted includes are also looked for in `folder`.
    pub fn operand(&self, folder: &Path) -> String {
        match self {
            Self::File(path) => match path.strip_prefix(folder).unwrap_or(path).to_string_lossy() {
                name if name.contains('"') => format!("<{}>", path.display()),
                name => format!("\"{name}\""),
            },
            Self::Name(name) => format!("<{name}>"),
        }
    }
}

pub struct Options<'a> {
    pub headers: &'a [Header],
    /// Worked out from the headers if it is not given.
    pub language: Option<Language>,
    pub standard: Option<&'a str>,
    /// The user's include folders, whose headers count as the library's own.
    pub include_folders: &'a [PathBuf],
    /// All other flags for the compiler.
    pub flags: &'a [String],
    /// A private folder for probes.
    pub scratch: &'a Path,
}

/// What tells C from C++ where a header is valid as both.
pub trait Evidence {
    /// Whether the library's sources are all C++.
    fn has_only_cpp_sources(&self) -> bool;
    /// Whether the library defines any of these symbols.
    fn defines_any(&self, symbols: &[String]) -> Result<bool>;
}

pub struct Reading {
    pub api: Api,
    /// The standard under which the headers parsed, such as `gnu++17`.
    pub standard: String,
}

pub fn read(llvm: &Llvm, options: &Options, evidence: &dyn Evidence) -> Result<Reading> {
    let parsed = language::parse(llvm, options, evidence)?;
    let prober = probe::Prober::new(&parsed)?;
    let mut reader = walk::Reader::new(&parsed);
    reader.walk();
    traits::ask(&mut reader, &prober)?;
    macros::read(&mut reader, &prober)?;
    Ok(Reading { api: reader.api, standard: parsed.standard.clone() })
}
