//! Finds every public path. Rustdoc gives only the paths of definitions, which are often private.

use std::collections::{HashMap, HashSet};

use bindwright_emit::rust::escape;
use rustdoc_types::{Crate, Id, Item, ItemEnum};

/// One name in one module.
pub(crate) struct Export<'a> {
    pub name: &'a str,
    /// The position of its module's export. The crate itself has none.
    pub parent: Option<usize>,
    /// What it names, or the `use` itself if that leads out of the crate.
    pub item: &'a Item,
    /// `::geo::shapes::Circle`.
    pub path: String,
    /// The position of the item's first export, if this is a further name for it.
    pub repeats: Option<usize>,
}

/// Breadth first, so that an item's first export is its shortest path, and modules come before
/// their members.
pub(crate) fn walk(docs: &Crate) -> Vec<Export<'_>> {
    let Some(root) = docs.index.get(&docs.root) else { return Vec::new() };
    let name = root.name.as_deref().unwrap_or_default();
    let mut exports =
        vec![Export { name, parent: None, item: root, path: join("", name), repeats: None }];
    let mut first = HashMap::from([(root.id, 0)]);
    let mut next = 0;
    while let Some(module) = exports.get(next) {
        if module.repeats.is_none() && matches!(module.item.inner, ItemEnum::Module(_)) {
            let prefix = module.path.clone();
            for (name, item) in names_in(docs, module.item, &mut HashSet::new()) {
                let repeats = first.get(&item.id).copied();
                first.entry(item.id).or_insert(exports.len());
                let path = join(&prefix, name);
                exports.push(Export { name, parent: Some(next), item, path, repeats });
            }
        }
        next += 1;
    }
    exports
}

/// What a glob import of a module or an enum brings in. Globs may form cycles, hence `entered`.
fn names_in<'a>(
    docs: &'a Crate,
    scope: &'a Item,
    entered: &mut HashSet<Id>,
) -> Vec<(&'a str, &'a Item)> {
    let ids = match &scope.inner {
        _ if !entered.insert(scope.id) => return Vec::new(),
        ItemEnum::Module(module) => &module.items,
        ItemEnum::Enum(enumeration) => &enumeration.variants,
        _ => return Vec::new(),
    };
    let (mut names, mut globbed) = (Vec::new(), Vec::new());
    for item in items(docs, ids) {
        match &item.inner {
            ItemEnum::Use(import) => {
                let target = import.id.and_then(|id| docs.index.get(&id));
                match target.filter(|target| target.crate_id == item.crate_id) {
                    Some(target) if import.is_glob => {
                        globbed.extend(names_in(docs, target, entered));
                    }
                    _ if import.name == "_" => {}
                    target => names.push((import.name.as_str(), target.unwrap_or(item))),
                }
            }
            ItemEnum::Module(module) if module.is_stripped => {}
            _ => names.extend(item.name.as_deref().map(|name| (name, item))),
        }
    }
    let key = |(name, item): &(&'a str, &Item)| (*name, is_value(item));
    let mut taken: HashSet<_> = names.iter().map(key).collect();
    names.extend(globbed.into_iter().filter(|entry| taken.insert(key(entry))));
    names
}

/// Values and types have separate namespaces, so one doesn't shadow the other.
fn is_value(item: &Item) -> bool {
    matches!(item.inner, ItemEnum::Function(_) | ItemEnum::Constant { .. } | ItemEnum::Static(_))
}

pub(crate) fn items<'a>(
    docs: &'a Crate,
    ids: impl IntoIterator<Item = &'a Id>,
) -> impl Iterator<Item = &'a Item> {
    ids.into_iter().filter_map(|id| docs.index.get(id))
}

pub(crate) fn join(path: &str, name: &str) -> String {
    format!("{path}::{}", escape(name))
}
