//! Finds which thunks need the symbols that the linker missed.
//!
//! A linker names only some of the functions that refer to a symbol, and those may be inline ones.
//! So the references are followed in the object files, where each function has its own section.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex};
use regex_lite::Regex;

/// A sanitizer's run-time is in the program, and so is never missing.
const OF_SANITIZERS: [&str; 6] = ["__asan", "__lsan", "__msan", "__sanitizer", "__tsan", "__ubsan"];

static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
    let forms = r"undefined reference to [`']([^']+)'|undefined (?:hidden )?symbol: (\S+)";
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

/// Each of `thunks` in an object file that leads to a missing symbol, with that symbol.
pub(crate) fn trace<'a>(
    bytes: &[u8],
    thunks: &HashSet<&str>,
    missing: &BTreeSet<&'a str>,
) -> object::Result<HashMap<String, &'a str>> {
    let file = object::File::parse(bytes)?;
    let mut users: HashMap<SectionIndex, Vec<SectionIndex>> = HashMap::new();
    let mut pending = Vec::new();
    for section in file.sections() {
        for (_, relocation) in section.relocations() {
            let RelocationTarget::Symbol(index) = relocation.target() else { continue };
            let symbol = file.symbol_by_index(index)?;
            match symbol.section_index() {
                Some(target) => users.entry(target).or_default().push(section.index()),
                None => pending.extend(missing.get(symbol.name()?).map(|s| (section.index(), *s))),
            }
        }
    }
    let defined = file.symbols().filter_map(|s| Some((s.section_index()?, s.name().ok()?)));
    let thunk_in: HashMap<_, _> = defined.filter(|(_, name)| thunks.contains(name)).collect();
    let (mut seen, mut blamed) = (HashSet::new(), HashMap::new());
    while let Some((section, symbol)) = pending.pop() {
        if !seen.insert(section) {
            continue;
        }
        // What needs a thunk is not at fault, since the thunk will be gone.
        if let Some(thunk) = thunk_in.get(&section) {
            blamed.insert((*thunk).to_owned(), symbol);
        } else {
            pending.extend(users.get(&section).into_iter().flatten().map(|user| (*user, symbol)));
        }
    }
    Ok(blamed)
}
