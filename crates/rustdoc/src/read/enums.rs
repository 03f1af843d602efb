//! Enums: integers where no variant has data, and tagged unions otherwise.

use bindwright_model::{Case, Decl, Enum, Enumerator, Scalar, Skip, Type, Variant, VariantId};
use rustdoc_types::{Attribute, Item};

use super::structs::Fields;
use super::types::scalar;
use super::{Reader, doc};
use crate::exports::{items, join};
use crate::ty::Bindings;

impl Reader<'_> {
    pub(super) fn declare_enum(
        &mut self,
        item: &Item,
        source: &rustdoc_types::Enum,
        mut decl: Decl,
    ) -> Type {
        let cases = || items(self.docs, &source.variants);
        if cases().any(|case| !Fields::of(self.docs, case).public.is_empty()) {
            return Type::Variant(self.api.variants.alloc(Variant { decl, cases: Vec::new() }));
        }
        // Counting would miss hidden variants, so each value comes from the compiler.
        let mut enumerators = Vec::new();
        for case in cases().filter(|_| decl.is_bound()) {
            let name = case.name.clone().unwrap_or_default();
            let value = self.oracle.integer(&join(&decl.spelling, &name));
            enumerators.extend(value.map(|value| Enumerator { name, doc: doc(case), value }));
        }
        if source.variants.is_empty() {
            decl.reject(Skip::new("it has no public variants"));
        } else if enumerators.len() < source.variants.len() {
            decl.reject(Skip::new("its variants can't be cast to integers"));
        }
        let repr = width(item, &enumerators).unwrap_or_else(|| {
            decl.reject(Skip::new("it is wider than 64 bits"));
            Scalar::I64
        });
        let enumeration = Enum { decl, repr, enumerators, scoped: true, closed: true, open: None };
        Type::Enum(self.api.enums.alloc(enumeration))
    }

    pub(super) fn cases(&mut self, id: VariantId, source: &rustdoc_types::Enum, own: &Bindings) {
        for case in items(self.docs, &source.variants) {
            let name = case.name.clone().unwrap_or_default();
            let Fields { public, complete } = Fields::of(self.docs, case);
            let fields = public.into_iter().map(|(field, ty)| {
                (field.name.clone().unwrap_or_default(), self.stored(&self.resolve(ty, own)))
            });
            let fields = fields.collect();
            let variant = &mut self.api.variants[id];
            if !complete {
                let reason = format!("only its own crate can build its variant `{name}`");
                variant.decl.reject(Skip::new(reason));
            }
            variant.cases.push(Case { name, doc: doc(case), fields });
        }
    }
}

/// The width that `repr` states. Rust's own choice is unstable, so without one it is C's.
fn width(item: &Item, enumerators: &[Enumerator]) -> Option<Scalar> {
    let stated = item.attrs.iter().find_map(|attribute| match attribute {
        Attribute::Repr(repr) => repr.int.as_deref(),
        _ => None,
    });
    let fits = enumerators.iter().all(|enumerator| i32::try_from(enumerator.value).is_ok());
    stated.map_or(Some(if fits { Scalar::I32 } else { Scalar::I64 }), scalar)
}
