//! How to compile against a C or C++ library, and link it.

use std::io::Write;
use std::path::{Path, PathBuf};

use bindwright_model::{Diagnostic, Language, Result};
use itertools::Itertools;
use regex_lite::Regex;

use crate::toolchain::{Outcome, Tool, run, words_of};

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

    /// Checks that each source can be compiled, and that the linker finds each library.
    pub fn verify(&self) -> Result<()> {
        if let Some(source) = self.sources.iter().find(|source| language_of(source).is_none()) {
            return Err(Diagnostic::new(format!("{} is no C or C++ source", source.display()))
                .help("a source ends in .c, .cc, .cpp or .cxx; give a compiled library with -l")
                .about(source.to_string_lossy())
                .into());
        }
        let missing =
            Regex::new(r"(?:cannot find|unable to find library|not found:) (?:-l)?([^\s:]+)");
        let log = self.link(&[])?;
        let Some(found) = missing.expect("a fixed pattern").captures(&log) else { return Ok(()) };
        Err(Diagnostic::new(format!("the linker can't find the library `{}`", &found[1]))
            .help("check its name, add its folder with -L, or install its development package")
            .about(&found[1])
            .into())
    }

    /// Whether a linked library defines any of these symbols.
    pub fn defines_any(&self, symbols: &[String]) -> Result<bool> {
        let flags = symbols.iter().map(|name| format!("--undefined={name} --trace-symbol={name}"));
        Ok(self.link(&flags.collect_vec())?.contains("definition of"))
    }

    /// What the linker says when it is given the libraries alone, and these flags.
    fn link(&self, flags: &[String]) -> Result<String> {
        if self.links.is_empty() {
            return Ok(String::new());
        }
        let failed = |cause| Diagnostic::io("write in", &std::env::temp_dir(), &cause);
        let mut list = tempfile::NamedTempFile::new().map_err(failed)?;
        list.write_all(flags.join("\n").as_bytes()).map_err(failed)?;
        let output = tempfile::NamedTempFile::new().map_err(failed)?;
        let mut command = Tool::CCompiler.command()?;
        command.args(["-shared", "-o"]).arg(output.path()).args(words_of("LDFLAGS"));
        command.arg(format!("-Wl,@{}", list.path().display()));
        command.args(self.link_folders.iter().map(|folder| format!("-L{}", folder.display())));
        Ok(run(command.args(&self.links))?.log)
    }
}
