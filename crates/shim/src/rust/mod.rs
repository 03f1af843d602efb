//! The shim for a Rust crate: a crate of its own, which calls the library by its public paths, so
//! that the compiler checks again every signature that the front end read.

mod args;
mod class;
mod spell;
mod thunk;
mod value;

use bindwright_emit::{BANNER, File, Writer, embed, put};
use bindwright_plan::Plan;
use toml::Value;

use crate::{Shim, Source};

/// The name of the shim's package, and of the static library that it builds.
pub fn crate_name(plan: &Plan) -> String {
    format!("{}_shim", plan.prefix().to_lowercase())
}

pub(crate) fn generate(
    plan: &Plan,
    package: &str,
    path: &str,
    features: &[String],
    shim: &mut Shim,
) {
    let runtime =
        embed!("shim/runtime", "../../runtime", ["bw_shim.rs", "bw_errors.rs", "bw_objects.rs"]);
    shim.files.extend(runtime);
    shim.files.push(manifest(plan, package, path, features));

    let mut source = Source::new("shim/lib.rs");
    put!(source.w, "// {BANNER}");
    put!(source.w, "//! The thunks that `{}` declares.", crate::header_name(plan));
    source.w.line(
        "// A deprecated function is still part of the API, and any enum may have more variants.",
    );
    source.w.line("#![allow(deprecated, unreachable_patterns)]");
    source.w.line("#![allow(non_camel_case_types, non_snake_case, uncommon_codepoints)]");
    source.w.line("\n#[path = \"runtime/bw_shim.rs\"]\nmod bw;");
    value::write(plan, &mut source);
    for &id in plan.classes.keys() {
        class::write(plan, id, &mut source);
    }
    for call in plan.calls.values() {
        thunk::write(plan, call, &mut source);
    }
    shim.add(source);
}

fn manifest(plan: &Plan, package: &str, path: &str, features: &[String]) -> File {
    let mut w = Writer::new();
    put!(w, "# {BANNER}");
    put!(w, "[package]\nname = \"{}\"\nedition = \"2024\"\n", crate_name(plan));
    w.line("[lib]\npath = \"lib.rs\"\ncrate-type = [\"staticlib\"]\n");
    let (path, features) = (Value::from(path), Value::from(features.to_vec()));
    put!(
        w,
        "[dependencies]\n{} = {{ path = {path}, features = {features} }}\n",
        Value::from(package)
    );
    w.line("[profile.release]\n# A panic must reach the thunk, which makes an error of it.");
    w.line("panic = \"unwind\"\n# Calls inline into thunks, and only thunks keep their symbols.");
    w.line("lto = true\n\n# It belongs to no workspace that the output happens to lie in.\n[workspace]");
    File::new("shim/Cargo.toml", w.finish())
}
