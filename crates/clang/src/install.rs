//! Finds an LLVM that is new enough, preferring the newest.

use std::env;
use std::path::{Path, PathBuf};

use bindwright_model::Diagnostic;
use itertools::Itertools;

use crate::sys::Clang;

const OLDEST: u32 = 19;

/// Where package managers put LLVM's libraries.
const USUAL_FOLDERS: &[&str] = &[
    "/usr/lib/llvm-*/lib",
    "/usr/lib/llvm/*/lib*",
    "/usr/lib64/llvm*/lib*",
    "/usr/lib64",
    "/usr/lib",
    "/usr/local/lib",
    "/usr/local/llvm*/lib",
    "/usr/local/opt/llvm*/lib",
    "/opt/homebrew/opt/llvm*/lib",
    "C:/Program Files/LLVM/bin",
];

/// A loaded libclang, with the headers that belong to the compiler itself.
pub struct Llvm {
    pub(crate) clang: Clang,
    pub(crate) resources: PathBuf,
    pub library: PathBuf,
    pub version: String,
}

impl Llvm {
    /// Loads `LIBCLANG_PATH`, or else the newest that is installed. Call it while the process has
    /// only one thread.
    pub fn find() -> Result<Self, Diagnostic> {
        let install =
            "install LLVM 19 or newer (Debian and Ubuntu: `sudo apt-get install clang-19`)";
        if let Some(given) = env::var_os("LIBCLANG_PATH").filter(|path| !path.is_empty()) {
            let given = PathBuf::from(given);
            let library =
                if given.is_file() { Some(given.clone()) } else { newest(libraries_in(&given)) };
            let loaded = library.ok_or("there is no libclang there".into()).and_then(Self::load);
            return loaded.map_err(|why| {
                Diagnostic::new(format!("LIBCLANG_PATH is {}, but {why}", given.display()))
                    .help(format!("unset it, or {install} and point it there"))
            });
        }
        let path = env::var_os("PATH").unwrap_or_default();
        let beside_programs = env::split_paths(&path).map(|bin| bin.join("../lib"));
        let usual =
            USUAL_FOLDERS.iter().flat_map(|pattern| glob::glob(pattern).into_iter().flatten());
        let folders = usual.flatten().chain(beside_programs);
        let library = newest(folders.flat_map(|folder| libraries_in(&folder)).collect());
        let loaded = library.ok_or("none is installed".into()).and_then(Self::load);
        loaded.map_err(|why| {
            Diagnostic::new(format!("reading a header needs libclang, and {why}")).help(install)
        })
    }

    fn load(library: PathBuf) -> Result<Self, String> {
        let clang = Clang::load(&library)?;
        let banner = clang.version();
        let version = banner.split(' ').skip_while(|word| *word != "version").nth(1).unwrap_or("");
        let major: u32 = version.split('.').next().and_then(|n| n.parse().ok()).unwrap_or(0);
        if major < OLDEST {
            return Err(format!("{} is too old ({banner})", library.display()));
        }
        let debian = PathBuf::from(format!("/usr/lib/llvm-{major}/lib/libclang.so"));
        let mut found = resource_folders(&library).into_iter().chain(resource_folders(&debian));
        let (_, resources) = found.find(|(version, _)| *version == major).ok_or_else(|| {
            format!("{} lacks the compiler's own headers, such as stddef.h", library.display())
        })?;
        Ok(Self { clang, resources, library, version: version.to_owned() })
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
}

fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let is_libclang = |name: &str| {
        let rest = name.strip_prefix("libclang").unwrap_or("");
        let rest = rest.trim_start_matches(|c: char| c == '-' || c.is_ascii_digit());
        [".so", ".dylib", ".dll"].iter().any(|extension| rest.starts_with(extension))
    };
    entries(folder).filter(|(name, _)| is_libclang(name)).map(|(_, path)| path).sorted().collect()
}

/// The `clang/MAJOR` folders of a library's installation.
fn resource_folders(library: &Path) -> Vec<(u32, PathBuf)> {
    let folders = ["clang", "../lib/clang"].map(|relative| library.with_file_name(relative));
    let versions = folders.iter().flat_map(|folder| entries(folder));
    let complete = versions.filter(|(_, path)| path.join("include/stddef.h").is_file());
    complete.filter_map(|(name, path)| Some((name.parse().ok()?, path))).collect()
}

/// Goes by the number in the file's name, or else by its resource folder: the number after `.so`
/// has stood at 13 since that release.
fn newest(libraries: Vec<PathBuf>) -> Option<PathBuf> {
    libraries.into_iter().max_by_key(|library| {
        let name = library.file_name().unwrap_or_default().to_string_lossy();
        let named = name.split(['-', '.']).nth(1).and_then(|number| number.parse().ok());
        named.or_else(|| resource_folders(library).into_iter().map(|(major, _)| major).max())
    })
}
