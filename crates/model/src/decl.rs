//! What every declaration has: a name, a scope, a place and a verdict.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use la_arena::Idx;

use crate::ClassId;

pub type NamespaceId = Idx<Namespace>;
pub type UnboundId = Idx<Unbound>;

/// A position in a source file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<Path>,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Root,
    Namespace(NamespaceId),
    Class(ClassId),
}

#[derive(Clone, Debug)]
pub struct Decl {
    /// The unqualified name in the source.
    pub name: String,
    pub scope: Scope,
    pub place: Place,
    /// The doc comment, without its markers.
    pub doc: String,
    /// How a shim names it: `::geo::Point`, `struct stack`, `geo::area`. A non-static member has
    /// just its own name.
    pub spelling: String,
    /// The name that hosts start from, where it is not `name`.
    pub rename: Option<String>,
    /// Whether it is for subclasses alone: a protected member, or a private virtual method.
    pub is_protected: bool,
    pub skip: Option<Skip>,
}

impl Decl {
    pub fn new(name: impl Into<String>, scope: Scope, place: Place) -> Self {
        let name = name.into();
        let spelling = name.clone();
        let doc = String::new();
        Self { name, scope, place, doc, spelling, rename: None, is_protected: false, skip: None }
    }

    pub fn is_bound(&self) -> bool {
        self.skip.is_none()
    }

    /// Marks the declaration as skipped. The first reason stands, since later ones follow from it.
    pub fn reject(&mut self, skip: Skip) {
        self.skip.get_or_insert(skip);
    }

    pub fn host_name(&self) -> &str {
        self.rename.as_deref().unwrap_or(&self.name)
    }
}

/// Why a declaration is not bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skip {
    pub reason: String,
    /// The body of the hint that would bind it, such as `nullable = ["callback"]`.
    pub hint: Option<String>,
}

impl Skip {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), hint: None }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// A C++ namespace or a Rust module. Inline and anonymous namespaces are not modelled.
#[derive(Clone, Debug)]
pub struct Namespace {
    pub decl: Decl,
}

/// A public declaration of a sort that the model has no form for, kept for the report.
#[derive(Clone, Debug)]
pub struct Unbound {
    pub decl: Decl,
    pub kind: Kind,
}

/// What the report calls a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Namespace,
    Class,
    Callback,
    Enum,
    Function,
    Method,
    Constructor,
    Field,
    Variable,
    Constant,
    Alias,
    Macro,
    Trait,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
