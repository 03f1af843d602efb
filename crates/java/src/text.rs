//! Writing users' text into Java so that it stays text.

use bindwright_emit::{Writer, put};
use itertools::Itertools;

/// A string literal. It has no `\u`, which the compiler would expand before it read the literal.
pub(crate) fn string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control() => format!("\\{:03o}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).format(""))
}

/// Text as Javadoc's HTML.
pub(crate) fn html(text: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '@' | '\\' => format!("&#{};", u32::from(c)),
        _ if c.is_control() && c != '\n' => " ".into(),
        _ => c.to_string(),
    };
    let escaped = text.chars().map(escape).join("");
    escaped.replace("*/", "*&#47;").replace("/*", "/&#42;")
}

/// Writes a source's comment, and then where that source is, as a name in the library's language.
pub(crate) fn comment(w: &mut Writer, doc: &str, origin: &str) {
    let paragraphs = doc.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(html);
    let origin = (!origin.is_empty()).then(|| format!("<code>{}</code>", html(origin)));
    let text = paragraphs.chain(origin).join("\n\n<p>");
    match text.lines().collect_vec()[..] {
        [] => {}
        [line] => put!(w, "/** {line} */"),
        ref lines => {
            w.line("/**");
            lines.iter().for_each(|line| w.line(format!(" * {line}").trim_end()));
            w.line(" */");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_literal_or_its_comment() {
        assert_eq!(string("é\"\\u0022\r\0"), r#""é\"\\u0022\015\000""#);
        assert_eq!(html("*/ \\u000a {@code <b>"), "*&#47; &#92;u000a {&#64;code &lt;b&gt;");
    }
}
