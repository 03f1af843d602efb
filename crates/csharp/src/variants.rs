//! Enums with data: a record for each case, and the code that moves one across.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Back, Role, Spell};
use bindwright_model::{Item, VariantId};
use bindwright_plan::Plan;
use itertools::Itertools;

use crate::text;
use crate::types::Spelling;

/// The class in the run-time that packs and unpacks a variant.
pub(crate) fn helper(plan: &Plan, id: VariantId) -> String {
    format!("Bw.{}", helper_name(plan, id))
}

fn helper_name(plan: &Plan, id: VariantId) -> String {
    format!("Variant{}", plan.variants.get_index_of(&id).unwrap_or_default())
}

pub(crate) fn write(w: &mut Writer, spell: Spelling, id: VariantId) {
    let (api, surface, item) = (spell.types.plan.api, spell.types.surface, Item::Variant(id));
    let (name, source) = (surface.path(item).name(), &api.variants[id]);
    text::comment(w, &source.decl.doc, &api.qualified(item));
    w.block(&format!("public abstract partial record {name}"), |w| {
        put!(w, "private {name}() {{}}");
        for ((case, fields), source) in surface.cases(id, Role::Property).iter().zip(&source.cases)
        {
            let fields = fields.iter().map(|(name, form)| format!("{} {name}", spell.back(*form)));
            w.blank();
            text::comment(w, &source.doc, &format!("{}::{}", api.qualified(item), source.name));
            put!(
                w,
                "public sealed partial record {case}({}) : {};",
                fields.format(", "),
                spell.item(item)
            );
        }
    });
}

pub(crate) fn write_packer(w: &mut Writer, spell: Spelling, id: VariantId) {
    let (plan, surface) = (spell.types.plan, spell.types.surface);
    let layout = surface.managed.entries.variant(plan, id);
    let (ty, cases) = (spell.item(Item::Variant(id)), surface.cases(id, Role::Property));
    let places =
        |tag: usize| layout.offsets[tag].iter().map(|measure| format!("(at + offset{measure})"));
    w.block(&format!("public static class {}", helper_name(plan, id)), |w| {
        put!(w, "public static readonly int Size = (int)Measure({});", layout.size);
        for measure in layout.offsets.iter().flatten() {
            put!(w, "private static readonly nuint offset{measure} = Measure({measure});");
        }
        w.blank();
        w.block(
            &format!("public static byte* Put(byte* at, {ty} value, Pins pins, string name)"),
            |w| {
                w.block("switch (value)", |w| {
                    for (tag, (case, fields)) in cases.iter().enumerate() {
                        put!(w, "case {ty}.{case}{}:", if fields.is_empty() { "" } else { " it" });
                        w.indented(|w| {
                            put!(w, "*(int*)at = {tag};");
                            fields
                                .iter()
                                .zip(places(tag))
                                .for_each(|((name, form), at)| pack(w, spell, name, *form, &at));
                            w.line("return at;");
                        });
                    }
                });
                w.line("throw new ArgumentNullException(name);");
            },
        );
        let head =
            format!("\npublic static {ty} Get(byte* at, string label) => *(int*)at switch {{");
        w.between(&head, "};", |w| {
            for (tag, (case, fields)) in cases.iter().enumerate() {
                let values =
                    fields.iter().zip(places(tag)).map(|((_, form), at)| unpack(spell, *form, &at));
                put!(w, "{tag} => new {ty}.{case}({}),", values.format(", "));
            }
            w.line("_ => throw new UnreachableException(),");
        });
    });
}

fn pack(w: &mut Writer, spell: Spelling, name: &str, form: Back, at: &str) {
    match form {
        Back::Number(datum) => put!(w, "*({}*){at} = it.{name};", spell.datum(datum)),
        Back::Variant(id) => {
            put!(w, "{}.Put({at}, it.{name}, pins, name);", helper_name(spell.types.plan, id))
        }
        Back::Object { .. } => put!(w, "*(Handle**){at} = Of(it.{name});"),
        _ => put!(w, "pins.Put((Slice*){at}, it.{name}, name);"),
    }
}

fn unpack(spell: Spelling, form: Back, at: &str) -> String {
    match form {
        Back::Number(datum) => format!("*({}*){at}", spell.datum(datum)),
        Back::Variant(id) => format!("{}.Get({at}, label)", helper_name(spell.types.plan, id)),
        Back::Object { .. } => format!("({})Wrap(*(Handle**){at})!", spell.back(form)),
        _ => format!("Decode((Slice*){at}, label)!"),
    }
}
