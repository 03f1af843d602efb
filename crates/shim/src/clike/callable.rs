//! What stands for a host's callable: a `std::function`, a function that finds it by its user data,
//! or else one of a fixed number of functions that each have a seat for one.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{ClassId, Item, Language, Throws};
use bindwright_plan::{CallablePlan, Input, Plan, Unit};
use itertools::Itertools;

use super::spell::{exact, listed, params};
use super::upcall::Reversal;
use crate::Source;

fn noexcept(plan: &Plan, callable: &CallablePlan) -> &'static str {
    let is_silent = plan.api.functions[callable.call.function].throws == Throws::Never;
    if is_silent && plan.api.language == Language::Cpp { " noexcept" } else { "" }
}

/// Names the type of each callback that a thunk has.
pub(super) fn declare_all(plan: &Plan, source: &mut Source) {
    let api = plan.api;
    let used = plan.callables.iter().filter(|(_, callable)| {
        callable.bind.is_some() || plan.calls.contains_key(&callable.call.function)
    });
    let spelling = |id: &ClassId| &api.classes[*id].decl.spelling;
    let used = used.sorted_by_key(|(id, _)| (spelling(id).len(), spelling(id)));
    for (id, callable) in used.unique_by(|(id, _)| spelling(id)) {
        let (function, name) = (&api.functions[callable.call.function], spelling(id));
        let params = listed(&params(api, function, |_| String::new()));
        let declared = match callable.is_pointer {
            true => {
                exact(api, &function.result, &format!("(*{name})({params})"))
                    + noexcept(plan, callable)
            }
            false => {
                format!("std::function<{}({params})> {name}", exact(api, &function.result, ""))
            }
        };
        source.unit(Unit::Type(Item::Class(*id)), name, |w| put!(w, "typedef {declared};"));
    }
}

pub(super) fn write(plan: &Plan, id: ClassId, source: &mut Source) {
    let callable = &plan.callables[&id];
    let Some(bind) = &callable.bind else { return };
    let stand_in = StandIn {
        callable,
        reversal: Reversal::new(plan, callable.call.function),
        ty: &plan.api.classes[id].decl.spelling,
        title: c::string(plan.api.qualified(Item::Class(id))),
        noexcept: noexcept(plan, callable),
        bind,
    };
    let unit = Unit::Type(Item::Class(id));
    source.unit(unit, bind, |w| {
        stand_in.reversal.write(w);
        w.blank();
        if callable.is_pointer { stand_in.pointers(w) } else { stand_in.function(w) }
    });
    if let Some(symbol) = &callable.peer_of {
        source.unit(unit, symbol, |w| {
            w.block(&format!("bw_peer *{symbol}(void *bw_self)"), |w| stand_in.find_peer(w));
        });
    }
}

struct StandIn<'a> {
    callable: &'a CallablePlan,
    reversal: Reversal<'a>,
    ty: &'a str,
    title: String,
    noexcept: &'static str,
    bind: &'a str,
}

impl StandIn<'_> {
    fn binder(&self, w: &mut Writer, body: impl FnOnce(&mut Writer)) {
        let params = "bw_peer *bw_to, bool bw_has_data, void *bw_at, bw_error **bw_failure";
        w.blank();
        w.block(&format!("bool {}({params})", self.bind), |w| {
            w.line("(void)bw_has_data, (void)bw_failure;");
            body(w);
        });
    }

    fn function(&self, w: &mut Writer) {
        let (bind, reversal) = (self.bind, &self.reversal);
        w.between(&format!("struct {bind}_caller {{"), "};", |w| {
            w.line("std::shared_ptr<bw_peer> bw_to;\n");
            w.block(&format!("{} const", reversal.head("operator()")), |w| {
                put!(
                    w,
                    "return {};",
                    reversal.invocation("bw_to.get()", "bw_slot_at(bw_to.get(), 0)")
                );
            });
        });
        self.binder(w, |w| {
            put!(w, "*({} *)bw_at = {bind}_caller{{bw_support::share_callable(bw_to)}};", self.ty);
            w.line("return true;");
        });
    }

    /// The body of a function that calls whichever callable has a token.
    fn relay(&self, w: &mut Writer, token: &str) {
        let call = self.reversal.invocation("bw_to", "bw_to ? bw_slot_at(bw_to, 0) : NULL");
        put!(w, "bw_peer *bw_to = bw_peer_by({token});\n{}{call};", self.reversal.verb());
    }

    fn pointers(&self, w: &mut Writer) {
        let (bind, ty, seats) = (self.bind, self.ty, self.callable.seats);
        let data = self.callable.call.args.iter().position(|arg| arg.input == Input::UserData);
        if let Some(index) = data {
            let head = self.reversal.head(&format!("{bind}_relay"));
            w.block(&format!("static {head}{}", self.noexcept), |w| {
                self.relay(w, &format!("(uintptr_t){}", self.reversal.args()[index]));
            });
        }
        (seats > 0).then(|| self.seats(w));
        self.binder(w, |w| {
            if data.is_some() {
                put!(w, "*({ty} *)bw_at = {bind}_relay;");
                w.line(if seats > 0 { "if (bw_has_data) return true;" } else { "(void)bw_to;" });
            }
            if seats > 0 {
                let seated = format!(
                    "bw_take_seat(bw_to, {bind}_tokens, {seats}, {}, bw_failure)",
                    self.title
                );
                put!(
                    w,
                    "if (!{seated}) return false;\n*({ty} *)bw_at = {bind}_seats[bw_to->seat];"
                );
            }
            w.line("return true;");
        });
    }

    fn seats(&self, w: &mut Writer) {
        let (bind, seats, reversal) = (self.bind, self.callable.seats, &self.reversal);
        let all =
            |each: &str| (0..seats / 16).map(|n| format!("BW_SEATS_16({each}, {n:x})")).join("\n");
        let head = reversal.head_with(&format!("{bind}_seated"), &["size_t bw_seat".into()]);
        w.blank();
        put!(w, "static uintptr_t {bind}_tokens[{seats}];\n");
        w.block(&format!("static __attribute__((noinline)) {head}"), |w| {
            self.relay(w, &format!("__atomic_load_n(&{bind}_tokens[bw_seat], __ATOMIC_ACQUIRE)"));
        });
        let args = [reversal.args(), vec!["0x##bw_n".into()]].concat().join(", ");
        let head = reversal.head(&format!("{bind}_##bw_n"));
        put!(w, "\n#define BW_SEAT(bw_n) \\\n    static {head}{} {{ \\", self.noexcept);
        put!(
            w,
            "        {}{bind}_seated({args}); \\\n    }}\n{}\n#undef BW_SEAT",
            reversal.verb(),
            all("BW_SEAT")
        );
        put!(w, "\n#define BW_SEAT(bw_n) {bind}_##bw_n,");
        w.between(&format!("static const {} {bind}_seats[] = {{", self.ty), "};", |w| {
            w.line(&all("BW_SEAT"))
        });
        w.line("#undef BW_SEAT");
    }

    fn find_peer(&self, w: &mut Writer) {
        let (bind, ty, seats) = (self.bind, self.ty, self.callable.seats);
        if !self.callable.is_pointer {
            put!(w, "const auto *bw_caller = (({ty} *)bw_self)->target<{bind}_caller>();");
            return w.line("return bw_caller ? bw_caller->bw_to.get() : nullptr;");
        }
        w.block(&format!("for (size_t bw_seat = 0; bw_seat < {seats}; bw_seat++)"), |w| {
            let peer = format!("bw_peer_by({bind}_tokens[bw_seat])");
            put!(w, "if ({bind}_seats[bw_seat] == *({ty} *)bw_self) return {peer};");
        });
        w.line("return NULL;");
    }
}
