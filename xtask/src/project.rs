//! Where the project's files are, and how its binary is built.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

pub struct Project {
    /// Runs commands in the repository's root.
    pub shell: Shell,
    /// Cargo's output folder, which also holds all that the tasks make.
    pub target: PathBuf,
}

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

impl Project {
    pub fn open() -> Result<Self> {
        let shell = Shell::new()?;
        shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no root")?);
        // This program is TARGET/PROFILE/examples/xtask, wherever Cargo was told to put TARGET.
        let program = env::current_exe()?;
        let target = program.ancestors().nth(3).context("run this as `cargo xtask`")?.to_owned();
        Ok(Self { shell, target })
    }

    /// Builds `bindwright` and returns its path.
    pub fn build(&self, profile: Profile) -> Result<PathBuf> {
        let (flag, folder) = match profile {
            Profile::Debug => (None, "debug"),
            Profile::Release => (Some("--release"), "release"),
        };
        cmd!(self.shell, "cargo build --locked --package bindwright {flag...}").run()?;
        Ok(self.target.join(folder).join("bindwright"))
    }

    /// The files that match any of the patterns, relative to the root.
    pub fn files(&self, patterns: &[&str]) -> Result<Vec<PathBuf>> {
        let root = self.shell.current_dir();
        let prefix = glob::Pattern::escape(&root.to_string_lossy());
        let mut files = Vec::new();
        for pattern in patterns {
            for file in glob::glob(&format!("{prefix}/{pattern}"))? {
                files.push(file?.strip_prefix(&root)?.to_owned());
            }
        }
        Ok(files)
    }
}

/// What a command prints, if it can be run and succeeds.
pub fn answer(command: Cmd<'_>) -> Option<String> {
    command.quiet().ignore_stderr().read().ok()
}
