//! Runs cargo on a stub crate that depends on the user's, whose own files are then only ever read.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use bindwright_model::{Diagnostic, Error, Result};
use cargo_metadata::diagnostic::{Diagnostic as Complaint, DiagnosticLevel};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::{Options, format};

const STUB: &str = "bindwright_probe";
const SOURCE: &str = "probe.rs";

pub(crate) struct Stub {
    pub package: String,
    pub library: String,
    pub folder: PathBuf,
    /// Names the package even where another version of it is among its dependencies.
    spec: String,
    scratch: PathBuf,
}

/// What came of documenting a probe.
pub(crate) enum Probed {
    Docs(Box<rustdoc_types::Crate>),
    /// The lines, from 1, that don't compile.
    Rejected(Vec<usize>),
}

impl Stub {
    pub fn new(options: &Options) -> Result<Self> {
        let manifest = &options.manifest;
        let manifest = manifest.canonicalize().map_err(|e| Diagnostic::io("read", manifest, &e))?;
        let metadata = metadata(&manifest)?;
        let package = package(&metadata, &manifest)?;
        let stub = Self {
            package: package.name.to_string(),
            library: library(package)?.name.replace('-', "_"),
            folder: manifest.with_file_name("").components().collect(),
            spec: format!("{}@{}", package.name, package.version),
            scratch: options.scratch.clone(),
        };
        let (name, path) = (stub.package.as_str(), stub.folder.to_string_lossy().into_owned());
        let features = options.features.clone();
        let mut table = toml::toml! {
            [package]
            name = STUB
            edition = "2024"
            [lib]
            path = SOURCE
            [workspace]
        };
        let dependency = toml::toml! { path = path features = features };
        let dependencies = toml::Table::from_iter([(name.to_owned(), dependency.into())]);
        table.insert("dependencies".into(), dependencies.into());
        stub.write("Cargo.toml", &table.to_string())?;
        stub.write(SOURCE, "")?;
        // Starting from the user's lock file gives the versions that they build with.
        if let Ok(lock) = fs::read_to_string(metadata.workspace_root.join("Cargo.lock")) {
            stub.write("Cargo.lock", &lock)?;
        }
        Ok(stub)
    }

    pub fn document_library(&self) -> Result<rustdoc_types::Crate> {
        // Rustdoc looks at no function's body, so it accepts crates that don't compile.
        self.require(&run(&mut self.cargo("check"))?)?;
        self.require(&self.rustdoc(&self.spec)?)?;
        self.docs(&self.library)
    }

    pub fn document_probe(&self, source: &str) -> Result<Probed> {
        self.write(SOURCE, source)?;
        let output = self.rustdoc(STUB)?;
        let spans = errors(&output).flat_map(|error| error.spans);
        let blamed = spans.filter(|span| span.is_primary && span.file_name == SOURCE);
        let lines = blamed.map(|span| span.line_start).collect_vec();
        if !lines.is_empty() {
            return Ok(Probed::Rejected(lines));
        }
        self.require(&output)?;
        Ok(Probed::Docs(Box::new(self.docs(STUB)?)))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.scratch.join(name);
        let written = fs::create_dir_all(&self.scratch).and_then(|()| fs::write(&path, text));
        Ok(written.map_err(|cause| Diagnostic::io("write", &path, &cause))?)
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo();
        command.args([subcommand, "--quiet", "--release", "--message-format=json"]);
        command.arg("--manifest-path").arg(self.scratch.join("Cargo.toml"));
        command.arg("--target-dir").arg(self.scratch.join("target"));
        // This opens rustdoc's JSON to a stable toolchain. Every command has it, since build
        // scripts watch it and would run again.
        command.env("RUSTC_BOOTSTRAP", "1");
        command
    }

    fn rustdoc(&self, package: &str) -> Result<Output> {
        let flags = ["-Zunstable-options", "--output-format=json", "--cap-lints=allow"];
        run(self.cargo("rustdoc").args(["--lib", "--package", package, "--"]).args(flags))
    }

    fn docs(&self, library: &str) -> Result<rustdoc_types::Crate> {
        let (target, file) = (self.scratch.join("target"), format!("doc/{library}.json"));
        // Where cargo's configuration names a target, its output is one folder further down.
        let below = fs::read_dir(&target).into_iter().flatten().flatten();
        let path = below.map(|entry| entry.path().join(&file)).find(|path| path.exists());
        let path = path.unwrap_or_else(|| target.join(&file));
        format::parse(&fs::read(&path).map_err(|cause| Diagnostic::io("read", &path, &cause))?)
    }

    /// Fails in cargo's own words, without the warnings.
    fn require(&self, output: &Output) -> Result<()> {
        if output.status.success() {
            return Ok(());
        }
        let rendered = errors(output).filter_map(|error| error.rendered).join("");
        let said = rendered + &String::from_utf8_lossy(&output.stderr);
        Err(failure(&format!("cargo can't build `{}`", self.package), &said))
    }
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn run(command: &mut Command) -> Result<Output> {
    let failed = |cause: std::io::Error| match cause.kind() {
        ErrorKind::NotFound => Diagnostic::new("can't find cargo, which reads and builds a crate")
            .help("install Rust from https://rustup.rs, or set CARGO to cargo's path"),
        _ => Diagnostic::new(format!("can't run cargo: {cause}")),
    };
    Ok(command.output().map_err(failed)?)
}

fn failure(what: &str, said: &str) -> Error {
    Diagnostic::new(format!("{what}:\n{}", said.trim_end())).into()
}

fn errors(output: &Output) -> impl Iterator<Item = Complaint> {
    Message::parse_stream(&output.stdout[..]).filter_map(|message| match message {
        Ok(Message::CompilerMessage(said)) if said.message.level == DiagnosticLevel::Error => {
            Some(said.message)
        }
        _ => None,
    })
}

fn metadata(manifest: &Path) -> Result<Metadata> {
    // Without dependencies, cargo resolves nothing and so writes no lock file.
    let args = ["metadata", "--no-deps", "--format-version=1", "--manifest-path"];
    let output = run(cargo().args(args).arg(manifest))?;
    let what = format!("cargo can't read {}", manifest.display());
    if !output.status.success() {
        return Err(failure(&what, &String::from_utf8_lossy(&output.stderr)));
    }
    MetadataCommand::parse(String::from_utf8_lossy(&output.stdout))
        .map_err(|cause| failure(&what, &cause.to_string()))
}

fn package<'a>(metadata: &'a Metadata, manifest: &Path) -> Result<&'a Package> {
    let is_named = |p: &&Package| p.manifest_path.canonicalize().is_ok_and(|path| path == manifest);
    metadata.packages.iter().find(is_named).ok_or_else(|| {
        let folders = metadata.packages.iter().filter_map(|p| p.manifest_path.parent());
        Diagnostic::new(format!("{} is a workspace, not a crate", manifest.display()))
            .help(format!("name one of its members: {}", folders.format(", ")))
            .into()
    })
}

fn library(package: &Package) -> Result<&Target> {
    let is_usable = |target: &&Target| target.is_lib() || target.is_rlib() || target.is_dylib();
    package.targets.iter().find(is_usable).ok_or_else(|| {
        Diagnostic::new(format!("`{}` has no library that another crate can call", package.name))
            .help("give it a src/lib.rs, and if it sets `crate-type`, add \"lib\" to that")
            .into()
    })
}
