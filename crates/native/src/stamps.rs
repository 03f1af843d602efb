//! Tells whether files have changed since an earlier run.
//!
//! Ninja only asks whether an input is newer than its product, and so misses a header that a
//! package manager or `cp -p` has replaced with an older one.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bindwright_model::{Diagnostic, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct Stamp {
    inode: u64,
    size: u64,
    /// Unlike the time of modification, this can't be set back.
    changed: Duration,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        let changed = Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
        Some(Self { inode: file.ino(), size: file.size(), changed })
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Stamps(BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    /// Of files that were read at some time since `start`. One that has changed since then may have
    /// been read before or after, so it gets no stamp.
    pub fn take(paths: impl IntoIterator<Item = PathBuf>, start: SystemTime) -> Self {
        let stamp = |path: &Path| Stamp::of(path).filter(|s| UNIX_EPOCH + s.changed < start);
        Self(paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect())
    }

    pub fn changed(&self) -> impl Iterator<Item = &PathBuf> {
        let changed = self.0.iter().filter(|(path, was)| was.is_none() || **was != Stamp::of(path));
        changed.map(|(path, _)| path)
    }
}

pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What an earlier run recorded. A record that can't be read only costs time.
pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn save(path: &Path, record: &impl Serialize) -> Result<()> {
    let write = || fs::write(path, serde_json::to_vec(record)?);
    Ok(write().map_err(|cause| Diagnostic::io("write", path, &cause))?)
}
