//! A type, with the names that it was written with.

use std::marker::PhantomData;

use clang_sys::*;

use super::{Cursor, call, text};

#[derive(Clone, Copy)]
pub struct Type<'u> {
    raw: CXType,
    unit: PhantomData<&'u ()>,
}

impl<'u> Type<'u> {
    pub(super) fn new(raw: CXType) -> Self {
        Self { raw, unit: PhantomData }
    }

    pub fn kind(self) -> CXTypeKind {
        self.raw.kind
    }

    pub fn spelling(self) -> String {
        text(call!(clang_getTypeSpelling(self.raw)))
    }

    pub fn canonical(self) -> Self {
        Self::new(call!(clang_getCanonicalType(self.raw)))
    }

    /// The name of the outermost typedef that it was written with, or nothing.
    pub fn typedef_name(self) -> String {
        match self.kind() {
            CXType_Typedef | CXType_Unexposed => text(call!(clang_getTypedefName(self.raw))),
            _ => String::new(),
        }
    }

    /// The type with one layer of naming taken off, if it has one.
    pub fn desugared(self) -> Option<Self> {
        match self.kind() {
            CXType_Elaborated => Some(Self::new(call!(clang_Type_getNamedType(self.raw)))),
            CXType_Typedef => self.declaration().map(Cursor::aliased_type),
            _ => Some(self.canonical()).filter(|canonical| canonical.kind() != self.kind()),
        }
    }

    /// Whether it is const. An array is as const as its elements.
    pub fn is_const(self) -> bool {
        let canonical = self.canonical();
        call!(clang_isConstQualifiedType(canonical.raw)) != 0
            || canonical.is_array() && canonical.element().is_const()
    }

    pub fn is_volatile(self) -> bool {
        let canonical = self.canonical();
        call!(clang_isVolatileQualifiedType(canonical.raw)) != 0
            || canonical.is_array() && canonical.element().is_volatile()
    }

    pub fn is_array(self) -> bool {
        matches!(self.kind(), CXType_ConstantArray | CXType_IncompleteArray | CXType_VariableArray)
    }

    pub fn is_indirect(self) -> bool {
        let kind = self.canonical().kind();
        matches!(kind, CXType_Pointer | CXType_LValueReference | CXType_RValueReference)
    }

    pub fn is_function(self) -> bool {
        matches!(self.canonical().kind(), CXType_FunctionProto | CXType_FunctionNoProto)
    }

    pub fn is_variadic(self) -> bool {
        call!(clang_isFunctionTypeVariadic(self.raw)) != 0
    }

    /// Of a function type.
    pub fn result(self) -> Self {
        Self::new(call!(clang_getResultType(self.raw)))
    }

    /// Of a function type.
    pub fn params(self) -> Vec<Self> {
        let count = call!(clang_getNumArgTypes(self.raw)).max(0) as u32;
        (0..count).map(|i| Self::new(call!(clang_getArgType(self.raw, i)))).collect()
    }

    /// Whether it is a method that can be called only on an lvalue.
    pub fn is_lvalue_method(self) -> bool {
        call!(clang_Type_getCXXRefQualifier(self.raw)) == CXRefQualifier_LValue
    }

    /// Whether it is a method that can be called only on an rvalue.
    pub fn is_rvalue_method(self) -> bool {
        call!(clang_Type_getCXXRefQualifier(self.raw)) == CXRefQualifier_RValue
    }

    pub fn pointee(self) -> Self {
        Self::new(call!(clang_getPointeeType(self.raw)))
    }

    pub fn element(self) -> Self {
        Self::new(call!(clang_getArrayElementType(self.raw)))
    }

    pub fn length(self) -> Option<u64> {
        call!(clang_getArraySize(self.raw)).try_into().ok()
    }

    /// In bytes. An incomplete type has none.
    pub fn size(self) -> Option<u64> {
        call!(clang_Type_getSizeOf(self.raw)).try_into().ok()
    }

    pub fn alignment(self) -> Option<u64> {
        call!(clang_Type_getAlignOf(self.raw)).try_into().ok()
    }

    pub fn declaration(self) -> Option<Cursor<'u>> {
        Cursor::some(call!(clang_getTypeDeclaration(self.raw)))
    }

    /// The template arguments that are types.
    pub fn template_arguments(self) -> Vec<Self> {
        let count = call!(clang_Type_getNumTemplateArguments(self.raw)).max(0) as u32;
        let all =
            (0..count).map(|i| Self::new(call!(clang_Type_getTemplateArgumentAsType(self.raw, i))));
        all.filter(|argument| argument.kind() != CXType_Invalid).collect()
    }

    /// Its own fields, also where it is an instance of a template.
    pub fn fields(self) -> Vec<Cursor<'u>> {
        extern "C" fn push(field: CXCursor, list: CXClientData) -> CXVisitorResult {
            // SAFETY: `list` is the vector below, which nothing else uses during the visit.
            unsafe { &mut *list.cast::<Vec<Cursor>>() }.push(Cursor::new(field));
            CXVisit_Continue
        }
        let mut fields: Vec<Cursor<'u>> = Vec::new();
        call!(clang_Type_visitFields(self.raw, push, (&raw mut fields).cast()));
        fields
    }
}
