//! Rustdoc's JSON is unstable, so its version is checked before anything else is believed.

use bindwright_model::{Diagnostic, Result};
use rustdoc_types::{Crate, FORMAT_VERSION};
use serde::Deserialize;

/// The toolchains that write `FORMAT_VERSION`.
const OLDEST: &str = "1.93";
const NEWEST: &str = "1.97";

#[derive(Deserialize)]
struct Versioned {
    format_version: u32,
}

pub(crate) fn parse(json: &[u8]) -> Result<Crate> {
    let refuse = |what: String| {
        Diagnostic::new(what).help(format!(
            "use Rust {OLDEST} to {NEWEST}: run `rustup toolchain install {NEWEST}`, \
             and set RUSTUP_TOOLCHAIN={NEWEST}"
        ))
    };
    let unreadable = |cause| refuse(format!("can't read what rustdoc wrote: {cause}"));
    let Versioned { format_version } = serde_json::from_slice(json).map_err(unreadable)?;
    if format_version != FORMAT_VERSION {
        let versions = format!("format {format_version}, and bindwright reads {FORMAT_VERSION}");
        return Err(refuse(format!("this toolchain's rustdoc writes {versions}")).into());
    }
    Ok(serde_json::from_slice(json).map_err(unreadable)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_format_names_the_toolchains_that_work() {
        let error = parse(br#"{"format_version": 12, "index": 0}"#).unwrap_err();
        assert!(error.0[0].message.contains("format 12"));
        assert!(error.0[0].help.as_ref().unwrap().contains("Rust 1.93 to 1.97"));
    }
}
