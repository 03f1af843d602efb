//! When each of a call's effects on the lifetime graph is applied, and what it is told.

use bindwright_model::{Effect, Function, Item, Slot};

use crate::{Arg, Call, Input, Plan};

/// Effects apply even if the call fails, since it may have got that far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Before the call: an object that it destroys first loses the children that the host owns.
    Before,
    /// Before results are wrapped, so that a result at a reused address is a new object.
    Returned,
    /// After that, so that a result can hold on to what a setter has just let go of.
    Converted,
}

/// The effects among those arguments that cross the ABI.
pub(crate) fn applicable(function: &Function, args: &[Arg]) -> Vec<Effect> {
    let crosses = |slot: Slot| match slot {
        Slot::Param(index) => args.get(index).is_some_and(|arg| arg.input != Input::Null),
        _ => true,
    };
    let applies = |effect: &&Effect| match **effect {
        Effect::Invalidate { subject, .. }
        | Effect::Destroy { subject, .. }
        | Effect::Spend { subject }
        | Effect::Move { subject } => crosses(subject),
        Effect::Rely { result: a, on: b, .. }
        | Effect::Keep { holder: a, subject: b, .. }
        | Effect::PassOn { holder: a, subject: b }
        | Effect::Inherit { heir: a, subject: b }
        | Effect::PointBack { child: a, parent: b }
        | Effect::Adopt { parent: a, child: b, .. } => crosses(a) && crosses(b),
    };
    function.contract.effects.iter().filter(applies).cloned().collect()
}

impl Call {
    pub fn effects(&self, phase: Phase) -> impl Iterator<Item = &Effect> {
        self.effects.iter().filter(move |effect| match effect {
            Effect::Destroy { even_owned: true, .. } => phase != Phase::Converted,
            Effect::Destroy { .. } | Effect::Invalidate { .. } | Effect::Move { .. } => {
                phase == Phase::Returned
            }
            _ => phase == Phase::Converted,
        })
    }
}

impl Plan<'_> {
    /// What an object that an effect has killed says when it is used. It completes "it was ...".
    pub fn obituary(&self, call: &Call, effect: &Effect) -> String {
        let name = self.api.qualified(Item::Function(call.function));
        let (verb, hint) = match effect {
            Effect::Move { .. } => return format!("moved into {name}"),
            Effect::Destroy { .. } => ("destroyed", "destroys"),
            _ => ("invalidated", "invalidates"),
        };
        format!("{verb} by {name}; if that is wrong, add the hint \"{name}\" = {{ {hint} = [] }}")
    }

    /// Where a holder has the latest of what a call gives it. The low 32 bits are left for an index.
    pub fn keep_slot(&self, call: &Call, subject: Slot) -> u64 {
        let position = if let Slot::Param(index) = subject { index as u64 + 1 } else { 0 };
        let function = u64::from(call.function.into_raw().into_u32()) + 1;
        (function << 8 | position & 0xff) << 32
    }
}
