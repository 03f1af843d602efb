//! Marks what can't be bound: first what has no wire shape, then what the toolchain rejects.

use bindwright_model::{Api, ClassId, Function, FunctionId, Guess, Item, Scope, Skip, Slot};

use crate::{call, lower, members};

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
    /// Whatever else a type needs, without which it can't be bound at all.
    Type(Item),
}

/// Takes out of the model a unit that doesn't compile or link. Call [`prune`] afterwards.
pub fn reject(api: &mut Api, unit: Unit, skip: Skip) {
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
        if !changed {
            return;
        }
    }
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
        Item::Variant(id) => lower::cases(api, &api.variants[id]).map(drop),
        Item::Alias(id) => {
            members::alias_target(api, &api.aliases[id].target).map(drop).map_err(it_is)
        }
        _ => Ok(()),
    }
}
