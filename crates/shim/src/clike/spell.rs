//! Spells the library's own types and functions.

use bindwright_model::{Api, Function, Indirection, Language, Param, Scalar, Type};

/// A type that has been lowered, so is one of those with a spelling.
pub(super) fn spell(api: &Api, ty: &Type) -> String {
    match ty {
        Type::Scalar(Scalar::Bool) if api.language == Language::C => "_Bool".into(),
        Type::Scalar(scalar) => scalar.c_name().into(),
        Type::Enum(id) => api.enums[*id].decl.spelling.clone(),
        Type::Class(id) => api.classes[*id].decl.spelling.clone(),
        Type::String => "std::string".into(),
        Type::StringView => "std::string_view".into(),
        Type::Unique(id) => format!("std::unique_ptr<{}>", api.classes[*id].decl.spelling),
        Type::Shared { class, mutable } => {
            let constant = if *mutable { "" } else { "const " };
            format!("std::shared_ptr<{constant}{}>", api.classes[*class].decl.spelling)
        }
        Type::Callback(id) => api.classes[*id].decl.spelling.clone(),
        Type::Pointer(pointer) => pointer_to(api, &pointer.to, pointer.mutable),
        Type::Void | Type::Variant(_) | Type::Array(..) | Type::Unsupported(_) => "void".into(),
    }
}

/// A type just as a signature has it, with a name if that is not empty.
pub(super) fn exact(api: &Api, ty: &Type, name: &str) -> String {
    let Some(pointer) = ty.as_pointer().filter(|pointer| !pointer.is_raw()) else {
        let spelled = spell(api, ty);
        let space = if spelled.ends_with('*') || name.is_empty() { "" } else { " " };
        return format!("{spelled}{space}{name}");
    };
    let sign = if pointer.form == Indirection::Reference { "&" } else { "&&" };
    if let Type::Array(element, length) = &*pointer.to {
        let to = pointer_to(api, element, pointer.mutable);
        return format!("{}({sign}{name})[{length}]", &to[..to.len() - 1]);
    }
    let to = pointer_to(api, &pointer.to, pointer.mutable);
    format!("{}{sign}{name}", &to[..to.len() - 1])
}

/// A function's parameters, each under the name that `name` gives.
pub(super) fn params(
    api: &Api,
    function: &Function,
    name: impl Fn(usize) -> String,
) -> Vec<String> {
    let declare = |(index, param): (usize, &Param)| match param.ty.as_pointer() {
        // What can't be copied is only treated as if it were passed so.
        Some(moved)
            if moved.form == Indirection::RvalueReference && !param.spelling.contains("&&") =>
        {
            exact(api, &moved.to, &name(index))
        }
        _ => exact(api, &param.ty, &name(index)),
    };
    function.params.iter().enumerate().map(declare).collect()
}

/// A list of parameters, which C needs to be `void` if it is empty.
pub(super) fn listed(params: &[String]) -> String {
    if params.is_empty() { "void".into() } else { params.join(", ") }
}

pub(super) fn pointer_to(api: &Api, ty: &Type, mutable: bool) -> String {
    let inner = spell(api, ty);
    match (inner.ends_with('*'), mutable) {
        (true, true) => format!("{inner}*"),
        (true, false) => format!("{inner}const *"),
        (false, true) => format!("{inner} *"),
        (false, false) => format!("const {inner} *"),
    }
}

/// A free or static function. The parentheses turn off macros of the same name, and the search of
/// the arguments' namespaces, which only a hidden friend needs.
pub(super) fn callee(function: &Function) -> String {
    let spelling = &function.decl.spelling;
    let is_hidden_friend = !function.c_linkage && !spelling.contains("::");
    if is_hidden_friend { spelling.clone() } else { format!("({spelling})") }
}
