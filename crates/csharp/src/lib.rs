//! The C# back end: an assembly that calls the managed library through blittable P/Invoke.
//!
//! ```text
//! csharp/Name.dll     the assembly, beside its XML documentation and its native library
//! csharp/Name.props   what a project imports to use those
//! csharp/Name/        its sources, as a project
//! ```

mod answers;
mod body;
mod callables;
mod classes;
mod constants;
mod constructors;
mod enums;
mod members;
mod names;
mod project;
mod support;
mod text;
mod toolchain;
mod types;
mod variants;

use bindwright_emit::File;
use bindwright_managed::{Managed, Surface};

pub use names::assembly_name;
pub use project::cmake;
pub use toolchain::Sdk;

/// With `keep_names`, everything is spelled as in the source.
pub fn generate(managed: &Managed, keep_names: bool) -> Vec<File> {
    let dialect = names::CSharp::new(managed, keep_names);
    let surface = Surface::new(managed, &dialect);
    let types = types::Types::new(&surface, &dialect);
    project::files(managed.plan, [classes::generate(&types), support::generate(&types)].concat())
}
