//! What a C caller must know of a call and no type can say: who frees what, and how long it lasts.

use bindwright_model::{Borrow, Effect, Function, Item, Slot, Throws, Type};
use bindwright_plan::{Call, Cell, Input, Object, Output, Ownership, TextForm, Thunk};
use bindwright_shim::{TypeNames, declare};

use crate::Header;
use crate::calls::{Params, gives_elements};

struct Notes<'a> {
    header: &'a Header<'a>,
    call: &'a Call,
    function: &'a Function,
    params: &'a Params,
}

impl Header<'_> {
    pub(crate) fn notes(&self, call: &Call, thunk: &Thunk, params: &Params) -> Vec<String> {
        let function = &self.plan.api.functions[call.function];
        let notes = Notes { header: self, call, function, params };
        let defaults = (params.args.get(thunk.arity))
            .map(|name| format!("`{name}` and any parameter after it have their defaults."));
        (defaults.into_iter())
            .chain(notes.precondition())
            .chain((0..thunk.arity).filter_map(|index| notes.argument(index)))
            .chain(function.contract.effects.iter().filter_map(|effect| notes.effect(effect)))
            .chain(notes.result())
            .chain(notes.error())
            .collect()
    }
}

impl Notes<'_> {
    /// A slot in the middle of a sentence. One past the planned arguments is left to its default.
    fn name(&self, slot: Slot) -> String {
        match slot {
            Slot::Receiver => format!("`{}`", self.params.receiver),
            Slot::Param(index) if index < self.params.args.len() => {
                format!("`{}`", self.params.args[index])
            }
            _ => self.function.describe(slot),
        }
    }

    fn precondition(&self) -> Option<String> {
        let api = self.header.plan.api;
        if let Some(predicate) = self.function.contract.requires {
            return Some(format!("`{}` must hold.", api.functions[predicate].decl.name));
        }
        let (dimensions, _) = api.variables[self.function.accessed()?].shape();
        let count: u64 = dimensions.iter().product();
        (!dimensions.is_empty()).then(|| format!("The index must be below {count}."))
    }

    fn argument(&self, index: usize) -> Option<String> {
        let (name, names) = (self.name(Slot::Param(index)), &self.header.names);
        Some(match &self.call.args[index].input {
            Input::LengthOf(buffer, _) => {
                format!("{name} counts the elements of {}.", self.name(Slot::Param(*buffer)))
            }
            Input::Null | Input::Callback(_) => format!("{name} must be null."),
            Input::Text(TextForm::Bounded(size)) => {
                format!("{name} must be shorter than {size} bytes.")
            }
            Input::Text(TextForm::Stored) | Input::Cell(Cell::Text { .. }) => format!(
                "Make {name} with `{}`, and free it in the end with `{}`.",
                names.common("string_of"),
                names.common("string_free")
            ),
            Input::Cell(Cell::Object(object, ownership)) => {
                self.object(&format!("the object that {name} is set to"), *object, *ownership)
            }
            _ => return None,
        })
    }

    fn effect(&self, effect: &Effect) -> Option<String> {
        Some(match *effect {
            Effect::Move { subject } => {
                format!("It takes {} over, even if it fails: don't free it.", self.name(subject))
            }
            Effect::Spend { subject } => {
                format!("It moves out of {}, which can then only be freed.", self.name(subject))
            }
            Effect::Destroy { subject, .. } => format!("It may destroy {}.", self.name(subject)),
            Effect::Invalidate { subject, .. } => {
                format!("What was borrowed from {} may not survive it.", self.name(subject))
            }
            Effect::Keep { holder, subject, .. }
            | Effect::PointBack { child: holder, parent: subject }
            | Effect::Rely { result: holder, on: subject, .. } => {
                let (holder, subject) = (self.name(holder), self.name(subject));
                format!("Keep {subject} alive as long as {holder}, which may point at it.")
            }
            Effect::Adopt { parent, child, even_owned: true } => {
                format!("Don't free {}, which {} takes over.", self.name(child), self.name(parent))
            }
            Effect::Adopt { .. }
            | Effect::PassOn { .. }
            | Effect::Inherit { .. }
            | Effect::Share { .. } => return None,
        })
    }

    fn object(&self, subject: &str, object: Object, ownership: Ownership) -> String {
        let free = || self.header.free(Item::Class(object.class));
        match ownership {
            Ownership::Value(None) | Ownership::Owned | Ownership::Shared => {
                format!("Free {subject} with `{}`.", free())
            }
            Ownership::Value(Some(Borrow { source, .. })) => {
                format!("Free {subject} with `{}`. It is a view of {}.", free(), self.name(source))
            }
            Ownership::Borrowed(borrow) => self.borrowed(subject, borrow),
        }
    }

    fn borrowed(&self, subject: &str, borrow: Option<Borrow>) -> String {
        let owner = borrow.map_or("the library".into(), |borrow| self.name(borrow.source));
        format!("Don't free {subject}, which is borrowed from {owner}.")
    }

    fn result(&self) -> Option<String> {
        let result = format!("`{}`", self.params.result);
        Some(match self.call.output {
            Output::Object { object, ownership, .. } => {
                self.object("the result", object, ownership)
            }
            Output::Cell { borrow, .. } => self.borrowed("the result", borrow),
            Output::Variant(id) => {
                format!("Free {result} with `{}`.", self.header.free(Item::Variant(id)))
            }
            Output::Slice { .. } => self.slice(&result),
            _ => return None,
        })
    }

    fn slice(&self, result: &str) -> String {
        let names = &self.header.names;
        let free = match gives_elements(self.call) {
            Some(element) => format!(
                "The elements of {result} are `{}`. Free it with `{}`.",
                declare(names, &element.abi(), "").replace("void", "uint8_t"),
                names.common("slice_free")
            ),
            None => format!("Free {result} with `{}`.", names.common("string_free")),
        };
        let is_copy = self.function.result == Type::String && self.function.accessed().is_none();
        match is_copy || self.function.contract.owned.contains(&Slot::Result) {
            true => free,
            false => {
                free + "\nIt may point into the call's objects, so read it before they change."
            }
        }
    }

    fn error(&self) -> Option<String> {
        let plan = self.header.plan;
        match self.function.throws {
            Throws::Err(Some(class)) if plan.classes.contains_key(&class) => {
                Some(format!("An error may hold a `{}`.", self.header.names.class(class)))
            }
            _ => None,
        }
    }
}
