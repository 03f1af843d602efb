//! The hosts, as the command line sees them.

use std::path::{Path, PathBuf};

use bindwright_emit::File;
use bindwright_model::Result;
use bindwright_plan::Plan;
use bindwright_python::Interpreter;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::diagnostics::shown;
use crate::input::Input;
use crate::settings::{Names, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Host {
    Python,
    C,
}

/// What a host adds to the tree.
pub struct Part {
    pub files: Vec<File>,
    pub cmake: String,
}

impl Host {
    /// Finds its toolchain, and gives the CMake variables that select it.
    pub fn toolchain(self, settings: &Settings) -> Result<Vec<String>> {
        Ok(match self {
            Self::Python => vec![Interpreter::find(settings.python.as_deref())?.cmake_variable()],
            Self::C => Vec::new(),
        })
    }

    /// A target that doesn't depend on the plan.
    pub fn runtime_target(self) -> Option<&'static str> {
        (self == Self::Python).then_some(bindwright_python::RUNTIME_TARGET)
    }

    pub fn generate(self, plan: &Plan, input: &Input, settings: &Settings) -> Part {
        match self {
            Self::Python => {
                let files = bindwright_python::generate(plan, settings.names == Some(Names::Keep));
                Part { cmake: bindwright_python::cmake(plan, &files), files }
            }
            Self::C => Part {
                files: bindwright_c::generate(plan),
                cmake: bindwright_c::cmake(plan, &c_library(input)),
            },
        }
    }

    /// Where its compiled files go.
    pub fn product_folder(self, name: &str) -> PathBuf {
        match self {
            Self::Python => Path::new("python").join(name),
            Self::C => "c/lib".into(),
        }
    }

    /// The folders in which whatever an earlier run wrote is now out of date. Another module may
    /// have its files in the rest.
    pub fn own_folders(self, name: &str) -> Vec<PathBuf> {
        match self {
            Self::Python => vec!["glue/python".into(), self.product_folder(name)],
            Self::C => Vec::new(),
        }
    }

    /// How to use what was built.
    pub fn usage(self, input: &Input, out: &Path) -> String {
        let word = |path: PathBuf| {
            let text = path.to_string_lossy().into_owned();
            shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
        };
        let folder = |name| word(shown(&out.join(name)));
        match self {
            Self::Python => {
                format!("Python: with PYTHONPATH={}, import {}", folder("python"), input.name)
            }
            Self::C => format!(
                "C: #include <{}.h>, with -I{} -L{} -l{} -Wl,-rpath,{}",
                input.name,
                folder("c/include"),
                folder("c/lib"),
                c_library(input),
                word(out.join("c/lib"))
            ),
        }
    }
}

/// The C host's library must not be taken for the one that it calls.
fn c_library(input: &Input) -> String {
    let name = &input.name;
    let (flag, file) = (format!("-l{name}"), format!("/lib{name}."));
    let clashes = input.library.links.iter().any(|link| *link == flag || link.contains(&file));
    if clashes { format!("{name}_c") } else { name.clone() }
}
