//! Constants, and the values of defaults.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Constant, Datum, Spell};
use bindwright_model::{Scalar, Type, Value};
use itertools::Itertools;

use crate::text;
use crate::types::Spelling;

/// A constant expression of a number's type, or of `string`.
pub(crate) fn literal(spell: Spelling, value: &Value, datum: Option<Datum>) -> Option<String> {
    Some(match (value, datum) {
        (Value::Bool(value), _) => value.to_string(),
        (Value::Float(value), Some(datum)) => {
            let ty = spell.datum(datum);
            match *value {
                f64::INFINITY => format!("{ty}.PositiveInfinity"),
                f64::NEG_INFINITY => format!("{ty}.NegativeInfinity"),
                value if value.is_nan() => format!("{ty}.NaN"),
                value if ty == "float" => format!("{:?}f", value as f32),
                value => format!("{value:?}"),
            }
        }
        (Value::Integer(value), Some(datum @ Datum::Enum(_))) => {
            format!("({})({value})", spell.datum(datum))
        }
        // A constant `nint` must fit on any platform.
        (
            Value::Integer(value),
            Some(Datum::Scalar(Scalar::Size | Scalar::PtrDiff) | Datum::Address),
        ) => i32::try_from(*value).ok()?.to_string(),
        (Value::Integer(value), Some(_)) => value.to_string(),
        (Value::Text(bytes), Some(Datum::Scalar(Scalar::Char))) => match bytes[0] {
            byte @ b' '..=b'~' if !b"'\\".contains(&byte) => format!("'{}'", byte as char),
            byte => format!("'\\u{:04x}'", u32::from(byte) + if byte < 0x80 { 0 } else { 0xdc00 }),
        },
        (Value::Text(bytes), None) => text::string(str::from_utf8(bytes).ok()?),
        _ => return None,
    })
}

pub(crate) fn write(w: &mut Writer, spell: Spelling, constant: &Constant) {
    let Constant { name, doc, value, ty } = constant;
    let fitting = match *value {
        Value::Integer(value) if i32::try_from(value).is_ok() => Some(Scalar::I32),
        Value::Integer(value) if u32::try_from(value).is_ok() => Some(Scalar::U32),
        Value::Integer(value) if i64::try_from(value).is_ok() => Some(Scalar::I64),
        Value::Integer(_) => Some(Scalar::U64),
        Value::Bool(_) => Some(Scalar::Bool),
        Value::Float(_) => Some(Scalar::F64),
        Value::Text(_) => None,
    };
    let declared = match *ty {
        Type::Scalar(scalar) => Some(Datum::Scalar(scalar)),
        Type::Enum(id) => Some(Datum::Enum(id)),
        _ => None,
    };
    let data = declared.map(Some).into_iter().chain([fitting.map(Datum::Scalar)]);
    let typed = data.filter_map(|datum| Some((datum, literal(spell, value, datum)?))).next();
    w.blank();
    text::comment(w, doc, name);
    match (typed, value) {
        (Some((datum, value)), _) => {
            put!(
                w,
                "public const {} {name} = {value};",
                datum.map_or("string".into(), |d| spell.datum(d))
            );
        }
        (None, Value::Text(bytes)) => {
            put!(w, "public static ReadOnlySpan<byte> {name} => [{}];", bytes.iter().format(", "))
        }
        (None, _) => unreachable!("every number fits some type"),
    }
}
