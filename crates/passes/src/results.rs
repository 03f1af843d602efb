//! Finds what bounds each pointer result.

use std::collections::HashMap;

use bindwright_model::{
    Api, Callee, ClassId, Extent, Function, FunctionId, ResultLength, Role, Scalar, Slot, Type,
};

use crate::hints::{Hints, Length};
use crate::lengths::{Fit, fit};
use crate::words::{Words, is_own_character};

pub(crate) fn run(api: &mut Api, hints: &Hints) {
    let sizes = size_methods(api);
    for id in api.bound_functions() {
        let function = &api.functions[id];
        let Some(pointer) = function.result.as_raw_pointer() else { continue };
        let hinted = hints.of(id).length.as_ref();
        let given = hinted.into_iter().flatten().find(|(slot, _)| *slot == Slot::Result);
        let can_be_many = match &*pointer.to {
            Type::Class(class) => api.classes[*class].is_plain && !pointer.mutable,
            ty => ty.is_byte() || matches!(ty, Type::Scalar(_)),
        };
        let guess = || {
            let size = subject(function, "data ptr").and_then(|class| sizes.get(&class));
            size.map(|id| ResultLength::Method(*id)).or_else(|| out_length(function))
        };
        let is_guessed = can_be_many && hinted.is_none() && function.callee == Callee::Named;
        let length = given.and_then(|(_, length)| match *length {
            Length::Param(index) => Some(ResultLength::Param(index)),
            Length::Fixed(length) => Some(ResultLength::Fixed(length)),
            Length::Unstated => None,
        });
        let length = length.or_else(|| is_guessed.then(guess).flatten());
        let length =
            length.or_else(|| ends_in_nul(function, &pointer.to).then_some(ResultLength::Nul));
        let contract = &mut api.functions[id].contract;
        contract.result_length = length.or(contract.result_length);
    }
}

/// The class of a method, or of a handle's function, that has one of these names and no other
/// argument.
fn subject(function: &Function, names: &str) -> Option<(ClassId, Slot)> {
    let (name, slot) = match (&function.contract.method_name, function.params.len()) {
        (Some(name), 1) => (name, Slot::Param(0)),
        (None, 0) if function.callee == Callee::Named => (&function.decl.name, Slot::Receiver),
        _ => return None,
    };
    function.class_in(slot).filter(|_| Words::of(name).is(names)).map(|class| (class, slot))
}

/// Each class's `size()` or `length()`.
fn size_methods(api: &Api) -> HashMap<(ClassId, Slot), FunctionId> {
    let counts = api.functions.iter().filter(|(_, f)| f.result.as_integer().is_some());
    counts.filter_map(|(id, f)| Some((subject(f, "size length len")?, id))).collect()
}

fn out_length(function: &Function) -> Option<ResultLength> {
    let is_text = *function.result.innermost() == Type::Scalar(Scalar::Char);
    let index = function.params.iter().enumerate().position(|(index, param)| {
        let name = Words::of(&param.name);
        let cell =
            param.ty.as_pointer().filter(|cell| cell.mutable && cell.to.as_integer().is_some());
        let is_taken = function.params.iter().any(|p| p.role == Role::Buffer(Extent::Cell(index)));
        let subject = Words::of(&format!("{}_out_result_p", function.decl.name));
        cell.is_some()
            && !is_taken
            && !matches!(param.role, Role::Buffer(_))
            && matches!(fit(&name, &subject), Fit::Bare | Fit::Linked)
            && !(is_text && name.has("count"))
    });
    index.map(ResultLength::Param)
}

fn ends_in_nul(function: &Function, target: &Type) -> bool {
    let is_bytes = function.contract.bytes.contains(&Slot::Result);
    match target {
        _ if function.accessed().is_some() => is_bytes && *target != Type::Void,
        Type::Scalar(Scalar::Char) => true,
        Type::Scalar(Scalar::U8 | Scalar::I8) => {
            is_bytes
                || is_own_character(&function.result_spelling)
                || Words::of(&function.decl.name).has("text string str name")
        }
        _ => false,
    }
}
