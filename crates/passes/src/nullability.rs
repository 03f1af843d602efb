//! Null is refused, unless it is the default, the type is a smart pointer, or a hint allows it.

use bindwright_model::{Api, DefaultValue, Language, Slot, Type};

use crate::hints::Hints;

pub(crate) fn run(api: &mut Api, hints: &Hints) {
    let has_null_owners = api.language != Language::Rust;
    for (id, function) in api.functions.iter_mut() {
        for (index, param) in function.params.iter_mut().enumerate() {
            let by_type = param.nullable || has_null_owners && matches!(param.ty, Type::Unique(_));
            let hinted =
                hints.of(id).nullable.as_ref().map(|slots| slots.contains(&Slot::Param(index)));
            param.nullable = hinted.unwrap_or(by_type) || param.default == Some(DefaultValue::Null);
        }
    }
}
