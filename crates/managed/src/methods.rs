//! Turns overloads into a host's methods: one for each number of arguments and form of them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use bindwright_model::{Extent, FunctionId, Item};
use bindwright_plan::{Binding, Buffer, Call, Element, Input, Omitted};
use itertools::Itertools;

use crate::{Back, Datum, Dialect, Dispatch, Managed, Param, Place, Role, Route};

/// Which of a host's types stand for the parameters that have a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Natural,
    /// Text is given as bytes.
    Bytes,
    /// What the callee reads and writes is given as native memory, and not copied.
    InPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    This,
    Caller,
    /// It only comes out.
    Out,
    /// The host passes zeroes, if it passes anything.
    Nobody,
}

#[derive(Clone, Debug)]
pub struct Operand<'a> {
    pub name: String,
    pub param: Param,
    pub source: Source,
    pub nullable: bool,
    pub omitted: Option<&'a Omitted>,
    /// Whether a converting constructor may make a temporary for it.
    pub convertible: bool,
    /// Whether it is an object that the callee only reads.
    pub is_const: bool,
}

#[derive(Clone, Debug)]
pub struct Method<'a> {
    pub call: &'a Call,
    pub binding: Binding,
    pub route: Route<'a>,
    /// The receiver, if there is one, and then each argument of the entry point.
    pub operands: Vec<Operand<'a>>,
    pub back: Back,
    pub flavour: Flavour,
    /// Whether only a subclass may call it.
    pub is_protected: bool,
    pub dispatch: Dispatch,
}

impl Operand<'_> {
    /// Whether it is text that is given as bytes. Text that may be null never is, or `null` would
    /// fit two overloads.
    pub fn is_bytes(&self, flavour: Flavour) -> bool {
        flavour == Flavour::Bytes && matches!(self.param, Param::Text { .. }) && !self.nullable
    }
}

impl<'a> Method<'a> {
    pub fn given(&self) -> impl Iterator<Item = &Operand<'a>> + Clone {
        self.operands.iter().filter(|operand| operand.source == Source::Caller)
    }

    pub fn outs(&self) -> impl Iterator<Item = &Operand<'a>> + Clone {
        self.operands.iter().filter(|operand| operand.source == Source::Out)
    }

    /// Those that are given and those that come out, in order.
    pub fn declared(&self) -> impl Iterator<Item = &Operand<'a>> + Clone {
        self.operands
            .iter()
            .filter(|operand| matches!(operand.source, Source::Caller | Source::Out))
    }

    /// What a method that takes [`Route::Field`] reads or writes.
    pub fn touched(&self) -> Datum {
        match (self.back, self.operands[self.operands.len() - 1].param) {
            (Back::Number(datum) | Back::Live { of: datum, .. }, _) => datum,
            (Back::Value(class), _) => Datum::Value(class),
            (_, Param::Value(object)) => Datum::Value(object.class),
            (_, Param::Number(datum) | Param::Live(datum)) => datum,
            (_, other) => unreachable!("the plan touches no field as {other:?}"),
        }
    }

    /// Which element that is, if the field is an array.
    pub fn index(&self) -> Option<&Operand<'a>> {
        self.given().next().filter(|_| self.given().count() > usize::from(self.back == Back::Void))
    }

    /// What tells it from its overloads.
    pub fn key(&self, dialect: &dyn Dialect) -> Vec<String> {
        self.declared().filter_map(|operand| dialect.overload_key(operand, self.flavour)).collect()
    }

    /// `name`, and the name at each position that a refusal can give, between spaces.
    pub fn label(&self, name: &str) -> String {
        let skipped = usize::from(self.call.receiver.is_some());
        [name].into_iter().chain(self.operands[skipped..].iter().map(|o| o.name.as_str())).join(" ")
    }

    /// Whether the caller gives every argument that there is.
    pub fn is_whole(&self) -> bool {
        let is_shifted = self.binding == Binding::Method && self.call.receiver.is_none();
        self.given().count() + usize::from(is_shifted) == self.call.given().count()
    }

    /// The same, and in the usual way.
    pub fn is_primary(&self) -> bool {
        self.flavour == Flavour::Natural && self.is_whole()
    }

    /// `public` or `protected`.
    pub fn access(&self) -> &'static str {
        if self.is_protected { "protected" } else { "public" }
    }
}

impl<'a> Managed<'a> {
    /// What a method stands for, as the library's source has it.
    pub fn origin(&self, method: &Method) -> String {
        let (api, id) = (self.plan.api, method.call.function);
        match api.functions[id].accessed() {
            Some(variable) => api.qualified(Item::Variable(variable)),
            None => api.qualified(Item::Function(id)) + &api.functions[id].signature(),
        }
    }

    fn is_protected(&self, call: &Call) -> bool {
        let (api, function) = (self.plan.api, &self.plan.api.functions[call.function]);
        let is_variable = function.accessed().is_some_and(|id| api.variables[id].decl.is_protected);
        call.is_only_derived || function.decl.is_protected || is_variable
    }

    /// The methods of one function, longest first.
    pub(crate) fn methods(
        &'a self,
        dialect: &dyn Dialect,
        id: FunctionId,
        binding: Binding,
    ) -> Vec<Method<'a>> {
        let call = self.plan.reversed(id);
        let sources = call.args.iter().map(|arg| arg.name.trim_start_matches('_')).collect_vec();
        let names =
            dialect.name_all(&mut dialect.allocator(Place::Params, &[]), Role::Param, &sources);
        let optional =
            call.given().filter(|(_, arg)| arg.omitted.is_some()).map(|(index, _)| index);
        let ends = optional.chain([call.args.len()]).collect_vec();
        let natural =
            ends.into_iter().rev().filter_map(|end| self.method(call, binding, &names, end));
        let natural = natural.collect_vec();
        let flavoured = [Flavour::Bytes, Flavour::InPlace].into_iter().flat_map(|flavour| {
            let differs = move |operand: &Operand| match flavour {
                Flavour::InPlace => dialect.is_better_in_place(operand),
                _ => operand.is_bytes(flavour),
            };
            let methods = natural.iter().filter(move |method| method.given().any(differs));
            methods.map(move |method| Method { flavour, ..method.clone() })
        });
        let flavoured = flavoured.collect_vec();
        natural.into_iter().chain(flavoured).collect()
    }

    /// The method whose caller gives the arguments before `end`.
    fn method(
        &'a self,
        call: &'a Call,
        binding: Binding,
        names: &[String],
        end: usize,
    ) -> Option<Method<'a>> {
        let form = &self.forms[&call.function];
        let arity = call.thunks.iter().map(|thunk| thunk.arity).find(|arity| *arity >= end)?;
        // The callee's default for a count knows nothing of the buffer.
        let lacks_count = call.args[..end].iter().any(|arg| match &arg.input {
            Input::Buffer(Buffer { element: Element::Char, mutable: false, .. }) => false,
            Input::Buffer(Buffer { extent: Extent::AtLeast(factors), .. }) => {
                factors.iter().any(|index| *index >= arity)
            }
            _ => false,
        });
        let this = |param| Operand {
            name: "this".into(),
            param,
            source: Source::This,
            nullable: false,
            omitted: None,
            convertible: false,
            is_const: false,
        };
        let args = call.args[..arity].iter().zip(&form.params).zip(names).enumerate();
        let args = args.map(|(index, ((arg, &param), name))| {
            let source = match () {
                () if index == 0 && binding == Binding::Method && call.receiver.is_none() => {
                    return this(param);
                }
                () if arg.out => Source::Out,
                () if arg.is_given() && index < end => Source::Caller,
                () => Source::Nobody,
            };
            let convertible = matches!(arg.input, Input::Object { convertible: true, .. });
            let is_const = matches!(arg.input, Input::Object { object, .. } if !object.mutable);
            let (nullable, omitted) = (arg.nullable, arg.omitted.as_ref());
            Operand { name: name.clone(), param, source, nullable, omitted, convertible, is_const }
        });
        (!lacks_count).then(|| Method {
            call,
            binding,
            route: self.entries.route(call.function, arity),
            operands: form.receiver.map(this).into_iter().chain(args).collect(),
            back: form.back,
            flavour: Flavour::Natural,
            is_protected: self.is_protected(call),
            dispatch: Dispatch::default(),
        })
    }

    /// The methods of ranked overloads. One that the host could not tell from a better one has a
    /// suffix, unless it is a mere convenience, which is then left out.
    pub(crate) fn overloads(
        &'a self,
        dialect: &dyn Dialect,
        functions: &[FunctionId],
        binding: Binding,
    ) -> Vec<(Option<String>, Method<'a>)> {
        let shown = functions.iter().filter(|id| !self.entries.hidden.contains(id));
        let mut methods = shown.flat_map(|id| self.methods(dialect, *id, binding)).collect_vec();
        methods.sort_by_key(|method| (!method.is_primary(), method.flavour != Flavour::Natural));
        let mut suffixes: HashMap<FunctionId, Option<String>> = HashMap::new();
        let mut taken: HashMap<(Option<String>, Vec<String>), &Call> = HashMap::new();
        let constness = |call: &Call| call.receiver.map(|own| own.mutable);
        let mut named = Vec::new();
        for method in methods {
            let (id, key) = (method.call.function, method.key(dialect));
            // A Java constructor has no way to give what comes out.
            let is_factory = binding == Binding::Constructor && method.outs().next().is_some();
            let mut suffix = suffixes
                .get(&id)
                .cloned()
                .unwrap_or_else(|| is_factory.then(|| self.plan.overload_suffix(id)));
            while let Some(rival) =
                taken.get(&(suffix.clone(), key.clone())).filter(|_| method.is_primary())
            {
                suffix = Some(match suffix {
                    Some(suffix) => format!("{suffix}_{}", named.len()),
                    None if constness(rival) != constness(method.call) => "const".into(),
                    None => self.plan.overload_suffix(id),
                });
            }
            suffixes.insert(id, suffix.clone());
            if let Entry::Vacant(free) = taken.entry((suffix.clone(), key)) {
                free.insert(method.call);
                named.push((suffix, method));
            }
        }
        named
            .sort_by_key(|(_, method)| functions.iter().position(|id| *id == method.call.function));
        named
    }
}
