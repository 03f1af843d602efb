//! What a method's visible body does with its object: just returns a field, or gives away `this`.

use bindwright_model::{ClassId, Type};
use clang_sys::*;
use itertools::Itertools;

use crate::sys::Cursor;
use crate::walk::Reader;

impl<'u> Reader<'u> {
    /// The field of `class` that a method returns as it is, if that is the method's whole body.
    pub fn returned_field(&self, method: Cursor<'u>, class: ClassId) -> Option<String> {
        let is_simple = !method.is_virtual() && method.arguments().is_empty();
        let body = method.definition().filter(|_| is_simple)?.children().pop()?;
        let statement = only_child(body, CXCursor_CompoundStmt)?;
        let access = unwrapped(only_child(statement, CXCursor_ReturnStmt)?);
        let field = access.referenced().filter(|field| field.kind() == CXCursor_FieldDecl)?;
        // libclang shows no child for a `this` that is only implied.
        let is_own = access.kind() == CXCursor_MemberRefExpr
            && access.children().into_iter().all(|of| unwrapped(of).kind() == CXCursor_CXXThisExpr)
            && self.classes.get(&field.parent()?.canonical()) == Some(&class);
        let result = match self.ty(method.result_type()) {
            Type::Pointer(pointer) if !pointer.is_raw() && !pointer.mutable => *pointer.to,
            result => result,
        };
        let is_as_stored = field.bit_width().is_none()
            && !field.ty().is_volatile()
            && !field.ty().is_indirect()
            && self.ty(field.ty()) == result;
        (is_own && is_as_stored).then(|| field.name())
    }
}

/// Whether a method uses `this` as a pointer, and not just to reach its object or a member.
pub(crate) fn gives_away_this(definition: Cursor) -> bool {
    let mut pending = vec![definition];
    while let Some(cursor) = pending.pop() {
        let may_have = matches!(cursor.kind(), CXCursor_MemberRefExpr | CXCursor_UnaryOperator)
            || cursor.kind() == CXCursor_BinaryOperator
                && cursor.binary_operator() != CXBinaryOperator_Assign;
        for child in cursor.children().into_iter().map(unwrapped) {
            if child.kind() == CXCursor_CXXThisExpr && !may_have {
                return true;
            }
            pending.push(child);
        }
    }
    false
}

fn only_child(parent: Cursor, kind: CXCursorKind) -> Option<Cursor> {
    parent.children().into_iter().exactly_one().ok().filter(|_| parent.kind() == kind)
}

/// An expression without its parentheses, implicit conversions and copies.
fn unwrapped(expression: Cursor) -> Cursor {
    let wraps = match expression.kind() {
        CXCursor_CallExpr => expression.referenced().is_some_and(Cursor::is_copy_constructor),
        kind => kind == CXCursor_UnexposedExpr || kind == CXCursor_ParenExpr,
    };
    only_child(expression, expression.kind()).filter(|_| wraps).map_or(expression, unwrapped)
}
