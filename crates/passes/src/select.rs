//! Keeps only the names that `--only` gives, and what they need.

use std::collections::{HashMap, HashSet};

use bindwright_model::{Api, Diagnostic, Error, Item, Result, Skip, Type};
use itertools::Itertools;
use wildmatch::WildMatch;

use crate::hints::suggest;
use crate::nearest;

pub(crate) fn run(api: &mut Api, patterns: &[String]) -> Result<()> {
    if patterns.is_empty() {
        return Ok(());
    }
    let items = api.items();
    let names = items.iter().map(|item| api.qualified(*item)).collect_vec();
    let mut named = HashSet::new();
    let mut errors = Vec::new();
    for pattern in patterns {
        let forms = [WildMatch::new(pattern), WildMatch::new(&format!("*::{pattern}"))];
        let matched =
            items.iter().zip(&names).filter(|(_, name)| forms.iter().any(|f| f.matches(name)));
        let matched = matched.map(|(item, _)| *item).collect_vec();
        if matched.is_empty() {
            let error =
                Diagnostic::new(format!("`only` has `{pattern}`, which matches no declaration"));
            errors.push(suggest(error.about(pattern), nearest(pattern, &names)));
        }
        named.extend(matched);
    }
    Error::check(errors)?;

    let members =
        items.iter().filter_map(|item| Some((class_of(api, *item)?, *item))).into_group_map();
    let is_named =
        |item: &&Item| api.lineage(**item).chain(class_of(api, **item)).any(|i| named.contains(&i));
    let mut pending = items.iter().filter(is_named).copied().collect_vec();
    let mut selected = HashSet::new();
    let mut used = HashSet::new();
    while let Some(item) = pending.pop() {
        if selected.insert(item) {
            let types = types_of(api, item);
            used.extend(types.iter().copied());
            pending.extend(types.into_iter().chain(essentials(api, item, &members)));
        }
    }
    // A class that is only needed keeps each member that needs nothing more.
    for class in named.iter().filter_map(|item| class_of(api, *item)) {
        used.remove(&class);
    }
    for item in items {
        let comes_along = matches!(item, Item::Function(_) | Item::Constant(_))
            && class_of(api, item).is_some_and(|class| used.contains(&class));
        if !selected.contains(&item) && !comes_along {
            api.decl_mut(item).reject(Skip::new("`only` does not select it"));
        }
    }
    Ok(())
}

/// The class in which hosts show an item.
fn class_of(api: &Api, item: Item) -> Option<Item> {
    let as_method = match item {
        Item::Function(id) => {
            let function = &api.functions[id];
            let first = function.class_in(bindwright_model::Slot::Param(0));
            function.contract.constructs.or(function.contract.method_name.as_ref().and(first))
        }
        _ => None,
    };
    let owner = api.owner(api.decl(item).scope).filter(|owner| matches!(owner, Item::Class(_)));
    as_method.map(Item::Class).or(owner)
}

fn types_of(api: &Api, item: Item) -> Vec<Item> {
    let types: Vec<&Type> = match item {
        Item::Function(id) => {
            let function = &api.functions[id];
            function.params.iter().map(|param| &param.ty).chain([&function.result]).collect()
        }
        Item::Variant(id) => {
            api.variants[id].cases.iter().flat_map(|case| &case.fields).map(|(_, ty)| ty).collect()
        }
        Item::Variable(id) => vec![&api.variables[id].ty],
        Item::Alias(id) => vec![&api.aliases[id].target],
        Item::Constant(id) => return Vec::from_iter(api.constants[id].of_enum().map(Item::Enum)),
        Item::Class(id) => return api.classes[id].bases.iter().copied().map(Item::Class).collect(),
        _ => Vec::new(),
    };
    let item = |ty: &Type| match ty.innermost() {
        Type::Enum(id) => Some(Item::Enum(*id)),
        Type::Variant(id) => Some(Item::Variant(*id)),
        _ => ty.named_class().map(Item::Class),
    };
    types.into_iter().filter_map(item).collect()
}

/// An item's scope, and what it takes to make, fill and free a class.
fn essentials(api: &Api, item: Item, members: &HashMap<Item, Vec<Item>>) -> Vec<Item> {
    let is_essential = |member: &&Item| match **member {
        Item::Function(id) => {
            let function = &api.functions[id];
            function.is_constructor()
                || function.implicit
                || function.contract.constructs.is_some()
                || function.dispatch.as_ref().is_some_and(|dispatch| dispatch.is_pure)
        }
        Item::Variable(id) => api.variables[id].is_field,
        _ => false,
    };
    let destructor = if let Item::Class(id) = item { api.classes[id].destructor } else { None };
    let members = members.get(&item).into_iter().flatten().filter(is_essential).copied();
    members.chain(api.owner(api.decl(item).scope)).chain(destructor.map(Item::Function)).collect()
}
