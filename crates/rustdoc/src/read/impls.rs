//! The members of a type: its fields or variants, and what its `impl` blocks hold.

use bindwright_model::{ClassId, Decl, Kind, Scope, Skip, Type};
use rustdoc_types::{Crate, Impl, Item, ItemEnum};

use super::Reader;
use crate::exports::{items, join};
use crate::ty::{self, Bindings, Origin, Ty};

/// The blocks that the crate itself writes or derives for a type.
pub(super) fn impls<'a>(
    docs: &'a Crate,
    item: &'a Item,
) -> impl Iterator<Item = (&'a Item, &'a Impl)> {
    let ids = match &item.inner {
        ItemEnum::Struct(source) => &source.impls[..],
        ItemEnum::Enum(source) => &source.impls,
        ItemEnum::Union(source) => &source.impls,
        _ => &[],
    };
    items(docs, ids).filter_map(|item| match &item.inner {
        ItemEnum::Impl(block) if !block.is_synthetic && block.blanket_impl.is_none() => {
            Some((item, block))
        }
        _ => None,
    })
}

/// Binds `Self` to a type.
pub(super) fn own_bindings(item: &Item) -> Bindings {
    let name = item.name.clone().unwrap_or_default();
    let own = Ty::Named { origin: Origin::Local(item.id), name, args: Vec::new() };
    Bindings::from([("Self".into(), own)])
}

impl Reader<'_> {
    pub(super) fn members(&mut self, item: &Item, owner: &Decl, ty: &Type) {
        let own = own_bindings(item);
        match (ty, &item.inner) {
            (Type::Variant(id), ItemEnum::Enum(source)) => self.cases(*id, source, &own),
            (Type::Class(id), ItemEnum::Enum(source)) => self.exception_cases(*id, source, &own),
            (Type::Class(id), _) => self.fields(*id, item, &own),
            _ => {}
        }
        let mut has_new = false;
        for (header, block) in impls(self.docs, item) {
            if block.trait_.is_some() {
                self.trait_impl(header, block, owner, ty, &own);
                continue;
            }
            for member in items(self.docs, &block.items) {
                let name = member.name.as_deref().unwrap_or_default();
                has_new |= name == "new";
                let decl = self.member_decl(member, name, owner, ty);
                match &member.inner {
                    ItemEnum::Function(source) => {
                        self.function(decl, source, &own, ty.object_class());
                    }
                    ItemEnum::AssocConst { type_, .. } => {
                        self.constant(decl, &self.resolve(type_, &own));
                    }
                    _ => self.unbound(decl, Kind::Alias, "it is an associated type"),
                }
            }
        }
        if let Some(class) = ty.object_class().filter(|class| !self.is_exception(*class)) {
            if !has_new {
                self.fieldwise_constructor(class, item, &own);
            }
            if self.api.classes[class].traits.copyable {
                self.copy_constructor(class);
            }
        }
    }

    pub(super) fn is_exception(&self, class: ClassId) -> bool {
        self.api.classes[class].exception.is_some()
    }

    /// An enum opens no scope in the model, so its members stand beside it under its name.
    fn member_decl(&self, member: &Item, name: &str, owner: &Decl, ty: &Type) -> Decl {
        let mut decl = self.decl(member, owner.scope, join(&owner.spelling, name));
        let declared = match *ty {
            Type::Class(id) => {
                (decl.name, decl.scope) = (name.into(), Scope::Class(id));
                &self.api.classes[id].decl
            }
            Type::Enum(id) => &self.api.enums[id].decl,
            Type::Variant(id) => &self.api.variants[id].decl,
            _ => owner,
        };
        if ty.object_class().is_none() {
            decl.name = format!("{}::{name}", owner.name);
            decl.rename = Some(format!("{}_{name}", owner.name));
        }
        if !declared.is_bound() {
            decl.reject(Skip::new(format!("`{}` is skipped", owner.name)));
        }
        decl
    }

    /// Reports an implementation of a trait, unless the bindings already give what it offers.
    fn trait_impl(&mut self, header: &Item, block: &Impl, owner: &Decl, ty: &Type, own: &Bindings) {
        let Some(path) = &block.trait_ else { return };
        let implemented = ty::named(self.docs, path, own);
        let is_covered = match implemented.standard() {
            Some(("Clone" | "Drop", _)) => true,
            Some(("Debug" | "Display" | "Error", _)) => {
                ty.object_class().is_some_and(|class| self.is_exception(class))
            }
            // Hosts have these as values of their own, which print and compare.
            Some(("PartialEq" | "Eq" | "Hash", _)) => matches!(ty, Type::Enum(_)),
            _ => false,
        };
        if !is_covered && !block.items.is_empty() {
            let decl = self.member_decl(header, &format!("<impl {implemented}>"), owner, ty);
            self.unbound(decl, Kind::Trait, "it implements a trait");
        }
    }
}
