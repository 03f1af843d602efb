//! The extension module's C source. `bw_python.h` describes its parts.

mod effects;
mod entry;
mod invoke;
mod params;
mod tables;
mod upcalls;

use std::collections::HashSet;

use bindwright_emit::{BANNER, File, Writer, embed, put};
use bindwright_model::{FunctionId, Item, Scope};
use bindwright_plan::{Binding, Entity, Plan};

use self::entry::Callable;
use crate::names::Naming;

/// Each file parses `Python.h` again, which must be small beside compiling its functions.
const CALLS_PER_FILE: usize = 400;

pub(crate) fn generate(names: &Naming) -> Vec<File> {
    let plan = names.plan;
    let callables = callables(names);
    let mut files = embed!(
        "glue/python/runtime",
        "../../runtime",
        [
            "bw_python.c",
            "bw_python.h",
            "bw_python_core.h",
            "bw_answer.c",
            "bw_answer.h",
            "bw_buffers.c",
            "bw_call.c",
            "bw_class.c",
            "bw_convert.c",
            "bw_cycles.c",
            "bw_errors.c",
            "bw_fields.c",
            "bw_module.c",
            "bw_object.c",
            "bw_peers.c",
            "bw_ref.c",
            "bw_results.c",
            "bw_subclass.c",
            "bw_variants.c",
        ]
    );
    files.push(File::new("glue/python/module.h", header(names, &callables)));
    files.push(File::new("glue/python/module.c", source(|w| tables::write(w, names))));
    let mut written = HashSet::new();
    let file_count = plan.calls.len().div_ceil(CALLS_PER_FILE).max(1);
    for (index, share) in callables.chunks(callables.len().div_ceil(file_count).max(1)).enumerate()
    {
        let text = source(|w| {
            for callable in share {
                for id in callable.functions.iter().filter(|id| written.insert(**id)) {
                    invoke::write(w, names, &plan.calls[id]);
                    params::write(w, names, &plan.calls[id]);
                }
                entry::write(w, names, callable);
            }
        });
        files.push(File::new(format!("glue/python/calls_{}.c", index + 1), text));
    }
    files
}

fn source(body: impl FnOnce(&mut Writer)) -> String {
    let mut w = Writer::new();
    put!(w, "/* {BANNER} */\n#include \"module.h\"");
    body(&mut w);
    w.finish()
}

/// Everything that has an entry point.
fn callables(names: &Naming) -> Vec<Callable> {
    let plan = names.plan;
    let mut all = Vec::new();
    for (&scope, named) in &names.scopes {
        let mut add = |role, name: Option<&str>, binding, functions: &[FunctionId]| {
            let qualified =
                name.map_or_else(|| named.path.within.clone(), |name| named.path.qualify(name));
            let name = (role != Role::Accessor)
                .then(|| qualified.rsplit('.').next().unwrap_or("").to_owned());
            if let Some(first) = functions.first() {
                let symbol = function_symbol(plan, *first, role);
                all.push(Callable {
                    symbol,
                    is_alone: role == Role::Alone,
                    name,
                    qualified,
                    binding,
                    functions: functions.to_vec(),
                });
            }
        };
        if let Scope::Class(id) = scope {
            let constructors = plan.constructors(id).map_or(&[][..], |set| &set.functions);
            add(Role::Constructor, None, Binding::Constructor, constructors);
            add(Role::Conversion, None, Binding::Static, &plan.classes[&id].conversions);
            add(Role::Copy, Some("__copy__"), Binding::Static, plan.classes[&id].copy.as_slice());
        }
        for (name, functions) in &named.alone {
            add(Role::Alone, Some(name), Binding::Method, functions);
        }
        for (name, member) in &named.members {
            match &member.entity {
                Entity::Callable(id) => {
                    let call = plan.calls.get(&plan.callables[id].call.function);
                    add(
                        Role::Method,
                        Some(name),
                        Binding::Method,
                        call.map(|it| it.function).as_slice(),
                    );
                }
                Entity::Overloads(set) => {
                    add(Role::of(set.binding), Some(name), set.binding, &set.functions)
                }
                Entity::Property(property) => {
                    let is_field = plan.api.variables[property.variable].is_field;
                    let binding = if is_field { Binding::Method } else { Binding::Static };
                    add(Role::Accessor, Some(name), binding, &[property.getter]);
                    add(Role::Accessor, Some(name), binding, property.setter.as_slice());
                }
                _ => {}
            }
        }
    }
    all
}

/// One function can be the first overload of several callables, each in a role of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Function,
    Method,
    Constructor,
    Conversion,
    Copy,
    Accessor,
    /// One overload of a virtual method.
    Alone,
}

impl Role {
    fn of(binding: Binding) -> Self {
        match binding {
            Binding::Static => Self::Function,
            Binding::Method => Self::Method,
            Binding::Constructor => Self::Constructor,
        }
    }
}

/// What the names of a call's `invoke` and tables start with.
fn stem<'a>(plan: &'a Plan, function: FunctionId) -> &'a str {
    &plan.calls[&function].full_thunk().symbol
}

/// The `bw_function` whose first overload this is.
fn function_symbol(plan: &Plan, first: FunctionId, role: Role) -> String {
    format!("{}_{}", stem(plan, first), format!("{role:?}").to_lowercase())
}

/// The `bw_class`, `bw_enum` or `bw_variant` of a type, or the module of a namespace.
fn type_symbol(plan: &Plan, item: Item) -> String {
    plan.symbol(item, "py")
}

fn header(names: &Naming, callables: &[Callable]) -> String {
    let plan = names.plan;
    let mut w = Writer::new();
    put!(
        w,
        "/* {BANNER} */\n#include \"runtime/bw_answer.h\"\n\n#include \"{}\"\n",
        bindwright_shim::header_name(plan)
    );
    w.line("/* Calls within the module then need no indirection. */");
    w.line("#ifdef __GNUC__\n#pragma GCC visibility push(hidden)\n#endif\n");
    for (kind, item) in tables::types(plan) {
        put!(w, "extern {kind} {};", type_symbol(plan, item));
    }
    for &id in plan.calls.keys() {
        put!(
            w,
            "PyObject *{0}_invoke(bw_arg *, int);\nextern const bw_overload {0}_overload;",
            stem(plan, id)
        );
    }
    for callable in callables {
        put!(w, "extern bw_function {};", callable.symbol);
    }
    w.finish()
}
