//! Maps Rust's types to the model's. What a reference or a struct means depends on whether it is
//! passed, returned or stored.

use bindwright_model::{ClassId, Extent, Indirection, Param, Role, Scalar, Type};

use super::Reader;
use crate::ty::{Origin, Ty};

impl Reader<'_> {
    /// The type of a field or a static, or what an alias names.
    pub(super) fn stored(&self, ty: &Ty) -> Type {
        let unsupported = |what: &str| Type::Unsupported(what.into());
        match ty {
            Ty::Primitive(name) | Ty::Named { origin: Origin::Standard, name, .. }
                if scalar(name).is_some() || name == "String" =>
            {
                scalar(name).map_or(Type::String, Type::Scalar)
            }
            Ty::Named { origin: Origin::Local(id), .. } => (self.types.get(id).cloned())
                .unwrap_or_else(|| unsupported("a type that the crate doesn't export")),
            Ty::Named { origin: Origin::Standard, .. } => {
                unsupported("a standard type that has no mapping")
            }
            Ty::Named { origin: Origin::Foreign, .. } => unsupported("another crate's type"),
            Ty::Primitive(_) => unsupported("a primitive type that has no mapping"),
            Ty::Reference { to, mutable: false, .. } if to.is_str() => Type::StringView,
            Ty::Reference { .. } => unsupported("a reference, and borrows are not tracked"),
            Ty::Slice(_) => unsupported("a slice"),
            Ty::Tuple(_) => unsupported("a tuple"),
            Ty::Other { what, .. } => unsupported(what),
        }
    }

    pub(super) fn result(&self, ty: &Ty) -> Type {
        match ty {
            _ if *ty == Ty::UNIT => Type::Void,
            // These are copied out at once, so no borrow outlasts the call.
            Ty::Reference { to, mutable: false, .. } => match self.stored(to) {
                Type::String => Type::StringView,
                number @ Type::Scalar(_) => Type::reference(number, false),
                value @ (Type::Enum(_) | Type::Variant(_)) => value,
                _ => self.stored(ty),
            },
            _ => self.stored(ty),
        }
    }

    /// Adds a parameter, or two for a slice.
    pub(super) fn add_param(&self, params: &mut Vec<Param>, name: &str, ty: &Ty) {
        let passed = self.passed(ty);
        let is_buffer = passed.as_raw_pointer().is_some();
        let param = Param::new(name, passed, ty.to_string());
        if !is_buffer {
            return params.push(param);
        }
        let name = if name.is_empty() { String::new() } else { format!("{name}_len") };
        let length = Param::new(name, Type::Scalar(Scalar::Size), "usize");
        let role = Role::LengthOf(params.len());
        params.push(Param { role: Role::Buffer(Extent::Derived), ..param });
        params.push(Param { role, ..length });
    }

    fn passed(&self, ty: &Ty) -> Type {
        match ty {
            Ty::Reference { is_static: true, .. } => {
                Type::Unsupported("borrowed for ever, where a host lends for one call".into())
            }
            Ty::Reference { to, mutable, .. } if !to.is_str() => match &**to {
                Ty::Slice(of) => match self.stored(of) {
                    number @ Type::Scalar(_) => Type::pointer(number, *mutable, Indirection::Raw),
                    _ => Type::Unsupported("a slice of something other than numbers".into()),
                },
                _ => Type::reference(self.stored(to), *mutable),
            },
            _ => match self.stored(ty) {
                Type::Class(class) if self.moves(class) => Type::Unique(class),
                other => other,
            },
        }
    }

    /// Whether passing an object by value takes it from its owner.
    pub(super) fn moves(&self, class: ClassId) -> bool {
        !self.api.classes[class].traits.trivially_copyable
    }
}

/// A primitive number, or an alias of one in `core::ffi`.
pub(super) fn scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "bool" => Scalar::Bool,
        "i8" | "c_schar" => Scalar::I8,
        "u8" | "c_uchar" => Scalar::U8,
        "i16" | "c_short" => Scalar::I16,
        "u16" | "c_ushort" => Scalar::U16,
        "i32" | "c_int" => Scalar::I32,
        "u32" | "c_uint" => Scalar::U32,
        "i64" | "c_longlong" => Scalar::I64,
        "u64" | "c_ulonglong" => Scalar::U64,
        "c_long" => Scalar::Long,
        "c_ulong" => Scalar::ULong,
        "isize" => Scalar::PtrDiff,
        "usize" => Scalar::Size,
        "f32" | "c_float" => Scalar::F32,
        "f64" | "c_double" => Scalar::F64,
        _ => return None,
    })
}
