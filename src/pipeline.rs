//! From the model to a tree that is known to build.
//!
//! All of it happens in a private folder, so that a failure leaves the user's output as it was.

use std::fs;
use std::path::{Path, PathBuf};

use bindwright_emit::File;
use bindwright_model::{Api, Diagnostic, Result};
use bindwright_native::{Build, Project, Verdicts};
use bindwright_plan::Plan;
use bindwright_shim::Shim;
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::diagnostics::show_warning;
use crate::hosts::{Host, Parts};
use crate::input::Input;
use crate::output::{Entry, write_if_changed};
use crate::settings::Settings;

const LOCK_FILE: &str = "shim/Cargo.lock";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Sources,
    Products,
}

pub struct Pipeline<'a> {
    settings: &'a Settings,
    input: &'a Input,
    progress: &'a ProgressBar,
    /// The hosts to compile for.
    built: Vec<Host>,
    private: PathBuf,
    tree: PathBuf,
    build_folder: PathBuf,
}

impl<'a> Pipeline<'a> {
    /// `private` is its folder, with no links in the path.
    pub fn new(
        settings: &'a Settings,
        input: &'a Input,
        goal: Goal,
        private: &Path,
        progress: &'a ProgressBar,
    ) -> Self {
        let built = if goal == Goal::Products { settings.hosts() } else { Vec::new() };
        let (tree, build_folder) = (private.join("tree"), private.join("build"));
        Self { settings, input, progress, built, private: private.to_owned(), tree, build_folder }
    }

    /// Leaves out of the model whatever doesn't compile or link, and compiles the rest.
    pub fn run(&self, api: &mut Api) -> Result<()> {
        let variables = self.built.iter().map(|host| host.toolchain(self.settings));
        let variables: Vec<String> = variables.flatten_ok().try_collect()?;
        let runtimes = self.built.iter().filter_map(|host| host.runtime_target()).collect_vec();
        let mut verdicts = Verdicts::load(&self.private);
        let mut lacks_symbols = false;
        let build = loop {
            self.progress.set_message("Compiling the shim");
            bindwright_plan::prune(api);
            let plan = Plan::new(api, &self.input.name);
            let (shim, files, hosts) = self.generate(&plan, &self.built, &self.tree);
            let project = self.project(&plan, &shim, &hosts);
            // The shim that passes is built even so, if there is a host to link it into.
            let known = verdicts.recall(&project);
            let (rejections, build) = match known {
                Some(known) if !known.is_empty() || self.built.is_empty() => (known, None),
                _ => {
                    let cmake = project.file_with_check(&self.tree);
                    let rewritten = self.stage(files.iter().chain(&shim.files).chain([&cmake]))?;
                    let build = Build::new(&project, &self.tree, &self.build_folder, &variables)?;
                    build.remove_outdated(rewritten)?;
                    (build.check(&project, &runtimes)?, Some(build))
                }
            };
            verdicts.note(&project, &rejections)?;
            if rejections.is_empty() {
                break build;
            }
            lacks_symbols |= rejections.iter().any(|rejection| rejection.is_undefined);
            let units = rejections.iter().filter_map(|rejection| rejection.resolve(&shim));
            bindwright_plan::reject_all(api, units.collect());
        };
        if lacks_symbols && self.input.library.is_header_only() {
            let warning = Diagnostic::new("no library is linked, so only inline code is bound")
                .help("name the library with -l or --pkg-config, or its sources with --source");
            self.progress.suspend(|| show_warning(&warning));
        }
        self.progress.set_message("Compiling the bindings");
        build.map_or(Ok(()), |build| verdicts.finish(&build))
    }

    /// After `run`, everything that belongs in the output folder `root`.
    pub fn entries(&self, api: &Api, root: &Path) -> Result<Vec<Entry>> {
        let plan = Plan::new(api, &self.input.name);
        let (shim, files, hosts) = self.generate(&plan, &self.settings.hosts(), root);
        let project = self.project(&plan, &shim, &hosts).file(root);
        let sources = shim.files.into_iter().chain(files).chain([project]);
        let mut entries = sources.map(Entry::from).collect_vec();
        if self.input.lock_file().is_some() {
            entries.push(Entry::copy(&self.tree, LOCK_FILE.into())?);
        }
        for folder in self.built.iter().map(|host| host.product_folder(&self.input.name)) {
            let built = self.build_folder.join(&folder);
            let listed: std::io::Result<Vec<_>> = built.read_dir().and_then(Iterator::collect);
            for file in listed.map_err(|cause| Diagnostic::io("read", &built, &cause))? {
                entries.push(Entry::copy(&self.build_folder, folder.join(file.file_name()))?);
            }
        }
        Ok(entries)
    }

    /// The shim, the hosts' files, and the hosts' parts of the project.
    fn generate(&self, plan: &Plan, hosts: &[Host], root: &Path) -> (Shim, Vec<File>, Vec<String>) {
        let Parts { files, cmake } = Parts::new(hosts, plan, self.input, self.settings);
        let layouts = self.settings.hosts().iter().any(|host| host.is_managed());
        (bindwright_shim::generate(plan, &self.input.reached_from(root), layouts), files, cmake)
    }

    fn project<'p>(&'p self, plan: &'p Plan, shim: &'p Shim, hosts: &'p [String]) -> Project<'p> {
        let Input { library, standard, .. } = self.input;
        Project { plan, shim, library, standard: standard.as_deref(), hosts }
    }

    /// Writes files to the tree, and lists those that changed.
    fn stage<'f>(&self, files: impl Iterator<Item = &'f File>) -> Result<Vec<PathBuf>> {
        let mut rewritten = Vec::new();
        for file in files {
            let path = self.tree.join(&file.path);
            rewritten.extend(write_if_changed(&path, file.text.as_bytes())?.then_some(path));
        }
        if let Some(lock_file) = self.input.lock_file() {
            let versions =
                fs::read(lock_file).map_err(|e| Diagnostic::io("read", lock_file, &e))?;
            write_if_changed(&self.tree.join(LOCK_FILE), &versions)?;
        }
        Ok(rewritten)
    }
}
