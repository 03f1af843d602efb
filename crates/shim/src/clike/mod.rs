//! The shim for a C or C++ library. C input gets a C shim, since a C header need not be valid C++.

mod callable;
mod class;
mod layouts;
mod spell;
mod subclass;
mod thunk;
mod upcall;

use std::cmp::Reverse;
use std::collections::HashSet;

use bindwright_emit::{BANNER, File, embed, put};
use bindwright_model::{Item, Language};
use bindwright_plan::{Call, Output, Ownership, Plan, Unit};
use itertools::Itertools;

use crate::{Shim, Source};

/// Each file parses the library's headers again, which must be small beside compiling its thunks.
const CALLS_PER_FILE: usize = 600;

/// The same for the subclasses, by their overrides.
const SLOTS_PER_FILE: usize = 1200;

/// Whether the shim is of C++, and has subclasses, callbacks or shared objects.
pub(crate) fn needs_upcall_support(plan: &Plan) -> bool {
    let is_shared =
        |call: &Call| matches!(call.output, Output::Object { ownership: Ownership::Shared, .. });
    plan.api.language == Language::Cpp
        && (!plan.callables.is_empty()
            || plan.subclasses.values().any(|subclass| subclass.derived.is_some())
            || plan.classes.values().any(|class| class.share.is_some())
            || plan.calls.values().any(is_shared))
}

pub(crate) fn generate(plan: &Plan, includes: &[String], layouts: bool, shim: &mut Shim) {
    let is_cpp = plan.api.language == Language::Cpp;
    let is_open = |call: &&Call| {
        let function = &plan.api.functions[call.function];
        function.decl.is_protected || function.needs_access
    };
    let calls = plan.calls.values().filter(|call| !call.is_only_derived);
    let (protected, calls): (Vec<_>, Vec<_>) = calls.partition(is_open);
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
    let start_thunks = |name: String| {
        let mut source = start(name);
        put!(source.w, "#include \"{}\"", crate::header_name(plan));
        match is_cpp {
            true if needs_upcall_support(plan) => {
                source.w.line("#include \"runtime/bw_upcalls.hpp\"")
            }
            true => source.w.line("#include \"runtime/bw_shim.hpp\""),
            false if !plan.callables.is_empty() => {
                source.w.line("#include \"runtime/bw_upcalls.h\"")
            }
            false => {}
        }
        callable::declare_all(plan, &mut source);
        source
    };
    for index in 0..files {
        let mut source = start_thunks((index + 1).to_string());
        if is_cpp && index == 0 {
            exceptions(plan, &mut source);
        }
        for &id in share(&classes, index, files) {
            class::write(plan, id, &mut source);
            plan.callables.contains_key(&id).then(|| callable::write(plan, id, &mut source));
        }
        share(&calls, index, files).iter().for_each(|call| thunk::write(plan, call, &mut source));
        shim.add(source);
    }
    let derived = classes.iter().copied().filter(|id| plan.derived(*id).is_some()).collect_vec();
    let slots: usize = derived.iter().map(|id| plan.subclasses[id].slots.len() + 1).sum();
    let constructors = plan.calls.values().filter(|call| !call.derived.is_empty());
    let class_of = |call: &&Call| plan.api.functions[call.function].result.object_class();
    let constructors = constructors.into_group_map_by(class_of);
    let files = (slots + 2 * protected.len()).div_ceil(SLOTS_PER_FILE);
    for index in 0..files {
        let (mut source, mut written) =
            (start_thunks(format!("open_{}", index + 1)), HashSet::new());
        for &id in share(&derived, index, files) {
            subclass::write(plan, id, &mut source, &mut written);
            let own = constructors.get(&Some(id)).into_iter().flatten();
            own.for_each(|call| thunk::write_derived(plan, call, &mut source));
        }
        share(&protected, index, files)
            .iter()
            .for_each(|call| thunk::write(plan, call, &mut source));
        shim.open_files.push(source.path.clone());
        shim.add(source);
    }
}

/// What goes into one of several files.
fn share<T>(all: &[T], index: usize, files: usize) -> &[T] {
    &all[all.len() * index / files..all.len() * (index + 1) / files]
}

/// The library's macros, such as `N` or `size`, that are words of the shim's own headers. Thunks
/// use no other words but the library's.
fn harmful_macros<'a>(plan: &Plan<'a>, files: &[File]) -> Vec<&'a String> {
    let included = "bw_abi.h bw_peer.h bw_shim.h bw_shim.hpp bw_upcalls.h bw_upcalls.hpp";
    let headers =
        files.iter().filter(|file| included.split(' ').any(|name| file.path.ends_with(name)));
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
    let has_hosts = needs_upcall_support(plan).then(|| "from_host".to_owned());
    let mut matchers = Vec::from_iter(has_hosts);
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
