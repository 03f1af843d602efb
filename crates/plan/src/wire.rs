//! The closed set of shapes in which values cross. No library type appears here.

use bindwright_model::{Borrow, Bound, ClassId, EnumId, Extent, Scalar, VariantId};

/// How a value travels from the host to the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A number that must fit its type, or the given width of a bit-field.
    Scalar(Scalar, Option<u32>),
    Enum(EnumId, Option<u32>),
    Text(TextForm),
    Buffer(Buffer),
    Object {
        object: Object,
        /// Whether a converting constructor may make a temporary for it.
        convertible: bool,
    },
    Variant(VariantId),
    /// A `void*` that only the library understands.
    Address,
    Cell(Cell),
    /// A pointer to something that can't be bound, which takes only null.
    Null,
    /// The length of the buffer at this index, which must fit the type.
    LengthOf(usize, Scalar),
    /// The end of the buffer at this index.
    EndOf(usize),
    /// A host's callable, as a peer.
    Callback(ClassId),
    /// Nothing, since the thunk makes it of the callback at this index.
    DataFor(usize),
    // The rest are only in callbacks that the library calls.
    /// The `void*` that stands for the callable itself.
    UserData,
    /// As many C strings as the argument at this index counts.
    Texts(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextForm {
    /// Ends at a NUL, so it can't contain one.
    CString,
    /// Goes into an array of this many bytes, with its NUL.
    Bounded(u64),
    /// A pointer and a length.
    Slice,
    /// A text cell that outlives the call, in which the shim builds the library's own string.
    Stored,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    pub element: Element,
    pub mutable: bool,
    pub extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// Bytes of text.
    Char,
    Byte,
    Scalar(Scalar),
    /// A plain struct.
    Struct(ClassId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub class: ClassId,
    pub mutable: bool,
}

/// A value that the callee may read and write through a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Scalar(Scalar),
    Enum(EnumId),
    Address,
    Text {
        bytes: bool,
    },
    CString {
        bytes: bool,
        mutable: bool,
        bound: Option<Bound>,
    },
    /// A pointer to an object. The ownership is that of what comes out.
    Object(Object, Ownership),
}

/// How a value travels from the library to the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Void,
    Scalar(Scalar),
    Enum(EnumId),
    Address,
    /// Elements that the host copies at once and then releases. Text is a slice of `Char`.
    Slice {
        element: Element,
        nullable: bool,
    },
    Object {
        object: Object,
        ownership: Ownership,
        nullable: bool,
    },
    Variant(VariantId),
    /// A copy of a callback on the heap, which the host frees. It is null for an empty one.
    Callback(ClassId),
    /// A number that stays in the library's memory.
    Cell {
        scalar: Scalar,
        mutable: bool,
        borrow: Option<Borrow>,
        nullable: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// The thunk constructs it where the host says, or on the heap if that is null. With a borrow,
    /// it is a view into its source.
    Value(Option<Borrow>),
    /// It is on the heap, and the host frees it.
    Owned,
    /// It comes with a `bw_share`, which the host releases.
    Shared,
    Borrowed(Option<Borrow>),
}

/// A field of a variant's case, which has one representation for both directions.
#[derive(Clone, Debug)]
pub struct Field {
    pub input: Input,
    pub output: Output,
}
