//! What a call destroys, by its name. A wrong guess only raises.

use bindwright_model::{Callee, ClassId, Effect, Key, Slot, Type};
use itertools::Itertools;

use super::{Object, Study, key, objects, selector};
use crate::conventions::{Action, DESTROY, REMOVE, out_class};
use crate::words::Words;

impl Study<'_> {
    pub(super) fn kills(&mut self) {
        let function = self.function;
        let verbs = [DESTROY[0], DESTROY[1], REMOVE].join(" ");
        let action = Action::find(function, &verbs).filter(|_| function.callee == Callee::Named);
        let victims = match (&self.hints.destroys, &action) {
            (Some(slots), _) => slots.iter().map(|slot| (*slot, true)).collect(),
            (None, _) if self.is_destructor() => vec![(Slot::Param(0), true)],
            (None, Some(action)) => self.victims(action),
            (None, None) => Vec::new(),
        };
        for &(subject, even_owned) in &victims {
            if self.consumes(subject) {
                continue;
            }
            self.contract.effects.push(Effect::Destroy { subject, even_owned });
            if self.hints.destroys.is_none() {
                let unless = if even_owned { "" } else { ", unless the host owns it" };
                let reason = format!("it destroys {}{unless}", function.describe(subject));
                self.contract.guess(reason, "destroys = []");
            }
        }
        match (&self.hints.invalidates, action) {
            (Some(Some(classes)), _) if classes.is_empty() => {}
            (Some(classes), _) => self.invalidate_as_hinted(classes.as_deref()),
            (None, Some(action)) if self.hints.destroys.is_none() && self.goes_by_key(&victims) => {
                self.remove_by_key(&action)
            }
            (None, _) => {
                self.clear();
                self.displace();
            }
        }
    }

    /// Whether an object that it is passed is no victim but a place for one: `remove(key, &old)`.
    fn goes_by_key(&self, victims: &[(Slot, bool)]) -> bool {
        victims.iter().all(|(victim, _)| {
            matches!((selector(self.function), victim), (Some(key), Slot::Param(at)) if key < *at)
        })
    }

    fn is_destructor(&self) -> bool {
        let class = self.function.class_in(Slot::Param(0));
        let destructor = class.and_then(|class| self.api.classes[class].destructor);
        destructor.is_some_and(|id| std::ptr::eq(&self.api.functions[id], self.function))
    }

    /// Each object that the call destroys, and whether it does so even if the host owns it.
    fn victims(&self, action: &Action) -> Vec<(Slot, bool)> {
        let (function, vocabulary) = (self.function, &self.library.vocabulary);
        let mut passed = objects(function);
        passed.retain(|object| object.slot != Slot::Receiver);
        // `png_destroy(&png)` takes its handle by address.
        let by_address = function.params.iter().enumerate().filter_map(|(index, param)| {
            let class = out_class(&param.ty).filter(|_| action.is(DESTROY[0]))?;
            Some(Object { slot: Slot::Param(index), class, mutable: true })
        });
        passed.extend(by_address);
        let is_named = |object: &&Object| {
            let ancestry = self.api.ancestry(object.class);
            !action.after.0.is_empty()
                && action
                    .after
                    .iter()
                    .all(|word| ancestry.iter().any(|class| vocabulary.names(*class, word)))
        };
        let subject = self.subject.map(|subject| subject.slot);
        let others = passed.iter().filter(|object| Some(object.slot) != subject).collect_vec();
        let named = passed.iter().filter(is_named).collect_vec();
        let victims = match self.subject {
            Some(object) if others.is_empty() && object.slot != Slot::Receiver => {
                Vec::from_iter(passed.first().filter(|_| self.ends_its_subject(action, object)))
            }
            Some(object)
                if others.is_empty() && function.params.is_empty() && self.name.is("destroy") =>
            {
                return vec![(object.slot, false)];
            }
            _ if !named.is_empty() => named.into_iter().rev().take(1).collect(),
            _ => others,
        };
        let even_owned = |object: &Object| {
            let Slot::Param(index) = object.slot else { return false };
            let frees_one_of_its_own = action.is(DESTROY[0])
                && function.params[index].ty.as_raw_pointer().is_some()
                && self.library.made_by_factory.contains(&object.class)
                && (is_named(&object)
                    || function.receiver.is_none()
                        && vocabulary.is_only_about(action, object.class));
            self.api.classes[object.class].is_handle || frees_one_of_its_own
        };
        victims.into_iter().map(|object| (object.slot, even_owned(object))).collect()
    }

    /// Whether a free function ends its one object, and not something inside it.
    fn ends_its_subject(&self, action: &Action, object: Object) -> bool {
        let class = &self.api.classes[object.class];
        let is_about_it = self.library.vocabulary.is_only_about(action, object.class);
        let is_option =
            |ty: &Type| ty.as_pointer().is_none_or(|p| matches!(*p.to, Type::Unsupported(_)));
        match &self.function.params[1..] {
            [] if action.is(REMOVE) => is_about_it && !class.is_handle,
            // What the host can't free dies of any doubt, which then leaks nothing.
            [] => is_about_it || class.destructor.is_none() && action.is(DESTROY[0]),
            rest => {
                let picks_a_child = |name: &str| Words::of(name).has("index idx id i slot key pos");
                is_about_it
                    && action.is("destroy free close finalize")
                    && rest.iter().all(|param| is_option(&param.ty) && !picks_a_child(&param.name))
            }
        }
    }

    /// With each class, those that an object of it may also be known as.
    pub(super) fn with_kin(&self, classes: &[ClassId]) -> Vec<ClassId> {
        let related = |class: &ClassId| {
            let derived = self.library.derived.get(class).into_iter().flatten().copied();
            derived.chain(self.api.ancestry(*class))
        };
        classes.iter().flat_map(related).sorted().dedup().collect()
    }

    fn invalidate_as_hinted(&mut self, classes: Option<&[ClassId]>) {
        let classes = classes.map(|classes| self.with_kin(classes));
        let subjects = self.subject.map_or_else(|| objects(self.function), |subject| vec![subject]);
        for Object { slot: subject, .. } in subjects {
            let (classes, whole_root) = (classes.clone(), classes.is_some());
            self.contract.effects.push(Effect::Invalidate {
                subject,
                key: None,
                classes,
                whole_root,
            });
        }
    }

    /// `DeleteAttribute(name)`, `remove(index)`, `DeleteChildren()`.
    fn remove_by_key(&mut self, action: &Action) {
        let Some(subject) = self.subject.filter(|subject| subject.mutable) else { return };
        let key = key(self.function);
        let lent = self.library.lent_by(subject.class).collect_vec();
        let by_noun = lent.iter().filter(|(class, _)| {
            action
                .after
                .iter()
                .any(|word| word.len() > 3 && self.library.vocabulary.names(*class, word))
        });
        let by_key = lent.iter().filter(|(_, keyed)| *keyed && selector(self.function).is_some());
        let classes = [by_noun.collect_vec(), by_key.collect_vec()]
            .into_iter()
            .find(|found| !found.is_empty());
        let classes = classes
            .map(|found| self.with_kin(&found.into_iter().map(|(class, _)| *class).collect_vec()));
        self.invalidate(subject, key, classes);
    }

    /// `clear()`, `load_file(path)`, or an assignment to a field.
    fn clear(&mut self) {
        let Some(subject) = self.subject.filter(|subject| subject.mutable) else { return };
        if let Callee::Write(variable) = self.function.callee {
            let replaces_owner = match self.api.variables[variable].shape().1 {
                Type::Class(class) => !self.api.classes[*class].traits.trivially_copyable,
                ty => matches!(ty, Type::Unique(_)),
            };
            let is_part = matches!(self.api.variables[variable].shape().1, Type::Class(_));
            let (key, classes) = (Some(Key::Field(variable)), is_part.then(Vec::new));
            let effect =
                Effect::Invalidate { subject: subject.slot, key, classes, whole_root: false };
            self.contract.effects.extend(replaces_owner.then_some(effect));
        } else if self.function.callee == Callee::Named
            && (self.name.is("clear reset parse assign") || self.name.first() == "load")
        {
            for object in objects(self.function).into_iter().filter(|object| object.mutable) {
                self.invalidate(object, None, None);
            }
        }
    }

    pub(super) fn invalidate(
        &mut self,
        object: Object,
        key: Option<Key>,
        classes: Option<Vec<ClassId>>,
    ) {
        if self.api.classes[object.class].is_plain {
            return;
        }
        let subject = object.slot;
        self.contract.effects.push(Effect::Invalidate { subject, key, classes, whole_root: false });
        let under = if key.is_some() { " under that key" } else { "" };
        let reason =
            format!("it kills what was borrowed from {}{under}", self.function.describe(subject));
        self.contract.guess(reason, "invalidates = []");
    }
}
