//! A step of the build that failed, and how to tell the user.

use std::path::Path;

use bindwright_model::{Diagnostic, Error};
use itertools::Itertools;

use crate::compiler_log::{self, CompileError};
use crate::linker_log;

/// Later errors mostly follow from the first few.
pub(crate) const MOST_ERRORS_SHOWN: usize = 5;

pub(crate) struct Failure {
    /// What the step was to make, from the build folder.
    pub product: String,
    pub log: String,
    pub errors: Vec<CompileError>,
}

impl Failure {
    /// Relative paths in the log start from `folder`.
    pub fn new(product: &str, log: String, folder: &Path) -> Self {
        Self { product: product.to_owned(), errors: compiler_log::errors(&log, folder), log }
    }

    /// For a failure that leaving something out would not mend.
    pub fn explain(&self) -> Error {
        if self.errors.is_empty() {
            return linker_log::explain(&self.log).unwrap_or_else(|| self.verbatim()).into();
        }
        let help =
            "fix it, or give the compiler what it needs: -I, -D, --std, or another CC or CXX";
        let located = |error: &CompileError| {
            let mut place = error.places[0].clone();
            place.file = place.file.canonicalize().map_or(place.file, Into::into);
            Diagnostic::new(&error.message).at(place).help(help)
        };
        Error(self.errors.iter().take(MOST_ERRORS_SHOWN).map(located).collect_vec())
    }

    fn verbatim(&self) -> Diagnostic {
        Diagnostic::new(format!("the build failed\n{}", self.log.trim()))
            .help("check the libraries, and the flags in CFLAGS, CXXFLAGS and LDFLAGS")
    }
}
