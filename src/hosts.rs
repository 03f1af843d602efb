//! The hosts, as the command line sees them.

use std::path::{Path, PathBuf};

use bindwright_csharp::{Sdk, assembly_name};
use bindwright_emit::File;
use bindwright_java::Jdk;
use bindwright_managed::Managed;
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
    Java,
    Csharp,
    C,
}

/// What hosts add to the tree.
#[derive(Default)]
pub struct Parts {
    pub files: Vec<File>,
    pub cmake: Vec<String>,
}

impl Parts {
    pub fn new(hosts: &[Host], plan: &Plan, input: &Input, settings: &Settings) -> Self {
        let (mut parts, keep_names) = (Self::default(), settings.names == Some(Names::Keep));
        let mut add = |cmake, files: Vec<File>| {
            parts.cmake.push(cmake);
            parts.files.extend(files);
        };
        if hosts.iter().any(|host| host.is_managed()) {
            let managed = Managed::new(plan);
            add(managed.cmake(), managed.files.clone());
            if hosts.contains(&Host::Java) {
                add(bindwright_java::cmake(plan), bindwright_java::generate(&managed, keep_names));
            }
            if hosts.contains(&Host::Csharp) {
                add(
                    bindwright_csharp::cmake(plan),
                    bindwright_csharp::generate(&managed, keep_names),
                );
            }
        }
        if hosts.contains(&Host::Python) {
            let files = bindwright_python::generate(plan, keep_names);
            add(bindwright_python::cmake(plan, &files), files);
        }
        if hosts.contains(&Host::C) {
            add(bindwright_c::cmake(plan, &c_library(input)), bindwright_c::generate(plan));
        }
        parts
    }
}

impl Host {
    /// Finds its toolchain, and gives the CMake variables that select it.
    pub fn toolchain(self, settings: &Settings) -> Result<Vec<String>> {
        Ok(match self {
            Self::Python => vec![Interpreter::find(settings.python.as_deref())?.cmake_variable()],
            Self::Java => vec![Jdk::find()?.cmake_variable()],
            Self::Csharp => vec![Sdk::find()?.cmake_variable()],
            Self::C => Vec::new(),
        })
    }

    /// Whether it calls the native library that Java and C# share.
    pub fn is_managed(self) -> bool {
        matches!(self, Self::Java | Self::Csharp)
    }

    /// Whether a module of this name would hide, or be hidden by, a part of the host.
    pub fn has_taken(self, name: &str) -> bool {
        match self {
            Self::Python => bindwright_python::is_taken(name),
            Self::Java => bindwright_java::is_taken(name),
            Self::Csharp | Self::C => false,
        }
    }

    /// A target that doesn't depend on the plan.
    pub fn runtime_target(self) -> Option<&'static str> {
        (self == Self::Python).then_some(bindwright_python::RUNTIME_TARGET)
    }

    /// Where its compiled files go.
    pub fn product_folder(self, name: &str) -> PathBuf {
        match self {
            Self::Python => Path::new("python").join(name),
            Self::Java => "java".into(),
            Self::Csharp => "csharp".into(),
            Self::C => "c/lib".into(),
        }
    }

    /// The folders in which whatever an earlier run wrote is now out of date. Another module may
    /// have its files in the rest.
    pub fn own_folders(self, name: &str) -> Vec<PathBuf> {
        match self {
            Self::Python => vec!["glue/python".into(), self.product_folder(name)],
            Self::Java => vec!["glue/managed".into(), Path::new("java").join(name)],
            Self::Csharp => {
                vec!["glue/managed".into(), Path::new("csharp").join(assembly_name(name))]
            }
            Self::C => Vec::new(),
        }
    }

    /// How to use what was built.
    pub fn usage(self, input: &Input, out: &Path) -> String {
        let word = |path: PathBuf| {
            let text = path.to_string_lossy().into_owned();
            shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
        };
        let folder = |name: &str| word(shown(&out.join(name)));
        match self {
            Self::Python => {
                format!("Python: with PYTHONPATH={}, import {}", folder("python"), input.name)
            }
            Self::Java => format!(
                "Java: import {}.*, and run with --enable-native-access=ALL-UNNAMED -cp {}",
                input.name,
                folder(&format!("java/{}.jar", input.name))
            ),
            Self::Csharp => {
                let name = assembly_name(&input.name);
                let props = shown(&out.join(format!("csharp/{name}.props")));
                format!("C#: using {name}, with <Import Project=\"{}\" />", props.display())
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
