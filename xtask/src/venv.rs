//! The virtual environment that holds the pinned Python tools.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::project::{Project, answer};

const REQUIREMENTS: &str = "xtask/requirements.txt";

pub struct Venv {
    pub bin: PathBuf,
    pub python: PathBuf,
}

impl Venv {
    /// Makes the environment, unless it works and has the present pins.
    pub fn install(Project { shell, target }: &Project) -> Result<Self> {
        let folder = target.join("venv");
        let bin = folder.join("bin");
        let python = bin.join("python");
        let stamp = folder.join("requirements.txt");
        let pins = shell.read_file(REQUIREMENTS)?;
        let is_current = shell.read_file(&stamp).is_ok_and(|installed| installed == pins);
        if !is_current || answer(cmd!(shell, "{python} -m pytest --version")).is_none() {
            eprintln!("Installing the packages of {REQUIREMENTS} in {}", folder.display());
            cmd!(shell, "python3 -m venv --clear {folder}").run()?;
            cmd!(shell, "{python} -m pip install --quiet -r {REQUIREMENTS}")
                .run()
                .context("could not install the Python tools")?;
            shell.write_file(stamp, pins)?;
        }
        Ok(Self { bin, python })
    }
}
