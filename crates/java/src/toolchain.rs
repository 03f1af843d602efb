//! The JDK that a jar is built with.

use std::path::{Path, PathBuf};
use std::{env, fs};

use bindwright_model::Diagnostic;
use itertools::Itertools;

const OLDEST: u32 = 22;

/// The folders in which package managers and IDEs put each JDK. A relative one is in the home.
const COLLECTIONS: [&str; 7] = [
    "/usr/lib/jvm",
    "/usr/lib64/jvm",
    "/usr/java",
    "/opt",
    ".sdkman/candidates/java",
    ".jdks",
    ".gradle/jdks",
];

#[derive(Clone, Debug)]
pub struct Jdk {
    pub home: PathBuf,
    pub version: u32,
}

impl Jdk {
    /// That of `JAVA_HOME` or else of the PATH if it is new enough, and otherwise the newest that
    /// is installed.
    pub fn find() -> Result<Self, Diagnostic> {
        let on_path = which::which_all("javac").into_iter().flatten();
        let on_path =
            on_path.filter_map(|javac| Some(javac.canonicalize().ok()?.ancestors().nth(2)?.into()));
        let chosen = env::var_os("JAVA_HOME").map(PathBuf::from).into_iter().chain(on_path);
        let collections =
            COLLECTIONS.map(|folder| env::home_dir().unwrap_or_default().join(folder));
        let installed = collections.into_iter().flat_map(fs::read_dir).flatten().flatten();
        let installed = installed.filter_map(|entry| Self::at(&entry.path()));
        let installed =
            installed.sorted_by_key(|jdk| (std::cmp::Reverse(jdk.version), jdk.home.clone()));
        Self::choose(chosen.filter_map(|home| Self::at(&home)).chain(installed).collect())
    }

    fn choose(found: Vec<Self>) -> Result<Self, Diagnostic> {
        if let Some(jdk) = found.iter().find(|jdk| jdk.version >= OLDEST) {
            return Ok(jdk.clone());
        }
        let newest = found.iter().max_by_key(|jdk| jdk.version);
        let only = newest.map_or("none is installed".into(), |jdk| {
            format!("the newest here is JDK {} in {}", jdk.version, jdk.home.display())
        });
        Err(Diagnostic::new(format!("Java needs JDK {OLDEST} or newer, and {only}")).help(format!(
            "install JDK {OLDEST}+, such as conda-forge's `openjdk`, and set JAVA_HOME"
        )))
    }

    fn at(home: &Path) -> Option<Self> {
        let home = home.join("bin/javac").canonicalize().ok()?.ancestors().nth(2)?.to_owned();
        let release = fs::read_to_string(home.join("release")).ok()?;
        let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=\""))?;
        let version = version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(Self { home, version })
    }

    /// The CMake variable that selects it.
    pub fn cmake_variable(&self) -> String {
        format!("JAVAC_EXECUTABLE={}", self.home.join("bin/javac").display())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(versions: &[u32]) -> Result<u32, String> {
        let found = versions.iter().map(|&version| Jdk { home: "/jdk".into(), version });
        Jdk::choose(found.collect()).map(|jdk| jdk.version).map_err(|error| error.message)
    }

    #[test]
    fn the_first_that_is_new_enough_is_chosen() {
        assert_eq!(choose(&[17, 22, 25]), Ok(22));
        let old = "Java needs JDK 22 or newer, and the newest here is JDK 17 in /jdk";
        assert_eq!(choose(&[11, 17]), Err(old.into()));
        assert_eq!(choose(&[]), Err("Java needs JDK 22 or newer, and none is installed".into()));
    }
}
