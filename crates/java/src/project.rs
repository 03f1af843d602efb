//! How the jar is built.

use std::path::Path;

use bindwright_emit::{BANNER, File};
use bindwright_plan::Plan;
use itertools::Itertools;

/// The host's part of the CMake project, which follows the managed library's.
pub fn cmake(plan: &Plan) -> String {
    include_str!("../runtime/java.cmake").replace("@NAME@", &plan.name)
}

/// The project of some sources, whose paths start at their package.
pub(crate) fn files(plan: &Plan, sources: Vec<File>) -> Vec<File> {
    let folder = Path::new("java").join(&plan.name);
    let list = sources.iter().map(|file| format!("{}\n", file.path.display())).join("");
    let pom = include_str!("../runtime/pom.xml.in").replace("@NAME@", &plan.name);
    let placed = sources.into_iter().map(|File { path, text }| {
        File::new(folder.join("src/main/java").join(path), format!("// {BANNER}\n{text}"))
    });
    let project = [
        File::new(folder.join("sources.txt"), list),
        File::new(folder.join("pom.xml"), format!("<!-- {BANNER} -->\n{pom}")),
    ];
    placed.chain(project).collect()
}
