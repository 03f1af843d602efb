//! Parses the headers as one language, and explains a failure.

use std::path::{Path, PathBuf};

use bindwright_model::{Diagnostic, Error, Language, Result};
use itertools::Itertools;

use crate::sys::{Problem, Purpose, Unit};
use crate::{Header, Llvm, Options};

/// Later errors mostly follow from the first few.
const MOST_ERRORS_SHOWN: usize = 5;

pub(crate) struct Parsed<'a> {
    pub llvm: &'a Llvm,
    pub options: &'a Options<'a>,
    pub language: Language,
    pub standard: String,
    /// The file that includes each input.
    pub umbrella: PathBuf,
    pub unit: Unit<'a>,
}

impl<'a> Parsed<'a> {
    pub fn new(llvm: &'a Llvm, options: &'a Options<'a>, language: Language) -> Result<Self> {
        // A header that needs a newer standard than compilers default to just gets it.
        let candidates = match (options.standard, language) {
            (Some(standard), _) => vec![standard],
            (None, Language::C) => vec!["gnu17"],
            (None, _) => vec!["gnu++17", "gnu++20"],
        };
        let umbrella = options.scratch.join("inputs.h");
        let include = |header: &Header| format!("#include {}\n", header.operand(Path::new("")));
        write(&umbrella, &options.headers.iter().map(include).join(""))?;
        let umbrella = umbrella.canonicalize().unwrap_or(umbrella);
        let mut first_errors = None;
        for standard in candidates {
            let arguments = arguments(llvm, options, language, standard, Purpose::Headers);
            let unit = llvm.clang.parse(&umbrella, &arguments, Purpose::Headers);
            let unit = unit.map_err(|error| unknown_standard(llvm, options).unwrap_or(error))?;
            let errors = unit.errors();
            if errors.is_empty() {
                let standard = standard.to_owned();
                return Ok(Self { llvm, options, language, standard, umbrella, unit });
            }
            first_errors.get_or_insert(errors);
        }
        let errors = first_errors.into_iter().flatten().take(MOST_ERRORS_SHOWN);
        Err(Error(errors.map(|problem| explain(problem, &umbrella, language)).collect()))
    }

    pub fn probe_arguments(&self) -> Vec<String> {
        arguments(self.llvm, self.options, self.language, &self.standard, Purpose::Probe)
    }
}

/// Writes a file, unless it already says this: a change of its time would spoil what has parsed it.
pub(crate) fn write(file: &Path, text: &str) -> Result<()> {
    if std::fs::read(file).is_ok_and(|existing| existing == text.as_bytes()) {
        return Ok(());
    }
    Ok(std::fs::write(file, text).map_err(|cause| Diagnostic::io("write", file, &cause))?)
}

fn arguments(
    llvm: &Llvm,
    options: &Options,
    language: Language,
    standard: &str,
    purpose: Purpose,
) -> Vec<String> {
    let language = if language == Language::C { "c" } else { "c++" };
    let kind = if purpose == Purpose::Headers { "-header" } else { "" };
    let fixed = [
        "-w",
        "-ferror-limit=0",
        "-ftemplate-backtrace-limit=0",
        "-fparse-all-comments",
        "-fretain-comments-from-system-headers",
        // From C++20 on, a probe must agree with the precompiled header on this.
        "-Xclang",
        "-detailed-preprocessing-record",
    ];
    let resources = format!("-resource-dir={}", llvm.resources.display());
    [format!("-x{language}{kind}"), format!("-std={standard}"), resources]
        .into_iter()
        .chain(fixed.map(String::from))
        .chain(options.include_folders.iter().map(|folder| format!("-I{}", folder.display())))
        .chain(options.flags.iter().cloned())
        .collect()
}

/// libclang refuses a standard without a word, so this offers it that alone.
fn unknown_standard(llvm: &Llvm, options: &Options) -> Option<Diagnostic> {
    let standard = options.standard?;
    let empty = options.scratch.join(if standard.contains("++") { "empty.cpp" } else { "empty.c" });
    write(&empty, "").ok()?;
    llvm.clang.parse(&empty, &[format!("-std={standard}")], Purpose::Probe).err()?;
    let error = Diagnostic::new(format!("LLVM {} knows no standard `{standard}`", llvm.version));
    Some(error.help("name one such as c11, gnu17, c++17 or c++20").about(standard))
}

fn explain(problem: Problem, umbrella: &Path, language: Language) -> Diagnostic {
    let missing = problem.message.split_once(" file not found").map(|(name, _)| name);
    let place = problem.place.filter(|place| *place.file != *umbrella);
    let (message, help) = match (missing, &place) {
        (Some(name), None) => (
            format!("can't find the header {name}, as a file or on the include path"),
            "check the path, add its folder with -I, or install the library's development package",
        ),
        (Some(name), Some(_)) => (
            format!("can't find the included file {name}"),
            "add its folder with -I or --pkg-config, or install the package that has it",
        ),
        (None, _) if language == Language::C => (
            problem.message.clone(),
            "fix the header, or give what it needs: -x c++, --std, -D, or a header before it",
        ),
        (None, _) => (
            problem.message.clone(),
            "fix the header, or give what it needs: --std, -D, or a header before it",
        ),
    };
    // An error at the very end of the input, such as a missing brace, has its cause in a note.
    let noted = problem.trail.into_iter().rfind(|place| *place.file != *umbrella);
    let subject = missing.map(|name| name.trim_matches('\'').to_owned());
    Diagnostic { place: place.or(noted), subject, ..Diagnostic::new(message).help(help) }
}
