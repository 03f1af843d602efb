//! The methods of a class or of `Functions`: for functions, for fields, and for conversions.

use std::collections::{BTreeSet, HashMap};

use bindwright_emit::{Names, Writer, put};
use bindwright_managed::{Accessors, Back, Flavour, Method, Named, Param, Route, Spell};
use bindwright_model::{ClassId, FunctionId, Item, Scope, VariableId};
use bindwright_plan::Binding;
use heck::ToUpperCamelCase;
use itertools::Itertools;

use crate::body::{Body, Ending};
use crate::names::OF_OBJECTS;
use crate::proxies::Head;
use crate::signatures::{Outcome, Signature, Signatures};
use crate::types::Spelling;
use crate::{answers, fields, text};

/// A piece of a class that can stand in any part of it.
#[derive(Default)]
pub(crate) struct Member {
    pub text: String,
    /// The measures that it needs as constants.
    pub measures: Vec<usize>,
    /// That of a virtual method whose override C++ would not call. It is final if it can be.
    pub sealed: Option<Signature>,
}

/// A parameter's type and name.
pub(crate) type Parameter = (String, String);

pub(crate) struct Members<'a, 's> {
    pub spell: Spelling<'a>,
    pub scope: Scope,
    pub named: &'a Named<'a>,
    pub signatures: &'s mut Signatures<'a>,
    /// Of every call that has been written.
    pub shapes: &'s mut BTreeSet<String>,
    /// The name that each property's getter ends up with, and its setter's.
    pub accessors: &'s mut HashMap<VariableId, (String, String)>,
    /// The head of each abstract method, as far as a class below it needs that.
    pub heads: &'s mut HashMap<(Scope, FunctionId), Head>,
    /// For the records of results.
    pub records: &'s mut Names,
    pub done: Vec<Member>,
}

pub(crate) fn listed(params: &[Parameter]) -> String {
    params.iter().map(|(ty, name)| format!("{ty} {name}")).join(", ")
}

pub(crate) fn erased(params: &[Parameter]) -> Vec<String> {
    params.iter().map(|(ty, _)| ty.split('<').next().unwrap_or(ty).to_owned()).collect()
}

impl<'a> Members<'a, '_> {
    pub fn add_all(&mut self) {
        let named = self.named;
        for (name, group) in &named.methods.iter().chunk_by(|(name, _)| name) {
            self.add_group(name, &group.map(|(_, method)| method).collect_vec());
        }
        named.properties.iter().for_each(|property| self.add_property(property));
        named.further_bases.iter().for_each(|(name, base)| self.add_further_base(name, *base));
    }

    pub fn params(&self, method: &Method) -> Vec<Parameter> {
        method
            .given()
            .map(|each| (self.spell.param(each, method.flavour), each.name.clone()))
            .collect()
    }

    fn declare(&mut self, name: &str, params: &[Parameter], outcome: Outcome) -> Signature {
        self.signatures.declare(self.scope, (name.to_owned(), erased(params)), outcome)
    }

    pub fn document(&self, w: &mut Writer, method: &Method) {
        let managed = self.spell.types.surface.managed;
        let doc = &managed.plan.api.functions[method.call.function].decl.doc;
        text::comment(w, doc, &managed.origin(method));
    }

    pub fn body(
        &mut self,
        w: &mut Writer,
        method: &'a Method<'a>,
        name: &str,
        ending: Ending,
    ) -> Vec<usize> {
        match method.route {
            Route::Entry(entry) => {
                self.shapes.insert(Body::write(w, self.spell, method, entry, name, ending));
                Vec::new()
            }
            Route::Field(offset) => {
                fields::write(w, self.spell, method, offset, name);
                fields::measures(self.spell, method, offset)
            }
            Route::Nowhere => unreachable!("only an abstract method has no route"),
        }
    }

    /// Overloads, and those that convert their arguments. Gives the first one's name.
    fn add_group(&mut self, name: &str, group: &[&'a Method<'a>]) -> String {
        let mut records: Vec<(Vec<Parameter>, String)> = Vec::new();
        let added =
            group.iter().map(|method| self.add_method(name, method, &mut records)).collect_vec();
        for (method, (name, outcome)) in group.iter().zip(&added) {
            for (params, args) in self.conversions(method, group) {
                if self.signatures.has(self.scope, &(name.clone(), erased(&params))) {
                    continue;
                }
                let signature = self.declare(name, &params, outcome.clone());
                let (access, own) = (self.signatures.access(self.scope, &signature), &signature.0);
                let (modifier, ty) = (if outcome.is_static { "static " } else { "" }, &outcome.ty);
                let verb = if ty == "void" { "" } else { "return " };
                let mut w = Writer::new();
                self.document(&mut w, method);
                w.block(&format!("{access} {modifier}{ty} {own}({})", listed(&params)), |w| {
                    put!(w, "{verb}{name}({args});");
                });
                let is_virtual =
                    self.spell.types.plan.api.functions[method.call.function].is_virtual();
                let sealed = is_virtual.then_some(signature);
                self.done.push(Member { text: w.finish(), sealed, ..Member::default() });
            }
        }
        added.into_iter().next().map_or_else(String::new, |(name, _)| name)
    }

    fn add_method(
        &mut self,
        name: &str,
        method: &'a Method<'a>,
        records: &mut Vec<(Vec<Parameter>, String)>,
    ) -> (String, Outcome) {
        let (params, results) = (self.params(method), self.results(method));
        let record = (results.len() > 1).then(|| self.record(name, &results, records));
        let class = match method.back {
            Back::Object { class, .. } | Back::Value(class) if record.is_none() => Some(class),
            _ => None,
        };
        let ty = record.clone().or(results.into_iter().next().map(|(ty, _)| ty));
        let is_static = method.binding == Binding::Static;
        let function = &self.spell.types.plan.api.functions[method.call.function];
        let is_accessor = function.accessed().is_some();
        let (ty, is_protected) = (ty.unwrap_or("void".into()), method.is_protected);
        let outcome = Outcome { ty, class, is_static, is_accessor, is_protected };
        let signature = self.declare(name, &params, outcome.clone());
        let (name, access) = (signature.0.clone(), self.signatures.access(self.scope, &signature));
        let (head, label) =
            (format!("{} {name}({})", outcome.ty, listed(&params)), self.named.qualified(&name));
        let (mut w, mut measures) = (Writer::new(), Vec::new());
        self.document(&mut w, method);
        method.dispatch.numbers().inspect(|numbers| put!(w, "@BwVirtual({{{numbers}}})"));
        if method.dispatch.is_abstract {
            put!(w, "{access} abstract {head};");
            let head = Head { access, name: name.clone(), record };
            self.heads.insert((self.scope, method.call.function), head);
        } else {
            w.block(&format!("{access} {}{head}", if is_static { "static " } else { "" }), |w| {
                measures = self.body(w, method, &label, Ending::Return(record.as_deref()));
            });
        }
        if let Scope::Class(class) = self.scope {
            answers::write(&mut w, self.spell, class, method, &name, &label);
        }
        let is_sealed = function.is_virtual() && !method.dispatch.is_open;
        self.done.push(Member {
            text: w.finish(),
            measures,
            sealed: is_sealed.then_some(signature),
        });
        (name, outcome)
    }

    /// What a method gives: its own result, and what only comes out of its parameters.
    pub fn results(&self, method: &Method) -> Vec<Parameter> {
        let mut names = Names::reserving(OF_OBJECTS.split(' '));
        let outs =
            method.outs().map(|each| (self.spell.content(each.param), names.take(&each.name)));
        let outs = outs.collect_vec();
        let own = (method.back != Back::Void)
            .then(|| (self.spell.back(method.back), names.take("result")));
        own.into_iter().chain(outs).collect()
    }

    fn record(
        &mut self,
        method: &str,
        results: &[Parameter],
        known: &mut Vec<(Vec<Parameter>, String)>,
    ) -> String {
        if let Some((_, name)) = known.iter().find(|(components, _)| components == results) {
            return name.clone();
        }
        let name = self.records.take(&format!("{}Result", method.to_upper_camel_case()));
        let text = format!(
            "/** What <code>{method}</code> gives. */\npublic record {name}({}) {{}}\n",
            listed(results)
        );
        self.done.push(Member { text, ..Member::default() });
        known.push((results.to_vec(), name.clone()));
        name
    }

    /// The parameters and arguments of each overload that makes temporaries for a method. There are
    /// none where they could draw a call away from another function.
    pub fn conversions(&self, method: &Method, group: &[&Method]) -> Vec<(Vec<Parameter>, String)> {
        let surface = self.spell.types.surface;
        let is_rival = |other: &&Method| {
            other.call.function != method.call.function
                && other.given().count() == method.given().count()
        };
        let is_callback =
            method.call.receiver.is_some_and(|own| surface.managed.is_callable(own.class));
        if method.flavour != Flavour::Natural || is_callback || group.iter().any(is_rival) {
            return Vec::new();
        }
        let sources = method.given().map(|operand| match operand.param {
            Param::Object(object) | Param::Value(object) if operand.convertible => {
                let from = surface.conversions(object.class).flat_map(|from| self.params(from));
                from.map(|(ty, _)| ty).collect()
            }
            _ => Vec::new(),
        });
        let (sources, params) = (sources.collect_vec(), self.params(method));
        let overload = |source: &String| {
            let each = params.iter().zip(&sources).map(|((ty, name), sources)| {
                match sources.contains(source) {
                    true => ((source.clone(), name.clone()), format!("new {ty}({name})")),
                    false => ((ty.clone(), name.clone()), name.clone()),
                }
            });
            let (params, args): (Vec<_>, Vec<_>) = each.unzip();
            (params, args.join(", "))
        };
        sources.iter().flatten().unique().map(overload).collect()
    }

    fn add_property(&mut self, property: &'a Accessors<'a>) {
        if !property.dimensions.is_empty() {
            return self.add_array(property);
        }
        let getter = self.add_group(&property.name, &[&property.getter]);
        let setter = format!("s{}", getter.get(1..).unwrap_or_default());
        let setter = self.add_group(&setter, &property.setters.iter().collect_vec());
        self.accessors.entry(property.variable).or_insert((getter, setter));
    }

    /// A view, on private accessors that take an index.
    fn add_array(&mut self, property: &'a Accessors<'a>) {
        let (getter, spell) = (&property.getter, self.spell);
        let (element, array) = (spell.back(getter.back), spell.extra("NativeArray"));
        let setter = property.setters.first().filter(|setter| self.params(setter)[1].0 == element);
        let ty = property
            .dimensions
            .iter()
            .fold(spell.boxed(&element), |inner, _| format!("{array}<{inner}>"));
        let is_static = getter.binding == Binding::Static;
        let is_protected = getter.is_protected;
        let outcome =
            Outcome { ty: ty.clone(), class: None, is_static, is_accessor: true, is_protected };
        let signature = self.declare(&property.name, &[], outcome);
        let (access, name) = (self.signatures.access(self.scope, &signature), signature.0);
        let modifier = if is_static { "static " } else { "" };
        let set = setter
            .map_or("null".into(), |_| format!("(value$, index$) -> {name}$(index$, value$)"));
        let count: u64 = property.dimensions.iter().product();
        let all = format!(
            "new {array}<{}>(Bw.KEY, {count}, index$ -> {name}$(index$), {set})",
            spell.boxed(&element)
        );
        let view = property.dimensions[1..]
            .iter()
            .rev()
            .fold(all, |all, n| format!("BwArrays.rows({all}, {n})"));
        let (mut w, mut measures) = (Writer::new(), Vec::new());
        self.document(&mut w, getter);
        w.block(&format!("{access} {modifier}{ty} {name}()"), |w| put!(w, "return {view};"));
        for method in [getter].into_iter().chain(setter) {
            let head = format!(
                "private {modifier}{} {name}$({})",
                spell.back(method.back),
                listed(&self.params(method))
            );
            w.blank();
            w.block(&head, |w| {
                measures.extend(self.body(
                    w,
                    method,
                    &self.named.qualified(&name),
                    Ending::Return(None),
                ))
            });
        }
        self.accessors.entry(property.variable).or_insert((name, String::new()));
        self.done.push(Member { text: w.finish(), measures, sealed: None });
    }

    fn add_further_base(&mut self, name: &str, base: ClassId) {
        let (ty, plan) = (self.spell.class(base), self.spell.types.plan);
        let managed = self.spell.types.surface.managed;
        let is_thrown = matches!(self.scope, Scope::Class(own) if managed.is_exception(own));
        let (name, _) = self.declare(
            name,
            &[],
            Outcome { ty: ty.clone(), class: Some(base), ..Outcome::default() },
        );
        let (own, number) = (if is_thrown { "thrown$()" } else { "this" }, plan.class_number(base));
        let mut w = Writer::new();
        text::comment(
            &mut w,
            "This object as another of its bases.",
            &plan.api.qualified(Item::Class(base)),
        );
        w.block(&format!("public {ty} {name}()"), |w| {
            put!(
                w,
                "return ({ty}) BwObjects.convert({own}, {number}, \"{}\");",
                self.named.qualified(&name)
            );
        });
        self.done.push(Member { text: w.finish(), ..Member::default() });
    }
}
