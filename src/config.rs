//! `bindwright.toml`.

use std::fs;
use std::path::{Path, PathBuf};

use bindwright_model::{Diagnostic, Error, Place, Result};
use bindwright_passes::{HintEntry, nearest};
use toml::de::{DeTable, DeValue};

use crate::settings::{DEFAULT_OUT, Settings, current_folder, has_folder};

pub const DEFAULT_NAME: &str = "bindwright.toml";

const HINTS_TEMPLATE: &str = "
# `bindwright report` lists what was skipped or guessed, each with the hint that settles it.
[hints]
";

pub struct Config {
    path: PathBuf,
    text: String,
    pub settings: Settings,
}

impl Config {
    /// The file that is given, or else the one in this folder, unless that is for other inputs.
    pub fn find(given: Option<&Path>, flags: &Settings) -> Result<Option<Self>> {
        if let Some(path) = given {
            return Self::read(path).map(Some);
        }
        if !Path::new(DEFAULT_NAME).exists() {
            return Ok(None);
        }
        let config = Self::read(DEFAULT_NAME.as_ref())?;
        let (own, given) = (&config.settings.inputs, &flags.inputs);
        let applies = own.is_empty() || given.is_empty() || own.iter().any(|i| given.contains(i));
        Ok(applies.then_some(config))
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(|cause| {
            Diagnostic::io("read", path, &cause).help("`bindwright init` writes such a file")
        })?;
        let (path, text) = (current_folder()?.join(path), String::from_utf8_lossy(&bytes).into());
        let mut config = Self { path, text, settings: Settings::default() };
        let settings: Settings = toml::from_str(&config.text).map_err(|e| config.explain(&e))?;
        let entry = |(key, hint): (&toml::Spanned<String>, &bindwright_passes::Hint)| HintEntry {
            key: key.get_ref().clone(),
            place: config.place(key.span().start),
            hint: hint.clone(),
        };
        let hints = settings.written_hints.iter().map(entry).collect();
        let out = settings.out.or(Some(DEFAULT_OUT.into()));
        config.settings =
            Settings { hints, out, ..settings }.anchored(&config.path.with_file_name(""));
        Ok(config)
    }

    fn place(&self, offset: usize) -> Place {
        let before = self.text.get(..offset).unwrap_or(&self.text);
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().len() + 1;
        Place { file: self.path.as_path().into(), line: line as u32, column: column as u32 }
    }

    fn explain(&self, error: &toml::de::Error) -> Diagnostic {
        let mut diagnostic = match error.message().split_once(", expected ") {
            Some((unknown, known)) if unknown.starts_with("unknown") => {
                let quoted = |text| str::split(text, '`').skip(1).step_by(2);
                let help = match quoted(unknown).next().and_then(|u| nearest(u, quoted(known))) {
                    Some(name) => format!("did you mean `{name}`? It can be {known}"),
                    None => format!("it can be {known}"),
                };
                Diagnostic::new(unknown.replace("field", "key").replace("variant", "value"))
                    .help(help)
            }
            Some((_, "a sequence")) => Diagnostic::new("this must be a list")
                .help("put it in brackets, as in [\"one\", \"two\"]"),
            Some((_, "struct Hint")) => Diagnostic::new("this must be a table of hints")
                .help("write it as in \"geo::area\" = { skip = true }"),
            _ if error.message().starts_with("duplicate key") => {
                Diagnostic::new("this key is given twice")
                    .help("merge the two, as in { owned = [\"return\"], nullable = [1] }")
            }
            _ => Diagnostic::new(error.message().replace("path string", "a path in quotes"))
                .help("the file is TOML: quote text, and quote a key that has `::` or `*` in it"),
        };
        diagnostic.place = error.span().map(|span| self.place(span.start));
        diagnostic
    }

    /// Gives each error about one of the file's values the place of that value.
    pub fn locate(&self, mut error: Error) -> Error {
        let table = DeTable::parse(&self.text).map(toml::Spanned::into_inner).unwrap_or_default();
        let values = table.values().flat_map(|value| match value.get_ref() {
            DeValue::Array(items) => items.iter().collect(),
            _ => vec![value],
        });
        let (values, folder) = (values.collect::<Vec<_>>(), self.path.with_file_name(""));
        for diagnostic in error.0.iter_mut().filter(|diagnostic| diagnostic.place.is_none()) {
            let Some(subject) = &diagnostic.subject else { continue };
            let is_it = |text: &str| text == subject || folder.join(text) == Path::new(subject);
            let found = values.iter().find(|value| value.get_ref().as_str().is_some_and(is_it));
            diagnostic.place = found.map(|value| self.place(value.span().start));
        }
        error
    }
}

/// The text of a file in `folder` that has these settings.
pub fn render(settings: Settings, folder: &Path) -> Result<String> {
    let relative = |path: &Path| match bindwright_native::relative(folder, path) {
        Some(path) if path.as_os_str().is_empty() => ".".into(),
        Some(path) => path,
        None => path.to_owned(),
    };
    let has_path = settings.python.as_deref().is_some_and(has_folder);
    let mut settings = settings.map_paths(relative, |_| false);
    // A bare name would be looked for on the PATH.
    if let Some(python) = settings.python.as_mut().filter(|p| has_path && !has_folder(p)) {
        *python = Path::new(".").join(&python);
    }
    let text = toml::to_string(&settings)
        .map_err(|cause| Diagnostic::new(format!("can't write these settings: {cause}")))?;
    let given = text.split_inclusive('\n').filter(|line| !line.ends_with(" = []\n"));
    Ok(given.chain([HINTS_TEMPLATE]).collect())
}
