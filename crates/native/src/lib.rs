//! The native build. It is described once, as a CMake project that also builds without bindwright.
//!
//! The same build is the check that keeps the output whole: what the user's own compiler or linker
//! refuses is traced back to the units of the shim that are to blame, which are then left out.

mod build;
mod compiler_log;
mod library;
mod linker_log;
mod project;
mod toolchain;

pub use build::{Build, Rejection};
pub use library::Library;
pub use project::{Project, relative};
pub use toolchain::{Tool, header_flags};
