//! A call in reverse: the library calls a host's override or callable.
//!
//! An upcall is a C function in the host's table. It takes the peer's context, the [`Word`]s of
//! each argument, and a `bw_reply` if it has one to fill. It reports a failure through the shim.

use bindwright_model::{
    Api, Callee, ClassId, Extent, Function, FunctionId, Scalar, Slot, Throws, Type,
};
use indexmap::IndexMap;

use crate::{Arg, Call, Cell, Element, Input, Object, Output, Ownership, Plan, call, callables};

#[derive(Clone, Debug)]
pub struct Upcall {
    /// One for each argument of the call.
    pub given: Vec<Given>,
    pub reply: Reply,
}

/// How an argument reaches the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    /// It doesn't, being a length or user data.
    Nothing,
    /// A scalar, an enum or an address.
    Number(Output),
    /// Their address, which may be null, and their number. Text is a run of `Char`.
    Elements { element: Element, mutable: bool },
    /// The same for C strings.
    Texts,
    /// Its address, which may be null.
    Object(Object, Loan),
    /// A copy on the heap, which the host frees.
    Callback(ClassId),
    /// The address of a number, which lasts until the upcall returns.
    Cell(Cell),
    /// Text, and a `bw_reply` that replaces it.
    TextCell { bytes: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loan {
    /// Its wrapper expires when the upcall returns.
    Lent,
    /// It is plain data, of which the host makes a copy.
    Copied,
    /// It is on the heap, and the host frees it.
    Owned,
    /// A `bw_share` follows, which the host releases.
    Shared,
}

/// How the host's result reaches the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Void,
    /// The upcall returns it.
    Number(Input),
    /// The `bw_reply` takes bytes and their number.
    Text {
        bytes: bool,
    },
    /// The upcall returns what `bw_store_text` gives, since the library gets only a pointer.
    StoredText {
        bytes: bool,
        nullable: bool,
        /// Whether the library takes it to end at a NUL.
        is_c_string: bool,
    },
    /// The `bw_reply` takes an address, and for a shared object its `bw_share`.
    Object {
        object: Object,
        handing: Handing,
        nullable: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handing {
    Copied,
    /// The peer keeps it.
    Kept,
    Moved,
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// Any integer, as an `int64_t`.
    Integer,
    Float,
    Double,
    Pointer,
}

impl Word {
    fn of(scalar: Scalar) -> Self {
        match scalar {
            Scalar::F32 => Self::Float,
            Scalar::F64 => Self::Double,
            _ => Self::Integer,
        }
    }
}

impl Given {
    pub fn words(&self) -> Vec<Word> {
        use Word::*;
        match self {
            Self::Nothing => vec![],
            Self::Number(Output::Scalar(scalar)) => vec![Word::of(*scalar)],
            Self::Number(_) => vec![Integer],
            Self::Elements { .. } | Self::Texts => vec![Pointer, Integer],
            Self::Object(_, Loan::Shared) => vec![Pointer, Pointer],
            Self::Object(..) | Self::Callback(_) | Self::Cell(_) => vec![Pointer],
            Self::TextCell { .. } => vec![Pointer, Integer, Pointer],
        }
    }
}

impl Reply {
    /// Whether the upcall's last parameter is a `bw_reply`.
    pub fn is_taken(&self) -> bool {
        matches!(self, Self::Text { .. } | Self::Object { .. })
    }

    pub fn word(&self) -> Option<Word> {
        match self {
            Self::Number(Input::Scalar(scalar, _)) => Some(Word::of(*scalar)),
            Self::Number(_) => Some(Word::Integer),
            Self::StoredText { .. } => Some(Word::Pointer),
            Self::Void | Self::Text { .. } | Self::Object { .. } => None,
        }
    }
}

impl Upcall {
    /// The words after the context.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        let reply = self.reply.is_taken().then_some(Word::Pointer);
        self.given.iter().flat_map(Given::words).chain(reply)
    }
}

/// Reverses a function, or says why that can't be done.
pub(crate) fn reverse(api: &Api, function: &Function) -> Result<Upcall, String> {
    let lowered = function.decl.skip.clone().map_or_else(|| call::lower(api, function), Err);
    let (args, output) = lowered.map_err(|skip| skip.reason)?;
    if let Some(refusal) = function.dispatch.as_ref().and_then(|it| it.refusal.clone()) {
        return Err(refusal);
    }
    let refuse = |slot, spelling: &str| {
        format!("{} (`{spelling}`) can't cross from the other side", function.describe(slot))
    };
    let given = function.params.iter().enumerate().map(|(index, param)| {
        let given = args.get(index).and_then(|arg| given(api, function, index, arg));
        given.ok_or_else(|| refuse(Slot::Param(index), &param.spelling))
    });
    Ok(Upcall {
        given: given.collect::<Result<_, _>>()?,
        reply: reply(api, function, &output)
            .ok_or_else(|| refuse(Slot::Result, &function.result_spelling))?,
    })
}

fn given(api: &Api, function: &Function, index: usize, arg: &Arg) -> Option<Given> {
    let (ty, slot) = (&function.params[index].ty, Slot::Param(index));
    let bytes = function.contract.bytes.contains(&slot);
    Some(match &arg.input {
        _ if arg.out => return None,
        Input::LengthOf(..) | Input::EndOf(_) | Input::UserData => Given::Nothing,
        Input::Scalar(scalar, _) => Given::Number(Output::Scalar(*scalar)),
        Input::Enum(id, _) => Given::Number(Output::Enum(*id)),
        Input::Address => Given::Number(Output::Address),
        Input::Texts(_) => Given::Texts,
        Input::Text(_) => {
            let element = if bytes { Element::Byte } else { Element::Char };
            Given::Elements { element, mutable: false }
        }
        Input::Buffer(buffer) => {
            let is_lasting = function.contract.keeps(slot);
            let is_struct = matches!(buffer.element, Element::Struct(_));
            if buffer.extent == Extent::Unstated || buffer.mutable && (is_lasting || is_struct) {
                return None;
            }
            Given::Elements { element: buffer.element, mutable: buffer.mutable }
        }
        Input::Object { object, .. } => {
            let class = &api.classes[object.class];
            let is_moved = |effect: &_| *effect == bindwright_model::Effect::Move { subject: slot };
            let is_view = class.may_hold && class.traits.trivially_destructible;
            let loan = match ty {
                _ if class.exception.is_some() && ty.as_pointer().is_none() => return None,
                _ if arg.is_shared => Loan::Shared,
                _ if function.contract.effects.iter().any(is_moved) => Loan::Owned,
                _ if class.is_plain && !object.mutable && ty.as_raw_pointer().is_none() => {
                    Loan::Copied
                }
                Type::Class(_) if !is_view => Loan::Owned,
                _ => Loan::Lent,
            };
            let is_own = matches!(ty, Type::Class(_));
            Given::Object(Object { mutable: object.mutable || is_own, ..*object }, loan)
        }
        Input::Callback(class) => {
            callables::can_be_given(api, *class).ok().map(|()| Given::Callback(*class))?
        }
        Input::Cell(cell @ (Cell::Scalar(_) | Cell::Enum(_))) => Given::Cell(*cell),
        Input::Cell(Cell::Text { bytes }) => Given::TextCell { bytes: *bytes },
        Input::Cell(_) | Input::Null | Input::Variant(_) | Input::DataFor(_) => return None,
    })
}

fn reply(api: &Api, function: &Function, output: &Output) -> Option<Reply> {
    let is_reference = function.result.as_pointer().is_some_and(|pointer| !pointer.is_raw());
    let is_mutable = function.result.as_pointer().is_some_and(|pointer| pointer.mutable);
    let refers_to_value = is_reference && function.result.pointee_class().is_none();
    Some(match *output {
        Output::Slice { element: element @ (Element::Char | Element::Byte), nullable } => {
            let bytes = element == Element::Byte;
            let has_length = function
                .contract
                .result_length
                .is_some_and(|length| length != bindwright_model::ResultLength::Nul);
            match function.result {
                Type::String => Reply::Text { bytes },
                _ if is_mutable || has_length || !function.contract.owned.is_empty() => {
                    return None;
                }
                _ => {
                    let is_c_string = function.result.innermost().is_byte();
                    Reply::StoredText { bytes, nullable, is_c_string }
                }
            }
        }
        _ if refers_to_value => return None,
        Output::Void => Reply::Void,
        Output::Scalar(scalar) => Reply::Number(Input::Scalar(scalar, None)),
        Output::Enum(id) => Reply::Number(Input::Enum(id, None)),
        Output::Address => Reply::Number(Input::Address),
        Output::Object { object, ownership, nullable } => {
            let handing = match ownership {
                Ownership::Value(_) if !api.classes[object.class].traits.copyable => return None,
                // A reference to the copy needs a place in the object, which a callable lacks.
                Ownership::Value(_) if is_reference && function.callee == Callee::Invoke => {
                    return None;
                }
                Ownership::Value(_) => Handing::Copied,
                Ownership::Shared => Handing::Shared,
                Ownership::Borrowed(_) if !function.contract.gives_away => Handing::Kept,
                Ownership::Borrowed(_) | Ownership::Owned => Handing::Moved,
            };
            let mutable = object.mutable && handing != Handing::Copied;
            Reply::Object { object: Object { mutable, ..object }, handing, nullable }
        }
        _ => return None,
    })
}

pub(crate) fn plan(plan: &Plan) -> IndexMap<FunctionId, Upcall> {
    let slots = plan.subclasses.values().flat_map(|subclass| &subclass.slots);
    let overridden = slots.filter(|slot| slot.obstacle.is_none()).map(|slot| slot.function);
    let taken = plan.callables.values().filter(|callable| callable.bind.is_some());
    let mut upcalls = IndexMap::new();
    for id in overridden.chain(taken.map(|callable| callable.call.function)) {
        if !upcalls.contains_key(&id) {
            upcalls.extend(reverse(plan.api, &plan.api.functions[id]).ok().map(|it| (id, it)));
        }
    }
    upcalls
}

impl Plan<'_> {
    /// The call that an upcall reverses.
    pub fn reversed(&self, id: FunctionId) -> &Call {
        let callable = || self.callables.get(&self.api.functions[id].receiver?.class);
        self.calls.get(&id).or(callable().map(|it| &it.call)).expect("an upcall has a call")
    }

    /// Whether a host's exception may be thrown through the library to this call's thunk.
    pub fn may_unwind(&self, call: &Call) -> bool {
        let function = &self.api.functions[call.function];
        function.throws != Throws::Never && !function.c_linkage
    }

    /// Whether the library may call a host during this call, which must then be on record.
    pub fn may_call_back(&self, call: &Call) -> bool {
        let function = &self.api.functions[call.function];
        let is_inert = match function.callee {
            Callee::Read(_) => true,
            Callee::Write(id) => self.api.variables[id].ty.innermost().named_class().is_none(),
            _ => false,
        };
        !self.upcalls.is_empty() && !is_inert
    }
}
