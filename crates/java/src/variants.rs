//! Enums with data: a sealed interface of records, and the code that moves one across.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Back, Role, Spell};
use bindwright_model::{Item, VariantId};
use bindwright_plan::Plan;
use itertools::Itertools;

use crate::classes::Declaration;
use crate::fields::constant;
use crate::text;
use crate::types::Spelling;

/// The class in the run-time's package that packs and unpacks a variant.
pub(crate) fn helper(plan: &Plan, id: VariantId) -> String {
    format!("BwVariant${}", plan.variants.get_index_of(&id).unwrap_or_default())
}

pub(crate) fn declaration(spell: Spelling, id: VariantId) -> Declaration {
    let (api, item) = (spell.types.plan.api, Item::Variant(id));
    let (name, source) = (spell.types.surface.path(item).name(), &api.variants[id]);
    let mut w = Writer::new();
    text::comment(&mut w, &source.decl.doc, &api.qualified(item));
    let sealed = if source.cases.is_empty() { "" } else { "sealed " };
    w.block(&format!("public {sealed}interface {name}"), |w| {
        for ((case, fields), source) in
            spell.types.surface.cases(id, Role::Param).iter().zip(&source.cases)
        {
            let fields = fields.iter().map(|(name, back)| format!("{} {name}", spell.back(*back)));
            w.blank();
            text::comment(w, &source.doc, &format!("{}::{}", api.qualified(item), source.name));
            put!(w, "record {case}({}) implements {name} {{}}", fields.format(", "));
        }
    });
    Declaration { name: name.into(), text: w.finish() }
}

pub(crate) fn packer(spell: Spelling, id: VariantId) -> Declaration {
    let plan = spell.types.plan;
    let layout = spell.types.surface.managed.entries.variant(plan, id);
    let (name, ty, cases) = (
        helper(plan, id),
        spell.item(Item::Variant(id)),
        spell.types.surface.cases(id, Role::Param),
    );
    let places = |tag: usize| {
        layout.offsets[tag].iter().map(|measure| format!("$at + {}", constant(*measure)))
    };
    let mut w = Writer::new();
    put!(w, "/** Packs and unpacks <code>{ty}</code>. */");
    w.block(&format!("public final class {name}"), |w| {
        put!(w, "public static final int SIZE = BwLibrary.measure({});", layout.size);
        layout.offsets.iter().flatten().for_each(|measure| crate::fields::declare(w, *measure));
        put!(w, "\nprivate {name}() {{}}\n");
        w.block(&format!("public static long in(BwFrame $frame, {ty} $value)"), |w| {
            w.line("return $value == null ? 0 : put($frame, $frame.take(SIZE), $value);");
        });
        w.blank();
        w.block(&format!("static long put(BwFrame $frame, long $at, {ty} $value)"), |w| {
            for (tag, (case, fields)) in cases.iter().enumerate() {
                w.block(&format!("if ($value instanceof {ty}.{case} $it)"), |w| {
                    put!(w, "Bw.poke($at, 4, {tag});");
                    fields
                        .iter()
                        .zip(places(tag))
                        .for_each(|((name, back), at)| pack(w, spell, name, *back, &at));
                    w.line("return $at;");
                });
            }
            put!(w, "throw new NullPointerException(\"a field of type {ty} is null\");");
        });
        w.blank();
        w.block(&format!("public static {ty} get(long $at, String $label)"), |w| {
            w.block("switch ((int) Bw.peek($at, 4))", |w| {
                for (tag, (case, fields)) in cases.iter().enumerate() {
                    let values = fields
                        .iter()
                        .zip(places(tag))
                        .map(|((_, back), at)| unpack(spell, *back, &at));
                    put!(w, "case {tag}: return new {ty}.{case}({});", values.format(", "));
                }
                w.line("default: throw new AssertionError();");
            });
        });
    });
    Declaration { name, text: w.finish() }
}

fn pack(w: &mut Writer, spell: Spelling, name: &str, form: Back, at: &str) {
    let (value, subject) = (format!("$it.{name}()"), format!("the field '{name}'"));
    match form {
        Back::Number(datum) => put!(
            w,
            "Bw.poke({at}, {}, {});",
            spell.types.size(datum),
            spell.bits(datum, &value, &subject)
        ),
        Back::Variant(id) => {
            put!(w, "{}.put($frame, {at}, {value});", helper(spell.types.plan, id))
        }
        Back::Object { .. } => put!(w, "Bw.poke({at}, 8, BwObjects.handle({value}));"),
        _ => put!(w, "BwText.put($frame, {at}, {value}, \"{subject}\");"),
    }
}

fn unpack(spell: Spelling, form: Back, at: &str) -> String {
    match form {
        Back::Number(datum) => {
            spell.number(datum, &format!("Bw.peek({at}, {})", spell.types.size(datum)))
        }
        Back::Variant(id) => format!("{}.get({at}, $label)", helper(spell.types.plan, id)),
        Back::Object { .. } => format!("({}) BwObjects.wrap(Bw.peek({at}, 8))", spell.back(form)),
        _ => format!("BwText.string({at}, $label)"),
    }
}
