//! Writing users' text into C and C++ so that it stays text.

use itertools::Itertools;

use crate::Writer;

/// A string literal with exactly these bytes.
pub fn string(bytes: impl AsRef<[u8]>) -> String {
    let mut literal = String::from('"');
    let mut previous = 0;
    for &byte in bytes.as_ref() {
        match byte {
            b'"' | b'\\' => literal.extend(['\\', byte as char]),
            b'\n' => literal.push_str("\\n"),
            // Two question marks would start a trigraph.
            b'?' if previous == b'?' => literal.push_str("\\?"),
            b' '..=b'~' => literal.push(byte as char),
            _ => literal.push_str(&format!("\\{byte:03o}")),
        }
        previous = byte;
    }
    literal + "\""
}

/// An integer literal of a 64-bit type.
pub fn integer(value: i128) -> String {
    match i64::try_from(value) {
        // The literal 9223372036854775808 doesn't fit, so it can't be negated.
        Ok(i64::MIN) => "INT64_MIN".into(),
        Ok(value) => value.to_string(),
        Err(_) => format!("{value}u"),
    }
}

/// A `double` expression. Those that are not finite need `<math.h>`.
pub fn float(value: f64) -> String {
    match value {
        f64::INFINITY => "HUGE_VAL".into(),
        f64::NEG_INFINITY => "-HUGE_VAL".into(),
        _ if value.is_nan() => "NAN".into(),
        _ => format!("{value:?}"),
    }
}

/// Writes a doc comment, or nothing for empty text.
pub fn comment(w: &mut Writer, text: &str) {
    let text = text.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?");
    // A backslash at the end of a line would join it to the next.
    let lines = text.lines().map(|line| line.trim_end_matches(['\\', ' '])).collect_vec();
    match lines[..] {
        [] => {}
        [line] => w.line(&format!("/** {line} */")),
        _ => {
            w.line("/**");
            lines.iter().for_each(|line| w.line(format!(" * {line}").trim_end()));
            w.line(" */");
        }
    }
}

/// `text` with an underscore for each run of characters that an identifier can't have.
pub fn identifier(text: &str) -> String {
    text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).join("_")
}

/// The keywords of C and C++, and the lower-case macros that their compilers and headers define.
pub const RESERVED: &str = "alignas alignof and and_eq asm assert auto bitand bitor bool break \
    case catch char class compl complex concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum errno explicit export extern \
    false float for friend goto if inline int linux long mutable namespace new noexcept not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict \
    return short signed sizeof static static_assert static_cast stderr stdin stdout struct switch \
    template this thread_local throw true try typedef typeid typename typeof union unix unsigned \
    using virtual void volatile wchar_t while xor xor_eq";

pub fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_keep_every_byte() {
        assert_eq!(string("a\"\\\n\u{0}1??/é"), r#""a\"\\\n\0001?\?/\303\251""#);
    }

    #[test]
    fn a_comment_cannot_be_closed_from_inside() {
        let mut w = Writer::new();
        comment(&mut w, "a */ b /* c \\");
        assert_eq!(w.finish(), "/** a * / b / * c */\n");
    }
}
