//! Functions, methods and constructors, with their default arguments.

use bindwright_model::{
    Callee, DefaultValue, Function, Indirection, Param, Pointer, Receiver, Scope, Skip, Throws,
    Type, Value, Virtual,
};
use clang_sys::*;
use itertools::Itertools;

use crate::sys::Cursor;
use crate::values::{spelling, typed};
use crate::walk::Reader;
use crate::{escape, getters};

pub(crate) fn has_c_linkage(function: Cursor) -> bool {
    // Some platforms put an underscore before every symbol.
    function.kind() == CXCursor_FunctionDecl
        && function.symbol().trim_start_matches('_') == function.name().trim_start_matches('_')
}

impl<'u> Reader<'u> {
    pub fn function(&mut self, cursor: Cursor<'u>, scope: Scope) {
        if cursor.is_deleted() || cursor.template().is_some() {
            return;
        }
        let class = if let Scope::Class(class) = scope { Some(class) } else { None };
        let mut decl = self.decl(cursor, scope);
        let definition = cursor.definition();
        let declared = cursor.arguments();
        let defined = definition.map_or_else(Vec::new, Cursor::arguments);
        let params = declared.iter().enumerate().map(|(index, declared)| {
            self.param(cursor, *declared, definition.zip(defined.get(index).copied()))
        });
        let params: Vec<Param> = params.collect();

        let (callee, result) = match class.filter(|_| cursor.kind() == CXCursor_Constructor) {
            Some(class) => {
                decl.name = self.api.classes[class].decl.name.clone();
                let converting = !cursor.is_explicit();
                let is_copy = cursor.is_copy_constructor() && params.len() == 1;
                (
                    if is_copy { Callee::Copy } else { Callee::Constructor { converting } },
                    Type::Class(class),
                )
            }
            None => (Callee::Named, self.declared_type(cursor, cursor.result_type())),
        };
        let is_method = matches!(cursor.kind(), CXCursor_CXXMethod | CXCursor_ConversionFunction);
        let receiver = class.filter(|_| is_method && !cursor.is_static_method());
        let receiver = receiver.map(|class| Receiver { class, mutable: !cursor.is_const_method() });
        if receiver.is_some() || is_hidden_friend(cursor) {
            decl.spelling = decl.name.clone();
        }
        if let Some(reason) = obstacle(cursor, &decl.name) {
            decl.reject(Skip::new(reason));
        }
        if let Some(definition) = definition {
            self.note_throws(definition);
            if let Some(class) = class.filter(|_| getters::gives_away_this(definition)) {
                self.api.classes[class].traits.has_identity = true;
            }
        }
        let only_touches = receiver.and_then(|own| self.returned_field(cursor, own.class));
        let never_throws = !self.is_cpp() || cursor.is_noexcept();
        self.api.functions.alloc(Function {
            receiver,
            result_spelling: match callee {
                Callee::Named => spelling(cursor.result_type()),
                _ => decl.name.clone(),
            },
            throws: if never_throws { Throws::Never } else { Throws::Anything },
            dispatch: cursor.is_virtual().then(|| dispatch(cursor)),
            only_touches,
            c_linkage: !self.is_cpp() || has_c_linkage(cursor),
            needs_definition: !self.is_cpp()
                && definition.is_some_and(|d| d.is_inline() && d.has_external_linkage()),
            ..Function::new(decl, callee, params, result)
        });
    }

    /// `defined` is the function's visible definition, and its own cursor for this parameter.
    fn param(
        &mut self,
        function: Cursor<'u>,
        declared: Cursor<'u>,
        defined: Option<(Cursor<'u>, Cursor<'u>)>,
    ) -> Param {
        let mut ty = self.param_type(declared, declared.ty());
        if let Type::Pointer(pointer) = &mut ty
            && pointer.form == Indirection::Raw
            && !pointer.to.is_byte()
            && defined.is_some_and(|(definition, param)| is_indexed(definition, param, pointer))
        {
            pointer.form = Indirection::Decayed(None);
        }
        let name = Some(declared.name()).filter(|name| !name.is_empty());
        let name = name.or(defined.map(|(_, param)| param.name())).unwrap_or_default();
        Param {
            default: declared.initializer().map(|expression| default_value(expression, &ty)),
            escape: escape::of_param(function, declared, defined),
            enrols_this: defined.is_some_and(|(body, param)| escape::enrols_this(body, param)),
            ..Param::new(name, ty, spelling(declared.ty()))
        }
    }

    fn note_throws(&mut self, definition: Cursor<'u>) {
        let mut pending = vec![definition];
        while let Some(cursor) = pending.pop() {
            let children = cursor.children();
            if cursor.kind() == CXCursor_CXXThrowExpr
                && let Some(Type::Class(class)) =
                    children.first().map(|thrown| self.ty(thrown.ty()))
            {
                self.api.classes[class].traits.thrown = true;
            }
            pending.extend(children);
        }
    }
}

fn dispatch(method: Cursor) -> Virtual {
    let ty = method.ty().canonical();
    let params = ty.params().into_iter().map(|ty| ty.spelling()).join(", ");
    let is_volatile =
        [") volatile", ") const volatile"].iter().any(|it| ty.spelling().contains(it));
    let qualifiers = [
        (method.is_const_method(), " const"),
        (is_volatile, " volatile"),
        (ty.is_lvalue_method(), " &"),
        (ty.is_rvalue_method(), " &&"),
    ];
    let qualifiers = qualifiers.iter().filter(|(is_there, _)| *is_there).map(|it| it.1).join("");
    Virtual {
        selector: format!("{}({params}){qualifiers}", method.name()),
        qualifiers,
        has_const_result: ty.result().is_const(),
        is_pure: method.is_pure(),
        is_final: method.is_final(),
        is_noexcept: method.is_noexcept() || method.may_be_noexcept(),
        refusal: None,
    }
}

/// Whether a body reaches past the first element that a parameter points at.
fn is_indexed(definition: Cursor, param: Cursor, pointer: &Pointer) -> bool {
    let mut found = false;
    escape::each_use(definition, param, |path| {
        let wraps = |c: &&Cursor| matches!(c.kind(), CXCursor_UnexposedExpr | CXCursor_ParenExpr);
        let Some(outer) = path.iter().rev().skip(1).find(|cursor| !wraps(cursor)) else { return };
        found |= match outer.kind() {
            CXCursor_ArraySubscriptExpr => {
                outer.children().last().and_then(|index| index.evaluate())
                    != Some(Value::Integer(0))
            }
            // `header + 1` finds what follows one struct.
            _ if pointer.to.object_class().is_some() => false,
            CXCursor_BinaryOperator => outer.binary_operator() == CXBinaryOperator_Add,
            CXCursor_UnaryOperator | CXCursor_CompoundAssignOperator => {
                outer.ty().canonical().spelling() == param.ty().canonical().spelling()
            }
            _ => false,
        };
    });
    found
}

/// A friend that is defined inside its class is found only through its arguments.
fn is_hidden_friend(function: Cursor) -> bool {
    function.kind() == CXCursor_FunctionDecl
        && function.lexical_parent().is_some_and(Cursor::is_record)
}

fn obstacle(function: Cursor, name: &str) -> Option<&'static str> {
    let after_keyword = name.strip_prefix("operator").and_then(|rest| rest.chars().next());
    if after_keyword.is_some_and(|c| !c.is_alphanumeric() && c != '_') {
        Some("it is an operator")
    } else if function.is_variadic() && function.ty().canonical().kind() == CXType_FunctionProto {
        Some("it takes C's variadic arguments, whose types can't be checked")
    } else if function.is_move_constructor() {
        Some("it is a move constructor, and hosts share an object rather than move it")
    } else if function.ty().is_rvalue_method() {
        Some("it can be called only on a temporary")
    } else {
        None
    }
}

fn default_value(expression: Cursor, ty: &Type) -> DefaultValue {
    // The expression and what it wraps, down through conversions and constructors of one argument.
    let layers: Vec<Cursor> = std::iter::successors(Some(expression), |outer| {
        let is_constructor = outer.referenced().is_some_and(|c| c.kind() == CXCursor_Constructor);
        let wraps = match outer.kind() {
            CXCursor_CallExpr => is_constructor,
            CXCursor_UnexposedExpr
            | CXCursor_ParenExpr
            | CXCursor_CStyleCastExpr
            | CXCursor_CXXStaticCastExpr
            | CXCursor_CXXFunctionalCastExpr => true,
            _ => false,
        };
        let mut inner = outer.children().into_iter().filter(|child| child.is_expression());
        inner.next().filter(|_| wraps && inner.next().is_none())
    })
    .collect();
    let core = layers[layers.len() - 1];
    let is_null = match core.kind() {
        CXCursor_CXXNullPtrLiteralExpr | CXCursor_GNUNullExpr => true,
        CXCursor_IntegerLiteral => core.evaluate() == Some(Value::Integer(0)),
        _ => false,
    };
    let referent = ty.as_pointer().filter(|pointer| !pointer.is_raw()).map_or(ty, |p| &p.to);
    let value = match referent {
        Type::Pointer(_) | Type::Unique(_) | Type::Shared { .. } | Type::Callback(_) if is_null => {
            return DefaultValue::Null;
        }
        Type::String | Type::StringView if core.kind() == CXCursor_StringLiteral => {
            layers.iter().rev().find_map(|layer| layer.evaluate())
        }
        Type::String | Type::StringView => {
            let is_constructor =
                core.referenced().is_some_and(|c| c.kind() == CXCursor_Constructor);
            (is_constructor && core.arguments().is_empty()).then(|| Value::Text(Vec::new()))
        }
        _ => expression.evaluate().and_then(|value| typed(value, referent)),
    };
    value.map_or(DefaultValue::Computed, DefaultValue::Constant)
}
