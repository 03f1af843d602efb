//! Enums, variables, constants and aliases.

use bindwright_model::{
    Alias, Constant, Decl, Enum, Enumerator, Indirection, Item, Scalar, Scope, Skip, Type, Value,
    Variable,
};
use clang_sys::*;

use crate::sys::{self, Cursor};
use crate::walk::Reader;
use crate::{comments, types};

/// Reads an evaluated number as its type means it.
pub(crate) fn typed(value: Value, ty: &Type) -> Option<Value> {
    match (value, ty) {
        (Value::Integer(n), Type::Scalar(Scalar::Bool)) => Some(Value::Bool(n != 0)),
        (Value::Integer(n), Type::Scalar(Scalar::Char)) => Some(Value::Text(vec![n as u8])),
        (Value::Integer(n), Type::Scalar(s)) if s.is_float() => Some(Value::Float(n as f64)),
        (value @ Value::Integer(_), Type::Scalar(_) | Type::Enum(_)) => Some(value),
        (value @ Value::Float(_), Type::Scalar(s)) if s.is_float() => Some(value),
        (value @ Value::Text(_), ty) if ty.is_c_string() => Some(value),
        _ => None,
    }
}

impl<'u> Reader<'u> {
    pub fn enumeration(&mut self, cursor: Cursor<'u>, scope: Scope) {
        if !self.is_new(cursor, scope) {
            return;
        }
        let definition = cursor.definition().unwrap_or(cursor);
        let underlying = definition.enum_repr().canonical();
        let repr = match types::scalar(underlying) {
            Some(Scalar::Char) if underlying.kind() == CXType_Char_S => Some(Scalar::I8),
            Some(Scalar::Char | Scalar::Bool) => Some(Scalar::U8),
            other => other,
        };
        let signed = repr.is_none_or(Scalar::is_signed);
        let mut listed = definition.children();
        listed.retain(|child| child.kind() == CXCursor_EnumConstantDecl);
        if cursor.is_unnamed() {
            // A C struct is no scope.
            let scope = if self.is_cpp() { scope } else { Scope::Root };
            for enumerator in listed {
                let value = Value::Integer(enumerator.enumerator_value(signed));
                self.constant(self.decl(enumerator, scope), value, &Type::Void);
            }
            return;
        }
        let enumerator = |cursor: &Cursor| Enumerator {
            name: cursor.name(),
            doc: comments::doc(*cursor),
            value: cursor.enumerator_value(signed),
        };
        let mut decl = self.type_decl(definition, scope);
        if repr.is_none() {
            decl.reject(Skip::new("its underlying type is one that hosts lack"));
        }
        let id = self.api.enums.alloc(Enum {
            decl,
            repr: repr.unwrap_or(Scalar::I32),
            enumerators: listed.iter().map(enumerator).collect(),
            scoped: cursor.is_scoped_enum(),
            closed: false,
            open: None,
        });
        self.enums.insert(cursor.canonical(), id);
    }

    pub fn constant(&mut self, decl: Decl, value: Value, ty: &Type) {
        self.api.constants.alloc(Constant { decl, value, ty: ty.clone() });
    }

    pub fn variable(&mut self, cursor: Cursor<'u>, scope: Scope) {
        let (mut decl, written) = (self.decl(cursor, scope), cursor.ty());
        if decl.name.is_empty() {
            return;
        }
        let is_field = cursor.kind() == CXCursor_FieldDecl;
        let mut ty = self.declared_type(cursor, written);
        if !is_field
            && written.is_const()
            && let Some(value) = cursor.evaluate().and_then(|value| typed(value, &ty))
        {
            return self.constant(decl, value, &ty);
        }
        let mut mutable = !written.is_const();
        if let Type::Pointer(pointer) = &mut ty
            && pointer.form == Indirection::Decayed(None)
        {
            mutable = false;
            pointer.form = Indirection::Raw;
            if is_field || !ty.is_c_string() {
                ty = Type::Unsupported("an array of unknown length".into());
            }
        }
        if is_field {
            decl.spelling = decl.name.clone();
            if let Scope::Class(own) = scope {
                self.api.classes[own].traits.has_identity |= cursor.is_mutable_field();
            }
            // The next field may then lie in its padding.
            if let Type::Class(class) = ty
                && cursor.has_attributes()
                && cursor.printed().contains("no_unique_address")
            {
                self.api.classes[class].traits.has_identity = true;
            }
            let element = std::iter::successors(Some(&ty), |ty| match ty {
                Type::Array(element, _) => Some(element),
                _ => None,
            });
            if matches!(element.last(), Some(Type::Class(_))) && cursor.is_misaligned() {
                decl.reject(Skip::new("it is packed, so a pointer to it would be misaligned"));
            }
        }
        let parents = std::iter::successors(cursor.parent(), |parent| {
            parent.is_anonymous_member().then(|| parent.parent()).flatten()
        });
        let in_union = is_field && parents.into_iter().any(|p| p.kind() == CXCursor_UnionDecl);
        self.api.variables.alloc(Variable {
            mutable,
            in_union,
            is_volatile: written.is_volatile(),
            bits: cursor.bit_width(),
            ..Variable::new(decl, ty, spelling(written), is_field)
        });
    }

    pub fn alias(&mut self, cursor: Cursor<'u>, scope: Scope, aliased: sys::Type<'u>) {
        // A callback takes its name from its own typedef.
        let is_typedef = cursor.kind() != CXCursor_UsingDeclaration;
        let target =
            match self.declared_type(cursor, if is_typedef { cursor.ty() } else { aliased }) {
                callback @ Type::Callback(_) => callback,
                _ => self.ty(aliased),
            };
        let decl = self.decl(cursor, scope);
        if decl.is_protected {
            return;
        }
        let named = match target {
            Type::Class(id) | Type::Callback(id) => Some(self.api.decl_mut(Item::Class(id))),
            Type::Enum(id) => Some(self.api.decl_mut(Item::Enum(id))),
            _ => None,
        };
        // `typedef struct stack stack;` adds no name, but may carry the comment.
        match named.filter(|named| named.name == decl.name && named.scope == scope) {
            Some(named) if named.doc.is_empty() => named.doc = decl.doc,
            Some(_) => {}
            None => drop(self.api.aliases.alloc(Alias { decl, target })),
        }
    }
}

/// A type as it is written. Clang names an unnamed one by its path, which is no part of the API.
pub(crate) fn spelling(ty: sys::Type) -> String {
    let spelled = ty.spelling();
    match spelled.split_once("(unnamed").or_else(|| spelled.split_once("(anonymous")) {
        Some((before, _)) => format!("{before}(unnamed)"),
        None => spelled,
    }
}
