//! When each of a call's effects on the lifetime graph is applied, and what it is told.

use bindwright_model::{Effect, Function, Item, Language, Slot};

use crate::{Arg, Call, Input, Plan, TextForm};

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
    let applies = |effect: &&Effect| {
        let (first, second) = effect.parties();
        crosses(first) && second.is_none_or(crosses)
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
    /// Whether an argument needs a node of its own before the call. An object has one when asked.
    pub fn is_pinned(&self, call: &Call, index: usize) -> bool {
        let is_held = |effect: &Effect| {
            matches!(effect, Effect::Keep { .. } | Effect::Rely { .. })
                && effect.parties().1 == Some(Slot::Param(index))
        };
        let input = &call.args[index].input;
        let is_held = self.api.functions[call.function].contract.effects.iter().any(is_held);
        (is_held || matches!(input, Input::Callback(_)))
            && !matches!(input, Input::Object { .. } | Input::Null | Input::Address)
    }

    /// Whether the callee may change the text that it keeps, which so needs a copy of its own.
    pub fn is_unshared(&self, call: &Call, index: usize) -> bool {
        let is_setter = self.api.functions[call.function].accessed().is_some();
        call.args[index].input == Input::Text(TextForm::Stored)
            || is_setter && self.is_pinned(call, index)
    }

    /// Whether the callee frees an object, so that the host must own it.
    pub fn is_taken(&self, call: &Call, slot: Slot) -> bool {
        let function = &self.api.functions[call.function];
        let is_unique = match slot {
            Slot::Param(index) => function.params[index].ty.is_unique(),
            _ => self.api.language == Language::Rust,
        };
        // A bare pointer may come from a result that was only guessed to be borrowed.
        is_unique && function.contract.effects.contains(&Effect::Move { subject: slot })
    }

    /// The predicate that must hold before a call, and what to say if it doesn't.
    pub fn precondition(&self, call: &Call) -> Option<(&Call, String)> {
        let predicate = self.api.functions[call.function].contract.requires?;
        let name = |id| self.api.qualified(Item::Function(id));
        let message = format!("{} requires {}", name(call.function), name(predicate));
        Some((&self.calls[&predicate], message))
    }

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
