//! The tables from which the run-time builds the package.

use std::cell::RefCell;

use bindwright_emit::{Writer, c, put};
use bindwright_model::{ClassId, EnumId, Item, Language, Scope, Value, VariantId};
use bindwright_plan::{AliasTarget, Binding, Entity, Plan, Property};
use bindwright_shim::{Raw, TypeNames, field_name};
use itertools::Itertools;

use super::entry::text_signature;
use super::params::{Param, bits, constant};
use super::{Role, function_symbol, type_symbol, upcalls};
use crate::annotations::{Annotator, alias_builtin};
use crate::names::{Naming, is_named};

/// Every type, with the C type that describes it.
pub(super) fn types(plan: &Plan) -> Vec<(&'static str, Item)> {
    let enums = plan.api.enums.iter().filter(|(_, listed)| listed.decl.is_bound());
    (plan.classes.keys().map(|id| ("bw_class", Item::Class(*id))))
        .chain(enums.map(|(id, _)| ("bw_enum", Item::Enum(id))))
        .chain(plan.variants.keys().map(|id| ("bw_variant", Item::Variant(*id))))
        .collect()
}

fn doc(text: &str) -> String {
    if text.is_empty() { "NULL".into() } else { c::string(text) }
}

/// How to call a class that has one constructor.
fn signature(names: &Naming, item: Item) -> String {
    let Item::Class(id) = item else { return String::new() };
    let Some([only]) = names.plan.constructors(id).map(|set| &set.functions[..]) else {
        return String::new();
    };
    let (imports, name) = (RefCell::default(), names.path(item).within.rsplit('.').next());
    let types = Annotator::new(names, None, &imports);
    text_signature(&types, name.unwrap_or(""), &names.plan.calls[only], Binding::Constructor)
}

fn property_symbol(plan: &Plan, property: &Property) -> String {
    plan.symbol(Item::Variable(property.variable), "py")
}

fn module_symbol(plan: &Plan, scope: Scope) -> String {
    plan.api.owner(scope).map_or("package".into(), |owner| type_symbol(plan, owner))
}

pub(super) fn write(w: &mut Writer, names: &Naming) {
    let plan = names.plan;
    w.blank();
    for (&scope, named) in &names.scopes {
        if !matches!(scope, Scope::Class(_)) {
            put!(w, "static PyObject *{};", module_symbol(plan, scope));
        }
        for (name, member) in &named.members {
            if let Entity::Property(found) = &member.entity {
                property(w, plan, name, found);
            }
        }
    }
    plan.upcalls.keys().for_each(|id| upcalls::write(w, names, *id));
    let types = types(plan);
    for &(kind, item) in &types {
        let path = names.path(item);
        w.blank();
        w.between(&format!("{kind} {} = {{", type_symbol(plan, item)), "};", |w| {
            put!(w, ".module = {},\n.name = {},", c::string(&path.module), c::string(&path.within));
            put!(w, ".doc = {},", doc(&(signature(names, item) + &plan.api.decl(item).doc)));
            match item {
                Item::Class(id) => class(w, names, id),
                Item::Enum(id) => enumeration(w, names, id),
                Item::Variant(id) => variant(w, names, id),
                _ => {}
            }
        });
    }
    w.blank();
    w.between("const struct bw_module bw_module = {", "};", |w| {
        put!(w, "{},\n&package,", c::string(&plan.name));
        for wanted in ["bw_class", "bw_enum", "bw_variant"] {
            w.between(&format!("({wanted} *const[]){{"), "},", |w| {
                let items = types.iter().filter(|(kind, _)| *kind == wanted);
                items.for_each(|(_, item)| put!(w, "&{},", type_symbol(plan, *item)));
                w.line("NULL,");
            });
        }
        w.between("(const bw_member[]){", "},", |w| {
            names.scopes.keys().for_each(|scope| members(w, names, *scope));
            w.line("{0},");
        });
    });
}

fn property(w: &mut Writer, plan: &Plan, name: &str, property: &Property) {
    let symbol = property_symbol(plan, property);
    let accessor = |id| format!("&{}", function_symbol(plan, id, Role::Accessor));
    let doc = doc(&plan.api.variables[property.variable].decl.doc);
    w.between(&format!("static bw_property {symbol} = {{"), "};", |w| {
        let set = if property.setter.is_some() { "bw_set" } else { "NULL" };
        put!(w, "{{{}, bw_get, {set}, {doc}, &{symbol}}},", c::string(name));
        put!(
            w,
            "{},\n{},",
            accessor(property.getter),
            property.setter.map_or("NULL".into(), accessor)
        );
        match property.dimensions.iter().join(", ").as_str() {
            "" => w.line("NULL,"),
            dimensions => put!(w, "(const size_t[]){{{dimensions}, 0}},"),
        }
    });
}

fn class(w: &mut Writer, names: &Naming, id: ClassId) {
    let plan = names.plan;
    let (class, planned) = (&plan.api.classes[id], &plan.classes[&id]);
    put!(w, ".number = {},\n.plain = {},", plan.class_number(id), class.is_plain);
    if let Some(kind) = class.exception {
        put!(w, ".exception = {},", kind as u8 + 1);
    }
    for (field, role, first) in [
        ("constructor", Role::Constructor, plan.constructors(id).map(|set| set.functions[0])),
        ("conversions", Role::Conversion, planned.conversions.first().copied()),
        ("copy", Role::Copy, planned.copy),
    ] {
        first.inspect(|first| put!(w, ".{field} = &{},", function_symbol(plan, *first, role)));
    }
    let fields = plan
        .initializers(id)
        .into_iter()
        .map(|p| format!("&{}, ", property_symbol(plan, p)))
        .join("");
    if !fields.is_empty() {
        put!(w, ".fields = (bw_property *const[]){{{fields}NULL}},");
    }
    // An object of C leads to no peer but a callable.
    let has_peers = plan.api.language == Language::Cpp || !plan.upcalls.is_empty();
    let is_traced =
        has_peers && plan.api.ancestry(id).iter().any(|c| plan.api.classes[*c].may_hold);
    put!(w, ".is_final = {},\n.is_traced = {is_traced},", class.traits.is_final);
    if planned.upcasts.len() > 1 {
        let bases = names.bases(id).into_iter().map(|base| type_symbol(plan, Item::Class(base)));
        let bases = bases.map(|base| format!("&{base}, ")).join("");
        put!(w, ".ancestors = (bw_class *const[]){{{bases}NULL}},");
    }
    upcalls::write_slots(w, names, id);
    let Some(callable) = plan.callables.get(&id) else { return };
    let call = callable.call.function;
    put!(w, ".is_pointer = {},", callable.is_pointer);
    if plan.calls.contains_key(&call) {
        put!(w, ".call = &{},", function_symbol(plan, call, Role::Method));
    }
    if callable.bind.is_some() {
        let (size, slot) =
            ("sizeof(bw_table) + sizeof(bw_slot)", upcalls::symbol(plan, call, "upcall"));
        put!(w, ".callable = {{{{{size}}}, (bw_slot){slot}}},");
    }
}

fn enumeration(w: &mut Writer, names: &Naming, id: EnumId) {
    let (api, listed) = (names.plan.api, &names.plan.api.enums[id]);
    put!(w, ".bits = {},\n.is_signed = {},", bits(listed.repr), listed.repr.is_signed());
    put!(w, ".closed = {},\n.takes_int = {},", listed.closed, api.language == Language::C);
    w.between(".enumerators = (const bw_enumerator[]){", "},", |w| {
        for (name, enumerator) in names.enumerators(id).iter().zip(&listed.enumerators) {
            put!(w, "{{{}, (uint64_t){}}},", c::string(name), c::integer(enumerator.value));
        }
        w.line("{0},");
    });
}

fn variant(w: &mut Writer, names: &Naming, id: VariantId) {
    let plan = names.plan;
    let union = Raw(plan).union(id);
    let cases =
        names.cases(id).into_iter().zip(&plan.api.variants[id].cases).zip(&plan.variants[&id]);
    put!(w, ".size = sizeof({union}),");
    w.between(".cases = (bw_case[]){", "},", |w| {
        for (((name, field_names), case), fields) in cases {
            let head = format!("{{{}, {}, (const bw_field[]){{", c::string(name), doc(&case.doc));
            w.between(&head, &format!("}}, {}, NULL}},", fields.len()), |w| {
                for ((name, (source, _)), field) in field_names.iter().zip(&case.fields).zip(fields)
                {
                    let param =
                        Param::input(plan, &field.input, 0).with("name", c::string(name)).finish();
                    put!(
                        w,
                        "{{{param}, offsetof({union}, as.{}.{})}},",
                        field_name(&case.name),
                        field_name(source)
                    );
                }
                w.line("{{0}, 0},");
            });
        }
        w.line("{0},");
    });
}

fn members(w: &mut Writer, names: &Naming, scope: Scope) {
    let (plan, named) = (names.plan, &names.scopes[&scope]);
    let owner = match scope {
        Scope::Class(id) => format!("&{}, NULL", type_symbol(plan, Item::Class(id))),
        _ => format!("NULL, &{}", module_symbol(plan, scope)),
    };
    let mut member = |kind: &str, name: &str, data: String, of_enum: Option<EnumId>| {
        let of_enum = of_enum.filter(|id| plan.api.enums[*id].decl.is_bound());
        let of_enum =
            of_enum.map_or("NULL".into(), |id| format!("&{}", type_symbol(plan, Item::Enum(id))));
        put!(w, "{{BW_{kind}, {owner}, {}, {data}, {of_enum}}},", c::string(name));
    };
    for (extra, name) in &named.extras {
        member(&extra.to_uppercase(), name, "NULL".into(), None);
    }
    for (name, functions) in &named.alone {
        let function = function_symbol(plan, functions[0], Role::Alone);
        member("FUNCTION", name, format!("&{function}"), None);
    }
    let shown = |item| ("SHOWN", format!("&{}.shown", type_symbol(plan, item)), None);
    for (name, found) in &named.members {
        let (kind, data, of_enum) = match &found.entity {
            Entity::Namespace(id) => {
                ("NAMESPACE", format!("&{}", module_symbol(plan, Scope::Namespace(*id))), None)
            }
            Entity::Callable(id) if !is_named(plan.api, *id) => continue,
            Entity::Callable(_) => ("ANY_CALLABLE", "NULL".into(), None),
            Entity::Alias(AliasTarget::Item(Item::Class(id)))
                if plan.callables.contains_key(id) =>
            {
                ("ANY_CALLABLE", "NULL".into(), None)
            }
            Entity::Class(id) => shown(Item::Class(*id)),
            Entity::Enum(id) => shown(Item::Enum(*id)),
            Entity::Variant(id) => shown(Item::Variant(*id)),
            Entity::Alias(AliasTarget::Item(item)) => shown(*item),
            Entity::Alias(target) => ("BUILTIN", c::string(alias_builtin(*target)), None),
            Entity::Enumerator(id, index) => {
                let value = plan.api.enums[*id].enumerators[*index].value;
                ("CONSTANT", constant(&Value::Integer(value)), Some(*id))
            }
            Entity::Constant(id) => {
                let found = &plan.api.constants[*id];
                ("CONSTANT", constant(&found.value), found.of_enum())
            }
            Entity::Overloads(set) => (
                "FUNCTION",
                format!("&{}", function_symbol(plan, set.functions[0], Role::of(set.binding))),
                None,
            ),
            Entity::Property(property) => {
                let kind = if plan.api.variables[property.variable].is_field {
                    "PROPERTY"
                } else {
                    "VARIABLE"
                };
                (kind, format!("&{}", property_symbol(plan, property)), None)
            }
        };
        member(kind, name, data, of_enum);
    }
}
