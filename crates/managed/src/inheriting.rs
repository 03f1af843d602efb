//! A host's class has one base, and so declares the members of its other bases for itself.

use std::collections::HashSet;

use bindwright_model::{ClassId, FunctionId, Scope};
use bindwright_plan::{Binding, Entity, Property};
use indexmap::IndexMap;

use crate::Managed;

/// The overloads of each name, without the constructors.
pub(crate) type Sets<'a> = IndexMap<(&'a str, Binding), Vec<FunctionId>>;

impl<'a> Managed<'a> {
    /// The bases that a host's class neither inherits from nor has through its own, nearest first.
    pub(crate) fn further_bases(&self, class: ClassId) -> Vec<ClassId> {
        let api = self.plan.api;
        let inherited = self.base(class).map_or_else(Vec::new, |base| api.ancestry(base));
        let bases =
            api.ancestry(class).into_iter().skip(1).filter(|base| !inherited.contains(base));
        bases
            .filter(|base| self.plan.classes.contains_key(base) && !self.is_exception(*base))
            .collect()
    }

    /// The methods and properties that a host declares in a scope.
    pub(crate) fn own_and_lent(&self, scope: Scope) -> (Sets<'a>, Vec<(&'a str, &'a Property)>) {
        let (plan, mut sets, mut properties) = (self.plan, Sets::new(), Vec::new());
        for member in plan.members(scope) {
            match &member.entity {
                Entity::Overloads(set) if set.binding != Binding::Constructor => {
                    sets.entry((&member.name, set.binding)).or_default().extend(&set.functions);
                }
                Entity::Property(property) => properties.push((member.name.as_str(), property)),
                _ => {}
            }
        }
        match scope {
            Scope::Class(class) if self.is_callable(class) => {
                sets.insert(("call", Binding::Method), vec![plan.callables[&class].call.function]);
            }
            Scope::Class(class) if !self.is_exception(class) => {
                self.lend(class, &mut sets, &mut properties);
            }
            _ => {}
        }
        (sets, properties)
    }

    /// A name that is in use keeps its meaning, but every virtual method that the class runs must be
    /// there to override.
    fn lend(
        &self,
        class: ClassId,
        sets: &mut Sets<'a>,
        properties: &mut Vec<(&'a str, &'a Property)>,
    ) {
        let (plan, further) = (self.plan, self.further_bases(class));
        if further.is_empty() {
            return;
        }
        let names = |class| plan.members(Scope::Class(class)).iter().map(|it| it.name.as_str());
        let others = plan.api.ancestry(class).into_iter().filter(|each| !further.contains(each));
        let mut taken: HashSet<_> = others.flat_map(names).collect();
        let slots = plan.subclasses.get(&class).into_iter().flat_map(|subclass| &subclass.slots);
        let run: HashSet<_> = slots.map(|slot| slot.function).collect();
        for base in further {
            for member in plan.members(Scope::Class(base)) {
                let (name, is_free) = (member.name.as_str(), !taken.contains(member.name.as_str()));
                match &member.entity {
                    Entity::Overloads(set) if set.binding == Binding::Method => {
                        for id in set.functions.iter().filter(|id| is_free || run.contains(id)) {
                            sets.entry((name, Binding::Method)).or_default().push(*id);
                        }
                    }
                    Entity::Property(it) if is_free && plan.api.variables[it.variable].is_field => {
                        properties.push((name, it));
                    }
                    _ => {}
                }
            }
            taken.extend(names(base));
        }
    }
}
