//! Everything that the user reads: results, errors and progress.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use bindwright_model::{Diagnostic, Error, Place, Result};
use indicatif::{ProgressBar, ProgressFinish};

/// A path from the current folder, if it lies beneath that.
pub fn shown(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here).unwrap_or(path) {
        rest if rest.as_os_str().is_empty() => ".".into(),
        rest => rest.to_owned(),
    }
}

/// The same for each path that starts a word of a message.
fn with_short_paths(message: &str) -> String {
    let Ok(here) = std::env::current_dir() else { return message.to_owned() };
    format!(" {message}").replace(&format!(" {}/", here.display()), " ")[1..].to_owned()
}

pub fn location(place: &Place) -> String {
    format!("{}:{}:{}", shown(&place.file).display(), place.line, place.column)
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
pub fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::io("write", "the output".as_ref(), &cause).into())
        }
        _ => Ok(()),
    }
}

pub fn show_error(error: &Error) {
    error.0.iter().for_each(|diagnostic| show(Level::ERROR, diagnostic));
}

pub fn show_warning(warning: &Diagnostic) {
    show(Level::WARNING, warning);
}

fn show(level: Level, diagnostic: &Diagnostic) {
    let message = with_short_paths(&diagnostic.message);
    let (title, detail) = message.split_once('\n').unwrap_or((&message, ""));
    let mut group = Group::with_title(level.primary_title(title));
    if let Some(place) = &diagnostic.place {
        let (path, line) = (shown(&place.file).display().to_string(), place.line as usize);
        group = match source_line(place) {
            Some((text, at)) => {
                let snippet = Snippet::source(text).line_start(line).path(path);
                group.element(snippet.annotation(AnnotationKind::Primary.span(at..at)))
            }
            None => group.element(Origin::path(path).line(line).char_column(place.column as usize)),
        };
    }
    let group = group
        .elements((!detail.is_empty()).then(|| Level::NOTE.no_name().message(detail)))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
    anstream::eprintln!("{}\n", Renderer::styled().render(&[group]));
}

/// The text of a place's line, and the offset of its column in that.
fn source_line(place: &Place) -> Option<(String, usize)> {
    let bytes = std::fs::read(&place.file).ok()?;
    let line = bytes.split(|byte| *byte == b'\n').nth((place.line as usize).checked_sub(1)?)?;
    let (before, after) = line.split_at_checked((place.column as usize).checked_sub(1)?)?;
    let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));
    let before = before.trim_start_matches('\u{feff}');
    let after = after.trim_start_matches('\u{feff}').trim_end();
    Some((format!("{before}{after}"), before.len()))
}

/// A spinner that shows only on a terminal, and goes when it is dropped.
pub fn progress() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
