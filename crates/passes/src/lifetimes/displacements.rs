//! Calls that free or move borrowed objects as a side effect. Their names say less than those of
//! the calls that are there to destroy, so only the classes that an object lends are killed.

use bindwright_model::{Callee, ClassId, Effect};
use itertools::Itertools;

use super::{Study, is_moved_from, objects};

/// Verbs that may make a vector move its elements.
const GROW: &str = "add append push insert emplace reserve create new make";

impl Study<'_> {
    pub(super) fn displace(&mut self) {
        let function = self.function;
        let kills = |effect: &Effect| matches!(effect, Effect::Invalidate { .. });
        if function.callee != Callee::Named || self.contract.effects.iter().any(kills) {
            return;
        }
        let overwrites = self.name.has("copy swap") && function.result.object_class().is_none();
        let objects = objects(function);
        for &object in objects.iter().filter(|object| object.mutable) {
            let is_subject = self.subject.is_some_and(|subject| subject.slot == object.slot);
            let has_twin = objects.iter().filter(|other| other.class == object.class).count() > 1;
            let loses_all = overwrites && has_twin || is_moved_from(function, object.slot);
            let lent = self.library.lent_by(object.class).map(|(class, _)| class);
            let is_lost =
                |lent: &ClassId| loses_all || is_subject && self.displaces(object.class, *lent);
            let lost = lent.filter(is_lost).collect_vec();
            if !lost.is_empty() {
                self.invalidate(object, None, Some(self.with_kin(&lost)));
            }
        }
    }

    /// Whether the call may free or move an object of a class that its subject lends.
    fn displaces(&self, subject: ClassId, lent: ClassId) -> bool {
        let (name, library) = (&self.name, self.library);
        let is_named = name.iter().skip(1).all(|word| library.vocabulary.names(lent, word));
        let takes_one = |effect: &Effect| match *effect {
            Effect::Move { subject } => {
                self.function.class_in(subject).is_some_and(|class| library.are_kin(class, lent))
            }
            _ => false,
        };
        match name.first() {
            "pop" | "truncate" | "resize" | "shrink" => true,
            "clear" | "reset" if is_named || name.has("all children") => true,
            "set" | "reset" | "replace" | "put" | "exchange" => {
                self.contract.effects.iter().any(takes_one)
            }
            _ => name.has(GROW) && library.reach.within(self.api, subject).elements.contains(&lent),
        }
    }
}
