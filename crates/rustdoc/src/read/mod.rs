//! Fills the model from a crate's exports. Types are declared first, so that any signature can
//! name any of them.

mod constants;
mod enums;
mod errors;
mod functions;
mod impls;
mod structs;
mod types;

use std::collections::HashMap;
use std::path::Path;

use bindwright_model::{
    Alias, Api, Decl, Kind, Language, Namespace, Place, Scope, Skip, Type, Unbound,
};
use rustdoc_types::{Crate, GenericParamDefKind, Generics, Id, Item, ItemEnum};

use crate::exports::Export;
use crate::oracle::Oracle;
use crate::ty::{self, Bindings, Ty};

struct Reader<'a> {
    docs: &'a Crate,
    oracle: &'a Oracle,
    /// The place of the manifest, for what has no place of its own.
    manifest: Place,
    api: Api,
    /// Every exported struct, enum and union.
    types: HashMap<Id, Type>,
}

pub(crate) fn read(docs: &Crate, exports: &[Export], oracle: &Oracle, folder: &Path) -> Api {
    let manifest = Place { file: folder.join("Cargo.toml").into(), line: 1, column: 1 };
    let api = Api::new(Language::Rust);
    let mut reader = Reader { docs, oracle, manifest, api, types: HashMap::new() };
    let decls = reader.modules(exports);
    let errors = errors::Uses::gather(docs, exports);
    for (export, decl) in exports.iter().zip(&decls).filter(|(e, _)| e.repeats.is_none()) {
        let ty = match &export.item.inner {
            ItemEnum::Struct(_) | ItemEnum::Union(_) | ItemEnum::Enum(_) => {
                reader.declare(export.item, decl.clone(), &errors)
            }
            _ => continue,
        };
        reader.types.insert(export.item.id, ty);
    }
    for (export, decl) in exports.iter().zip(decls) {
        reader.define(export, decl, exports);
    }
    reader.api
}

impl Reader<'_> {
    /// Makes a namespace of each module, and returns each export's declaration.
    fn modules(&mut self, exports: &[Export]) -> Vec<Decl> {
        let mut scopes = HashMap::new();
        let mut decls = Vec::new();
        for (index, export) in exports.iter().enumerate() {
            let scope = export.parent.map_or(Scope::Root, |parent| scopes[&parent]);
            let mut decl = self.decl(export.item, scope, export.path.clone());
            decl.name = export.name.into();
            if export.repeats.is_none() && matches!(export.item.inner, ItemEnum::Module(_)) {
                let id = self.api.namespaces.alloc(Namespace { decl: decl.clone() });
                scopes.insert(index, Scope::Namespace(id));
            }
            decls.push(decl);
        }
        decls
    }

    fn declare(&mut self, item: &Item, mut decl: Decl, errors: &errors::Uses) -> Type {
        if let Some(skip) = self.obstacle(item, &decl.spelling) {
            decl.reject(skip);
        }
        let is_error = errors.is_exception(item.id, self.implements(&decl, "Error"));
        match &item.inner {
            _ if is_error => self.declare_exception(decl),
            ItemEnum::Enum(source) => self.declare_enum(item, source, decl),
            _ => self.declare_class(item, decl),
        }
    }

    /// Why no host can hold a value of a type, if that is so.
    fn obstacle(&self, item: &Item, path: &str) -> Option<Skip> {
        let generics = match &item.inner {
            ItemEnum::Struct(source) => &source.generics,
            ItemEnum::Enum(source) => &source.generics,
            _ => return Some(Skip::new("it is a union, which only unsafe code can read")),
        };
        if is_generic(generics) {
            return Some(Skip::new("it is generic"));
        }
        if !generics.params.is_empty() {
            return Some(Skip::new("it has a lifetime parameter, and borrows are not tracked"));
        }
        let (size, is_send) = (self.size(path), self.oracle.implements(path, "Send"));
        if size.is_none() {
            return Some(Skip::new("it has no fixed size, or exists only in documentation"));
        }
        (!is_send).then(|| Skip::new("it is not `Send`, and a host may use it from any thread"))
    }

    fn size(&self, path: &str) -> Option<u64> {
        self.oracle.ask(format!("size_of::<{path}>()"))?.try_into().ok()
    }

    /// A generic type's bare name would not compile in the probe, so it is not asked about.
    fn implements(&self, decl: &Decl, name: &str) -> bool {
        decl.is_bound() && self.oracle.implements(&decl.spelling, name)
    }

    fn define(&mut self, export: &Export, mut decl: Decl, exports: &[Export]) {
        let (item, outside) = (export.item, Bindings::new());
        if let Some(ty) = self.types.get(&item.id).cloned() {
            match export.repeats {
                Some(_) => _ = self.api.aliases.alloc(Alias { decl, target: ty }),
                None => self.members(item, &decl, &ty),
            }
            return;
        }
        match &item.inner {
            ItemEnum::Function(source) => self.function(decl, source, &outside, None),
            ItemEnum::Constant { type_, .. } => self.constant(decl, &self.resolve(type_, &outside)),
            ItemEnum::Static(source) => self.global(decl, source),
            ItemEnum::TypeAlias(alias) => {
                if is_generic(&alias.generics) {
                    decl.reject(Skip::new("it is generic"));
                }
                let target = self.stored(&self.resolve(&alias.type_, &outside));
                self.api.aliases.alloc(Alias { decl, target });
            }
            ItemEnum::Module(_) => {
                if let Some(first) = export.repeats {
                    let path = exports[first].path.trim_start_matches("::");
                    self.unbound(decl, Kind::Namespace, format!("it is another name for `{path}`"));
                }
            }
            ItemEnum::Trait(_) | ItemEnum::TraitAlias(_) => {
                self.unbound(decl, Kind::Trait, "it is a trait");
            }
            ItemEnum::Macro(_) | ItemEnum::ProcMacro(_) => {
                self.unbound(decl, Kind::Macro, "it is a macro");
            }
            ItemEnum::Variant(_) => {
                self.unbound(decl, Kind::Alias, "it is a variant, which its enum already has");
            }
            ItemEnum::Use(import) => {
                let reason = format!("it is `{}`, which is another crate's", import.source);
                self.unbound(decl, Kind::Alias, reason);
            }
            _ => self.unbound(decl, Kind::Alias, "it is another crate's"),
        }
    }

    fn decl(&self, item: &Item, scope: Scope, spelling: String) -> Decl {
        let place = item.span.as_ref().map_or_else(
            || self.manifest.clone(),
            |span| Place {
                file: span.filename.as_path().into(),
                line: span.begin.0 as u32,
                column: span.begin.1 as u32,
            },
        );
        let name = item.name.clone().unwrap_or_default();
        Decl { doc: doc(item), spelling, ..Decl::new(name, scope, place) }
    }

    fn resolve(&self, ty: &rustdoc_types::Type, bindings: &Bindings) -> Ty {
        ty::resolve(self.docs, ty, bindings)
    }

    fn unbound(&mut self, mut decl: Decl, kind: Kind, reason: impl Into<String>) {
        decl.reject(Skip::new(reason));
        self.api.unbound.alloc(Unbound { decl, kind });
    }
}

fn doc(item: &Item) -> String {
    item.docs.as_deref().unwrap_or_default().trim().to_owned()
}

/// Whether there is a type or const parameter. Lifetimes need no instance.
fn is_generic(generics: &Generics) -> bool {
    generics.params.iter().any(|param| !matches!(param.kind, GenericParamDefKind::Lifetime { .. }))
}
