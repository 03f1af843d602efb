//! The .NET SDK that an assembly is built with.

use std::path::{Path, PathBuf};
use std::{env, fs};

use bindwright_model::Diagnostic;

const OLDEST: u32 = 8;

/// Where package managers and the install script put it. A relative one is in the home.
const USUAL: [&str; 4] = ["/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/share/dotnet", ".dotnet"];

#[derive(Clone, Debug)]
pub struct Sdk {
    pub root: PathBuf,
    /// The major version of the newest SDK there.
    pub version: u32,
}

impl Sdk {
    /// The first that is new enough: that of `DOTNET_ROOT`, of the PATH, or in a usual place.
    pub fn find() -> Result<Self, Diagnostic> {
        let on_path = which::which_all("dotnet").into_iter().flatten();
        let on_path =
            on_path.filter_map(|dotnet| Some(dotnet.canonicalize().ok()?.parent()?.into()));
        // conda puts none on the PATH until its environment is activated.
        let beside_path = env::var_os("PATH").unwrap_or_default();
        let beside_path =
            env::split_paths(&beside_path).map(|bin| bin.with_file_name("lib/dotnet"));
        let usual = USUAL.map(|folder| env::home_dir().unwrap_or_default().join(folder));
        let roots = env::var_os("DOTNET_ROOT").map(PathBuf::from).into_iter().chain(on_path);
        let found: Vec<_> =
            roots.chain(beside_path).chain(usual).filter_map(|root| Self::at(&root)).collect();
        if let Some(sdk) = found.iter().find(|sdk| sdk.version >= OLDEST) {
            return Ok(sdk.clone());
        }
        let newest = found.iter().max_by_key(|sdk| sdk.version);
        let only = newest.map_or("none is installed".into(), |sdk| {
            format!("the newest here is {} in {}", sdk.version, sdk.root.display())
        });
        Err(Diagnostic::new(format!("C# needs the .NET SDK {OLDEST} or newer, and {only}")).help(
            format!(
                "install SDK {OLDEST}+, such as conda-forge's `dotnet-sdk`, and set DOTNET_ROOT"
            ),
        ))
    }

    fn at(root: &Path) -> Option<Self> {
        let root = root.join("dotnet").canonicalize().ok()?.parent()?.to_owned();
        let names = fs::read_dir(root.join("sdk")).ok()?.flatten().map(|entry| entry.file_name());
        let version =
            names.filter_map(|name| name.to_str()?.split('.').next()?.parse().ok()).max()?;
        Some(Self { root, version })
    }

    /// The CMake variable that selects it.
    pub fn cmake_variable(&self) -> String {
        format!("DOTNET_EXECUTABLE={}", self.root.join("dotnet").display())
    }
}
