//! Who holds on to a callback or to a smart pointer.

use bindwright_model::{Callee, ClassId, Effect, Escape, Role, Slot};

use super::Study;
use crate::words::Words;

/// Verbs that have finished with a callback when they return.
const ITERATE: &str = "exec each foreach walk visit iterate traverse enumerate enum sort qsort \
    search bsearch find filter map apply scan fold reduce call invoke repeat integrate solve with \
    count any all list dump remove unregister unsubscribe disconnect";
/// Words that say that it is called later.
const LATER: &str = "on hook handler listener callback cb async spawn thread timer timeout later \
    after schedule post defer submit queue atexit exit new create make notify remember store keep";

impl Study<'_> {
    pub(super) fn shares(&mut self) {
        let made = self.function.class_in(Slot::Result).filter(|_| self.function.is_constructor());
        if made.is_some_and(|class| self.api.classes[class].traits.shares_itself) {
            let (holder, subject) = (Slot::Module, Slot::Result);
            self.contract.effects.push(Effect::Share { holder, subject });
        }
        for (index, param) in self.function.params.iter().enumerate() {
            let callable = param.ty.as_callback().and_then(|id| self.api.classes[id].callable);
            match callable {
                Some(callable) if callable.is_pointer => self.keep_pointer(index),
                None if !param.ty.is_shared() => {}
                _ => self.share(Slot::Param(index)),
            }
        }
    }

    /// The library's own count keeps such an argument alive. Its holder is named so that a host's
    /// collector can see a cycle through it.
    pub(super) fn share(&mut self, subject: Slot) {
        let holder = self.holder_of(subject).map_or(Slot::Module, |(slot, _)| slot);
        self.contract.effects.push(Effect::Share { holder, subject });
    }

    fn holder_of(&self, subject: Slot) -> Option<(Slot, ClassId)> {
        let (function, owned) = (self.function, &self.contract.owned);
        let is_new = function.result.as_pointer().is_none();
        let made = owned.first().copied().or(is_new.then_some(Slot::Result));
        let made = made.and_then(|slot| Some((slot, function.class_in(slot)?)));
        // A setter's result is the callback that it has replaced.
        let wraps = |class: &ClassId| {
            self.api.classes[*class].callable.is_some_and(|it| !it.is_pointer)
                && !self.has_storing_verb()
        };
        let made =
            made.or(function.result.as_callback().filter(wraps).map(|it| (Slot::Result, it)));
        let own = self.subject.filter(|own| own.slot != subject).map(|own| (own.slot, own.class));
        own.into_iter().chain(made).find(|(_, class)| self.api.classes[*class].may_hold)
    }

    fn keep_pointer(&mut self, index: usize) {
        let (function, subject) = (self.function, Slot::Param(index));
        let holder = self.holder_of(subject);
        let hinted = self.hints.keeps.as_ref().map(|slots| slots.contains(&subject));
        let is_write = matches!(function.callee, Callee::Write(_));
        let name = Words::of(&function.decl.name);
        let is_later = self.has_storing_verb() || name.has(LATER) || function.is_constructor();
        let has_field = holder.is_some_and(|(_, class)| {
            self.library.reach.beyond(self.api, class).has_function_pointers
        });
        let escape = function.params[index].escape;
        let is_sure = is_write || escape == Escape::Stored || is_later;
        let is_passing = escape == Escape::Never || !is_sure && self.name.has(ITERATE);
        if !hinted.unwrap_or(!is_passing) {
            return;
        }
        // Without user data each one takes up a seat, so a mere doubt must not keep them all.
        let has_data = function.params.iter().any(|param| param.role == Role::DataFor(index));
        let is_doubt = hinted.is_none() && !is_sure && !has_field && !has_data;
        let holder = holder.map_or(Slot::Module, |(slot, _)| slot);
        let mut others = function.params.iter().enumerate().filter(|(at, param)| {
            *at != index && Slot::Param(*at) != holder && !matches!(param.role, Role::DataFor(_))
        });
        let is_setter = self.name.has("set use assign reset") && others.next().is_none();
        let latest = is_write || is_setter || is_doubt;
        self.contract.effects.push(Effect::Keep { holder, subject, latest });
        let (what, by) = (function.describe(subject), function.describe(holder));
        if is_doubt {
            let hint = format!("keeps = [{}]", function.hint_name(subject));
            self.contract.guess(format!("{by} keeps only the latest {what}"), hint);
        } else if hinted.is_none() && !latest && holder != Slot::Result {
            self.contract.guess(format!("{by} keeps {what}, and these accumulate"), "keeps = []");
        }
    }
}
