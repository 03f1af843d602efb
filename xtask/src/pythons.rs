//! Interpreters of particular CPython versions, with their headers.

use std::env;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::conda;
use crate::needs::HAS_PYTHON_HEADERS;
use crate::project::{Project, answer};
use crate::venv::Venv;

/// Minor versions of Python 3. The first is the one to install.
pub type Versions = RangeInclusive<u32>;

pub const OLDEST: Versions = 10..=10;
pub const NEW: Versions = 13..=30;

/// The interpreter behind a name, which may be a shim, if modules can be built for it.
fn usable(shell: &Shell, python: &Path, versions: &Versions) -> Option<PathBuf> {
    let (first, last) = (versions.start(), versions.end());
    let code = format!(
        "{HAS_PYTHON_HEADERS}; import sys; \
         assert sys.implementation.name == 'cpython' and not sys.abiflags; \
         assert (3, {first}) <= sys.version_info[:2] <= (3, {last}); print(sys.executable)"
    );
    answer(cmd!(shell, "{python} -I -c {code}")).map(PathBuf::from)
}

fn installed(shell: &Shell, versions: &Versions) -> Option<PathBuf> {
    let on_path = versions.clone().flat_map(|minor| which::which_all(format!("python3.{minor}")));
    let pyenv = env::var_os("PYENV_ROOT")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".pyenv")));
    let in_pyenv = pyenv.and_then(|root| shell.read_dir(root.join("versions")).ok());
    on_path
        .flatten()
        .chain(in_pyenv.into_iter().flatten().map(|folder| folder.join("bin/python3")))
        .find_map(|python| usable(shell, &python, versions))
}

/// conda-forge's build, which is optimised with a profile, as pyenv's by default is not.
pub fn from_conda_forge(project: &Project, venv: &Venv, versions: &Versions) -> Result<PathBuf> {
    let minor = versions.start();
    // The second rules out the free-threaded build.
    let specs = &[format!("python=3.{minor}"), format!("python_abi * *_cp3{minor}")];
    conda::provide(project, venv, &format!("python3.{minor}"), specs, |prefix| {
        usable(&project.shell, &prefix.join("bin/python3"), versions)
    })
    .with_context(|| {
        format!(
            "could not install CPython 3.{minor}. Put a `python3.{minor}` that has its headers on \
             PATH, or run:\n\n    pyenv install 3.{minor}\n\nThe cause"
        )
    })
}

/// An interpreter that the machine has, or else conda-forge's.
pub fn provide(project: &Project, venv: &Venv, versions: &Versions) -> Result<PathBuf> {
    installed(&project.shell, versions)
        .map_or_else(|| from_conda_forge(project, venv, versions), Ok)
}
