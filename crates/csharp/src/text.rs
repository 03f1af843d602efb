//! Writing users' text into C# so that it stays text.

use bindwright_emit::{Writer, put};
use itertools::Itertools;

/// C# ends a line at each of the last two.
fn is_unprintable(c: char) -> bool {
    c.is_control() || ['\u{fffe}', '\u{ffff}', '\u{2028}', '\u{2029}'].contains(&c)
}

pub(crate) fn string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if is_unprintable(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).format(""))
}

fn xml(text: &str) -> String {
    let spaced = text.replace(|c| is_unprintable(c) && c != '\n', " ");
    spaced.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Writes a source's comment, and then where that source is, as a name in the library's language.
pub(crate) fn comment(w: &mut Writer, doc: &str, origin: &str) {
    let paragraphs = doc.split("\n\n").map(str::trim).filter(|text| !text.is_empty()).map(xml);
    let origin = (!origin.is_empty()).then(|| format!("<c>{}</c>", xml(origin)));
    let mut paragraphs = paragraphs.chain(origin);
    let summary = format!("<summary>{}</summary>", paragraphs.next().unwrap_or_default());
    let remarks = match &paragraphs.collect_vec()[..] {
        [] => String::new(),
        [only] => format!("\n<remarks>{only}</remarks>"),
        all => format!("\n<remarks>\n<para>{}</para>\n</remarks>", all.join("</para>\n<para>")),
    };
    (summary + &remarks).lines().for_each(|line| put!(w, "/// {line}"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_literal_or_its_comment() {
        assert_eq!(string("é\"\\\u{2028}\0"), r#""é\"\\\u2028\u0000""#);
        let mut w = Writer::new();
        comment(&mut w, "a\u{85}</summary>\nb", "");
        assert_eq!(w.finish(), "/// <summary>a &lt;/summary&gt;\n/// b</summary>\n");
    }
}
