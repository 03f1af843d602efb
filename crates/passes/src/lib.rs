//! The passes: what a header only implies, worked out from evidence and hints.
//!
//! Each is one file, and runs once, in the order of [`run`]. They guess only for C and C++, since a
//! Rust signature says all of this itself.

mod accessors;
mod buffers;
mod classes;
mod conventions;
mod handles;
mod hints;
mod lengths;
mod lifetimes;
mod nullability;
mod reach;
mod results;
mod select;
mod words;

use bindwright_model::{Api, Result};

pub use hints::{Hint, HintEntry, Party};
pub use words::nearest;

pub fn run(api: &mut Api, hints: &[HintEntry], only: &[String]) -> Result<()> {
    classes::run(api);
    accessors::run(api);
    let hints = hints::apply(api, hints)?;
    handles::run(api, &hints);
    select::run(api, only)?;
    buffers::run(api, &hints);
    results::run(api, &hints);
    nullability::run(api, &hints);
    lifetimes::run(api, &hints);
    Ok(())
}
