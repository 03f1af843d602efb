//! The names of exported symbols.
//!
//! ```text
//! symbol = prefix "_" path "_" digest
//! ```
//!
//! The prefix is the module's name, and the path is the item's as hosts nest it. The digest is ten
//! hex digits of a hash over the qualified source name, the source signature and the ABI signature.
//! So overloads, and paths that flatten alike (`a_b::c`, `a::b_c`), get distinct symbols; adding an
//! overload renames nothing; and a changed signature fails at load.

use std::hash::Hasher;

use bindwright_emit::c::identifier;
use bindwright_model::{Callee, Function, Item};
use itertools::Itertools;

use crate::{AbiType, Plan, Signature};

impl Plan<'_> {
    /// What every exported symbol starts with, before an underscore.
    pub fn prefix(&self) -> &str {
        self.name.trim_end_matches('_')
    }

    /// `geo_Point_length`: an item's name in C, which its overloads share.
    pub fn short_name(&self, item: Item) -> String {
        let mut path = self.path(item).into_iter().map(identifier).collect_vec();
        if let Item::Function(id) = item {
            let own = path.pop().unwrap_or_default();
            path.push(match self.api.functions[id].callee {
                Callee::Named | Callee::Invoke => own,
                Callee::Constructor { .. } => "new".into(),
                Callee::Copy => "copy".into(),
                Callee::Read(_) => format!("get_{own}"),
                Callee::Write(_) => format!("set_{own}"),
            });
        }
        format!("{}_{}", self.prefix(), path.join("_"))
    }

    /// The symbol for some operation on a type, such as `destroy`.
    pub fn symbol(&self, item: Item, operation: &str) -> String {
        let digest = digest(&format!("{} {operation}", self.identity(item)));
        format!("{}_{}_{digest}", self.short_name(item), identifier(operation))
    }

    pub(crate) fn thunk_symbol(&self, item: Item, function: &Function, abi: &Signature) -> String {
        let types = abi.params.iter().map(|param| &param.ty).chain([&abi.result]);
        let wire = types.map(|ty| self.encode(ty)).join(",");
        let (short, source) = (self.short_name(item), self.identity(item));
        format!("{short}_{}", digest(&format!("{short} {source}{} {wire}", function.signature())))
    }

    /// An item's qualified name, and whatever else tells it from a callback that has the same.
    fn identity(&self, item: Item) -> String {
        let unnamed = self.api.lineage(item).find_map(|item| match item {
            Item::Class(id) => self.api.classes[id].callable.filter(|it| !it.is_named),
            _ => None,
        });
        let number = unnamed.map(|callable| format!(" {}", callable.call.into_raw()));
        self.api.qualified(item) + &number.unwrap_or_default()
    }

    /// Describes a type by names, since ids shift when a library grows.
    fn encode(&self, ty: &AbiType) -> String {
        match ty {
            AbiType::Enum(id) => self.api.qualified(Item::Enum(*id)),
            AbiType::Object(id) => self.api.qualified(Item::Class(*id)),
            AbiType::Union(id) => self.api.qualified(Item::Variant(*id)),
            AbiType::Pointer { to, mutable: true } => format!("{}*", self.encode(to)),
            AbiType::Pointer { to, mutable: false } => format!("{} const*", self.encode(to)),
            AbiType::Scalar(scalar) => scalar.c_name().into(),
            AbiType::Void => "void".into(),
            AbiType::Str => "bw_str".into(),
            AbiType::Slice => "bw_slice".into(),
            AbiType::Error => "bw_error".into(),
            AbiType::Share => "bw_share".into(),
            AbiType::Peer => "bw_peer".into(),
        }
    }
}

fn digest(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    let hash = hasher.finish();
    format!("{:010x}", (hash ^ (hash >> 40)) & 0xff_ffff_ffff)
}
