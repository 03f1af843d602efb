//! What an entry point does for subclasses and callbacks.

use bindwright_emit::{Writer, c, put};
use bindwright_model::Slot;
use bindwright_plan::Plan;
use bindwright_shim::manner;

use super::entry::{Glue, local};
use crate::{Back, Datum, Extra, Param, function_number};

pub(super) fn subclasses(w: &mut Writer, plan: &Plan) {
    w.between("\nconst bw_subclass bw_subclasses[] = {", "};", |w| {
        for class in plan.classes.keys() {
            let slots = plan.subclasses.get(class).map_or(&[][..], |subclass| &subclass.slots);
            if slots.is_empty() {
                w.line("{0},");
                continue;
            }
            w.between(&format!("{{{}, (const bw_virtual[]){{", slots.len()), "}},", |w| {
                for slot in slots {
                    let complaint = plan.complaint(slot).map_or("NULL".into(), c::string);
                    let (number, is_refused) =
                        (function_number(slot.function), slot.obstacle.is_some());
                    put!(w, "{{{number}, {is_refused}, {complaint}}},");
                }
            });
        }
        w.line("{0},");
    });
}

impl Glue<'_> {
    pub(super) fn may_call_back(&self) -> bool {
        self.plan.may_call_back(self.call)
    }

    pub(super) fn has_heir(&self) -> bool {
        matches!(self.entry.extra, Some(Extra::Heir(_)))
    }

    pub(super) fn check_peers(&self, w: &mut Writer) {
        self.may_call_back().then(|| w.line("if (bw_has_peers()) bw_check_depth(&visit);"));
        if self.call.is_only_derived {
            let message = "\"only a subclass can call this constructor\"";
            put!(w, "if (!heir) bw_refuse(&visit, BW_IS_UNREADY, BW_OF_CALL, {message});");
        }
        (self.entry.extra == Some(Extra::Direct)).then(|| w.line("(void)direct;"));
    }

    /// Puts what `invoke` writes on record.
    pub(super) fn record(&self, w: &mut Writer, invoke: impl FnOnce(&mut Writer)) {
        if !self.may_call_back() {
            return invoke(w);
        }
        w.line("bw_outer outer;\nouter.stack = NULL;");
        w.block("if (bw_has_peers())", |w| {
            put!(w, "bw_record(&outer, {});", manner(self.plan, self.call));
            for slot in self.slots() {
                if let Some(Param::Object(_) | Param::Live(Datum::Value(_))) = self.given(slot) {
                    put!(w, "bw_record_party(&outer, {});", local("a", slot));
                }
            }
            let selector = self.plan.selector(self.call.function);
            if let Some(selector) = selector.filter(|_| self.entry.extra == Some(Extra::Direct)) {
                let (own, number) =
                    (local("a", Slot::Receiver), function_number(self.call.function));
                put!(w, "if (direct) bw_choose_base(&outer, {own}, {number}, {selector});");
            }
        });
        invoke(w);
        w.line("if (outer.stack) bw_close_outer(&outer, *error);");
    }

    /// Does what had to wait for the call, and fails it if an upcall did.
    pub(super) fn settle(&self, w: &mut Writer) {
        if !self.may_call_back() {
            return;
        }
        let undo = match self.form.back {
            Back::Text { .. } | Back::Array { .. } => {
                put!(w, "if (outer.stack && outer.chores) {};", self.secure());
                "bw_slice_release(out);"
            }
            Back::Objects { .. } => "bw_drop_all(out);",
            back if back.is_handle() => "bw_drop(result);\nresult = NULL;",
            _ => return w.line("if (outer.stack) bw_conclude(&outer, error);"),
        };
        w.block("if (outer.stack && bw_conclude(&outer, error))", |w| w.line(undo));
    }
}
