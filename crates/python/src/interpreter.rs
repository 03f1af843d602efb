//! The Python that a module is built for.

use std::path::{Path, PathBuf};
use std::process::Command;

use bindwright_model::Diagnostic;
use itertools::Itertools;

const OLDEST: (u32, u32) = (3, 10);

/// It must run on any Python, to tell which that is.
const QUESTIONS: &str = "import sys, sysconfig
print('\\n'.join([sys.implementation.name, '%d\\n%d' % sys.version_info[:2], sys.executable,
    sysconfig.get_path('include')]))";

#[derive(Clone, Debug)]
pub struct Interpreter {
    pub executable: PathBuf,
    pub version: String,
}

impl Interpreter {
    /// The one that is given, or else `python3`.
    pub fn find(given: Option<&Path>) -> Result<Self, Diagnostic> {
        let name = given.unwrap_or(Path::new("python3"));
        let refuse = |problem: String, help: &str| {
            Diagnostic::new(format!("the Python `{}` {problem}", name.display()))
                .help(help)
                .about(name.to_string_lossy())
        };
        let choose = "name a CPython 3.10 or newer with --python, or install one \
            (Debian and Ubuntu: `sudo apt-get install python3-dev`)";
        let output = Command::new(name).args(["-I", "-X", "utf8", "-c", QUESTIONS]).output();
        let output = output.map_err(|cause| refuse(format!("can't be run: {cause}"), choose))?;
        let answers = String::from_utf8_lossy(&output.stdout);
        let Some((kind, major, minor, executable, headers)) = answers.lines().collect_tuple()
        else {
            return Err(refuse("doesn't answer as Python 3 does".into(), choose));
        };
        let version = format!("{major}.{minor}");
        if kind != "cpython" || (major.parse().unwrap_or(0), minor.parse().unwrap_or(0)) < OLDEST {
            return Err(refuse(format!("is {kind} {version}"), choose));
        }
        if !Path::new(headers).join("Python.h").is_file() {
            let help = format!(
                "install its headers (Debian and Ubuntu: `sudo apt-get install python{version}-dev`)"
            );
            return Err(refuse(format!("has no Python.h in {headers}"), &help));
        }
        Ok(Self { executable: executable.into(), version })
    }

    /// The CMake variable that selects it.
    pub fn cmake_variable(&self) -> String {
        format!("Python_EXECUTABLE={}", self.executable.display())
    }
}
