//! The Python back end: a package whose extension module is specialised C API code.
//!
//! ```text
//! python/NAME/     the package, with its stubs
//! glue/python/     the extension's sources
//! pyproject.toml   builds a wheel without bindwright
//! ```

mod annotations;
mod glue;
mod interpreter;
mod names;
mod project;
mod stubs;

use bindwright_emit::{BANNER, File, embed};
use bindwright_plan::Plan;

pub use interpreter::Interpreter;
pub use names::{is_keyword, is_taken};
pub use project::{RUNTIME_TARGET, cmake};

/// With `keep_names`, functions, fields and parameters are spelled as in the source.
pub fn generate(plan: &Plan, keep_names: bool) -> Vec<File> {
    let names = names::Naming::new(plan, keep_names);
    let package = format!("python/{}", plan.name);
    let loader = include_str!("../runtime/__init__.py.in");
    let mut files = embed!(package, "../runtime", ["_native.pyi", "_support.py"]);
    files.push(File::new(format!("{package}/__init__.py"), format!("# {BANNER}\n{loader}")));
    files.push(File::new(format!("{package}/py.typed"), ""));
    files.push(project::pyproject(plan));
    files.extend(stubs::generate(&names));
    files.extend(glue::generate(&names));
    files
}
