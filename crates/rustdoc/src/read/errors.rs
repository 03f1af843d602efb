//! Error types, which hosts know as exception classes.

use std::collections::HashSet;

use bindwright_model::{Class, ClassId, Decl, Scope, StandardError, Traits, Type};
use rustdoc_types::{Crate, Id, Item, ItemEnum};

use super::Reader;
use super::impls::{impls, own_bindings};
use super::structs::Fields;
use crate::exports::{Export, items, join};
use crate::ty::{Bindings, resolve};

/// How the crate's signatures and fields use its types.
#[derive(Default)]
pub(super) struct Uses {
    as_error: HashSet<Id>,
    /// Outside the type's own `impl` blocks.
    as_value: HashSet<Id>,
}

impl Uses {
    pub fn gather(docs: &Crate, exports: &[Export]) -> Self {
        let mut uses = Self::default();
        for Export { item, .. } in exports {
            let own = own_bindings(item);
            let inherent = impls(docs, item).filter(|(_, block)| block.trait_.is_none());
            let methods = inherent.flat_map(|(_, block)| items(docs, &block.items));
            for function in methods.chain([*item]) {
                uses.signature(docs, function, item.id, &own);
            }
            for (_, ty) in Fields::of(docs, item).public {
                uses.as_value.extend(resolve(docs, ty, &own).local());
            }
        }
        uses
    }

    fn signature(&mut self, docs: &Crate, item: &Item, owner: Id, own: &Bindings) {
        let ItemEnum::Function(function) = &item.inner else { return };
        for ty in function.sig.inputs.iter().map(|(_, ty)| ty).chain(&function.sig.output) {
            let ty = resolve(docs, ty, own);
            let (value, error) = ty.outcomes();
            self.as_value.extend(value.referent().local().filter(|id| *id != owner));
            // A method that fails with its own type is giving the object back.
            self.as_error.extend(error.and_then(|error| error.local()).filter(|id| *id != owner));
        }
    }

    /// An exception can't be passed around as a value, so a type that is needed as one stays one,
    /// unless it is an error in both name and use.
    pub fn is_exception(&self, id: Id, implements_error: bool) -> bool {
        let is_returned = self.as_error.contains(&id);
        match self.as_value.contains(&id) {
            true => is_returned && implements_error,
            false => is_returned || implements_error,
        }
    }
}

impl Reader<'_> {
    pub(super) fn declare_exception(&mut self, decl: Decl) -> Type {
        Type::Class(self.api.classes.alloc(exception(decl)))
    }

    /// Adds a nested, derived class for each variant, so that a host can catch one or all.
    pub(super) fn exception_cases(
        &mut self,
        base: ClassId,
        source: &rustdoc_types::Enum,
        own: &Bindings,
    ) {
        for case in items(self.docs, &source.variants) {
            let name = case.name.as_deref().unwrap_or_default();
            let path = join(&self.api.classes[base].decl.spelling, name);
            let class = exception(self.decl(case, Scope::Class(base), path));
            let id = self.api.classes.alloc(Class { bases: vec![base], ..class });
            self.fields(id, case, own);
        }
    }
}

/// The error that carries an exception owns its object, so hosts never destroy or copy one.
fn exception(decl: Decl) -> Class {
    let traits = Traits { has_hidden_fields: true, ..Traits::default() };
    Class { exception: Some(StandardError::Other), ..Class::new(decl, traits) }
}
