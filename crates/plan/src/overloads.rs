//! Orders overloads so that a host can take the first that fits, and parts those that no host could
//! tell apart.

use std::cmp::Reverse;

use bindwright_emit::c::identifier;
use bindwright_model::{FunctionId, Indirection, Scalar};
use itertools::Itertools;

use crate::{Buffer, Cell, Element, Input, Plan, TextForm};

/// Sorts by preference: an exact enum, bool, integers (signed first, `int` before wider and wider
/// before narrower), double before float, text before `char`, derived classes before their bases,
/// and mutable before const.
pub(crate) fn rank(plan: &Plan, overloads: &mut [FunctionId]) {
    overloads.sort_by_cached_key(|id| {
        let call = &plan.calls[id];
        let ranks = call.given().map(|(_, arg)| preference(plan, &arg.input)).collect_vec();
        // Passing to an rvalue reference empties the caller's object, so it is the last resort.
        let moves = moves(plan, *id);
        let is_protected = plan.api.functions[*id].decl.is_protected;
        (moves, ranks, is_protected, call.receiver.is_some_and(|receiver| !receiver.mutable))
    });
}

fn moves(plan: &Plan, function: FunctionId) -> usize {
    let pointers = plan.api.functions[function].params.iter().filter_map(|p| p.ty.as_pointer());
    pointers.filter(|pointer| pointer.form == Indirection::RvalueReference).count()
}

fn preference(plan: &Plan, input: &Input) -> (usize, Reverse<usize>, bool) {
    const TEXT: usize = 20;
    let plain = |rank| (rank, Reverse(0), false);
    match input {
        Input::Enum(..) | Input::Variant(_) => plain(0),
        Input::Scalar(Scalar::Char, _) => plain(TEXT + 3),
        Input::Scalar(scalar, _) | Input::Cell(Cell::Scalar(scalar)) => plain(1 + width(*scalar)),
        Input::Text(TextForm::CString) => plain(TEXT + 1),
        Input::Text(_) | Input::Buffer(Buffer { element: Element::Char, .. }) => plain(TEXT),
        Input::Buffer(Buffer { element: Element::Scalar(s), .. }) => plain(TEXT + 4 + width(*s)),
        Input::Object { object, .. } => {
            (40, Reverse(plan.api.ancestry(object.class).len()), !object.mutable)
        }
        Input::Address | Input::Null => plain(41),
        // A `std::function` needs no seat.
        Input::Callback(class) => {
            plain(42 + usize::from(plan.callables.get(class).is_some_and(|it| it.is_pointer)))
        }
        _ => plain(TEXT + 2),
    }
}

fn width(scalar: Scalar) -> usize {
    use Scalar::*;
    let order = [Bool, I32, I64, I16, I8, U32, U64, U16, U8, F64, F32];
    order.iter().position(|candidate| *candidate == scalar.widest()).unwrap_or(order.len())
}

/// Splits ranked overloads into those that share the name, and those that collide with a better
/// one and so go under a suffix.
pub(crate) fn part(plan: &Plan, ranked: Vec<FunctionId>) -> Vec<(Option<String>, Vec<FunctionId>)> {
    let mut groups: Vec<(Option<String>, Vec<FunctionId>)> = Vec::new();
    let mut seen = Vec::new();
    for id in ranked {
        let call = &plan.calls[&id];
        let shapes = call.given().map(|(_, arg)| host_shape(&arg.input)).collect_vec();
        let shape = (call.receiver, shapes);
        let suffix = seen.contains(&shape).then(|| suffix(plan, id));
        seen.push(shape);
        match groups.iter_mut().find(|(existing, _)| *existing == suffix) {
            Some((_, group)) => group.push(id),
            None => groups.push((suffix, vec![id])),
        }
    }
    groups
}

/// An input without the differences that a host's caller can't express.
fn host_shape(input: &Input) -> Input {
    match input {
        Input::Scalar(scalar, _) => Input::Scalar(scalar.widest(), None),
        Input::Cell(Cell::Scalar(scalar)) => Input::Cell(Cell::Scalar(scalar.widest())),
        Input::Text(_) | Input::Buffer(Buffer { element: Element::Char, mutable: false, .. }) => {
            Input::Text(TextForm::Slice)
        }
        Input::Object { object, .. } => Input::Object { object: *object, convertible: false },
        // A host's callable has no signature to tell it by.
        Input::Callback(_) => Input::UserData,
        other => other.clone(),
    }
}

/// `const_char_ptr_int`, for `(const char *, int)`.
pub(crate) fn suffix(plan: &Plan, function: FunctionId) -> String {
    let params = &plan.api.functions[function].params;
    let types = params.iter().map(|param| &param.spelling).join(" ");
    let types = types.replace("std::", "").replace("&&", " rvalue ");
    let suffix = identifier(&types.replace('&', " ref ").replace('*', " ptr "));
    if suffix.is_empty() { "void".into() } else { suffix }
}

impl Plan<'_> {
    /// Whether a function takes an rvalue reference.
    pub fn may_empty_an_argument(&self, function: FunctionId) -> bool {
        moves(self, function) > 0
    }

    /// What tells a function from its overloads, as part of an identifier.
    pub fn overload_suffix(&self, function: FunctionId) -> String {
        suffix(self, function)
    }
}
