//! A kept object that becomes part of its keeper's tree.

use bindwright_model::{ClassId, Effect, Slot};

use super::Study;
use super::keeps::Holder;

const ADOPT: &str = "add insert append prepend link push attach";

impl Study<'_> {
    /// Whether a kept argument moves under its holder, which then needs no other tie to it.
    pub(super) fn adopts(&mut self, holder: Holder, index: usize) -> bool {
        let (function, parent, child) = (self.function, holder.slot, Slot::Param(index));
        let passed = function.params[index].ty.pointee_class();
        let (Some(parent_class), Some((class, true))) = (holder.class, passed) else {
            return false;
        };
        let is_added = self.name.has(ADOPT) && parent != Slot::Result;
        let points_back = self.library.can_point_at(class, parent_class);
        // C's trees free their nodes, and freeing one twice is worse than leaking it.
        let is_node = self.api.classes[class].is_handle && self.lends(class, class);
        let is_planted = is_node
            && points_back
            && self.lends(parent_class, class)
            && (is_added || self.name.has("set") && self.name.has("root"));
        let moves = is_planted || is_added && self.library.are_kin(parent_class, class);
        let even_owned = is_node && self.hints.keeps.is_none() && self.hints.takes.is_none();
        if moves {
            self.contract.effects.push(Effect::Adopt { parent, child, even_owned });
        }
        if moves && even_owned {
            let (what, by) = (function.describe(child), function.describe(parent));
            self.contract.guess(format!("{by} takes {what} over, and frees it"), "takes = []");
        } else if is_added && points_back {
            self.contract.effects.push(Effect::PointBack { child, parent });
        }
        moves
    }

    fn lends(&self, giver: ClassId, class: ClassId) -> bool {
        self.library.lent_by(giver).any(|(lent, _)| lent == class)
    }
}
