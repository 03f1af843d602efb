//! A type with its aliases expanded and its parameters substituted, so that the reader matches on
//! what it is and not on how it was written.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use rustdoc_types::{
    Crate, GenericArg, GenericArgs, GenericBound, GenericParamDefKind, Id, ItemEnum, ItemKind,
    Path, Type, TypeAlias,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ty {
    Primitive(String),
    Named {
        origin: Origin,
        name: String,
        args: Vec<Ty>,
    },
    Reference {
        to: Box<Ty>,
        mutable: bool,
        is_static: bool,
    },
    Slice(Box<Ty>),
    Tuple(Vec<Ty>),
    /// A type that is not looked into. `what` completes "it is ...".
    Other {
        spelling: String,
        what: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Local(Id),
    Standard,
    Foreign,
}

/// What `Self` and type parameters stand for.
pub(crate) type Bindings = HashMap<String, Ty>;

impl Ty {
    pub const UNIT: Self = Self::Tuple(Vec::new());

    pub fn local(&self) -> Option<Id> {
        if let Self::Named { origin: Origin::Local(id), .. } = self { Some(*id) } else { None }
    }

    /// The name and arguments of a type of the standard library.
    pub fn standard(&self) -> Option<(&str, &[Ty])> {
        match self {
            Self::Named { origin: Origin::Standard, name, args } => Some((name, args)),
            _ => None,
        }
    }

    pub fn is_str(&self) -> bool {
        matches!(self, Self::Primitive(name) if name == "str")
    }

    /// The type behind a reference, or else the type itself.
    pub fn referent(&self) -> &Ty {
        if let Self::Reference { to, .. } = self { to } else { self }
    }

    /// What a result is on success and, for a `Result`, on failure.
    pub fn outcomes(&self) -> (&Ty, Option<&Ty>) {
        match self.standard() {
            Some(("Result", [value, error])) => (value, Some(error)),
            _ => (self, None),
        }
    }
}

pub(crate) fn resolve(docs: &Crate, ty: &Type, bindings: &Bindings) -> Ty {
    let inner = |ty| resolve(docs, ty, bindings);
    let other = |spelling, what| Ty::Other { spelling, what };
    match ty {
        Type::Primitive(name) => Ty::Primitive(name.clone()),
        Type::ResolvedPath(path) => named(docs, path, bindings),
        Type::Generic(name) => {
            bindings.get(name).cloned().unwrap_or_else(|| other(name.clone(), "a type parameter"))
        }
        Type::BorrowedRef { lifetime, is_mutable, type_ } => Ty::Reference {
            to: Box::new(inner(type_)),
            mutable: *is_mutable,
            is_static: lifetime.as_deref() == Some("'static"),
        },
        Type::Slice(of) => Ty::Slice(Box::new(inner(of))),
        Type::Tuple(parts) => Ty::Tuple(parts.iter().map(inner).collect()),
        Type::Array { type_, len } => other(format!("[{}; {len}]", inner(type_)), "an array"),
        Type::RawPointer { is_mutable, type_ } => {
            let access = if *is_mutable { "mut" } else { "const" };
            other(format!("*{access} {}", inner(type_)), "a raw pointer")
        }
        Type::DynTrait(object) => {
            let traits = object.traits.iter().map(|bound| &bound.trait_.path).join(" + ");
            other(format!("dyn {traits}"), "a trait object")
        }
        Type::ImplTrait(bounds) => {
            let traits = bounds.iter().filter_map(|bound| match bound {
                GenericBound::TraitBound { trait_, .. } => Some(&trait_.path),
                _ => None,
            });
            other(format!("impl {}", traits.format(" + ")), "a type known only by its traits")
        }
        Type::FunctionPointer(_) => other("fn(..)".into(), "a function pointer"),
        Type::QualifiedPath { name, self_type, .. } => {
            other(format!("{}::{name}", inner(self_type)), "an associated type")
        }
        Type::Pat { .. } | Type::Infer => other("_".into(), "a type that rustdoc doesn't name"),
    }
}

pub(crate) fn named(docs: &Crate, path: &Path, bindings: &Bindings) -> Ty {
    let mut args = Vec::new();
    if let Some(GenericArgs::AngleBracketed { args: written, .. }) = path.args.as_deref() {
        args.extend(written.iter().filter_map(|arg| match arg {
            GenericArg::Type(ty) => Some(resolve(docs, ty, bindings)),
            _ => None,
        }));
    }
    if let Some(ItemEnum::TypeAlias(alias)) = docs.index.get(&path.id).map(|item| &item.inner) {
        return expand(docs, alias, args);
    }
    let summary = docs.paths.get(&path.id);
    let defined = summary.map_or(&[][..], |summary| &summary.path);
    let name = defined.last().unwrap_or(&path.path).clone();
    // Other crates' aliases can't be expanded, but one named `Result` follows a convention.
    if name == "Result" && summary.is_some_and(|summary| summary.kind == ItemKind::TypeAlias) {
        let mut args = args.into_iter();
        let value = args.next().unwrap_or(Ty::UNIT);
        let unknown = Ty::Other { spelling: "_".into(), what: "another crate's error" };
        let args = vec![value, args.next().unwrap_or(unknown)];
        return Ty::Named { origin: Origin::Standard, name, args };
    }
    let origin = match defined.first().map(String::as_str) {
        _ if summary.is_none_or(|summary| summary.crate_id == 0) => Origin::Local(path.id),
        Some("std" | "core" | "alloc") => Origin::Standard,
        _ => Origin::Foreign,
    };
    Ty::Named { origin, name, args }
}

fn expand(docs: &Crate, alias: &TypeAlias, args: Vec<Ty>) -> Ty {
    let (mut args, mut bindings) = (args.into_iter(), Bindings::new());
    for param in &alias.generics.params {
        if let GenericParamDefKind::Type { default, .. } = &param.kind
            && let Some(ty) =
                args.next().or_else(|| Some(resolve(docs, default.as_ref()?, &bindings)))
        {
            bindings.insert(param.name.clone(), ty);
        }
    }
    resolve(docs, &alias.type_, &bindings)
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primitive(name) if name == "never" => f.write_str("!"),
            Self::Primitive(name) | Self::Other { spelling: name, .. } => f.write_str(name),
            Self::Named { name, args, .. } if args.is_empty() => f.write_str(name),
            Self::Named { name, args, .. } => write!(f, "{name}<{}>", args.iter().format(", ")),
            Self::Reference { to, mutable, is_static } => {
                let lifetime = if *is_static { "'static " } else { "" };
                write!(f, "&{lifetime}{}{to}", if *mutable { "mut " } else { "" })
            }
            Self::Slice(of) => write!(f, "[{of}]"),
            Self::Tuple(parts) => write!(f, "({})", parts.iter().format(", ")),
        }
    }
}
