//! A thunk's arguments. They are made in an order that keeps Rust's rules whatever the host passes:
//! take over what moves, refuse overlaps, copy what is copied, and only then borrow.

use bindwright_emit::{Writer, put};
use bindwright_model::{Api, Effect, Function, Scalar, Slot, Type};
use bindwright_plan::{AbiRole, Call, Cell, Input, TextForm};
use itertools::Itertools;

use super::spell::{borrow, cloned, lift, lower, pointer, scalar};
use super::value::converted;
use crate::prototype::param_name;

/// What one argument needs before, in and after the call.
#[derive(Default)]
pub(super) struct Argument {
    /// The thunk's parameter.
    name: String,
    /// What an error calls it.
    label: String,
    moves: bool,
    /// The host's memory that the callee sees, and whether nothing else may.
    region: Option<(String, bool)>,
    /// Statements that check or copy it.
    before: Vec<String>,
    /// The expression that the callee gets. A length has none, being part of its slice.
    pub value: Option<String>,
    /// A statement that gives the host its new value.
    pub after: Option<String>,
}

/// The receiver, and then the rest.
pub(super) fn plan(api: &Api, call: &Call) -> Vec<Argument> {
    let function = &api.functions[call.function];
    let named = |role, slot| Argument {
        name: param_name(call, role),
        label: function.describe(slot),
        ..Argument::default()
    };
    let receiver = call.receiver.map(|object| {
        let argument = named(AbiRole::Receiver, Slot::Receiver);
        match function.takes_receiver {
            true if receiver_moves(function) => argument.moved(),
            true => argument.copied_object(),
            false => argument.borrowed(object.mutable),
        }
    });
    let rest = call.args.iter().zip(&function.params).enumerate().map(|(index, (arg, param))| {
        let argument = named(AbiRole::Arg(index), Slot::Param(index));
        match (&arg.input, &param.ty) {
            (Input::LengthOf(..), _) => argument,
            (Input::Buffer(buffer), ty) => {
                let of = if let Type::Scalar(of) = ty.innermost() { *of } else { Scalar::U8 };
                argument.buffer(of, buffer.mutable, &param_name(call, AbiRole::Arg(index + 1)))
            }
            (Input::Object { .. }, Type::Unique(_)) => argument.moved(),
            (Input::Object { .. }, Type::Class(_)) => argument.copied_object(),
            (Input::Object { object, .. }, _) => argument.borrowed(object.mutable),
            (Input::Cell(Cell::Scalar(_)), _) => argument.borrowed(true),
            (Input::Text(TextForm::Slice), ty) if *ty.innermost() == Type::StringView => {
                argument.view(ty)
            }
            (input, ty) => argument.copied_value(api, input, ty),
        }
    });
    receiver.into_iter().chain(rest).collect()
}

fn receiver_moves(function: &Function) -> bool {
    function.contract.effects.contains(&Effect::Move { subject: Slot::Receiver })
}

/// Writes everything that comes before the call.
pub(super) fn prepare(w: &mut Writer, arguments: &[Argument]) {
    // The host counts an object as moved even if the call fails, so nothing may fail before this.
    let mut owners = Vec::new();
    for Argument { name, .. } in arguments.iter().filter(|argument| argument.moves) {
        let others = owners.join(", ");
        put!(w, "let {name}_owner = unsafe {{ bw::Owner::adopt({name}, &[{others}]) }};");
        owners.push(format!("{name}.addr()"));
    }
    let regions = arguments.iter().filter_map(|a| Some((&a.label, a.region.as_ref()?)));
    for ((first, (one, one_alone)), (second, (other, other_alone))) in regions.tuple_combinations()
    {
        if *one_alone || *other_alone {
            put!(w, "{one}.apart({other}, \"{first} and {second}\")?;");
        }
    }
    arguments.iter().flat_map(|argument| &argument.before).for_each(|line| w.line(line));
}

/// The `&` that a parameter of this type needs before a value.
fn reference(ty: &Type) -> &'static str {
    ty.as_pointer().map_or("", |pointer| if pointer.mutable { "&mut " } else { "&" })
}

impl Argument {
    fn borrowed(self, mutable: bool) -> Self {
        let region = Some((format!("bw::Region::of({})", self.name), mutable));
        Self { region, value: Some(borrow(&self.name, mutable)), ..self }
    }

    fn moved(self) -> Self {
        let value = Some(format!("{}_owner.take()?", self.name));
        Self { moves: true, value, ..self.borrowed(true) }
    }

    fn copied_object(self) -> Self {
        let copy = cloned(&borrow(&self.name, false));
        self.copied(&copy, "")
    }

    fn copied(mut self, copy: &str, reference: &str) -> Self {
        let mutable = reference.trim_start_matches('&');
        self.before.push(format!("let {mutable}{}_copy = {copy};", self.name));
        Self { value: Some(format!("{reference}{}_copy", self.name)), ..self }
    }

    fn view(self, ty: &Type) -> Self {
        let value = format!("{}unsafe {{ {}.get() }}?", reference(ty), self.name);
        Self {
            region: Some((format!("{}.region()", self.name), false)),
            value: Some(value),
            ..self
        }
    }

    fn buffer(mut self, of: Scalar, mutable: bool, length: &str) -> Self {
        let name = &self.name;
        let data = format!("{name} as {}", pointer(scalar(of), mutable));
        if of == Scalar::Bool {
            self.before.push(format!("unsafe {{ bw::check_bools({name}, {length}) }}?;"));
        }
        self.before.push(format!("let {name}_data = {data};"));
        let function = if mutable { "elements_mut" } else { "elements" };
        Self {
            region: Some((format!("bw::Region::of_elements({data}, {length})"), mutable)),
            value: Some(format!("unsafe {{ bw::{function}(&{name}_data, {length}) }}?")),
            ..self
        }
    }

    /// A number, a string or an enum, by value or behind a reference.
    fn copied_value(self, api: &Api, input: &Input, ty: &Type) -> Self {
        let (name, reference) = (self.name.clone(), reference(ty));
        let copy = match (input, converted(api, ty.innermost())) {
            (Input::Scalar(..), _) => {
                return Self { value: Some(format!("{reference}{name}")), ..self };
            }
            (Input::Text(TextForm::Slice), _) => format!("unsafe {{ {name}.get() }}?.to_owned()"),
            (Input::Enum(..), Some(ty)) => lift(ty, &format!("&{name}")),
            (Input::Variant(_), Some(ty)) => lift(ty, &format!("bw::shared(&{name})?")),
            (Input::Cell(cell), Some(ty)) => return self.cell(*cell, ty),
            _ => {
                "compile_error!(\"Rust can't take an argument in the way that a hint says\")".into()
            }
        };
        self.copied(&copy, reference)
    }

    fn cell(self, cell: Cell, ty: &str) -> Self {
        let name = self.name.clone();
        let after = match cell {
            Cell::Text { .. } => format!("unsafe {{ bw::Slice::replace({name}, {name}_copy) }};"),
            _ => format!("unsafe {{ {name}.write({}) }};", lower(ty, &format!("&{name}_copy"))),
        };
        let region = Some((format!("bw::Region::of({name})"), true));
        let copy = lift(ty, &format!("bw::unique(&{name})?"));
        Self { region, after: Some(after), ..self.copied(&copy, "&mut ") }
    }
}
