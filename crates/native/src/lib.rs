//! The native build. It is described once, as a CMake project that also builds without bindwright.
//!
//! The same build is the check that keeps the output whole: what the user's own compiler or linker
//! refuses is traced back to the units of the shim that are to blame, which are then left out.

mod blame;
mod build;
mod compiler_log;
mod failure;
mod library;
mod linker_log;
mod objects;
mod project;
mod stamps;
mod toolchain;
mod verdicts;

pub use blame::Rejection;
pub use build::Build;
pub use library::Library;
pub use project::{Project, relative};
pub use toolchain::{HeaderFlags, Tool};
pub use verdicts::Verdicts;
