//! Spells the ABI's types and the library's own in Rust.

use bindwright_model::{Api, ClassId, Item, Scalar, Scope, VariantId};
use bindwright_plan::{AbiType, Plan};

pub(super) fn scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::Char => "::core::ffi::c_char",
        Scalar::I8 => "i8",
        Scalar::U8 => "u8",
        Scalar::I16 => "i16",
        Scalar::U16 => "u16",
        Scalar::I32 => "i32",
        Scalar::U32 => "u32",
        Scalar::I64 | Scalar::LongLong => "i64",
        Scalar::U64 | Scalar::ULongLong => "u64",
        Scalar::Long => "::core::ffi::c_long",
        Scalar::ULong => "::core::ffi::c_ulong",
        Scalar::PtrDiff => "isize",
        Scalar::Size => "usize",
        Scalar::F32 => "f32",
        Scalar::F64 => "f64",
    }
}

/// The error enum of which a class is one variant. No other Rust class is nested.
pub(super) fn enum_of(api: &Api, id: ClassId) -> Option<ClassId> {
    if let Scope::Class(outer) = api.classes[id].decl.scope { Some(outer) } else { None }
}

/// The type of a class's objects.
pub(super) fn class(api: &Api, id: ClassId) -> &str {
    &api.classes[enum_of(api, id).unwrap_or(id)].decl.spelling
}

pub(super) fn union(plan: &Plan, id: VariantId) -> String {
    plan.symbol(Item::Variant(id), "union")
}

/// A type as the C header has it, but with objects under their own names.
pub(super) fn abi(plan: &Plan, ty: &AbiType) -> String {
    match ty {
        AbiType::Void | AbiType::Share | AbiType::Peer => "::core::ffi::c_void".into(),
        AbiType::Scalar(number) => scalar(*number).into(),
        AbiType::Enum(id) => scalar(plan.api.enums[*id].repr).into(),
        AbiType::Pointer { to, mutable } => pointer(&abi(plan, to), *mutable),
        AbiType::Object(id) => class(plan.api, *id).into(),
        AbiType::Str => "bw::Str".into(),
        AbiType::Slice => "bw::Slice".into(),
        AbiType::Union(id) => union(plan, *id),
        AbiType::Error => "bw::Error".into(),
    }
}

pub(super) fn pointer(to: &str, mutable: bool) -> String {
    format!("*{} {to}", if mutable { "mut" } else { "const" })
}

/// Opens the definition of an exported function.
pub(super) fn export(symbol: &str) -> String {
    // A symbol may have letters that `no_mangle` refuses.
    let attribute = match symbol.is_ascii() {
        true => "no_mangle".into(),
        false => format!("export_name = \"{symbol}\""),
    };
    format!("#[unsafe({attribute})]\nunsafe extern \"C\" fn {symbol}")
}

/// Converts the value at `wire` to the library's type, inside a function that returns an outcome.
pub(super) fn lift(ty: &str, wire: &str) -> String {
    format!("unsafe {{ <{ty} as bw::Value>::lift({wire}) }}?")
}

pub(super) fn lower(ty: &str, value: &str) -> String {
    format!("<{ty} as bw::Value>::lower({value})?")
}

/// A reference to what the pointer of this name points at.
pub(super) fn borrow(name: &str, mutable: bool) -> String {
    format!("unsafe {{ bw::{}(&{name}) }}?", if mutable { "unique" } else { "shared" })
}

/// The trait's method, since the type may have another of its name.
pub(super) fn cloned(reference: &str) -> String {
    format!("Clone::clone({reference})")
}
