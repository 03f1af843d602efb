//! `cargo xtask demo`: from a header to a running Python program.

use anyhow::Result;
use xshell::cmd;

use crate::needs;
use crate::project::{Profile, Project};

pub fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    needs::install(shell, &[needs::BUILD])?;
    let bindwright = project.build(Profile::Debug)?;
    let out = project.target.join("demo");
    let config = "examples/pi/bindwright.toml";
    cmd!(shell, "{bindwright} build --config {config} --out {out} --python python3").run()?;
    cmd!(shell, "python3 examples/pi/main.py").env("PYTHONPATH", out.join("python")).run()?;
    Ok(())
}
