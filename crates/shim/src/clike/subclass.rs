//! The subclass that stands for every subclass that hosts have of one class.

use std::collections::HashSet;

use bindwright_emit::{Writer, c, put};
use bindwright_model::{ClassId, FunctionId, Item};
use bindwright_plan::{Plan, Unit};

use super::spell::{exact, spell};
use super::upcall::Reversal;
use crate::Source;

/// `written` has the functions whose upcalls the file has already.
pub(super) fn write(
    plan: &Plan,
    id: ClassId,
    source: &mut Source,
    written: &mut HashSet<FunctionId>,
) {
    let Some(derived) = plan.derived(id) else { return };
    let (name, base) = (&derived.name, base_name(plan, id));
    let slots = plan.subclasses[&id].slots.iter().enumerate();
    let slots = slots.filter(|(_, slot)| slot.obstacle.is_none());
    for (_, slot) in slots.clone().filter(|(_, slot)| written.insert(slot.function)) {
        let reversal = Reversal::new(plan, slot.function);
        source.unit(Unit::Upcall(slot.function), &reversal.symbol(), |w| reversal.write(w));
    }
    source.w.blank();
    let start = source.w.next_line();
    let mut inner = Vec::new();
    c::comment(&mut source.w, &format!("A host's {}", plan.api.qualified(Item::Class(id))));
    let head = format!("struct {name} final : virtual bw_support::Peered, {base} {{");
    source.w.between(&head, "};", |w| {
        w.line("template <class... BwArgs>");
        put!(w, "explicit {name}(bw_peer *bw_own, BwArgs &&...bw_args)");
        put!(w, "    : bw_support::Peered(bw_own), {base}(std::forward<BwArgs>(bw_args)...) {{}}");
        for (index, slot) in slots {
            w.blank();
            let start = w.next_line();
            write_override(w, plan, index, &Reversal::new(plan, slot.function));
            inner.push((Unit::Override(id, slot.function), start..w.next_line()));
        }
    });
    source.w.blank();
    source.w.block(&format!("void {}(void *bw_self)", derived.free), |w| {
        put!(w, "bw_support::dispose<{name}>(static_cast<{name} *>(({base} *)bw_self));");
    });
    inner.into_iter().for_each(|(unit, lines)| source.note(unit, "", lines));
    source.note(Unit::Subclass(id), &derived.free, start..source.w.next_line());
}

/// A class's name as a base or as a qualifier, where it can have no tag.
fn base_name<'a>(plan: &'a Plan, id: ClassId) -> &'a str {
    let spelling = &plan.api.classes[id].decl.spelling;
    spelling.find(" ::").map_or(spelling, |tag| &spelling[tag + 1..])
}

fn write_override(w: &mut Writer, plan: &Plan, index: usize, reversal: &Reversal) {
    let function = reversal.function;
    let (Some(receiver), Some(dispatch)) = (function.receiver, &function.dispatch) else { return };
    let qualifiers = &dispatch.qualifiers;
    let noexcept = if dispatch.is_noexcept { " noexcept" } else { "" };
    let (name, mut upcall) = (&function.decl.name, reversal.invocation("bw_to", "bw_target"));
    if let Some(stored) = reversal.stored() {
        put!(w, "mutable bw_support::Stored<{}> bw_stored_{index};", spell(plan.api, stored));
        upcall = format!("bw_stored_{index}.set({upcall})");
    }
    let (params, mut result) =
        (reversal.params().join(", "), exact(plan.api, &function.result, ""));
    if dispatch.has_const_result {
        result += " const";
    }
    // The parentheses turn off a macro of the same name.
    w.block(&format!("auto ({name})({params}){qualifiers}{noexcept} -> {result} override"), |w| {
        put!(w, "bw_slot bw_target = bw_slot_at(bw_to, {index});");
        put!(
            w,
            "if (bw_target && bw_is_bypassed(bw_to, {})) bw_target = nullptr;",
            reversal.selector()
        );
        if !dispatch.is_pure {
            let (base, args) = (base_name(plan, receiver.class), reversal.args().join(", "));
            put!(w, "if (!bw_target) return (this->{base}::{name})({args});");
        }
        put!(w, "return {upcall};");
    });
}
