//! JDKs of particular versions.

use std::env;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::conda;
use crate::project::{Project, answer};
use crate::venv::Venv;

/// Major versions. The first is the one to install.
pub type Versions = RangeInclusive<u32>;

pub const OLDEST: Versions = 22..=22;
pub const NEW: Versions = 25..=u32::MAX;

fn usable(shell: &Shell, home: &Path, versions: &Versions) -> Option<PathBuf> {
    let printed = answer(cmd!(shell, "{home}/bin/javac -version"))?;
    let major = printed.strip_prefix("javac ")?.split(['.', '-']).next()?.parse().ok()?;
    versions.contains(&major).then(|| home.to_owned())
}

fn installed(shell: &Shell, versions: &Versions) -> Option<PathBuf> {
    let chosen = env::var_os("JAVA_HOME").map(PathBuf::from);
    let packaged = shell.read_dir("/usr/lib/jvm").unwrap_or_default();
    chosen.into_iter().chain(packaged).find_map(|home| usable(shell, &home, versions))
}

/// The home of a JDK that the machine has, or else of conda-forge's.
pub fn provide(project: &Project, venv: &Venv, versions: &Versions) -> Result<PathBuf> {
    let shell = &project.shell;
    if let Some(home) = installed(shell, versions) {
        return Ok(home);
    }
    let major = versions.start();
    conda::provide(project, venv, &format!("jdk{major}"), &[format!("openjdk={major}")], |prefix| {
        usable(shell, &prefix.join("lib/jvm"), versions)
    })
}
