//! `cargo xtask`: the project's chores. Each installs what it needs, so Rust alone is enough.

mod bench;
mod checks;
mod conda;
mod demo;
mod dotnets;
mod jdks;
mod needs;
mod project;
mod pythons;
mod venv;

use std::{env, process::ExitCode};

use anyhow::{Result, bail};

use project::Project;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  demo                         bind examples/pi and run it
  test [PYTEST ARGUMENT...]    run every check
  bench [HOST...] [KIND...]    time calls: python against nanobind, java and csharp against SWIG.
                               A kind is a row of the table, such as getter. The default is all
        [--python EXE]         the interpreter to time
        [--wide]               time a large build for Python too

Each command first installs what it needs and is missing.";

fn run(arguments: &[String]) -> Result<()> {
    let project = Project::open()?;
    match arguments.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("demo", [])) => demo::run(&project),
        Some(("test", rest)) => checks::run(&project, rest),
        Some(("bench", rest)) => bench::run(&project, &bench::Options::parse(rest)?),
        Some(("help" | "--help" | "-h", _)) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("expected one of these commands\n\n{USAGE}"),
    }
}

fn main() -> ExitCode {
    match run(&env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
