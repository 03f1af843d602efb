//! Runs the project in a private folder, and finds what is to blame when it fails.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bindwright_model::{Diagnostic, Error, Language, Result, Skip};
use bindwright_plan::Unit;
use bindwright_shim::{Shim, Span};
use itertools::Itertools;

use crate::compiler_log::{self, CompileError};
use crate::toolchain::{Outcome, Tool, run};
use crate::{Project, linker_log};

/// CMake reads these only the first time, so a change of one starts the build afresh.
const REMEMBERED: &str = "CC CFLAGS CXX CXXFLAGS LDFLAGS CMAKE_BUILD_TYPE CMAKE_TOOLCHAIN_FILE \
    CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER";

const MOST_ERRORS_SHOWN: usize = 5;

pub struct Build {
    tree: PathBuf,
    /// Where the products are, each in the folder that its host named.
    pub folder: PathBuf,
}

/// A unit of the shim that doesn't compile or link.
pub struct Rejection {
    pub unit: Unit,
    pub skip: Skip,
    pub is_undefined: bool,
}

/// One step that failed: what it was to make, and what it printed.
struct Failure {
    product: String,
    log: String,
}

fn write(path: &Path, text: &str) -> Result<()> {
    Ok(fs::write(path, text).map_err(|cause| Diagnostic::io("write", path, &cause))?)
}

impl Build {
    /// Configures the project in `tree`, with these CMake variables, unless that is done already.
    pub fn new(
        project: &Project,
        tree: &Path,
        folder: &Path,
        variables: &[String],
    ) -> Result<Self> {
        let cpp = project.needs_cpp().then_some(Tool::CppCompiler);
        for tool in [Tool::CCompiler, Tool::Ninja].into_iter().chain(cpp) {
            tool.command()?;
        }
        let mut cmake = Tool::CMake.command()?;
        cmake.arg("-GNinja").arg("-S").arg(tree).arg("-B").arg(folder);
        cmake.args(variables.iter().map(|variable| format!("-D{variable}")));
        let remembered = REMEMBERED.split(' ').map(env::var_os).collect_vec();
        let (stamp, settings) = (folder.join("settings"), format!("{cmake:?} {remembered:?}"));
        if !fs::read(&stamp).is_ok_and(|before| before == settings.as_bytes()) {
            if folder.exists() {
                fs::remove_dir_all(folder).map_err(|e| Diagnostic::io("remove", folder, &e))?;
            }
            let Outcome { succeeded, log } = run(cmake.arg("--log-level=WARNING"))?;
            if !succeeded {
                let error =
                    Diagnostic::new(format!("CMake can't set up the build:\n{}", log.trim()));
                return Err(error.help("`bindwright doctor` checks the toolchain").into());
            }
            write(&stamp, &settings)?;
        }
        Ok(Self { tree: tree.to_owned(), folder: folder.to_owned() })
    }

    /// Builds the shim, and these other targets beside it. Nothing is returned once it is whole.
    pub fn check(&self, project: &Project, also: &[&str]) -> Result<Vec<Rejection>> {
        let mut rejections = Vec::new();
        for failure in self.run(&[&["check"], also].concat())? {
            rejections.extend(match &failure.product {
                product if product.contains("CMakeFiles/thunks") => {
                    self.blame_compiler(project, &failure)?
                }
                product if product.contains("check/") => self.blame_linker(project, &failure)?,
                _ => return Err(self.explain(&failure)),
            });
        }
        Ok(rejections)
    }

    /// Builds every host's product.
    pub fn finish(&self) -> Result<()> {
        self.run(&["all"])?.first().map_or(Ok(()), |failure| Err(self.explain(failure)))
    }

    fn run(&self, targets: &[&str]) -> Result<Vec<Failure>> {
        let mut ninja = Tool::Ninja.command()?;
        if let Some(jobs) = env::var_os("CMAKE_BUILD_PARALLEL_LEVEL").filter(|n| !n.is_empty()) {
            ninja.arg("-j").arg(jobs);
        }
        ninja.env("NINJA_STATUS", "ninja: ").arg("-k0").arg("-C").arg(&self.folder);
        let Outcome { succeeded, log } = run(ninja.args(targets))?;
        let failure = |step: &str| {
            let mut lines = step.lines().take_while(|line| !line.starts_with("ninja: "));
            let (product, _command) = lines.next_tuple()?;
            Some(Failure { product: product.to_owned(), log: lines.join("\n") })
        };
        let failures = log.split("\nFAILED: ").skip(1).filter_map(failure).collect_vec();
        if failures.is_empty() && !succeeded {
            return Err(self.explain(&Failure { product: String::new(), log }));
        }
        Ok(failures)
    }

    /// The compiler's errors in a failed step. Cargo gives paths from the shim's folder.
    fn errors(&self, failure: &Failure) -> Vec<CompileError> {
        compiler_log::errors(&failure.log, &self.tree.join("shim"))
    }

    /// A failure that leaving something out would not mend.
    fn explain(&self, failure: &Failure) -> Error {
        let help =
            "fix it, or give the compiler what it needs: -I, -D, --std, or another CC or CXX";
        let located = |CompileError { message, places }| {
            let mut place = places[0].clone();
            place.file = place.file.canonicalize().map_or(place.file, Into::into);
            Diagnostic::new(message).at(place).help(help)
        };
        let errors = self.errors(failure).into_iter().take(MOST_ERRORS_SHOWN).map(located);
        let unread = Diagnostic::new(format!("the build failed:\n{}", failure.log.trim()));
        Error::check(errors.collect()).err().unwrap_or_else(|| unread.into())
    }

    fn blame_compiler(&self, project: &Project, failure: &Failure) -> Result<Vec<Rejection>> {
        let shim = project.shim;
        let errors = self.errors(failure);
        let span_of = |error: &CompileError| {
            error.places.iter().find_map(|place| {
                shim.span_at(place.file.strip_prefix(&self.tree).ok()?, place.line as usize)
            })
        };
        let mut blamed = errors.iter().filter_map(|e| Some((span_of(e)?, e))).collect_vec();
        if blamed.is_empty() && project.plan.api.language != Language::Rust {
            blamed.extend(self.bisect(shim, failure)?.zip(errors.first()));
        }
        if blamed.is_empty() {
            return Err(self.explain(failure));
        }
        let rejection = |(span, error): (&Span, &CompileError)| Rejection {
            unit: span.unit,
            skip: Skip::new(format!("it doesn't compile: {}", error.message)),
            is_undefined: false,
        };
        Ok(blamed.into_iter().unique_by(|(span, _)| span.unit).map(rejection).collect())
    }

    /// For an error that names no line of the shim: the first unit with which its file fails.
    fn bisect<'a>(&self, shim: &'a Shim, failure: &Failure) -> Result<Option<&'a Span>> {
        let is_failing = |path: &Path| failure.product.contains(&object_of(path));
        let Some(file) = shim.files.iter().find(|file| is_failing(&file.path)) else {
            return Ok(None);
        };
        let spans = shim.spans.iter().filter(|span| span.file == file.path).collect_vec();
        let fails_before = |span: &Span| -> Result<bool> {
            let start: String =
                file.text.split_inclusive('\n').take(span.lines.start - 1).collect();
            write(&self.tree.join(&file.path), &start)?;
            Ok(!self.run(&[&object_of(&file.path)])?.is_empty())
        };
        if spans.is_empty() || fails_before(spans[0])? {
            return Ok(None);
        }
        let innocent = spans[1..].partition_point(|span| fails_before(span).is_ok_and(|f| !f));
        Ok(Some(spans[innocent]))
    }

    fn blame_linker(&self, project: &Project, failure: &Failure) -> Result<Vec<Rejection>> {
        let shim = project.shim;
        let missing = linker_log::undefined(&failure.log).ok_or_else(|| self.explain(failure))?;
        let thunks: HashSet<_> = shim.spans.iter().map(|span| span.symbol.as_str()).collect();
        let mut rejections = Vec::new();
        for file in shim.thunk_files.iter().filter(|_| project.plan.api.language != Language::Rust)
        {
            let path = self.folder.join(object_of(file));
            let bytes = fs::read(&path).map_err(|cause| Diagnostic::io("read", &path, &cause))?;
            let blamed = linker_log::trace(&bytes, &thunks, &missing).unwrap_or_default();
            rejections.extend(shim.spans.iter().filter_map(|span| {
                let symbol = linker_log::demangle(blamed.get(&span.symbol)?);
                let skip = Skip::new(format!("it doesn't link: nothing defines `{symbol}`"));
                Some(Rejection { unit: span.unit, skip, is_undefined: true })
            }));
        }
        if rejections.is_empty() && !missing.is_empty() {
            let names = missing.iter().take(MOST_ERRORS_SHOWN).map(|s| linker_log::demangle(s));
            let names = names.format("`, `");
            return Err(Diagnostic::new(format!(
                "the library needs `{names}`, which nothing defines"
            ))
            .help("add the source that defines it with --source, or its library with -l")
            .into());
        }
        Ok(rejections)
    }
}

/// Where CMake puts the object of one of the shim's files.
fn object_of(source: &Path) -> String {
    format!("CMakeFiles/thunks.dir/{}.o", source.display())
}
