//! Runs the project in a private folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use bindwright_model::{Diagnostic, Result};
use itertools::Itertools;

use crate::failure::Failure;
use crate::stamps::{self, Stamps};
use crate::toolchain::{self, Outcome, Tool, run};
use crate::{Project, Rejection, blame, project};

const SETTINGS: &str = "settings.json";
const INPUTS: &str = "inputs.json";

pub struct Build {
    pub(crate) tree: PathBuf,
    /// Where the products are, each in the folder that its host named.
    pub folder: PathBuf,
}

/// An object file, and what the compiler read to make it, starting with its source.
pub(crate) struct Compiled {
    pub object: PathBuf,
    pub inputs: Vec<PathBuf>,
}

impl Build {
    /// Configures the project in `tree`, with these CMake variables, unless that is done already.
    pub fn new(
        project: &Project,
        tree: &Path,
        folder: &Path,
        variables: &[String],
    ) -> Result<Self> {
        let cpp = project.needs_cpp().then_some(Tool::CppCompiler);
        for tool in [Tool::CCompiler, Tool::CMake, Tool::Ninja].into_iter().chain(cpp) {
            tool.command()?;
        }
        project::check_path(folder)?;
        let build = Self { tree: tree.to_owned(), folder: folder.to_owned() };
        build.configure(variables)?;
        Ok(build)
    }

    /// CMake keeps what it has worked out from a setting, so a change of one starts the build
    /// afresh. A setting that is merely new, as when a host is added, does not.
    fn configure(&self, variables: &[String]) -> Result<()> {
        let toolchain = stamps::digest((&self.folder, toolchain::identity())).to_string();
        let wanted = variables.iter().filter_map(|variable| variable.split_once('='));
        let wanted = wanted.chain([("toolchain", toolchain.as_str())]).collect_vec();
        let record = self.folder.join(SETTINGS);
        let mut settings: BTreeMap<String, String> = stamps::load(&record).unwrap_or_default();
        let same = wanted.iter().map(|(name, value)| settings.get(*name).map(|was| was == value));
        let same = same.collect_vec();
        if same.iter().all(|same| *same == Some(true)) {
            return Ok(());
        }
        if settings.is_empty() || same.contains(&Some(false)) {
            settings.clear();
            removed(&self.folder, fs::remove_dir_all(&self.folder))?;
        }
        removed(&record, fs::remove_file(&record))?;
        let mut cmake = Tool::CMake.command()?;
        cmake.args(["-GNinja", "--log-level=WARNING", "-S"]).arg(&self.tree);
        cmake.arg("-B").arg(&self.folder).args(variables.iter().map(|v| format!("-D{v}")));
        let Outcome { succeeded, log } = run(&mut cmake)?;
        if !succeeded {
            let help = "check CC, CXX, CFLAGS, CXXFLAGS and LDFLAGS, and run `bindwright doctor`";
            let error = Diagnostic::new(format!("CMake can't set up the build\n{}", log.trim()));
            return Err(error.help(help).into());
        }
        settings.extend(wanted.into_iter().map(|(name, value)| (name.into(), value.into())));
        stamps::save(&record, &settings)
    }

    /// Removes each object that was made from a file that has changed since. Ninja would miss one
    /// that was `rewritten` within a tick of the file system's clock.
    pub fn remove_outdated(&self, rewritten: Vec<PathBuf>) -> Result<()> {
        let record = self.folder.join(INPUTS);
        let inputs: Stamps = stamps::load(&record).unwrap_or_default();
        let changed: BTreeSet<_> = inputs.changed().cloned().chain(rewritten).collect();
        if changed.is_empty() {
            return Ok(());
        }
        for Compiled { object, inputs } in self.compiled()? {
            if inputs.iter().any(|input| changed.contains(input)) {
                removed(&object, fs::remove_file(&object))?;
            }
        }
        Ok(())
    }

    /// Builds the shim, and these other targets beside it. Nothing is returned once it is whole.
    pub fn check(&self, project: &Project, also: &[&str]) -> Result<Vec<Rejection>> {
        let failures = self.run(&[&["check"], also].concat())?;
        failures.iter().map(|failure| blame::blame(self, project, failure)).flatten_ok().collect()
    }

    /// Builds every host's product, and stamps the files outside the tree that were read for that.
    pub(crate) fn finish(&self, start: SystemTime) -> Result<Stamps> {
        if let Some(failure) = self.run(&["all"])?.first() {
            return Err(failure.explain());
        }
        let read = self.compiled()?.into_iter().flat_map(|compiled| compiled.inputs);
        let read: BTreeSet<_> = read.filter(|input| !input.starts_with(&self.tree)).collect();
        let inputs = Stamps::take(read, start);
        stamps::save(&self.folder.join(INPUTS), &inputs)?;
        Ok(inputs)
    }

    pub(crate) fn compiled(&self) -> Result<Vec<Compiled>> {
        let listing = self.ninja(&["-t", "deps"])?.log;
        let entry = |text: &str| {
            let mut lines = text.lines();
            let (object, _) = lines.next()?.split_once(": #deps")?;
            let inputs = lines.map(|line| self.folder.join(line.trim_start())).collect();
            Some(Compiled { object: self.folder.join(object), inputs })
        };
        Ok(listing.split("\n\n").filter_map(entry).collect())
    }

    /// Builds as much of these targets as it can.
    pub(crate) fn run(&self, targets: &[&str]) -> Result<Vec<Failure>> {
        let Outcome { succeeded, log } = self.ninja(&[&["-k0"], targets].concat())?;
        // Cargo gives paths from the shim's folder.
        let failure = |product: &str, log| Failure::new(product, log, &self.tree.join("shim"));
        let step = |step: &str| {
            let mut lines = step.lines().take_while(|line| !line.starts_with("ninja: "));
            let (products, _command) = lines.next_tuple()?;
            // Ninja 1.13 puts the exit status first.
            let product = products.split(' ').find(|word| !word.starts_with("[code="))?;
            Some(failure(product, lines.join("\n")))
        };
        let failures = log.split("\nFAILED: ").skip(1).filter_map(step).collect_vec();
        if failures.is_empty() && !succeeded {
            return Err(failure("", log).explain());
        }
        Ok(failures)
    }

    fn ninja(&self, arguments: &[&str]) -> Result<Outcome> {
        let mut ninja = Tool::Ninja.command()?;
        if let Some(jobs) = env::var_os("CMAKE_BUILD_PARALLEL_LEVEL").filter(|n| !n.is_empty()) {
            ninja.arg("-j").arg(jobs);
        }
        // Unless it is told otherwise, Ninja strips the colours from what it passes on.
        ninja.env("NINJA_STATUS", "ninja: ").env_remove("CLICOLOR_FORCE");
        run(ninja.current_dir(&self.folder).args(arguments))
    }
}

/// The outcome of removing something, which need not have been there.
pub(crate) fn removed(path: &Path, outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Diagnostic::io("remove", path, &cause).into())
        }
        _ => Ok(()),
    }
}
