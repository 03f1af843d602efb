//! The static methods through which the library calls an override. Their words are `_0` and on.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Answer, Back, Datum, Method, Param, Receipt, Spell};
use bindwright_model::Item;
use bindwright_plan::{Reply, Word};
use itertools::Itertools;

use crate::callables;
use crate::names::referent;
use crate::types::{Spelling, is_ref};

/// `callee` is what they invoke, and `label` is for errors.
pub(crate) fn write<'a>(
    w: &mut Writer,
    spell: Spelling<'a>,
    method: &'a Method<'a>,
    callee: &str,
    label: &str,
) {
    for answer in spell.types.surface.managed.answers(method) {
        w.blank();
        Upcall { spell, method, answer, label }.write(w, callee);
    }
}

/// One of those methods as a function pointer.
pub(crate) fn address(answer: &Answer) -> String {
    let words = answer.upcall.words().map(Some).chain([answer.reply().word()]).map(word);
    format!("(delegate* unmanaged<nint, {}>)&_up{}", words.format(", "), answer.number)
}

fn word(word: Option<Word>) -> &'static str {
    match word {
        None => "void",
        Some(Word::Integer) => "long",
        Some(Word::Float) => "float",
        Some(Word::Double) => "double",
        Some(Word::Pointer) => "void*",
    }
}

struct Upcall<'a> {
    spell: Spelling<'a>,
    method: &'a Method<'a>,
    answer: Answer<'a>,
    label: &'a str,
}

impl Upcall<'_> {
    fn write(&self, w: &mut Writer, callee: &str) {
        let (answer, result) = (&self.answer, self.answer.reply().word());
        let words =
            answer.upcall.words().enumerate().map(|(i, it)| format!(", {} _{i}", word(Some(it))));
        let (ty, words) = (word(result), words.format(""));
        w.line("[global::System.Runtime.InteropServices.UnmanagedCallersOnly]");
        w.block(&format!("private static {ty} _up{}(nint _context{words})", answer.number), |w| {
            let catch = "} catch (global::System.Exception _cause) {";
            w.between("try {", catch, |w| self.attempt(w, callee));
            w.indented(|w| {
                w.line("Bw.Fail(_cause);");
                result.inspect(|_| w.line("return default;"));
            });
            let is_handle =
                |it: &Receipt| it.is_urgent() || matches!(it.operand.param, Param::Live(_));
            match answer.receipts.iter().any(is_handle) {
                true => w.between("} finally {", "}", |w| w.line("Bw.Expire();")),
                false => w.line("}"),
            }
        });
    }

    fn attempt(&self, w: &mut Writer, callee: &str) {
        let receipts = &self.answer.receipts;
        for receipt in receipts.iter().sorted_by_key(|receipt| !receipt.is_urgent()) {
            let (name, word) = (&receipt.operand.name, receipt.word);
            match referent(receipt.operand.param) {
                Some(datum) => {
                    put!(w, "ref var _{name}_given = ref *({}*)_{word};", self.spell.datum(datum))
                }
                None => put!(w, "var _{name}_given = {};", self.argument(receipt)),
            }
        }
        let mut args = receipts.iter().map(|Receipt { operand, .. }| {
            format!("{}_{}_given", if is_ref(operand) { "ref " } else { "" }, operand.name)
        });
        let target = if self.method.back == Back::Void { "" } else { "var _value = " };
        put!(w, "{target}{callee}({});", args.join(", "));
        receipts.iter().for_each(|receipt| self.give_back(w, receipt));
        self.reply(w);
    }

    fn handle(&self, receipt: &Receipt) -> String {
        let (loan, is_const) = receipt.loan();
        let number = self.spell.type_number(receipt.class().map_or(Datum::Address, Datum::Value));
        let share = receipt.share().map_or("null".into(), |word| format!("_{word}"));
        format!("Bw.Receive(_{}, {number}, Bw.Loan.{loan}, {is_const}, {share})", receipt.word)
    }

    fn argument(&self, receipt: &Receipt) -> String {
        let (spell, operand, label) = (self.spell, receipt.operand, self.label);
        let (first, handle) = (format!("_{}", receipt.word), self.handle(receipt));
        let (plan, run) = (spell.types.plan, format!("{first}, _{}", receipt.word + 1));
        match operand.param {
            Param::Number(datum) if datum.scalar(plan).is_some_and(|it| it.is_float()) => first,
            Param::Number(datum) if datum.scalar(plan).is_some_and(|it| it.size() <= 4) => {
                spell.number(datum, &format!("(int){first}"))
            }
            Param::Number(datum) => spell.number(datum, &first),
            _ if operand.is_bytes(self.method.flavour) => {
                format!("(ReadOnlySpan<byte>)Bw.View<byte>({run})")
            }
            Param::TextCell { bytes: true, .. } => format!("Bw.Copy<byte>({run})!"),
            Param::Text { .. } | Param::TextCell { .. } => {
                format!("Bw.Decode({run}, \"{label}\")!")
            }
            Param::Texts => format!("Bw.Texts({run}, \"{label}\")"),
            Param::Buffer { of, mutable: true } => format!("Bw.View<{}>({run})", spell.datum(of)),
            Param::Buffer { of, .. } => {
                format!("(ReadOnlySpan<{0}>)Bw.View<{0}>({run})", spell.datum(of))
            }
            Param::Loan(of) => format!("new Memory<{0}>(Bw.Copy<{0}>({run}))", spell.datum(of)),
            Param::Objects(object) => {
                let (class, number) = (spell.class(object.class), plan.class_number(object.class));
                format!("Bw.Objects<{class}>({run}, {number})!")
            }
            Param::Value(object) if operand.nullable => {
                format!("{first} == null ? ({0}?)null : *({0}*){first}", spell.class(object.class))
            }
            Param::Value(object) => format!("*({}*){first}", spell.class(object.class)),
            Param::Live(datum) => format!("Bw.Live<{}>({handle})!", spell.datum(datum)),
            Param::Callback(class) => {
                format!("{}.Wrap({handle})!", callables::helper(spell, class))
            }
            Param::Object(object) if spell.types.surface.managed.is_exception(object.class) => {
                let name = plan.api.decl(Item::Class(object.class)).host_name();
                format!("({})Bw.AsException({handle}, \"{name}\")!", spell.class(object.class))
            }
            Param::Object(object) => format!("({})Bw.Wrap({handle})!", spell.class(object.class)),
            other => unreachable!("no upcall is given {other:?}"),
        }
    }

    /// Gives the library what was written to an argument that is a copy.
    fn give_back(&self, w: &mut Writer, receipt: &Receipt) {
        let (own, word) = (format!("_{}_given", receipt.operand.name), receipt.word);
        match receipt.operand.param {
            Param::Loan(of) => {
                put!(
                    w,
                    "{own}.Span.CopyTo(Bw.View<{}>(_{word}, _{}));",
                    self.spell.datum(of),
                    word + 1
                );
            }
            Param::TextCell { .. } => {
                put!(
                    w,
                    "if (_{word} != null) Bw.ReplyText(_{}, {own}, \"{}\");",
                    word + 2,
                    self.label
                );
            }
            _ => {}
        }
    }

    fn reply(&self, w: &mut Writer) {
        let (spell, label, reply) = (self.spell, self.label, self.answer.reply_word());
        match (self.answer.reply(), self.method.back) {
            (_, Back::Number(datum)) => put!(w, "return {};", spell.wire(datum, "_value")),
            (_, Back::Value(_)) => put!(w, "Bw.Reply(_{reply}, &_value, 0);"),
            (Reply::Text { .. }, _) => put!(w, "Bw.ReplyText(_{reply}, _value, \"{label}\");"),
            (Reply::StoredText { nullable, is_c_string, .. }, _) => {
                put!(w, "return Bw.StoreText(_value, {nullable}, {is_c_string}, \"{label}\");");
            }
            (Reply::Object { object, handing, nullable }, back) => {
                let (number, mutates) =
                    (spell.types.plan.class_number(object.class), object.mutable);
                let holder = match back {
                    Back::Live { .. } => format!("Bw.Keep(_value, {number})"),
                    _ => spell.holder(object.class, "_value"),
                };
                put!(
                    w,
                    "Bw.HandBack(_{reply}, {holder}, {number}, Bw.Handing.{handing:?}, {mutates}, {nullable}, \"{label}\");"
                );
            }
            (Reply::Void | Reply::Number(_), _) => {}
        }
    }
}
