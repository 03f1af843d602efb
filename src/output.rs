//! The output folder. A list of the files that were written there keeps all others safe.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use bindwright_emit::{BANNER, File};
use bindwright_model::{Diagnostic, Error, Result};
use itertools::Itertools;

const PRIVATE: &str = ".bindwright";
const LIST: &str = "files.txt";

/// A file to write, at a path from the output folder.
pub struct Entry {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl From<File> for Entry {
    fn from(file: File) -> Self {
        Self { path: file.path, bytes: file.text.into_bytes() }
    }
}

impl Entry {
    /// The file that is at this path from another folder.
    pub fn copy(folder: &Path, path: PathBuf) -> Result<Self> {
        let from = folder.join(&path);
        Ok(Self { path, bytes: fs::read(&from).map_err(|e| Diagnostic::io("read", &from, &e))? })
    }
}

/// Replaces a file in one step, so that neither a reader nor a process that has it loaded sees it
/// change. Tells whether it had to.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<bool> {
    let write = || -> io::Result<()> {
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        let for_all = fs::Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(for_all).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    if fs::read(path).is_ok_and(|before| before == bytes) {
        return Ok(false);
    }
    let help = "make room or grant access there, or choose another folder with --out";
    write().map_err(|cause| Diagnostic::io("write", path, &cause).help(help))?;
    Ok(true)
}

pub struct Output {
    pub root: PathBuf,
    /// Keeps other runs waiting until this is dropped.
    _lock: fs::File,
}

impl Output {
    /// Where the caches of the output folder `root` are.
    pub fn cache(root: &Path) -> PathBuf {
        root.join(PRIVATE)
    }

    pub fn open(root: &Path) -> Result<Self> {
        let open = || -> io::Result<Self> {
            fs::create_dir_all(Self::cache(root))?;
            let lock = fs::File::create(Self::cache(root).join("run.lock"))?;
            lock.lock()?;
            Ok(Self { root: root.canonicalize()?, _lock: lock })
        };
        let output = open().map_err(|cause| {
            Diagnostic::io("write in", root, &cause)
                .help("choose another folder with --out")
                .about(root.to_string_lossy())
        })?;
        let ignored = format!("*\n!.gitignore\n!{LIST}\n");
        write_if_changed(&Self::cache(root).join(".gitignore"), ignored.as_bytes())?;
        Ok(output)
    }

    /// Writes the entries, and removes what else an earlier run wrote that is `outdated`.
    pub fn publish(&self, entries: &[Entry], outdated: impl Fn(&Path) -> bool) -> Result<()> {
        let mut listed = self.listed();
        let obstacles = entries.iter().filter_map(|entry| self.obstacle(entry, &listed));
        Error::check(obstacles.unique().map(refusal).collect())?;
        let current: BTreeSet<_> = entries.iter().map(|entry| entry.path.clone()).collect();
        listed.extend(current.iter().cloned());
        // Listed first, so that a run that is cut short leaves no file that seems foreign.
        self.list(&listed)?;
        for entry in entries {
            write_if_changed(&self.root.join(&entry.path), &entry.bytes)?;
        }
        listed.retain(|path| current.contains(path) || !outdated(path) || !self.remove(path));
        self.list(&listed)
    }

    fn listed(&self) -> BTreeSet<PathBuf> {
        let text = fs::read_to_string(Self::cache(&self.root).join(LIST)).unwrap_or_default();
        let is_inside =
            |path: &PathBuf| path.components().all(|c| matches!(c, Component::Normal(_)));
        text.lines().map(PathBuf::from).filter(is_inside).collect()
    }

    fn list(&self, paths: &BTreeSet<PathBuf>) -> Result<()> {
        let text = paths.iter().map(|path| format!("{}\n", path.display())).join("");
        write_if_changed(&Self::cache(&self.root).join(LIST), text.as_bytes()).map(drop)
    }

    /// What no run could have written, in the place of an entry or of one of its folders.
    fn obstacle(&self, entry: &Entry, listed: &BTreeSet<PathBuf>) -> Option<PathBuf> {
        let path = self.root.join(&entry.path);
        let nearest = path.ancestors().find(|path| path.symlink_metadata().is_ok())?;
        let has_banner = |bytes: &[u8]| {
            String::from_utf8_lossy(bytes).lines().take(1).any(|l| l.contains(BANNER))
        };
        let is_ours = || {
            listed.contains(&entry.path) && !path.is_dir()
                || fs::read(&path).is_ok_and(|bytes| bytes == entry.bytes || has_banner(&bytes))
        };
        let is_clear = if nearest == path { is_ours() } else { nearest.is_dir() };
        (!is_clear).then(|| nearest.to_owned())
    }

    /// Removes a file and the folders that this leaves empty, and tells whether it is gone.
    fn remove(&self, path: &Path) -> bool {
        let is_gone =
            fs::remove_file(self.root.join(path)).is_ok() || !self.root.join(path).exists();
        let folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        folders.map(|folder| fs::remove_dir(self.root.join(folder))).find(io::Result::is_err);
        is_gone
    }
}

fn refusal(path: PathBuf) -> Diagnostic {
    Diagnostic::new(format!("{} is in the way, and bindwright didn't write it", path.display()))
        .help("move it, or choose another folder with --out")
}
