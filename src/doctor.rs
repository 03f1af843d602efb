//! `bindwright doctor`.

use std::path::Path;

use bindwright_clang::Llvm;
use bindwright_csharp::Sdk;
use bindwright_java::Jdk;
use bindwright_model::{Error, Result};
use bindwright_native::Tool;
use bindwright_python::Interpreter;

use crate::diagnostics::print;

/// Fails if something is missing without which a header can't be bound for Python.
pub fn run(python: Option<&Path>) -> Result<()> {
    let llvm = Llvm::find().map(|llvm| format!("{} ({})", llvm.version, llvm.library.display()));
    let python = Interpreter::find(python);
    let python = python.map(|found| format!("{} ({})", found.version, found.executable.display()));
    let jdk = Jdk::find().map(|jdk| format!("{} ({})", jdk.version, jdk.home.display()));
    let sdk = Sdk::find().map(|sdk| format!("{} ({})", sdk.version, sdk.root.display()));
    let checks = [
        ("libclang", None, llvm.map_err(Error::from)),
        ("C compiler", None, Tool::CCompiler.version()),
        ("C++ compiler", None, Tool::CppCompiler.version()),
        ("CMake", None, Tool::CMake.version()),
        ("Ninja", None, Tool::Ninja.version()),
        ("Python", None, python.map_err(Error::from)),
        ("JDK", Some("Java"), jdk.map_err(Error::from)),
        (".NET SDK", Some("C#"), sdk.map_err(Error::from)),
        ("pkg-config", Some("--pkg-config"), Tool::PkgConfig.version()),
        ("cargo", Some("Rust input"), Tool::Cargo.version()),
    ];
    let mut missing = Vec::new();
    for (name, only_for, found) in checks {
        match (found, only_for) {
            (Ok(version), _) => print(&format!("ok       {name:13}{version}"))?,
            (Err(Error(causes)), Some(purpose)) => {
                let advice = causes.first().and_then(|c| c.help.as_deref()).unwrap_or_default();
                print(&format!("absent   {name:13}needed only for {purpose}: {advice}"))?;
            }
            (Err(Error(causes)), None) => {
                print(&format!("missing  {name}"))?;
                missing.extend(causes);
            }
        }
    }
    Error::check(missing)
}
