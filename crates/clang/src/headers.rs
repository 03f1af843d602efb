//! Which headers are the library's own.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use clang_sys::CXCursor_InclusionDirective;

use crate::parse::Parsed;
use crate::sys::{Cursor, File};

/// Headers of C and POSIX, which people also include in quotes. C++'s have no extension.
const STANDARD: &str = "assert ctype errno fcntl float inttypes limits locale math pthread setjmp \
    signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar types";

pub(crate) struct OwnHeaders<'u>(HashSet<File<'u>>);

struct Include<'u> {
    directive: Cursor<'u>,
    file: File<'u>,
    path: PathBuf,
}

impl<'u> OwnHeaders<'u> {
    /// The inputs, and what they reach by a quoted include, under an input's own subfolder, or
    /// under one of the user's include folders.
    pub fn new(parsed: &'u Parsed) -> Self {
        let mut includes: HashMap<File, Vec<Include>> = HashMap::new();
        let mut system = HashSet::new();
        let mut umbrella = None;
        for cursor in parsed.unit.cursor().children() {
            let Some(from) = cursor.file() else { continue };
            if cursor.is_in_system_header() {
                system.insert(from);
            }
            if cursor.kind() == CXCursor_InclusionDirective
                && let Some((file, path)) = cursor.included()
            {
                if umbrella.is_none() && cursor.place().is_some_and(|p| *p.file == *parsed.umbrella)
                {
                    umbrella = Some(from);
                }
                includes.entry(from).or_default().push(Include { directive: cursor, file, path });
            }
        }
        let of = |file| includes.get(&file).map_or(&[][..], Vec::as_slice);
        let inputs = umbrella.map_or(&[][..], of);
        let user_folders: Vec<_> = parsed
            .options
            .include_folders
            .iter()
            .flat_map(|folder| folder.canonicalize())
            .collect();
        let is_own = |include: &Include| {
            let is_system = system.contains(&include.file);
            let in_folder = user_folders.iter().any(|folder| include.path.starts_with(folder));
            is_quoted(include.directive) && !(is_system && is_standard(&include.directive.name()))
                || in_folder && !is_system
                || inputs.iter().any(|input| shares_subfolder(include, &input.path))
        };
        let mut pending: Vec<File> = inputs.iter().map(|input| input.file).collect();
        let mut own = HashSet::new();
        while let Some(file) = pending.pop() {
            if own.insert(file) {
                pending.extend(of(file).iter().filter(|i| is_own(i)).map(|include| include.file));
            }
        }
        Self(own)
    }

    pub fn contains(&self, cursor: Cursor<'u>) -> bool {
        cursor.file().is_some_and(|file| self.0.contains(&file))
    }
}

fn is_quoted(directive: Cursor) -> bool {
    directive.tokens().get(2).is_some_and(|operand| operand.starts_with('"'))
}

fn is_standard(name: &str) -> bool {
    let stem = name.trim_start_matches("sys/").strip_suffix(".h");
    !name.contains('.') || STANDARD.split(' ').any(|standard| Some(standard) == stem)
}

/// Whether `<lib/b.h>` was found in the same `lib` as the input, or beneath it.
fn shares_subfolder(include: &Include, input: &Path) -> bool {
    let depth = Path::new(&include.directive.name()).components().count();
    let (Some(searched), Some(folder)) = (include.path.ancestors().nth(depth), input.parent())
    else {
        return false;
    };
    include.path.starts_with(folder) && !searched.starts_with(folder)
}
