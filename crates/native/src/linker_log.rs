//! Reads the errors of GNU ld, gold and lld.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use bindwright_model::Diagnostic;
use regex_lite::Regex;

/// A sanitizer's run-time is in the program, and so is never missing.
const OF_SANITIZERS: [&str; 6] = ["__asan", "__lsan", "__msan", "__sanitizer", "__tsan", "__ubsan"];

static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
    let forms = r"undefined (?:reference to [`']([^'@]+)|(?:hidden )?(?:symbol|reference): (\S+))";
    Regex::new(forms).expect("a fixed pattern")
});

/// The symbols that a failed link lacked, or nothing if it failed for another reason.
pub(crate) fn undefined(log: &str) -> Option<BTreeSet<&str>> {
    let found = UNDEFINED.captures_iter(log).filter_map(|found| found.get(1).or(found.get(2)));
    let mut names: BTreeSet<_> = found.map(|name| name.as_str()).collect();
    let any = !names.is_empty();
    names.retain(|name| !OF_SANITIZERS.iter().any(|prefix| name.starts_with(prefix)));
    any.then_some(names)
}

pub(crate) fn demangle(symbol: &str) -> String {
    let parsed = cpp_demangle::Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    parsed.and_then(|parsed| parsed.demangle().ok()).unwrap_or_else(|| symbol.to_owned())
}

/// The first group of a pattern's first match.
fn find<'a>(pattern: &str, log: &'a str) -> Option<&'a str> {
    Some(Regex::new(pattern).expect("a fixed pattern").captures(log)?.get(1)?.as_str())
}

/// The failures that people meet most, other than an undefined symbol.
pub(crate) fn explain(log: &str) -> Option<Diagnostic> {
    let not_found = r"(?:cannot find|unable to find library|library not found:) (?:-l)?([^\s:]+)";
    if let Some(name) = find(not_found, log) {
        let help = "check its name, add its folder with -L, or install its development package";
        let error = Diagnostic::new(format!("the linker can't find the library `{name}`"));
        return Some(error.help(help).about(name));
    }
    if let Some(name) = find(r"(?:multiple definition of [`']|duplicate symbol: )([^'\s]+)", log) {
        let help = "give each source once, and make a function that a header defines `inline`";
        let error = Diagnostic::new(format!("`{}` is defined more than once", demangle(name)));
        return Some(error.help(help));
    }
    if let Some(name) =
        find(r"([^/\s]+): (?:file (?:format )?not recognized|unknown file type)", log)
    {
        let help = "name a .so or .a with -l, and a source file with --source";
        return Some(Diagnostic::new(format!("{name} is no library for this machine")).help(help));
    }
    let archive = find(r"([^/\s]+\.a)\(", log).filter(|_| log.contains("recompile with -fPIC"))?;
    let help = "compile it with -fPIC, link the shared library, or give its sources with --source";
    Some(Diagnostic::new(format!("{archive} is not position-independent code")).help(help))
}
