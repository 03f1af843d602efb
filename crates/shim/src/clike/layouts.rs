//! What hosts need in order to hold values and to touch fields in place.

use bindwright_emit::{Writer, put};
use bindwright_model::{ClassId, Item, Language, Type, VariableId};
use bindwright_plan::{Plan, Unit};
use itertools::Itertools;

use super::spell::spell;
use crate::Source;

pub(super) fn write(plan: &Plan, source: &mut Source) {
    source.w.line("#include \"runtime/bw_layouts.h\"");
    for (&class, fields) in &plan.layouts.values {
        let mirror = plan.symbol(Item::Class(class), "mirror");
        source.unit(Unit::Layout(class), &mirror, |w| confirm(w, plan, class, fields, &mirror));
    }
    for (&id, symbol) in plan.layouts.offsets.iter().unique_by(|(_, symbol)| *symbol) {
        let function = &plan.api.functions[id];
        let (Some(receiver), Some(field)) = (function.receiver, &function.only_touches) else {
            continue;
        };
        let class = &plan.api.classes[receiver.class].decl.spelling;
        source.unit(Unit::Offset(id), symbol, |w| put!(w, "BW_OFFSET({symbol}, {class}, {field})"));
    }
}

/// Asserts that a class is laid out as a struct of the same fields with no attribute or pragma.
fn confirm(w: &mut Writer, plan: &Plan, class: ClassId, fields: &[VariableId], mirror: &str) {
    let api = plan.api;
    w.between(&format!("struct {mirror} {{"), "};", |w| {
        for (index, field) in fields.iter().enumerate() {
            let (dimensions, element) = api.variables[*field].shape();
            let element = match element {
                Type::Enum(id) => api.enums[*id].repr.c_name().into(),
                element => spell(api, element),
            };
            put!(
                w,
                "{element} bw_{index}{};",
                dimensions.iter().map(|n| format!("[{n}]")).join("")
            );
        }
    });
    let class = &api.classes[class].decl.spelling;
    let mirror = if api.language == Language::C { &format!("struct {mirror}") } else { mirror };
    put!(w, "BW_SAME_LAYOUT({class}, {mirror});");
    for (index, field) in fields.iter().enumerate() {
        let field = &api.variables[*field].decl.spelling;
        put!(w, "BW_SAME_OFFSET({class}, {field}, {mirror}, bw_{index});");
    }
}
