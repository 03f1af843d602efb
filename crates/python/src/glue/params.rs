//! The table that describes a call's parameters to the run-time.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{Extent, Item, Scalar, Slot, Value};
use bindwright_plan::{Call, Cell, Element, Input, Object, Omitted, Plan, TextForm};
use itertools::Itertools;

use super::{stem, type_symbol};
use crate::names::Naming;

/// A `bw_param`'s initialiser.
#[derive(Default)]
pub(super) struct Param {
    fields: Vec<String>,
    flags: Vec<&'static str>,
}

pub(super) fn bits(scalar: Scalar) -> String {
    format!("BW_BITS({})", scalar.c_name())
}

/// A value as a `bw_constant`.
pub(super) fn constant(value: &Value) -> String {
    let fields = match value {
        Value::Bool(value) => format!("BW_BOOL, .u = {}", u8::from(*value)),
        Value::Integer(value) if *value < 0 => format!("BW_SIGNED, .i = {}", c::integer(*value)),
        Value::Integer(value) => format!("BW_UNSIGNED, .u = {}", c::integer(*value)),
        Value::Float(value) => format!("BW_FLOAT, .d = {}", c::float(*value)),
        Value::Text(text) => {
            format!("BW_STRING, .text = {}, .size = {}", c::string(text), text.len())
        }
    };
    format!("&(const bw_constant){{.kind = {fields}}}")
}

impl Param {
    pub fn with(mut self, field: &str, value: impl std::fmt::Display) -> Self {
        self.fields.push(format!(".{field} = {value}"));
        self
    }

    pub fn flag(mut self, flag: &'static str, set: bool) -> Self {
        self.flags.extend(set.then_some(flag));
        self
    }

    pub fn of_kind(kind: &str) -> Self {
        Self::default().with("kind", kind)
    }

    pub fn scalar(scalar: Scalar, width: Option<u32>) -> Self {
        let kind = match scalar {
            Scalar::Bool => "BW_BOOL",
            Scalar::Char => "BW_CHAR",
            _ if scalar.is_float() => "BW_FLOAT",
            _ if scalar.is_signed() => "BW_SIGNED",
            _ => "BW_UNSIGNED",
        };
        Self::of_kind(kind)
            .with("bits", width.map_or_else(|| bits(scalar), |width| width.to_string()))
    }

    fn typed(plan: &Plan, kind: &str, item: Item) -> Self {
        Self::of_kind(kind).with("type", format!("&{}", type_symbol(plan, item)))
    }

    pub fn object(plan: &Plan, object: Object) -> Self {
        Self::typed(plan, "BW_OBJECT", Item::Class(object.class)).flag("BW_MUTABLE", object.mutable)
    }

    pub fn element(plan: &Plan, element: Element) -> Self {
        match element {
            Element::Char => Self::of_kind("BW_STRING"),
            Element::Byte => Self::of_kind("BW_BYTES"),
            Element::Scalar(scalar) => Self::scalar(scalar, None),
            Element::Struct(class) => Self::typed(plan, "BW_OBJECT", Item::Class(class)),
        }
    }

    /// `offset` is where the call's arguments start in the table.
    pub fn input(plan: &Plan, input: &Input, offset: usize) -> Self {
        let of = |input| Self::input(plan, &input, offset);
        match input {
            Input::Scalar(scalar, width) => Self::scalar(*scalar, *width),
            Input::Enum(id, width) => {
                let bits =
                    width.map_or_else(|| bits(plan.api.enums[*id].repr), |width| width.to_string());
                Self::typed(plan, "BW_ENUM", Item::Enum(*id)).with("bits", bits)
            }
            Input::Text(TextForm::CString) => Self::of_kind("BW_C_STRING"),
            Input::Text(TextForm::Bounded(size)) => {
                Self::of_kind("BW_C_STRING").with("extent", size)
            }
            Input::Text(_) => Self::of_kind("BW_STRING"),
            Input::Buffer(buffer) => {
                let param = Self::element(plan, buffer.element).with("form", "BW_BUFFER");
                let param = param.flag("BW_MUTABLE", buffer.mutable);
                match &buffer.extent {
                    Extent::Derived | Extent::Unstated => param,
                    Extent::Fixed(length) => param.with("extent", length),
                    Extent::Cell(cell) => {
                        param.flag("BW_SETS_LINK", true).with("link", offset + cell)
                    }
                    Extent::AtLeast(factors) => {
                        let roles = [("link", "BW_HOLDS_LINK"), ("factor", "BW_HOLDS_FACTOR")];
                        factors.iter().zip(roles).fold(param, |param, (index, (field, flag))| {
                            param.with(field, offset + index).flag(flag, true)
                        })
                    }
                }
            }
            Input::Object { object, convertible } => {
                Self::object(plan, *object).flag("BW_CONVERTIBLE", *convertible)
            }
            Input::Variant(id) => Self::typed(plan, "BW_VARIANT", Item::Variant(*id)),
            Input::Address => Self::of_kind("BW_ADDRESS"),
            Input::Callback(class) => Self::typed(plan, "BW_CALLBACK", Item::Class(*class)),
            Input::Null | Input::DataFor(_) | Input::UserData | Input::Texts(_) => {
                Self::of_kind("BW_NULL")
            }
            Input::LengthOf(buffer, scalar) => {
                Self::scalar(*scalar, None).with("form", "BW_LENGTH").with("link", offset + buffer)
            }
            Input::EndOf(buffer) => {
                of(Input::Address).with("form", "BW_END").with("link", offset + buffer)
            }
            Input::Cell(cell) => match *cell {
                Cell::Scalar(scalar) => Self::scalar(scalar, None),
                Cell::Enum(id) => of(Input::Enum(id, None)),
                Cell::Address => of(Input::Address),
                Cell::Text { .. } => of(Input::Text(TextForm::Slice)),
                Cell::CString { mutable, .. } => {
                    of(Input::Text(TextForm::CString)).flag("BW_MUTABLE", mutable)
                }
                Cell::Object(object, _) => Self::object(plan, object),
            }
            .with("form", "BW_CELL"),
        }
    }

    pub fn finish(self) -> String {
        let flags = (!self.flags.is_empty())
            .then(|| format!(".flags = {}", self.flags.iter().unique().join(" | ")));
        format!("{{{}}}", self.fields.into_iter().chain(flags).join(", "))
    }
}

pub(super) fn write(w: &mut Writer, names: &Naming, call: &Call) {
    let (plan, function) = (names.plan, &names.plan.api.functions[call.function]);
    let offset = usize::from(call.receiver.is_some());
    let receiver = call.receiver.map(|object| {
        Param::object(plan, object)
            .flag("BW_TAKEN", plan.is_taken(call, Slot::Receiver))
            .flag("BW_PROTECTED", function.decl.is_protected)
            .with("name", "\"self\"")
    });
    let args = call.args.iter().zip(names.params(call)).enumerate().map(|(index, (arg, name))| {
        let param = Param::input(plan, &arg.input, offset)
            .with("name", c::string(name))
            .flag("BW_NULLABLE", arg.nullable)
            .flag("BW_HIDDEN", !arg.is_given())
            .flag("BW_CO_OWNS", arg.is_shared)
            .flag("BW_KEPT", plan.is_pinned(call, index))
            .flag("BW_UNSHARED", plan.is_unshared(call, index))
            .flag("BW_TAKEN", plan.is_taken(call, Slot::Param(index)));
        match &arg.omitted {
            None => param,
            Some(Omitted::Null) => param.flag("BW_OR_NULL", true),
            Some(Omitted::Scratch) => param.flag("BW_OR_SCRATCH", true),
            Some(Omitted::Callee(None)) => param.flag("BW_OR_DEFAULT", true),
            Some(Omitted::Callee(Some(value))) => {
                param.flag("BW_OR_DEFAULT", true).with("fallback", constant(value))
            }
        }
    });
    let params = receiver.into_iter().chain(args).collect_vec();
    let (stem, count) = (stem(plan, call.function), params.len());
    w.blank();
    let selector = plan.selector(call.function).map_or(0, |selector| selector + 1);
    let alone = names.alone(call.function).map_or("NULL".into(), c::string);
    let (manner, is_blocking) = (bindwright_shim::manner(plan, call), function.contract.blocking);
    let rest = format!("{count}, {manner}, {is_blocking}, {selector}, {alone}");
    if params.is_empty() {
        return put!(w, "const bw_overload {stem}_overload = {{{stem}_invoke, NULL, {rest}}};");
    }
    let head = format!("const bw_overload {stem}_overload = {{{stem}_invoke, (const bw_param[]){{");
    w.between(&head, &format!("}}, {rest}}};"), |w| {
        params.into_iter().for_each(|param| put!(w, "{},", param.finish()));
    });
}
