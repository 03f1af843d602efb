//! Works out who owns, borrows, keeps and destroys what. Each rule is one file.

mod adoptions;
mod borrows;
mod copies;
mod displacements;
mod evidence;
mod keeps;
mod kills;
mod sharing;

use std::collections::{HashMap, HashSet};

use bindwright_model::{
    Api, ClassId, Contract, Effect, Function, Indirection, Key, Language, Role, Skip, Slot, Type,
};
use itertools::Itertools;

use crate::conventions::{Action, CREATE, Vocabulary, is_free};
use crate::hints::{Hints, Settled};
use crate::reach::Reach;
use crate::words::Words;

/// What is known of the whole API.
struct Library<'a> {
    api: &'a Api,
    reach: Reach,
    vocabulary: Vocabulary,
    /// The classes of which some function makes an object and returns a bare pointer.
    made_by_factory: HashSet<ClassId>,
    /// The classes that some method returns by value.
    given_by_value: HashSet<ClassId>,
    /// For each class, those that derive from it, however distantly.
    derived: HashMap<ClassId, Vec<ClassId>>,
    /// For each class, the classes of what can be borrowed from it, and whether under a key.
    lends: HashMap<ClassId, HashSet<(ClassId, bool)>>,
}

/// One function under study.
struct Study<'a> {
    library: &'a Library<'a>,
    api: &'a Api,
    function: &'a Function,
    hints: &'a Settled,
    /// Its name, without the prefix that a free function has for its object.
    name: Words,
    /// The object that it acts on: the receiver, or a free function's first argument.
    subject: Option<Object>,
    contract: Contract,
}

/// An object that is passed by pointer or reference.
#[derive(Clone, Copy)]
struct Object {
    slot: Slot,
    class: ClassId,
    mutable: bool,
}

pub(crate) fn run(api: &mut Api, hints: &Hints) {
    let library = Library::new(api);
    let study = |id| {
        let mut study = Study::new(&library, &api.functions[id], hints.of(id));
        study.moves();
        if api.language != Language::Rust {
            study.kills();
            study.keeps();
            study.shares();
        }
        study.borrows();
        study.spends();
        (id, study.danger(), study.contract)
    };
    let findings: Vec<_> = api.bound_functions().into_iter().map(study).collect();
    for (id, danger, contract) in findings {
        api.functions[id].contract = contract;
        if let Some(skip) = danger {
            api.functions[id].decl.reject(skip);
        }
    }
}

impl<'a> Library<'a> {
    fn new(api: &'a Api) -> Self {
        let mut made_by_factory = HashSet::new();
        let mut given_by_value = HashSet::new();
        let mut lends: HashMap<_, HashSet<_>> = HashMap::new();
        for function in api.functions.values() {
            let Some(result) = function.result.object_class() else { continue };
            if function.result.as_raw_pointer().is_some()
                && Action::find(function, CREATE).is_some()
            {
                made_by_factory.insert(result);
            }
            if function.receiver.is_some() && function.result == Type::Class(result) {
                given_by_value.insert(result);
            }
            let is_lent = function.contract.owned.is_empty() && !function.result.is_shared();
            if let Some(giver) = objects(function).first().filter(|_| is_lent) {
                lends
                    .entry(giver.class)
                    .or_default()
                    .insert((result, selector(function).is_some()));
            }
        }
        let lineage = |id| api.ancestry(id).into_iter().skip(1).map(move |base| (base, id));
        Self {
            api,
            derived: api.class_ids().into_iter().flat_map(lineage).into_group_map(),
            reach: Reach::default(),
            vocabulary: Vocabulary::new(api),
            made_by_factory,
            given_by_value,
            lends,
        }
    }

    fn has_pointers(&self, class: ClassId) -> bool {
        self.reach.within(self.api, class).has_pointers()
    }

    /// Whether two classes have a base in common, as the nodes of a tree do.
    fn are_kin(&self, a: ClassId, b: ClassId) -> bool {
        let ancestry = self.api.ancestry(a);
        self.api.ancestry(b).iter().any(|class| ancestry.contains(class))
    }

    /// Whether a class is a view: it has pointers, and frees nothing.
    fn is_view(&self, class: ClassId) -> bool {
        self.has_pointers(class) && self.api.classes[class].traits.trivially_destructible
    }

    /// A view whose bytes a host can have, as it can't a handle's.
    fn is_host_view(&self, class: ClassId) -> bool {
        self.is_view(class) && !self.api.classes[class].is_handle
    }

    /// A view that methods give by value, and so stands for something of the library's.
    fn is_lent_view(&self, class: ClassId) -> bool {
        self.is_view(class) && self.given_by_value.contains(&class)
    }

    /// Whether one class has a field that can point at an object of another.
    fn can_point_at(&self, class: ClassId, target: ClassId) -> bool {
        let ancestry = self.api.ancestry(target);
        self.reach.within(self.api, class).targets().any(|field| ancestry.contains(&field))
    }

    fn lent_by(&self, class: ClassId) -> impl Iterator<Item = (ClassId, bool)> {
        self.api
            .ancestry(class)
            .into_iter()
            .flat_map(|class| self.lends.get(&class))
            .flatten()
            .copied()
    }
}

fn objects(function: &Function) -> Vec<Object> {
    let receiver = function.receiver.map(|r| Object {
        slot: Slot::Receiver,
        class: r.class,
        mutable: r.mutable,
    });
    let params = function.params.iter().enumerate().filter(|(_, param)| param.role == Role::Plain);
    let params = params.filter_map(|(index, param)| {
        let (class, mutable) = param.ty.pointee_class()?;
        Some(Object { slot: Slot::Param(index), class, mutable })
    });
    receiver.into_iter().chain(params).collect()
}

fn is_moved_from(function: &Function, slot: Slot) -> bool {
    let Slot::Param(index) = slot else { return false };
    function.params[index].ty.as_pointer().is_some_and(|p| p.form == Indirection::RvalueReference)
}

/// What names one of an object's children for good. An index doesn't, since children shift.
fn key(function: &Function) -> Option<Key> {
    let index = selector(function)?;
    let param = &function.params[index];
    let is_index = param.ty.innermost().as_integer().is_some()
        && (Words::of(&param.name).has("index idx i pos position n row column")
            || Words::of(&function.decl.name).has("at nth index"));
    (!is_index).then_some(Key::Param(index))
}

/// The first parameter that could pick out one of an object's children.
fn selector(function: &Function) -> Option<usize> {
    let index = function.params.iter().position(|param| {
        let value = param
            .ty
            .as_pointer()
            .filter(|p| !p.is_raw() && !p.mutable)
            .map_or(&param.ty, |p| &p.to);
        let is_text = param.ty.is_c_string() || matches!(value, Type::String | Type::StringView);
        is_text
            || param.role == Role::Plain
                && (value.as_integer().is_some() || matches!(value, Type::Enum(_)))
    });
    index.filter(|_| function.accessed().is_none())
}

impl<'a> Study<'a> {
    fn new(library: &'a Library, function: &'a Function, hints: &'a Settled) -> Self {
        let acts_on = |object: &Object| {
            object.slot == Slot::Receiver || object.slot == Slot::Param(0) && is_free(function)
        };
        let subject = objects(function).into_iter().find(acts_on);
        let name = match subject.filter(|subject| subject.slot != Slot::Receiver) {
            Some(subject) => library.vocabulary.short_name(function, subject.class),
            None => Words::of(&function.decl.name),
        };
        let mut contract = function.contract.clone();
        if let Some(owned) = &hints.owned {
            contract.owned.clone_from(owned);
        }
        Self { library, api: library.api, function, hints, name, subject, contract }
    }

    /// Ownership passes with a unique pointer, or where a hint says so.
    fn moves(&mut self) {
        let params = self.function.params.iter().enumerate();
        let unique = params.filter(|(_, param)| param.ty.is_unique());
        let mut taken: Vec<Slot> = unique.map(|(index, _)| Slot::Param(index)).collect();
        taken.extend(
            self.hints
                .takes
                .iter()
                .flatten()
                .filter(|slot| !taken.contains(slot))
                .collect::<Vec<_>>(),
        );
        for subject in taken {
            let is_new = self.function.class_in(Slot::Result).is_some()
                && self.function.result.as_pointer().is_none();
            let holder = self.subject.map(|object| object.slot).filter(|slot| *slot != subject);
            let holder = holder.unwrap_or(if is_new { Slot::Result } else { Slot::Module });
            if self.api.language != Language::Rust {
                self.contract.effects.push(Effect::PassOn { holder, subject });
                if self
                    .function
                    .class_in(subject)
                    .is_some_and(|c| self.api.classes[c].traits.polymorphic)
                {
                    self.share(subject);
                }
            }
            self.contract.effects.push(Effect::Move { subject });
        }
    }

    /// An object that can only be moved is empty afterwards, and its methods rarely allow for that.
    /// This comes last, since its pointers must be passed on first.
    fn spends(&mut self) {
        for Object { slot: subject, class, .. } in objects(self.function) {
            if is_moved_from(self.function, subject) && !self.api.classes[class].traits.copyable {
                self.contract.effects.push(Effect::Spend { subject });
            }
        }
    }

    /// Whether the callee takes or destroys what is in this slot.
    fn consumes(&self, slot: Slot) -> bool {
        self.contract.effects.iter().any(|effect| {
            matches!(effect, Effect::Move { subject } | Effect::Destroy { subject, .. } if *subject == slot)
        })
    }

    /// Why no guess makes the call safe.
    fn danger(&self) -> Option<Skip> {
        if self.gives_up_ownership() {
            let skip = Skip::new("it seems to give up ownership of its result, which would leak");
            return Some(skip.with_hint("owned = [\"return\"]"));
        }
        let skip = || Skip::new("it seems to free text, of which a host has only copies");
        self.frees_text().then(|| skip().with_hint("destroys = []"))
    }

    fn frees_text(&self) -> bool {
        is_free(self.function)
            && matches!(&self.function.params[..], [only] if only.ty.is_c_string())
            && self.function.result == Type::Void
            && Action::find(self.function, "free dealloc").is_some()
            && self.hints.destroys.is_none()
    }

    fn gives_up_ownership(&self) -> bool {
        self.function.receiver.is_some()
            && self.function.accessed().is_none()
            && self.name.is("release")
            && self.function.params.is_empty()
            && self.function.result.as_raw_pointer().is_some()
            && self.hints.owned.is_none()
    }
}
