//! Traces a failed step of the check to the units of the shim that caused it.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use bindwright_emit::File;
use bindwright_model::{Diagnostic, Error, Language, Result, Skip};
use bindwright_plan::Unit;
use bindwright_shim::{Shim, Span};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::build::{Compiled, removed};
use crate::compiler_log::CompileError;
use crate::failure::{Failure, MOST_ERRORS_SHOWN};
use crate::linker_log::{self, demangle};
use crate::{Build, Project, objects};

const THUNK_OBJECTS: &str = "CMakeFiles/thunks.dir";

/// A unit of the shim that doesn't compile or link.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rejection {
    file: PathBuf,
    line: usize,
    pub(crate) symbol: String,
    pub(crate) reason: String,
    pub is_undefined: bool,
}

impl Rejection {
    fn new(span: &Span, reason: String, is_undefined: bool) -> Self {
        let Span { file, symbol, lines, .. } = span.clone();
        Self { file, line: lines.start, symbol, reason, is_undefined }
    }

    fn compiler(span: &Span, message: &str) -> Self {
        Self::new(span, format!("it doesn't compile: {message}"), false)
    }

    fn linker(span: &Span, missing: &str) -> Self {
        Self::new(span, format!("it doesn't link: nothing defines `{}`", demangle(missing)), true)
    }

    /// What to leave out of the shim that was checked, and why.
    pub fn resolve(&self, shim: &Shim) -> Option<(Unit, Skip)> {
        Some((shim.span_at(&self.file, self.line)?.unit, Skip::new(&self.reason)))
    }
}

/// Fails if no unit is to blame.
pub(crate) fn blame(build: &Build, project: &Project, failure: &Failure) -> Result<Vec<Rejection>> {
    let is_rust = project.plan.api.language == Language::Rust;
    let files = project.shim.files.iter();
    let thunk_files =
        files.filter(|file| !is_rust && project.shim.thunk_files.contains(&file.path));
    let inquiry = Inquiry { build, shim: project.shim, thunk_files: thunk_files.collect() };
    match failure.product.as_str() {
        product if product.starts_with("CMakeFiles/thunks") => inquiry.compiler(failure),
        product if product.starts_with("check/") => inquiry.linker(failure),
        _ => Err(failure.explain()),
    }
}

struct Inquiry<'a> {
    build: &'a Build,
    shim: &'a Shim,
    /// Those that CMake compiles, each to an object of its own.
    thunk_files: Vec<&'a File>,
}

impl<'a> Inquiry<'a> {
    fn compiler(&self, failure: &Failure) -> Result<Vec<Rejection>> {
        let span_of = |error: &CompileError| {
            error.places.iter().find_map(|place| {
                let file = place.file.strip_prefix(&self.build.tree).ok()?;
                self.shim.span_at(file, place.line as usize)
            })
        };
        let blamed = failure.errors.iter().filter_map(|e| Some((span_of(e)?, e.message.clone())));
        let mut blamed = blamed.unique_by(|(span, _)| span.unit).collect_vec();
        let file = self.thunk_files.iter().find(|file| object_of(&file.path) == failure.product);
        if let Some(file) = file.filter(|_| blamed.is_empty() && !failure.errors.is_empty()) {
            let first_error = |failed: Option<&Failure>| {
                Ok(failed.and_then(|failed| Some(failed.errors.first()?.message.clone())))
            };
            blamed.extend(self.bisect(file, first_error)?);
        }
        if blamed.is_empty() {
            return Err(failure.explain());
        }
        Ok(blamed.iter().map(|(span, message)| Rejection::compiler(span, message)).collect())
    }

    fn linker(&self, failure: &Failure) -> Result<Vec<Rejection>> {
        let missing = linker_log::undefined(&failure.log).ok_or_else(|| failure.explain())?;
        // A span with no symbol must not be taken for a section, whose symbol has no name either.
        let symbols = self.shim.spans.iter().map(|span| span.symbol.as_str());
        let thunks: HashSet<_> = symbols.filter(|symbol| !symbol.is_empty()).collect();
        let mut rejections = Vec::new();
        for file in &self.thunk_files {
            let path = self.build.folder.join(object_of(&file.path));
            let blamed = objects::thunks_needing(&path, &thunks, &missing)?;
            let rejection = |span: &Span| Some(Rejection::linker(span, blamed.get(&span.symbol)?));
            rejections.extend(self.shim.spans.iter().filter_map(rejection));
            // A template's static member is set up at load, by code that no thunk refers to.
            if blamed.is_empty() && objects::first_needed(&path, &missing)?.is_some() {
                let found = self.bisect(file, |_| objects::first_needed(&path, &missing))?;
                rejections.extend(found.map(|(span, symbol)| Rejection::linker(span, symbol)));
            }
        }
        if rejections.is_empty() && !missing.is_empty() {
            return Err(self.explain_undefined(&missing)?);
        }
        Ok(rejections)
    }

    /// The first unit of a file with which it has a fault, and that fault. There is none if the
    /// headers alone have it. `fault` judges each compilation, given how that failed.
    fn bisect<T>(
        &self,
        file: &File,
        fault: impl Fn(Option<&Failure>) -> Result<Option<T>>,
    ) -> Result<Option<(&'a Span, T)>> {
        let spans = self
            .shim
            .spans
            .iter()
            .filter(|span| span.file == file.path && !span.symbol.is_empty())
            .collect_vec();
        let fault_before = |index: usize| {
            let lines = spans.get(index).map_or(usize::MAX, |span| span.lines.start - 1);
            let start: String = file.text.split_inclusive('\n').take(lines).collect();
            let path = self.build.tree.join(&file.path);
            fs::write(&path, start).map_err(|cause| Diagnostic::io("write", &path, &cause))?;
            let object = self.build.folder.join(object_of(&file.path));
            removed(&object, fs::remove_file(&object))?;
            fault(self.build.run(&[&object_of(&file.path)])?.first())
        };
        if fault_before(0)?.is_some() {
            return Ok(None);
        }
        let (mut sound, mut unknown, mut found) = (0, spans.len(), None);
        while sound < unknown {
            let middle = sound.midpoint(unknown);
            match fault_before(middle + 1)? {
                Some(fault) => (unknown, found) = (middle, Some((spans[middle], fault))),
                None => sound = middle + 1,
            }
        }
        Ok(found)
    }

    /// For symbols that the library itself needs.
    fn explain_undefined(&self, missing: &BTreeSet<&str>) -> Result<Error> {
        let compiled = self.build.compiled()?;
        let explain = |symbol: &&str| {
            let wanted = BTreeSet::from([*symbol]);
            let needs_it = |Compiled { object, .. }: &&Compiled| {
                objects::first_needed(object, &wanted).is_ok_and(|found| found.is_some())
            };
            let source = compiled.iter().find(needs_it).and_then(|c| c.inputs.first());
            let source = source.map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()));
            let user = match &source {
                Some(path) if path.starts_with(&self.build.tree) => "a header's own code".into(),
                Some(path) => path.display().to_string(),
                None => "a linked library".into(),
            };
            Diagnostic::new(format!("{user} needs `{}`, which nothing defines", demangle(symbol)))
                .help("add the source that defines it with --source, or its library with -l")
                .about(user)
        };
        Ok(Error(missing.iter().take(MOST_ERRORS_SHOWN).map(explain).collect()))
    }
}

/// Where CMake puts the object of one of the shim's files.
fn object_of(source: &Path) -> String {
    format!("{THUNK_OBJECTS}/{}.o", source.display())
}
