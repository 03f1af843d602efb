//! A node of clang's syntax tree.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::ptr::null_mut;

use bindwright_model::{Place, Value};
use clang_sys::*;

use super::{Type, call, copy, text, unit};

#[derive(Clone, Copy)]
pub struct Cursor<'u> {
    raw: CXCursor,
    unit: PhantomData<&'u ()>,
}

/// A source file, by an identity that is cheap to get and to compare.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct File<'u>([u64; 3], PhantomData<&'u ()>);

impl File<'_> {
    fn new(raw: CXFile) -> Option<Self> {
        let mut id = CXFileUniqueID { data: [0; 3] };
        // SAFETY: the file is null or its unit is alive, and the call writes only to `id`.
        let found = unsafe { clang_getFileUniqueID(raw, &mut id) } == 0;
        found.then_some(Self(id.data, PhantomData))
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        call!(clang_equalCursors(self.raw, other.raw)) != 0
    }
}

impl Eq for Cursor<'_> {}

impl Hash for Cursor<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        call!(clang_hashCursor(self.raw)).hash(state);
    }
}

macro_rules! predicates {
    ($($name:ident => $function:ident,)+) => {
        $(pub fn $name(self) -> bool { call!($function(self.raw)) != 0 })+
    };
}

macro_rules! links {
    ($($name:ident => $function:ident,)+) => {
        $(pub fn $name(self) -> Option<Self> { Self::some(call!($function(self.raw))) })+
    };
}

impl<'u> Cursor<'u> {
    pub(super) fn new(raw: CXCursor) -> Self {
        Self { raw, unit: PhantomData }
    }

    pub(super) fn some(raw: CXCursor) -> Option<Self> {
        (call!(clang_isInvalid(raw.kind)) == 0).then(|| Self::new(raw))
    }

    predicates! {
        is_unnamed => clang_Cursor_isAnonymous,
        is_anonymous_member => clang_Cursor_isAnonymousRecordDecl,
        is_inline_namespace => clang_Cursor_isInlineNamespace,
        is_inline => clang_Cursor_isFunctionInlined,
        is_variadic => clang_Cursor_isVariadic,
        is_const_method => clang_CXXMethod_isConst,
        is_static_method => clang_CXXMethod_isStatic,
        is_virtual => clang_CXXMethod_isVirtual,
        is_pure => clang_CXXMethod_isPureVirtual,
        is_virtual_base => clang_isVirtualBase,
        is_explicit => clang_CXXMethod_isExplicit,
        is_defaulted => clang_CXXMethod_isDefaulted,
        is_copy_constructor => clang_CXXConstructor_isCopyConstructor,
        is_move_constructor => clang_CXXConstructor_isMoveConstructor,
        is_mutable_field => clang_CXXField_isMutable,
        is_scoped_enum => clang_EnumDecl_isScoped,
        is_function_like_macro => clang_Cursor_isMacroFunctionLike,
        has_attributes => clang_Cursor_hasAttrs,
    }

    links! {
        parent => clang_getCursorSemanticParent,
        lexical_parent => clang_getCursorLexicalParent,
        definition => clang_getCursorDefinition,
        referenced => clang_getCursorReferenced,
        initializer => clang_Cursor_getVarDeclInitializer,
        template => clang_getSpecializedCursorTemplate,
    }

    pub fn kind(self) -> CXCursorKind {
        self.raw.kind
    }

    pub fn is_record(self) -> bool {
        matches!(self.kind(), CXCursor_StructDecl | CXCursor_ClassDecl | CXCursor_UnionDecl)
    }

    pub fn is_expression(self) -> bool {
        call!(clang_isExpression(self.kind())) != 0
    }

    pub fn is_statement(self) -> bool {
        call!(clang_isStatement(self.kind())) != 0
    }

    /// The first declaration, which stands for all of them.
    pub fn canonical(self) -> Self {
        Self::new(call!(clang_getCanonicalCursor(self.raw)))
    }

    pub fn name(self) -> String {
        text(call!(clang_getCursorSpelling(self.raw)))
    }

    pub fn symbol(self) -> String {
        text(call!(clang_Cursor_getMangling(self.raw)))
    }

    /// The declaration as clang would write it, with macros expanded.
    pub fn printed(self) -> String {
        text(call!(clang_getCursorPrettyPrinted(self.raw, null_mut())))
    }

    pub fn ty(self) -> Type<'u> {
        Type::new(call!(clang_getCursorType(self.raw)))
    }

    pub fn result_type(self) -> Type<'u> {
        Type::new(call!(clang_getCursorResultType(self.raw)))
    }

    pub fn aliased_type(self) -> Type<'u> {
        Type::new(call!(clang_getTypedefDeclUnderlyingType(self.raw)))
    }

    pub fn enum_repr(self) -> Type<'u> {
        Type::new(call!(clang_getEnumDeclIntegerType(self.raw)))
    }

    pub fn enumerator_value(self, signed: bool) -> i128 {
        match signed {
            true => call!(clang_getEnumConstantDeclValue(self.raw)).into(),
            false => call!(clang_getEnumConstantDeclUnsignedValue(self.raw)).into(),
        }
    }

    pub fn bit_width(self) -> Option<u32> {
        call!(clang_getFieldDeclBitWidth(self.raw)).try_into().ok()
    }

    /// Whether a field of a packed struct may lie where its type can't.
    pub fn is_misaligned(self) -> bool {
        let bits = u64::try_from(call!(clang_Cursor_getOffsetOfField(self.raw))).unwrap_or(0);
        let needed = self.ty().alignment().unwrap_or(1);
        let given = self.parent().and_then(|parent| parent.ty().alignment()).unwrap_or(needed);
        given < needed || bits / 8 % needed != 0
    }

    pub fn is_public(self) -> bool {
        !matches!(call!(clang_getCXXAccessSpecifier(self.raw)), CX_CXXPrivate | CX_CXXProtected)
    }

    pub fn is_protected(self) -> bool {
        call!(clang_getCXXAccessSpecifier(self.raw)) == CX_CXXProtected
    }

    pub fn is_final(self) -> bool {
        self.has_attributes() && self.children().iter().any(|c| c.kind() == CXCursor_CXXFinalAttr)
    }

    /// Whether it is deleted, or marked unavailable.
    pub fn is_deleted(self) -> bool {
        call!(clang_getCursorAvailability(self.raw)) == CXAvailability_NotAvailable
    }

    pub fn is_noexcept(self) -> bool {
        matches!(
            call!(clang_getCursorExceptionSpecificationType(self.raw)),
            CXCursor_ExceptionSpecificationKind_BasicNoexcept
                | CXCursor_ExceptionSpecificationKind_DynamicNone
        )
    }

    /// Whether it has a `noexcept` with a condition that is not plainly false.
    pub fn may_be_noexcept(self) -> bool {
        call!(clang_getCursorExceptionSpecificationType(self.raw))
            == CXCursor_ExceptionSpecificationKind_ComputedNoexcept
            && !self.ty().canonical().spelling().ends_with("noexcept(false)")
            && self.ty().canonical().spelling().contains("noexcept")
    }

    pub fn has_external_linkage(self) -> bool {
        call!(clang_getCursorLinkage(self.raw)) == CXLinkage_External
    }

    pub fn has_global_storage(self) -> bool {
        call!(clang_Cursor_hasVarDeclGlobalStorage(self.raw)) == 1
    }

    pub fn binary_operator(self) -> CXBinaryOperatorKind {
        call!(clang_getCursorBinaryOperatorKind(self.raw))
    }

    /// A function's parameters, or a call's arguments.
    pub fn arguments(self) -> Vec<Self> {
        let count = call!(clang_Cursor_getNumArguments(self.raw)).max(0) as u32;
        (0..count).map(|i| Self::new(call!(clang_Cursor_getArgument(self.raw, i)))).collect()
    }

    /// What a using-declaration names.
    pub fn used(self) -> Vec<Self> {
        let Some(set) = self.referenced() else { return Vec::new() };
        let count = call!(clang_getNumOverloadedDecls(set.raw));
        (0..count).map(|i| Self::new(call!(clang_getOverloadedDecl(set.raw, i)))).collect()
    }

    pub fn children(self) -> Vec<Self> {
        extern "C" fn push(child: CXCursor, _: CXCursor, list: CXClientData) -> CXChildVisitResult {
            // SAFETY: `list` is the vector below, which nothing else uses during the visit.
            unsafe { &mut *list.cast::<Vec<Cursor>>() }.push(Cursor::new(child));
            CXChildVisit_Continue
        }
        let mut children: Vec<Self> = Vec::new();
        call!(clang_visitChildren(self.raw, push, (&raw mut children).cast()));
        children
    }

    fn location(self) -> CXSourceLocation {
        call!(clang_getCursorLocation(self.raw))
    }

    pub fn place(self) -> Option<Place> {
        unit::place(self.location())
    }

    /// Where it starts and ends, as numbers that mean something only to each other.
    pub fn extent(self) -> (u32, u32) {
        let range = call!(clang_getCursorExtent(self.raw));
        (range.begin_int_data, range.end_int_data)
    }

    pub fn file(self) -> Option<File<'u>> {
        File::new(unit::expand(self.location()).0)
    }

    pub fn is_in_system_header(self) -> bool {
        call!(clang_Location_isInSystemHeader(self.location())) != 0
    }

    /// The file that an `#include` found.
    pub fn included(self) -> Option<(File<'u>, PathBuf)> {
        let raw = call!(clang_getIncludedFile(self.raw));
        Some((File::new(raw)?, unit::path(raw)))
    }

    /// The comment that clang attaches, and how many lines lie between it and the declaration.
    pub fn comment(self) -> (String, u32) {
        let comment = call!(clang_Cursor_getCommentRange(self.raw));
        let end = unit::expand(call!(clang_getRangeEnd(comment))).1;
        let start = unit::expand(call!(clang_getRangeStart(clang_getCursorExtent(self.raw)))).1;
        (text(call!(clang_Cursor_getRawCommentText(self.raw))), start.saturating_sub(end + 1))
    }

    /// The tokens that it spans, without comments.
    pub fn tokens(self) -> Vec<String> {
        let unit = call!(clang_Cursor_getTranslationUnit(self.raw));
        let (mut list, mut count) = (null_mut(), 0);
        // SAFETY: libclang fills `list` with `count` tokens, which are read before their disposal.
        unsafe {
            clang_tokenize(unit, clang_getCursorExtent(self.raw), &mut list, &mut count);
            let tokens = (0..count as usize).map(|index| *list.add(index));
            let tokens = tokens.filter(|token| clang_getTokenKind(*token) != CXToken_Comment);
            let spelled = tokens.map(|token| text(clang_getTokenSpelling(unit, token))).collect();
            clang_disposeTokens(unit, list, count);
            spelled
        }
    }

    /// The value of an expression, or of a variable's initialiser. Text stops at its first NUL.
    pub fn evaluate(self) -> Option<Value> {
        let result = call!(clang_Cursor_Evaluate(self.raw));
        if result.is_null() {
            return None;
        }
        let value = match call!(clang_EvalResult_getKind(result)) {
            CXEval_Int if call!(clang_EvalResult_isUnsignedInt(result)) != 0 => {
                Some(Value::Integer(call!(clang_EvalResult_getAsUnsigned(result)).into()))
            }
            CXEval_Int => {
                Some(Value::Integer(call!(clang_EvalResult_getAsLongLong(result)).into()))
            }
            CXEval_Float => Some(Value::Float(call!(clang_EvalResult_getAsDouble(result)))),
            CXEval_StrLiteral => Some(Value::Text(copy(call!(clang_EvalResult_getAsStr(result))))),
            _ => None,
        };
        call!(clang_EvalResult_dispose(result));
        value
    }
}
