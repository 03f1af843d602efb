//! What a class's fields can hold, private ones too.

use std::collections::HashSet;

use bindwright_model::{Indirection, Pointer, Scalar, Stored, Type};
use clang_sys::*;
use itertools::Itertools;

use crate::records::base_of;
use crate::sys::{self, Cursor};
use crate::types::standard_name;
use crate::walk::Reader;

struct Search<'a, 'u> {
    reader: &'a Reader<'u>,
    /// The records outside the model that have been opened already.
    opened: HashSet<Cursor<'u>>,
    found: Vec<Stored>,
}

impl<'u> Reader<'u> {
    pub fn stores(&self, definition: Cursor<'u>) -> Vec<Stored> {
        let mut search = Search { reader: self, opened: HashSet::new(), found: Vec::new() };
        search.open(definition);
        search.found.into_iter().unique().collect()
    }
}

impl<'u> Search<'_, 'u> {
    fn open(&mut self, record: Cursor<'u>) {
        if !self.opened.insert(record.canonical()) {
            return;
        }
        let specifiers =
            record.children().into_iter().filter(|c| c.kind() == CXCursor_CXXBaseSpecifier);
        specifiers.filter_map(base_of).for_each(|base| self.value(base.ty()));
        for field in record.ty().fields() {
            // A `void*` may be anything, unless its name says that it is there for the caller.
            let name = field.name().to_lowercase();
            let is_void = field.ty().canonical().pointee().kind() == CXType_Void;
            if is_void
                && !["user", "data", "context", "opaque"].iter().any(|word| name.contains(word))
            {
                self.found.push(Stored::Opaque);
            }
            self.value(field.ty());
        }
    }

    fn value(&mut self, ty: sys::Type<'u>) {
        let ty = ty.canonical();
        if ty.is_array() {
            return self.value(ty.element());
        }
        if ty.is_indirect() {
            return self.pointer(ty.pointee());
        }
        let Some(record) = ty.declaration().filter(|declaration| declaration.is_record()) else {
            return;
        };
        if let Some(class) = self.reader.classes.get(&record.canonical()) {
            return self.found.push(Stored::Object(*class));
        }
        match standard_name(record).as_deref() {
            Some("basic_string") => {}
            Some("basic_string_view") => self.push_pointer(Type::Scalar(Scalar::Char), false),
            Some("function" | "any" | "thread" | "jthread") => self.found.push(Stored::Opaque),
            Some("span" | "reference_wrapper") => {
                ty.template_arguments().into_iter().for_each(|element| self.pointer(element));
            }
            // Its own pointers are private to it. Only its elements matter.
            Some(name) if !name.contains("iterator") => {
                match (name, ty.template_arguments().first().map(|of| self.reader.ty(*of))) {
                    ("vector", Some(Type::Class(of))) => self.found.push(Stored::Elements(of)),
                    ("shared_ptr" | "unique_ptr", _) => self.found.push(Stored::SmartPointer),
                    ("enable_shared_from_this", _) => return,
                    _ => {}
                }
                ty.template_arguments().into_iter().for_each(|element| self.value(element));
            }
            _ if ty.size().is_none() => self.found.push(Stored::Opaque),
            _ => self.open(record.definition().unwrap_or(record)),
        }
    }

    fn pointer(&mut self, to: sys::Type<'u>) {
        if to.is_function() {
            return self.found.push(Stored::Function);
        }
        let target = self.reader.ty(to);
        let is_foreign = to.declaration().is_some_and(|declaration| {
            !self.reader.own.contains(declaration) && standard_name(declaration).is_none()
        });
        if !matches!(target, Type::Class(_)) && !is_foreign {
            self.value(to);
        }
        self.push_pointer(target, !to.is_const());
    }

    fn push_pointer(&mut self, to: Type, mutable: bool) {
        self.found.push(Stored::Pointer(Pointer {
            to: Box::new(to),
            mutable,
            form: Indirection::Raw,
        }));
    }
}
