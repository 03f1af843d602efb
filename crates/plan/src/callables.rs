//! The types of callbacks: which of them hosts give, and which they get.

use std::collections::HashSet;

use bindwright_model::{Api, Callee, ClassId, Function, Item, Skip};

use crate::{Arg, Call, Input, Output, Plan, call, upcall};

/// The shim is compiled with about this many functions that stand for callables with no user data.
const SEATS_IN_ALL: usize = 2048;
const SEATS_PER_TYPE: std::ops::RangeInclusive<usize> = 16..=256;

#[derive(Clone, Debug)]
pub struct CallablePlan {
    /// It is among the plan's calls only if the library gives a host one of these.
    pub call: Call,
    pub is_pointer: bool,
    /// If a host gives one: `bool f(bw_peer *, bool has_data, void *target, bw_error **)`, which
    /// sets the callback at `target`.
    pub bind: Option<String>,
    /// If it goes both ways: `bw_peer *f(void *)`, which gives null for one of the library's own.
    pub peer_of: Option<String>,
    /// How many can be in use at once with no user data to tell them apart.
    pub seats: usize,
}

fn call_of(api: &Api, class: ClassId) -> &Function {
    &api.functions[api.classes[class].callable.expect("only a callback's class is asked").call]
}

/// Whether the library could call a host's. The error completes "it is ...".
pub(crate) fn can_be_taken(api: &Api, class: ClassId) -> Result<(), String> {
    let reversed = upcall::reverse(api, call_of(api, class));
    reversed.map(drop).map_err(|why| format!("a callback, and {why}"))
}

/// Whether a host could call the library's.
pub(crate) fn can_be_given(api: &Api, class: ClassId) -> Result<(), String> {
    let call = call_of(api, class);
    let lowered = call.decl.skip.clone().map_or_else(|| call::lower(api, call), Err);
    let (args, _) = lowered.map_err(|skip| format!("a callback, and {}", skip.reason))?;
    let is_lost = |arg: &Arg| matches!(arg.input, Input::Texts(_) | Input::UserData | Input::Null);
    match args.iter().any(is_lost) {
        true => Err("a callback that only the library can call".into()),
        false => Ok(()),
    }
}

/// Checks that it can cross in one direction at least.
pub(crate) fn check(api: &Api, class: ClassId) -> Result<(), Skip> {
    let reversed = upcall::reverse(api, call_of(api, class)).map(drop).map_err(Skip::new);
    reversed.or_else(|skip| can_be_given(api, class).map_err(|_| skip))
}

/// Moves each callback's own call out of the plan's, unless a host can make it.
pub(crate) fn plan(plan: &mut Plan) {
    let api = plan.api;
    let (mut taken, mut given, mut seated) = (HashSet::new(), HashSet::new(), HashSet::new());
    for call in plan.calls.values() {
        let function = &api.functions[call.function];
        for (index, arg) in call.args.iter().enumerate() {
            let Input::Callback(class) = arg.input else { continue };
            taken.insert(class);
            seated.extend((!call.has_data(index)).then_some(class));
            let is_reversed = function.is_virtual() || function.callee == Callee::Invoke;
            given.extend((is_reversed && can_be_given(api, class).is_ok()).then_some(class));
        }
        if let Output::Callback(class) = call.output {
            given.insert(class);
        }
    }
    seated.retain(|class| api.classes[*class].callable.is_some_and(|it| it.is_pointer));
    let seats = SEATS_IN_ALL / seated.len().next_power_of_two();
    let seats = seats.clamp(*SEATS_PER_TYPE.start(), *SEATS_PER_TYPE.end());
    let mut uncalled = HashSet::new();
    for (id, class) in api.classes.iter() {
        let Some(callable) = class.callable else { continue };
        let Some(call) = plan.calls.get(&callable.call).cloned() else { continue };
        let (is_taken, is_given) = (taken.contains(&id), given.contains(&id));
        uncalled.extend((!is_given).then_some(callable.call));
        if is_taken || is_given || callable.is_named {
            let symbol = |operation| plan.symbol(Item::Class(id), operation);
            let planned = CallablePlan {
                call,
                is_pointer: callable.is_pointer,
                bind: is_taken.then(|| symbol("bind")),
                peer_of: (is_taken && is_given).then(|| symbol("peer")),
                seats: if seated.contains(&id) { seats } else { 0 },
            };
            plan.callables.insert(id, planned);
        }
    }
    plan.calls.retain(|id, _| !uncalled.contains(id));
}

impl Call {
    /// Whether user data goes with the callback at an index.
    pub fn has_data(&self, index: usize) -> bool {
        self.args.iter().any(|arg| arg.input == Input::DataFor(index))
    }
}
