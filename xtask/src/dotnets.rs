//! .NET SDKs of particular versions.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::conda;
use crate::project::{Project, answer};
use crate::venv::Venv;

pub const OLDEST: u32 = 8;
pub const NEW: u32 = 10;

/// Without the first, `dotnet` does not start on a machine that lacks ICU.
pub const VARIABLES: [(&str, &str); 3] = [
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
];

pub fn command<'a>(shell: &'a Shell, root: &Path) -> Cmd<'a> {
    cmd!(shell, "{root}/dotnet").env("DOTNET_ROOT", root).envs(VARIABLES)
}

/// The root of conda-forge's SDK. A machine's own root may hold several, and runs the newest.
pub fn provide(project: &Project, venv: &Venv, major: u32) -> Result<PathBuf> {
    let specs = &[format!("dotnet-sdk={major}")];
    conda::provide(project, venv, &format!("dotnet{major}"), specs, |prefix| {
        let root = prefix.join("lib/dotnet");
        answer(command(&project.shell, &root).arg("--version")).map(|_| root)
    })
}
