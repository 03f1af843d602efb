//! Decides whether the headers are C or C++.

use std::collections::HashSet;
use std::path::Path;

use bindwright_model::{Language, Result};
use clang_sys::*;

use crate::headers::OwnHeaders;
use crate::parse::Parsed;
use crate::sys::Cursor;
use crate::{Evidence, Header, Llvm, Options};

/// A `.h` is C where it parses as C, C++ would show no more, and no C++ source or mangled symbol
/// says otherwise.
pub(crate) fn parse<'a>(
    llvm: &'a Llvm,
    options: &'a Options<'a>,
    evidence: &dyn Evidence,
) -> Result<Parsed<'a>> {
    if let Some(language) = stated(options) {
        return Parsed::new(llvm, options, language);
    }
    let as_cpp = Parsed::new(llvm, options, Language::Cpp);
    let (c, cpp) = match (Parsed::new(llvm, options, Language::C), as_cpp) {
        (Ok(c), Ok(cpp)) => (c, cpp),
        (Ok(only), Err(_)) | (Err(_), Ok(only)) => return Ok(only),
        // The language in which the first error comes later is the likelier one.
        (Err(c), Err(cpp)) => {
            let progress = |error: &bindwright_model::Error| {
                let first = &error.0[0];
                (usize::MAX - error.0.len(), first.place.as_ref().map(|place| place.line))
            };
            return Err(if progress(&c) > progress(&cpp) { c } else { cpp });
        }
    };
    let in_c: HashSet<String> = declarations(&c).into_iter().map(Cursor::name).collect();
    let in_cpp = declarations(&cpp);
    let shows_more = in_cpp.iter().any(|cursor| !in_c.contains(&cursor.name()));
    let functions = in_cpp.iter().filter(|cursor| cursor.kind() == CXCursor_FunctionDecl);
    let undefined = functions.filter(|function| function.definition().is_none());
    let mangled: Vec<_> =
        undefined.filter(|f| !crate::functions::has_c_linkage(**f)).map(|f| f.symbol()).collect();
    let is_cpp = shows_more
        || evidence.has_only_cpp_sources()
        || !mangled.is_empty() && evidence.defines_any(&mangled)?;
    Ok(if is_cpp { cpp } else { c })
}

fn stated(options: &Options) -> Option<Language> {
    let by_standard = |name: &str| if name.contains("++") { Language::Cpp } else { Language::C };
    let is_h = |header: &Header| {
        let path = match header {
            Header::File(path) => path,
            Header::Name(name) => Path::new(name),
        };
        path.extension().is_some_and(|extension| extension == "h" || extension == "c")
    };
    let by_extension = (!options.headers.iter().all(is_h)).then_some(Language::Cpp);
    options.language.or(options.standard.map(by_standard)).or(by_extension)
}

/// The library's functions, methods, namespaces and templates.
fn declarations<'u>(parsed: &'u Parsed) -> Vec<Cursor<'u>> {
    let own = OwnHeaders::new(parsed);
    let mut found = Vec::new();
    let mut pending = parsed.unit.cursor().children();
    while let Some(cursor) = pending.pop() {
        match cursor.kind() {
            CXCursor_LinkageSpec => pending.extend(cursor.children()),
            _ if !own.contains(cursor) => {}
            _ if cursor.is_record() => pending.extend(cursor.children()),
            CXCursor_FunctionDecl
            | CXCursor_CXXMethod
            | CXCursor_Constructor
            | CXCursor_Namespace
            | CXCursor_ClassTemplate
            | CXCursor_FunctionTemplate => {
                found.push(cursor);
            }
            _ => {}
        }
    }
    found
}
