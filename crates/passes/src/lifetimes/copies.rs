//! The pointers inside an argument, which outlive the call if the callee copies them or sets them.

use bindwright_model::{ClassId, Effect, Escape, Slot, Type};

use super::evidence::STORE;
use super::keeps::Holder;
use super::{Study, is_moved_from, objects};
use crate::conventions::out_class;

impl Study<'_> {
    pub(super) fn copy_of(&mut self, index: usize, holder: Option<&Holder>) {
        let (param, subject) = (&self.function.params[index], Slot::Param(index));
        let class = param.ty.object_class().filter(|class| self.library.has_pointers(*class));
        let Some(class) = class.filter(|class| !self.api.classes[*class].is_handle) else { return };
        let is_filled = self.library.is_view(class)
            && param.ty.pointee_class().is_some_and(|(_, mutable)| mutable);
        if let Some(giver) = self.subject.filter(|giver| is_filled && giver.slot != subject) {
            let keep = Effect::Keep { holder: subject, subject: giver.slot, latest: true };
            self.contract.effects.push(keep);
        }
        let stores = |holder: &&Holder| match holder.class {
            _ if holder.slot == Slot::Result => false,
            Some(class) => self.library.has_pointers(class) || self.function.is_virtual(),
            None => self.name.has(STORE) || self.function.accessed().is_some(),
        };
        let holder = holder.filter(stores).filter(|_| self.may_copy(index, class, is_filled));
        let Some(&Holder { slot: holder, .. }) = holder else { return };
        self.contract.effects.push(Effect::PassOn { holder, subject });
        let is_options =
            self.library.is_view(class) && !self.api.classes[class].traits.has_hidden_fields;
        let is_bounded =
            self.function.accessed().is_some() || self.contract.owned.contains(&holder);
        if is_options && !is_bounded {
            let (what, by) = (self.function.describe(subject), self.function.describe(holder));
            let reason = format!("{by} keeps what {what} points at, and these accumulate");
            self.contract.guess(reason, "keeps = []");
        }
    }

    fn may_copy(&self, index: usize, class: ClassId, is_filled: bool) -> bool {
        let ty = &self.function.params[index].ty;
        let is_moved = is_moved_from(self.function, Slot::Param(index));
        let goes_to_result =
            self.library.is_view(class) && ty.as_pointer().is_some() && self.makes(Slot::Result);
        // A query only reads a struct, and a stream's step only advances one.
        let is_passing = self.is_query() || is_filled && !is_moved && !self.has_storing_verb();
        (self.api.classes[class].traits.copyable || is_moved)
            && out_class(ty).is_none()
            && !self.contract.keeps(Slot::Param(index))
            && !goes_to_result
            && (!is_passing || self.name.has("copy"))
    }

    /// Text that the callee may leave a view of in another argument: `consume(text, &word)`.
    pub(super) fn fill_views(&mut self, index: usize) {
        let (param, subject) = (&self.function.params[index], Slot::Param(index));
        let is_text = param.ty.is_c_string()
            || matches!(param.ty.innermost(), Type::String | Type::StringView);
        let is_input = param.ty.as_pointer().map_or(param.ty == Type::StringView, |p| !p.mutable);
        if !is_text || !is_input || param.escape == Escape::Never {
            return;
        }
        let own = self.subject.map(|object| object.slot);
        for view in objects(self.function).into_iter().filter(|o| o.mutable && Some(o.slot) != own)
        {
            if self.library.is_host_view(view.class) && self.views_text(view.class) {
                let has_room_for_one =
                    self.api.classes[view.class].traits.size <= Some(size_of::<&str>() as u64);
                let (holder, latest) = (view.slot, has_room_for_one);
                self.contract.effects.push(Effect::Keep { holder, subject, latest });
            }
        }
    }
}
