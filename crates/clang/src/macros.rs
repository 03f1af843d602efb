//! Macros whose value is a constant.

use bindwright_model::{Decl, Kind, Result, Scope, Skip, Type, Unbound, Value};
use clang_sys::*;
use itertools::Itertools;

use crate::probe::Prober;
use crate::sys::Cursor;
use crate::types::scalar;
use crate::values::typed;
use crate::walk::Reader;

/// What differs from run to run, or from place to place.
const UNSTABLE: [&str; 6] =
    ["__DATE__", "__TIME__", "__TIMESTAMP__", "__FILE__", "__LINE__", "__COUNTER__"];

enum Finding {
    Value(Value, Type),
    /// A string literal, whose bytes have to be read one by one: evaluation stops at a NUL.
    Literal(u64),
    Nothing,
}

pub(crate) fn read(reader: &mut Reader, prober: &Prober) -> Result<()> {
    let definitions = reader.parsed.unit.cursor().children().into_iter();
    let definitions =
        definitions.filter(|c| c.kind() == CXCursor_MacroDefinition && reader.own.contains(*c));
    let mut candidates = Vec::new();
    for cursor in definitions.unique_by(|cursor| cursor.name()).collect_vec() {
        let (decl, tokens) =
            (Decl::new(cursor.name(), Scope::Root, reader.place(cursor)), cursor.tokens());
        reader.api.macros.push(decl.name.clone());
        let body = tokens.get(1..).unwrap_or_default();
        if cursor.is_function_like_macro() {
            skip(reader, decl, "it takes arguments, whose types are unknown");
        } else if body.is_empty() || body == [decl.name.clone()] {
            // An include guard, or a mark that an enumerator exists: neither declares anything.
        } else if is_expression(body) {
            candidates.push(decl);
        } else {
            skip(reader, decl, "it is not a constant");
        }
    }
    let findings = evaluate(reader, prober, &candidates)?;
    let bytes = candidates.iter().zip(&findings).flat_map(|(decl, finding)| {
        let length = if let Finding::Literal(length) = finding { *length } else { 0 };
        (0..length).map(|index| format!("({})[{index}]", decl.name))
    });
    let mut bytes = prober.integers(&bytes.collect_vec())?.into_iter();
    for (decl, finding) in candidates.into_iter().zip(findings) {
        let found = match finding {
            Finding::Value(value, ty) => Some((value, ty)),
            Finding::Literal(length) => {
                let text = bytes.by_ref().take(length as usize).collect_vec();
                let text = text.into_iter().map(|byte| byte.map(|byte| byte as u8));
                text.collect::<Option<_>>().map(|text| (Value::Text(text), Type::String))
            }
            Finding::Nothing => None,
        };
        match found {
            Some((value, ty)) => reader.constant(decl, value, &ty),
            None => skip(reader, decl, "it is not a constant number or string"),
        }
    }
    Ok(())
}

fn skip(reader: &mut Reader, mut decl: Decl, reason: &str) {
    decl.reject(Skip::new(reason));
    reader.api.unbound.alloc(Unbound { decl, kind: Kind::Macro });
}

/// Whether a probe of these tokens leaves the probes after it intact.
fn is_expression(tokens: &[String]) -> bool {
    let count = |wanted: &str| tokens.iter().filter(|token| *token == wanted).count();
    let breaks = |token: &String| {
        ["{", "}", ";", "_Pragma"].contains(&&**token) || UNSTABLE.contains(&&**token)
    };
    count("(") == count(")") && count("[") == count("]") && !tokens.iter().any(breaks)
}

fn evaluate(reader: &Reader, prober: &Prober, candidates: &[Decl]) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    // A macro that expands to an unbalanced one still swallows the lines after it. Those are asked
    // again, without it.
    while findings.len() < candidates.len() {
        let line = |(index, decl): (usize, &Decl)| {
            format!("static const __typeof__({0}) bw_{index} = {0}; int bw_end{index};", decl.name)
        };
        let rest = &candidates[findings.len()..];
        let answers = prober.ask(&rest.iter().enumerate().map(line).collect_vec())?;
        let (variables, reached) = (answers.variables(), answers.names());
        let intact = (0..rest.len())
            .take_while(|index| *index == 0 || reached.contains(&format!("bw_end{}", index - 1)));
        findings.extend(
            intact.map(|i| variables.get(&i).map_or(Finding::Nothing, |v| finding(reader, *v))),
        );
    }
    Ok(findings)
}

fn finding(reader: &Reader, variable: Cursor) -> Finding {
    let ty = variable.ty().canonical();
    if ty.is_array() && scalar(ty.element()) == Some(bindwright_model::Scalar::Char) {
        return ty
            .length()
            .map_or(Finding::Nothing, |size| Finding::Literal(size.saturating_sub(1)));
    }
    // The probe has cursors of its own, so an enum is found again by its place.
    let enumeration =
        ty.declaration().filter(|declaration| declaration.kind() == CXCursor_EnumDecl);
    let model = match enumeration {
        Some(declaration) => {
            let place = declaration.place();
            let found =
                reader.api.enums.iter().find(|(_, e)| Some(&e.decl.place) == place.as_ref());
            found
                .map(|(id, _)| Type::Enum(id))
                .or(scalar(declaration.enum_repr()).map(Type::Scalar))
        }
        None => scalar(ty).map(Type::Scalar),
    };
    let value = model.and_then(|model| Some((typed(variable.evaluate()?, &model)?, model)));
    value.map_or(Finding::Nothing, |(value, model)| Finding::Value(value, model))
}
