//! The ABI plan: how every value crosses the flat C ABI, decided once for all hosts.
//!
//! [`prune`] marks what has no way across. [`Plan::new`] then lowers what is left: each function to
//! a [`Call`] with its thunks, each class to a [`ClassPlan`], and each scope to the [`Member`]s
//! that hosts show. What the library may call in a host is also an [`Upcall`], the same call in
//! reverse. Shims and back ends spell the plan out and decide nothing.

mod abi;
mod call;
mod callables;
mod class;
mod effects;
mod enums;
mod layouts;
mod lower;
mod members;
mod overloads;
mod prune;
mod subclasses;
mod symbols;
mod upcall;
mod wire;

use std::collections::HashMap;

use bindwright_model::{Api, ClassId, FunctionId, Item, Scope, VariantId};
use indexmap::{IndexMap, IndexSet};

pub use abi::{AbiParam, AbiRole, AbiType, Signature};
pub use call::{Arg, Call, MOST_PARAMS, Omitted, Thunk};
pub use callables::CallablePlan;
pub use class::{Cast, ClassPlan, Storage};
pub use effects::Phase;
pub use layouts::Layouts;
pub use members::{AliasTarget, Binding, Entity, Member, Overloads, Property};
pub use prune::{OUT_OF_REACH, Unit, prune, reject_all};
pub use subclasses::{Derived, Override, Subclass, refused_overrides};
pub use upcall::{Given, Handing, Loan, Reply, Upcall, Word};
pub use wire::{Buffer, Cell, Element, Field, Input, Object, Output, Ownership, TextForm};

pub struct Plan<'a> {
    pub api: &'a Api,
    /// The module's name.
    pub name: String,
    pub calls: IndexMap<FunctionId, Call>,
    /// Bases come before the classes that derive from them. A class's position here is its number
    /// at run time.
    pub classes: IndexMap<ClassId, ClassPlan>,
    /// The fields of each case. A variant comes after those that it contains.
    pub variants: IndexMap<VariantId, Vec<Vec<Field>>>,
    pub layouts: Layouts,
    pub callables: IndexMap<ClassId, CallablePlan>,
    /// For each class of C++ that a host can construct, at least as the base of its own.
    pub subclasses: IndexMap<ClassId, Subclass>,
    pub upcalls: IndexMap<FunctionId, Upcall>,
    selectors: IndexSet<&'a str>,
    /// The scope that hosts see as the module itself, beside the global one.
    outermost: Scope,
    members: HashMap<Scope, Vec<Member>>,
}

impl<'a> Plan<'a> {
    /// Plans a model that has been through [`prune`].
    pub fn new(api: &'a Api, name: &str) -> Self {
        let mut plan = Self {
            api,
            name: name.to_owned(),
            calls: IndexMap::new(),
            classes: IndexMap::new(),
            variants: lower::variants(api),
            layouts: Layouts::default(),
            callables: IndexMap::new(),
            subclasses: IndexMap::new(),
            upcalls: IndexMap::new(),
            selectors: subclasses::selectors(api),
            outermost: members::outermost(api),
            members: HashMap::new(),
        };
        plan.subclasses = subclasses::plan(&plan);
        let planned = |id| Some((id, call::plan(&plan, id).ok()?));
        plan.calls = api.bound_functions().into_iter().filter_map(planned).collect();
        callables::plan(&mut plan);
        plan.upcalls = upcall::plan(&plan);
        plan.classes = class::plan(&plan);
        plan.layouts = Layouts::new(&plan);
        plan.members = members::gather(&plan);
        plan
    }

    /// What a host shows in a scope. `Scope::Root` is the module.
    pub fn members(&self, scope: Scope) -> &[Member] {
        self.members.get(&scope).map_or(&[], Vec::as_slice)
    }

    /// The scope in which hosts show what the source declares in `scope`.
    pub fn host_scope(&self, scope: Scope) -> Scope {
        if scope == self.outermost { Scope::Root } else { scope }
    }

    /// The names from the module down to an item, as hosts nest them.
    pub fn path(&self, item: Item) -> Vec<&'a str> {
        let vanished = self.api.owner(self.outermost);
        let shown = self.api.lineage(item).filter(|item| Some(*item) != vanished);
        let mut path: Vec<_> = shown.map(|item| self.api.decl(item).host_name()).collect();
        path.reverse();
        path
    }

    /// The class that a host's own inherits from.
    pub fn base(&self, class: ClassId) -> Option<ClassId> {
        self.classes[&class].upcasts.first().map(|cast| cast.to)
    }

    /// The class and those that a host's own inherits from, nearest first.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.base(*class))
    }

    /// A class's number at run time.
    pub fn class_number(&self, class: ClassId) -> usize {
        self.classes.get_index_of(&class).expect("only bound classes appear in the plan")
    }
}
