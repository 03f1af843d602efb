//! Marks what can't be bound: first what has no wire shape, then what the toolchain rejects.

use std::collections::HashSet;

use bindwright_model::{Api, ClassId, Function, FunctionId, Guess, Item, Scope, Skip, Slot};

use crate::subclasses::{Hierarchy, is_only_for_subclasses};
use crate::{call, callables, lower, members};

/// Why a member is skipped that no program could have used.
pub const OUT_OF_REACH: &str = "it is protected, and its class has no subclasses";

/// A piece of the shim that can be left out alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// The thunk that takes all of a function's arguments.
    Function(FunctionId),
    /// The thunk that leaves the parameter at this index to its default.
    Default(FunctionId, usize),
    /// The thunks that destroy a class.
    Destructor(ClassId),
    Upcast {
        from: ClassId,
        to: ClassId,
    },
    /// The thunks that cast down to a class.
    Downcast(ClassId),
    /// What confirms that a class is laid out as a C struct of its fields is.
    Layout(ClassId),
    /// The offset of the field that a function touches.
    Offset(FunctionId),
    /// What every override of a method calls.
    Upcall(FunctionId),
    /// The shim's subclass of a class.
    Subclass(ClassId),
    /// The thunks that construct it with one of the class's constructors.
    Derived(FunctionId),
    /// One of its overrides.
    Override(ClassId, FunctionId),
    /// Whatever else a type needs, without which it can't be bound at all.
    Type(Item),
}

/// Takes out of the model the units that don't compile or link. Call [`prune`] afterwards.
pub fn reject_all(api: &mut Api, mut units: Vec<(Unit, Skip)>) {
    // Such a unit needs much else, so it is to blame only once the rest is sound.
    let is_late = |(unit, _): &(Unit, Skip)| matches!(unit, Unit::Derived(_) | Unit::Subclass(_));
    if !units.iter().all(is_late) {
        units.retain(|unit| !is_late(unit));
    }
    units.into_iter().for_each(|(unit, skip)| reject(api, unit, skip));
}

fn reject(api: &mut Api, unit: Unit, skip: Skip) {
    match unit {
        Unit::Function(id) => api.functions[id].decl.reject(skip),
        Unit::Default(id, index) => {
            let function = &mut api.functions[id];
            function.params[index].default = None;
            let param = function.describe(Slot::Param(index));
            let reason = format!("{param} must be given, since with its default {}", skip.reason);
            function.contract.guesses.push(Guess { reason, hint: None });
        }
        Unit::Destructor(id) => {
            api.classes[id].traits.destructible = false;
            api.classes[id].destructor = None;
        }
        Unit::Upcast { from, to } => api.classes[from].bases.retain(|base| *base != to),
        Unit::Downcast(id) => api.classes[id].traits.polymorphic = false,
        Unit::Layout(id) => api.classes[id].traits.has_identity = true,
        Unit::Offset(id) => {
            let field = |f: &Function| (f.decl.scope, f.only_touches.clone());
            let refused = field(&api.functions[id]);
            let alike = api.functions.values_mut().filter(|function| field(function) == refused);
            alike.for_each(|function| function.only_touches = None);
        }
        Unit::Upcall(id) => {
            api.functions[id]
                .dispatch
                .iter_mut()
                .for_each(|it| it.refusal = Some(skip.reason.clone()));
        }
        Unit::Derived(id) => match api.functions[id].decl.scope {
            Scope::Class(class) if !is_only_for_subclasses(api, &api.functions[id]) => {
                reject(api, Unit::Subclass(class), skip);
            }
            _ => api.functions[id].decl.reject(skip),
        },
        Unit::Subclass(id) => api.classes[id].underivable = Some(skip.reason),
        Unit::Override(class, id) => api.classes[class].unoverridable.push((id, skip.reason)),
        Unit::Type(item) => api.decl_mut(item).reject(skip),
    }
}

/// Skips every declaration that can't cross the ABI, or that needs one that is skipped.
pub fn prune(api: &mut Api) {
    loop {
        let mut changed = false;
        for item in api.items() {
            if api.decl(item).is_bound()
                && let Err(skip) = check(api, item)
            {
                api.decl_mut(item).reject(skip);
                changed = true;
            }
        }
        let unreachable = if changed { Vec::new() } else { without_subclasses(api) };
        if !changed && unreachable.is_empty() {
            return;
        }
        unreachable.into_iter().for_each(|(item, skip)| api.decl_mut(item).reject(skip));
    }
}

/// What is for subclasses, where there can be none.
fn without_subclasses(api: &Api) -> Vec<(Item, Skip)> {
    let hierarchy = Hierarchy::new(api);
    let (mut found, mut open) = (Vec::new(), HashSet::new());
    for (id, function) in api.functions.iter().filter(|(_, function)| function.decl.is_bound()) {
        let Scope::Class(class) = function.decl.scope else { continue };
        match function.is_constructor().then(|| hierarchy.obstacle(class)) {
            Some(None) => open.extend(api.ancestry(class)),
            Some(Some(why)) if is_only_for_subclasses(api, function) => {
                let reason = format!("it is for subclasses, and a host can have none: {why}");
                found.push((Item::Function(id), Skip::new(reason)));
            }
            _ => {}
        }
    }
    let is_shut = |item: &Item| {
        let decl = api.decl(*item);
        let is_open = matches!(decl.scope, Scope::Class(class) if open.contains(&class));
        decl.is_protected && decl.is_bound() && !is_open
    };
    let shut = api.items().into_iter().filter(is_shut);
    shut.map(|item| (item, Skip::new(OUT_OF_REACH))).chain(found).collect()
}

fn check(api: &Api, item: Item) -> Result<(), Skip> {
    let scope = api.decl(item).scope;
    if let Some(owner) = api.owner(scope)
        && let Some(skip) = &api.decl(owner).skip
    {
        return Err(match scope {
            Scope::Class(_) => Skip::new(format!("`{}` is skipped", api.qualified(owner))),
            _ => skip.clone(),
        });
    }
    let it_is = |what| Skip::new(format!("it is {what}"));
    match item {
        Item::Function(id) => {
            let function = &api.functions[id];
            let helper =
                function.contract.requires.filter(|id| !api.functions[*id].decl.is_bound());
            if let Some(predicate) = helper {
                let name = api.qualified(Item::Function(predicate));
                return Err(Skip::new(format!("it requires `{name}`, which is skipped")));
            }
            match function.accessed().and_then(|id| api.variables[id].decl.skip.clone()) {
                Some(skip) => Err(skip),
                None => call::lower(api, function).map(drop),
            }
        }
        Item::Variable(id) if api.variables[id].shape().0.iter().product::<u64>() >= 1 << 31 => {
            Err(it_is("an array with more elements than Java and C# can index".into()))
        }
        Item::Variable(id) => {
            let getter = api.variables[id].getter.map(|id| &api.functions[id].decl);
            getter.and_then(|decl| decl.skip.clone()).map_or(Ok(()), Err)
        }
        Item::Class(id) if api.classes[id].callable.is_some() => callables::check(api, id),
        Item::Variant(id) => lower::cases(api, &api.variants[id]).map(drop),
        Item::Alias(id) => {
            members::alias_target(api, &api.aliases[id].target).map(drop).map_err(it_is)
        }
        _ => Ok(()),
    }
}
