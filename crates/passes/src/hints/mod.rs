//! Matches the user's hints to declarations. Those that need no inference are applied here, and the
//! rest are handed to the passes whose guesses they replace.

mod key;
mod parties;

use std::collections::{BTreeMap, HashMap};

use bindwright_model::{
    Api, Callee, ClassId, Diagnostic, Error, Function, FunctionId, Item, Place, Result, Skip, Slot,
    Type, Value,
};
use itertools::Itertools;
use serde::Deserialize;
use wildmatch::WildMatch;

use self::key::Key;
use self::parties::Parties;
use crate::nearest;

/// One key of the `[hints]` table.
#[derive(Clone, Debug)]
pub struct HintEntry {
    pub key: String,
    pub place: Place,
    pub hint: Hint,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    owned: Option<Vec<Party>>,
    takes: Option<Vec<Party>>,
    keeps: Option<Vec<Party>>,
    destroys: Option<Vec<Party>>,
    out: Option<Vec<Party>>,
    nullable: Option<Vec<Party>>,
    bytes: Option<Vec<Party>>,
    invalidates: Option<Vec<String>>,
    length: Option<BTreeMap<String, Party>>,
    rename: Option<String>,
    requires: Option<String>,
    skip: Option<bool>,
    blocking: Option<bool>,
    open: Option<bool>,
    on_error: Option<Number>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "a number, `true` or `false`")]
enum Number {
    Bool(bool),
    Integer(i64),
    Float(f64),
}

impl Number {
    /// As the result of a function, if it can be that.
    fn of(self, function: &Function) -> Option<Value> {
        let is_float = matches!(function.result, Type::Scalar(scalar) if scalar.is_float());
        let value = match self {
            Self::Bool(value) => Value::Integer(value.into()),
            Self::Integer(value) => Value::Integer(value.into()),
            Self::Float(value) => Some(Value::Float(value)).filter(|_| is_float)?,
        };
        let is_null = function.result.as_raw_pointer().is_some() && value == Value::Integer(0);
        let is_number = matches!(function.result, Type::Scalar(_) | Type::Enum(_) | Type::Void);
        (is_number || is_null).then_some(value)
    }
}

/// A parameter, `return` or `this`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged, expecting = "a parameter's name, or its position from 1")]
pub enum Party {
    Position(usize),
    Name(String),
}

/// One function's hints. `None` leaves a guess standing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settled {
    pub owned: Option<Vec<Slot>>,
    pub takes: Option<Vec<Slot>>,
    pub keeps: Option<Vec<Slot>>,
    pub destroys: Option<Vec<Slot>>,
    pub out: Option<Vec<Slot>>,
    pub nullable: Option<Vec<Slot>>,
    /// The classes whose borrowed objects die, where an inner `None` is all of them.
    pub invalidates: Option<Option<Vec<ClassId>>>,
    pub length: Option<Vec<(Slot, Length)>>,
    /// For the callbacks that it is given.
    pub on_error: Option<Value>,
}

/// What a hint says of a pointer's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    Param(usize),
    /// `"[16]"`.
    Fixed(u64),
    /// `"[]"`: the caller knows.
    Unstated,
}

#[derive(Default)]
pub(crate) struct Hints {
    settled: HashMap<FunctionId, Settled>,
    none: Settled,
}

impl Hints {
    pub fn of(&self, function: FunctionId) -> &Settled {
        self.settled.get(&function).unwrap_or(&self.none)
    }

    pub fn copy(&mut self, from: FunctionId, to: FunctionId) {
        self.settled.insert(to, self.of(from).clone());
    }
}

pub(crate) fn apply(api: &mut Api, entries: &[HintEntry]) -> Result<Hints> {
    let mut hints = Hints::default();
    let mut errors = Vec::new();
    let items = if entries.is_empty() { Vec::new() } else { api.items() };
    let items = items.into_iter().map(|item| (item, api.qualified(item))).collect_vec();
    let keyed = entries.iter().map(|entry| (Key::new(&entry.key), entry));
    // The most specific key goes last, and so overwrites the others.
    let mut skipped = HashMap::new();
    for (key, entry) in keyed.sorted_by_cached_key(|(key, _)| key.specificity()) {
        let matched = items.iter().filter(|(item, name)| key.matches(api, *item, name));
        let matched = matched.map(|(item, _)| *item).collect_vec();
        let outcome = match matched.is_empty() {
            true => Err(no_match(api, &items, &key, &entry.key)),
            false => apply_entry(api, &items, &matched, &entry.hint, &mut hints),
        };
        errors.extend(outcome.err().map(|error| error.at(entry.place.clone())));
        if let Some(skip) = entry.hint.skip {
            skipped.extend(matched.into_iter().map(|item| (item, skip)));
        }
    }
    for (item, _) in skipped.into_iter().filter(|(_, skip)| *skip) {
        api.decl_mut(item).skip = Some(Skip::new("a `skip` hint names it"));
    }
    Error::check(errors).map(|()| hints)
}

fn no_match(api: &Api, items: &[(Item, String)], key: &Key, written: &str) -> Diagnostic {
    let in_full = |(item, name): &(Item, String)| match item {
        Item::Function(id) if key.signature.is_some() => {
            format!("{name}{}", api.functions[*id].signature())
        }
        _ => name.clone(),
    };
    let error = Diagnostic::new(format!("the hint `{written}` matches no declaration"));
    suggest(error, nearest(written, items.iter().map(in_full)))
}

pub(crate) fn suggest(error: Diagnostic, nearest: Option<impl AsRef<str>>) -> Diagnostic {
    match nearest {
        Some(name) => error.help(format!("the nearest name is `{}`", name.as_ref())),
        None => error.help("`bindwright report` lists every name"),
    }
}

type Outcome<T> = std::result::Result<T, Diagnostic>;

fn apply_entry(
    api: &mut Api,
    items: &[(Item, String)],
    matched: &[Item],
    hint: &Hint,
    hints: &mut Hints,
) -> Outcome<()> {
    if let Some(name) = &hint.rename {
        let is_identifier = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_identifier || !name.starts_with(|c: char| !c.is_numeric()) {
            return Err(Diagnostic::new(format!("`rename` needs an identifier, not {name:?}")));
        }
        matched.iter().for_each(|item| api.decl_mut(*item).rename = Some(name.clone()));
    }
    if hint.open.is_some() {
        let enums = matched.iter().filter_map(|item| match item {
            Item::Enum(id) => Some(*id),
            _ => None,
        });
        let enums = enums.filter(|id| !api.enums[*id].closed).collect_vec();
        if enums.is_empty() {
            let error = Diagnostic::new("`open` is for C and C++ enums, and its key matches none");
            return Err(suggest(error, None::<&str>));
        }
        enums.into_iter().for_each(|id| api.enums[id].open = hint.open);
    }
    let invalidates = hint.invalidates.as_ref().map(|names| classes(items, names)).transpose()?;
    let functions = matched.iter().filter_map(|item| match item {
        Item::Function(id) => Some(*id),
        Item::Class(id) => api.classes[*id].callable.map(|callable| callable.call),
        _ => None,
    });
    let functions = functions.unique().collect_vec();
    if let Some(number) = hint.on_error {
        on_error(api, &functions, number, hints)?;
    }
    let mut parties = Parties::default();
    for &id in &functions {
        let function = &api.functions[id];
        let settled = hints.settled.entry(id).or_default();
        let mut bytes = None;
        for (name, list, slots) in [
            ("owned", &hint.owned, &mut settled.owned),
            ("takes", &hint.takes, &mut settled.takes),
            ("keeps", &hint.keeps, &mut settled.keeps),
            ("destroys", &hint.destroys, &mut settled.destroys),
            ("out", &hint.out, &mut settled.out),
            ("nullable", &hint.nullable, &mut settled.nullable),
            ("bytes", &hint.bytes, &mut bytes),
        ] {
            let Some(list) = list else { continue };
            let found = list.iter().filter_map(|party| parties.find(function, name, party));
            let found = found.collect_vec();
            if list.is_empty() || !found.is_empty() {
                *slots = Some(found);
            }
        }
        if let Some(lengths) = &hint.length {
            let pair = |(pointer, length): (&String, &Party)| {
                let pointer = pointer.parse().map_or(Party::Name(pointer.clone()), Party::Position);
                let pointer = parties.find(function, "length", &pointer);
                let length = parties.length(function, length, pointer);
                pointer.zip(length)
            };
            let found = lengths.iter().filter_map(pair).collect_vec();
            settled.length = (lengths.is_empty() || !found.is_empty())
                .then_some(found)
                .or(settled.length.take());
        }
        settled.invalidates = invalidates.clone().or(settled.invalidates.take());
        let requires =
            hint.requires.as_ref().map(|name| predicate(api, function, name)).transpose()?;
        let contract = &mut api.functions[id].contract;
        contract.bytes = bytes.unwrap_or(std::mem::take(&mut contract.bytes));
        contract.requires = requires.filter(|predicate| *predicate != id).or(contract.requires);
        contract.blocking = hint.blocking.unwrap_or(contract.blocking);
    }
    let lists = [
        &hint.owned,
        &hint.takes,
        &hint.keeps,
        &hint.destroys,
        &hint.out,
        &hint.nullable,
        &hint.bytes,
    ];
    let concerns_calls = lists.iter().any(|list| list.is_some())
        || hint.length.is_some()
        || hint.invalidates.is_some()
        || hint.requires.is_some()
        || hint.blocking.is_some();
    if functions.is_empty() && concerns_calls {
        let error = Diagnostic::new("this hint is for functions, and its key matches none");
        return Err(error.help("for every method of a class, end the key with `::*`"));
    }
    parties.check(functions.first().map(|id| &api.functions[*id]))
}

/// It is for a virtual method, the type of a callback, or a function that takes callbacks.
fn on_error(api: &mut Api, keyed: &[FunctionId], number: Number, hints: &mut Hints) -> Outcome<()> {
    let mut is_used = false;
    for &id in keyed {
        let function = &api.functions[id];
        let callbacks = function.params.iter().filter_map(|param| param.ty.as_callback());
        let calls = callbacks.filter_map(|class| Some(api.classes[class].callable?.call));
        let taken = calls.filter_map(|call| number.of(&api.functions[call])).next();
        let is_reversed = function.is_virtual() || function.callee == Callee::Invoke;
        let own = number.of(function).filter(|_| is_reversed);
        is_used |= own.is_some() || taken.is_some();
        hints.settled.entry(id).or_default().on_error = taken;
        api.functions[id].contract.on_error = own;
    }
    let problem = "`on_error` is for virtual methods and callbacks, and its key matches none that \
        could return this value";
    if is_used { Ok(()) } else { Err(Diagnostic::new(problem)) }
}

fn classes(items: &[(Item, String)], names: &[String]) -> Outcome<Option<Vec<ClassId>>> {
    let all = items.iter().filter_map(|(item, name)| match item {
        Item::Class(id) => Some((*id, name)),
        _ => None,
    });
    let mut found = Vec::new();
    for name in names {
        let (whole, unqualified) = (WildMatch::new(name), WildMatch::new(&format!("*::{name}")));
        let before = found.len();
        found.extend(
            all.clone()
                .filter(|(_, n)| whole.matches(n) || unqualified.matches(n))
                .map(|(id, _)| id),
        );
        if found.len() == before && name != "*" {
            let error = Diagnostic::new(format!("`invalidates` names `{name}`, which is no class"));
            return Err(suggest(error, nearest(name, all.map(|(_, name)| name))));
        }
    }
    Ok((!names.iter().any(|name| name == "*")).then_some(found))
}

/// A method of the receiver, or a function of the first parameter, that takes nothing else.
fn predicate(api: &Api, function: &Function, name: &str) -> Outcome<FunctionId> {
    let object = |f: &Function| f.class_in(Slot::Receiver).or_else(|| f.class_in(Slot::Param(0)));
    let ancestry = object(function).map_or_else(Vec::new, |class| api.ancestry(class));
    let candidates = api.functions.iter().filter(|(_, f)| {
        f.callee == Callee::Named
            && object(f).is_some_and(|class| ancestry.contains(&class))
            && f.params.len() == usize::from(f.receiver.is_none())
            && matches!(f.result, Type::Scalar(scalar) if !scalar.is_float())
    });
    candidates.clone().find(|(_, f)| f.decl.name == name).map(|(id, _)| id).ok_or_else(|| {
        let error = Diagnostic::new(format!(
            "`requires` names `{name}`, which is no predicate of the object that `{}` is called on",
            function.decl.name
        ));
        suggest(error, nearest(name, candidates.map(|(_, f)| &f.decl.name)))
    })
}
