//! Whether an integer's name says that it is a length, and of what.

use crate::words::{Words, listed};

const LENGTH: &str = "len length size sz count cnt n num nb cb nbytes nbyte nmemb nitems nelem \
    nelems capacity cap";
const UNITS: &str = "byte bytes char chars elem elems element elements item items of in";

/// What a pointer to mere data is called.
pub(crate) const DATA: &str = "data buf buffer bytes ptr p src source input mem memory blob";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    No,
    /// A length of something else, as far as its name says: `font_size`, `nFlags`.
    Loose,
    /// Just a length: `len`, `nBytes`.
    Bare,
    /// A length that names the pointer: `destLen`, `vertexCount`.
    Linked,
}

pub(crate) fn fit(length: &Words, pointer: &Words) -> Fit {
    let mut is_length = length.is("bytes");
    let mut rest = Vec::new();
    for word in length.iter() {
        // C runs words together: `buflen`, `nitems`.
        let stem = ["length", "len", "size"].iter().find_map(|suffix| word.strip_suffix(suffix));
        let counted = || {
            let rests = ["num", "nr", "n"].iter().filter_map(|prefix| word.strip_prefix(prefix));
            rests.into_iter().find(|rest| rest.len() > 2 && pointer.covers(rest))
        };
        let stem = stem.or_else(counted);
        is_length |= listed(LENGTH, word) || stem.is_some();
        let word = stem.unwrap_or(word);
        if !word.is_empty() && !listed(LENGTH, word) && !listed(UNITS, word) {
            rest.push(word);
        }
    }
    match rest[..] {
        _ if !is_length => Fit::No,
        [] => Fit::Bare,
        _ if rest.iter().all(|word| pointer.covers(word) || pointer.0 == [*word]) => Fit::Linked,
        _ => Fit::Loose,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_told_apart() {
        for (length, pointer, expected) in [
            ("nByte", "zSql", Fit::Bare),
            ("sz", "rhs", Fit::Bare),
            ("destLen", "dest", Fit::Linked),
            ("buflen", "buf", Fit::Linked),
            ("vertexCount", "vertices", Fit::Linked),
            ("nName", "zName", Fit::Linked),
            ("nsubmatch", "submatch", Fit::Linked),
            ("name", "text", Fit::No),
            ("font_size", "text", Fit::Loose),
            ("nFlags", "path", Fit::Loose),
            ("options", "text", Fit::No),
            ("", "text", Fit::No),
        ] {
            assert_eq!(fit(&Words::of(length), &Words::of(pointer)), expected, "{length}");
        }
    }
}
