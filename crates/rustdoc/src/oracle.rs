//! Asks the compiler. Each question is a constant in a probe crate, whose value rustdoc evaluates
//! and prints, so nothing is linked or run.

use std::cell::RefCell;
use std::collections::HashMap;

use bindwright_model::Result;
use indexmap::IndexSet;
use itertools::Itertools;
use rustdoc_types::{Item, ItemEnum};

use crate::cargo::{Probed, Stub};

const PRELUDE: &str = include_str!("../runtime/probe.rs");

/// An answer is `None` until [`Oracle::settle`] has run, and afterwards if the question doesn't
/// compile.
#[derive(Default)]
pub(crate) struct Oracle {
    answers: HashMap<String, Option<u128>>,
    open: RefCell<IndexSet<String>>,
}

impl Oracle {
    /// The value of a constant expression, cast to `u128`.
    pub fn ask(&self, expression: String) -> Option<u128> {
        let answer = self.answers.get(&expression).copied();
        if answer.is_none() {
            self.open.borrow_mut().insert(expression);
        }
        answer.flatten()
    }

    /// Whether a type implements one of the traits that the prelude lists.
    pub fn implements(&self, ty: &str, name: &str) -> bool {
        self.ask(format!("<Is{name}<{ty}>>::YES")) == Some(1)
    }

    /// The value of an integer or of a fieldless enum.
    pub fn integer(&self, path: &str) -> Option<i128> {
        self.ask(format!("{path} as i128")).map(u128::cast_signed)
    }

    pub fn float(&self, path: &str) -> Option<f64> {
        self.ask(format!("({path} as f64).to_bits()")).map(|bits| f64::from_bits(bits as u64))
    }

    pub fn text(&self, path: &str) -> Option<Vec<u8>> {
        let length = usize::try_from(self.ask(format!("{path}.len()"))?).ok()?;
        let starts = (0..length).step_by(size_of::<u128>());
        // All are asked before any is missed, so that one probe answers them.
        let chunks = starts.map(|start| self.ask(format!("chunk({path}, {start})"))).collect_vec();
        let chunks: Vec<u128> = chunks.into_iter().collect::<Option<_>>()?;
        Some(chunks.into_iter().flat_map(u128::to_le_bytes).take(length).collect())
    }

    /// Answers the open questions, and says whether there were any.
    pub fn settle(&mut self, stub: &Stub) -> Result<bool> {
        let mut questions = self.open.take().into_iter().collect_vec();
        let any = !questions.is_empty();
        self.answers.extend(questions.iter().map(|question| (question.clone(), None)));
        while !questions.is_empty() {
            let constant = |(n, question)| format!("pub const Q{n}: u128 = ({question}) as u128;");
            let constants = questions.iter().enumerate().map(constant).join("\n");
            match stub.document_probe(&format!("{constants}\n{PRELUDE}"))? {
                Probed::Docs(docs) => {
                    for (number, value) in docs.index.values().filter_map(answer) {
                        self.answers.insert(questions[number].clone(), Some(value));
                    }
                    break;
                }
                Probed::Rejected(lines) => {
                    let asked = questions.len();
                    let kept = (1..).zip(questions).filter(|(line, _)| !lines.contains(line));
                    questions = kept.map(|(_, question)| question).collect();
                    if questions.len() == asked {
                        break;
                    }
                }
            }
        }
        Ok(any)
    }
}

/// A question's number and its value, which rustdoc prints like `1_024u128`.
fn answer(item: &Item) -> Option<(usize, u128)> {
    let ItemEnum::Constant { const_, .. } = &item.inner else { return None };
    let number = item.name.as_ref()?.strip_prefix('Q')?.parse().ok()?;
    let digits = const_.value.as_ref()?.strip_suffix("u128")?.replace('_', "");
    Some((number, digits.parse().ok()?))
}
