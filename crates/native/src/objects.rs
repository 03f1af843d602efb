//! Reads the symbols of object files and shared libraries.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::Path;

use bindwright_model::{Diagnostic, Result};
use object::{
    Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex, SymbolFlags, SymbolKind,
    elf,
};

/// Asks a question of a file. One that isn't ELF, such as an archive, has nothing to say.
fn inspect<T: Default>(
    path: &Path,
    ask: impl FnOnce(&object::File) -> object::Result<T>,
) -> Result<T> {
    let bytes = fs::read(path).map_err(|cause| Diagnostic::io("read", path, &cause))?;
    Ok(object::File::parse(&*bytes).and_then(|file| ask(&file)).unwrap_or_default())
}

/// The data that a shared library exports and that its headers define again in each user: inline
/// variables, the statics of inline functions and templates, and type information.
pub(crate) fn vague_data(path: &Path) -> Result<Vec<String>> {
    let is_vague = |symbol: &object::Symbol| {
        let SymbolFlags::Elf { st_info, .. } = symbol.flags() else { return false };
        matches!(st_info >> 4, elf::STB_WEAK | elf::STB_GNU_UNIQUE)
            && matches!(symbol.kind(), SymbolKind::Data | SymbolKind::Tls)
            && !symbol.is_undefined()
    };
    // A copy of a vtable does as well as the original.
    let is_vtable = |name: &&str| ["_ZTV", "_ZTT", "_ZTC"].iter().any(|p| name.starts_with(p));
    inspect(path, |file| {
        let names = file.dynamic_symbols().filter(is_vague).flat_map(|symbol| symbol.name());
        Ok(names.filter(|name| !is_vtable(name)).map(str::to_owned).collect())
    })
}

/// The first of the missing symbols that an object file refers to.
pub(crate) fn first_needed<'a>(
    path: &Path,
    missing: &BTreeSet<&'a str>,
) -> Result<Option<&'a str>> {
    inspect(path, |file| {
        let mut undefined = file.symbols().filter(ObjectSymbol::is_undefined);
        Ok(undefined.find_map(|symbol| missing.get(symbol.name().ok()?).copied()))
    })
}

/// Each of `thunks` in an object file that leads to a missing symbol, with that symbol.
///
/// A linker names only some of the functions that refer to a symbol, and those may be inline ones.
/// So the references are followed here, where each function has its own section.
pub(crate) fn thunks_needing<'a>(
    path: &Path,
    thunks: &HashSet<&str>,
    missing: &BTreeSet<&'a str>,
) -> Result<HashMap<String, &'a str>> {
    inspect(path, |file| trace(file, thunks, missing))
}

fn trace<'a>(
    file: &object::File,
    thunks: &HashSet<&str>,
    missing: &BTreeSet<&'a str>,
) -> object::Result<HashMap<String, &'a str>> {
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
