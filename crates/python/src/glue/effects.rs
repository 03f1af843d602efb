//! Where an `invoke` has the operands of its effects.

use bindwright_model::Slot;
use bindwright_plan::{Call, Input, Plan};
use bindwright_shim::Effects;

use super::invoke::Invoke;

impl Effects for Invoke<'_> {
    const FAILED: &'static str = "error";

    fn plan(&self) -> &Plan<'_> {
        self.plan
    }

    fn call(&self) -> &Call {
        self.call
    }

    fn passed(&self, slot: Slot) -> String {
        match slot {
            Slot::Receiver => "a[0].object".into(),
            Slot::Param(index) => format!("{}.object", self.arg(index)),
            Slot::Result | Slot::Module => "NULL".into(),
        }
    }

    fn made(&self, slot: Slot) -> Option<String> {
        match slot {
            Slot::Result => Some("result".into()),
            Slot::Param(i) if matches!(self.call.args[i].input, Input::Cell(_)) => {
                Some(format!("made_{i}"))
            }
            _ => None,
        }
    }

    fn pinned(&self, index: usize) -> String {
        format!("{}.node", self.arg(index))
    }

    fn integer(&self, index: usize) -> String {
        format!("{}.u", self.arg(index))
    }

    fn text(&self, index: usize) -> (String, String) {
        (format!("{}.p", self.arg(index)), format!("{}.size", self.arg(index)))
    }
}
