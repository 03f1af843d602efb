//! `cargo xtask bench`: builds the library that every host calls, and runs each host's benchmark.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xshell::{Cmd, cmd};

use crate::project::{Profile, Project};
use crate::venv::Venv;
use crate::{USAGE, dotnets, jdks, needs, pythons};

/// Provides a host's toolchain, and adds it to the command that runs the host's benchmark.
type Prepare = for<'a> fn(&Project, &Venv, &Options, Cmd<'a>) -> Result<Cmd<'a>>;

/// Each is a package in `bench`.
const HOSTS: [(&str, Prepare); 3] = [("python", python), ("java", java), ("csharp", csharp)];

#[derive(Default)]
pub struct Options {
    hosts: Vec<String>,
    kinds: Vec<String>,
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
                word if HOSTS.iter().any(|(host, _)| *host == word) => {
                    options.hosts.push(argument.clone());
                }
                // The benchmarks know the kinds, and refuse any other word.
                word if !word.starts_with('-') => options.kinds.push(argument.clone()),
                _ => bail!("unknown argument `{argument}`\n\n{USAGE}"),
            }
        }
        Ok(options)
    }

    fn includes(&self, host: &str) -> bool {
        self.hosts.is_empty() || self.hosts.iter().any(|chosen| chosen == host)
    }
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let shell = &project.shell;
    needs::install(shell, &[needs::BUILD, needs::VENV])?;
    let bindwright = project.build(Profile::Release)?;
    // Shared, so that no binding can inline the work that it is timed on.
    let library = shell.create_dir(project.target.join("bench"))?.join("libcalls.so");
    cmd!(shell, "g++ -std=c++17 -O2 -shared -fPIC bench/calls/calls.cpp -o {library}").run()?;
    let venv = Venv::install(project)?;
    let (tools, kinds) = (&venv.python, &options.kinds);
    let only = (!kinds.is_empty()).then_some("--kinds");
    for (host, prepare) in HOSTS.into_iter().filter(|(host, _)| options.includes(host)) {
        let work = project.target.join("bench").join(host);
        let command = cmd!(
            shell,
            "{tools} -m bench.{host} --bindwright {bindwright} --library {library} --work {work}
                {only...} {kinds...}"
        );
        prepare(project, &venv, options, command)?.run()?;
    }
    Ok(())
}

fn python<'a>(
    project: &Project,
    venv: &Venv,
    options: &Options,
    command: Cmd<'a>,
) -> Result<Cmd<'a>> {
    let interpreter = match &options.python {
        Some(chosen) => chosen.clone(),
        None => pythons::from_conda_forge(project, venv, &pythons::NEW).unwrap_or_else(|error| {
            eprintln!("warning: {error:#}\nTiming with python3, which may not be optimised.");
            venv.python.clone()
        }),
    };
    Ok(command.arg("--python").arg(interpreter).args(options.wide.then_some("--wide")))
}

fn java<'a>(project: &Project, venv: &Venv, _: &Options, command: Cmd<'a>) -> Result<Cmd<'a>> {
    needs::install(&project.shell, &[needs::MAVEN])?;
    Ok(command.arg("--jdk").arg(jdks::provide(project, venv, &jdks::NEW)?))
}

fn csharp<'a>(project: &Project, venv: &Venv, _: &Options, command: Cmd<'a>) -> Result<Cmd<'a>> {
    let root = dotnets::provide(project, venv, dotnets::NEW)?;
    Ok(command.env("DOTNET_ROOT", root).envs(dotnets::VARIABLES))
}
