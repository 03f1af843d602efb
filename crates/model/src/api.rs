//! The whole model, and the questions that span its parts.

use la_arena::Arena;

use crate::{
    Alias, AliasId, Class, ClassId, Constant, ConstantId, Decl, Enum, EnumId, Function, FunctionId,
    Kind, Namespace, NamespaceId, Scope, Unbound, UnboundId, Variable, VariableId, Variant,
    VariantId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
}

#[derive(Clone, Debug)]
pub struct Api {
    pub language: Language,
    pub namespaces: Arena<Namespace>,
    pub classes: Arena<Class>,
    pub enums: Arena<Enum>,
    pub variants: Arena<Variant>,
    pub functions: Arena<Function>,
    pub variables: Arena<Variable>,
    pub constants: Arena<Constant>,
    pub aliases: Arena<Alias>,
    pub unbound: Arena<Unbound>,
    /// The name of every macro that the library defines.
    pub macros: Vec<String>,
}

/// Any declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum(EnumId),
    Variant(VariantId),
    Function(FunctionId),
    Variable(VariableId),
    Constant(ConstantId),
    Alias(AliasId),
    Unbound(UnboundId),
}

/// Borrows an item's `Decl`, in the way that the leading tokens say.
macro_rules! decl_of {
    ($api:expr, $item:expr, $($borrow:tt)+) => {
        match $item {
            Item::Namespace(id) => $($borrow)+ $api.namespaces[id].decl,
            Item::Class(id) => $($borrow)+ $api.classes[id].decl,
            Item::Enum(id) => $($borrow)+ $api.enums[id].decl,
            Item::Variant(id) => $($borrow)+ $api.variants[id].decl,
            Item::Function(id) => $($borrow)+ $api.functions[id].decl,
            Item::Variable(id) => $($borrow)+ $api.variables[id].decl,
            Item::Constant(id) => $($borrow)+ $api.constants[id].decl,
            Item::Alias(id) => $($borrow)+ $api.aliases[id].decl,
            Item::Unbound(id) => $($borrow)+ $api.unbound[id].decl,
        }
    };
}

impl Api {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            namespaces: Arena::new(),
            classes: Arena::new(),
            enums: Arena::new(),
            variants: Arena::new(),
            functions: Arena::new(),
            variables: Arena::new(),
            constants: Arena::new(),
            aliases: Arena::new(),
            unbound: Arena::new(),
            macros: Vec::new(),
        }
    }

    /// Every declaration: scopes before their members, and types before what uses them.
    pub fn items(&self) -> Vec<Item> {
        (self.namespaces.iter().map(|(id, _)| Item::Namespace(id)))
            .chain(self.classes.iter().map(|(id, _)| Item::Class(id)))
            .chain(self.enums.iter().map(|(id, _)| Item::Enum(id)))
            .chain(self.variants.iter().map(|(id, _)| Item::Variant(id)))
            .chain(self.functions.iter().map(|(id, _)| Item::Function(id)))
            .chain(self.variables.iter().map(|(id, _)| Item::Variable(id)))
            .chain(self.constants.iter().map(|(id, _)| Item::Constant(id)))
            .chain(self.aliases.iter().map(|(id, _)| Item::Alias(id)))
            .chain(self.unbound.iter().map(|(id, _)| Item::Unbound(id)))
            .collect()
    }

    /// The ids of the functions that are still bound, collected so that a pass can change them.
    pub fn bound_functions(&self) -> Vec<FunctionId> {
        self.functions.iter().filter(|(_, f)| f.decl.is_bound()).map(|(id, _)| id).collect()
    }

    pub fn class_ids(&self) -> Vec<ClassId> {
        self.classes.iter().map(|(id, _)| id).collect()
    }

    pub fn decl(&self, item: Item) -> &Decl {
        decl_of!(self, item, &)
    }

    pub fn decl_mut(&mut self, item: Item) -> &mut Decl {
        decl_of!(self, item, &mut)
    }

    pub fn kind(&self, item: Item) -> Kind {
        match item {
            Item::Namespace(_) => Kind::Namespace,
            Item::Class(id) if self.classes[id].callable.is_some() => Kind::Callback,
            Item::Class(_) => Kind::Class,
            Item::Enum(_) | Item::Variant(_) => Kind::Enum,
            Item::Function(id) => self.functions[id].kind(),
            Item::Variable(id) if self.variables[id].is_field => Kind::Field,
            Item::Variable(_) => Kind::Variable,
            Item::Constant(_) => Kind::Constant,
            Item::Alias(_) => Kind::Alias,
            Item::Unbound(id) => self.unbound[id].kind,
        }
    }

    /// The declaration that opens a scope.
    pub fn owner(&self, scope: Scope) -> Option<Item> {
        match scope {
            Scope::Root => None,
            Scope::Namespace(id) => Some(Item::Namespace(id)),
            Scope::Class(id) => Some(Item::Class(id)),
        }
    }

    /// The item and the scopes around it, innermost first.
    pub fn lineage(&self, item: Item) -> impl Iterator<Item = Item> {
        std::iter::successors(Some(item), |item| self.owner(self.decl(*item).scope))
    }

    /// `geo::Point::length`: the name that hints and reports use.
    pub fn qualified(&self, item: Item) -> String {
        let mut parts: Vec<_> = self.lineage(item).map(|i| self.decl(i).name.as_str()).collect();
        parts.reverse();
        parts.join("::")
    }

    /// The class and all of its bases, each once, nearest first.
    pub fn ancestry(&self, class: ClassId) -> Vec<ClassId> {
        let mut found = vec![class];
        let mut next = 0;
        while let Some(&current) = found.get(next) {
            for base in &self.classes[current].bases {
                if !found.contains(base) {
                    found.push(*base);
                }
            }
            next += 1;
        }
        found
    }
}
