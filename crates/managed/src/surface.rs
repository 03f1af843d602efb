//! Everything that a host shows, under the names that it has there.

use std::collections::{HashMap, HashSet};

use bindwright_emit::Names;
use bindwright_model::{
    Callee, ClassId, EnumId, FunctionId, Item, Scope, Type, Value, VariableId, VariantId,
};
use bindwright_plan::{AliasTarget, Binding, Entity, Input, MOST_PARAMS, Member, Property};
use indexmap::IndexMap;
use itertools::Itertools;

use crate::inheriting::Sets;
use crate::{Back, Dialect, Flavour, Managed, Method, Path, Place, Role};

pub struct Surface<'a> {
    pub managed: &'a Managed<'a>,
    pub(crate) dialect: &'a dyn Dialect,
    pub scopes: IndexMap<Scope, Named<'a>>,
    paths: HashMap<Item, Path>,
    /// The classes that some call would make a temporary of.
    convertible: HashSet<ClassId>,
}

/// A namespace or a class.
#[derive(Default)]
pub struct Named<'a> {
    pub path: Path,
    pub types: Vec<Item>,
    /// What the bindings add, and under which name.
    pub extras: HashMap<&'static str, String>,
    pub constants: Vec<Constant<'a>>,
    pub constructors: Vec<Method<'a>>,
    pub methods: Vec<(String, Method<'a>)>,
    pub properties: Vec<Accessors<'a>>,
    /// The bases that a class doesn't inherit from in the host, with the method that gives each.
    pub further_bases: Vec<(String, ClassId)>,
    /// Each abstract method that it has or inherits, by its class and its place among the methods.
    pub(crate) abstracts: Vec<(ClassId, usize)>,
    /// The names that a further method can't have.
    pub names: Names,
}

impl Named<'_> {
    /// Whether a host's subclass must override something, and the library's objects need a class
    /// that does.
    pub fn is_abstract(&self) -> bool {
        !self.abstracts.is_empty()
    }

    /// What errors call a member.
    pub fn qualified(&self, name: &str) -> String {
        self.path.types.last().map_or(name.to_owned(), |class| format!("{class}.{name}"))
    }
}

pub struct Constant<'a> {
    pub name: String,
    pub doc: &'a str,
    pub value: Value,
    pub ty: Type,
}

pub struct Accessors<'a> {
    pub name: String,
    pub variable: VariableId,
    pub dimensions: &'a [u64],
    pub getter: Method<'a>,
    /// The natural one is first.
    pub setters: Vec<Method<'a>>,
}

impl<'a> Surface<'a> {
    pub fn new(managed: &'a Managed<'a>, dialect: &'a dyn Dialect) -> Self {
        let calls = managed.plan.calls.values();
        let calls =
            calls.filter(|call| managed.plan.api.functions[call.function].callee != Callee::Copy);
        let convertible = calls.flat_map(|call| &call.args).filter_map(|arg| match arg.input {
            Input::Object { object, convertible: true } => Some(object.class),
            _ => None,
        });
        let (scopes, paths, convertible) = (IndexMap::new(), HashMap::new(), convertible.collect());
        let mut surface = Self { managed, dialect, scopes, paths, convertible };
        surface.name_scope(Scope::Root, Path::default());
        surface.relate_methods();
        surface
    }

    pub fn path(&self, item: Item) -> &Path {
        &self.paths[&item]
    }

    /// The name of a type that the bindings add to the module.
    pub fn extra(&self, name: &str) -> &str {
        &self.scopes[&Scope::Root].extras[name]
    }

    fn name_scope(&mut self, scope: Scope, path: Path) {
        let (dialect, members) = (self.dialect, self.managed.plan.members(scope));
        let place = if let Scope::Class(id) = scope { Place::Class(id) } else { Place::Namespace };
        let mut named =
            Named { names: dialect.allocator(place, &path.types), path, ..Named::default() };
        let inner = self.name_types(members, &mut named);
        if place == Place::Namespace {
            let extras = ["Functions"].into_iter().chain(dialect.extras(scope == Scope::Root));
            named.extras = extras.map(|extra| (extra, named.names.take(extra))).collect();
            named.names = dialect.allocator(Place::Functions, &[named.extras["Functions"].clone()]);
        }
        let of_methods =
            dialect.has_methods_apart().then(|| dialect.allocator(Place::Methods, &[]));
        let mut of_others = of_methods.map(|names| std::mem::replace(&mut named.names, names));
        let (sets, properties) = self.managed.own_and_lent(scope);
        self.name_methods(scope, sets, &mut named);
        named.constants = self.constants(members, of_others.as_mut().unwrap_or(&mut named.names));
        self.name_properties(&properties, &mut named);
        if let Scope::Class(id) = scope {
            self.name_further_bases(id, &mut named);
        }
        self.scopes.insert(scope, named);
        inner.into_iter().for_each(|(scope, path)| self.name_scope(scope, path));
    }

    /// Gives the scopes inside.
    fn name_types(&mut self, members: &'a [Member], named: &mut Named) -> Vec<(Scope, Path)> {
        let aliases = members.iter().filter_map(|member| match member.entity {
            Entity::Alias(AliasTarget::Item(item)) => Some((item, member.name.as_str())),
            _ => None,
        });
        let aliases = aliases.into_group_map();
        let declared = members.iter().filter_map(|member| {
            let item = match member.entity {
                Entity::Namespace(id) => Item::Namespace(id),
                Entity::Class(id) | Entity::Callable(id) => Item::Class(id),
                Entity::Enum(id) => Item::Enum(id),
                Entity::Variant(id) => Item::Variant(id),
                _ => return None,
            };
            let is_renamed = self.managed.plan.api.decl(item).rename.is_some();
            let mut aliases = aliases.get(&item).into_iter().flatten().copied();
            let plainer = aliases.find(|alias| !is_renamed && is_tag_of(&member.name, alias));
            Some((item, plainer.unwrap_or(&member.name)))
        });
        let (items, sources): (Vec<Item>, Vec<&str>) = declared.unzip();
        let role = |item: &Item| {
            if matches!(item, Item::Namespace(_)) { Role::Namespace } else { Role::Type }
        };
        let wanted =
            items.iter().zip(&sources).map(|(item, name)| self.dialect.spell(role(item), name));
        let given = named.names.take_all(&wanted.collect_vec(), &sources);
        let mut inner = Vec::new();
        for (item, name) in items.into_iter().zip(given) {
            if let Item::Namespace(id) = item {
                let namespaces = named.path.namespaces.iter().cloned().chain([name]).collect();
                inner.push((Scope::Namespace(id), Path { namespaces, types: Vec::new() }));
                continue;
            }
            let path = named.path.with_type(&name);
            if let Item::Class(id) = item {
                inner.push((Scope::Class(id), path.clone()));
            }
            named.types.push(item);
            self.paths.insert(item, path);
        }
        inner
    }

    fn name_methods(&self, scope: Scope, mut sets: Sets<'a>, named: &mut Named<'a>) {
        let managed = self.managed;
        sets.insert(("new", Binding::Constructor), self.constructors(scope));
        let mut groups: Vec<(String, Vec<Method>)> = Vec::new();
        for ((name, binding), functions) in sets {
            let mut by_suffix: IndexMap<_, Vec<_>> = IndexMap::new();
            for (suffix, method) in managed.overloads(self.dialect, &functions, binding) {
                by_suffix.entry(suffix).or_default().push(method);
            }
            for (suffix, mut methods) in by_suffix {
                match suffix {
                    None if binding == Binding::Constructor => named.constructors = methods,
                    None => groups.push((name.to_owned(), methods)),
                    // A subclass has no way to call a factory as its constructor.
                    Some(_) if methods[0].call.is_only_derived => {}
                    Some(suffix) => {
                        let factories =
                            methods.iter_mut().filter(|m| m.binding == Binding::Constructor);
                        factories.for_each(|method| method.binding = Binding::Static);
                        groups.push((format!("{name}_{suffix}"), methods));
                    }
                }
            }
        }
        let sources = groups.iter().map(|(name, _)| name.as_str()).collect_vec();
        let given = self.dialect.name_all(&mut named.names, Role::Function, &sources);
        for (name, (_, methods)) in given.into_iter().zip(groups) {
            named.methods.extend(methods.into_iter().map(|method| (name.clone(), method)));
        }
    }

    /// With the copy constructor, even if the source leaves that unwritten.
    fn constructors(&self, scope: Scope) -> Vec<FunctionId> {
        let (plan, Scope::Class(class)) = (self.managed.plan, scope) else { return Vec::new() };
        let declared = plan.constructors(class).into_iter().flat_map(|set| &set.functions);
        let copy = plan.classes[&class].copy.filter(|_| !self.managed.is_callable(class));
        declared.chain(&copy).copied().unique().collect()
    }

    fn constants(&self, members: &'a [Member], names: &mut Names) -> Vec<Constant<'a>> {
        let (api, dialect) = (self.managed.plan.api, self.dialect);
        let constants = members.iter().filter_map(|member| {
            let (doc, value, ty) = match member.entity {
                Entity::Constant(id) => {
                    let constant = &api.constants[id];
                    let ty = match constant.of_enum() {
                        Some(of) if !api.enums[of].decl.is_bound() => Type::Void,
                        _ => constant.ty.clone(),
                    };
                    (&constant.decl.doc, constant.value.clone(), ty)
                }
                Entity::Enumerator(id, index) => {
                    let enumerator = &api.enums[id].enumerators[index];
                    (&enumerator.doc, Value::Integer(enumerator.value), Type::Enum(id))
                }
                _ => return None,
            };
            Some(Constant { name: member.name.clone(), doc, value, ty })
        });
        let constants = constants.collect_vec();
        let sources = constants.iter().map(|constant| constant.name.as_str()).collect_vec();
        let given = dialect.name_all(names, Role::Constant, &sources);
        constants
            .into_iter()
            .zip(given)
            .map(|(constant, name)| Constant { name, ..constant })
            .collect()
    }

    fn name_properties(&self, properties: &[(&str, &'a Property)], named: &mut Named<'a>) {
        let (api, dialect) = (self.managed.plan.api, self.dialect);
        let methods: HashSet<_> = named.methods.iter().map(|(name, _)| name.clone()).collect();
        for (source, property) in properties {
            let is_constant = api.variables[property.variable].is_constant();
            let mut name =
                dialect.spell(if is_constant { Role::Constant } else { Role::Property }, source);
            while dialect.companions(&name).iter().any(|other| methods.contains(other)) {
                name.push('_');
            }
            named.properties.push(self.accessors(named.names.take(&name), property));
        }
    }

    fn accessors(&self, name: String, property: &'a Property) -> Accessors<'a> {
        let is_field = self.managed.plan.api.variables[property.variable].is_field;
        let binding = if is_field { Binding::Method } else { Binding::Static };
        let methods = |id| self.managed.methods(self.dialect, id, binding);
        Accessors {
            name,
            variable: property.variable,
            dimensions: &property.dimensions,
            getter: methods(property.getter).swap_remove(0),
            setters: property.setter.map_or_else(Vec::new, methods),
        }
    }

    fn name_further_bases(&self, class: ClassId, named: &mut Named) {
        for base in self.managed.further_bases(class) {
            let name = format!("as_{}", self.managed.plan.api.classes[base].decl.host_name());
            let name = named.names.take(&self.dialect.spell(Role::Function, &name));
            named.further_bases.push((name, base));
        }
    }

    /// The constructors that may convert one argument unasked.
    pub fn conversions(&self, class: ClassId) -> impl Iterator<Item = &Method<'a>> {
        let converting = &self.managed.plan.classes[&class].conversions;
        let is_wanted = self.convertible.contains(&class);
        self.scopes[&Scope::Class(class)].constructors.iter().filter(move |method| {
            is_wanted
                && converting.contains(&method.call.function)
                && !method.is_protected
                && method.given().count() == 1
                && method.flavour == Flavour::Natural
        })
    }

    /// The fields that an aggregate's constructor takes, each with its parameter's name.
    pub fn initializers(&self, class: ClassId) -> Vec<(String, &Accessors<'a>)> {
        let plan = self.managed.plan;
        // One member of a union would overwrite another.
        let fields = plan.initializers(class).into_iter().filter(|field| {
            field.dimensions.is_empty() && !plan.api.variables[field.variable].in_union
        });
        let mut names = self.dialect.allocator(Place::Params, &[]);
        let found = fields.filter_map(|field| {
            let decl = &plan.api.variables[field.variable].decl;
            let properties = &self.scopes[&decl.scope].properties;
            let accessors = properties.iter().find(|each| each.variable == field.variable)?;
            Some((names.take(&self.dialect.spell(Role::Param, decl.host_name())), accessors))
        });
        let found = found.collect_vec();
        let key =
            found.iter().flat_map(|(_, field)| field.setters[0].key(self.dialect)).collect_vec();
        let constructors = &self.scopes[&Scope::Class(class)].constructors;
        let is_taken = constructors.iter().any(|constructor| constructor.key(self.dialect) == key);
        if is_taken || found.len() > MOST_PARAMS { Vec::new() } else { found }
    }

    pub fn enumerators(&self, id: EnumId) -> Vec<String> {
        let sources = self.managed.plan.api.enums[id]
            .enumerators
            .iter()
            .map(|e| e.name.as_str())
            .collect_vec();
        self.dialect.name_all(
            &mut self.dialect.allocator(Place::Enum, &[]),
            Role::Constant,
            &sources,
        )
    }

    /// The name of each case, and the name and form of each of its fields, which have this role.
    pub fn cases(&self, id: VariantId, role: Role) -> Vec<(String, Vec<(String, Back)>)> {
        let plan = self.managed.plan;
        let (dialect, cases) = (self.dialect, &self.managed.plan.api.variants[id].cases);
        let mut names = dialect.allocator(Place::Case, &self.path(Item::Variant(id)).types);
        let own = cases
            .iter()
            .map(|case| names.take(&dialect.spell(Role::Type, &case.name)))
            .collect_vec();
        let fields = cases.iter().zip(&plan.variants[&id]).map(|(case, fields)| {
            let sources = case.fields.iter().map(|(name, _)| name.as_str()).collect_vec();
            let names = dialect.name_all(&mut dialect.allocator(Place::Case, &own), role, &sources);
            names
                .into_iter()
                .zip(fields.iter().map(|field| Back::new(plan, &field.output)))
                .collect()
        });
        own.iter().cloned().zip(fields).collect()
    }

    /// The name of every type, however deeply it is nested, as often as it occurs.
    pub fn type_names(&self) -> Vec<String> {
        let declared = self.paths.values().map(|path| path.name().to_owned());
        let extras = self.scopes.values().flat_map(|named| named.extras.values().cloned());
        let variants = self.managed.plan.variants.keys();
        let cases = variants.flat_map(|id| self.cases(*id, Role::Param)).map(|(name, _)| name);
        declared.chain(extras).chain(cases).collect()
    }
}

/// Whether a struct's name is only the tag of a `typedef`, as `_xmlDoc` and `z_stream_s` are. Hosts
/// have no aliases, and so show the name that programs use.
fn is_tag_of(name: &str, alias: &str) -> bool {
    let Some((before, after)) = name.split_once(alias) else { return false };
    ["", "_", "__", "tag", "tag_", "s_"].contains(&before)
        && ["", "_", "_s", "_t", "_st", "_struct", "_tag", "_e", "_u", "Rec", "Rec_"]
            .contains(&after)
}
