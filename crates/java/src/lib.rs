//! The Java back end: a module that calls the managed library through the Foreign Function and
//! Memory API.
//!
//! ```text
//! java/NAME.jar     the module, with its native library
//! java/NAME/        its sources, as a Maven project
//! ```

mod answers;
mod body;
mod classes;
mod constants;
mod constructors;
mod enums;
mod fields;
mod members;
mod names;
mod project;
mod proxies;
mod signatures;
mod support;
mod text;
mod toolchain;
mod types;
mod variants;

use bindwright_emit::File;
use bindwright_managed::{Managed, Surface};

pub use names::is_taken;
pub use project::cmake;
pub use toolchain::Jdk;

use crate::names::Java;
use crate::types::Types;

/// With `keep_names`, methods and parameters are spelled as in the source.
pub fn generate(managed: &Managed, keep_names: bool) -> Vec<File> {
    let usual = Java::new(managed.plan, keep_names, false);
    let careful = Java::new(managed.plan, keep_names, true);
    let mut surface = Surface::new(managed, &usual);
    if Types::new(&surface).needs_package() {
        surface = Surface::new(managed, &careful);
    }
    let types = Types::new(&surface);
    let (mut sources, shapes) = classes::generate(&types);
    sources.extend(support::generate(&types, &shapes));
    project::files(managed.plan, sources)
}
