//! Toolchains from conda-forge, each in a folder of its own under the target folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::project::Project;
use crate::venv::Venv;

/// What `usable` finds in the folder, after installing the packages there if it finds nothing.
pub fn provide(
    Project { shell, target }: &Project,
    venv: &Venv,
    folder: &str,
    specs: &[String],
    usable: impl Fn(&Path) -> Option<PathBuf>,
) -> Result<PathBuf> {
    let prefix = target.join(folder);
    if let Some(found) = usable(&prefix) {
        return Ok(found);
    }
    let what = format!("{} from conda-forge in {}", specs[0], prefix.display());
    eprintln!("Installing {what}");
    shell.remove_path(&prefix)?;
    let tools = &venv.python;
    let install = if which::which("micromamba").is_ok() {
        cmd!(shell, "micromamba create -qy --override-channels -c conda-forge -p {prefix}")
    } else {
        cmd!(shell, "{tools} xtask/conda_install.py {prefix}")
    };
    install.args(specs).run().with_context(|| format!("could not install {what}"))?;
    usable(&prefix).with_context(|| format!("installed {what}, but it does not run"))
}
