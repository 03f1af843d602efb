//! Where an entry point has the operands of its effects.

use bindwright_model::{Effect, Slot};
use bindwright_plan::{Call, Input, Plan};
use bindwright_shim::Effects;

use super::entry::{Glue, local};
use crate::{Back, Datum, Param};

impl Glue<'_> {
    /// Whether something may point into a value after the call, so that the glue must pass a copy
    /// that lasts.
    pub(super) fn outlasts(&self, slot: Slot) -> bool {
        let is_relied_on = self.call.effects.iter().any(|effect| {
            let (holder, subject) = effect.parties();
            matches!(effect, Effect::Keep { .. } | Effect::Rely { .. })
                && subject == Some(slot)
                && !self.is_value(holder)
        });
        let is_source = self.function.contract.borrows.iter().any(|borrow| borrow.source == slot);
        let is_copied = |index: usize| self.function.params[index].ty.as_pointer().is_none();
        let is_by_value = matches!(slot, Slot::Param(index) if is_copied(index));
        self.is_value(slot) && !is_by_value && (is_relied_on || is_source)
    }

    fn is_value(&self, slot: Slot) -> bool {
        match slot {
            Slot::Result => matches!(self.form.back, Back::Value(_)),
            _ => matches!(self.form.of(slot), Some(Param::Value(_))),
        }
    }
}

impl Effects for Glue<'_> {
    const FAILED: &'static str = "*error";

    fn plan(&self) -> &Plan<'_> {
        self.plan
    }

    fn call(&self) -> &Call {
        self.call
    }

    fn passed(&self, slot: Slot) -> String {
        match self.given(slot) {
            Some(Param::Object(_) | Param::Live(Datum::Value(_)) | Param::Callback(_)) => {
                local("a", slot)
            }
            Some(Param::ObjectCell(_)) => local("h", slot),
            Some(Param::Value(_)) if self.outlasts(slot) => local("h", slot),
            _ => "NULL".into(),
        }
    }

    fn made(&self, slot: Slot) -> Option<String> {
        match (slot, self.form.of(slot)) {
            (Slot::Result, _) if self.form.back.is_handle() => Some("result".into()),
            (_, Some(Param::ObjectCell(_))) if self.given(slot).is_some() => {
                Some(local("made", slot))
            }
            (Slot::Result, _) | (_, Some(Param::ObjectCell(_))) => Some("NULL".into()),
            _ => None,
        }
    }

    fn pinned(&self, index: usize) -> String {
        let slot = Slot::Param(index);
        match self.given(slot) {
            Some(Param::Live(_)) => format!("bw_tracked({})", local("live", slot)),
            Some(Param::Loan(_) | Param::Callback(_)) => {
                format!("bw_tracked({})", local("a", slot))
            }
            Some(Param::Text { .. } | Param::Buffer { .. } | Param::Objects(_)) => {
                local("node", slot)
            }
            _ => "NULL".into(),
        }
    }

    fn integer(&self, index: usize) -> String {
        let slot = Slot::Param(index);
        match (self.given(slot), &self.call.args[index].input) {
            (_, Input::LengthOf(buffer, _)) => local("count", Slot::Param(*buffer)),
            (Some(Param::Number(_)), _) => format!("(uint64_t){}", local("a", slot)),
            (Some(Param::Cell(_) | Param::Live(_)), _) => {
                format!("({0} ? (uint64_t)*{0} : 0)", local("p", slot))
            }
            _ => "0".into(),
        }
    }

    fn text(&self, index: usize) -> (String, String) {
        let slot = Slot::Param(index);
        match self.given(slot) {
            Some(Param::Text { .. } | Param::Buffer { .. }) => {
                (local("a", slot), local("size", slot))
            }
            _ => ("NULL".into(), "0".into()),
        }
    }

    fn concerns(&self, effect: &Effect) -> bool {
        let (first, second) = effect.parties();
        !self.is_value(first)
            && second.is_none_or(|slot| !self.is_value(slot) || self.outlasts(slot))
    }
}
