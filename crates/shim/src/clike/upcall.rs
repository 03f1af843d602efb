//! The function that an override or a callback calls: it passes its arguments up to the host.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{
    Api, Callee, Extent, Function, FunctionId, Indirection, Item, Language, Throws, Type, Value,
};
use bindwright_plan::{Call, Element, Given, Handing, Input, Loan, Plan, Reply, Upcall};
use itertools::Itertools;

use super::spell::{exact, listed, params, spell};
use crate::word_type;

pub(super) struct Reversal<'a> {
    plan: &'a Plan<'a>,
    api: &'a Api,
    pub function: &'a Function,
    call: &'a Call,
    upcall: &'a Upcall,
}

fn name(index: usize) -> String {
    format!("bw_{}", index + 1)
}

impl<'a> Reversal<'a> {
    pub fn new(plan: &'a Plan<'a>, id: FunctionId) -> Self {
        let (api, upcall) = (plan.api, &plan.upcalls[&id]);
        Self { plan, api, function: &api.functions[id], call: plan.reversed(id), upcall }
    }

    fn is_cpp(&self) -> bool {
        self.api.language == Language::Cpp
    }

    pub fn symbol(&self) -> String {
        format!("{}_up", self.call.full_thunk().symbol)
    }

    /// The library's own parameters.
    pub fn params(&self) -> Vec<String> {
        params(self.api, self.function, name)
    }

    /// Those parameters, as they are passed on.
    pub fn args(&self) -> Vec<String> {
        let arg = |(index, param): (usize, &bindwright_model::Param)| {
            let is_moved = match &param.ty {
                Type::Pointer(pointer) => pointer.form == Indirection::RvalueReference,
                ty => ty.named_class().is_some() || *ty == Type::String,
            };
            if is_moved && self.is_cpp() {
                format!("std::move({})", name(index))
            } else {
                name(index)
            }
        };
        self.function.params.iter().enumerate().map(arg).collect()
    }

    /// A call of it, for a peer and one of its slots.
    pub fn invocation(&self, peer: &str, slot: &str) -> String {
        format!(
            "{}({})",
            self.symbol(),
            [peer.into(), slot.into()].into_iter().chain(self.args()).join(", ")
        )
    }

    /// The plain struct that the library gets a reference to, and the upcall only a copy of.
    pub fn stored(&self) -> Option<&Type> {
        let is_copied = matches!(self.upcall.reply, Reply::Object { handing: Handing::Copied, .. });
        self.function.result.as_pointer().filter(|_| is_copied).map(|pointer| &*pointer.to)
    }

    fn result(&self) -> &Type {
        self.stored().unwrap_or(&self.function.result)
    }

    fn title(&self) -> String {
        let item = match (self.function.callee, self.function.receiver) {
            (Callee::Invoke, Some(receiver)) => Item::Class(receiver.class),
            _ => Item::Function(self.call.function),
        };
        c::string(self.api.qualified(item))
    }

    pub fn write(&self, w: &mut Writer) {
        let own = ["bw_peer *bw_to".into(), "bw_slot bw_target".into()];
        let head = format!("{}({})", self.symbol(), listed(&[&own[..], &self.params()].concat()));
        w.block(&format!("static {}", exact(self.api, self.result(), &head)), |w| {
            let given = self.upcall.given.iter().enumerate();
            let mut words =
                given.flat_map(|(index, given)| self.pass(w, index, given)).collect_vec();
            words.extend(self.prepare_reply(w));
            let types =
                self.upcall.words().map(|word| format!(", {}", word_type(Some(word)).trim()));
            let result = word_type(self.upcall.reply.word());
            let target = format!("(({result}(*)(void *{}))bw_target)", types.format(""));
            let value = self.upcall.reply.word().map(|_| format!("{result}bw_value = "));
            w.line("bw_upcall bw_up;");
            w.block(
                &format!("if (bw_begin_upcall(&bw_up, bw_to, bw_target, {}))", self.title()),
                |w| {
                    self.is_cpp().then(|| w.line("bw_support::Guard bw_guard;"));
                    let words = words.iter().map(|word| format!(", {word}")).join("");
                    put!(w, "{}{target}(bw_to->context{words});", value.unwrap_or_default());
                    self.is_cpp().then(|| w.line("bw_guard.disarm();"));
                    w.block("if (bw_end_upcall(&bw_up))", |w| self.succeed(w));
                },
            );
            self.fail(w);
        });
    }

    /// The words of one argument, after any statement that they need.
    fn pass(&self, w: &mut Writer, index: usize, given: &Given) -> Vec<String> {
        let (name, ty) = (name(index), &self.function.params[index].ty);
        let address = match ty.as_raw_pointer() {
            Some(_) => format!("(void *){name}"),
            None if self.is_cpp() => format!("(void *)std::addressof({name})"),
            None => format!("(void *)&{name}"),
        };
        let mut own = |owner: String, value: String| {
            put!(w, "std::unique_ptr<{owner}> {name}_own({value});");
            format!("(void *){name}_own.release()")
        };
        match given {
            Given::Nothing => {
                put!(w, "(void){name};");
                Vec::new()
            }
            Given::Number(bindwright_plan::Output::Address) => {
                vec![format!("(int64_t)(intptr_t){name}")]
            }
            Given::Number(_) => vec![format!("({}){name}", word_type(given.words().pop()).trim())],
            Given::Elements { .. } | Given::Texts => self.elements(w, index),
            Given::Object(_, Loan::Shared) => {
                let share = own(
                    "bw_share, bw_support::Release".into(),
                    format!("bw_support::new_share({name})"),
                );
                vec![format!("(void *){name}.get()"), share]
            }
            Given::Object(_, Loan::Owned) if ty.is_unique() => {
                vec![format!("(void *){name}.release()")]
            }
            Given::Object(_, Loan::Owned) if ty.as_pointer().is_none() && self.is_cpp() => {
                let class = spell(self.api, ty);
                vec![own(class.clone(), format!("new {class}(std::move({name}))"))]
            }
            Given::Callback(id) if self.is_cpp() => {
                let class = &self.api.classes[*id].decl.spelling;
                vec![own(class.clone(), format!("bw_support::boxed<{class}>({name})"))]
            }
            Given::Callback(_) => vec![format!("{name} ? bw_box((bw_slot){name}) : NULL")],
            Given::Object(..) | Given::Cell(_) => vec![address],
            Given::TextCell { .. } => {
                put!(w, "bw_support::Reply<std::string> {name}_reply;");
                [self.elements(w, index), vec![format!("(bw_reply *)&{name}_reply")]].concat()
            }
        }
    }

    /// Their address and their number.
    fn elements(&self, w: &mut Writer, index: usize) -> Vec<String> {
        let (own, args) = (name(index), &self.call.args);
        let number = |index: usize| format!("bw_length((long long){})", name(index));
        let count = match &args[index].input {
            Input::Texts(count) => number(*count),
            Input::Buffer(buffer) => match &buffer.extent {
                Extent::Fixed(length) => length.to_string(),
                Extent::Cell(cell) => {
                    let is_raw = self.function.params[*cell].ty.as_raw_pointer().is_some();
                    format!(
                        "bw_length((long long){}{})",
                        if is_raw { "*" } else { "" },
                        name(*cell)
                    )
                }
                // The number may be no length at all, and text has an end of its own.
                Extent::AtLeast(factors) if buffer.element == Element::Char && !buffer.mutable => {
                    format!("bw_bounded_length({own}, {})", number(factors[0]))
                }
                Extent::AtLeast(factors) => factors.iter().map(|at| number(*at)).join(" * "),
                Extent::Derived | Extent::Unstated => {
                    let length = args.iter().enumerate().find_map(|(at, arg)| match arg.input {
                        Input::LengthOf(of, _) if of == index => Some(number(at)),
                        Input::EndOf(of) if of == index => {
                            Some(format!("((const char *){} - (const char *){own})", name(at)))
                        }
                        _ => None,
                    });
                    length.unwrap_or("0".into())
                }
            },
            _ if self.function.params[index].ty.innermost().is_byte() => {
                format!("bw_bounded_length((const char *){own}, SIZE_MAX)")
            }
            _ => {
                put!(w, "bw_str {own}_text = bw_support::view({own});");
                return vec![
                    format!("(void *){own}_text.data"),
                    format!("(int64_t){own}_text.size"),
                ];
            }
        };
        vec![format!("(void *){own}"), format!("(int64_t)({count})")]
    }

    /// Whether the reply is an address, where the library gets a copy of what others are.
    fn replies_with_pointer(&self) -> bool {
        matches!(self.upcall.reply, Reply::Object { handing: Handing::Kept | Handing::Moved, .. })
    }

    fn prepare_reply(&self, w: &mut Writer) -> Option<String> {
        if !self.upcall.reply.is_taken() {
            return None;
        }
        let ty = spell(self.api, self.result());
        if self.is_cpp() && !self.replies_with_pointer() {
            put!(w, "bw_support::Reply<{ty}> bw_answer;");
            return Some("(bw_reply *)&bw_answer".into());
        }
        let (local, take) = match self.replies_with_pointer() {
            true => ("void *bw_value = NULL".into(), "bw_take_pointer"),
            false => (format!("{ty} bw_value"), "bw_take_bytes"),
        };
        put!(
            w,
            "{local};
bw_reply bw_answer = {{{take}, &bw_value, sizeof bw_value}};"
        );
        Some("&bw_answer".into())
    }

    fn succeed(&self, w: &mut Writer) {
        for index in self.upcall.given.iter().positions(|it| matches!(it, Given::TextCell { .. })) {
            let is_raw = self.function.params[index].ty.as_raw_pointer().is_some();
            put!(w, "{0}_reply.update({1}{0});", name(index), if is_raw { "" } else { "&" });
        }
        let (result, ty) = (self.result(), spell(self.api, self.result()));
        let star = if result.as_pointer().is_some_and(|it| !it.is_raw()) { "*" } else { "" };
        let value = match &self.upcall.reply {
            Reply::Void => return w.line("return;"),
            Reply::Number(Input::Address) => format!("({ty})(intptr_t)bw_value"),
            Reply::Number(_) => format!("({ty})bw_value"),
            Reply::StoredText { .. } => match result.innermost() {
                Type::String => format!("{star}bw_support::stored_string((bw_slice *)bw_value)"),
                Type::StringView => "*bw_support::stored_string((bw_slice *)bw_value)".into(),
                _ => format!("bw_value ? ({ty})((bw_slice *)bw_value)->data : NULL"),
            },
            _ if self.is_cpp() && !self.replies_with_pointer() => "bw_answer.get()".into(),
            Reply::Object { object, .. } if matches!(result, Type::Unique(_)) => {
                format!("{ty}(({} *)bw_value)", self.api.classes[object.class].decl.spelling)
            }
            _ if self.replies_with_pointer() => format!("{star}({ty})bw_value"),
            _ => "bw_value".into(),
        };
        put!(w, "return {value};");
    }

    fn fail(&self, w: &mut Writer) {
        let (function, result, title) = (self.function, self.result(), self.title());
        let is_noexcept = function.dispatch.as_ref().is_some_and(|it| it.is_noexcept);
        if function.throws != Throws::Never && !is_noexcept {
            w.line("bw_support::throw_if_possible(&bw_up);");
        }
        let hinted = function.contract.on_error.as_ref();
        put!(w, "bw_fail_upcall(&bw_up, {}, {title});", *result != Type::Void && hinted.is_none());
        let ty = spell(self.api, result);
        match (result, hinted) {
            (Type::Void, _) => {}
            (_, Some(Value::Integer(value))) => put!(w, "return ({ty}){};", c::integer(*value)),
            (_, Some(Value::Float(value))) if value.is_finite() => {
                put!(w, "return ({ty}){value:?};")
            }
            (_, Some(Value::Float(value))) if value.is_nan() => {
                put!(w, "return __builtin_nan(\"\");")
            }
            (_, Some(Value::Float(value))) => {
                put!(w, "return {:?} * __builtin_inf();", value.signum())
            }
            _ if result.is_c_string() => w.line("return \"\";"),
            (Type::Pointer(reference), _) if !reference.is_raw() => match *reference.to {
                Type::String => w.line("static const std::string bw_empty;\nreturn bw_empty;"),
                _ => put!(w, "bw_lack_value({title});"),
            },
            (Type::Pointer(_) | Type::Scalar(_) | Type::Enum(_), _) => put!(w, "return ({ty})0;"),
            _ if self.is_cpp() => {
                put!(w, "return bw_support::blank<{ty}>({title}, bw_support::Rank<1>());");
            }
            _ => {
                w.line("__builtin_memset(bw_answer.target, 0, sizeof bw_value);\nreturn bw_value;")
            }
        }
    }

    /// The head of a function that has the library's own signature.
    pub fn head(&self, name: &str) -> String {
        self.head_with(name, &[])
    }

    /// The same with more parameters.
    pub fn head_with(&self, name: &str, more: &[String]) -> String {
        let params = listed(&[&self.params(), more].concat());
        exact(self.api, &self.function.result, &format!("{name}({params})"))
    }

    /// What starts a statement that gives its result, if it has one.
    pub fn verb(&self) -> &'static str {
        if self.function.result == Type::Void { "" } else { "return " }
    }

    pub fn selector(&self) -> usize {
        self.plan.selector(self.call.function).unwrap_or_default()
    }
}
