//! Which object keeps each argument that the callee may hold on to, and for how long.

use bindwright_model::{ClassId, Effect, Escape, Role, Slot};

use super::{Object, Study, objects, selector};
use crate::words::Words;

/// An object that could do the keeping.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub slot: Slot,
    pub class: Option<ClassId>,
}

impl Study<'_> {
    pub(super) fn keeps(&mut self) {
        for (index, param) in self.function.params.iter().enumerate() {
            let subject = Slot::Param(index);
            self.enrol(index);
            let is_shared = param.ty.is_shared() || param.ty.as_callback().is_some();
            if is_shared
                || self.consumes(subject)
                || matches!(param.role, Role::Out | Role::EndOf(_))
            {
                continue;
            }
            let holders = self.holders(index);
            let hinted = self.hints.keeps.as_ref().map(|slots| slots.contains(&subject));
            let is_kept =
                |holder: &&Holder| hinted.unwrap_or_else(|| self.may_keep(**holder, param));
            match holders.iter().find(is_kept) {
                Some(holder) => self.keep(*holder, index),
                None if hinted == Some(true) => {
                    self.keep(Holder { slot: Slot::Module, class: None }, index)
                }
                None => {}
            }
            if hinted.is_none() {
                self.copy_of(index, holders.first());
                self.fill_views(index);
            }
        }
    }

    /// An observer may give itself to an argument.
    fn enrol(&mut self, index: usize) {
        let (function, holder) = (self.function, Slot::Param(index));
        let param = &function.params[index];
        let can_hold = param.ty.as_pointer().is_some_and(|pointer| pointer.mutable)
            && function.class_in(holder).is_some_and(|class| self.api.classes[class].may_hold);
        if param.enrols_this && can_hold && self.hints.keeps.is_none() {
            let subject = if function.is_constructor() { Slot::Result } else { Slot::Receiver };
            self.contract.effects.push(Effect::Keep { holder, subject, latest: false });
            let (what, by) = (function.describe(subject), function.describe(holder));
            self.contract.guess(format!("{by} keeps {what}, and these accumulate"), "keeps = []");
        }
    }

    /// In order of likelihood.
    fn holders(&self, index: usize) -> Vec<Holder> {
        let function = self.function;
        let made = (0..function.params.len())
            .map(Slot::Param)
            .find(|slot| self.contract.owned.contains(slot));
        let slot = made.filter(|slot| *slot != Slot::Param(index)).unwrap_or(Slot::Result);
        let is_new = made.is_some()
            || function.result.as_pointer().is_none()
            || self.contract.owned.contains(&slot);
        let result = function.class_in(slot).filter(|_| is_new || self.subject.is_none());
        let result = result.map(|class| Holder { slot, class: Some(class) });
        // `png_set_text(const png *, info *, ...)` changes its second handle.
        let is_handle = |object: &Object| self.api.classes[object.class].is_handle;
        let of_handle = self.subject.as_ref().is_some_and(is_handle);
        let other =
            || objects(function).into_iter().find(|o| of_handle && o.mutable && is_handle(o));
        // A const method can still store in a mutable field.
        let is_stored = function.params[index].escape == Escape::Stored;
        let subject = self.subject.filter(|subject| subject.mutable || is_stored).or_else(other);
        let subject = subject.filter(|subject| subject.slot != Slot::Param(index));
        let subject =
            subject.map(|subject| Holder { slot: subject.slot, class: Some(subject.class) });
        let acts_on_it = self.subject.is_some_and(|s| s.slot == Slot::Param(index))
            && (function.params.len() > 1
                || function.contract.method_name.is_some()
                || self.name.is("init") && self.is_named_for_subject());
        let is_global = function.receiver.is_none()
            && subject.is_none()
            && !of_handle
            && !function.is_constructor()
            && !acts_on_it;
        let module = is_global.then_some(Holder { slot: Slot::Module, class: None });
        subject.into_iter().chain(result).chain(module).collect()
    }

    fn is_named_for_subject(&self) -> bool {
        let names = |word, object: Object| self.library.vocabulary.names(object.class, word);
        let whole = Words::of(&self.function.decl.name);
        self.subject.is_some_and(|subject| whole.iter().any(|word| names(word, subject)))
    }

    fn keep(&mut self, holder: Holder, index: usize) {
        let (function, subject) = (self.function, Slot::Param(index));
        let param = &function.params[index];
        let is_guess = self.hints.keeps.is_none() && function.accessed().is_none();
        if self.adopts(holder, index) {
            return;
        }
        let required = function.params.iter().enumerate().filter(|(at, param)| {
            let is_derived = matches!(param.role, Role::LengthOf(_) | Role::EndOf(_));
            let picks_a_slot = param.default.is_none() || selector(function) == Some(*at);
            *at == index || !is_derived && picks_a_slot && Slot::Param(*at) != holder.slot
        });
        let is_setter = self.name.has("set use assign reset") && required.count() == 1;
        let latest = is_setter || function.accessed().is_some();
        self.contract.effects.push(Effect::Keep { holder: holder.slot, subject, latest });
        // What a view keeps goes to its root, beside what other views kept.
        let is_view = holder.class.is_some_and(|class| self.library.is_lent_view(class));
        let is_bounded = latest && !is_view
            || holder.slot == Slot::Result
            || self.contract.owned.contains(&holder.slot);
        if is_guess && (param.escape != Escape::Stored || !is_bounded) {
            let (what, by) = (function.describe(subject), function.describe(holder.slot));
            let how = if is_bounded { "" } else { ", and these accumulate" };
            self.contract.guess(format!("{by} keeps {what}{how}"), "keeps = []");
        }
    }
}
