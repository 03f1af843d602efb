//! One entry point: it checks the arguments, calls a thunk, and hands over what comes back.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{Function, FunctionId, Item, Language, Slot};
use bindwright_plan::{
    AbiRole, AbiType, Call, Element, Object, Output, Ownership, Phase, Plan, Thunk,
};
use bindwright_shim::{Effects, Raw, declare};
use itertools::Itertools;

use super::arguments::Argument;
use super::variants;
use crate::entries::is_unguarded;
use crate::{Back, Entry, Extra, Form, Managed, Param, Wire};

pub(super) struct Glue<'a> {
    managed: &'a Managed<'a>,
    pub plan: &'a Plan<'a>,
    pub call: &'a Call,
    pub function: &'a Function,
    pub form: &'a Form,
    arity: usize,
    pub entry: &'a Entry,
}

/// How a refusal names an argument.
pub(super) fn position(slot: Slot) -> usize {
    if let Slot::Param(index) = slot { index + 1 } else { 0 }
}

pub(super) fn local(stem: &str, slot: Slot) -> String {
    format!("{stem}{}", position(slot))
}

impl<'a> Glue<'a> {
    pub fn new(managed: &'a Managed<'a>, id: FunctionId, arity: usize, entry: &'a Entry) -> Self {
        let plan = managed.plan;
        let (call, function) = (&plan.calls[&id], &plan.api.functions[id]);
        Self { managed, plan, call, function, form: &managed.forms[&id], arity, entry }
    }

    /// What is in a slot, unless that is left to its default.
    pub fn given(&self, slot: Slot) -> Option<Param> {
        self.form.of(slot).filter(|_| position(slot) <= self.arity)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        [Slot::Receiver].into_iter().chain((0..self.arity).map(Slot::Param))
    }

    pub fn arguments(&'a self) -> impl Iterator<Item = Argument<'a>> {
        self.slots().filter_map(|slot| Argument::new(self, slot))
    }

    pub fn declare(&self, ty: &AbiType, name: &str) -> String {
        declare(&Raw(self.plan), ty, name)
    }

    fn result_type(&self) -> &'static str {
        match self.entry.result {
            None => "void ",
            Some(Wire::I32) => "int32_t ",
            Some(Wire::I64) => "int64_t ",
            Some(Wire::F32) => "float ",
            Some(Wire::F64) => "double ",
            Some(Wire::Pointer) => "bw_handle *",
        }
    }

    fn params(&self) -> Vec<String> {
        let mut params = self.arguments().flat_map(|each| each.declarations()).collect_vec();
        params.extend(self.entry.extra.map(|extra| match extra {
            Extra::Heir(_) => "bw_peer *heir".into(),
            Extra::Direct => "int64_t direct".into(),
        }));
        params.extend(self.form.back.is_written().then(|| "void *out".into()));
        params.extend(self.entry.can_fail.then(|| "bw_error **error".into()));
        params
    }

    pub fn prototype(&self) -> String {
        self.head(&self.entry.symbol)
    }

    fn head(&self, symbol: &str) -> String {
        let params = Some(self.params().join(", ")).filter(|params| !params.is_empty());
        format!("{}{symbol}({})", self.result_type(), params.as_deref().unwrap_or("void"))
    }

    /// Ends with a call of another function that has the same parameters.
    fn forward(&self, w: &mut Writer, symbol: &str) {
        let params = self.params();
        let names = params.iter().filter_map(|param| param.rsplit([' ', '*']).next()).join(", ");
        match self.entry.result {
            Some(_) => put!(w, "return {symbol}({names});"),
            None => put!(w, "{symbol}({names});\nreturn;"),
        }
    }

    pub fn write(&self, w: &mut Writer) {
        let name = self.plan.api.qualified(Item::Function(self.call.function));
        w.blank();
        c::comment(w, &format!("{name}{}", self.function.signature()));
        if is_unguarded(self.plan, self.call, self.form) {
            return w.block(&self.prototype(), |w| {
                w.line("bw_poll();");
                self.pass_on(w);
            });
        }
        let Some((test, locals)) = self.shortcut() else {
            return w.block(&self.prototype(), |w| self.guarded(w));
        };
        // In one function, the shortcut would pay for the frame of the rest.
        let rest = format!("{}_guarded", self.entry.symbol);
        w.block(&format!("static __attribute__((noinline)) {}", self.head(&rest)), |w| {
            self.guarded(w)
        });
        w.blank();
        w.block(&self.prototype(), |w| {
            w.block(&format!("if (BW_LIKELY({test}))"), |w| {
                locals.iter().for_each(|local| w.line(local));
                self.pass_on(w);
            });
            self.forward(w, &rest);
        });
    }

    fn pass_on(&self, w: &mut Writer) {
        match self.entry.result {
            Some(_) => put!(w, "return ({}){};", self.result_type().trim(), self.thunk()),
            None => put!(w, "{};\nreturn;", self.thunk()),
        }
    }

    /// Where a glance at the arguments is check enough: that test, and the locals for the thunk.
    fn shortcut(&self) -> Option<(String, Vec<String>)> {
        let glances: Option<Vec<_>> = self.arguments().map(|each| each.glance()).collect();
        let is_all = self.call.effects.is_empty()
            && self.function.contract.requires.is_none()
            && self.plan.api.language != Language::Rust
            && matches!(
                self.form.back,
                Back::Void | Back::Number(_) | Back::Value(_) | Back::Text { .. }
            );
        let glances = glances.filter(|_| is_all)?;
        let (tests, locals): (Vec<_>, Vec<_>) = glances.into_iter().flatten().unzip();
        let no_peers = self.may_call_back().then(|| "!bw_has_peers()".into());
        let tests =
            tests.into_iter().chain(["!bw_has_garbage()".into()]).chain(no_peers).join(" && ");
        Some((tests, locals))
    }

    fn guarded(&self, w: &mut Writer) {
        self.turn_to_twin(w);
        // A host may give the same address to the calls that it makes within this one.
        let is_nesting = !self.plan.upcalls.is_empty();
        is_nesting
            .then(|| w.line("bw_error **outlet = error, *failure = NULL;\nerror = &failure;"));
        w.line("bw_visit visit = bw_begin(error);");
        self.entry.result.inspect(|_| put!(w, "{}result = 0;", self.result_type()));
        self.arguments().for_each(|each| each.check(w));
        self.arguments().for_each(|each| each.relate(w));
        self.check_peers(w);
        self.precondition(w);
        w.block("if (bw_ready(&visit))", |w| {
            if !self.call.effects.is_empty() {
                w.line("bw_node *node, *other;\n(void)node, (void)other;");
            }
            self.arguments().for_each(|each| each.prepare(w));
            self.effects(w, Phase::Before);
            self.call.effects(Phase::Before).next().inspect(|_| w.line("bw_await_garbage();"));
            self.record(w, |w| self.invoke(w));
            self.effects(w, Phase::Returned);
            self.result(w);
            self.arguments().for_each(|each| each.fill(w));
            self.effects(w, Phase::Converted);
            self.arguments().for_each(|each| each.release(w));
            self.settle(w);
        });
        self.arguments().for_each(|each| each.conclude(w));
        self.has_heir().then(|| w.line("if (heir) bw_discard_peer(heir);"));
        w.line("bw_end(&visit);");
        is_nesting.then(|| w.line("if (failure) *outlet = failure;"));
        self.entry.result.inspect(|_| w.line("return result;"));
    }

    fn turn_to_twin(&self, w: &mut Writer) {
        let Some(twin) = self.managed.entries.twins.get(&self.call.function) else { return };
        let constant = &self.managed.forms[twin];
        let differing = self.slots().filter(|slot| self.form.of(*slot) != constant.of(*slot));
        let is_const =
            differing.map(|slot| format!("bw_is_const({})", local("a", slot))).join(" || ");
        let symbol = &self.managed.entries.glue[&(*twin, self.arity)].symbol;
        if !is_const.is_empty() {
            w.block(&format!("if ({is_const})"), |w| self.forward(w, symbol));
        }
    }

    fn precondition(&self, w: &mut Writer) {
        let Some((predicate, message)) = self.plan.precondition(self.call) else { return };
        let Some(first) = self.slots().find(|slot| self.given(*slot).is_some()) else { return };
        let Entry { symbol, extra, .. } =
            &self.managed.entries.glue[&(predicate.function, predicate.args.len())];
        let direct = if extra.is_some() { ", 0" } else { "" };
        let is_value =
            self.function.class_in(first).is_some_and(|class| self.plan.layouts.is_value(class));
        let (object, message) =
            (local(if is_value { "p" } else { "a" }, first), c::string(message));
        w.block(&format!("if (!*error && !{symbol}({object}{direct}, error))"), |w| {
            put!(w, "bw_refuse(&visit, BW_IS_UNREADY, BW_OF_CALL, {message});")
        });
    }

    fn thunk(&self) -> String {
        let among = |thunks: &[Thunk]| {
            thunks.iter().find(|thunk| thunk.arity == self.arity).map(|thunk| self.call_of(thunk))
        };
        let own = among(&self.call.thunks).expect("an entry is made for a thunk");
        match among(&self.call.derived) {
            Some(derived) if self.call.is_only_derived => derived,
            Some(derived) => format!("heir ? {derived} : {own}"),
            None => own,
        }
    }

    fn is_shared(&self) -> bool {
        matches!(self.call.output, Output::Object { ownership: Ownership::Shared, .. })
    }

    fn call_of(&self, thunk: &Thunk) -> String {
        let argument = |slot, ty| Argument::new(self, slot).map(|each| each.value(ty));
        let values = thunk.signature.params.iter().filter_map(|param| match param.role {
            AbiRole::Receiver => argument(Slot::Receiver, &param.ty),
            AbiRole::Arg(index) => argument(Slot::Param(index), &param.ty),
            AbiRole::Place if !self.form.back.is_written() => Some("NULL".into()),
            AbiRole::Result if self.is_shared() => Some("&share".into()),
            AbiRole::Place | AbiRole::Result => Some("out".into()),
            AbiRole::Share(index) => Some(local("share", Slot::Param(index))),
            AbiRole::Peer => Some("heir".into()),
            AbiRole::Error => Some("error".into()),
        });
        format!("{}({})", thunk.symbol, values.format(", "))
    }

    fn invoke(&self, w: &mut Writer) {
        let target = match self.form.back {
            Back::Number(_) => format!("result = ({})", self.result_type().trim()),
            back if back.is_handle() => "const void *value = ".into(),
            _ => String::new(),
        };
        let (before, after) = match self.function.contract.blocking {
            true => ("bw_unlock_library();\n", "\nbw_lock_library();"),
            false => ("", ""),
        };
        self.is_shared().then(|| w.line("bw_share *share = NULL;"));
        put!(w, "{before}{target}{};{after}", self.thunk());
    }

    /// A new handle for an object that came back by pointer.
    pub fn pointer(&self, value: &str, object: Object, ownership: Ownership) -> String {
        let (class, is_const) = (self.plan.class_number(object.class), !object.mutable);
        match ownership {
            Ownership::Borrowed(borrow) => {
                let (source, rest) = self.borrow(borrow);
                format!("bw_borrowed({class}, {value}, {is_const}, {source}, {rest})")
            }
            Ownership::Shared => format!("bw_co_owned({class}, {value}, {is_const}, share)"),
            Ownership::Owned => format!("bw_owned({class}, {value}, {is_const})"),
            Ownership::Value(_) => format!("bw_made({class}, {value})"),
        }
    }

    /// The call that makes a result own its elements.
    pub fn secure(&self) -> String {
        let size = match self.call.output {
            Output::Slice { element: Element::Scalar(it), .. } => {
                format!("sizeof({})", it.c_name())
            }
            Output::Slice { element: Element::Struct(class), .. } => {
                format!("bw_types[{}].layout().size", self.plan.class_number(class))
            }
            _ => "1".into(),
        };
        format!("bw_secure(&visit, out, {size})")
    }

    fn result(&self, w: &mut Writer) {
        match (self.form.back, &self.call.output) {
            (Back::Value(_), _) => {}
            (Back::Objects { class, .. }, _) => {
                put!(w, "if (!*error) bw_spread(out, {});", self.plan.class_number(class));
            }
            (Back::Variant(id), _) => {
                put!(w, "if (!*error) {}(out);", variants::wrapper(self.plan, id))
            }
            (_, &Output::Object { object, ownership, .. }) => {
                put!(w, "if (!*error) result = {};", self.pointer("value", object, ownership));
                if self.has_heir() {
                    w.block("if (result && heir)", |w| {
                        w.line("bw_inaugurate(result, heir);\nheir = NULL;")
                    });
                }
                if let Ownership::Value(Some(borrow)) = ownership {
                    self.attach(w, borrow);
                }
            }
            (_, &Output::Cell { mutable, borrow, .. }) => {
                let (is_const, source) = (!mutable, self.borrow(borrow).0);
                let live =
                    format!("bw_borrowed(BW_NUMBER, value, {is_const}, {source}, BW_CHILD, 0)");
                put!(w, "if (!*error) result = {live};");
            }
            (Back::Callback(class), _) => {
                put!(
                    w,
                    "if (!*error) result = bw_callback({}, value);",
                    self.plan.class_number(class)
                );
            }
            (_, Output::Slice { .. }) if self.plan.api.language == Language::Rust => {
                put!(w, "{};", self.secure());
            }
            _ => {}
        }
    }
}
