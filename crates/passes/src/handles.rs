//! Makes classes of C APIs. A handle is an incomplete struct, or one with a create/destroy pair.

use std::collections::HashMap;

use bindwright_model::{Api, Callee, ClassId, Function, FunctionId, Language, Scope, Skip, Slot};
use itertools::Itertools;

use crate::conventions::{ACQUIRE, Action, COPY, CREATE, DESTROY, Vocabulary, is_free, out_class};
use crate::hints::Hints;
use crate::words::Words;

/// Words that say that a result already existed.
const EXISTING: &str = "get default global shared instance current static singleton";

/// A function that makes an object, which comes out through `slot`.
struct Creator {
    function: FunctionId,
    slot: Slot,
    action: Action,
}

pub(crate) fn run(api: &mut Api, hints: &Hints) {
    if api.language == Language::Rust {
        return;
    }
    let vocabulary = Vocabulary::new(api);
    let mut creators: HashMap<ClassId, Vec<Creator>> = HashMap::new();
    let mut users: HashMap<ClassId, Vec<FunctionId>> = HashMap::new();
    let mut has_methods = Vec::new();
    for id in api.bound_functions() {
        let function = &api.functions[id];
        if let (Scope::Class(class), false) = (function.decl.scope, function.implicit) {
            has_methods.push(class);
        } else if is_free(function) {
            let first = function.params.first().filter(|param| param.ty.as_pointer().is_some());
            if let Some(class) = first.and(function.class_in(Slot::Param(0))) {
                users.entry(class).or_default().push(id);
            }
            for (class, creator) in creations(function, id) {
                creators.entry(class).or_default().push(creator);
            }
        }
    }
    for class in api.class_ids() {
        let (creators, users) = (creators.remove(&class), users.remove(&class));
        let (creators, users) = (creators.unwrap_or_default(), users.unwrap_or_default());
        let traits = &api.classes[class].traits;
        let is_c_like = traits.aggregate && !has_methods.contains(&class);
        if traits.size.is_some() && (!is_c_like || creators.is_empty()) {
            continue;
        }
        let destructor = destructor(api, &vocabulary, hints, class, &users, &creators);
        if traits.size.is_none() || destructor.is_some() {
            api.classes[class].is_handle = true;
            api.classes[class].is_plain = false;
            api.classes[class].destructor = destructor;
            name_methods(api, &vocabulary, class, &users);
        }
        if let Some(destructor) = destructor {
            own_results(api, &vocabulary, hints, class, destructor, &creators);
        }
    }
    protect_fields(api);
}

fn creations(function: &Function, id: FunctionId) -> Vec<(ClassId, Creator)> {
    let returned = function.result.as_raw_pointer().and(function.result.pointee_class());
    let returned = returned.map(|(class, _)| (class, Slot::Result));
    let params = function.params.iter().enumerate();
    let filled =
        params.filter_map(|(index, param)| Some((out_class(&param.ty)?, Slot::Param(index))));
    let creator = |(class, slot)| {
        let action =
            [CREATE, ACQUIRE, COPY].iter().find_map(|verbs| Action::find(function, verbs))?;
        let is_new =
            !action.before.has(EXISTING) && !action.after.is(EXISTING) || action.is(CREATE);
        is_new.then_some((class, Creator { function: id, slot, action }))
    };
    returned.into_iter().chain(filled).filter_map(creator).collect()
}

/// The function of one parameter that is most surely the end of a handle.
fn destructor(
    api: &Api,
    vocabulary: &Vocabulary,
    hints: &Hints,
    class: ClassId,
    users: &[FunctionId],
    creators: &[Creator],
) -> Option<FunctionId> {
    let rank = |id: &FunctionId| {
        let function = &api.functions[*id];
        let hinted = hints.of(*id).destroys.as_ref().map(|slots| slots.contains(&Slot::Param(0)));
        let mut actions = DESTROY
            .iter()
            .enumerate()
            .filter_map(|(rank, verbs)| Some((rank, Action::find(function, verbs)?)));
        let named = actions.find(|(_, action)| {
            vocabulary.is_only_about(action, class)
                || creators.iter().any(|c| c.action.stem() == action.stem())
        });
        let rank = match hinted {
            _ if function.params.len() != 1 => None,
            Some(destroys) => destroys.then_some(0),
            // A weak verb ends only what the API also creates.
            None => {
                named.map(|(rank, _)| rank + 1).filter(|rank| *rank < 3 || !creators.is_empty())
            }
        };
        Some((rank?, function.decl.name.len(), *id))
    };
    users
        .iter()
        .filter_map(rank)
        .min_by_key(|(rank, length, _)| (*rank, *length))
        .map(|(.., id)| id)
}

fn own_results(
    api: &mut Api,
    vocabulary: &Vocabulary,
    hints: &Hints,
    class: ClassId,
    destructor: FunctionId,
    creators: &[Creator],
) {
    let ending = DESTROY.iter().find_map(|verbs| Action::find(&api.functions[destructor], verbs));
    let mut constructors = Vec::new();
    for Creator { function: id, slot, action } in creators {
        let function = &api.functions[*id];
        let is_its_pair = ending.as_ref().is_some_and(|ending| ending.stem() == action.stem());
        // What is made inside another object may be freed with it.
        let containers = function.params.iter().filter_map(|param| param.ty.pointee_class());
        let mut containers =
            containers.filter(|(other, mutable)| *mutable && !api.classes[*other].is_plain);
        let stands_alone = action.is(COPY)
            || containers.all(|(other, _)| other != class && (is_its_pair || action.is(ACQUIRE)));
        let hinted = hints.of(*id).owned.as_ref().map(|slots| slots.contains(slot));
        if !hinted.unwrap_or(stands_alone) {
            continue;
        }
        let reason = format!(
            "{} is owned, and `{}` frees it",
            function.describe(*slot),
            api.functions[destructor].decl.name
        );
        let contract = &mut api.functions[*id].contract;
        contract.owned.push(*slot);
        if hinted.is_none() {
            contract.guess(reason, "owned = []");
        }
        if *slot == Slot::Result && !action.is(COPY) {
            let is_plainest = is_its_pair || vocabulary.is_only_about(action, class);
            constructors.push((
                !is_plainest,
                !is_its_pair,
                api.functions[*id].decl.name.len(),
                *id,
            ));
        }
    }
    // Others stay functions, since two with the same parameters may make different things.
    let is_only = constructors.len() == 1;
    let best = constructors.into_iter().min_by_key(|(a, b, length, _)| (*a, *b, *length));
    if let Some((.., id)) = best.filter(|(is_special, ..)| !is_special || is_only) {
        api.functions[id].contract.constructs = Some(class);
    }
}

fn name_methods(api: &mut Api, vocabulary: &Vocabulary, class: ClassId, users: &[FunctionId]) {
    let is_method = |id: &&FunctionId| {
        Some(**id) != api.classes[class].destructor
            && api.functions[**id].params[0].ty.pointee_class().is_some()
    };
    let name = |id: &FunctionId| {
        let function = &api.functions[*id];
        (*id, vocabulary.short_name(function, class).0.join("_"), function.decl.name.clone())
    };
    let methods = users.iter().filter(is_method).map(name).collect_vec();
    let distinct = methods.iter().map(|(_, short, full)| (short, full)).unique();
    let claims = distinct.map(|(short, _)| short).counts();
    for (id, short, full) in &methods {
        let function = &mut api.functions[*id];
        let name = if claims[short] == 1 { short.clone() } else { Words::of(full).0.join("_") };
        function.contract.method_name = Some(function.decl.rename.clone().unwrap_or(name));
    }
}

/// The library allocates and frees what a handle's pointers point at.
fn protect_fields(api: &mut Api) {
    for function in api.functions.values_mut() {
        let of_handle =
            function.receiver.is_some_and(|receiver| api.classes[receiver.class].is_handle);
        let sets_pointer = function.params.last().is_some_and(|param| {
            param.ty.as_pointer().is_some_and(|pointer| *pointer.to != bindwright_model::Type::Void)
        });
        if of_handle && sets_pointer && matches!(function.callee, Callee::Write(_)) {
            function.decl.reject(Skip::new("the library manages a handle's pointers"));
        }
    }
}
