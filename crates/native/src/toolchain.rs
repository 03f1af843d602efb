//! The programs that a build runs.

use std::env;
use std::process::Command;

use bindwright_model::{Diagnostic, Language, Result};

use crate::stamps::{self, Stamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    CCompiler,
    CppCompiler,
    CMake,
    Ninja,
    PkgConfig,
    Cargo,
}

/// What a program printed, on both streams.
pub(crate) struct Outcome {
    pub succeeded: bool,
    pub log: String,
}

impl Tool {
    /// What it is called, its usual command, and the variable that gives another.
    fn facts(self) -> (&'static str, &'static str, Option<&'static str>) {
        match self {
            Self::CCompiler => ("a C compiler", "cc", Some("CC")),
            Self::CppCompiler => ("a C++ compiler", "c++", Some("CXX")),
            Self::CMake => ("CMake", "cmake", None),
            Self::Ninja => ("Ninja", "ninja", None),
            Self::PkgConfig => ("pkg-config", "pkg-config", Some("PKG_CONFIG")),
            Self::Cargo => ("cargo", "cargo", Some("CARGO")),
        }
    }

    fn advice(self) -> String {
        let package = match self {
            Self::Cargo => return "install Rust from https://rustup.rs".into(),
            Self::CCompiler | Self::CppCompiler => "g++",
            Self::Ninja => "ninja-build",
            _ => self.facts().1,
        };
        format!("install it (Debian and Ubuntu: `sudo apt-get install {package}`)")
    }

    pub fn command(self) -> std::result::Result<Command, Diagnostic> {
        let (what, usual, variable) = self.facts();
        let mut words = variable.map(words_of).unwrap_or_default().into_iter();
        let chosen = words.next();
        let program =
            which::which(chosen.as_deref().unwrap_or(usual)).map_err(|_| {
                match variable.zip(chosen.as_ref()) {
                    Some((variable, name)) => {
                        Diagnostic::new(format!("{variable} names `{name}`, which is no program"))
                            .help(format!("point {variable} at {what}, or unset it"))
                    }
                    None => {
                        Diagnostic::new(format!("can't find {what}: `{usual}` is not on the PATH"))
                            .help(self.advice())
                    }
                }
            })?;
        let mut command = Command::new(program);
        // Their messages are read by us, in English.
        command.args(words).env("LC_ALL", "C");
        Ok(command)
    }

    /// The first line of its `--version`.
    pub fn version(self) -> Result<String> {
        let Outcome { succeeded, log } = run(self.command()?.arg("--version"))?;
        if !succeeded {
            let problem =
                format!("{} fails when asked for its version\n{}", self.facts().0, log.trim());
            return Err(Diagnostic::new(problem).help(self.advice()).into());
        }
        Ok(log.lines().next().unwrap_or_default().to_owned())
    }
}

pub(crate) fn run(command: &mut Command) -> Result<Outcome> {
    let output =
        command.output().map_err(|e| Diagnostic::io("run", command.get_program().as_ref(), &e))?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Ok(Outcome { succeeded: output.status.success(), log })
}

pub(crate) fn words_of(variable: &str) -> Vec<String> {
    env::var(variable).ok().and_then(|value| shlex::split(&value)).unwrap_or_default()
}

/// Changes whenever the same project might be compiled or linked in another way.
pub(crate) fn identity() -> u64 {
    const VARIABLES: &str = "CC CFLAGS CXX CXXFLAGS CSFLAGS LDFLAGS CPATH C_INCLUDE_PATH \
        CPLUS_INCLUDE_PATH LIBRARY_PATH CMAKE_BUILD_TYPE CMAKE_TOOLCHAIN_FILE \
        CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER";
    let values: Vec<_> = VARIABLES.split(' ').map(env::var_os).collect();
    let stamp = |tool: Tool| Stamp::of(tool.command().ok()?.get_program().as_ref());
    let programs = [Tool::CCompiler, Tool::CppCompiler, Tool::CMake, Tool::Ninja].map(stamp);
    let file = env::var_os("CMAKE_TOOLCHAIN_FILE").and_then(|path| Stamp::of(path.as_ref()));
    stamps::digest((values, programs, file))
}

/// What `CFLAGS` or `CXXFLAGS` say that changes the meaning of a header.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct HeaderFlags {
    pub standard: Option<String>,
    pub others: Vec<String>,
}

impl HeaderFlags {
    pub fn of(language: Language) -> Self {
        const WITH_OPERAND: [&str; 6] = ["-D", "-U", "-I", "-isystem", "-iquote", "-include"];
        const ALONE: [&str; 4] = ["-stdlib=", "-fshort-enums", "-fsigned-char", "-funsigned-char"];
        let variable = if language == Language::C { "CFLAGS" } else { "CXXFLAGS" };
        let (mut words, mut flags) = (words_of(variable).into_iter(), Self::default());
        while let Some(word) = words.next() {
            if let Some(standard) = word.strip_prefix("-std=") {
                flags.standard = Some(standard.to_owned());
            } else if WITH_OPERAND.contains(&word.as_str()) {
                flags
                    .others
                    .extend(words.next().map(|operand| [word, operand]).into_iter().flatten());
            } else if WITH_OPERAND.iter().chain(&ALONE).any(|flag| word.starts_with(flag)) {
                flags.others.push(word);
            }
        }
        flags
    }
}
