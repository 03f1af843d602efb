//! Null is refused, unless it is the default, the type is a smart pointer or a callback, the
//! parameter is the caller's own data, or a hint allows it.

use bindwright_model::{Api, DefaultValue, Language, Param, Role, Slot, Type};

use crate::hints::Hints;
use crate::words::Words;

pub(crate) fn run(api: &mut Api, hints: &Hints) {
    let has_null_owners = api.language != Language::Rust;
    for (id, function) in api.functions.iter_mut() {
        let mut after_callback = false;
        for (index, param) in function.params.iter_mut().enumerate() {
            let is_user_data = after_callback || Words::of(&param.name).has("user userdata");
            let by_type = param.nullable
                || param.ty.is_shared()
                || param.ty.as_callback().is_some()
                || has_null_owners && param.ty.is_unique();
            let hinted =
                hints.of(id).nullable.as_ref().map(|slots| slots.contains(&Slot::Param(index)));
            param.is_optional =
                hinted.unwrap_or(param.nullable) || param.default == Some(DefaultValue::Null);
            param.nullable = param.is_optional
                || hinted.is_none() && by_type
                || is_user_data && is_address(param);
            after_callback = param.nullable
                && matches!(param.ty.innermost(), Type::Unsupported(_) | Type::Callback(_));
        }
    }
}

fn is_address(param: &Param) -> bool {
    param.role == Role::Plain && param.ty.as_pointer().is_some_and(|p| *p.to == Type::Void)
}
