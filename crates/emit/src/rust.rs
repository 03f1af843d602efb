//! Writing users' names into Rust.

/// A name as code of the latest edition must write it.
pub fn escape(name: &str) -> String {
    const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else \
        enum extern false final fn for gen if impl in let loop macro match mod move mut override \
        priv pub ref return static struct trait true try type typeof unsafe unsized use virtual \
        where while yield";
    if KEYWORDS.split(' ').any(|word| word == name) { format!("r#{name}") } else { name.into() }
}
