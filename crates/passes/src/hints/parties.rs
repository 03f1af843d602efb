//! The parameters that a hint names, and whether it makes sense for them.

use std::collections::HashSet;

use bindwright_model::{Diagnostic, Function, Slot, Type};
use itertools::Itertools;

use super::{Length, Outcome, Party};

/// Resolves parties. A key may match many functions, and each party need fit only one of them.
#[derive(Default)]
pub(super) struct Parties {
    asked: Vec<(&'static str, Party)>,
    found: HashSet<(&'static str, Party)>,
}

impl Parties {
    pub fn find(&mut self, function: &Function, hint: &'static str, party: &Party) -> Option<Slot> {
        self.asked.push((hint, party.clone()));
        let slot =
            slot(function, party).filter(|slot| requirement(hint, function, *slot).is_ok())?;
        self.found.insert((hint, party.clone()));
        Some(slot)
    }

    /// The length of a pointer: a parameter, or an array's size as C writes it.
    pub fn length(
        &mut self,
        function: &Function,
        party: &Party,
        of: Option<Slot>,
    ) -> Option<Length> {
        let Party::Name(name) = party else { return self.count(function, party) };
        match name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some("") if of != Some(Slot::Result) => Some(Length::Unstated),
            size => {
                let size = size.and_then(|size| size.parse::<u32>().ok());
                size.map(|size| Length::Fixed(size.into())).or_else(|| self.count(function, party))
            }
        }
    }

    fn count(&mut self, function: &Function, party: &Party) -> Option<Length> {
        let Slot::Param(index) = self.find(function, "count", party)? else { return None };
        Some(Length::Param(index))
    }

    pub fn check(self, example: Option<&Function>) -> Outcome<()> {
        let missing = self.asked.iter().find(|asked| !self.found.contains(asked));
        let (Some((hint, party)), Some(function)) = (missing, example) else { return Ok(()) };
        let written = match party {
            Party::Name(name) => format!("`{name}`"),
            Party::Position(position) => position.to_string(),
        };
        let name = &function.decl.name;
        if let Some(Err(needed)) =
            slot(function, party).map(|slot| requirement(hint, function, slot))
        {
            let hint = if *hint == "count" { "length" } else { hint };
            return Err(Diagnostic::new(format!(
                "`{hint}` needs {needed}, and {written} of `{name}` is not one"
            )));
        }
        let known = (0..function.params.len()).map(|index| function.hint_name(Slot::Param(index)));
        let known = known.chain(["\"return\"".into()]).join(", ");
        Err(Diagnostic::new(format!("`{name}` has no parameter {written}"))
            .help(format!("it has {known}")))
    }
}

fn slot(function: &Function, party: &Party) -> Option<Slot> {
    let name = match party {
        Party::Name(name) => name,
        Party::Position(position) => {
            return (1..=function.params.len())
                .contains(position)
                .then(|| Slot::Param(position - 1));
        }
    };
    match function.params.iter().position(|param| param.name == *name) {
        Some(index) => Some(Slot::Param(index)),
        None if name == "return" => Some(Slot::Result),
        None => function.receiver.filter(|_| name == "this").map(|_| Slot::Receiver),
    }
}

/// Checks that a hint makes sense for a slot. The error says what it would make sense for.
fn requirement(
    hint: &str,
    function: &Function,
    slot: Slot,
) -> std::result::Result<(), &'static str> {
    let ty = match slot {
        Slot::Param(index) => &function.params[index].ty,
        Slot::Result => &function.result,
        _ => &Type::Void,
    };
    let is_param = matches!(slot, Slot::Param(_));
    let target = ty.as_pointer().map(|pointer| (&*pointer.to, pointer.mutable));
    let is_cell = is_param
        && target
            .is_some_and(|(to, mutable)| mutable && !matches!(to, Type::Void | Type::Class(_)));
    let is_object = slot == Slot::Receiver || is_param && ty.object_class().is_some();
    let (holds, needed) = match hint {
        "owned" if is_param => (
            target.is_some_and(|(to, _)| to.pointee_class().is_some()),
            "a pointer result, or a pointer to a pointer",
        ),
        "owned" => (target.is_some(), "a pointer result, or a pointer to a pointer"),
        "takes" | "destroys" => {
            (is_object && !matches!(ty, Type::Class(_)), "a pointer or reference to an object")
        }
        "keeps" => (
            is_param && (target.is_some() || matches!(ty, Type::StringView | Type::Callback(_))),
            "a pointer or reference parameter",
        ),
        "out" => (is_cell, "a mutable pointer or reference to a number, a string or a pointer"),
        "nullable" => (ty.as_raw_pointer().is_some() || ty.as_callback().is_some(), "a pointer"),
        "length" => (ty.as_raw_pointer().is_some(), "a pointer"),
        "count" => (
            is_param && ty.innermost().as_integer().is_some(),
            "an integer parameter for the length",
        ),
        _ => (
            ty.innermost().is_byte() && *ty != Type::Void
                || matches!(ty.innermost(), Type::String | Type::StringView),
            "text",
        ),
    };
    if holds { Ok(()) } else { Err(needed) }
}
