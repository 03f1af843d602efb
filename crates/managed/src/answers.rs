//! How a host answers an upcall: it makes a method's arguments of the words, and replies with the
//! result.

use bindwright_model::{ClassId, FunctionId};
use bindwright_plan::{Given, Loan, Reply, Upcall};

use crate::{Managed, Method, Operand, Param, Source, function_number};

pub struct Answer<'a> {
    pub number: u32,
    pub upcall: &'a Upcall,
    /// In the order of the method's parameters.
    pub receipts: Vec<Receipt<'a>>,
}

pub struct Receipt<'a> {
    pub operand: &'a Operand<'a>,
    /// The index of its first word.
    pub word: usize,
    given: &'a Given,
}

impl Receipt<'_> {
    /// For the service that gives its handle: the name of the kind of loan, and whether the handle
    /// is const.
    pub fn loan(&self) -> (&'static str, bool) {
        match *self.given {
            Given::Object(object, loan) => {
                let name = match loan {
                    Loan::Lent => "Lent",
                    Loan::Copied => "Copied",
                    Loan::Owned => "Owned",
                    Loan::Shared => "Shared",
                };
                (name, !object.mutable)
            }
            Given::Callback(_) => ("Callback", false),
            _ => ("Lent", false),
        }
    }

    /// The class of that handle, unless it is a number's.
    pub fn class(&self) -> Option<ClassId> {
        match *self.given {
            Given::Object(object, _) => Some(object.class),
            Given::Callback(class) => Some(class),
            _ => None,
        }
    }

    /// The index of the word that is its share.
    pub fn share(&self) -> Option<usize> {
        matches!(self.given, Given::Object(_, Loan::Shared)).then_some(self.word + 1)
    }

    /// Whether it is the host's to free, and so must be wrapped before anything can fail.
    pub fn is_urgent(&self) -> bool {
        matches!(self.operand.param, Param::Object(_) | Param::Callback(_))
    }
}

impl Answer<'_> {
    /// The index of the word that takes the result.
    pub fn reply_word(&self) -> usize {
        self.upcall.words().count().saturating_sub(1)
    }

    pub fn reply(&self) -> &Reply {
        &self.upcall.reply
    }
}

impl<'a> Managed<'a> {
    /// One for each function for which the library would call an override of a method.
    pub fn answers(&self, method: &'a Method<'a>) -> impl Iterator<Item = Answer<'a>> {
        method.dispatch.functions.iter().filter_map(move |id| self.answer(method, *id))
    }

    fn answer(&self, method: &'a Method<'a>, id: FunctionId) -> Option<Answer<'a>> {
        let (upcall, mut next) = (self.plan.upcalls.get(&id)?, 0);
        let receipts = upcall.given.iter().zip(&method.operands[1..]).map(|(given, operand)| {
            let word = next;
            next += given.words().len();
            Receipt { operand, word, given }
        });
        Some(Answer {
            number: function_number(id),
            upcall,
            receipts: receipts.filter(|it| it.operand.source == Source::Caller).collect(),
        })
    }
}
