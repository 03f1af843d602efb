//! Converts enums, with data and without. It goes by `match`, so no layout is assumed and no
//! invalid value is ever made.

use bindwright_emit::rust::escape;
use bindwright_emit::{Writer, put};
use bindwright_model::{Api, Decl, Enum, Item, Type, VariantId};
use bindwright_plan::{Plan, Unit};
use itertools::Itertools;

use super::spell::{abi, cloned, lift, lower, scalar, union};
use crate::Source;

pub(super) fn write(plan: &Plan, source: &mut Source) {
    for (id, enumeration) in plan.api.enums.iter().filter(|(_, e)| e.decl.is_bound()) {
        let item = Item::Enum(id);
        source.unit(Unit::Type(item), &plan.symbol(item, "value"), |w| fieldless(w, enumeration));
    }
    for &id in plan.variants.keys() {
        source.unit(Unit::Type(Item::Variant(id)), &union(plan, id), |w| {
            define_union(w, plan, id);
            with_data(w, plan, id);
        });
    }
}

/// The library's name for a type that `bw::Value` converts.
pub(super) fn converted<'a>(api: &'a Api, ty: &Type) -> Option<&'a str> {
    match ty {
        Type::Enum(id) => Some(&api.enums[*id].decl.spelling),
        Type::Variant(id) => Some(&api.variants[*id].decl.spelling),
        Type::String => Some("String"),
        _ => None,
    }
}

/// One variant in both directions.
struct Arm {
    /// The discriminant or the tag.
    number: i128,
    /// Builds the variant from `wire`.
    lifted: String,
    pattern: String,
    /// Builds the wire from what the pattern binds.
    lowered: String,
}

fn implement(w: &mut Writer, decl: &Decl, wire: &str, number: &str, arms: &[Arm]) {
    let name = &decl.name;
    w.block(&format!("impl bw::Value for {}", decl.spelling), |w| {
        put!(w, "type Wire = {wire};\n");
        w.block("unsafe fn lift(wire: &Self::Wire) -> bw::Outcome<Self>", |w| {
            w.between(&format!("Ok(match {number} {{"), "})", |w| {
                arms.iter().for_each(|arm| put!(w, "{} => {},", arm.number, arm.lifted));
                put!(w, "other => return Err(bw::Failure::unlisted(other, \"{name}\")),");
            });
        });
        w.blank();
        w.block("fn lower(&self) -> bw::Outcome<Self::Wire>", |w| {
            w.between("Ok(match self {", "})", |w| {
                arms.iter().for_each(|arm| put!(w, "{} => {},", arm.pattern, arm.lowered));
                put!(w, "_ => return Err(bw::Failure::unknown(\"{name}\")),");
            });
        });
    });
}

fn fieldless(w: &mut Writer, enumeration: &Enum) {
    let arms = enumeration.enumerators.iter().map(|case| {
        let path = format!("Self::{}", escape(&case.name));
        let lowered = case.value.to_string();
        Arm { number: case.value, lifted: path.clone(), pattern: path, lowered }
    });
    implement(w, &enumeration.decl, scalar(enumeration.repr), "*wire", &arms.collect_vec());
}

/// The header's tagged union, with cases and fields named by position.
fn define_union(w: &mut Writer, plan: &Plan, id: VariantId) {
    let (name, cases) = (union(plan, id), &plan.variants[&id]);
    put!(w, "#[repr(C)]\n#[derive(Clone, Copy)]\npub struct {name}(u32, {name}_cases);\n");
    w.block(&format!("#[repr(C)]\n#[derive(Clone, Copy)]\nunion {name}_cases"), |w| {
        (0..cases.len()).for_each(|tag| put!(w, "case_{tag}: {name}_{tag},"));
    });
    for (tag, fields) in cases.iter().enumerate() {
        let fields = fields.iter().map(|field| abi(plan, &field.abi())).join(", ");
        put!(w, "\n#[repr(C)]\n#[derive(Clone, Copy)]\nstruct {name}_{tag}({fields});");
    }
    w.blank();
}

fn with_data(w: &mut Writer, plan: &Plan, id: VariantId) {
    let (name, variant) = (union(plan, id), &plan.api.variants[id]);
    let arms = variant.cases.iter().enumerate().map(|(tag, case)| {
        let (mut lifted, mut bound, mut lowered) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (field, ty)) in case.fields.iter().enumerate() {
            let (wire, value) = (format!("wire.1.case_{tag}.{index}"), format!("field_{index}"));
            let (up, down) = match converted(plan.api, ty) {
                Some(ty) => (lift(ty, &format!("&{wire}")), lower(ty, &value)),
                None if ty.object_class().is_some() => (
                    cloned(&format!("unsafe {{ &*bw::checked({wire})? }}")),
                    format!("bw::boxed({})", cloned(&value)),
                ),
                None => (format!("unsafe {{ {wire} }}"), format!("*{value}")),
            };
            lifted.push(format!("{}: {up}", escape(field)));
            bound.push(format!("{}: {value}", escape(field)));
            lowered.push(down);
        }
        // Braces suit every kind of variant, since a tuple's fields have numbers for names.
        let path = format!("Self::{}", escape(&case.name));
        let fields = format!("{name}_{tag}({})", lowered.join(", "));
        Arm {
            number: tag as i128,
            lifted: format!("{path} {{ {} }}", lifted.join(", ")),
            pattern: format!("{path} {{ {} }}", bound.join(", ")),
            lowered: format!("{name}({tag}, {name}_cases {{ case_{tag}: {fields} }})"),
        }
    });
    implement(w, &variant.decl, &name, "wire.0", &arms.collect_vec());
}
