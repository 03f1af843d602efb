//! Constants, as fields.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Constant, Datum, Spell};
use bindwright_model::{Scalar, Type, Value};
use itertools::Itertools;

use crate::text;
use crate::types::{Spelling, primitive};

/// A class file's strings have 65,535 bytes, and a character of Latin-1 may take two.
const LONGEST_LITERAL: usize = 30_000;

pub(crate) fn integer(value: i128, is_wide: bool) -> String {
    match is_wide {
        true if value > i64::MAX.into() => format!("{value:#x}L"),
        true => format!("{value}L"),
        false => value.to_string(),
    }
}

fn float(value: f64, is_single: bool) -> String {
    let suffix = if is_single { "f" } else { "" };
    match value {
        _ if value.is_nan() => format!("0.0{suffix} / 0"),
        _ if value.is_infinite() => format!("{}.0{suffix} / 0", value.signum()),
        _ if is_single => format!("{:?}f", value as f32),
        _ => format!("{value:?}"),
    }
}

/// Its type and its value.
fn typed(spell: Spelling, constant: &Constant) -> (String, String) {
    let scalar = if let Type::Scalar(scalar) = constant.ty { Some(scalar) } else { None };
    match (&constant.value, &constant.ty) {
        (Value::Bool(value), _) => ("boolean".into(), value.to_string()),
        (Value::Float(value), _) if scalar == Some(Scalar::F32) => {
            ("float".into(), float(*value, true))
        }
        (Value::Float(value), _) => ("double".into(), float(*value, false)),
        (Value::Integer(value), &Type::Enum(id))
            if crate::enums::can_hold(spell.types, id, *value) =>
        {
            let ty = spell.datum(Datum::Enum(id));
            let value = format!("{ty}.of({})", integer(*value, spell.types.is_wide(id)));
            (ty, value)
        }
        (Value::Integer(value), _) => {
            let fitting = if i32::try_from(*value).is_ok() { "int" } else { "long" };
            let ty = scalar.and_then(|scalar| primitive(Datum::Scalar(scalar))).unwrap_or(fitting);
            (ty.into(), integer(*value, ty == "long"))
        }
        (Value::Text(bytes), _) if scalar == Some(Scalar::Char) => {
            let value = match bytes[0] {
                byte @ (b'\'' | b'\\') => format!("'\\{}'", byte as char),
                byte @ b' '..=b'~' => format!("'{}'", byte as char),
                byte @ ..0x80 => byte.to_string(),
                byte => format!("{:#x}", 0xdc00 + u32::from(byte)),
            };
            ("char".into(), value)
        }
        (Value::Text(bytes), _) => {
            let latin1 =
                |chunk: &[u8]| text::string(&chunk.iter().map(|b| char::from(*b)).join(""));
            let pieces = format!(
                "BwText.constant({})",
                bytes.chunks(LONGEST_LITERAL).map(latin1).format(", ")
            );
            match str::from_utf8(bytes) {
                Ok(short) if short.len() <= LONGEST_LITERAL => {
                    (spell.lang("String"), text::string(short))
                }
                Ok(_) => (spell.lang("String"), format!("BwText.decode({pieces})")),
                Err(_) => ("byte[]".into(), pieces),
            }
        }
    }
}

pub(crate) fn declaration(spell: Spelling, constant: &Constant) -> String {
    let (mut w, (ty, value)) = (Writer::new(), typed(spell, constant));
    text::comment(&mut w, constant.doc, "");
    put!(w, "public static final {ty} {} = {value};", constant.name);
    w.finish()
}
