//! Names as evidence.

use heck::ToSnakeCase;

/// A name's words in lower case: `FirstChildElement` is `first`, `child`, `element`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words(pub Vec<String>);

/// Whether a space-separated list has this word.
pub(crate) fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

impl Words {
    pub fn of(name: &str) -> Self {
        Self(name.to_snake_case().split('_').filter(|w| !w.is_empty()).map(Into::into).collect())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0.iter().map(String::as_str)
    }

    pub fn first(&self) -> &str {
        self.iter().next().unwrap_or("")
    }

    pub fn last(&self) -> &str {
        self.iter().next_back().unwrap_or("")
    }

    pub fn has(&self, list: &str) -> bool {
        self.position(list).is_some()
    }

    /// The first word in the list. A digit at its end is a version, as in `open64`.
    pub fn position(&self, list: &str) -> Option<usize> {
        self.iter()
            .position(|word| listed(list, word.trim_end_matches(|c: char| c.is_ascii_digit())))
    }

    pub fn is(&self, list: &str) -> bool {
        self.0.len() == 1 && self.has(list)
    }

    /// Whether a word is one of these, or a plural or an abbreviation of one.
    pub fn covers(&self, word: &str) -> bool {
        self.iter().any(|own| {
            let shared = own.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
            own == word || shared >= own.len().min(word.len()).clamp(3, 4)
        })
    }
}

/// Whether a type is written as a library's own kind of character, such as `xmlChar`.
pub(crate) fn is_own_character(spelling: &str) -> bool {
    let words = Words::of(spelling);
    words.has("char") && !words.has("unsigned signed u")
}

/// The candidate that is most like a misspelt name, if any is like it at all.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let name = name.to_lowercase();
    let likeness = |candidate: &S| {
        let candidate = candidate.as_ref().to_lowercase();
        let lacks_only_its_scope = candidate.ends_with(&format!("::{name}"));
        if lacks_only_its_scope {
            0.99
        } else {
            strsim::normalized_damerau_levenshtein(&name, &candidate)
        }
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(&candidate), candidate));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(score, _)| *score > 0.3).map(|(_, candidate)| candidate)
}
