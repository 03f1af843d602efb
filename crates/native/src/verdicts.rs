//! What the toolchain said of each version of the shim, so that the next run need not ask again.
//!
//! A verdict is filed under all that the check was given: the shim, the project, the libraries and
//! the toolchain. All verdicts lapse when a header or a source that the compiler read has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bindwright_model::{Diagnostic, Language, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::stamps::{self, Stamps};
use crate::{Build, Project, Rejection, toolchain};

type Rounds = BTreeMap<u64, Vec<Rejection>>;

#[derive(Deserialize, Serialize)]
struct Record {
    inputs: Stamps,
    rounds: Rounds,
}

pub struct Verdicts {
    file: PathBuf,
    start: SystemTime,
    earlier: Rounds,
    current: Rounds,
}

impl Verdicts {
    /// The file in which they are kept.
    pub fn file(folder: &Path) -> PathBuf {
        folder.join("verdicts.json")
    }

    pub fn load(folder: &Path) -> Self {
        let (file, start) = (Self::file(folder), SystemTime::now());
        let record = stamps::load::<Record>(&file).filter(|r| r.inputs.changed().next().is_none());
        let earlier = record.map(|record| record.rounds).unwrap_or_default();
        Self { file, start, earlier, current: Rounds::new() }
    }

    /// What a check of this project would reject, if that is known.
    pub fn recall(&self, project: &Project) -> Option<Vec<Rejection>> {
        // Only cargo knows which files a crate is made of.
        let is_tracked = project.plan.api.language != Language::Rust;
        self.earlier.get(&key(project)).filter(|_| is_tracked).cloned()
    }

    /// Fails for a second verdict on one shim, since the rounds would then never end.
    pub fn note(&mut self, project: &Project, rejections: &[Rejection]) -> Result<()> {
        let before = self.current.insert(key(project), rejections.to_vec());
        let Some(stuck) = before.into_iter().flatten().next() else { return Ok(()) };
        let message = format!("can't leave out `{}`, though {}", stuck.symbol, stuck.reason);
        Err(Diagnostic::new(message).help("give its class the hint `skip = true`").into())
    }

    /// Builds every host's product, and keeps this run's verdicts.
    pub fn finish(self, build: &Build) -> Result<()> {
        let inputs = build.finish(self.start)?;
        stamps::save(&self.file, &Record { inputs, rounds: self.current })
    }
}

fn key(project: &Project) -> u64 {
    let cmake = Project { hosts: &[], ..*project }.file_with_check(Path::new("/"));
    let files = project.shim.files.iter().chain([&cmake]).map(|file| (&file.path, &file.text));
    stamps::digest((files.collect_vec(), toolchain::identity()))
}
