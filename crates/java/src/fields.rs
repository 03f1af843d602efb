//! The statements of a method that touches a field in place.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Back, Datum, Method, Param, Spell};

use crate::body::subject;
use crate::types::Spelling;

/// The constants that hold a field's offset and its elements' size, by their measures.
pub(crate) fn measures(spell: Spelling, method: &Method, offset: usize) -> Vec<usize> {
    match method.touched() {
        Datum::Value(class) if method.index().is_some() => {
            vec![offset, spell.types.surface.managed.entries.size(class)]
        }
        _ => vec![offset],
    }
}

pub(crate) fn constant(measure: usize) -> String {
    format!("MEASURE${measure}")
}

pub(crate) fn write(w: &mut Writer, spell: Spelling, method: &Method, offset: usize, name: &str) {
    let (plan, datum) = (spell.types.plan, method.touched());
    let (size, label) = (spell.types.size(datum), format!("\"{name}\""));
    let value =
        (method.back == Back::Void).then(|| &method.operands[method.operands.len() - 1].name);
    let offset =
        match (method.index().map(|index| &index.name), &measures(spell, method, offset)[..]) {
            (Some(index), [_, stride]) => {
                format!("{} + {index} * {}", constant(offset), constant(*stride))
            }
            (Some(index), _) => format!("{} + {index} * {size}", constant(offset)),
            (None, _) => constant(offset),
        };
    let (place, within) = match method.operands[0].param {
        Param::Object(own) => {
            let place = format!("this, {}, {offset}", plan.class_number(own.class));
            (format!("BwObjects.@({place}"), format!("BwObjects.offset({place}, {label})"))
        }
        _ => (format!("BwStructs.@(this, {offset}"), offset),
    };
    let view = || format!("new {}(this, {within})", spell.datum(datum));
    let function = &plan.api.functions[method.call.function];
    let is_const = function.accessed().is_some_and(|id| !plan.api.variables[id].mutable);
    match (datum, value) {
        (Datum::Value(_), Some(value)) => {
            put!(w, "BwStructs.assign({}, {value}, {label});", view())
        }
        (Datum::Value(_), None) if function.accessed().is_none() => {
            put!(w, "return BwStructs.detached({}, {label});", view());
        }
        (Datum::Value(_), None) if is_const => put!(w, "return BwStructs.frozen({});", view()),
        (Datum::Value(_), None) => put!(w, "return {};", view()),
        (_, Some(value)) => {
            let bits = spell.bits(datum, value, &subject(name, value));
            put!(w, "{}, {size}, {bits}, {label});", place.replace('@', "store"));
        }
        (_, None) => {
            let bits = format!("{}, {size}, {label})", place.replace('@', "load"));
            put!(w, "return {};", spell.number(datum, &bits));
        }
    }
}

pub(crate) fn declare(w: &mut Writer, measure: usize) {
    put!(w, "private static final int {} = BwLibrary.measure({measure});", constant(measure));
}
