//! The files of the module's own namespaces: one for each outermost type.

use std::collections::BTreeSet;

use bindwright_emit::{File, Writer, put};
use bindwright_managed::{Named, Spell};
use bindwright_model::{ClassId, Item, Scope, StandardError};
use itertools::Itertools;

use crate::members::{Members, is_mutator};
use crate::types::{Spelling, Types};
use crate::{callables, constants, enums, text, variants};

/// A type has fewer than 65,535 methods. `Functions` inherits any more than this from parts.
const METHODS_PER_PART: usize = 50_000;

const PRELUDE: &str = "\
// A member may hide an inherited one as it does in the library, and a type may keep its lower case.
#pragma warning disable CS0108, CS0114, CS8981
// An override may differ in what can be null, and a sealed class may have what is protected.
#pragma warning disable CS8764, CS8765, CS0628
using System;
using Bindwright;
using MethodImplAttribute = System.Runtime.CompilerServices.MethodImplAttribute;
";

pub(crate) fn generate(types: &Types) -> Vec<File> {
    let namespaces =
        types.surface.scopes.iter().filter(|(scope, _)| !matches!(scope, Scope::Class(_)));
    let mut files = Vec::new();
    for (&scope, named) in namespaces {
        let spell = types.within(Some(&named.path.namespaces));
        let mut add = |name: &str, write: &dyn Fn(&mut Writer)| {
            let mut w = Writer::new();
            put!(w, "{PRELUDE}\nnamespace {};\n", named.path.qualified(&types.root));
            write(&mut w);
            let path = named.path.namespaces.iter().map(String::as_str).chain([name]).join("/");
            files.push(File::new(format!("Api/{path}.cs"), w.finish()));
        };
        for item in &named.types {
            add(types.surface.path(*item).name(), &|w| declare(w, spell, *item));
        }
        add(&named.extras["Functions"], &|w| functions(w, spell, scope, named));
        let values = types.plan.layouts.values.keys().map(|id| Scope::Class(*id));
        let values = values
            .filter(|value| types.surface.scopes[value].path.namespaces == named.path.namespaces);
        let values = values
            .filter(|value| types.surface.scopes[value].methods.iter().any(|(_, m)| is_mutator(m)));
        let (values, name) = (values.collect_vec(), &named.extras["Mutators"]);
        if !values.is_empty() {
            add(name, &|w| mutators(w, spell, name, &values));
        }
    }
    files
}

pub(crate) fn members_of(spell: Spelling, scope: Scope) -> Members {
    Members { spell, scope, named: &spell.types.surface.scopes[&scope], measures: BTreeSet::new() }
}

fn declare(w: &mut Writer, spell: Spelling, item: Item) {
    w.blank();
    match item {
        Item::Class(id) if spell.types.surface.managed.is_callable(id) => {
            callables::write(w, spell, id)
        }
        Item::Class(id) => class(w, spell, id),
        Item::Enum(id) => enums::write(w, spell, id),
        Item::Variant(id) => variants::write(w, spell, id),
        _ => {}
    }
}

fn functions(w: &mut Writer, spell: Spelling, scope: Scope, named: &Named) {
    let (mut members, name) = (members_of(spell, scope), &named.extras["Functions"]);
    let mut shares = members.named.methods.chunks(METHODS_PER_PART).collect_vec();
    let (last, mut base) = (shares.pop().unwrap_or_default(), String::new());
    for (index, share) in shares.into_iter().enumerate() {
        let part = format!("{name}_Part{}", index + 1);
        text::comment(w, "Some of the functions that belong to no class.", "");
        w.block(&format!("public abstract unsafe partial class {part}{base}"), |w| {
            share.iter().for_each(|(name, method)| members.method(w, name, method));
        });
        w.blank();
        base = format!(" : {part}");
    }
    let modifier = if base.is_empty() { "static" } else { "abstract" };
    text::comment(w, "The functions, constants and variables that belong to no class.", "");
    w.block(&format!("public {modifier} unsafe partial class {name}{base}"), |w| {
        named.constants.iter().for_each(|constant| constants::write(w, spell, constant));
        members.named.properties.iter().for_each(|property| members.property(w, property));
        last.iter().for_each(|(name, method)| members.method(w, name, method));
    });
}

fn mutators(w: &mut Writer, spell: Spelling, name: &str, values: &[Scope]) {
    let doc = "The methods that change a struct. Each takes it by reference, so the compiler \
        refuses a call on a copy.";
    text::comment(w, doc, "");
    w.block(&format!("public static unsafe partial class {name}"), |w| {
        for value in values {
            let mut members = members_of(spell, *value);
            let methods = members.named.methods.iter().filter(|(_, method)| is_mutator(method));
            methods.for_each(|(name, method)| members.method(w, name, method));
            members.offsets(w);
        }
    });
}

fn standard(spell: Spelling, kind: StandardError) -> String {
    match kind {
        StandardError::InvalidArgument => "global::System.ArgumentException".into(),
        StandardError::OutOfRange => "global::System.ArgumentOutOfRangeException".into(),
        StandardError::Overflow => "global::System.OverflowException".into(),
        StandardError::OutOfMemory => "global::System.OutOfMemoryException".into(),
        StandardError::Other | StandardError::Runtime | StandardError::Panic => {
            spell.extra("NativeException")
        }
    }
}

fn class(w: &mut Writer, spell: Spelling, id: ClassId) {
    let (plan, mut members) = (spell.types.plan, members_of(spell, Scope::Class(id)));
    let (named, class) = (members.named, &plan.api.classes[id]);
    let (name, base) =
        (named.path.name(), spell.types.surface.managed.base(id).map(|base| spell.class(base)));
    let thrown = format!("internal {name}(string message, Bw.Holder? thrown)");
    let (head, own) = match (class.exception, base) {
        _ if plan.layouts.is_value(id) => (format!("record struct {name}"), String::new()),
        (Some(_), Some(base)) => {
            (format!("class {name} : {base}"), format!("{thrown} : base(message, thrown) {{}}"))
        }
        (Some(kind), None) => (
            format!("class {name} : {}", standard(spell, kind)),
            format!(
                "internal readonly Bw.Holder? _thrown;\n\n\
                 {thrown} : base(message, (global::System.Exception?)null) => _thrown = thrown;"
            ),
        ),
        (None, base) => (
            format!("class {name} : {}", base.unwrap_or_else(|| spell.extra("NativeObject"))),
            format!("internal {name}(Bw.Handle* handle) : base(handle) {{}}"),
        ),
    };
    text::comment(w, &class.decl.doc, &plan.api.qualified(Item::Class(id)));
    let is_object = !plan.layouts.is_value(id) && class.exception.is_none();
    is_object.then(|| put!(w, "[Bw.Number({})]", plan.class_number(id)));
    let kind = match () {
        () if named.is_abstract() => "abstract ",
        () if is_object && class.traits.is_final => "sealed ",
        () => "",
    };
    w.block(&format!("public {kind}unsafe partial {head}"), |w| {
        (!own.is_empty()).then(|| w.line(&own));
        named.constants.iter().for_each(|constant| constants::write(w, spell, constant));
        members.constructors(w, id);
        named.properties.iter().for_each(|property| members.property(w, property));
        let methods = named.methods.iter().filter(|(_, method)| !is_mutator(method));
        methods.for_each(|(name, method)| members.method(w, name, method));
        named.types.iter().for_each(|item| declare(w, spell, *item));
        named.is_abstract().then(|| members.proxy(w, id, &spell.class(id), "override "));
        members.offsets(w);
    });
}
