//! Which of a host's methods can be overridden, and which of them override each other.
//!
//! C++ matches an override by its own signature and a host by another, so the two need not agree.
//! A pure method is abstract only where every class below it can make it concrete.

use std::collections::HashMap;

use bindwright_model::{ClassId, FunctionId, Scope};
use bindwright_plan::{Element, Given};
use itertools::Itertools;

use crate::{Back, Flavour, Managed, Method, Named, Surface, function_number};

#[derive(Clone, Debug, Default)]
pub struct Dispatch {
    /// The functions that an override of it stands for: its own, and its const twin. Of the methods
    /// of one function, just one has any.
    pub functions: Vec<FunctionId>,
    /// Whether the library would call an override.
    pub is_open: bool,
    pub is_abstract: bool,
    /// Whether it overrides a method of a generated base, and whether a generated class overrides it.
    pub overrides: bool,
    pub is_overridden: bool,
}

impl Dispatch {
    /// The numbers of its functions, between commas, if it has any.
    pub fn numbers(&self) -> Option<String> {
        let numbers = self.functions.iter().map(|id| function_number(*id)).join(", ");
        Some(numbers).filter(|numbers| !numbers.is_empty())
    }
}

/// A class, and a place among its methods.
type Spot = (ClassId, usize);

impl Managed<'_> {
    /// Whether the library gives an override text that is best left as bytes.
    fn gives_bytes(&self, method: &Method) -> bool {
        let Some(upcall) = self.plan.upcalls.get(&method.call.function) else { return false };
        upcall.given.iter().zip(&method.operands[1..]).any(|(given, operand)| {
            matches!(given, Given::Elements { element: Element::Byte, .. })
                && operand.is_bytes(Flavour::Bytes)
        })
    }

    fn mark_virtuals(&self, class: ClassId, named: &mut Named) {
        let (plan, is_callable) = (self.plan, self.is_callable(class));
        let whole = named.methods.iter_mut().map(|(_, method)| method).filter(|it| it.is_whole());
        for (id, mut methods) in whole.into_group_map_by(|method| method.call.function) {
            let twins = [id].into_iter().chain(self.entries.twins.get(&id).copied());
            let functions = twins.filter(|id| is_callable || plan.selector(*id).is_some());
            let functions = functions.collect_vec();
            if functions.is_empty() {
                continue;
            }
            let wanted =
                if self.gives_bytes(methods[0]) { Flavour::Bytes } else { Flavour::Natural };
            methods.sort_by_key(|it| (it.flavour != wanted, it.flavour != Flavour::Natural));
            let is_open = functions.iter().any(|id| plan.upcalls.contains_key(id));
            let is_pure = plan.api.functions[id].dispatch.as_ref().is_some_and(|it| it.is_pure);
            let is_abstract =
                is_callable || is_open && is_pure && plan.api.classes[class].traits.is_abstract;
            methods[0].dispatch =
                Dispatch { functions, is_open, is_abstract, ..Dispatch::default() };
        }
        named.methods.retain(|(_, method)| !is_callable || method.dispatch.is_abstract);
    }

    fn share_a_selector(&self, a: &[FunctionId], b: &[FunctionId]) -> bool {
        a.iter().cartesian_product(b).any(|(a, b)| self.plan.selector(*a) == self.plan.selector(*b))
    }

    fn can_override(&self, new: &Method, old: &Method) -> bool {
        let results_fit = match (new.back, old.back) {
            (Back::Object { class: new, .. }, Back::Object { class: old, .. }) => {
                self.lineage(new).contains(&old)
            }
            (Back::Text { .. }, Back::Text { .. }) => true,
            (new, old) => new == old,
        };
        results_fit
            && new.declared().map(|it| it.source).eq(old.declared().map(|it| it.source))
            && self.share_a_selector(&new.dispatch.functions, &old.dispatch.functions)
    }
}

impl<'a> Surface<'a> {
    /// The abstract methods that a class has or inherits, each with the class that declares it.
    pub fn abstracts(&self, class: ClassId) -> impl Iterator<Item = (ClassId, &str, &Method<'a>)> {
        self.class(class).abstracts.iter().map(|&(owner, index)| {
            let (name, method) = &self.class(owner).methods[index];
            (owner, name.as_str(), method)
        })
    }

    pub fn class(&self, class: ClassId) -> &Named<'a> {
        &self.scopes[&Scope::Class(class)]
    }

    fn at(&self, (class, index): Spot) -> &Method<'a> {
        &self.class(class).methods[index].1
    }

    fn at_mut(&mut self, (class, index): Spot) -> &mut Method<'a> {
        &mut self.scopes[&Scope::Class(class)].methods[index].1
    }

    pub(crate) fn relate_methods(&mut self) {
        let managed = self.managed;
        let classes = managed.classes().filter(|class| !managed.is_exception(*class)).collect_vec();
        let mut families = Families::default();
        for &class in &classes {
            managed.mark_virtuals(class, &mut self.scopes[&Scope::Class(class)]);
            families.add(self, class);
        }
        // All of a family have one access, which is the widest that any has in the library.
        for (root, members) in families.roots.into_iter().map(|(a, b)| (b, a)).into_group_map() {
            let family = members.into_iter().chain([root]).collect_vec();
            let is_protected = family.iter().all(|spot| self.at(*spot).is_protected);
            family.into_iter().for_each(|spot| self.at_mut(spot).is_protected = is_protected);
        }
        for class in classes {
            let mut abstracts = self.class(class).abstracts.clone();
            abstracts.retain(|spot| self.at(*spot).dispatch.is_abstract);
            self.scopes[&Scope::Class(class)].abstracts = abstracts;
        }
    }

    /// Whether a class has a member of this name that is no method.
    fn obscures(&self, class: ClassId, name: &str) -> bool {
        let named = self.class(class);
        !self.dialect.has_methods_apart()
            && (named.properties.iter().any(|it| it.name == name)
                || named.constants.iter().any(|it| it.name == name)
                || named.types.iter().any(|it| self.path(*it).name() == name))
    }
}

#[derive(Default)]
struct Families {
    /// Each class's methods, by name.
    by_name: HashMap<ClassId, HashMap<String, Vec<usize>>>,
    /// For each method that overrides, the first of its family.
    roots: HashMap<Spot, Spot>,
}

impl Families {
    /// The nearest method of a base that a host would take this one to hide or to override.
    fn inherited(&self, surface: &Surface, (class, index): Spot) -> Option<Spot> {
        let (name, method) = &surface.class(class).methods[index];
        let bases = surface.managed.lineage(class).skip(1);
        let namesakes = bases.take_while(|base| !surface.obscures(*base, name)).flat_map(|base| {
            self.by_name[&base].get(name).into_iter().flatten().map(move |index| (base, *index))
        });
        namesakes
            .into_iter()
            .find(|old| surface.at(*old).key(surface.dialect) == method.key(surface.dialect))
    }

    /// Renames a method that would take the place of one that a host can override, without being
    /// its override.
    fn step_aside(&self, surface: &mut Surface, own @ (class, index): Spot) {
        let displaces = |surface: &Surface| {
            self.inherited(surface, own).is_some_and(|old| {
                let old = surface.at(old);
                old.dispatch.is_open && !surface.managed.can_override(surface.at(own), old)
            })
        };
        let clashes = |surface: &Surface| {
            let (named, key) = (surface.class(class), surface.at(own).key(surface.dialect));
            let name = &named.methods[index].0;
            let namesakes = named.methods.iter().filter(|(other, _)| other == name);
            namesakes.filter(|(_, other)| other.key(surface.dialect) == key).count() > 1
                || surface.obscures(class, name)
                || name == named.path.name()
        };
        let mut is_renamed = false;
        while displaces(surface) || is_renamed && clashes(surface) {
            surface.scopes[&Scope::Class(class)].methods[index].0.push('_');
            is_renamed = true;
        }
    }

    fn add(&mut self, surface: &mut Surface, class: ClassId) {
        let (managed, methods) = (surface.managed, &surface.class(class).methods);
        let spots = (0..methods.len()).map(|index| (class, index)).collect_vec();
        spots.iter().for_each(|own| self.step_aside(surface, *own));
        let names = surface.class(class).methods.iter().map(|(name, _)| name.clone());
        self.by_name.insert(class, names.zip(0..).into_group_map());
        let base = managed.base(class);
        let mut abstracts =
            base.map_or_else(Vec::new, |base| surface.class(base).abstracts.clone());
        for &own in &spots {
            let Some(old) = self.inherited(surface, own) else { continue };
            if managed.can_override(surface.at(own), surface.at(old)) {
                surface.at_mut(own).dispatch.overrides = true;
                surface.at_mut(old).dispatch.is_overridden = true;
                self.roots.insert(own, self.roots.get(&old).copied().unwrap_or(old));
                abstracts.retain(|spot| *spot != old);
            } else {
                surface.at_mut(old).dispatch.is_abstract = false;
            }
        }
        let declared = spots.iter().flat_map(|own| surface.at(*own).dispatch.functions.clone());
        let declared = declared.collect_vec();
        for &spot in &abstracts {
            let (name, method) = &surface.class(spot.0).methods[spot.1];
            let stays = managed.plan.api.classes[class].traits.is_abstract
                && !surface.obscures(class, name)
                && !managed.share_a_selector(&declared, &method.dispatch.functions);
            surface.at_mut(spot).dispatch.is_abstract &= stays;
        }
        abstracts.extend(spots.into_iter().filter(|own| surface.at(*own).dispatch.is_abstract));
        surface.scopes[&Scope::Class(class)].abstracts = abstracts;
    }
}
