//! `cargo xtask bench`: builds the library that every host calls, and runs each host's benchmark.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::cmd;

use crate::project::{Profile, Project};
use crate::venv::Venv;
use crate::{USAGE, needs, pythons};

#[derive(Default)]
pub struct Options {
    python: Option<PathBuf>,
    wide: bool,
}

impl Options {
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let mut options = Self::default();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--wide" => options.wide = true,
                "--python" => {
                    let name = arguments.next().context("--python needs an interpreter")?;
                    let found = which::which(name).with_context(|| format!("--python {name}"))?;
                    options.python = Some(found);
                }
                _ => bail!("unknown argument `{argument}`\n\n{USAGE}"),
            }
        }
        Ok(options)
    }
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let shell = &project.shell;
    needs::install(shell, &[needs::BUILD, needs::VENV])?;
    let bindwright = project.build(Profile::Release)?;
    // Shared, so that no binding can inline the work that it is timed on.
    let library = shell.create_dir(project.target.join("bench"))?.join("libcalls.so");
    cmd!(shell, "g++ -std=c++17 -O2 -shared -fPIC bench/calls/calls.cpp -o {library}").run()?;
    python(project, options, &bindwright, &library)
}

fn python(project: &Project, options: &Options, bindwright: &Path, library: &Path) -> Result<()> {
    let venv = Venv::install(project)?;
    let interpreter = match &options.python {
        Some(chosen) => chosen.clone(),
        None => pythons::from_conda_forge(project, &venv, &pythons::NEW).unwrap_or_else(|error| {
            eprintln!("warning: {error:#}\nTiming with python3, which may not be optimised.");
            venv.python.clone()
        }),
    };
    let tools = &venv.python;
    let work = project.target.join("bench/python");
    let wide = options.wide.then_some("--wide");
    cmd!(
        project.shell,
        "{tools} -m bench.python --bindwright {bindwright} --python {interpreter}
            --library {library} --work {work} {wide...}"
    )
    .run()?;
    Ok(())
}
