//! Classes, structs, unions, handles and the types of callbacks.

use la_arena::Idx;

use crate::{Decl, FunctionId, Pointer};

pub type ClassId = Idx<Class>;

#[derive(Clone, Debug)]
pub struct Class {
    pub decl: Decl,
    /// The public bases that the model has, in declaration order.
    pub bases: Vec<ClassId>,
    /// Those of them that are virtual.
    pub virtual_bases: Vec<ClassId>,
    pub traits: Traits,
    /// What its fields and bases store, private ones too. This is the evidence for what an object
    /// can hold on to.
    pub stores: Vec<Stored>,
    /// Whether the library lays it out and allocates it, so that hosts only hold pointers.
    pub is_handle: bool,
    /// Whether it is trivially copyable, all public, free of pointers and small.
    pub is_plain: bool,
    /// The C function that frees a handle.
    pub destructor: Option<FunctionId>,
    /// For an exception class, the nearest standard kind of error.
    pub exception: Option<StandardError>,
    pub callable: Option<Callable>,
    /// Whether an object of it may hold on to another, by a bare pointer or by a smart one.
    pub may_hold: bool,
    /// Why the compiler has refused a subclass of it.
    pub underivable: Option<String>,
    /// The virtual methods of which the compiler has refused an override in such a subclass.
    pub unoverridable: Vec<(FunctionId, String)>,
}

/// A function pointer or a `std::function`, as a class with one method. A host calls that method
/// on one that the library gives, and the library calls it on a host's callable.
#[derive(Clone, Copy, Debug)]
pub struct Callable {
    pub call: FunctionId,
    pub is_pointer: bool,
    /// Whether a `typedef` names it. Otherwise its signature does.
    pub is_named: bool,
}

impl Class {
    pub fn new(decl: Decl, traits: Traits) -> Self {
        Self {
            decl,
            bases: Vec::new(),
            virtual_bases: Vec::new(),
            traits,
            stores: Vec::new(),
            is_handle: false,
            is_plain: false,
            destructor: None,
            exception: None,
            callable: None,
            may_hold: false,
            underivable: None,
            unoverridable: Vec::new(),
        }
    }

    /// Whether a host can own one, which takes a way to destroy it.
    pub fn can_be_owned(&self) -> bool {
        if self.is_handle { self.destructor.is_some() } else { self.traits.destructible }
    }
}

/// What the compiler says of a class. An incomplete class has no size and no other trait.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub size: Option<u64>,
    pub is_union: bool,
    pub is_abstract: bool,
    pub is_final: bool,
    /// Whether its dynamic type can be asked for.
    pub polymorphic: bool,
    /// Whether it is just its public fields, with no constructor of its own.
    pub aggregate: bool,
    pub has_hidden_fields: bool,
    /// Whether a copy of its fields could not stand for it, though it may be plain: its address
    /// matters, a const one can change, or it is not laid out as a C struct of them would be.
    pub has_identity: bool,
    pub destructible: bool,
    pub has_protected_destructor: bool,
    /// Whether it derives from `std::enable_shared_from_this`.
    pub shares_itself: bool,
    pub trivially_destructible: bool,
    /// Whether a copy compiles.
    pub copyable: bool,
    pub trivially_copyable: bool,
    /// Whether it has a copy constructor that the compiler didn't write.
    pub has_own_copy: bool,
    /// Whether it declares a destructor and leaves its copy constructor to the compiler.
    pub breaks_rule_of_three: bool,
    /// Whether a visible body throws it.
    pub thrown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stored {
    /// An object that it contains or owns.
    Object(ClassId),
    /// Objects in a vector, which moves them as it grows.
    Elements(ClassId),
    /// A smart pointer, whose object may be of a class that a host has derived.
    SmartPointer,
    Pointer(Pointer),
    /// A pointer to a function.
    Function,
    /// Something that can't be seen into and so might hold any pointer.
    Opaque,
}

/// The kinds of failure that every host has an exception for. The order is part of the C ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandardError {
    /// An exception of no standard kind.
    Other,
    Runtime,
    InvalidArgument,
    OutOfRange,
    Overflow,
    OutOfMemory,
    Panic,
}
