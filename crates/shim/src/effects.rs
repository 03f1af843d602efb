//! Writes the C that applies a call's effects to the lifetime graph, for any host's glue.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{Borrow, Effect, Key, Slot};
use bindwright_plan::{Call, Input, Phase, Plan};
use itertools::Itertools;

/// The `bw_manner` with which a call is put on record.
pub fn manner(plan: &Plan, call: &Call) -> &'static str {
    if plan.may_unwind(call) { "BW_UNWINDS" } else { "BW_DEFERS" }
}

/// A host says where its glue has each operand, as a C expression. Its run-time has `bw_track` and
/// `bw_tracked`, which give the node of a wrapper, and `bw_share_of`. The glue has the locals `node` and `other`.
pub trait Effects {
    /// Holds once the thunk has failed.
    const FAILED: &str;

    fn plan(&self) -> &Plan<'_>;

    fn call(&self) -> &Call;

    /// The wrapper that was passed in a slot, which may be null.
    fn passed(&self, slot: Slot) -> String;

    /// The same for a slot that something comes out through, once it has.
    fn made(&self, slot: Slot) -> Option<String>;

    /// The node of an argument that is no object, and has been made to last.
    fn pinned(&self, index: usize) -> String;

    /// An argument as a `uint64_t`.
    fn integer(&self, index: usize) -> String;

    /// An argument's bytes, and their number.
    fn text(&self, index: usize) -> (String, String);

    /// Whether the parties to an effect are in the graph at all.
    fn concerns(&self, _: &Effect) -> bool {
        true
    }

    fn key(&self, key: Option<Key>) -> String {
        let args = &self.call().args;
        match key {
            Some(Key::Field(variable)) => (variable.into_raw().into_u32() + 1).to_string(),
            Some(Key::Param(index)) if index < args.len() => match args[index].input {
                Input::Scalar(..) | Input::Enum(..) if args[index].omitted.is_some() => "0".into(),
                Input::Scalar(..) | Input::Enum(..) => {
                    format!("bw_number_key({})", self.integer(index))
                }
                _ => {
                    let (data, size) = self.text(index);
                    format!("{data} ? bw_text_key({data}, {size}) : 0")
                }
            },
            _ => "0".into(),
        }
    }

    /// The source, relation and key of a borrow, as arguments.
    fn borrow(&self, borrow: Option<Borrow>) -> (String, String) {
        let Some(Borrow { source, relation, key, .. }) = borrow else {
            return ("NULL".into(), "BW_CHILD, 0".into());
        };
        let relation = format!("{relation:?}").to_uppercase();
        (self.passed(source), format!("BW_{relation}, {}", self.key(key)))
    }

    /// Makes a new `result` a view into its source.
    fn attach(&self, w: &mut Writer, borrow: Borrow) {
        let (source, rest) = self.borrow(Some(borrow));
        let attach = if borrow.is_pointer { "bw_attach_pointer" } else { "bw_attach" };
        put!(w, "if (result && {source}) {attach}(bw_track(result), bw_track({source}), {rest});");
    }

    fn effects(&self, w: &mut Writer, phase: Phase) {
        for effect in self.call().effects(phase).filter(|effect| self.concerns(effect)) {
            self.effect(w, effect, phase);
        }
    }

    fn effect(&self, w: &mut Writer, effect: &Effect, phase: Phase) {
        let track = |slot| match slot {
            Slot::Param(index) if self.plan().is_pinned(self.call(), index) => self.pinned(index),
            Slot::Result => format!("bw_track({})", self.made(slot).unwrap_or("NULL".into())),
            _ => format!("bw_track({})", self.passed(slot)),
        };
        // Where nothing came out there is nothing to hold on, and a null holder means the library.
        let holder = |slot| match self.made(slot) {
            Some(made) => (format!("if ((node = bw_track({made}))) "), "node".to_owned()),
            None if slot == Slot::Module => (String::new(), "NULL".to_owned()),
            None => (String::new(), track(slot)),
        };
        let tracked = |slot| format!("bw_tracked({})", self.passed(slot));
        let killer = || c::string(self.plan().obituary(self.call(), effect));
        match *effect {
            Effect::Destroy { subject, even_owned: true } if phase == Phase::Before => {
                put!(w, "if ((other = {})) bw_close_children(other);", tracked(subject));
            }
            Effect::Destroy { subject, even_owned } => {
                let node = if even_owned { track(subject) } else { tracked(subject) };
                put!(
                    w,
                    "if ((other = {node})) bw_kill(other, BW_KILLED, {even_owned}, {});",
                    killer()
                );
            }
            Effect::Move { subject } => {
                put!(
                    w,
                    "if ((other = {})) bw_kill(other, BW_MOVED, true, {});",
                    track(subject),
                    killer()
                );
            }
            Effect::Spend { subject } => {
                put!(w, "if ((other = {})) bw_close(other);", track(subject))
            }
            Effect::Invalidate { subject, key, ref classes, whole_root } => {
                let types = classes.as_ref().map_or("NULL, 0".into(), |classes| {
                    let numbers = classes
                        .iter()
                        .filter_map(|id| self.plan().classes.get_index_of(id))
                        .collect_vec();
                    format!(
                        "(const uint32_t[]){{{}0}}, {}",
                        numbers.iter().map(|n| format!("{n}, ")).join(""),
                        numbers.len()
                    )
                });
                let filter = match (key, classes) {
                    (None, None) => "NULL".into(),
                    _ => format!("&(bw_filter){{{}, {types}, {whole_root}}}", self.key(key)),
                };
                put!(
                    w,
                    "if ((other = {})) bw_invalidate(other, {filter}, {});",
                    tracked(subject),
                    killer()
                );
            }
            Effect::Rely { result, on, how } => {
                let ((guard, node), how) = (holder(result), format!("{how:?}").to_uppercase());
                put!(w, "{guard}if ((other = {})) bw_rely({node}, other, BW_{how});", track(on));
            }
            Effect::Keep { holder: slot, subject, latest } => {
                let (guard, node) = holder(slot);
                let place = match self.keep_slot(subject) {
                    _ if self.made(slot).is_some() => "BW_FOR_LIFE".into(),
                    _ if !latest => "BW_ACCUMULATE".into(),
                    // A setter that fails may still have the one before.
                    place if self.call().fallible => {
                        format!("{} ? BW_ACCUMULATE : {place}", Self::FAILED)
                    }
                    place => place,
                };
                put!(w, "{guard}bw_keep({node}, {}, {place});", track(subject));
            }
            Effect::Share { subject: Slot::Result, .. } => w.line("bw_share_of(result);"),
            Effect::Share { holder: slot, subject } => {
                let (guard, node) = holder(slot);
                put!(w, "{guard}bw_entrust({node}, {});", track(subject));
            }
            Effect::PassOn { holder: slot, subject } => {
                let (guard, node) = holder(slot);
                put!(w, "if ((other = {})) {guard}bw_pass_on({node}, other);", tracked(subject));
            }
            Effect::Inherit { heir, subject } => {
                let (guard, node) = holder(heir);
                put!(w, "if ((other = {})) {guard}bw_inherit({node}, other);", tracked(subject));
            }
            Effect::PointBack { child, parent } => {
                let (child, parent) = (track(child), track(parent));
                put!(w, "if ((node = {child}) && (other = {parent})) bw_point_back(node, other);");
            }
            Effect::Adopt { parent, child, even_owned } => {
                let (guard, node) = holder(parent);
                let has_parent =
                    if guard.is_empty() { format!("if ((node = {node})) ") } else { guard };
                put!(
                    w,
                    "{has_parent}if ((other = {})) bw_adopt(node, other, {even_owned});",
                    track(child)
                );
            }
        }
    }

    /// Each element of an array has a slot of its own.
    fn keep_slot(&self, subject: Slot) -> String {
        let base = self.plan().keep_slot(self.call(), subject);
        let function = &self.plan().api.functions[self.call().function];
        let is_element = function.accessed().is_some() && self.call().args.len() == 2;
        if is_element { format!("{base:#x}u + {}", self.integer(0)) } else { format!("{base:#x}u") }
    }
}
