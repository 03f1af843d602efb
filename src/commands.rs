//! `build`, `generate`, `report` and `init`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bindwright_model::{Api, Diagnostic, Result};
use bindwright_native::Verdicts;
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::config;
use crate::diagnostics::{print, progress, shown};
use crate::input::{FrontEnd, Input, temporary_folder};
use crate::output::Output;
use crate::pipeline::{Goal, Pipeline};
use crate::report::{Format, Report};
use crate::settings::{Settings, current_folder};

/// Reads the input and runs the passes.
fn study(
    front_end: &FrontEnd,
    settings: &Settings,
    cache: &Path,
) -> Result<(Api, Input, ProgressBar)> {
    let progress = progress().with_message("Reading the input");
    let (mut api, input) = front_end.read(settings, cache)?;
    bindwright_passes::run(&mut api, &settings.hints, &settings.only)?;
    Ok((api, input, progress))
}

pub fn write(settings: &Settings, goal: Goal) -> Result<()> {
    let root = settings.output_folder()?;
    let front_end = FrontEnd::choose(settings)?;
    // Headers are read elsewhere, so that a bad one leaves no folder behind.
    let early =
        matches!(front_end, FrontEnd::Rustdoc(_)).then(|| Output::open(&root)).transpose()?;
    let (mut api, input, progress) = study(&front_end, settings, &Output::cache(&root))?;
    let output = early.map_or_else(|| Output::open(&root), Ok)?;
    let private = Output::cache(&output.root).join(&input.name);
    let pipeline = Pipeline::new(settings, &input, goal, &private, &progress);
    pipeline.run(&mut api)?;

    let hosts = settings.hosts();
    let own = hosts.iter().flat_map(|host| host.own_folders(&input.name));
    let own = own.chain(["shim".into()]).collect_vec();
    output.publish(&pipeline.entries(&api, &output.root)?, |path| {
        let is_product = path.extension().is_some_and(|extension| extension == "so");
        own.iter().any(|folder| path.starts_with(folder)) && (goal == Goal::Products || !is_product)
    })?;
    progress.finish_and_clear();

    print(&format!("{}: {}", input.name, Report::new(&api).counts()))?;
    match goal {
        Goal::Products => hosts.iter().try_for_each(|host| print(&host.usage(&input, &root))),
        Goal::Sources => print(&format!("{} builds with CMake", shown(&root).display())),
    }
}

pub fn report(settings: &Settings, format: Format) -> Result<()> {
    let (front_end, scratch) = (FrontEnd::choose(settings)?, temporary_folder()?);
    let private = scratch.path().canonicalize();
    let private = private.map_err(|cause| Diagnostic::io("find", scratch.path(), &cause))?;
    let (mut api, input, progress) = study(&front_end, settings, &private)?;
    // A report writes nothing, but is quicker for what a build has found out, if there was one.
    let built = Output::cache(&settings.output_folder()?).join(&input.name);
    fs::copy(Verdicts::file(&built), Verdicts::file(&private)).ok();
    Pipeline::new(settings, &input, Goal::Sources, &private, &progress).run(&mut api)?;
    progress.finish_and_clear();
    print(&Report::new(&api).render(format))
}

pub fn init(flags: Settings, path: Option<PathBuf>) -> Result<()> {
    let path = current_folder()?.join(path.unwrap_or_else(|| config::DEFAULT_NAME.into()));
    let settings = flags.anchored(&current_folder()?);
    let (_, input, _) =
        study(&FrontEnd::choose(&settings)?, &settings, temporary_folder()?.path())?;
    let failed = |cause: io::Error| {
        Diagnostic::io("create", &path, &cause).help(match cause.kind() {
            io::ErrorKind::AlreadyExists => "edit that file, or name another with --config",
            _ => "name a file with --config, in a folder that you can write in",
        })
    };
    let folder = path.with_file_name("").canonicalize().map_err(failed)?;
    let text = config::render(Settings { name: Some(input.name), ..settings }, &folder)?;
    let file = fs::File::create_new(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(failed)?;
    print(&format!("Wrote {}. `bindwright build` reads it.", shown(&path).display()))
}
