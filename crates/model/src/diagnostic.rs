//! Errors in what the user gave us: a place, a cause and what to do.

use std::fmt;
use std::path::Path;

use crate::Place;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub message: String,
    pub place: Option<Place>,
    pub help: Option<String>,
    /// The value of the setting at fault, by which a configuration file can supply the place.
    pub subject: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None, subject: None }
    }

    /// An operation on a file failed: `Diagnostic::io("read", path, &cause)`.
    pub fn io(verb: &str, path: &Path, cause: &std::io::Error) -> Self {
        Self::new(format!("can't {verb} {}: {cause}", path.display()))
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// One or more diagnostics, which are shown together.
#[derive(Clone, Debug)]
pub struct Error(pub Vec<Diagnostic>);

impl Error {
    /// Fails if anything was collected.
    pub fn check(diagnostics: Vec<Diagnostic>) -> Result<()> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self(diagnostics)) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<_> = self.0.iter().map(|d| d.message.as_str()).collect();
        f.write_str(&messages.join("; "))
    }
}

impl std::error::Error for Error {}
