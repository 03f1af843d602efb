//! Structs: their traits, their fields and the constructors that the source leaves unwritten.

use bindwright_emit::rust::escape;
use bindwright_model::{
    Callee, Class, ClassId, Decl, Function, Param, Scope, Traits, Type, Variable,
};
use rustdoc_types::{Attribute, Id, Item, ItemEnum, StructKind, VariantKind};

use super::Reader;
use crate::exports::items;
use crate::ty::{Bindings, Ty};

/// The fields of a struct or of an enum's variant.
pub(super) struct Fields<'a> {
    pub public: Vec<(&'a Item, &'a rustdoc_types::Type)>,
    /// Whether another crate can build one from them.
    pub complete: bool,
}

impl<'a> Fields<'a> {
    pub fn of(docs: &'a rustdoc_types::Crate, item: &'a Item) -> Self {
        let tuple = |ids: &'a [Option<Id>]| (ids.iter().flatten().collect(), ids.contains(&None));
        let (ids, hides): (Vec<_>, _) = match &item.inner {
            ItemEnum::Struct(source) => match &source.kind {
                StructKind::Unit => (Vec::new(), false),
                StructKind::Tuple(ids) => tuple(ids),
                StructKind::Plain { fields, has_stripped_fields } => {
                    (fields.iter().collect(), *has_stripped_fields)
                }
            },
            ItemEnum::Variant(source) => match &source.kind {
                VariantKind::Plain => (Vec::new(), false),
                VariantKind::Tuple(ids) => tuple(ids),
                VariantKind::Struct { fields, has_stripped_fields } => {
                    (fields.iter().collect(), *has_stripped_fields)
                }
            },
            ItemEnum::Union(source) => (source.fields.iter().collect(), true),
            _ => (Vec::new(), true),
        };
        let public = items(docs, ids).filter_map(|field| match &field.inner {
            ItemEnum::StructField(ty) => Some((field, ty)),
            _ => None,
        });
        let complete = !hides && !item.attrs.contains(&Attribute::NonExhaustive);
        Self { public: public.collect(), complete }
    }
}

impl Reader<'_> {
    pub(super) fn declare_class(&mut self, item: &Item, decl: Decl) -> Type {
        let path = &decl.spelling;
        let mut traits = Traits {
            has_hidden_fields: !Fields::of(self.docs, item).complete,
            destructible: true,
            copyable: self.implements(&decl, "Clone"),
            trivially_copyable: self.implements(&decl, "Copy"),
            ..Traits::default()
        };
        if decl.is_bound() {
            traits.size = self.size(path);
            let needs_drop = self.oracle.ask(format!("::core::mem::needs_drop::<{path}>()"));
            traits.trivially_destructible = needs_drop == Some(0);
        }
        Type::Class(self.api.classes.alloc(Class::new(decl, traits)))
    }

    /// Adds the public fields of a struct, or of one variant of an error.
    pub(super) fn fields(&mut self, class: ClassId, item: &Item, bindings: &Bindings) {
        for (field, ty) in Fields::of(self.docs, item).public {
            let ty = self.resolve(ty, bindings);
            let name = field.name.as_deref().unwrap_or_default();
            let decl = self.decl(field, Scope::Class(class), escape(name));
            let mut variable = Variable::new(decl, self.stored(&ty), ty.to_string(), true);
            variable.mutable =
                self.api.classes[class].exception.is_none() && !matches!(ty, Ty::Reference { .. });
            self.api.variables.alloc(variable);
        }
    }

    /// Adds a constructor that takes every field, as a struct expression does.
    pub(super) fn fieldwise_constructor(&mut self, class: ClassId, item: &Item, own: &Bindings) {
        let fields = Fields::of(self.docs, item);
        if !fields.complete {
            return;
        }
        let mut params = Vec::new();
        for (field, ty) in fields.public {
            let is_position = |name: &&str| name.starts_with(|c: char| c.is_ascii_digit());
            let name = field.name.as_deref().filter(|name| !is_position(name));
            self.add_param(&mut params, name.unwrap_or_default(), &self.resolve(ty, own));
        }
        // Assigning to a field copies, and giving it its first value should be no different.
        for param in &mut params {
            if let Type::Unique(of) = param.ty
                && self.api.classes[of].traits.copyable
            {
                param.ty = Type::Class(of);
            }
        }
        self.implicit(class, "new", Callee::Constructor { converting: false }, params);
    }

    pub(super) fn copy_constructor(&mut self, class: ClassId) {
        let other = Param::new("other", Type::reference(Type::Class(class), false), "&Self");
        self.implicit(class, "clone", Callee::Copy, vec![other]);
    }

    fn implicit(&mut self, class: ClassId, name: &str, callee: Callee, params: Vec<Param>) {
        let owner = &self.api.classes[class].decl;
        let decl = Decl::new(name, Scope::Class(class), owner.place.clone());
        let mut function = Function::new(decl, callee, params, Type::Class(class));
        function.result_spelling = owner.name.clone();
        function.implicit = true;
        self.api.functions.alloc(function);
    }
}
