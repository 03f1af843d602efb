//! What hosts show in each scope, before any host's naming convention.

use std::collections::HashMap;

use bindwright_model::{
    Api, Callee, ClassId, ConstantId, EnumId, FunctionId, Item, NamespaceId, Scalar, Scope, Type,
    VariableId, VariantId,
};
use indexmap::IndexMap;
use itertools::Itertools;

use crate::{Plan, lower, overloads};

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub entity: Entity,
}

#[derive(Clone, Debug)]
pub enum Entity {
    Namespace(NamespaceId),
    Class(ClassId),
    Callable(ClassId),
    Enum(EnumId),
    Variant(VariantId),
    /// An unscoped enum's enumerator, by its index.
    Enumerator(EnumId, usize),
    Constant(ConstantId),
    Alias(AliasTarget),
    Overloads(Overloads),
    Property(Property),
}

/// Functions under one name, best first.
#[derive(Clone, Debug)]
pub struct Overloads {
    pub binding: Binding,
    pub functions: Vec<FunctionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// A free function or a static method.
    Static,
    /// A method. One with no receiver is a C function, which takes the object first.
    Method,
    Constructor,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub variable: VariableId,
    pub getter: FunctionId,
    pub setter: Option<FunctionId>,
    /// An array's dimensions. Its accessors take an index, which the host checks.
    pub dimensions: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AliasTarget {
    Scalar(Scalar),
    Text,
    Address,
    /// A class, an enum or a variant.
    Item(Item),
}

/// What hosts know the aliased type as. The error completes "it is ...".
pub(crate) fn alias_target(api: &Api, ty: &Type) -> Result<AliasTarget, String> {
    lower::usable(api, ty)?;
    if let Some(class) = ty.object_class().or(ty.as_callback()) {
        return Ok(AliasTarget::Item(Item::Class(class)));
    }
    match ty {
        Type::Scalar(scalar) => Ok(AliasTarget::Scalar(*scalar)),
        Type::Enum(id) => Ok(AliasTarget::Item(Item::Enum(*id))),
        Type::Variant(id) => Ok(AliasTarget::Item(Item::Variant(*id))),
        Type::String | Type::StringView => Ok(AliasTarget::Text),
        _ if ty.is_c_string() => Ok(AliasTarget::Text),
        Type::Pointer(pointer) if *pointer.to == Type::Void => Ok(AliasTarget::Address),
        _ => Err("a type that has no name of its own in a host".into()),
    }
}

/// The library's outermost namespace if it has just one, or else the root. It goes by what is
/// declared, so that skipping something moves nothing else.
pub(crate) fn outermost(api: &Api) -> Scope {
    let outer = |item| api.lineage(item).skip(1).last();
    let in_use = api.items().into_iter().filter(|item| !matches!(item, Item::Unbound(_)));
    let namespaces = in_use.filter_map(|item| match outer(item) {
        Some(Item::Namespace(id)) => Some(id),
        _ => None,
    });
    namespaces.unique().exactly_one().map_or(Scope::Root, Scope::Namespace)
}

pub(crate) fn gather(plan: &Plan) -> HashMap<Scope, Vec<Member>> {
    let api = plan.api;
    let mut scopes: HashMap<Scope, Vec<Member>> = HashMap::new();
    let mut add = |scope, name: &str, entity| {
        let member = Member { name: name.to_owned(), entity };
        scopes.entry(plan.host_scope(scope)).or_default().push(member);
    };
    // What is protected comes last, and so displaces no public name.
    for item in api.items().into_iter().sorted_by_key(|item| api.decl(*item).is_protected) {
        let decl = api.decl(item);
        if let Some(entity) = entity(plan, item).filter(|_| decl.is_bound()) {
            add(decl.scope, decl.host_name(), entity);
        }
    }
    for (id, unscoped) in api.enums.iter().filter(|(_, e)| e.decl.is_bound() && !e.scoped) {
        for (index, enumerator) in unscoped.enumerators.iter().enumerate() {
            add(unscoped.decl.scope, &enumerator.name, Entity::Enumerator(id, index));
        }
    }
    for ((scope, name, binding), mut functions) in overload_sets(plan) {
        overloads::rank(plan, &mut functions);
        for (suffix, functions) in overloads::part(plan, functions) {
            let (name, binding) = match (suffix, binding) {
                (None, _) => (name.to_owned(), binding),
                // A subclass has no way to call a factory as its constructor.
                (Some(_), _) if plan.calls[&functions[0]].is_only_derived => continue,
                (Some(suffix), Binding::Constructor) => (format!("new_{suffix}"), Binding::Static),
                (Some(suffix), _) => (format!("{name}_{suffix}"), binding),
            };
            add(scope, &name, Entity::Overloads(Overloads { binding, functions }));
        }
    }
    // Innermost first, so that a namespace with only empty ones inside is empty too.
    for (id, namespace) in api.namespaces.iter().rev() {
        let scope = Scope::Namespace(id);
        if scopes.contains_key(&scope) {
            let name = namespace.decl.host_name().to_owned();
            let members = scopes.entry(plan.host_scope(namespace.decl.scope)).or_default();
            members.insert(0, Member { name, entity: Entity::Namespace(id) });
        }
    }
    scopes
}

fn entity(plan: &Plan, item: Item) -> Option<Entity> {
    let api = plan.api;
    Some(match item {
        Item::Class(id) if api.classes[id].callable.is_some() => {
            plan.callables.get(&id).map(|_| Entity::Callable(id))?
        }
        Item::Class(id) => Entity::Class(id),
        Item::Enum(id) => Entity::Enum(id),
        Item::Variant(id) => Entity::Variant(id),
        Item::Constant(id) => Entity::Constant(id),
        Item::Alias(id) => {
            let alias = &api.aliases[id];
            let target = alias_target(api, &alias.target).ok()?;
            let is_lost = |id| !plan.classes.contains_key(&id);
            if matches!(target, AliasTarget::Item(Item::Class(id)) if is_lost(id)) {
                return None;
            }
            // `using ns::Point` at global scope names what hosts already have there.
            if matches!(target, AliasTarget::Item(named) if plan.path(named) == plan.path(item)) {
                return None;
            }
            Entity::Alias(target)
        }
        Item::Variable(id) => {
            let variable = &api.variables[id];
            let planned = |accessor: Option<_>| accessor.filter(|id| plan.calls.contains_key(id));
            Entity::Property(Property {
                variable: id,
                getter: planned(variable.getter)?,
                setter: planned(variable.setter),
                dimensions: variable.shape().0,
            })
        }
        Item::Namespace(_) | Item::Function(_) | Item::Unbound(_) => return None,
    })
}

type OverloadSets<'a> = IndexMap<(Scope, &'a str, Binding), Vec<FunctionId>>;

fn overload_sets<'a>(plan: &Plan<'a>) -> OverloadSets<'a> {
    let mut sets = OverloadSets::new();
    for &id in plan.calls.keys().sorted_by_key(|id| plan.api.functions[**id].decl.is_protected) {
        let function = &plan.api.functions[id];
        let mut add = |scope, name, binding| {
            sets.entry((plan.host_scope(scope), name, binding)).or_default().push(id);
        };
        let (scope, name) = (function.decl.scope, function.decl.host_name());
        match function.callee {
            Callee::Named if function.receiver.is_some() => add(scope, name, Binding::Method),
            Callee::Named => add(scope, name, Binding::Static),
            Callee::Copy if function.implicit => {}
            _ if function.is_constructor()
                && function.decl.rename.is_some()
                && !plan.calls[&id].is_only_derived =>
            {
                add(scope, name, Binding::Static);
            }
            Callee::Constructor { .. } | Callee::Copy => add(scope, "", Binding::Constructor),
            Callee::Read(_) | Callee::Write(_) | Callee::Invoke => {}
        }
        if let Some(class) = function.contract.constructs {
            add(Scope::Class(class), "", Binding::Constructor);
        }
        if let Some(name) = &function.contract.method_name
            && let Some(crate::Input::Object { object, .. }) =
                plan.calls[&id].args.first().map(|arg| &arg.input)
        {
            add(Scope::Class(object.class), name, Binding::Method);
        }
    }
    sets
}

impl Plan<'_> {
    /// A class's constructors, best first.
    pub fn constructors(&self, class: ClassId) -> Option<&Overloads> {
        self.members(Scope::Class(class)).iter().find_map(|member| match &member.entity {
            Entity::Overloads(set) if set.binding == Binding::Constructor => Some(set),
            _ => None,
        })
    }

    /// The fields that a host's constructor may set, for a class that has only the default one.
    pub fn initializers(&self, class: ClassId) -> Vec<&Property> {
        let only_default = self
            .constructors(class)
            .is_some_and(|set| set.functions.iter().all(|id| self.calls[id].args.is_empty()));
        let class_itself = &self.api.classes[class];
        if !only_default
            || !class_itself.traits.aggregate
            || class_itself.is_handle
            || self.derived(class).is_some()
        {
            return Vec::new();
        }
        let mut fields = self.base(class).map_or_else(Vec::new, |base| self.initializers(base));
        let own = self.members(Scope::Class(class)).iter().filter_map(|m| match &m.entity {
            Entity::Property(property) => Some(property),
            _ => None,
        });
        let variable = |property: &Property| &self.api.variables[property.variable];
        fields.retain(|old| own.clone().all(|p| variable(p).decl.name != variable(old).decl.name));
        fields.extend(own.filter(|p| variable(p).is_field && p.setter.is_some()));
        fields
    }
}
