//! Turns clang's types into the model's.

use bindwright_model::{Indirection, Scalar, Type};
use clang_sys::*;

use crate::sys::{self, Cursor};
use crate::walk::Reader;

/// One that is passed, returned or stored as it is has a class instead.
const BURIED_CALLBACK: &str = "a callback behind a pointer or a reference, or in an array";

fn unsupported(what: &str) -> Type {
    Type::Unsupported(what.into())
}

/// The name of something in namespace `std`.
pub(crate) fn standard_name(cursor: Cursor) -> Option<String> {
    let scopes = std::iter::successors(cursor.parent(), |scope| scope.parent());
    let outermost = scopes.filter(|scope| scope.kind() == CXCursor_Namespace).last()?;
    (outermost.name() == "std").then(|| cursor.name())
}

pub(crate) fn scalar(ty: sys::Type) -> Option<Scalar> {
    Some(match ty.canonical().kind() {
        CXType_Bool => Scalar::Bool,
        CXType_Char_S | CXType_Char_U => Scalar::Char,
        CXType_SChar => Scalar::I8,
        CXType_UChar => Scalar::U8,
        CXType_Short => Scalar::I16,
        CXType_UShort => Scalar::U16,
        CXType_Int => Scalar::I32,
        CXType_UInt => Scalar::U32,
        CXType_Long => Scalar::Long,
        CXType_ULong => Scalar::ULong,
        CXType_LongLong => Scalar::LongLong,
        CXType_ULongLong => Scalar::ULongLong,
        CXType_Float => Scalar::F32,
        CXType_Double => Scalar::F64,
        _ => return None,
    })
}

/// The typedefs whose meaning is the same on every platform, where what they alias is not.
fn well_known(typedef: &str) -> Option<Type> {
    Some(match typedef {
        "size_t" | "uintptr_t" => Type::Scalar(Scalar::Size),
        "ptrdiff_t" | "ssize_t" | "intptr_t" => Type::Scalar(Scalar::PtrDiff),
        "int64_t" => Type::Scalar(Scalar::I64),
        "uint64_t" => Type::Scalar(Scalar::U64),
        "va_list" | "__builtin_va_list" => unsupported("a list of variadic arguments"),
        "wchar_t" | "char16_t" | "char32_t" => unsupported("wide text"),
        _ => return None,
    })
}

impl<'u> Reader<'u> {
    pub fn ty(&self, written: sys::Type<'u>) -> Type {
        let mut ty = written;
        while let Some(inner) = ty.desugared() {
            // Only the system's own typedef is known, and not a library's that shares its name.
            let is_ours = || {
                ty.declaration().is_some_and(|d| self.own.contains(d) && !d.is_in_system_header())
            };
            if let Some(known) = well_known(&ty.typedef_name()).filter(|_| !is_ours()) {
                return known;
            }
            ty = inner;
        }
        let pointer = |form| match ty.pointee() {
            function if function.is_function() => {
                Type::pointer(unsupported(BURIED_CALLBACK), false, Indirection::Raw)
            }
            to => Type::pointer(self.ty(to), !to.is_const(), form),
        };
        match ty.kind() {
            CXType_Void => Type::Void,
            CXType_Pointer => pointer(Indirection::Raw),
            CXType_LValueReference => pointer(Indirection::Reference),
            CXType_RValueReference => pointer(Indirection::RvalueReference),
            _ if ty.is_array() => match ty.length().filter(|length| *length > 0) {
                Some(length) => Type::Array(Box::new(self.ty(ty.element())), length),
                None => {
                    let element = self.ty(ty.element());
                    Type::pointer(element, !written.is_const(), Indirection::Decayed(None))
                }
            },
            _ if ty.is_function() => {
                Type::pointer(unsupported(BURIED_CALLBACK), false, Indirection::Raw)
            }
            CXType_Record | CXType_Enum => self.named(ty.canonical()),
            CXType_WChar | CXType_Char16 | CXType_Char32 => unsupported("wide text"),
            CXType_MemberPointer => unsupported("a pointer to a member"),
            _ => scalar(ty).map_or_else(|| unsupported("of a type that hosts lack"), Type::Scalar),
        }
    }

    /// A parameter that is written as an array is a pointer.
    pub fn param_type(&mut self, declaration: Cursor<'u>, ty: sys::Type<'u>) -> Type {
        match self.declared_type(declaration, ty) {
            Type::Array(element, length) => {
                Type::pointer(*element, !ty.is_const(), Indirection::Decayed(Some(length)))
            }
            other => other,
        }
    }

    fn named(&self, ty: sys::Type<'u>) -> Type {
        let Some(declaration) = ty.declaration().map(Cursor::canonical) else {
            return unsupported("of an unknown type");
        };
        if let Some(id) = self.classes.get(&declaration) {
            return Type::Class(*id);
        }
        if let Some(id) = self.enums.get(&declaration) {
            return Type::Enum(*id);
        }
        let arguments = ty.template_arguments();
        if let Some(name) = standard_name(declaration) {
            let standard = |index: usize| standard_name(arguments.get(index)?.declaration()?);
            return match (name.as_str(), arguments.first().map(|first| self.ty(*first))) {
                ("basic_string", Some(Type::Scalar(Scalar::Char)))
                    if standard(2).as_deref() == Some("allocator") =>
                {
                    Type::String
                }
                ("basic_string_view", Some(Type::Scalar(Scalar::Char))) => Type::StringView,
                ("unique_ptr", Some(Type::Class(class)))
                    if standard(1).as_deref() == Some("default_delete")
                        && !arguments[0].is_const() =>
                {
                    Type::Unique(class)
                }
                ("shared_ptr", Some(Type::Class(class))) => {
                    Type::Shared { class, mutable: !arguments[0].is_const() }
                }
                ("function", _) => unsupported(BURIED_CALLBACK),
                _ => Type::Unsupported(format!("a `std::{name}`, which has no mapping")),
            };
        }
        match declaration.kind() {
            _ if declaration.template().is_some() => unsupported("an instance of a template"),
            _ if !self.own.contains(declaration) => unsupported("of a type from another library"),
            CXCursor_EnumDecl if declaration.is_unnamed() => self.ty(declaration.enum_repr()),
            _ => unsupported("of a type that has no public name"),
        }
    }
}
