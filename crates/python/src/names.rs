//! What everything is called in Python.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use bindwright_emit::Names;
use bindwright_model::{ClassId, EnumId, FunctionId, Item, Language, Scope, VariableId, VariantId};
use bindwright_plan::{Binding, Call, Entity, Member, Plan};
use heck::ToSnakeCase;
use indexmap::IndexMap;
use itertools::Itertools;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

/// What the package and its stubs use for themselves.
const INTERNAL: &str = "_native _support _sys _abc _builtins _dataclasses _extensions _typing";
const OF_EXCEPTIONS: &str = "args add_note with_traceback";

/// Whether a module of this name would hide, or be hidden by, a part of Python.
pub fn is_taken(name: &str) -> bool {
    let standard = include_str!("standard_modules.txt");
    is_keyword(name) || standard.split_whitespace().any(|taken| taken == name)
}

/// Whether the type of a callback has a name in the package. Others are just spelled out.
pub(crate) fn is_named(api: &bindwright_model::Api, callback: ClassId) -> bool {
    api.classes[callback].callable.is_some_and(|callable| callable.is_named)
}

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

pub(crate) struct Naming<'a> {
    pub plan: &'a Plan<'a>,
    keep: bool,
    /// Each scope comes after the one around it.
    pub scopes: IndexMap<Scope, NamedScope<'a>>,
    /// Where each namespace and type is.
    paths: HashMap<Item, Path>,
    fields: HashMap<VariableId, String>,
}

pub(crate) struct NamedScope<'a> {
    pub path: Path,
    /// Constructors have no name, and are not here.
    pub members: Vec<(String, &'a Member)>,
    pub declared: HashSet<String>,
    /// What the package adds, and under which name: `Ref`, or a `close` that was displaced.
    pub extras: Vec<(&'static str, String)>,
    /// Each overload of a virtual method, under the name by which it alone is overridden.
    pub alone: Vec<(String, Vec<FunctionId>)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    /// `geo.east`
    pub module: String,
    /// `Outer.Inner`, or nothing for the module itself.
    pub within: String,
}

impl Path {
    /// `Outer.name`
    pub fn qualify(&self, name: &str) -> String {
        if self.within.is_empty() { name.to_owned() } else { format!("{}.{name}", self.within) }
    }
}

fn allocator(also: &'static str) -> Names {
    Names::reserving([KEYWORDS, INTERNAL, also].into_iter().flat_map(|list| list.split(' ')))
}

/// Python mangles names that start with two underscores, and has no `$`.
fn legal(name: &str) -> String {
    let stem = name.trim_start_matches('_').replace('$', "_");
    let is_private = name.starts_with('_') || !stem.starts_with(char::is_alphabetic);
    if is_private { format!("_{stem}") } else { stem }
}

impl<'a> Naming<'a> {
    pub fn new(plan: &'a Plan<'a>, keep: bool) -> Self {
        let mut naming = Self {
            plan,
            keep,
            scopes: IndexMap::new(),
            paths: HashMap::new(),
            fields: HashMap::new(),
        };
        naming.name_scope(Scope::Root, Path { module: plan.name.clone(), within: String::new() });
        naming
    }

    fn convention(&self, name: &str) -> String {
        let underscore = if name.starts_with('_') { "_" } else { "" };
        legal(&if self.keep {
            name.to_owned()
        } else {
            format!("{underscore}{}", name.to_snake_case())
        })
    }

    fn name_scope(&mut self, scope: Scope, path: Path) {
        let plan = self.plan;
        let is_exception =
            matches!(scope, Scope::Class(id) if plan.api.classes[id].exception.is_some());
        let members = plan.members(scope).iter().filter(|member| {
            !matches!(&member.entity, Entity::Overloads(set) if set.binding == Binding::Constructor)
        });
        let wanted = members.map(|member| match &member.entity {
            Entity::Property(property) if plan.api.variables[property.variable].is_constant() => {
                (legal(&member.name), member)
            }
            Entity::Overloads(_) | Entity::Property(_) => (self.convention(&member.name), member),
            _ => (legal(&member.name), member),
        });
        let (wanted, members): (Vec<String>, Vec<&Member>) = wanted.unzip();
        let mut names = allocator(if is_exception { OF_EXCEPTIONS } else { "" });
        let sources = members.iter().map(|member| member.name.as_str()).collect_vec();
        let members = names.take_all(&wanted, &sources).into_iter().zip(members).collect_vec();
        let extras: &[&str] = match scope {
            Scope::Root if plan.api.language == Language::Rust => &["Array", "Panic", "Ref"],
            Scope::Root => &["Array", "Ref"],
            Scope::Class(_) if !is_exception && members.iter().any(|(name, _)| name == "close") => {
                &["close"]
            }
            _ => &[],
        };
        let extras = extras.iter().map(|extra| (*extra, names.take(extra))).collect();
        let alone = self.name_overloads(&members, &mut names);
        let declared = members.iter().map(|(name, _)| name.clone()).collect();
        self.scopes.insert(
            scope,
            NamedScope { path: path.clone(), members: members.clone(), declared, extras, alone },
        );
        for (name, member) in members {
            let inside = Path { module: path.module.clone(), within: path.qualify(&name) };
            let (item, inner, path) = match &member.entity {
                Entity::Namespace(id) => {
                    let path =
                        Path { module: format!("{}.{name}", path.module), within: String::new() };
                    (Item::Namespace(*id), Some(Scope::Namespace(*id)), path)
                }
                Entity::Class(id) => (Item::Class(*id), Some(Scope::Class(*id)), inside),
                Entity::Callable(id) => (Item::Class(*id), None, inside),
                Entity::Enum(id) => (Item::Enum(*id), None, inside),
                Entity::Variant(id) => (Item::Variant(*id), None, inside),
                Entity::Property(property) => {
                    self.fields.insert(property.variable, name);
                    continue;
                }
                _ => continue,
            };
            self.paths.insert(item, path.clone());
            inner.inspect(|inner| self.name_scope(*inner, path));
        }
    }

    fn name_overloads(
        &self,
        members: &[(String, &Member)],
        names: &mut Names,
    ) -> Vec<(String, Vec<FunctionId>)> {
        let (plan, mut alone) = (self.plan, Vec::new());
        for (name, member) in members {
            let Entity::Overloads(set) = &member.entity else { continue };
            let mut suffixed: IndexMap<String, Vec<FunctionId>> = IndexMap::new();
            for &id in &set.functions {
                suffixed.entry(plan.overload_suffix(id)).or_default().push(id);
            }
            for (suffix, functions) in suffixed.iter().filter(|_| suffixed.len() > 1) {
                if functions.iter().any(|id| plan.api.functions[*id].is_virtual()) {
                    let wanted =
                        self.convention(&format!("{}_{suffix}", name.trim_end_matches('_')));
                    alone.push((names.take(&wanted), functions.clone()));
                }
            }
        }
        alone
    }

    /// The name by which one overload of a virtual method is overridden alone.
    pub fn alone(&self, function: FunctionId) -> Option<&str> {
        let scope = self.scopes.get(&self.plan.api.functions[function].decl.scope)?;
        let found = scope.alone.iter().find(|(_, functions)| functions.contains(&function));
        found.map(|(name, _)| name.as_str())
    }

    /// What a subclass may call its override of a method, most specific first.
    pub fn overriding(&self, function: FunctionId) -> Vec<String> {
        let (plan, own) = (self.plan, &self.plan.api.functions[function]);
        let is_alike =
            |ids: &[FunctionId]| ids.iter().any(|id| plan.selector(*id) == plan.selector(function));
        let ancestry = own.receiver.map_or_else(Vec::new, |own| plan.api.ancestry(own.class));
        let scopes = ancestry.iter().filter_map(|class| self.scopes.get(&Scope::Class(*class)));
        let alone = scopes.clone().flat_map(|scope| &scope.alone).filter(|(_, ids)| is_alike(ids));
        let shared = scopes.flat_map(|scope| &scope.members).filter(|(_, member)| {
            matches!(&member.entity, Entity::Overloads(set) if is_alike(&set.functions))
        });
        let names = alone.map(|(name, _)| name).chain(shared.map(|(name, _)| name));
        let names = names.unique().cloned().collect_vec();
        if names.is_empty() { vec![self.convention(own.decl.host_name())] } else { names }
    }

    /// The bases of a class in Python. With several, it has every ancestor in one order that all
    /// classes share, so that Python can always linearise them.
    pub fn bases(&self, class: ClassId) -> Vec<ClassId> {
        let (plan, api) = (self.plan, self.plan.api);
        if plan.classes[&class].upcasts.len() < 2 {
            return Vec::from_iter(plan.base(class));
        }
        let ancestors = api.ancestry(class).into_iter().skip(1);
        let ancestors = ancestors.filter(|base| plan.classes.contains_key(base));
        ancestors.sorted_by_cached_key(|base| (Reverse(api.ancestry(*base).len()), *base)).collect()
    }

    pub fn path(&self, item: Item) -> &Path {
        &self.paths[&item]
    }

    pub fn field(&self, variable: VariableId) -> &str {
        &self.fields[&variable]
    }

    /// The name of each of a call's arguments.
    pub fn params(&self, call: &Call) -> Vec<String> {
        let sources = call.args.iter().map(|arg| arg.name.trim_start_matches('_')).collect_vec();
        let wanted = sources.iter().map(|name| self.convention(name)).collect_vec();
        allocator("self").take_all(&wanted, &sources)
    }

    pub fn enumerators(&self, id: EnumId) -> Vec<String> {
        let sources =
            self.plan.api.enums[id].enumerators.iter().map(|e| e.name.as_str()).collect_vec();
        // `enum` keeps names like `_this_` for itself.
        let public = |name: &&str| {
            legal(if name.ends_with('_') { name.trim_start_matches('_') } else { name })
        };
        allocator("mro _range _closed _combine")
            .take_all(&sources.iter().map(public).collect_vec(), &sources)
    }

    /// The name of each case, and of its fields.
    pub fn cases(&self, id: VariantId) -> Vec<(String, Vec<String>)> {
        let mut names = allocator("");
        let case = |case: &bindwright_model::Case| {
            let sources = case.fields.iter().map(|(name, _)| name.as_str()).collect_vec();
            let wanted = sources.iter().map(|name| self.convention(name)).collect_vec();
            (names.take(&legal(&case.name)), allocator("self").take_all(&wanted, &sources))
        };
        self.plan.api.variants[id].cases.iter().map(case).collect()
    }
}
