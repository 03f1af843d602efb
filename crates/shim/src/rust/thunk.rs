//! The thunk of one call.

use bindwright_emit::{Writer, put};
use bindwright_model::{Api, Callee, ClassId, Function, Item, Scope, Throws, Type, VariableId};
use bindwright_plan::{AbiType, Call, Output, Ownership, Plan, Unit};
use itertools::Itertools;

use super::args;
use super::class::raise;
use super::spell::{abi, class, cloned, enum_of, export, lower};
use super::value::converted;
use crate::Source;
use crate::prototype::param_name;

pub(super) fn write(plan: &Plan, call: &Call, source: &mut Source) {
    let (thunk, function) = (call.full_thunk(), &plan.api.functions[call.function]);
    let params = thunk.signature.params.iter();
    let params = params.map(|p| format!("{}: {}", param_name(call, p.role), abi(plan, &p.ty)));
    let result = match &thunk.signature.result {
        AbiType::Void => String::new(),
        ty => format!(" -> {}", abi(plan, ty)),
    };
    let head = format!("{}({}){result}", export(&thunk.symbol), params.format(", "));
    source.unit(Unit::Function(call.function), &thunk.symbol, |w| {
        put!(w, "/// `{}`", plan.api.qualified(Item::Function(call.function)));
        w.block(&head, |w| {
            let body = Body { plan, api: plan.api, call, function };
            w.between("let body = || -> bw::Outcome<_> {", "};", |w| body.write(w));
            w.line("unsafe { bw::guard(bw_failure, body) }");
        });
    });
}

struct Body<'a> {
    plan: &'a Plan<'a>,
    api: &'a Api,
    call: &'a Call,
    function: &'a Function,
}

impl Body<'_> {
    fn write(&self, w: &mut Writer) {
        let arguments = args::plan(self.api, self.call);
        args::prepare(w, &arguments);
        let values = arguments.iter().filter_map(|argument| argument.value.as_deref());
        self.evaluate(w, &values.collect_vec());
        arguments.iter().flat_map(|argument| &argument.after).for_each(|line| w.line(line));
        if let Throws::Err(class) = self.function.throws {
            let failure = match class.filter(|class| self.plan.classes.contains_key(class)) {
                Some(class) => raise(self.plan, class),
                None => "|error| bw::Failure::new(bw::Kind::Runtime, bw::message!(error))".into(),
            };
            put!(w, "let value = value.map_err({failure})?;");
        }
        put!(w, "Ok({})", self.result());
    }

    /// Binds `value` to what the library gives. Calls go by path, since a method call could find a
    /// trait's method of the same name.
    fn evaluate(&self, w: &mut Writer, args: &[&str]) {
        let function = self.function;
        let value = match (function.callee, &function.result) {
            (Callee::Constructor { .. }, Type::Class(id)) if function.implicit => {
                self.fieldwise(*id, args)
            }
            (Callee::Named | Callee::Invoke | Callee::Constructor { .. }, _) => {
                format!("{}({})", function.decl.spelling, args.join(", "))
            }
            (Callee::Copy, _) => cloned(args[0]),
            // A number is read by value, since a packed struct's field can't be borrowed.
            (Callee::Read(id), Type::Scalar(_)) => self.variable(w, id, args),
            // The host may write through it later, so no reference may stand in between.
            (Callee::Read(id), Type::Pointer(part)) if part.mutable => {
                let field = &self.api.variables[id].decl.spelling;
                format!("unsafe {{ &raw const (*bw::checked(bw_self)?).{field} }}.cast_mut()")
            }
            (Callee::Read(id), _) => format!("&{}", self.variable(w, id, args)),
            (Callee::Write(id), _) => {
                format!("{} = {}", self.variable(w, id, args), args[args.len() - 1])
            }
        };
        put!(w, "let value = {value};");
    }

    fn fieldwise(&self, id: ClassId, args: &[&str]) -> String {
        let members = self.api.variables.values().filter(|v| v.decl.scope == Scope::Class(id));
        let fields =
            members.zip(args).map(|(field, arg)| format!("{}: {arg}", field.decl.spelling));
        format!("{} {{ {} }}", class(self.api, id), fields.format(", "))
    }

    /// The place of a static or a field, after any statement that it needs.
    fn variable(&self, w: &mut Writer, id: VariableId, args: &[&str]) -> String {
        let name = &self.api.variables[id].decl.spelling;
        let Some(receiver) = self.call.receiver else { return name.clone() };
        put!(w, "let object = {};", args[0]);
        if enum_of(self.api, receiver.class).is_none() {
            return format!("object.{name}");
        }
        let case = &self.api.classes[receiver.class].decl;
        w.line("#[allow(irrefutable_let_patterns)]");
        let pattern = format!("let {} {{ {name}: field, .. }} = object else {{", case.spelling);
        w.between(&pattern, "};", |w| {
            put!(w, "return Err(bw::Failure::invalid(\"the error is no {}\".into()));", case.name);
        });
        "*field".into()
    }

    /// What the thunk returns, having filled its result parameter if it has one.
    fn result(&self) -> String {
        let ty = &self.function.result;
        let fill = |wire: &str| format!("unsafe {{ bw_result.write({wire}) }}");
        match (&self.call.output, converted(self.api, ty)) {
            (Output::Void, _) => "value".into(),
            (Output::Scalar(_), _) => {
                if ty.as_pointer().is_some() { "*value" } else { "value" }.into()
            }
            (Output::Enum(_), Some(ty)) => lower(ty, "&value"),
            (Output::Variant(_), Some(ty)) => fill(&lower(ty, "&value")),
            (Output::Slice { .. }, _) if self.lends() => fill("bw::Slice::lend(value)"),
            (Output::Slice { .. }, _) => fill("bw::Slice::give(value)"),
            (Output::Object { ownership: Ownership::Value(_), .. }, _) => {
                let value =
                    if ty.as_pointer().is_some() { cloned("value") } else { "value".into() };
                format!("unsafe {{ bw::place(bw_at, {value}) }}")
            }
            (Output::Object { object, ownership: Ownership::Borrowed(_), .. }, _) => {
                if object.mutable { "value" } else { "::core::ptr::from_ref(value)" }.into()
            }
            _ => "compile_error!(\"Rust can't give a result in the way that a hint says\")".into(),
        }
    }

    /// Whether a text result outlasts the thunk. With arguments, it might lie in a copy of one.
    fn lends(&self) -> bool {
        let is_borrowed =
            self.function.result == Type::StringView || self.function.accessed().is_some();
        is_borrowed && self.call.args.is_empty()
    }
}
