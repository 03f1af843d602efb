//! A hint's key: a qualified name with wildcards, and perhaps a signature.

use bindwright_model::{Api, Item};
use itertools::Itertools;
use wildmatch::WildMatch;

pub(super) struct Key {
    name: WildMatch,
    pub signature: Option<String>,
}

impl Key {
    pub fn new(key: &str) -> Self {
        let (name, signature) = key.split_at(key.find('(').unwrap_or(key.len()));
        let name = WildMatch::new(name.trim().trim_start_matches("::"));
        Self { name, signature: (!signature.is_empty()).then(|| normalise(signature)) }
    }

    pub fn matches(&self, api: &Api, item: Item, name: &str) -> bool {
        self.name.matches(name)
            && self.signature.as_ref().is_none_or(|wanted| {
                let Item::Function(id) = item else { return false };
                let own = normalise(&api.functions[id].signature());
                own == *wanted || own.strip_suffix("const") == Some(wanted)
            })
    }

    pub fn specificity(&self) -> impl Ord + use<> {
        let pattern = self.name.pattern_chars();
        let literal = pattern.iter().filter(|c| **c != '*').count();
        (literal == pattern.len(), self.signature.as_ref().map(String::len), literal)
    }
}

/// A signature without spaces, tags or scopes, which people write in many ways.
fn normalise(signature: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let runs = signature.chars().chunk_by(|c| is_word(*c));
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>());
    let tokens = runs.filter(|run| !["struct", "class", "enum", "union"].contains(&run.as_str()));
    let joined = tokens.map(|run| run.rsplit(':').next().unwrap_or("").replace(' ', "")).join("");
    joined.replace("(void)", "()")
}
