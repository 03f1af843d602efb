//! How each argument and result crosses between a host and the glue.
//!
//! An object is a handle, except that a plain struct of the plan's values is bytes in the host.

use bindwright_model::{ClassId, Effect, EnumId, Scalar, Slot, VariantId};
use bindwright_plan::{Buffer, Call, Cell, Element, Input, Object, Output, Ownership};
use bindwright_plan::{Plan, TextForm};

/// Something of a fixed size, which a host can hold in its own memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Scalar(Scalar),
    Enum(EnumId),
    Address,
    Value(ClassId),
}

/// Each says what the host passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    Number(Datum),
    /// The address of its bytes.
    Value(Object),
    /// Nothing, for the only thing that it takes.
    Null,
    /// Nothing, since it follows from a buffer or a callback.
    Derived,
    /// UTF-8 and its size. With `terminated`, a NUL comes after that.
    Text {
        terminated: bool,
    },
    /// Elements and their size in bytes.
    Buffer {
        of: Datum,
        mutable: bool,
    },
    /// The same for a buffer that the callee goes on writing to, but as a handle that is lent.
    Loan(Datum),
    /// The handles of plain objects, and their number.
    Objects(Object),
    Object(Object),
    /// The address of a copy of a number, and the handle of a live one. One of them is null.
    Cell(Datum),
    /// The same for what the callee keeps, which has no copy. A value is just its handle.
    Live(Datum),
    /// A slice, which comes back changed.
    TextCell {
        bytes: bool,
        nullable: bool,
    },
    /// The address of a handle, which may be replaced by a new one.
    ObjectCell(Object),
    /// The address of a tagged union, with handles for its objects.
    Variant(VariantId),
    /// The handle of a callable, which the glue frees.
    Callback(ClassId),
    /// C strings, which only the library ever passes.
    Texts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Back {
    Void,
    Number(Datum),
    /// A new handle.
    Object {
        class: ClassId,
        nullable: bool,
    },
    /// A new handle, to something that stays in the library's memory.
    Live {
        of: Datum,
        nullable: bool,
    },
    /// A new handle, to a copy of it. It may be null.
    Callback(ClassId),
    // The rest are written to memory that the host passes after the arguments.
    Value(ClassId),
    Variant(VariantId),
    Text {
        nullable: bool,
    },
    Array {
        of: Datum,
        nullable: bool,
    },
    /// A slice of new handles.
    Objects {
        class: ClassId,
        nullable: bool,
    },
}

/// A machine word of an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    /// Only ever a result.
    I32,
    I64,
    F32,
    F64,
    Pointer,
}

#[derive(Clone, Debug)]
pub struct Form {
    pub receiver: Option<Param>,
    pub params: Vec<Param>,
    pub back: Back,
}

impl Datum {
    const BYTE: Self = Self::Scalar(Scalar::U8);

    /// A number in memory, where a `char` is just a byte.
    fn stored(scalar: Scalar) -> Self {
        if scalar == Scalar::Char { Self::BYTE } else { Self::Scalar(scalar) }
    }

    fn of_element(plan: &Plan, element: Element) -> Result<Self, ClassId> {
        match element {
            Element::Char | Element::Byte => Ok(Self::BYTE),
            Element::Scalar(scalar) => Ok(Self::stored(scalar)),
            Element::Struct(class) if plan.layouts.is_value(class) => Ok(Self::Value(class)),
            Element::Struct(class) => Err(class),
        }
    }

    /// The number that it is stored as, unless it is a value.
    pub fn scalar(self, plan: &Plan) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) => Some(scalar),
            Self::Enum(id) => Some(plan.api.enums[id].repr),
            Self::Address => Some(Scalar::PtrDiff),
            Self::Value(_) => None,
        }
    }

    fn wire(self) -> Wire {
        match self {
            Self::Scalar(Scalar::F32) => Wire::F32,
            Self::Scalar(Scalar::F64) => Wire::F64,
            _ => Wire::I64,
        }
    }
}

impl Param {
    pub fn wires(self) -> Vec<Wire> {
        use Wire::*;
        match self {
            Self::Null | Self::Derived | Self::Texts => vec![],
            Self::Number(datum) => vec![datum.wire()],
            Self::Text { .. } | Self::Buffer { .. } | Self::Loan(_) | Self::Objects(_) => {
                vec![Pointer, I64]
            }
            Self::Live(Datum::Value(_)) => vec![Pointer],
            Self::Cell(_) | Self::Live(_) => vec![Pointer, Pointer],
            _ => vec![Pointer],
        }
    }
}

impl Back {
    pub fn wire(self, plan: &Plan) -> Option<Wire> {
        match self {
            Self::Number(datum) => Some(match datum.wire() {
                Wire::I64 if datum.scalar(plan).is_some_and(|s| s.size() <= 4) => Wire::I32,
                wire => wire,
            }),
            _ => self.is_handle().then_some(Wire::Pointer),
        }
    }

    /// Whether the host passes memory for it.
    pub fn is_written(self) -> bool {
        !matches!(self, Self::Void | Self::Number(_)) && !self.is_handle()
    }

    pub fn is_handle(self) -> bool {
        matches!(self, Self::Object { .. } | Self::Live { .. } | Self::Callback(_))
    }

    /// A result, or the field of a variant.
    pub fn new(plan: &Plan, output: &Output) -> Self {
        match *output {
            Output::Void => Self::Void,
            Output::Callback(class) => Self::Callback(class),
            Output::Scalar(scalar) => Self::Number(Datum::Scalar(scalar)),
            Output::Enum(id) => Self::Number(Datum::Enum(id)),
            Output::Address => Self::Number(Datum::Address),
            Output::Variant(id) => Self::Variant(id),
            Output::Slice { element: Element::Char, nullable } => Self::Text { nullable },
            Output::Slice { element, nullable } => match Datum::of_element(plan, element) {
                Ok(of) => Self::Array { of, nullable },
                Err(class) => Self::Objects { class, nullable },
            },
            Output::Cell { scalar, nullable, .. } => {
                Self::Live { of: Datum::stored(scalar), nullable }
            }
            Output::Object { object: Object { class, .. }, ownership, nullable } => {
                match (plan.layouts.is_value(class), ownership) {
                    (true, Ownership::Value(_)) => Self::Value(class),
                    (true, _) => Self::Live { of: Datum::Value(class), nullable },
                    (false, _) => Self::Object { class, nullable },
                }
            }
        }
    }
}

impl Form {
    pub(crate) fn new(plan: &Plan, call: &Call) -> Self {
        let back = Back::new(plan, &call.output);
        let receiver = call.receiver.map(|object| match plan.layouts.is_value(object.class) {
            true => Param::Value(object),
            false => Param::Object(object),
        });
        let params = (0..call.args.len()).map(|index| param(plan, call, index, back));
        Self { receiver, params: params.collect(), back }
    }

    pub fn of(&self, slot: Slot) -> Option<Param> {
        match slot {
            Slot::Receiver => self.receiver,
            Slot::Param(index) => self.params.get(index).copied(),
            Slot::Result | Slot::Module => None,
        }
    }
}

fn param(plan: &Plan, call: &Call, index: usize, back: Back) -> Param {
    let is_kept = plan.is_pinned(call, index);
    let cell = |datum| if is_kept { Param::Live(datum) } else { Param::Cell(datum) };
    match call.args[index].input {
        Input::Scalar(scalar, _) => Param::Number(Datum::Scalar(scalar)),
        Input::Enum(id, _) => Param::Number(Datum::Enum(id)),
        Input::Address => Param::Number(Datum::Address),
        Input::Null => Param::Null,
        Input::LengthOf(..) | Input::EndOf(_) | Input::DataFor(_) | Input::UserData => {
            Param::Derived
        }
        Input::Callback(class) => Param::Callback(class),
        Input::Texts(_) => Param::Texts,
        Input::Variant(id) => Param::Variant(id),
        Input::Text(form) => Param::Text { terminated: form == TextForm::CString },
        Input::Buffer(Buffer { element: Element::Char, mutable: false, .. }) => {
            Param::Text { terminated: true }
        }
        Input::Buffer(Buffer { element, mutable, .. }) => match Datum::of_element(plan, element) {
            of if mutable && is_kept => Param::Loan(of.unwrap_or(Datum::BYTE)),
            Ok(of) => Param::Buffer { of, mutable },
            Err(class) => Param::Objects(Object { class, mutable }),
        },
        Input::Object { object, .. } if !plan.layouts.is_value(object.class) => {
            Param::Object(object)
        }
        Input::Object { object, .. } if is_shared(plan, call, index, object, back) => {
            Param::Live(Datum::Value(object.class))
        }
        Input::Object { object, .. } => Param::Value(object),
        Input::Cell(Cell::Scalar(scalar)) => cell(Datum::stored(scalar)),
        Input::Cell(Cell::Enum(id)) => cell(Datum::Enum(id)),
        Input::Cell(Cell::Address) => cell(Datum::Address),
        Input::Cell(Cell::Text { bytes }) => Param::TextCell { bytes, nullable: false },
        Input::Cell(Cell::CString { bytes, .. }) => Param::TextCell { bytes, nullable: true },
        Input::Cell(Cell::Object(object, _)) => Param::ObjectCell(object),
    }
}

/// Whether the host and the library must see each other's writes to a value after the call.
fn is_shared(plan: &Plan, call: &Call, index: usize, object: Object, back: Back) -> bool {
    let (function, slot) = (&plan.api.functions[call.function], Slot::Param(index));
    let is_kept = |e: &Effect| matches!(e, Effect::Keep { subject, .. } if *subject == slot);
    let is_pointer = function.params[index].ty.as_raw_pointer().is_some();
    let is_viewed = matches!(back, Back::Live { .. })
        && function.contract.borrows.iter().any(|borrow| borrow.source == slot);
    call.effects.iter().any(is_kept) && (object.mutable || is_pointer)
        || is_viewed && object.mutable
}
