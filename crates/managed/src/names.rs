//! How a host names things, and what it can tell apart.

use bindwright_emit::Names;
use bindwright_model::ClassId;
use itertools::Itertools;

use crate::{Flavour, Operand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Namespace,
    Type,
    Constant,
    Function,
    Property,
    Param,
}

/// Where a name is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Among the types of a namespace.
    Namespace,
    /// Among its functions and constants.
    Functions,
    Class(ClassId),
    /// Among the methods of a host that has them apart from other members.
    Methods,
    Enum,
    /// Among the fields of a variant's case.
    Case,
    Params,
}

/// Where a type is, from the module down. A namespace has no `types`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub namespaces: Vec<String>,
    pub types: Vec<String>,
}

impl Path {
    pub fn name(&self) -> &str {
        self.types.last().or(self.namespaces.last()).map_or("", String::as_str)
    }

    pub fn with_type(&self, name: &str) -> Self {
        let types = self.types.iter().cloned().chain([name.to_owned()]).collect();
        Self { namespaces: self.namespaces.clone(), types }
    }

    /// `root.east.Outer.Inner`
    pub fn qualified(&self, root: &str) -> String {
        [root]
            .into_iter()
            .chain(self.namespaces.iter().chain(&self.types).map(String::as_str))
            .join(".")
    }
}

pub trait Dialect {
    /// A name in the host's convention. It has no leading underscore.
    fn convention(&self, role: Role, name: &str) -> String;

    /// The names that nothing in a place may have. `around` has the enclosing types' names.
    fn reserved(&self, place: Place, around: &[String]) -> Vec<String>;

    /// The types that the bindings add to a namespace, beside `Functions`.
    fn extras(&self, is_root: bool) -> Vec<&'static str>;

    /// Equal for operands that overloads can't differ in. None for one that is no parameter.
    fn overload_key(&self, operand: &Operand, flavour: Flavour) -> Option<String>;

    /// Whether an operand is worth a [`Flavour::InPlace`] overload.
    fn is_better_in_place(&self, operand: &Operand) -> bool;

    /// Whether a method may have the name of a type or a constant.
    fn has_methods_apart(&self) -> bool {
        false
    }

    /// Other names that a property takes up.
    fn companions(&self, _property: &str) -> Vec<String> {
        Vec::new()
    }

    /// A legal identifier for a name of the source.
    fn spell(&self, role: Role, name: &str) -> String {
        let stem = name.trim_start_matches('_').replace('$', "_");
        let stem = self.convention(role, &stem);
        let is_private = name.starts_with('_') && role != Role::Param && role != Role::Property;
        if is_private || !stem.starts_with(char::is_alphabetic) { format!("_{stem}") } else { stem }
    }

    /// Spells each of some names of the source, and takes a free name for it.
    fn name_all(&self, names: &mut Names, role: Role, sources: &[&str]) -> Vec<String> {
        let wanted = sources.iter().map(|name| self.spell(role, name)).collect_vec();
        names.take_all(&wanted, sources)
    }

    fn allocator(&self, place: Place, around: &[String]) -> Names {
        Names::reserving(self.reserved(place, around))
    }
}
