//! Thunks' signatures, in the few types that C has.

use bindwright_model::{ClassId, EnumId, Scalar, VariantId};

use crate::{Arg, Cell, Element, Field, Input, Object, Output, Ownership, TextForm};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AbiType {
    Void,
    Scalar(Scalar),
    /// An integer of the enum's own width.
    Enum(EnumId),
    Pointer {
        to: Box<AbiType>,
        mutable: bool,
    },
    /// An object, only ever behind a pointer.
    Object(ClassId),
    /// `bw_str`: borrowed bytes.
    Str,
    /// `bw_slice`: elements, and the means to release them.
    Slice,
    /// A variant's tagged union.
    Union(VariantId),
    /// `bw_error`, only ever behind pointers.
    Error,
    /// `bw_share` and `bw_peer`, likewise.
    Share,
    Peer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbiRole {
    Receiver,
    Arg(usize),
    /// What owns that argument, which is a `shared_ptr`.
    Share(usize),
    /// The host's object, for which a subclass is constructed.
    Peer,
    /// Where to construct the result, or null for the heap.
    Place,
    /// The slice, union or share to fill with the result.
    Result,
    /// Set on failure, when nothing else is.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbiParam {
    pub role: AbiRole,
    pub ty: AbiType,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub params: Vec<AbiParam>,
    pub result: AbiType,
}

impl AbiType {
    pub fn pointer(self, mutable: bool) -> Self {
        Self::Pointer { to: Box::new(self), mutable }
    }
}

impl Signature {
    pub(crate) fn new(
        receiver: Option<Object>,
        args: &[Arg],
        output: &Output,
        fallible: bool,
    ) -> Self {
        let mut params = Vec::new();
        let mut add = |role, ty| params.push(AbiParam { role, ty });
        if let Some(receiver) = receiver {
            add(AbiRole::Receiver, receiver.abi());
        }
        for (index, arg) in args.iter().enumerate() {
            let input = if let Input::EndOf(of) = arg.input { &args[of].input } else { &arg.input };
            if !matches!(input, Input::DataFor(_)) {
                add(AbiRole::Arg(index), input.abi());
            }
            if arg.is_shared {
                add(AbiRole::Share(index), AbiType::Share.pointer(true));
            }
        }
        let mut result = output.abi();
        match output {
            Output::Slice { .. } | Output::Variant(_) => {
                add(AbiRole::Result, std::mem::replace(&mut result, AbiType::Void).pointer(true));
            }
            Output::Object { ownership: Ownership::Value(_), .. } => {
                add(AbiRole::Place, AbiType::Void.pointer(true));
            }
            Output::Object { ownership: Ownership::Shared, .. } => {
                add(AbiRole::Result, AbiType::Share.pointer(true).pointer(true));
            }
            _ => {}
        }
        if fallible {
            add(AbiRole::Error, AbiType::Error.pointer(true).pointer(true));
        }
        Self { params, result }
    }

    /// A constructor's, for a subclass. That is always on the heap.
    pub(crate) fn derived(&self) -> Self {
        let peer = AbiParam { role: AbiRole::Peer, ty: AbiType::Peer.pointer(true) };
        let replace = |p: &AbiParam| if p.role == AbiRole::Place { &peer } else { p }.clone();
        Self { params: self.params.iter().map(replace).collect(), result: self.result.clone() }
    }
}

impl Object {
    fn abi(self) -> AbiType {
        AbiType::Object(self.class).pointer(self.mutable)
    }
}

impl Element {
    pub fn abi(self) -> AbiType {
        match self {
            Self::Char => AbiType::Scalar(Scalar::Char),
            Self::Byte => AbiType::Void,
            Self::Scalar(scalar) => AbiType::Scalar(scalar),
            Self::Struct(class) => AbiType::Object(class),
        }
    }
}

impl Cell {
    /// The type that the thunk's parameter points at.
    pub fn abi(self) -> AbiType {
        match self {
            Self::Scalar(scalar) => AbiType::Scalar(scalar),
            Self::Enum(id) => AbiType::Enum(id),
            Self::Address => AbiType::Void.pointer(true),
            Self::Text { .. } => AbiType::Slice,
            Self::CString { mutable, .. } => AbiType::Scalar(Scalar::Char).pointer(mutable),
            Self::Object(object, _) => object.abi(),
        }
    }
}

impl Input {
    fn abi(&self) -> AbiType {
        match self {
            Self::Scalar(scalar, _) | Self::LengthOf(_, scalar) => AbiType::Scalar(*scalar),
            Self::Enum(id, _) => AbiType::Enum(*id),
            Self::Text(TextForm::CString) => AbiType::Scalar(Scalar::Char).pointer(false),
            Self::Text(TextForm::Slice | TextForm::Bounded(_)) => AbiType::Str,
            Self::Text(TextForm::Stored) => AbiType::Slice.pointer(true),
            Self::Buffer(buffer) => buffer.element.abi().pointer(buffer.mutable),
            Self::Object { object, .. } => object.abi(),
            Self::Variant(id) => AbiType::Union(*id).pointer(false),
            Self::Address | Self::Null | Self::EndOf(_) => AbiType::Void.pointer(true),
            Self::DataFor(_) | Self::UserData | Self::Texts(_) => AbiType::Void.pointer(true),
            Self::Callback(_) => AbiType::Peer.pointer(true),
            Self::Cell(cell) => cell.abi().pointer(true),
        }
    }
}

impl Output {
    pub fn abi(&self) -> AbiType {
        match self {
            Self::Void => AbiType::Void,
            Self::Scalar(scalar) => AbiType::Scalar(*scalar),
            Self::Enum(id) => AbiType::Enum(*id),
            Self::Address | Self::Callback(_) => AbiType::Void.pointer(true),
            Self::Slice { .. } => AbiType::Slice,
            Self::Object { object, .. } => object.abi(),
            Self::Variant(id) => AbiType::Union(*id),
            Self::Cell { scalar, mutable, .. } => AbiType::Scalar(*scalar).pointer(*mutable),
        }
    }
}

impl Field {
    /// Going in, a slice needs only its data and size, and an object is copied. Coming out, the
    /// host releases the slice and owns the object.
    pub fn abi(&self) -> AbiType {
        self.output.abi()
    }
}
