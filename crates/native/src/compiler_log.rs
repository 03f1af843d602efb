//! Reads the errors of gcc, clang and rustc, which all write `FILE:LINE:COLUMN: error: ...`.

use std::path::Path;
use std::sync::LazyLock;

use bindwright_model::Place;
use regex_lite::Regex;

pub(crate) struct CompileError {
    pub message: String,
    /// Where it is, and then the places that led there, such as the use of a template.
    pub places: Vec<Place>,
}

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = r"(?:fatal )?error(?:\[\w+\])?:|warning:|note:| +required from";
    Regex::new(&format!(r"^(.+?):(\d+):(\d+): ({kinds}) ?(.*)$")).expect("a fixed pattern")
});

/// Relative paths in the log start from `folder`.
pub(crate) fn errors(log: &str, folder: &Path) -> Vec<CompileError> {
    let mut errors: Vec<CompileError> = Vec::new();
    // gcc tells how it came to an error before it, and clang in notes after it.
    let (mut before, mut in_error) = (Vec::new(), false);
    for found in log.lines().filter_map(|line| LINE.captures(line)) {
        let number = |group: usize| found[group].parse().unwrap_or(0);
        let place =
            Place { file: folder.join(&found[1]).into(), line: number(2), column: number(3) };
        match &found[4] {
            "note:" => {
                if let Some(error) = errors.last_mut().filter(|_| in_error) {
                    error.places.push(place);
                }
            }
            "warning:" => (before, in_error) = (Vec::new(), false),
            kind if kind.contains("error") => {
                let places = [place].into_iter().chain(before.drain(..)).collect();
                errors.push(CompileError { message: found[5].to_owned(), places });
                in_error = true;
            }
            _ => before.push(place),
        }
    }
    errors
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(log: &str) -> Vec<(String, Vec<u32>)> {
        let lines = |e: CompileError| (e.message, e.places.iter().map(|p| p.line).collect());
        errors(log, Path::new("/")).into_iter().map(lines).collect()
    }

    #[test]
    fn an_error_in_a_template_leads_to_its_use() {
        let gcc = "a.h: In instantiation of 'void f()':\ns.cpp:7:3:   required from here\n\
                   a.h:2:1: error: no match\ns.cpp:9:1: warning: unused\ns.cpp:10:1: note: here";
        let clang = "a.h:2:1: error: no match\ns.cpp:7:3: note: in instantiation requested here";
        for log in [gcc, clang] {
            assert_eq!(lines(log), [("no match".to_owned(), vec![2, 7])]);
        }
    }
}
