//! An indenting writer.

#[derive(Debug, Default)]
pub struct Writer {
    text: String,
    depth: usize,
    lines: usize,
}

/// Writes a formatted line: `put!(w, "return {value};")`.
#[macro_export]
macro_rules! put {
    ($writer:expr, $($format:tt)+) => { $writer.line(&format!($($format)+)) };
}

impl Writer {
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes each line of `text` at the current depth.
    pub fn line(&mut self, text: &str) {
        for line in text.split('\n') {
            if !line.is_empty() {
                self.text.extend(std::iter::repeat_n("    ", self.depth));
                self.text.push_str(line);
            }
            self.text.push('\n');
            self.lines += 1;
        }
    }

    /// Leaves one empty line, unless there is one already or a block has just opened.
    pub fn blank(&mut self) {
        if !(self.text.is_empty() || self.text.ends_with("\n\n") || self.text.ends_with("{\n")) {
            self.line("");
        }
    }

    pub fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// Writes `open`, the body one level deeper, and `close`.
    pub fn between(&mut self, open: &str, close: &str, body: impl FnOnce(&mut Self)) {
        self.line(open);
        self.indented(body);
        if self.text.ends_with("\n\n") {
            self.text.pop();
            self.lines -= 1;
        }
        self.line(close);
    }

    /// Writes `head { body }` over several lines.
    pub fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.between(&format!("{head} {{"), "}", body);
    }

    /// The number of the line that will be written next, from 1.
    pub fn next_line(&self) -> usize {
        self.lines + 1
    }

    pub fn finish(self) -> String {
        self.text
    }
}
