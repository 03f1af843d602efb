//! Null is refused, unless it is the default, the type is a smart pointer, the parameter is the
//! caller's own data, or a hint allows it.

use bindwright_model::{Api, DefaultValue, Language, Param, Role, Slot, Type};

use crate::hints::Hints;
use crate::words::Words;

pub(crate) fn run(api: &mut Api, hints: &Hints) {
    let has_null_owners = api.language != Language::Rust;
    for (id, function) in api.functions.iter_mut() {
        let mut after_callback = false;
        for (index, param) in function.params.iter_mut().enumerate() {
            let is_user_data = after_callback || Words::of(&param.name).has("user userdata");
            let by_type = param.nullable || has_null_owners && matches!(param.ty, Type::Unique(_));
            let hinted =
                hints.of(id).nullable.as_ref().map(|slots| slots.contains(&Slot::Param(index)));
            param.nullable = hinted.unwrap_or(by_type)
                || is_user_data && is_address(param)
                || param.default == Some(DefaultValue::Null);
            after_callback = param.nullable && matches!(param.ty.innermost(), Type::Unsupported(_));
        }
    }
}

fn is_address(param: &Param) -> bool {
    param.role == Role::Plain && param.ty.as_pointer().is_some_and(|p| *p.to == Type::Void)
}
