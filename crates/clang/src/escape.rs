//! Whether a function stores a pointer or reference argument, by its attributes and visible body.
//!
//! Each use of the parameter is followed outwards through the expression around it, until
//! something either stores the address or provably drops it.

use bindwright_model::Escape;
use clang_sys::*;

use crate::sys::{Cursor, Type};
use crate::types::standard_name;

/// How many calls deep a pointer is followed.
const DEEPEST: usize = 4;

/// C functions that only read or write through their arguments.
const HARMLESS: &str = "atof atoi atol fprintf fputs fwrite memcmp memcpy memmove memset printf \
    puts snprintf sscanf strcasecmp strcat strcmp strcpy strdup strlen strncmp strncpy strnlen";

/// `defined` is the function's visible definition, and its own cursor for this parameter.
pub(crate) fn of_param(
    function: Cursor,
    declared: Cursor,
    defined: Option<(Cursor, Cursor)>,
) -> Escape {
    if declared.has_attributes() {
        let printed = declared.printed();
        let binds_object =
            function.kind() == CXCursor_Constructor && printed.contains("lifetimebound");
        if binds_object || printed.contains("lifetime_capture_by") {
            return Escape::Stored;
        }
        if printed.contains("noescape") {
            return Escape::Never;
        }
    }
    match defined.map(|(definition, param)| in_body(definition, param, 0)) {
        // An override may do what this body doesn't.
        Some(Escape::Never) if function.is_virtual() => Escape::Unknown,
        found => found.unwrap_or(Escape::Unknown),
    }
}

/// Whether a method has one of a parameter's store `this`, as `subject.attach(this)` does. One
/// that remembers the parameter and has a destructor is taken to withdraw again.
pub(crate) fn enrols_this(definition: Cursor, param: Cursor) -> bool {
    let mut enrols = false;
    if !param.ty().is_indirect() || !definition.parent().is_some_and(Cursor::is_record) {
        return false;
    }
    each_use(definition, param, |path| {
        let mut outwards =
            path.iter().rev().skip(1).filter(|it| it.kind() != CXCursor_UnexposedExpr);
        let call =
            outwards.next().filter(|it| it.kind() == CXCursor_MemberRefExpr).and(outwards.next());
        if let Some(&call) = call.filter(|call| call.kind() == CXCursor_CallExpr) {
            let mut own = call.arguments().into_iter().filter(|argument| is_this(*argument));
            enrols |= own.any(|own| passed(call, own, carries(own.ty()), 0) != Some(Escape::Never));
        }
    });
    let is_destructor = |it: &Cursor| it.kind() == CXCursor_Destructor && !it.is_defaulted();
    let members = definition.parent().filter(|_| enrols).map(Cursor::children).unwrap_or_default();
    enrols && (!members.iter().any(is_destructor) || in_body(definition, param, 0) == Escape::Never)
}

/// Whether an expression is `this` or `*this`.
fn is_this(expression: Cursor) -> bool {
    match expression.kind() {
        CXCursor_CXXThisExpr => true,
        CXCursor_UnexposedExpr | CXCursor_ParenExpr | CXCursor_UnaryOperator => {
            expression.children().into_iter().any(is_this)
        }
        _ => false,
    }
}

fn in_body(definition: Cursor, param: Cursor, depth: usize) -> Escape {
    if is_number(param.ty()) {
        return Escape::Never;
    }
    let mut worst = Escape::Never;
    each_use(definition, param, |path| worst = worst.max(follow(path, depth)));
    worst
}

/// Visits the path from a function down to each use of a parameter.
pub(crate) fn each_use(definition: Cursor, param: Cursor, mut visit: impl FnMut(&[Cursor])) {
    let mut path: Vec<Cursor> = Vec::new();
    let mut pending = vec![(definition, 0)];
    while let Some((cursor, level)) = pending.pop() {
        path.truncate(level);
        path.push(cursor);
        if cursor.kind() == CXCursor_DeclRefExpr && cursor.referenced() == Some(param) {
            visit(&path);
        }
        pending.extend(cursor.children().into_iter().map(|child| (child, level + 1)));
    }
}

fn is_number(ty: Type) -> bool {
    matches!(ty.canonical().kind(), CXType_Bool..=CXType_LongDouble | CXType_Enum)
}

fn is_string(ty: Type) -> bool {
    ty.canonical().declaration().and_then(standard_name).is_some_and(|name| name == "basic_string")
}

/// Whether a value of this type is itself a pointer to the argument.
fn carries(ty: Type) -> bool {
    let name = || ty.canonical().declaration().and_then(standard_name).unwrap_or_default();
    ty.canonical().kind() == CXType_Pointer
        || ty.canonical().is_array()
        || name() == "basic_string_view"
}

fn same(a: Cursor, b: Cursor) -> bool {
    // Two cursors for one expression differ if they were reached in different ways.
    a.kind() == b.kind() && a.extent() == b.extent()
}

/// `path` runs from the function down to one use of the parameter.
fn follow(path: &[Cursor], depth: usize) -> Escape {
    if path.iter().any(|cursor| cursor.kind() == CXCursor_LambdaExpr) {
        return Escape::Unknown;
    }
    for pair in path.windows(2).rev() {
        let (outer, inner) = (pair[0], pair[1]);
        // Otherwise `inner` is the object itself, of which only a reference takes the address.
        let is_address = carries(inner.ty());
        let stored_in = |target: Type, lasting: bool| match is_address || target.is_indirect() {
            false => Escape::Never,
            true if lasting => Escape::Stored,
            true => Escape::Unknown,
        };
        return match outer.kind() {
            CXCursor_UnexposedExpr
            | CXCursor_ParenExpr
            | CXCursor_ConditionalOperator
            | CXCursor_ArraySubscriptExpr
            | CXCursor_UnaryOperator => continue,
            CXCursor_CStyleCastExpr
            | CXCursor_CXXStaticCastExpr..=CXCursor_CXXFunctionalCastExpr => {
                if is_address && is_number(outer.ty()) { Escape::Unknown } else { continue }
            }
            // A pointer read out of the argument may or may not point at something that it owns.
            CXCursor_MemberRefExpr if outer.ty().canonical().kind() == CXType_Pointer => {
                Escape::Unknown
            }
            CXCursor_MemberRefExpr => continue,
            CXCursor_BinaryOperator if outer.binary_operator() == CXBinaryOperator_Assign => {
                let target = outer.children()[0];
                if same(target, inner) || !is_address {
                    Escape::Never
                } else {
                    stored_in(target.ty(), is_lasting(target))
                }
            }
            CXCursor_BinaryOperator if carries(outer.ty()) => continue,
            CXCursor_BinaryOperator | CXCursor_CompoundAssignOperator | CXCursor_UnaryExpr => {
                Escape::Never
            }
            CXCursor_CallExpr => match passed(outer, inner, is_address, depth) {
                Some(escape) => escape,
                None => continue,
            },
            CXCursor_VarDecl => stored_in(outer.ty(), outer.has_global_storage()),
            CXCursor_Constructor => initialized(outer, inner)
                .map_or(Escape::Unknown, |field| stored_in(field.ty(), true)),
            CXCursor_ReturnStmt if is_number(path[0].result_type()) => Escape::Never,
            CXCursor_ReturnStmt => stored_in(path[0].result_type(), false),
            _ if outer.is_statement() => Escape::Never,
            _ => Escape::Unknown,
        };
    }
    Escape::Unknown
}

/// Whether an assignment's target outlasts the call.
fn is_lasting(target: Cursor) -> bool {
    match target.kind() {
        CXCursor_DeclRefExpr => target.referenced().is_some_and(Cursor::has_global_storage),
        CXCursor_MemberRefExpr | CXCursor_ArraySubscriptExpr | CXCursor_CallExpr => {
            let base = target.children().first().copied();
            base.is_none_or(|base| base.ty().is_indirect() || is_lasting(base))
        }
        _ => target.children().first().is_some_and(|inner| is_lasting(*inner)),
    }
}

/// The field that a constructor initialises with an expression.
fn initialized<'u>(constructor: Cursor<'u>, expression: Cursor) -> Option<Cursor<'u>> {
    let children = constructor.children();
    let pair = children.windows(2).find(|pair| same(pair[1], expression))?;
    pair[0].referenced().filter(|_| pair[0].kind() == CXCursor_MemberRef)
}

/// What a call does with one of its operands. `None` means that the call's own value carries it on.
fn passed(call: Cursor, operand: Cursor, is_address: bool, depth: usize) -> Option<Escape> {
    // Calling a callback stores it nowhere.
    let is_function = |ty: Type| ty.canonical().pointee().is_function() || ty.is_function();
    if is_function(operand.ty()) && call.children().first().is_some_and(|f| same(*f, operand)) {
        return Some(Escape::Never);
    }
    let Some(callee) = call.referenced() else { return Some(Escape::Unknown) };
    let (arguments, params) = (call.arguments(), callee.arguments());
    // A member operator has its object as an extra first argument.
    let skipped =
        usize::from(callee.kind() == CXCursor_CXXMethod && arguments.len() > params.len());
    let position = arguments.iter().position(|argument| same(*argument, operand));
    let Some(index) = position.and_then(|position| position.checked_sub(skipped)) else {
        // It is the object of a method, whose result may point into it.
        let result = call.ty();
        let is_inert =
            result.canonical().kind() == CXType_Void || is_number(result) || is_string(result);
        return is_inert.then_some(Escape::Never);
    };
    let owner = callee.parent().filter(|parent| parent.is_record()).map(Cursor::ty);
    let by_value = params.get(index).is_some_and(|param| !param.ty().is_indirect());
    let name = callee.name();
    if owner.is_some_and(is_string)
        || HARMLESS.split(' ').any(|harmless| harmless == name)
        || !is_address && (by_value || callee.is_copy_constructor() || callee.is_move_constructor())
    {
        return Some(Escape::Never);
    }
    if standard_name(callee).is_some() {
        let holds_addresses =
            owner.is_some_and(|owner| owner.template_arguments().into_iter().any(carries));
        let is_container =
            owner.is_some_and(|owner| !owner.spelling().contains("reference_wrapper"));
        return match name.as_str() {
            "move" | "forward" | "addressof" | "basic_string_view" => None,
            "find" | "count" | "erase" | "contains" | "at" | "operator==" | "operator!=" => {
                Some(Escape::Never)
            }
            "operator=" if owner.is_some_and(carries) => Some(Escape::Stored),
            _ if is_address && holds_addresses => Some(Escape::Stored),
            "operator+" | "operator<<" | "operator<" => Some(Escape::Never),
            "push_back" | "insert" | "operator=" | "operator[]" if is_container && !is_address => {
                Some(Escape::Never)
            }
            _ => Some(Escape::Unknown),
        };
    }
    let definition = callee.definition().filter(|_| depth < DEEPEST && !callee.is_virtual());
    let param = definition.and_then(|definition| definition.arguments().get(index).copied());
    match definition.zip(param).map(|(definition, param)| in_body(definition, param, depth + 1)) {
        // The new object holds the address, and may itself be a mere local.
        Some(Escape::Stored) if callee.kind() == CXCursor_Constructor => Some(Escape::Unknown),
        found => found.or(Some(Escape::Unknown)),
    }
}
