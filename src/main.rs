//! The command line. It reads the settings, runs the stages in order, and writes the output.

mod commands;
mod config;
mod diagnostics;
mod doctor;
mod hosts;
mod input;
mod name;
mod output;
mod pipeline;
mod report;
mod settings;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use bindwright_model::Result;
use clap::{Args, Parser, Subcommand};

use crate::config::Config;
use crate::pipeline::Goal;
use crate::settings::Settings;

/// Bindings that feel native, from a C or C++ header or a Rust crate.
#[derive(Parser)]
#[command(version, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Generate the bindings and compile them
    Build(Arguments),
    /// Write the sources and project files only
    Generate(Arguments),
    /// List what is bound, what is skipped and what is guessed
    Report {
        #[command(flatten)]
        arguments: Arguments,
        #[arg(long, value_enum, default_value_t)]
        format: report::Format,
    },
    /// Write these settings to bindwright.toml
    #[command(mut_arg("inputs", |inputs| inputs.required(true)))]
    Init(Arguments),
    /// Show what is installed, what is missing and how to get it
    Doctor {
        /// The interpreter to check [default: python3]
        #[arg(long, value_name = "EXE")]
        python: Option<PathBuf>,
    },
}

#[derive(Args)]
struct Arguments {
    #[command(flatten)]
    settings: Settings,
    /// The file of settings and hints [default: bindwright.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Arguments {
    /// Runs a command with the file's settings under those of the command line.
    fn run(self, command: impl FnOnce(&Settings) -> Result<()>) -> Result<()> {
        let flags = self.settings.anchored(&settings::current_folder()?);
        let Some(config) = Config::find(self.config.as_deref(), &flags)? else {
            return command(&flags);
        };
        command(&flags.over(config.settings.clone())).map_err(|error| config.locate(error))
    }
}

/// Compilers spell `--std` with one dash, which clap would read as three short options.
fn respelled(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text == "-std" || text.starts_with("-std=") => format!("-{text}").into(),
        _ => argument,
    }
}

fn main() -> ExitCode {
    let outcome = match Cli::parse_from(std::env::args_os().map(respelled)).command {
        Command::Build(arguments) => arguments.run(|s| commands::write(s, Goal::Products)),
        Command::Generate(arguments) => arguments.run(|s| commands::write(s, Goal::Sources)),
        Command::Report { arguments, format } => arguments.run(|s| commands::report(s, format)),
        Command::Init(Arguments { settings, config }) => commands::init(settings, config),
        Command::Doctor { python } => doctor::run(python.as_deref()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    diagnostics::show_error(&error);
    ExitCode::from(2)
}
