//! Takes the markers off a doc comment.

use itertools::Itertools;

use crate::sys::Cursor;

pub(crate) fn doc(cursor: Cursor) -> String {
    let (raw, gap) = cursor.comment();
    let is_marked = ["///", "//!", "/**", "/*!"].iter().any(|marker| raw.starts_with(marker));
    // A plain comment that stands apart is a heading, a licence, or about what came before it.
    if gap > 0 && !is_marked { String::new() } else { strip(&raw) }
}

fn strip(raw: &str) -> String {
    let raw = raw.replace("\r\n", "\n");
    let lines = raw.split(['\n', '\r']).map(strip_line).collect_vec();
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    // The first line follows its marker, so its indentation says nothing.
    let common =
        lines.iter().skip(1).filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    let dedented = lines.iter().map(|line| &line[common.min(indent(line))..]);
    let text = dedented.format("\n").to_string();
    text.trim().replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ")
}

fn strip_line(line: &str) -> &str {
    let line = line.trim_end();
    let line = line.strip_suffix("*/").map_or(line, |rest| rest.trim_end_matches('*')).trim_end();
    let start = line.trim_start();
    let rest = if start.starts_with("//") {
        start.trim_start_matches('/')
    } else if start.starts_with("/*") || start.starts_with('*') {
        start.trim_start_matches('/').trim_start_matches('*')
    } else if start == "/" {
        ""
    } else {
        return line;
    };
    let rest = rest.strip_prefix('!').unwrap_or(rest);
    rest.strip_prefix('<').unwrap_or(rest)
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn every_style_gives_the_same_text() {
        let styles = [
            "/// One.\n///   Two.\n/// Three.",
            "//! One.\r\n  //!   Two.\r\n  //! Three.",
            "/// One.\r///   Two.\r/// Three.",
            "/** One.\n *   Two.\n * Three. */",
            "/*\n   One.\n     Two.\n   Three.\n*/",
            "/*********\n** One.\n**   Two.\n** Three.\n*********/",
        ];
        for raw in styles {
            assert_eq!(strip(raw), "One.\n  Two.\nThree.", "{raw}");
        }
        assert_eq!(strip("///< Trailing."), "Trailing.");
    }
}
