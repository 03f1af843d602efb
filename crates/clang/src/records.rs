//! Classes, structs and unions.

use bindwright_model::{Class, ClassId, Decl, Kind, Scope, StandardError, Traits};
use clang_sys::*;
use heck::ToUpperCamelCase;

use crate::sys::Cursor;
use crate::types::standard_name;
use crate::walk::Reader;

impl<'u> Reader<'u> {
    pub fn record(&mut self, cursor: Cursor<'u>, scope: Scope) {
        if cursor.is_unnamed() || !self.is_new(cursor, scope) {
            return;
        }
        if cursor.template().is_some() {
            return self.unbound(cursor, scope, Kind::Class, "it is an instance of a template");
        }
        let definition = cursor.definition().filter(|definition| self.own.contains(*definition));
        let decl = self.type_decl(definition.unwrap_or(cursor), scope);
        self.add_class(cursor, definition, decl);
    }

    /// In C, a type's spelling has its tag, unless a typedef is its only name.
    pub fn type_decl(&self, cursor: Cursor, scope: Scope) -> Decl {
        let decl = self.decl(cursor, scope);
        if self.is_cpp() {
            decl
        } else {
            Decl { spelling: cursor.ty().canonical().spelling(), ..decl }
        }
    }

    /// `struct { int x; } size;` becomes a class called `Size`.
    pub fn unnamed_record(&mut self, field: Cursor<'u>, scope: Scope) {
        let (mut ty, mut subscripts) = (field.ty().canonical(), String::new());
        while ty.is_array() {
            ty = ty.element();
            subscripts += "[0]";
        }
        let Scope::Class(outer) = scope else { return };
        let Some(record) = ty.declaration().filter(|d| d.is_record() && d.is_unnamed()) else {
            return;
        };
        if field.name().is_empty() || self.classes.contains_key(&record.canonical()) {
            return;
        }
        let outer = &self.api.classes[outer].decl.spelling;
        let mut decl = Decl::new(field.name().to_upper_camel_case(), scope, self.place(record));
        decl.spelling = format!("__typeof__((({outer} *)0)->{}{subscripts})", field.name());
        self.add_class(record, Some(record), decl);
    }

    fn add_class(&mut self, cursor: Cursor<'u>, definition: Option<Cursor<'u>>, decl: Decl) {
        let traits = Traits {
            size: definition.and_then(|definition| definition.ty().size()),
            is_union: cursor.kind() == CXCursor_UnionDecl,
            ..Traits::default()
        };
        let id = self.api.classes.alloc(Class::new(decl, traits));
        self.classes.insert(cursor.canonical(), id);
        if let Some(definition) = definition {
            self.definitions.push((id, definition));
            self.collect(definition);
        }
    }

    /// Reads what refers to other classes, now that they are all known.
    pub fn complete_class(&mut self, id: ClassId, definition: Cursor<'u>) {
        let children = definition.children();
        let mut hidden = definition.ty().fields().iter().any(|field| !field.is_public());
        for specifier in children.iter().filter(|child| child.kind() == CXCursor_CXXBaseSpecifier) {
            let base = base_of(*specifier);
            match base.and_then(|base| self.classes.get(&base.canonical())) {
                Some(&base) if specifier.is_public() => {
                    let class = &mut self.api.classes[id];
                    class.bases.push(base);
                    class.virtual_bases.extend(specifier.is_virtual_base().then_some(base));
                }
                _ => hidden = true,
            }
            let is_lost = |base| !self.classes.contains_key(&base) && standard_name(base).is_none();
            if specifier.is_public() && base.is_some_and(|base| is_lost(base.canonical())) {
                let reason = "it is a base that is not bound, so the members it gives are missing";
                self.unbound(*specifier, Scope::Class(id), Kind::Class, reason);
            }
        }
        let declares =
            |test: &dyn Fn(Cursor) -> bool| children.iter().any(|c| test(*c) && !c.is_defaulted());
        let stores = self.stores(definition);
        let class = &mut self.api.classes[id];
        class.stores = stores;
        class.exception = standard_error(definition);
        class.traits.has_hidden_fields = hidden;
        class.traits.is_final = definition.is_final();
        class.traits.shares_itself = shares_itself(definition);
        class.traits.has_protected_destructor = children
            .iter()
            .any(|c| c.kind() == CXCursor_Destructor && c.is_protected() && !c.is_deleted());
        class.traits.has_own_copy = declares(&|child| child.is_copy_constructor());
        class.traits.breaks_rule_of_three =
            declares(&|c| c.kind() == CXCursor_Destructor && !is_empty(c))
                && !children.iter().any(|child| child.is_copy_constructor());
    }
}

pub(crate) fn base_of(specifier: Cursor) -> Option<Cursor> {
    let declaration = specifier.ty().canonical().declaration()?;
    declaration.definition().or(Some(declaration))
}

/// Whether a function has a visible body with nothing in it.
fn is_empty(function: Cursor) -> bool {
    let body = function.definition().and_then(|definition| definition.children().pop());
    body.is_some_and(|body| body.kind() == CXCursor_CompoundStmt && body.children().is_empty())
}

fn public_bases(class: Cursor) -> impl Iterator<Item = Cursor> {
    let children = class.children().into_iter();
    children.filter(|c| c.kind() == CXCursor_CXXBaseSpecifier && c.is_public()).filter_map(base_of)
}

fn shares_itself(class: Cursor) -> bool {
    standard_name(class).as_deref() == Some("enable_shared_from_this")
        || public_bases(class).any(shares_itself)
}

/// The nearest standard exception that a class derives from.
fn standard_error(class: Cursor) -> Option<StandardError> {
    match standard_name(class).as_deref() {
        Some("out_of_range") => Some(StandardError::OutOfRange),
        Some("overflow_error") => Some(StandardError::Overflow),
        Some("bad_alloc") => Some(StandardError::OutOfMemory),
        Some("exception") => Some(StandardError::Runtime),
        Some("invalid_argument" | "domain_error" | "length_error" | "range_error") => {
            Some(StandardError::InvalidArgument)
        }
        _ => public_bases(class).find_map(standard_error),
    }
}
