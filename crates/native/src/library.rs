//! How to compile against a C or C++ library, and link it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use bindwright_model::{Diagnostic, Language, Result};
use itertools::Itertools;

use crate::stamps::{self, Stamp};
use crate::toolchain::{Outcome, Tool, run, words_of};
use crate::{linker_log, objects, project};

/// Every path is absolute.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Where the input headers are, for quoted includes.
    pub header_folder: Option<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// Other flags for the compiler, such as `-DNAME=1`.
    pub flags: Vec<String>,
    pub sources: Vec<PathBuf>,
    pub link_folders: Vec<PathBuf>,
    /// Each is a flag such as `-lz`, or a library's path.
    pub links: Vec<String>,
    /// What [`Library::resolve`] found.
    pub binaries: Binaries,
}

/// The files that a library's links stand for.
#[derive(Clone, Debug, Default)]
pub struct Binaries {
    /// Changes whenever one of them does.
    pub(crate) digest: u64,
    /// The data that the shim must share with them, and not copy.
    pub(crate) shared: BTreeSet<String>,
}

pub(crate) fn language_of(source: &Path) -> Option<Language> {
    match source.extension()?.to_str()? {
        "c" => Some(Language::C),
        "C" | "c++" | "cc" | "cpp" | "cxx" => Some(Language::Cpp),
        _ => None,
    }
}

impl Library {
    /// Adds what pkg-config says of a package.
    pub fn add_package(&mut self, package: &str) -> Result<()> {
        let ask = |what| -> Result<Vec<String>> {
            let Outcome { succeeded, log } =
                run(Tool::PkgConfig.command()?.args([what, "--", package]))?;
            shlex::split(&log).filter(|_| succeeded).ok_or_else(|| {
                let cause = log.lines().rfind(|line| !line.is_empty()).unwrap_or_default();
                Diagnostic::new(format!("pkg-config can't find `{package}`: {cause}"))
                    .help("install its development package, or add its folder to PKG_CONFIG_PATH")
                    .about(package)
                    .into()
            })
        };
        self.flags.extend(ask("--cflags")?);
        for flag in ask("--libs")? {
            match flag.strip_prefix("-L") {
                Some(folder) => self.link_folders.push(folder.into()),
                None => self.links.push(flag),
            }
        }
        Ok(())
    }

    /// The flags for the compiler, but for the user's include folders.
    pub fn other_flags(&self) -> Vec<String> {
        let quoted = self.header_folder.iter().map(|folder| format!("-iquote{}", folder.display()));
        quoted.chain(self.flags.iter().cloned()).collect()
    }

    pub fn has_sources_in(&self, language: Language) -> bool {
        self.sources.iter().any(|source| language_of(source) == Some(language))
    }

    /// Whether it names no code at all, so that only what its headers define can be called.
    pub fn is_header_only(&self) -> bool {
        self.sources.is_empty() && self.links.is_empty()
    }

    /// Checks that each source can be compiled, and finds each library as the linker does.
    pub fn resolve(&mut self) -> Result<()> {
        if let Some(source) = self.sources.iter().find(|source| language_of(source).is_none()) {
            return Err(Diagnostic::new(format!("{} is no C or C++ source", source.display()))
                .help("a source ends in .c, .cc, .cpp or .cxx; give a compiled library with -l")
                .about(source.to_string_lossy())
                .into());
        }
        let folders = self.header_folder.iter().chain(&self.include_folders);
        folders.chain(&self.sources).try_for_each(|path| project::check_path(path))?;
        self.run_time_folders().try_for_each(check_run_time_folder)?;
        let Probe { log, files } = self.link(&[])?;
        if let Some(error) = linker_log::explain(&log) {
            return Err(error.into());
        }
        let stamps = files.iter().map(|file| (file, Stamp::of(file))).collect_vec();
        let shared = files.iter().map(|file| objects::vague_data(file)).flatten_ok();
        self.binaries = Binaries { digest: stamps::digest(stamps), shared: shared.try_collect()? };
        Ok(())
    }

    /// Where its shared libraries are, apart from the system's.
    pub(crate) fn run_time_folders(&self) -> impl Iterator<Item = &Path> {
        let files = self.links.iter().filter(|l| !l.starts_with('-') && !l.ends_with(".a"));
        let beside = files.filter_map(|file| Path::new(file).parent());
        self.link_folders.iter().map(PathBuf::as_path).chain(beside).unique()
    }

    /// Whether a linked library defines any of these symbols.
    pub fn defines_any(&self, symbols: &[String]) -> Result<bool> {
        let flags = symbols.iter().map(|name| format!("--undefined={name} --trace-symbol={name}"));
        Ok(self.link(&flags.collect_vec())?.log.contains("definition of"))
    }

    /// Gives the linker the libraries alone, and these flags.
    fn link(&self, flags: &[String]) -> Result<Probe> {
        if self.links.is_empty() {
            return Ok(Probe::default());
        }
        let failed = |cause| Diagnostic::io("write in", &std::env::temp_dir(), &cause);
        let scratch = tempfile::tempdir().map_err(failed)?;
        fs::write(scratch.path().join("flags"), flags.join("\n")).map_err(failed)?;
        let mut command = Tool::CCompiler.command()?;
        command.current_dir(&scratch).args(words_of("LDFLAGS"));
        command.args(["-shared", "-nostdlib", "-Wl,@flags,--dependency-file=read"]);
        command.args(self.link_folders.iter().map(|folder| format!("-L{}", folder.display())));
        let log = run(command.args(&self.links))?.log;
        // After its first rule, the file has an empty one for each input. Only lld escapes them.
        let rules = fs::read_to_string(scratch.path().join("read")).unwrap_or_default();
        let spellings =
            |name: &str| [name.into(), name.replace('\\', "").replace("$$", "$").into()];
        let names = rules.lines().filter_map(|line| line.strip_suffix(':'));
        let files = names.flat_map(spellings).filter(|file: &PathBuf| file.is_file());
        Ok(Probe { log, files: files.collect() })
    }
}

fn check_run_time_folder(folder: &Path) -> Result<()> {
    let text = folder.to_string_lossy();
    if !text.contains(':') {
        return project::check_path(folder);
    }
    let error =
        Diagnostic::new(format!("the loader can't search {text} since its path has ':' in it"));
    Err(error.help("rename that folder").about(text).into())
}

/// What the linker said, and the files that it read.
#[derive(Default)]
struct Probe {
    log: String,
    files: BTreeSet<PathBuf>,
}
