//! Run-time support is real source, in which some names stand for the module's own.

use itertools::Itertools;

/// Replaces whole identifiers.
pub fn replace_words(text: &str, replacements: &[(&str, &str)]) -> String {
    let runs = text.chars().chunk_by(|c| c.is_alphanumeric() || *c == '_');
    let replace = |run: String| match replacements.iter().find(|(word, _)| *word == run) {
        Some((_, replacement)) => (*replacement).to_owned(),
        None => run,
    };
    runs.into_iter().map(|(_, run)| replace(run.collect())).collect()
}
