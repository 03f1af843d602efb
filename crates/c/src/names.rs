//! C has one namespace, so one allocator names everything in the header.

use std::collections::HashMap;

use bindwright_emit::Names;
use bindwright_emit::c::{identifier, is_reserved};
use bindwright_model::{ClassId, EnumId, FunctionId, Item, VariantId};
use bindwright_plan::{Call, Plan};
use bindwright_shim::TypeNames;
use itertools::Itertools;

/// What `common.h` declares, after the prefix.
const COMMON: &str =
    "error error_free str str_of string string_data string_of string_free slice slice_free";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    Item(Item),
    /// An enumerator or a tag, by its position.
    Case(Item, usize),
    /// The function that frees a class or a variant.
    Free(Item),
    Cast {
        from: ClassId,
        to: ClassId,
        mutable: bool,
    },
    FromError(ClassId),
    /// The thunk that takes this many arguments.
    Thunk(FunctionId, usize),
}

pub(crate) struct CNames<'a> {
    prefix: &'a str,
    given: HashMap<Named, String>,
    scope: Names,
}

impl<'a> CNames<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let (api, prefix) = (plan.api, plan.prefix());
        let scope = Names::reserving(COMMON.split(' ').map(|name| format!("{prefix}_{name}")));
        let mut names = Self { prefix, given: HashMap::new(), scope };

        let is_named = |item: &Item| {
            !matches!(item, Item::Namespace(_) | Item::Function(_) | Item::Variable(_))
                && !matches!(item, Item::Class(id) if api.classes[*id].callable.is_some())
                && api.decl(*item).is_bound()
        };
        let items = api.items().into_iter().filter(is_named).collect_vec();
        names.give(items.iter().map(|&item| (Named::Item(item), plan.short_name(item))).collect());
        // These come before the library's functions, so that `_free` never means anything else.
        names.give(items.iter().flat_map(|&item| names.parts(plan, item)).collect());
        let (written, implied): (Vec<_>, Vec<_>) = crate::calls(plan).partition(|call| {
            let function = &api.functions[call.function];
            !function.implicit && function.accessed().is_none()
        });
        let overloads = crate::calls(plan).counts_by(|call| overload_set(plan, call.function));
        for calls in [written, implied] {
            let is_overloaded = |call: &Call| overloads[&overload_set(plan, call.function)] > 1;
            names.give(calls.iter().flat_map(|c| thunks(plan, c, is_overloaded(c))).collect());
        }
        names
    }

    fn give(&mut self, wanted: Vec<(Named, String)>) {
        let (keys, wanted): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        self.given.extend(keys.into_iter().zip(self.scope.take_all(&wanted, &wanted)));
    }

    /// The names that are made from a type's.
    fn parts(&self, plan: &Plan, item: Item) -> Vec<(Named, String)> {
        let case = |(index, name): (usize, &String)| (Named::Case(item, index), identifier(name));
        let free = (Named::Free(item), "free".to_owned());
        let parts = match item {
            Item::Enum(id) => plan.api.enums[id]
                .enumerators
                .iter()
                .map(|e| &e.name)
                .enumerate()
                .map(case)
                .collect(),
            Item::Variant(id) => {
                let cases = plan.api.variants[id].cases.iter().map(|case| &case.name);
                cases.enumerate().map(case).chain([free]).collect()
            }
            Item::Class(from) => {
                let class = &plan.classes[&from];
                let mut parts = Vec::from_iter(class.free.as_ref().map(|_| free));
                for to in class.upcasts.iter().chain(&class.downcasts).map(|cast| cast.to) {
                    let target = &self.class(to)[self.prefix.len() + 1..];
                    let cast = |mutable| Named::Cast { from, to, mutable };
                    parts.push((cast(true), format!("as_{target}")));
                    parts.push((cast(false), format!("as_const_{target}")));
                }
                if plan.api.classes[from].exception.is_some() {
                    parts.push((Named::FromError(from), "from_error".into()));
                }
                parts
            }
            _ => Vec::new(),
        };
        let owner = self.item(item).trim_end_matches('_');
        parts.into_iter().map(|(key, part)| (key, format!("{owner}_{part}"))).collect()
    }

    pub fn get(&self, named: Named) -> &str {
        &self.given[&named]
    }

    pub fn item(&self, item: Item) -> &str {
        self.get(Named::Item(item))
    }

    /// A name from `common.h`.
    pub fn common(&self, name: &str) -> String {
        format!("{}_{name}", self.prefix)
    }

    /// A parameter's name, made safe from keywords, macros and the types that its function uses.
    pub fn param(&self, name: &str) -> String {
        let is_typelike = name.ends_with("_t") || name.starts_with(&self.common(""));
        let is_macrolike = name == "memset" || !name.chars().any(char::is_lowercase);
        if is_reserved(name) || is_typelike || is_macrolike {
            format!("{name}_")
        } else {
            name.into()
        }
    }
}

fn overload_set(plan: &Plan, id: FunctionId) -> (String, String, bool) {
    let item = Item::Function(id);
    (plan.short_name(item), plan.api.qualified(item), plan.api.functions[id].accessed().is_some())
}

fn thunks(plan: &Plan, call: &Call, is_overloaded: bool) -> Vec<(Named, String)> {
    let mut name = plan.short_name(Item::Function(call.function));
    if is_overloaded {
        name = format!("{name}_{}", plan.overload_suffix(call.function));
        if has_mutable_twin(plan, call) {
            name.push_str("_const");
        }
    }
    let named = call.thunks.iter().map(|thunk| {
        let name = match call.args.get(thunk.arity) {
            Some(omitted) => format!("{name}_default_{}", omitted.name),
            None => name.clone(),
        };
        (Named::Thunk(call.function, thunk.arity), name)
    });
    named.collect()
}

/// Whether only `const` tells a method from one of its overloads.
fn has_mutable_twin(plan: &Plan, call: &Call) -> bool {
    let decl = &plan.api.functions[call.function].decl;
    let is_twin = |other: &Call| {
        let theirs = &plan.api.functions[other.function].decl;
        other.receiver.is_some_and(|receiver| receiver.mutable)
            && (theirs.scope, &theirs.name) == (decl.scope, &decl.name)
            && plan.overload_suffix(other.function) == plan.overload_suffix(call.function)
    };
    call.receiver.is_some_and(|receiver| !receiver.mutable) && crate::calls(plan).any(is_twin)
}

impl TypeNames for CNames<'_> {
    fn class(&self, class: ClassId) -> String {
        self.item(Item::Class(class)).into()
    }

    fn enumeration(&self, enumeration: EnumId) -> String {
        self.item(Item::Enum(enumeration)).into()
    }

    fn union(&self, variant: VariantId) -> String {
        self.item(Item::Variant(variant)).into()
    }

    fn fixed(&self, name: &str) -> String {
        self.common(if name == "slice" { "string" } else { name })
    }
}
