//! How the package is built.

use bindwright_emit::{BANNER, File};
use bindwright_plan::Plan;
use itertools::Itertools;

/// The target that is the same for every library, and so can be built while the shim is checked.
pub const RUNTIME_TARGET: &str = "python_runtime";

/// The host's part of the CMake project, which follows the shim's and compiles the generated files.
pub fn cmake(plan: &Plan, files: &[File]) -> String {
    let paths = files.iter().map(|file| &file.path);
    let paths = paths.filter(|path| path.parent() == Some("glue/python".as_ref()));
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    include_str!("../runtime/python.cmake")
        .replace("@NAME@", &plan.name)
        .replace("@GLUE@", &paths.map(|path| format!("    {}", path.display())).join("\n"))
}

pub(crate) fn pyproject(plan: &Plan) -> File {
    let template = include_str!("../runtime/pyproject.toml.in");
    let text = template
        .replace("@NAME@", &plan.name)
        .replace("@PROJECT@", plan.prefix().trim_start_matches('_'));
    File::new("pyproject.toml", format!("# {BANNER}\n{text}"))
}
