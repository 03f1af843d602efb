//! The static methods through which the library calls an override. Their words are `$0` and on.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Answer, Back, Datum, Method, Param, Receipt, Spell};
use bindwright_model::{ClassId, Item};
use bindwright_plan::{Reply, Word};
use itertools::Itertools;

use crate::body::subject;
use crate::types::Spelling;

/// `label` is for errors.
pub(crate) fn write<'a>(
    w: &mut Writer,
    spell: Spelling<'a>,
    class: ClassId,
    method: &'a Method<'a>,
    name: &str,
    label: &str,
) {
    for answer in spell.types.surface.managed.answers(method) {
        w.blank();
        Upcall { spell, method, answer, label }.write(w, class, name);
    }
}

fn word(word: Word) -> &'static str {
    match word {
        Word::Integer | Word::Pointer => "long",
        Word::Float => "float",
        Word::Double => "double",
    }
}

struct Upcall<'a> {
    spell: Spelling<'a>,
    method: &'a Method<'a>,
    answer: Answer<'a>,
    label: &'a str,
}

impl Upcall<'_> {
    fn write(&self, w: &mut Writer, class: ClassId, name: &str) {
        let (answer, result) = (&self.answer, self.answer.reply().word());
        let words = answer.upcall.words().enumerate().map(|(i, it)| format!(", {} ${i}", word(it)));
        let (ty, words) = (result.map_or("void", word), words.format(""));
        w.block(&format!("private static {ty} up${}(long $context{words})", answer.number), |w| {
            let catch = format!("}} catch ({} $cause) {{", self.spell.lang("Throwable"));
            w.between("try {", &catch, |w| self.attempt(w, class, name));
            w.indented(|w| {
                w.line("BwUpcalls.fail($cause);");
                result.inspect(|_| w.line("return 0;"));
            });
            match answer.receipts.iter().any(|receipt| self.has_handle(receipt)) {
                true => w.between("} finally {", "}", |w| w.line("BwUpcalls.expire();")),
                false => w.line("}"),
            }
        });
    }

    fn attempt(&self, w: &mut Writer, class: ClassId, name: &str) {
        let receipts = &self.answer.receipts;
        for receipt in receipts.iter().sorted_by_key(|receipt| !receipt.is_urgent()) {
            put!(w, "var {}$ = {};", receipt.operand.name, self.argument(receipt));
        }
        let mut args = receipts.iter().map(|receipt| match receipt.operand.param {
            Param::Loan(_) => format!("BwArrays.numbers({}$)", receipt.operand.name),
            _ => format!("{}$", receipt.operand.name),
        });
        let target = if self.method.back == Back::Void { "" } else { "var $value = " };
        let own = format!("(({}) BwUpcalls.self($context))", self.spell.class(class));
        put!(w, "{target}{own}.{name}({});", args.join(", "));
        receipts.iter().for_each(|receipt| self.give_back(w, receipt));
        self.reply(w);
    }

    fn has_handle(&self, receipt: &Receipt) -> bool {
        match receipt.operand.param {
            Param::Value(object) => object.mutable,
            param => matches!(
                param,
                Param::Object(_) | Param::Callback(_) | Param::Cell(_) | Param::Live(_)
            ),
        }
    }

    fn handle(&self, receipt: &Receipt) -> String {
        let (loan, is_const) = receipt.loan();
        let number =
            receipt.class().map(|class| self.spell.types.plan.class_number(class).to_string());
        format!(
            "BwUpcalls.receive(${}, {}, BwUpcalls.Loan.{}, {is_const}, {})",
            receipt.word,
            number.unwrap_or("BwRefs.NUMBER".into()),
            loan.to_uppercase(),
            receipt.share().map_or("0".into(), |word| format!("${word}"))
        )
    }

    fn argument(&self, receipt: &Receipt) -> String {
        let (spell, operand, label) = (self.spell, receipt.operand, self.label);
        let (first, ty) = (format!("${}", receipt.word), spell.param(operand, self.method.flavour));
        let count = receipt.word + 1;
        let run = match operand.param {
            // The method's own implementation takes no null.
            Param::Buffer { .. } | Param::Loan(_) | Param::Objects(_) if !operand.nullable => {
                format!("BwUpcalls.notNull({first}, ${count}), ${count}")
            }
            _ => format!("{first}, ${count}"),
        };
        let text = |is_bytes| match is_bytes {
            true => format!("BwText.read({run})"),
            false => format!("BwText.string(BwText.read({run}), \"{label}\")"),
        };
        let (plan, handle) = (spell.types.plan, self.handle(receipt));
        match operand.param {
            Param::Number(Datum::Scalar(scalar)) if scalar.is_float() => first,
            Param::Number(datum) => spell.number(datum, &first),
            Param::Text { .. } => text(operand.is_bytes(self.method.flavour)),
            Param::TextCell { bytes, .. } => {
                format!("{first} == 0 ? null : new {ty}({})", text(bytes))
            }
            Param::Texts => format!("BwUpcalls.texts({run}, \"{label}\")"),
            Param::Buffer { of: Datum::Value(class), .. } => {
                format!("BwArrays.read({run}, {ty}::new, () -> {})", spell.blank(class))
            }
            Param::Buffer { of, .. } | Param::Loan(of) => {
                format!("BwArrays.read({run}, {}::new, null)", spell.array(of))
            }
            Param::Objects(object) => {
                format!("BwUpcalls.objects({run}, {}, {ty}::new)", plan.class_number(object.class))
            }
            Param::Value(object) if !self.has_handle(receipt) => {
                format!("BwUpcalls.copy({first}, {})", spell.blank(object.class))
            }
            Param::Value(_) | Param::Live(Datum::Value(_)) => {
                format!("{first} == 0 ? null : new {ty}(BwObjects.hold({handle}), 0)")
            }
            Param::Cell(datum) | Param::Live(datum) => {
                format!(
                    "BwRefs.result({handle}, {})",
                    spell.codec(datum, &subject(label, &operand.name))
                )
            }
            Param::Object(object) if spell.types.surface.managed.is_exception(object.class) => {
                let name = plan.api.decl(Item::Class(object.class)).host_name();
                format!("({ty}) BwUpcalls.exception({handle}, \"{name}\")")
            }
            _ => format!("({ty}) BwObjects.wrap({handle})"),
        }
    }

    /// Gives the library what was written to an argument that is a copy.
    fn give_back(&self, w: &mut Writer, receipt: &Receipt) {
        let (name, word) = (&receipt.operand.name, receipt.word);
        match receipt.operand.param {
            Param::Buffer { mutable: true, .. } | Param::Loan(_) => {
                put!(w, "BwArrays.write({name}$, ${word});");
            }
            Param::TextCell { .. } => {
                let (reply, subject) = (word + 2, subject(self.label, name));
                put!(
                    w,
                    "if ({name}$ != null) BwUpcalls.reply(${reply}, {name}$.get(), \"{subject}\");"
                );
            }
            _ => {}
        }
    }

    fn reply(&self, w: &mut Writer) {
        let (label, reply) = (self.label, self.answer.reply_word());
        let subject = format!("the result of {label}()");
        match (self.answer.reply(), self.method.back) {
            (_, Back::Number(datum)) => {
                put!(w, "return {};", self.spell.wire(datum, "$value", &subject))
            }
            (_, Back::Value(_)) => {
                put!(w, "BwUpcalls.reply(${reply}, $value, \"{subject}\", \"{label}\");")
            }
            (Reply::Text { .. }, _) => put!(w, "BwUpcalls.reply(${reply}, $value, \"{subject}\");"),
            (Reply::StoredText { nullable, is_c_string, .. }, _) => {
                (!nullable).then(|| put!(w, "Bw.given($value, \"{subject}\");"));
                put!(
                    w,
                    "return BwUpcalls.store($value, {is_c_string}, \"{subject}\", \"{label}\");"
                );
            }
            (Reply::Object { object, handing, nullable }, back) => {
                let (number, mutates) =
                    (self.spell.types.plan.class_number(object.class), object.mutable);
                let holder = match back {
                    Back::Live { .. } => format!("BwStructs.keep($value, {mutates}, \"{label}\")"),
                    _ => "$value".into(),
                };
                let how = format!("BwUpcalls.Handing.{}", format!("{handing:?}").to_uppercase());
                put!(w, "var $holder = {holder};");
                put!(
                    w,
                    "BwUpcalls.handBack(${reply}, BwObjects.handle($holder), {number}, {how}, {mutates}, {nullable}, \"{label}\");"
                );
                w.line("Bw.fence($holder);");
            }
            (Reply::Void | Reply::Number(_), _) => {}
        }
    }
}
