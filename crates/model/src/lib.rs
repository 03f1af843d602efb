//! The API model: what a library declares, as owned data with typed ids.
//!
//! A front end fills an [`Api`] with what the source says. Passes then add what the source only
//! implies (each function's [`Contract`]) and mark what can't be bound. Nothing is ever removed, so
//! ids stay valid and the report can account for every public declaration.

mod api;
mod class;
mod contract;
mod decl;
mod diagnostic;
mod function;
mod types;
mod value;

pub use api::{Api, Item, Language};
pub use class::{Callable, Class, ClassId, StandardError, Stored, Traits};
pub use contract::{
    Borrow, Bound, Contract, Effect, Extent, Guess, Key, Relation, Reliance, ResultLength, Role,
    Slot,
};
pub use decl::{Decl, Kind, Namespace, NamespaceId, Place, Scope, Skip, Unbound, UnboundId};
pub use diagnostic::{Diagnostic, Error, Result};
pub use function::{
    Callee, DefaultValue, Escape, Function, FunctionId, Param, Receiver, Throws, Virtual,
};
pub use types::{Indirection, Pointer, Scalar, Type};
pub use value::{
    Alias, AliasId, Case, Constant, ConstantId, Enum, EnumId, Enumerator, Value, Variable,
    VariableId, Variant, VariantId,
};
