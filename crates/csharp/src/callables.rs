//! The type of a callback: a delegate, and a class in the run-time that passes one either way.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Route, Spell};
use bindwright_model::{ClassId, Item, Scope};

use crate::classes::members_of;
use crate::types::{PROXY, Spelling};
use crate::{answers, text};

fn own_name(spell: Spelling, id: ClassId) -> String {
    format!("Callable{}", spell.types.plan.class_number(id))
}

pub(crate) fn helper(spell: Spelling, id: ClassId) -> String {
    format!("Bw.{}", own_name(spell, id))
}

pub(crate) fn write(w: &mut Writer, spell: Spelling, id: ClassId) {
    let (api, members) = (spell.types.plan.api, members_of(spell, Scope::Class(id)));
    let (name, (_, call)) = (members.named.path.name(), &members.named.methods[0]);
    text::comment(w, &api.classes[id].decl.doc, &api.qualified(Item::Class(id)));
    put!(w, "public delegate {} {name}({});", spell.back(call.back), members.params(call, false));
}

pub(crate) fn write_helper(w: &mut Writer, spell: Spelling, id: ClassId) {
    let (plan, mut members) = (spell.types.plan, members_of(spell, Scope::Class(id)));
    let (ty, named) = (spell.class(id), members.named);
    let (name, call) = &named.methods[0];
    w.blank();
    w.block(&format!("public static class {}", own_name(spell, id)), |w| {
        if let Some(answer) = spell.types.surface.managed.answers(call).next() {
            let (number, is_pointer) = (plan.class_number(id), plan.callables[&id].is_pointer);
            put!(
                w,
                "private static readonly void* Table = TableOf({});\n",
                answers::address(&answer)
            );
            put!(w, "public static Handle* Hold({ty}? callable) =>");
            put!(w, "    Callable(callable, Table, {number}, {is_pointer});");
            answers::write(
                w,
                spell,
                call,
                &format!("(({ty})Bw.Self<object>(_context))"),
                named.path.name(),
            );
        }
        if !matches!(call.route, Route::Nowhere) {
            put!(w, "\npublic static {ty}? Wrap(Handle* handle) =>");
            put!(
                w,
                "    handle == null ? null : ({ty}?)Recall(handle) ?? new {PROXY}(handle).{name};"
            );
            members.proxy(w, id, &spell.extra("NativeObject"), "");
        }
    });
}
