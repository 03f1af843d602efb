//! What was bound, what was skipped and what was guessed.

use bindwright_model::{Api, Guess, Item, Place};
use bindwright_plan::OUT_OF_REACH;
use clap::ValueEnum;
use itertools::Itertools;
use serde::Serialize;

use crate::diagnostics::location;

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Default, Serialize)]
pub struct Report {
    bound: Vec<Row>,
    skipped: Vec<Row>,
    guesses: Vec<Row>,
}

#[derive(Clone, Serialize)]
struct Row {
    name: String,
    kind: String,
    location: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// A line for the `[hints]` table.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl Report {
    pub fn new(api: &Api) -> Self {
        let is_written = |item: &Item| match *item {
            Item::Function(id) if api.functions[id].implicit => false,
            Item::Unbound(id) => !api.unbound[id].decl.is_protected,
            Item::Class(id) => api.classes[id].callable.is_none_or(|callable| callable.is_named),
            _ => api.decl(*item).skip.as_ref().is_none_or(|skip| skip.reason != OUT_OF_REACH),
        };
        let place = |item: &Item| -> &Place { &api.decl(*item).place };
        let items = api.items().into_iter().filter(is_written).sorted_by_key(place);
        let items = items.map(|item| (item, api.qualified(item))).collect_vec();
        let uses = items.iter().map(|(_, name)| name).counts();
        let mut report = Self::default();
        let mut refusals = bindwright_plan::refused_overrides(api);
        for (item, name) in &items {
            let row = Row {
                name: name.clone(),
                kind: api.kind(*item).to_string(),
                location: location(place(item)),
                signature: match item {
                    Item::Function(id) => Some(api.functions[*id].signature()),
                    _ => None,
                },
                reason: None,
                hint: None,
            };
            let key = toml::Value::from(if uses[name] > 1 { row.title() } else { name.clone() });
            let explained = |reason: &str, hint: &Option<String>| Row {
                reason: Some(reason.to_owned()),
                hint: hint.as_ref().map(|hint| format!("{key} = {{ {hint} }}")),
                ..row.clone()
            };
            if let Some(skip) = &api.decl(*item).skip {
                report.skipped.push(explained(&skip.reason, &skip.hint));
            } else {
                let refused = refusals.remove(item).map(|reason| Guess { reason, hint: None });
                let guesses = guesses(api, *item).into_iter().chain(refused);
                report.guesses.extend(guesses.map(|guess| explained(&guess.reason, &guess.hint)));
                report.bound.push(row);
            }
        }
        report
    }

    pub fn counts(&self) -> String {
        let (bound, skipped, guesses) = (self.bound.len(), self.skipped.len(), self.guesses.len());
        format!("{bound} bound, {skipped} skipped, {guesses} guessed")
    }

    pub fn render(&self, format: Format) -> String {
        if let Format::Json = format {
            return serde_json::to_string_pretty(self).expect("a report is only text");
        }
        let sections =
            [("Bound", &self.bound), ("Skipped", &self.skipped), ("Guessed", &self.guesses)];
        let section = |(title, rows): (&str, &Vec<Row>)| {
            (!rows.is_empty())
                .then(|| format!("{title}\n{}\n", rows.iter().map(Row::text).join("")))
        };
        sections.into_iter().filter_map(section).chain([self.counts()]).collect()
    }
}

impl Row {
    fn title(&self) -> String {
        format!("{}{}", self.name, self.signature.as_deref().unwrap_or(""))
    }

    fn text(&self) -> String {
        let details =
            self.reason.iter().cloned().chain(self.hint.iter().map(|h| format!("hint: {h}")));
        let details = details.map(|line| format!("      {line}\n")).join("");
        format!("  {}: {} {}\n{details}", self.location, self.kind, self.title())
    }
}

fn guesses(api: &Api, item: Item) -> Vec<Guess> {
    match item {
        Item::Function(id) => api.functions[id].contract.guesses.clone(),
        Item::Class(id) => {
            let call = api.classes[id].callable.map(|callable| &api.functions[callable.call]);
            call.map_or_else(Vec::new, |call| call.contract.guesses.clone())
        }
        Item::Variable(id) => {
            let skip = api.variables[id].setter.and_then(|id| api.functions[id].decl.skip.as_ref());
            let reason = skip.map(|skip| format!("it is read-only, since {}", skip.reason));
            Vec::from_iter(reason.map(|reason| Guess { reason, hint: None }))
        }
        _ => Vec::new(),
    }
}
