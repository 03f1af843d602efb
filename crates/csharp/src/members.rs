//! The members of a class, of a struct or of `Functions` that call the library or touch its fields.

use std::collections::BTreeSet;

use bindwright_emit::{Writer, put};
use bindwright_managed::{
    Accessors, Back, Flavour, Method, Named, Operand, Param, Route, Source, Spell,
};
use bindwright_model::{ClassId, Scope, Type};
use bindwright_plan::{Binding, Omitted};
use itertools::Itertools;

use crate::body::{Body, Ending, is_small};
use crate::constants::literal;
use crate::names::referent;
use crate::types::{PROXY, Spelling, is_ref};
use crate::{answers, text};

pub(crate) struct Members<'a> {
    pub spell: Spelling<'a>,
    pub scope: Scope,
    pub named: &'a Named<'a>,
    /// The offsets that the members written so far need as fields.
    pub measures: BTreeSet<usize>,
}

/// Whether a method changes a struct. Such a one is an extension that takes it by `ref`, so that
/// the compiler refuses a call on a copy, which would lose the write.
pub(crate) fn is_mutator(method: &Method) -> bool {
    method
        .operands
        .first()
        .is_some_and(|own| own.source == Source::This && referent(own.param).is_some())
}

impl<'a> Members<'a> {
    pub fn value_class(&self) -> Option<ClassId> {
        let Scope::Class(class) = self.scope else { return None };
        self.spell.types.plan.layouts.is_value(class).then_some(class)
    }

    pub fn document(&self, w: &mut Writer, method: &Method) {
        let managed = self.spell.types.surface.managed;
        w.blank();
        text::comment(
            w,
            &managed.plan.api.functions[method.call.function].decl.doc,
            &managed.origin(method),
        );
    }

    /// With `defaults`, a call can skip a constant one by naming a later argument. Any other call
    /// that leaves one out has an overload of its own.
    pub fn params(&self, method: &Method, defaults: bool) -> String {
        let default = |operand: &Operand| match (operand.omitted?, operand.param) {
            _ if is_ref(operand) => None,
            (Omitted::Null, _) => Some("default".into()),
            (Omitted::Callee(Some(value)), Param::Number(datum)) => {
                literal(self.spell, value, Some(datum))
            }
            (Omitted::Callee(Some(value)), Param::Text { .. }) => literal(self.spell, value, None),
            _ => None,
        };
        let operands = method.declared().collect_vec();
        let mut values = operands.iter().rev().map_while(|operand| default(operand)).collect_vec();
        if !defaults || !method.is_primary() || values.len() < 2 {
            values.clear();
        }
        let params = operands.iter().rev().enumerate().map(|(index, operand)| {
            let value = values.get(index).map(|value| format!(" = {value}")).unwrap_or_default();
            format!("{} {}{value}", self.spell.param(operand, method.flavour), operand.name)
        });
        params.collect_vec().into_iter().rev().join(", ")
    }

    pub fn body(&mut self, w: &mut Writer, method: &'a Method<'a>, name: &str, ending: Ending) {
        let name = self.named.qualified(name);
        let offset = match method.route {
            Route::Entry(entry) => return Body::write(w, self.spell, method, entry, &name, ending),
            Route::Field(offset) => offset,
            Route::Nowhere => unreachable!("only an abstract method has no route"),
        };
        let (plan, ty) = (self.spell.types.plan, self.spell.datum(method.touched()));
        self.measures.insert(offset);
        let index = method.index().map(|index| format!(" + {} * (nuint)sizeof({ty})", index.name));
        let offset = format!("_offset{offset}{}", index.unwrap_or_default());
        match (method.operands[0].param, method.back) {
            (Param::Object(own), Back::Void) => {
                put!(
                    w,
                    "Bw.Store(this, {}, {offset}, value, \"{name}\");",
                    plan.class_number(own.class)
                );
            }
            (Param::Object(own), _) => {
                put!(
                    w,
                    "return Bw.Load<{ty}>(this, {}, {offset}, \"{name}\");",
                    plan.class_number(own.class)
                );
            }
            _ => {
                let own = if is_mutator(method) { "@this" } else { "this" };
                put!(
                    w,
                    "fixed (void* _this_at = &{own}) return *({ty}*)((byte*)_this_at + {offset});"
                );
            }
        }
    }

    /// Whether a `ToString` is as `object` has it, and no base has hidden that.
    fn overrides_to_string(&self, method: &Method) -> bool {
        let (surface, Scope::Class(class)) = (self.spell.types.surface, self.scope) else {
            return false;
        };
        let fits = |method: &Method| {
            method.binding == Binding::Method
                && !method.is_protected
                && method.declared().next().is_none()
                && method.back == Back::Text { nullable: false }
        };
        let spares_it = |base: &Named| {
            let mut own = base.methods.iter().filter(|(name, _)| name == "ToString").peekable();
            match own.peek() {
                Some(_) => {
                    own.all(|(_, method)| fits(method) || method.declared().next().is_some())
                }
                None => base.names.free("ToString") == "ToString",
            }
        };
        let mut bases = surface.managed.lineage(class).skip(1);
        fits(method) && bases.all(|base| spares_it(&surface.scopes[&Scope::Class(base)]))
    }

    pub fn method(&mut self, w: &mut Writer, name: &str, method: &'a Method<'a>) {
        let (mut params, ty) = (self.params(method, true), self.spell.back(method.back));
        let modifier = match self.value_class() {
            Some(class) if is_mutator(method) => {
                let own = format!("this ref {} @this", self.spell.class(class));
                params = [own, params].iter().filter(|part| !part.is_empty()).join(", ");
                "static "
            }
            _ if method.binding == Binding::Static => "static ",
            Some(_) => "readonly ",
            None => self.inheritance(name, method),
        };
        self.document(w, method);
        method.dispatch.numbers().inspect(|numbers| put!(w, "[Bw.Virtual({numbers})]"));
        let head = format!("{} {modifier}{ty} {name}({params})", method.access());
        if method.dispatch.is_abstract {
            put!(w, "{head};");
        } else {
            self.define(w, &head, name, method);
        }
        if let Scope::Class(class) = self.scope {
            let callee = format!("Bw.Self<{}>(_context).{name}", self.spell.class(class));
            answers::write(w, self.spell, method, &callee, &self.named.qualified(name));
        }
    }

    fn inheritance(&self, name: &str, method: &Method) -> &'static str {
        let dispatch = &method.dispatch;
        let is_virtual = dispatch.is_open || dispatch.is_overridden;
        let is_final = matches!(self.scope, Scope::Class(id) if self.spell.types.plan.api.classes[id].traits.is_final);
        match dispatch.overrides || name == "ToString" && self.overrides_to_string(method) {
            true if dispatch.is_abstract => "abstract override ",
            true if dispatch.overrides && !is_virtual => "sealed override ",
            true => "override ",
            false if dispatch.is_abstract => "abstract ",
            false if is_virtual && !is_final => "virtual ",
            false => "",
        }
    }

    pub fn define(&mut self, w: &mut Writer, head: &str, name: &str, method: &'a Method<'a>) {
        is_small(method).then(|| w.line("[MethodImpl(Bw.Inline)]"));
        w.block(head, |w| self.body(w, method, name, Ending::Return));
    }

    /// A hidden class that derives from `base`, and has the library's own of each abstract method.
    pub fn proxy(&mut self, w: &mut Writer, class: ClassId, base: &str, modifier: &str) {
        w.blank();
        w.block(
            &format!("internal sealed class {PROXY}(Bw.Handle* handle) : {base}(handle)"),
            |w| {
                for (_, name, method) in self.spell.types.surface.abstracts(class) {
                    let (ty, params) = (self.spell.back(method.back), self.params(method, false));
                    w.blank();
                    self.define(
                        w,
                        &format!("{} {modifier}{ty} {name}({params})", method.access()),
                        name,
                        method,
                    );
                }
            },
        );
    }

    /// The type of a variable's elements. A struct is copied out.
    fn element(&self, property: &Accessors) -> (String, Ending) {
        let (_, element) = self.spell.types.plan.api.variables[property.variable].shape();
        match (property.getter.back, element) {
            (Back::Live { of, .. }, Type::Class(_)) => (self.spell.datum(of), Ending::Copy),
            (back, _) => (self.spell.back(back), Ending::Return),
        }
    }

    pub fn property(&mut self, w: &mut Writer, property: &'a Accessors<'a>) {
        let (name, getter) = (&property.name, &property.getter);
        let is_static = getter.binding == Binding::Static;
        if self.value_class().is_some() && !is_static {
            return self.field(w, property);
        }
        let modifier = &format!("{} {}", getter.access(), if is_static { "static " } else { "" });
        let (ty, ending) = self.element(property);
        let setter = property.setters.first().filter(|_| self.is_assignable(property));
        self.document(w, getter);
        if !property.dimensions.is_empty() {
            return self.array(w, property, modifier, setter);
        }
        w.block(&format!("{modifier}{ty} {name}"), |w| {
            w.block("get", |w| self.body(w, getter, name, ending));
            setter.inspect(|setter| w.block("set", |w| self.body(w, setter, name, Ending::Return)));
        });
        if let Some(name) = self.setter_method(property) {
            self.method(w, &name, &property.setters[0]);
        }
    }

    /// Whether its setter takes what its getter gives.
    fn is_assignable(&self, property: &Accessors) -> bool {
        let value = property.setters.first().and_then(|setter| setter.operands.last());
        let ty = value.map(|value| self.spell.param(value, Flavour::Natural));
        ty.is_some_and(|ty| {
            ty.trim_end_matches('?') == self.element(property).0.trim_end_matches('?')
        })
    }

    /// The name of the method that sets a property which can't be assigned, as one of a buffer.
    pub fn setter_method(&self, property: &Accessors) -> Option<String> {
        let is_needed = !property.setters.is_empty() && !self.is_assignable(property);
        is_needed.then(|| self.named.names.free(&format!("Set{}", property.name)))
    }

    fn field(&self, w: &mut Writer, property: &Accessors) {
        let element = self.spell.datum(property.getter.touched());
        let ty =
            property.dimensions.iter().rev().fold(element, |inner, n| format!("Array{n}<{inner}>"));
        let modifier = if property.setters.is_empty() { "readonly " } else { "" };
        self.document(w, &property.getter);
        put!(w, "public {modifier}{ty} {};", property.name);
    }

    /// A view, on local functions that take an index.
    fn array(
        &mut self,
        w: &mut Writer,
        property: &'a Accessors<'a>,
        modifier: &str,
        setter: Option<&'a Method<'a>>,
    ) {
        let ((element, ending), name) = (self.element(property), &property.name);
        let ty = property
            .dimensions
            .iter()
            .fold(element.clone(), |inner, _| format!("NativeArray<{inner}>"));
        let count: u64 = property.dimensions.iter().product();
        let rows = property.dimensions[1..].iter().rev().map(|n| format!(".Rows({n})")).join("");
        let set = if setter.is_some() { "_set" } else { "null" };
        w.block(&format!("{modifier}{ty} {name}"), |w| {
            w.block("get", |w| {
                w.block(&format!("{element} _get(nuint index)"), |w| {
                    self.body(w, &property.getter, name, ending)
                });
                if let Some(setter) = setter {
                    w.block(&format!("void _set(nuint index, {element} value)"), |w| {
                        self.body(w, setter, name, Ending::Return)
                    });
                }
                put!(w, "return new NativeArray<{element}>({count}, _get, {set}){rows};");
            });
        });
    }

    /// Declares the offsets that the members written so far need.
    pub fn offsets(&mut self, w: &mut Writer) {
        w.blank();
        for measure in std::mem::take(&mut self.measures) {
            put!(w, "private static readonly nuint _offset{measure} = Bw.Measure({measure});");
        }
    }
}
