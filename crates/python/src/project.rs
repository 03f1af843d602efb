//! How the package is built.

use bindwright_emit::{BANNER, File};
use bindwright_plan::Plan;

/// The host's part of the CMake project, which follows the shim's.
pub fn cmake(plan: &Plan) -> String {
    include_str!("../runtime/python.cmake").replace("@NAME@", &plan.name)
}

pub(crate) fn pyproject(plan: &Plan) -> File {
    let template = include_str!("../runtime/pyproject.toml.in");
    let text = template
        .replace("@NAME@", &plan.name)
        .replace("@PROJECT@", plan.prefix().trim_start_matches('_'));
    File::new("pyproject.toml", format!("# {BANNER}\n{text}"))
}
