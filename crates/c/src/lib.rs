//! The C host: one header, which needs nothing but the standard ones.
//!
//! It declares the exported symbols with the library's own types, and gives each a short name as a
//! `static inline` function. So a program's source survives a change of digest, and its binary
//! doesn't.

mod calls;
mod classes;
mod docs;
mod names;
mod types;

use bindwright_emit::{BANNER, File, Writer, put};
use bindwright_model::{Callee, ClassId, Item};
use bindwright_plan::{Call, Output, Plan};

use crate::names::CNames;

/// The types and helpers that every header has, with `PREFIX` for the module's.
const COMMON: &str = include_str!("../runtime/common.h");

struct Header<'a> {
    plan: &'a Plan<'a>,
    names: CNames<'a>,
}

pub fn generate(plan: &Plan) -> Vec<File> {
    let header = Header { plan, names: CNames::new(plan) };
    let mut w = Writer::new();
    let guard = format!("BW_{}_H", plan.prefix());
    put!(w, "/* {BANNER} */\n#ifndef {guard}\n#define {guard}\n");
    if header.needs_math() {
        w.line("#include <math.h>");
    }
    w.line("#include <string.h>\n");
    w.line(bindwright_shim::ABI_TYPES);
    w.line("#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    w.line(&COMMON.replace("PREFIX", plan.prefix()));
    header.types(&mut w);
    classes(plan).for_each(|id| header.class(&mut w, id));
    // Derived classes come first here, since each base looks for them.
    let exceptions = plan.classes.keys().filter(|id| plan.api.classes[**id].exception.is_some());
    exceptions.rev().for_each(|id| header.find_exception(&mut w, *id));
    plan.variants.keys().for_each(|id| header.free_variant(&mut w, *id));
    calls(plan).for_each(|call| header.call(&mut w, call));
    w.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
    vec![File::new(format!("c/include/{}.h", plan.name), w.finish())]
}

fn classes<'a>(plan: &'a Plan) -> impl Iterator<Item = ClassId> + 'a {
    plan.classes.keys().copied().filter(|id| !plan.callables.contains_key(id))
}

/// A C program has no subclasses, and no way to hold a share or a callback of the library's.
fn calls<'a>(plan: &'a Plan) -> impl Iterator<Item = &'a Call> {
    plan.calls.values().filter(|call| {
        let function = &plan.api.functions[call.function];
        !(call.is_only_derived
            || function.decl.is_protected
            || function.callee == Callee::Invoke
            || function.result.is_shared()
            || matches!(call.output, Output::Callback(_))
            || call.args.iter().any(|arg| arg.is_shared))
    })
}

/// The host's part of the CMake project, which builds `c/lib/libLIBRARY.so`.
pub fn cmake(plan: &Plan, library: &str) -> String {
    let template = include_str!("../runtime/c.cmake");
    template.replace("@LIBRARY@", library).replace("@PREFIX@", plan.prefix())
}

impl Header<'_> {
    /// Starts a declaration: an empty line, the source's own comment, and then these notes.
    fn document(&self, w: &mut Writer, item: Item, notes: &[String]) {
        let paragraphs = [self.plan.api.decl(item).doc.as_str(), &notes.join("\n")].join("\n\n");
        w.blank();
        bindwright_emit::c::comment(w, paragraphs.trim());
    }
}

/// Writes `static inline HEAD { BODY }`.
fn inline(w: &mut Writer, head: &str, body: impl FnOnce(&mut Writer)) {
    w.block(&format!("static inline {head}"), body);
}
