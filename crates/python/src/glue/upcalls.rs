//! The functions in a peer's table, and the tables that describe them to the run-time.

use std::collections::HashSet;

use bindwright_emit::{Writer, c, put};
use bindwright_model::{ClassId, FunctionId, Item};
use bindwright_plan::{
    Element, Given, Handing, Input, Loan, Output, Override, Plan, Reply, Upcall, Word,
};
use bindwright_shim::word_type;
use itertools::Itertools;

use super::invoke::scalar_conversion;
use super::params::Param;
use crate::names::Naming;

pub(super) fn symbol(plan: &Plan, id: FunctionId, part: &str) -> String {
    format!("{}_{part}", plan.reversed(id).full_thunk().symbol)
}

fn text(bytes: bool) -> Param {
    Param::of_kind(if bytes { "BW_BYTES" } else { "BW_STRING" })
}

fn given(plan: &Plan, given: &Given) -> Option<Param> {
    let input = |input| Param::input(plan, &input, 0);
    Some(match *given {
        Given::Nothing => return None,
        Given::Number(Output::Scalar(scalar)) => Param::scalar(scalar, None),
        Given::Number(Output::Enum(id)) => input(Input::Enum(id, None)),
        Given::Number(_) => input(Input::Address),
        Given::Elements { element, mutable } => {
            let is_bytes = mutable && element == Element::Char;
            let element = if is_bytes { text(true) } else { Param::element(plan, element) };
            element.with("form", "BW_BUFFER").flag("BW_MUTABLE", mutable)
        }
        Given::Texts => Param::of_kind("BW_C_STRING").with("form", "BW_BUFFER"),
        Given::Object(object, loan) => Param::object(plan, object).with(
            "link",
            match loan {
                Loan::Lent => "BW_LENT",
                Loan::Copied => "BW_COPY_OF",
                Loan::Owned => "BW_HANDED_OVER",
                Loan::Shared => "BW_SHARE_OF",
            },
        ),
        Given::Callback(class) => input(Input::Callback(class)),
        Given::Cell(cell) => input(Input::Cell(cell)).flag("BW_MUTABLE", true),
        Given::TextCell { bytes } => text(bytes).with("form", "BW_CELL"),
    })
}

fn reply(plan: &Plan, id: FunctionId) -> Option<Param> {
    Some(match plan.upcalls[&id].reply {
        Reply::Void => return None,
        Reply::Number(ref input) => {
            Param::input(plan, input, 0).flag("BW_NULLABLE", *input == Input::Address)
        }
        Reply::Text { bytes } => text(bytes),
        Reply::StoredText { bytes, nullable, is_c_string } => {
            let text = if is_c_string { Param::of_kind("BW_C_STRING") } else { text(bytes) };
            text.flag("BW_KEPT", true).flag("BW_NULLABLE", nullable)
        }
        Reply::Object { object, handing, nullable } => {
            let (how, flag) = match handing {
                Handing::Copied => ("BW_COPIED", Some("BW_CONVERTIBLE")),
                Handing::Kept => ("BW_KEPT_BY_PEER", None),
                Handing::Moved => ("BW_GIVEN", Some("BW_TAKEN")),
                Handing::Shared => ("BW_SHARED", Some("BW_CO_OWNS")),
            };
            let param = Param::object(plan, object).with("link", how).flag("BW_NULLABLE", nullable);
            flag.into_iter().fold(param, |param, flag| param.flag(flag, true))
        }
    })
}

fn member(word: Word) -> char {
    match word {
        Word::Integer => 'i',
        Word::Float | Word::Double => 'd',
        Word::Pointer => 'p',
    }
}

fn listed(names: &[String]) -> String {
    let names = names.iter().map(|name| format!("{}, ", c::string(name))).join("");
    format!("(const char *const[]){{{names}NULL}}")
}

/// Converts the arguments of an upcall that has only numbers, and gives the expression that calls.
fn answer_numbers(w: &mut Writer, upcall: &Upcall, table: &str) -> Option<String> {
    let given = upcall.given.iter().filter(|given| **given != Given::Nothing);
    let args = given.enumerate().map(|(i, given)| match *given {
        Given::Number(Output::Scalar(scalar)) => {
            Some(format!(", {}(({})a{i})", scalar_conversion(scalar), scalar.widest().c_name()))
        }
        _ => None,
    });
    let args = args.collect::<Option<Vec<_>>>()?;
    let bits = match upcall.reply {
        Reply::Number(Input::Scalar(scalar, _)) if scalar.is_signed() => {
            format!("BW_BITS({})", scalar.c_name())
        }
        Reply::Void | Reply::Number(_) => "0".into(),
        _ => return None,
    };
    w.line("const bw_upcall *upcall = bw_stack_for(context)->upcall;\nbw_guest guest;");
    w.line("PyObject *self = bw_welcome(&guest, upcall);");
    put!(w, "PyObject *args[] = {{self{}}};", args.concat());
    Some(format!("bw_answer_numbers(&guest, upcall, &{table}, args, {}, {bits})", args.len()))
}

pub(super) fn write(w: &mut Writer, names: &Naming, id: FunctionId) {
    let (plan, upcall) = (names.plan, &names.plan.upcalls[&id]);
    let (table, slot) = (symbol(plan, id, "override"), symbol(plan, id, "upcall"));
    let (function, words) = (&plan.api.functions[id], upcall.words().collect_vec());
    let params =
        words.iter().enumerate().map(|(i, word)| format!(", {}a{i}", word_type(Some(*word))));
    let result = upcall.reply.word();
    w.blank();
    put!(w, "static bw_override {table};\n");
    w.block(
        &format!("static {}{slot}(void *context{})", word_type(result), params.format("")),
        |w| {
            let answer = answer_numbers(w, upcall, &table).unwrap_or_else(|| {
                let each = words.iter().enumerate();
                let each = each.map(|(i, word)| format!("{{.{} = a{i}}}, ", member(*word)));
                format!("bw_answer(context, &{table}, (bw_word[]){{{}{{0}}}})", each.format(""))
            });
            match result {
                Some(word) => {
                    put!(w, "return ({}){answer}.{};", word_type(result).trim(), member(word))
                }
                None => put!(w, "{answer};"),
            }
        },
    );
    let owner = function.receiver.map(|own| names.path(Item::Class(own.class)));
    let overriding = function.is_virtual().then(|| names.overriding(id));
    let title = owner.map(|path| match &overriding {
        Some(names) => path.qualify(&names[0]),
        None => path.within.clone(),
    });
    let args = upcall.given.iter().zip(names.params(plan.reversed(id)));
    let args = args.filter_map(|(arg, name)| Some(given(plan, arg)?.with("name", c::string(name))));
    let args = args.map(Param::finish).collect_vec();
    w.blank();
    w.between(&format!("static bw_override {table} = {{"), "};", |w| {
        put!(w, ".title = {},\n.slot = (bw_slot){slot},", c::string(title.unwrap_or_default()));
        overriding.inspect(|names| put!(w, ".names = {},", listed(names)));
        if !args.is_empty() {
            w.between(".given = (const bw_param[]){", "},", |w| {
                args.iter().for_each(|arg| put!(w, "{arg},"))
            });
            put!(w, ".count = {},", args.len());
        }
        reply(plan, id)
            .into_iter()
            .for_each(|it| put!(w, ".reply = &(const bw_param){},", it.finish()));
    });
}

/// The field of a class that lists its slots.
pub(super) fn write_slots(w: &mut Writer, names: &Naming, class: ClassId) {
    let plan = names.plan;
    let Some(subclass) = plan.subclasses.get(&class) else { return };
    let open = subclass.slots.iter().filter(|slot| slot.obstacle.is_none());
    let has_refusals = subclass.slots.iter().any(|slot| slot.obstacle.is_some());
    let open = open.filter(|_| has_refusals).flat_map(|slot| names.overriding(slot.function));
    let open: HashSet<_> = open.collect();
    let describe = |slot: &Override| match slot.obstacle {
        None => format!("&{}", symbol(plan, slot.function, "override")),
        // A name that it shares with another overload is for that one.
        Some(_) => {
            let mut own = names.overriding(slot.function);
            own.retain(|name| !open.contains(name));
            format!("&(bw_override){{.names = {}}}", listed(&own))
        }
    };
    w.between(".virtuals = (const bw_virtual[]){", "},", |w| {
        for slot in &subclass.slots {
            let complaint = plan.complaint(slot).map_or("NULL".into(), c::string);
            put!(w, "{{{}, {complaint}, {}}},", describe(slot), slot.obstacle.is_some());
        }
        w.line("{0},");
    });
}
