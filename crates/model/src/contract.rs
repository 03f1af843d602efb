//! What a call means beyond its types: which pointers are buffers, and who owns, keeps and
//! destroys what. Passes work this out from evidence and hints.

use crate::{ClassId, FunctionId, Value, VariableId};

#[derive(Clone, Debug, Default)]
pub struct Contract {
    /// Pointer results that the caller must free.
    pub owned: Vec<Slot>,
    /// Where borrowed results come from. One with no entry lives as long as the program.
    pub borrows: Vec<Borrow>,
    pub effects: Vec<Effect>,
    /// Text that is bytes.
    pub bytes: Vec<Slot>,
    pub result_length: Option<ResultLength>,
    /// A predicate on the receiver that must hold before the call.
    pub requires: Option<FunctionId>,
    /// Whether it may wait, so that the host should let its other threads run.
    pub blocking: bool,
    /// What a host's override or callable gives the library after it has failed.
    pub on_error: Option<Value>,
    /// Whether the library may free the object that a host's override or callable returns.
    pub gives_away: bool,
    /// The handle that this C function constructs.
    pub constructs: Option<ClassId>,
    /// Its name as a method of the handle that it takes first.
    pub method_name: Option<String>,
    pub guesses: Vec<Guess>,
}

impl Contract {
    pub fn guess(&mut self, reason: impl Into<String>, hint: impl Into<String>) {
        self.guesses.push(Guess { reason: reason.into(), hint: Some(hint.into()) });
    }

    /// Whether the callee may hold on to this argument.
    pub fn keeps(&self, slot: Slot) -> bool {
        self.effects.iter().any(|e| matches!(e, Effect::Keep { subject, .. } if *subject == slot))
    }
}

/// A decision that the source does not prove.
#[derive(Clone, Debug)]
pub struct Guess {
    pub reason: String,
    /// The body of the hint that overrules it.
    pub hint: Option<String>,
}

/// A party to a call. Where an effect needs a result, `Param` is what comes out through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Receiver,
    Param(usize),
    Result,
    /// The library's global state, which is never destroyed.
    Module,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// It points at several elements.
    Buffer(Extent),
    /// It is the length of the buffer at this index, and is derived from it.
    LengthOf(usize),
    /// It points past the end of the buffer at this index.
    EndOf(usize),
    /// It receives a pointer to text, of the length that another parameter receives.
    Bounded(Bound),
    /// The caller gives nothing for it, and gets its final value as a result.
    Out,
    /// It points at as many C strings as the parameter at this index counts.
    Texts(usize),
    /// It is the `void*` that the library passes on to the callback at this index.
    DataFor(usize),
    /// It is that `void*`, among the callback's own parameters.
    UserData,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// The index of the pointer to the length.
    pub by: usize,
    /// Whether a NUL ends the text sooner, since the number may be a capacity.
    pub stops_at_nul: bool,
}

/// How the callee learns the length of a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    /// From a `LengthOf` or `EndOf` parameter.
    Derived,
    /// From a pointer parameter, which is set to the length before the call.
    Cell(usize),
    /// From the product of these parameters, which the buffer must be able to hold.
    AtLeast(Vec<usize>),
    Fixed(u64),
    /// It doesn't, so the caller must know how much it needs.
    Unstated,
}

/// What bounds a pointer result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultLength {
    /// An integer parameter, or the final value of a pointer to one.
    Param(usize),
    /// Another method of the receiver, or another function of the handle.
    Method(FunctionId),
    Fixed(u64),
    /// A terminating NUL.
    Nul,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Borrow {
    pub result: Slot,
    pub source: Slot,
    pub relation: Relation,
    pub key: Option<Key>,
    /// Whether the result is a view that is just a pointer, so that equal ones are one object.
    pub is_pointer: bool,
}

/// How a borrowed result stands to the object that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Child,
    /// A child that the call has made.
    New,
    /// It lies inside that object's own bytes, so it lasts as long as that does.
    Part,
    Sibling,
    Parent,
}

/// What an object was borrowed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Param(usize),
    Field(VariableId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reliance {
    /// Closing the other object closes this one first.
    Belongs,
    /// This one needs the other, and dies if the library destroys that.
    Uses,
    /// The other object is destroyed only after this one, even if it is closed.
    Needs,
}

/// A change that a call makes to the lifetime graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// What was borrowed from `subject` dies.
    Invalidate {
        subject: Slot,
        /// Spare what was borrowed under another key.
        key: Option<Key>,
        /// Spare objects of other classes.
        classes: Option<Vec<ClassId>>,
        /// Look at everything under the subject's root.
        whole_root: bool,
    },
    /// The callee destroys `subject`. One that the host owns is left alone unless `even_owned`.
    Destroy { subject: Slot, even_owned: bool },
    /// The callee takes `subject` over, and the host can no longer use it.
    Move { subject: Slot },
    /// The callee moves out of `subject`, which is then fit only to be destroyed.
    Spend { subject: Slot },
    /// A new `result` may point into the root of `on`.
    Rely { result: Slot, on: Slot, how: Reliance },
    /// `holder` may store a pointer to `subject`. With `latest`, it forgets the one before.
    Keep { holder: Slot, subject: Slot, latest: bool },
    /// `holder` may have become an owner of `subject`, through a smart pointer or a `std::function`.
    Share { holder: Slot, subject: Slot },
    /// `holder` may copy `subject`, and so keeps whatever that keeps now.
    PassOn { holder: Slot, subject: Slot },
    /// A new `heir` has copies of the pointers in `subject`, and dies with their targets.
    Inherit { heir: Slot, subject: Slot },
    /// `child`, which `parent` keeps, may store a pointer to it in turn.
    PointBack { child: Slot, parent: Slot },
    /// `child` moves under `parent`. One that the host owns stays its own unless `even_owned`.
    Adopt { parent: Slot, child: Slot, even_owned: bool },
}

impl Effect {
    /// The party that changes, and the one that it comes to depend on, if there is one.
    pub fn parties(&self) -> (Slot, Option<Slot>) {
        match *self {
            Self::Invalidate { subject, .. }
            | Self::Destroy { subject, .. }
            | Self::Spend { subject }
            | Self::Move { subject } => (subject, None),
            Self::Rely { result: a, on: b, .. }
            | Self::Keep { holder: a, subject: b, .. }
            | Self::PassOn { holder: a, subject: b }
            | Self::Share { holder: a, subject: b }
            | Self::Inherit { heir: a, subject: b }
            | Self::PointBack { child: a, parent: b }
            | Self::Adopt { child: a, parent: b, .. } => (a, Some(b)),
        }
    }
}
