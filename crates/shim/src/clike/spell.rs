//! Spells the library's own types and functions.

use bindwright_model::{Api, Function, Language, Scalar, Type};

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
        Type::Pointer(pointer) => pointer_to(api, &pointer.to, pointer.mutable),
        Type::Void | Type::Variant(_) | Type::Array(..) | Type::Unsupported(_) => "void".into(),
    }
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
