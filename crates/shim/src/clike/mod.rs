//! The shim for a C or C++ library. C input gets a C shim, since a C header need not be valid C++.

mod class;
mod layouts;
mod spell;
mod thunk;

use std::cmp::Reverse;
use std::collections::HashSet;

use bindwright_emit::{BANNER, File, embed, put};
use bindwright_model::{Item, Language};
use bindwright_plan::{Plan, Unit};
use itertools::Itertools;

use crate::{Shim, Source};

/// Each file parses the library's headers again, which must be small beside compiling its thunks.
const CALLS_PER_FILE: usize = 600;

pub(crate) fn generate(plan: &Plan, includes: &[String], layouts: bool, shim: &mut Shim) {
    let is_cpp = plan.api.language == Language::Cpp;
    let calls = plan.calls.values().collect_vec();
    let files = calls.len().div_ceil(CALLS_PER_FILE).max(1);
    let classes = plan.classes.keys().copied().collect_vec();
    let harmful = harmful_macros(plan, &shim.files);
    let start = |name: String| {
        let extension = if is_cpp { "cpp" } else { "c" };
        let mut source = Source::new(format!("shim/{}_{name}.{extension}", plan.prefix()));
        put!(source.w, "/* {BANNER} */");
        // The library comes first, since it may set feature macros for the standard headers.
        includes.iter().for_each(|include| put!(source.w, "#include {include}"));
        harmful.iter().for_each(|name| put!(source.w, "#undef {name}"));
        source.w.blank();
        source
    };
    if layouts && !plan.layouts.offsets.is_empty() {
        let mut source = start("layouts".into());
        layouts::write(plan, &mut source);
        shim.files.extend(embed!("shim/runtime", "../../runtime", ["bw_layouts.h"]));
        shim.add(source);
    }
    for index in 0..files {
        let share = |total: usize| total * index / files..total * (index + 1) / files;
        let mut source = start((index + 1).to_string());
        put!(source.w, "#include \"{}\"", crate::header_name(plan));
        if is_cpp {
            source.w.line("#include \"runtime/bw_shim.hpp\"");
        }
        if is_cpp && index == 0 {
            exceptions(plan, &mut source);
        }
        for &id in &classes[share(classes.len())] {
            class::write(plan, id, &mut source);
        }
        for call in &calls[share(calls.len())] {
            thunk::write(plan, call, &mut source);
        }
        shim.add(source);
    }
}

/// The library's macros, such as `N` or `size`, that are words of the shim's own headers. Thunks
/// use no other words but the library's.
fn harmful_macros<'a>(plan: &Plan<'a>, files: &[File]) -> Vec<&'a String> {
    let headers = files.iter().filter(|file| {
        ["bw_abi.h", "bw_shim.h", "bw_shim.hpp"].iter().any(|name| file.path.ends_with(name))
    });
    let words =
        headers.flat_map(|file| file.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    // The standard headers may have been included already, and would not define theirs again.
    let is_standard =
        |word: &&str| ["NULL", "bool", "false", "true"].contains(word) || word.starts_with('_');
    let words: HashSet<_> = words.filter(|word| !is_standard(word)).collect();
    plan.api.macros.iter().filter(|name| words.contains(name.as_str())).collect()
}

/// Defines how a caught exception finds its class.
fn exceptions(plan: &Plan, source: &mut Source) {
    let api = plan.api;
    let classes = plan.classes.keys().filter_map(|&id| Some((id, api.classes[id].exception?)));
    let mut matchers = Vec::new();
    for (id, kind) in classes.sorted_by_key(|(id, _)| Reverse(plan.class_number(*id))) {
        let symbol = plan.symbol(Item::Class(id), "match");
        source.unit(Unit::Type(Item::Class(id)), &symbol, |w| {
            w.block(
                &format!(
                    "extern \"C\" BW_EXPORT bw_error *{symbol}(const std::exception *bw_standard)"
                ),
                |w| {
                    let (ty, number) = (&api.classes[id].decl.spelling, plan.class_number(id));
                    put!(
                        w,
                        "return bw_support::match<{ty}>(bw_standard, {}, {number});",
                        kind as u8
                    );
                },
            );
        });
        matchers.push(symbol);
    }
    source.w.blank();
    let head = "bw_error *bw_support::caught(const std::exception *bw_standard) noexcept";
    source.w.block(head, |w| {
        for matcher in matchers {
            put!(w, "if (bw_error *bw_found = {matcher}(bw_standard)) return bw_found;");
        }
        w.line("return describe(bw_standard);");
    });
}
