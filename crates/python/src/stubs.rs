//! The `.pyi` stubs: one for the package, and one for each namespace in it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use bindwright_emit::{BANNER, File, Writer, put};
use bindwright_model::{ClassId, EnumId, Item, Scalar, Scope, StandardError, Value, VariantId};
use bindwright_plan::{AliasTarget, Binding, Entity, Overloads, Property};
use itertools::Itertools;

use crate::annotations::{Annotator, import_alias};
use crate::names::{Naming, is_named};

/// C++ lets a derived class hide a member with any other, and ranks overloads that Python's types
/// can't tell apart.
const CHECKS_THAT_DO_NOT_APPLY: &str =
    "assignment, misc, overload-cannot-match, overload-overlap, override";

const IMPORTS: &str = "import builtins as _builtins
import collections.abc as _abc
import dataclasses as _dataclasses
import typing as _typing

import typing_extensions as _extensions
";

pub(crate) fn generate(names: &Naming) -> Vec<File> {
    let modules = names.scopes.iter().filter(|(scope, _)| !matches!(scope, Scope::Class(_)));
    let file = |(scope, module): (&Scope, &crate::names::NamedScope)| {
        let stub = Stub { names, imports: RefCell::default() };
        let mut body = Writer::new();
        stub.scope(&mut body, *scope);
        let mut w = Writer::new();
        put!(w, "# {BANNER}\n# mypy: disable-error-code=\"{CHECKS_THAT_DO_NOT_APPLY}\"\n{IMPORTS}");
        for module in stub.imports.take() {
            put!(w, "import {module} as {}", import_alias(&module));
        }
        put!(w, "from {} import _native, _support\n", names.plan.name);
        let folder = module.path.module.replace('.', "/");
        File::new(format!("python/{folder}/__init__.pyi"), w.finish() + &body.finish())
    };
    modules.map(file).collect()
}

struct Stub<'a> {
    names: &'a Naming<'a>,
    imports: RefCell<BTreeSet<String>>,
}

fn docstring(w: &mut Writer, doc: &str) {
    let escaped = doc.replace('\\', "\\\\").replace('"', "\\\"");
    match doc.lines().count() {
        0 => {}
        1 => put!(w, "\"\"\"{escaped}\"\"\""),
        _ => put!(w, "\"\"\"{escaped}\n\"\"\""),
    }
}

/// Writes `head:` and a body, which is `...` if it has nothing else.
fn suite(w: &mut Writer, head: &str, doc: &str, body: impl FnOnce(&mut Writer)) {
    let mut inner = Writer::new();
    docstring(&mut inner, doc);
    body(&mut inner);
    match inner.finish().trim_end() {
        "" => put!(w, "{head}: ..."),
        text => {
            put!(w, "{head}:");
            w.indented(|w| w.line(text));
            w.blank();
        }
    }
}

impl Stub<'_> {
    fn types(&self, scope: Scope) -> Annotator<'_> {
        Annotator::new(self.names, Some(scope), &self.imports)
    }

    fn scope(&self, w: &mut Writer, scope: Scope) {
        let (api, types) = (self.names.plan.api, self.types(scope));
        let named = &self.names.scopes[&scope];
        // A derived class may have a constant of the same name, which `Final` forbids.
        let constant_form = if matches!(scope, Scope::Class(_)) { "ClassVar" } else { "Final" };
        for (extra, name) in &named.extras {
            match *extra {
                "close" => put!(w, "def {name}(self) -> None: ..."),
                "Panic" => put!(w, "{name} = _support.Panic"),
                _ => put!(w, "{name} = _native.{extra}"),
            }
        }
        for (name, member) in &named.members {
            match &member.entity {
                Entity::Namespace(_) => put!(w, "from . import {name} as {name}"),
                Entity::Class(id) => self.class(w, &types, name, *id),
                Entity::Callable(id) if is_named(api, *id) => {
                    let ty = types.alias(AliasTarget::Item(Item::Class(*id)));
                    put!(w, "{name}: _typing.TypeAlias = {ty}");
                    docstring(w, &api.classes[*id].decl.doc);
                }
                Entity::Callable(_) => {}
                Entity::Enum(id) => self.enumeration(w, name, *id),
                Entity::Variant(id) => self.variant(w, &types, name, *id),
                Entity::Enumerator(id, _) => {
                    put!(w, "{name}: _typing.{constant_form}[{}]", types.item(Item::Enum(*id)))
                }
                Entity::Constant(id) => {
                    let constant = &api.constants[*id];
                    let of_enum = constant.of_enum().filter(|id| api.enums[*id].decl.is_bound());
                    let ty = match (of_enum, &constant.value) {
                        (Some(id), _) => types.item(Item::Enum(id)),
                        (_, Value::Bool(_)) => types.scalar(Scalar::Bool),
                        (_, Value::Integer(_)) => types.scalar(Scalar::I64),
                        (_, Value::Float(_)) => types.scalar(Scalar::F64),
                        (_, Value::Text(_)) => types.scalar(Scalar::Char),
                    };
                    put!(w, "{name}: _typing.{constant_form}[{ty}]");
                    docstring(w, &constant.decl.doc);
                }
                Entity::Alias(target) => {
                    put!(w, "{name}: _typing.TypeAlias = {}", types.alias(*target))
                }
                Entity::Overloads(set) => self.overloads(w, scope, name, set),
                Entity::Property(property) => self.property(w, scope, name, property),
            }
        }
        for (name, functions) in &named.alone {
            let set = Overloads { binding: Binding::Method, functions: functions.clone() };
            self.overloads(w, scope, name, &set);
        }
    }

    fn class(&self, w: &mut Writer, outer: &Annotator, name: &str, id: ClassId) {
        let plan = self.names.plan;
        let (class, scope) = (&plan.api.classes[id], Scope::Class(id));
        let is_alike = |base: &ClassId| {
            plan.api.classes[*base].exception.is_some() == class.exception.is_some()
        };
        let base = self.names.plan.base(id).filter(is_alike);
        let all =
            if class.exception.is_some() { Vec::from_iter(base) } else { self.names.bases(id) };
        let alike = all.into_iter().filter(is_alike);
        let mut bases = alike.map(|base| outer.item(Item::Class(base))).collect_vec();
        let inherited = base.and_then(|base| plan.api.classes[base].exception);
        let is_static = |entity: &Entity| matches!(entity, Entity::Property(p) if !plan.api.variables[p.variable].is_field);
        match class.exception.map(builtin_error) {
            Some(builtin) if inherited.map(builtin_error) == Some(builtin) => {}
            Some("Exception") if base.is_some() => {}
            Some(builtin) => bases.push(outer.builtin(builtin)),
            None => {
                bases.extend(bases.is_empty().then(|| "_native.Object".to_owned()));
                let has_variables =
                    plan.members(scope).iter().any(|member| is_static(&member.entity));
                bases.extend(has_variables.then(|| "metaclass=_support.WithVariables".to_owned()));
            }
        }
        w.blank();
        if class.traits.is_final && class.exception.is_none() {
            w.line("@_typing.final");
        }
        suite(w, &format!("class {name}({})", bases.join(", ")), &class.decl.doc, |w| {
            if let Some(constructors) = plan.constructors(id) {
                self.overloads(w, scope, "__init__", constructors);
            }
            self.scope(w, scope);
        });
    }

    fn enumeration(&self, w: &mut Writer, name: &str, id: EnumId) {
        let listed = &self.names.plan.api.enums[id];
        w.blank();
        if listed.enumerators.is_empty() {
            return put!(w, "class {name}(_support.Enum): ...");
        }
        suite(w, &format!("class {name}(_support.Enum)"), &listed.decl.doc, |w| {
            for (name, enumerator) in self.names.enumerators(id).iter().zip(&listed.enumerators) {
                put!(w, "{name} = {}", enumerator.value);
                docstring(w, &enumerator.doc);
            }
        });
    }

    fn variant(&self, w: &mut Writer, outer: &Annotator, name: &str, id: VariantId) {
        let plan = self.names.plan;
        let variant = &plan.api.variants[id];
        // A case or a field may share its name with any type, so every type is spelled in full.
        let types = outer.in_full();
        let cases = self.names.cases(id).into_iter().zip(&variant.cases).zip(&plan.variants[&id]);
        w.blank();
        suite(w, &format!("class {name}"), &variant.decl.doc, |w| {
            for (((name, field_names), case), fields) in cases {
                w.line("@_dataclasses.dataclass(frozen=True)");
                suite(
                    w,
                    &format!("class {name}({})", types.item(Item::Variant(id))),
                    &case.doc,
                    |w| {
                        for (name, field) in field_names.iter().zip(fields) {
                            put!(w, "{name}: {}", types.output(&field.output));
                        }
                    },
                );
            }
        });
    }

    fn overloads(&self, w: &mut Writer, scope: Scope, name: &str, set: &Overloads) {
        let (plan, types) = (self.names.plan, self.types(scope));
        let signatures = set.functions.iter().map(|id| {
            (types.signature(&plan.calls[id], set.binding), &plan.api.functions[*id].decl.doc)
        });
        let params =
            |signature: &str| signature.rsplit_once(" -> ").map(|(params, _)| params.to_owned());
        let signatures = signatures.unique_by(|(signature, _)| params(signature)).collect_vec();
        for (signature, doc) in &signatures {
            if signatures.len() > 1 {
                w.line("@_typing.overload");
            }
            if set.binding == Binding::Static && matches!(scope, Scope::Class(_)) {
                put!(w, "@{}", types.builtin("staticmethod"));
            }
            suite(w, &format!("def {name}{signature}"), doc, |_| {});
        }
    }

    fn property(&self, w: &mut Writer, scope: Scope, name: &str, property: &Property) {
        let (variable, types) =
            (&self.names.plan.api.variables[property.variable], self.types(scope));
        let ty = types.property(property);
        if !variable.is_field {
            match scope {
                Scope::Class(_) => put!(w, "{name}: _typing.ClassVar[{ty}]"),
                _ if property.setter.is_none() => put!(w, "{name}: _typing.Final[{ty}]"),
                _ => put!(w, "{name}: {ty}"),
            }
            return docstring(w, &variable.decl.doc);
        }
        put!(w, "@{}", types.builtin("property"));
        suite(w, &format!("def {name}(self) -> {ty}"), &variable.decl.doc, |_| {});
        if property.setter.is_some() {
            put!(
                w,
                "@{name}.setter\ndef {name}(self, value: {}) -> None: ...",
                types.assigned(property)
            );
        }
    }
}

/// As `bw_builtin_error` has it.
fn builtin_error(kind: StandardError) -> &'static str {
    match kind {
        StandardError::Other => "Exception",
        StandardError::Runtime | StandardError::Panic => "RuntimeError",
        StandardError::InvalidArgument => "ValueError",
        StandardError::OutOfRange => "IndexError",
        StandardError::Overflow => "OverflowError",
        StandardError::OutOfMemory => "MemoryError",
    }
}
