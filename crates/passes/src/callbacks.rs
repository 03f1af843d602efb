//! Pairs function pointers with their user data, which hosts then never see.
//!
//! The same type may come with user data in one call and without in another. Its `void*` means
//! something to the host only in the second, so the two then become different classes.

use std::collections::HashMap;

use bindwright_model::{
    Api, Class, ClassId, Function, FunctionId, Param, Role, Scalar, Scope, Slot, Type, Value,
};
use itertools::Itertools;

use crate::buffers::USER_DATA;
use crate::hints::Hints;
use crate::words::Words;

/// What a callback is called if its `void*` is something that the caller has handed over.
const DISPOSES: &str = "free destroy destructor dtor del delete deleter release dispose cleanup";

/// How one parameter uses the type of its callback.
#[derive(Clone, PartialEq)]
struct Usage {
    has_data: bool,
    on_error: Option<Value>,
}

pub(crate) fn run(api: &mut Api, hints: &mut Hints) {
    let mut usages = Vec::new();
    for id in api.bound_functions() {
        let function = &api.functions[id];
        let callbacks = function.params.iter().enumerate();
        let callbacks = callbacks.filter_map(|(at, param)| Some((at, param.ty.as_callback()?)));
        let callbacks = callbacks.collect_vec();
        let takers = callbacks.iter().filter(|(_, class)| receiver_of_data(api, *class).is_some());
        let takers = takers.map(|(at, _)| *at).collect_vec();
        let mut served = Vec::new();
        // Those that dispose come last, since they get data only beside another callback.
        for at in takers.iter().copied().sorted_by_key(|at| disposes(&function.params[*at])) {
            let kept = hints.of(id).nullable.clone().unwrap_or_default();
            let data = data_for(api, function, at, &served, &kept);
            served.extend(data.map(|data| (at, data)));
        }
        for (at, class) in callbacks {
            let has_data = served.iter().any(|(callback, _)| *callback == at);
            let on_error = hints.of(id).on_error.clone();
            usages.push((class, id, at, Usage { has_data, on_error }));
        }
        for (at, data) in served.into_iter().unique_by(|(_, data)| *data) {
            let function = &mut api.functions[id];
            function.params[data].role = Role::DataFor(at);
            if !is_named_as_data(&function.params[data]) && !function.params[data].name.is_empty() {
                let slot = Slot::Param(data);
                let reason =
                    format!("{} is user data, which hosts don't see", function.describe(slot));
                let hint = format!("nullable = [{}]", function.hint_name(slot));
                function.contract.guess(reason, hint);
            }
        }
    }
    // The form with user data has the first claim on a name, unless the library gives one out.
    usages.sort_by_key(|(.., usage)| (usage.on_error.is_some(), !usage.has_data));
    let given = api.functions.values().filter_map(|function| function.result.as_callback());
    let plain = Usage { has_data: false, on_error: None };
    let mut forms: HashMap<_, _> = given.map(|id| (id, vec![(plain.clone(), id)])).collect();
    let blank =
        |(id, class): (ClassId, &Class)| Some((id, api.functions[class.callable?.call].clone()));
    let blanks: HashMap<_, _> = api.classes.iter().filter_map(blank).collect();
    for (class, function, at, usage) in usages {
        let known = forms.entry(class).or_default();
        let form = known.iter().find(|(other, _)| *other == usage).map(|(_, form)| *form);
        let form = form.unwrap_or_else(|| {
            let form = match known.is_empty() {
                true => class,
                false => duplicate(api, hints, class, blanks[&class].clone(), function),
            };
            adapt(api, form, &usage);
            known.push((usage, form));
            form
        });
        retype(&mut api.functions[function].params[at].ty, form);
    }
    for callable in api.classes.values().filter_map(|class| class.callable) {
        find_texts(&mut api.functions[callable.call]);
    }
}

fn is_address(param: &Param) -> bool {
    let pointer = param.ty.as_raw_pointer().filter(|_| param.role == Role::Plain);
    // `CURL *` stands for one kind of object, though it is a `void*`.
    let is_bare = ["void", "pointer", "ptr", "data"]
        .iter()
        .any(|word| param.spelling.to_lowercase().contains(word));
    pointer.is_some_and(|pointer| pointer.mutable && *pointer.to == Type::Void) && is_bare
}

fn is_named_as_data(param: &Param) -> bool {
    let name = Words::of(&param.name);
    name.has(USER_DATA) || name.has("ud udata closure baton priv private client payload self state")
}

fn disposes(callback: &Param) -> bool {
    Words::of(&format!("{} {}", callback.name, callback.spelling)).has(DISPOSES)
}

/// Which of a callback's own parameters would get user data.
fn receiver_of_data(api: &Api, class: ClassId) -> Option<usize> {
    let callable = api.classes[class].callable.filter(|callable| callable.is_pointer)?;
    let params = &api.functions[callable.call].params;
    let all = params.iter().positions(|p| is_address(p) || p.role == Role::UserData).collect_vec();
    let named = all.iter().filter(|at| is_named_as_data(&params[**at]));
    match (named.exactly_one(), &all[..]) {
        (Ok(at), _) | (_, [at]) => Some(*at),
        // With several, only a length after the others tells them from it.
        _ => {
            let has_length = |at: &&usize| {
                params.get(**at + 1).is_some_and(|next| next.ty.as_integer().is_some())
            };
            let bare = all.iter().filter(|at| !has_length(at)).exactly_one().ok().copied();
            bare.or_else(|| all.iter().copied().find(|at| Words::of(&params[*at].name).is("data")))
        }
    }
}

/// The user data of the callback at an index. `served` has the callbacks that have some already,
/// and `hinted` the parameters that hosts are to pass.
fn data_for(
    api: &Api,
    function: &Function,
    callback: usize,
    served: &[(usize, usize)],
    hinted: &[Slot],
) -> Option<usize> {
    let (params, class) = (&function.params, function.params[callback].ty.as_callback()?);
    let call = &api.functions[api.classes[class].callable?.call];
    let receiver = &call.params[receiver_of_data(api, class)?];
    let all = params.iter().positions(is_address).filter(|_| function.accessed().is_none());
    let all = all.filter(|at| !hinted.contains(&Slot::Param(*at)));
    let is_taken = |at: &usize| served.iter().any(|(_, data)| data == at);
    // In `each(void *list, void (*visit)(void *item))`, neither is.
    let is_likely = |at: &usize| {
        let own = &params[*at];
        let is_expected = receiver.name.is_empty() || is_named_as_data(receiver);
        is_named_as_data(own)
            || own.name.is_empty()
            || own.name == receiver.name
            || *at == callback + 1 && is_expected
    };
    let free = all.filter(|at| !is_taken(at) && is_likely(at) && !disposes(&params[callback]));
    let rank = |at: &usize| (!is_named_as_data(&params[*at]), at.abs_diff(callback + 1));
    free.min_by_key(rank).or(served.first().map(|(_, data)| *data))
}

/// Another class for the same type, which is named for the function that first needs it.
fn duplicate(
    api: &mut Api,
    hints: &mut Hints,
    original: ClassId,
    mut call: Function,
    user: FunctionId,
) -> ClassId {
    let mut class = api.classes[original].clone();
    let name = format!("{}For_{}", class.decl.host_name(), api.functions[user].decl.name);
    class.decl.name = heck::ToUpperCamelCase::to_upper_camel_case(name.as_str());
    class.decl.rename = None;
    let id = api.classes.alloc(class);
    call.decl.scope = Scope::Class(id);
    call.receiver.iter_mut().for_each(|receiver| receiver.class = id);
    let call = api.functions.alloc(call);
    if let Some(callable) = &mut api.classes[id].callable {
        hints.copy(std::mem::replace(&mut callable.call, call), call);
        callable.is_named = false;
    }
    id
}

fn adapt(api: &mut Api, class: ClassId, usage: &Usage) {
    let data = receiver_of_data(api, class).filter(|_| usage.has_data);
    let Some(callable) = api.classes[class].callable else { return };
    let call = &mut api.functions[callable.call];
    data.inspect(|at| call.params[*at].role = Role::UserData);
    if call.result != Type::Void && usage.on_error.is_some() {
        call.contract.on_error.clone_from(&usage.on_error);
    }
}

fn retype(ty: &mut Type, class: ClassId) {
    match ty {
        Type::Pointer(reference) => retype(&mut reference.to, class),
        _ => *ty = Type::Callback(class),
    }
}

/// `char**` after an integer is a list, and so is each that follows that.
fn find_texts(call: &mut Function) {
    let mut count = None;
    for at in 0..call.params.len() {
        let ty = &call.params[at].ty;
        let text = ty.as_raw_pointer().and_then(|list| list.to.as_raw_pointer());
        match count.filter(|_| text.is_some_and(|text| *text.to == Type::Scalar(Scalar::Char))) {
            Some(by) => {
                call.params[at].role = Role::Texts(by);
                if call.params.get(by).is_some_and(|count: &Param| count.role == Role::Plain) {
                    call.params[by].role = Role::LengthOf(at);
                }
            }
            None => count = ty.as_integer().map(|_| at),
        }
    }
}
