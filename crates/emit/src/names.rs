//! The name allocator: one for each scope of the output.

use std::collections::HashSet;

#[derive(Clone, Debug, Default)]
pub struct Names {
    taken: HashSet<String>,
}

impl Names {
    /// A scope in which these names, such as keywords, are never given out.
    pub fn reserving<S: Into<String>>(names: impl IntoIterator<Item = S>) -> Self {
        Self { taken: names.into_iter().map(Into::into).collect() }
    }

    /// Takes `wanted`, with as many trailing underscores as make it free.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// Takes several names. Those that are free come first, so an escaped name never displaces one
    /// that was legal as it stood.
    pub fn take_all(&mut self, wanted: &[String]) -> Vec<String> {
        let free: Vec<bool> = wanted.iter().map(|name| self.taken.insert(name.clone())).collect();
        let settle =
            |(name, free): (&String, bool)| if free { name.clone() } else { self.take(name) };
        wanted.iter().zip(free).map(settle).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legal_name_beats_an_escaped_one() {
        let wanted = ["None", "None_", "lambda", "x", "x"].map(String::from);
        let given = Names::reserving(["None", "lambda"]).take_all(&wanted);
        assert_eq!(given, ["None__", "None_", "lambda_", "x", "x_"]);
    }
}
