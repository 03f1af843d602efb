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
        let name = self.free(wanted);
        self.taken.insert(name.clone());
        name
    }

    /// What `take` would give.
    pub fn free(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains(&name) {
            name.push('_');
        }
        name
    }

    /// Takes several names, each made from the source's name at the same index. Those that the
    /// source spells just so go first, and escaped ones last, so that neither a change of case nor
    /// an escape displaces a name that was legal as it stood.
    pub fn take_all(&mut self, wanted: &[String], sources: &[impl AsRef<str>]) -> Vec<String> {
        let mut given: Vec<Option<String>> = vec![None; wanted.len()];
        for unchanged in [true, false] {
            for (index, name) in wanted.iter().enumerate() {
                if (name == sources[index].as_ref()) == unchanged && self.taken.insert(name.clone())
                {
                    given[index] = Some(name.clone());
                }
            }
        }
        let settle =
            |(given, name): (Option<String>, &String)| given.unwrap_or_else(|| self.take(name));
        given.into_iter().zip(wanted).map(settle).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legal_name_beats_an_escaped_one() {
        let wanted = ["None", "None_", "lambda", "x", "x"].map(String::from);
        let given = Names::reserving(["None", "lambda"])
            .take_all(&wanted, &["None", "None_", "lambda", "X", "x"]);
        assert_eq!(given, ["None__", "None_", "lambda_", "x_", "x"]);
    }
}
