//! What a host's subclass of each class overrides, and whether the shim needs a subclass for that.

use std::collections::HashMap;

use bindwright_model::{
    Api, Callee, ClassId, Function, FunctionId, Item, Language, Scope, Virtual,
};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use crate::{Plan, upcall};

#[derive(Clone, Debug)]
pub struct Subclass {
    /// Its virtual methods, in the order of a host's table.
    pub slots: Vec<Override>,
    /// Without this, a host's subclass has an object of the class itself.
    pub derived: Option<Derived>,
}

/// The shim's subclass.
#[derive(Clone, Debug)]
pub struct Derived {
    pub name: String,
    /// `void f(void *)`, which frees one by the address of its base.
    pub free: String,
}

#[derive(Clone, Debug)]
pub struct Override {
    /// The method that it would override: the one that the class itself runs, if any.
    pub function: FunctionId,
    /// Whether a host must override it.
    pub is_pure: bool,
    /// Why a host can't. It completes "it can't be overridden, since ...".
    pub obstacle: Option<String>,
}

/// The slots of every class of C++, and whether the shim can derive from it.
pub(crate) struct Hierarchy<'a> {
    api: &'a Api,
    slots: HashMap<ClassId, Vec<Override>>,
}

fn dispatch(api: &Api, id: FunctionId) -> &Virtual {
    api.functions[id].dispatch.as_ref().expect("only a virtual method has a slot")
}

pub(crate) fn selectors(api: &Api) -> IndexSet<&str> {
    api.functions.values().filter_map(|f| Some(f.dispatch.as_ref()?.selector.as_str())).collect()
}

/// Whether a constructor makes nothing but a base.
pub(crate) fn is_only_for_subclasses(api: &Api, function: &Function) -> bool {
    let made = function.result.object_class().filter(|_| function.is_constructor());
    made.map(|class| &api.classes[class].traits).is_some_and(|traits| {
        function.decl.is_protected || traits.is_abstract || traits.has_protected_destructor
    })
}

/// Whether the objects of one class have just one of a base, however many paths lead to it.
fn has_virtually(api: &Api, class: ClassId, base: ClassId) -> bool {
    let ancestry = api.ancestry(class);
    let mut shared = ancestry.iter().flat_map(|each| &api.classes[*each].virtual_bases);
    shared.any(|shared| api.ancestry(*shared).contains(&base))
}

impl<'a> Hierarchy<'a> {
    pub fn new(api: &'a Api) -> Self {
        let declared = api.functions.iter().filter(|(_, function)| function.is_virtual());
        let mut declared = declared.map(|(id, f)| (f.decl.scope, id)).into_group_map();
        let mut classes = api.class_ids();
        classes.retain(|_| api.language == Language::Cpp);
        classes.sort_by_cached_key(|id| api.ancestry(*id).len());
        let mut overriders: HashMap<ClassId, IndexMap<&str, Vec<FunctionId>>> = HashMap::new();
        let (mut slots, mut obstacles) = (HashMap::new(), HashMap::new());
        for class in classes {
            let mut own: IndexMap<&str, Vec<FunctionId>> = IndexMap::new();
            let bases = api.classes[class].bases.iter().filter_map(|base| overriders.get(base));
            for (selector, functions) in bases.flatten() {
                own.entry(selector).or_default().extend(functions);
            }
            for id in declared.remove(&Scope::Class(class)).unwrap_or_default() {
                own.insert(&dispatch(api, id).selector, vec![id]);
            }
            own.values_mut().for_each(|functions| drop_dominated(api, functions));
            let planned = own.values().map(|functions| slot(api, class, functions, &mut obstacles));
            slots.insert(class, planned.collect());
            overriders.insert(class, own);
        }
        Self { api, slots }
    }

    /// Why no host can have a subclass of it.
    pub fn obstacle(&self, id: ClassId) -> Option<String> {
        let (api, class) = (self.api, &self.api.classes[id]);
        let Some(slots) = self.slots.get(&id) else { return Some("it is not of C++".into()) };
        let traits = &class.traits;
        let reason = match () {
            () if traits.is_final || traits.is_union => "it is final",
            () if class.exception.is_some() => "it is an exception",
            () if class.is_handle || class.callable.is_some() => "only the library makes one",
            () if !traits.destructible && !traits.has_protected_destructor => {
                "nothing else can destroy one"
            }
            () => {
                let unmet = slots.iter().filter(|slot| slot.is_pure).find_map(|slot| {
                    let name = api.qualified(Item::Function(slot.function));
                    Some(format!(
                        "the pure `{name}` can't be overridden, since {}",
                        slot.obstacle.as_ref()?
                    ))
                });
                return unmet.or_else(|| class.underivable.clone());
            }
        };
        Some(reason.into())
    }
}

/// Leaves one of each method, and none that another overrides through a virtual base.
fn drop_dominated(api: &Api, functions: &mut Vec<FunctionId>) {
    let class = |id: FunctionId| api.functions[id].receiver.map(|receiver| receiver.class);
    let dominates = |over: FunctionId, under: FunctionId| {
        class(over).zip(class(under)).is_some_and(|(a, b)| a != b && has_virtually(api, a, b))
    };
    let all = functions.iter().copied().unique().collect_vec();
    *functions = all.clone();
    functions.retain(|under| !all.iter().any(|over| dominates(*over, *under)));
}

/// `obstacles` remembers each function's own.
fn slot(
    api: &Api,
    class: ClassId,
    functions: &[FunctionId],
    obstacles: &mut HashMap<FunctionId, Option<String>>,
) -> Override {
    let (pure, defined): (Vec<_>, Vec<_>) =
        functions.iter().copied().partition(|id| dispatch(api, *id).is_pure);
    let function = defined.first().copied().unwrap_or(functions[0]);
    let refused = api.classes[class].unoverridable.iter().find(|(id, _)| *id == function);
    let obstacle = match refused {
        _ if functions.iter().any(|id| dispatch(api, *id).is_final) => Some("it is final".into()),
        _ if defined.len() > 1 && pure.is_empty() => Some("two bases each have their own".into()),
        Some((_, reason)) => Some(reason.clone()),
        None => {
            let own = || upcall::reverse(api, &api.functions[function]).err();
            obstacles.entry(function).or_insert_with(own).clone()
        }
    };
    Override { function, is_pure: !pure.is_empty(), obstacle }
}

pub(crate) fn plan(plan: &Plan) -> IndexMap<ClassId, Subclass> {
    let (api, hierarchy) = (plan.api, Hierarchy::new(plan.api));
    let constructors = api.functions.values().filter(|f| f.is_constructor() && f.decl.is_bound());
    let mut needs = IndexMap::new();
    for constructor in constructors.filter(|_| api.language == Language::Cpp) {
        if let Some(class) = constructor.result.object_class() {
            *needs.entry(class).or_default() |= is_only_for_subclasses(api, constructor);
        }
    }
    let subclass = |(class, is_needed): (ClassId, bool)| {
        let (mut slots, obstacle) = (hierarchy.slots[&class].clone(), hierarchy.obstacle(class));
        let name = api.qualified(Item::Class(class));
        for slot in slots.iter_mut().filter(|slot| slot.obstacle.is_none()) {
            slot.obstacle = obstacle.as_ref().map(|why| format!("`{name}` has no subclass: {why}"));
        }
        let is_needed = is_needed || api.classes[class].traits.polymorphic;
        let derived = (is_needed && obstacle.is_none()).then(|| Derived {
            name: plan.symbol(Item::Class(class), "derived"),
            free: plan.symbol(Item::Class(class), "free derived"),
        });
        (class, Subclass { slots, derived })
    };
    needs.into_iter().map(subclass).collect()
}

/// A virtual base to which a class's own constructors may pass arguments, as a subclass's can't.
fn bypassed_base(api: &Api, id: ClassId, constructors: &Constructors) -> Option<ClassId> {
    let written = |id: ClassId| constructors.get(&Scope::Class(id)).into_iter().flatten();
    written(id).next()?;
    let shared = api.ancestry(id).into_iter().flat_map(|each| &api.classes[each].virtual_bases);
    shared.copied().find(|base| written(*base).any(|constructor| !constructor.params.is_empty()))
}

type Constructors<'a> = HashMap<Scope, Vec<&'a Function>>;

/// For the report: the classes and methods that C++ could derive from or override, and no host can,
/// or not in every way.
pub fn refused_overrides(api: &Api) -> HashMap<Item, String> {
    let hierarchy = Hierarchy::new(api);
    let written = |f: &&Function| matches!(f.callee, Callee::Constructor { .. }) && !f.implicit;
    let constructors = api.functions.values().filter(written).into_group_map_by(|f| f.decl.scope);
    let mut refused = HashMap::new();
    for (&id, slots) in &hierarchy.slots {
        let class = &api.classes[id];
        if let Some(why) = class.underivable.as_ref().filter(|_| !class.traits.is_abstract) {
            refused.insert(Item::Class(id), format!("a host can't override its methods: {why}"));
        } else if let Some(base) = bypassed_base(api, id, &constructors) {
            let base = api.qualified(Item::Class(base));
            let note = format!("a host's subclass default-constructs the virtual base `{base}`");
            refused.insert(Item::Class(id), note);
        }
        let is_own = |slot: &&Override| api.functions[slot.function].decl.scope == Scope::Class(id);
        for slot in slots.iter().filter(is_own).filter(|s| !dispatch(api, s.function).is_final) {
            let why =
                slot.obstacle.as_ref().map(|why| format!("it can't be overridden, since {why}"));
            refused.extend(why.map(|why| (Item::Function(slot.function), why)));
        }
    }
    refused
}

impl Plan<'_> {
    /// The shim's subclass of a class.
    pub fn derived(&self, class: ClassId) -> Option<&Derived> {
        self.subclasses.get(&class)?.derived.as_ref()
    }

    /// A number that is equal for two methods of which one would override the other.
    pub fn selector(&self, function: FunctionId) -> Option<usize> {
        let dispatch = self.api.functions[function].dispatch.as_ref()?;
        self.selectors.get_index_of(dispatch.selector.as_str())
    }

    /// What to tell a host's subclass that has a method for a slot, or has none, if that is wrong.
    pub fn complaint(&self, slot: &Override) -> Option<String> {
        let function = &self.api.functions[slot.function];
        let name = self.api.qualified(Item::Function(slot.function)) + &function.signature();
        match &slot.obstacle {
            Some(why) => Some(format!("can't override {name}, since {why}")),
            None => slot.is_pure.then(|| format!("must override {name}, which is pure virtual")),
        }
    }
}
