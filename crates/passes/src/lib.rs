//! The passes: what a header only implies, worked out from evidence and hints.
//!
//! Each is one file, and runs once, in the order of [`run`]. They guess only for C and C++, since a
//! Rust signature says all of this itself.

mod accessors;
mod buffers;
mod callbacks;
mod classes;
mod conventions;
mod handles;
mod hints;
mod lengths;
mod lifetimes;
mod nullability;
mod overriding;
mod reach;
mod results;
mod select;
mod words;

use bindwright_model::{Api, Callee, Result};

pub use hints::{Hint, HintEntry, Party};
pub use words::nearest;

pub fn run(api: &mut Api, hints: &[HintEntry], only: &[String]) -> Result<()> {
    classes::run(api);
    overriding::run(api);
    accessors::run(api);
    let mut hints = hints::apply(api, hints)?;
    handles::run(api, &hints);
    select::run(api, only)?;
    buffers::run(api, &hints, |function| function.callee != Callee::Invoke);
    // User data is what no length bounds, and a callback's own buffers are among what is left.
    callbacks::run(api, &mut hints);
    buffers::run(api, &hints, |function| function.callee == Callee::Invoke);
    results::run(api, &hints);
    nullability::run(api, &hints);
    lifetimes::run(api, &hints);
    Ok(())
}
