//! Where results come from: every result that can hold pointers keeps its givers alive.

use bindwright_model::{
    Borrow, Callee, ClassId, Effect, Escape, Key, Language, Relation, Reliance, Role, Slot, Type,
};

use super::{Object, Study, key, objects};
use crate::conventions::{Action, COPY, CREATE, out_class};

impl Study<'_> {
    pub(super) fn borrows(&mut self) {
        let function = self.function;
        if let Callee::Read(variable) = function.callee {
            let is_part = matches!(self.api.variables[variable].shape().1, Type::Class(_));
            let relation = if is_part { Relation::Part } else { Relation::Child };
            let borrow = Borrow {
                result: Slot::Result,
                source: Slot::Receiver,
                relation,
                key: Some(Key::Field(variable)),
                is_pointer: false,
            };
            if function.result.as_callback().is_some() {
                self.shared_result();
            }
            let is_borrowed =
                function.receiver.is_some() && function.result.pointee_class().is_some();
            return self.contract.borrows.extend(is_borrowed.then_some(borrow));
        }
        if self.api.language == Language::Rust {
            return;
        }
        let params =
            function.params.iter().enumerate().filter(|(_, p)| !matches!(p.role, Role::Buffer(_)));
        for (index, class) in
            params.filter_map(|(index, param)| Some((index, out_class(&param.ty)?)))
        {
            self.pointer_result(Slot::Param(index), class);
        }
        match &function.result {
            _ if function.result.is_shared() || function.result.as_callback().is_some() => {
                self.shared_result();
            }
            _ if self.contract.result_length.is_some() => self.note_leaked_text(),
            Type::Class(class) => self.value_result(*class),
            Type::Unique(class) => self.owned_result(Slot::Result, *class, Reliance::Needs),
            Type::Pointer(pointer) => match (function.class_in(Slot::Result), &*pointer.to) {
                (Some(class), _)
                    if self.api.classes[class].is_plain
                        && !pointer.mutable
                        && !pointer.is_raw() => {}
                (Some(class), _) => {
                    self.pointer_result(Slot::Result, class);
                    if self.api.classes[class].is_plain && self.contract.owned.is_empty() {
                        self.point_into_memory(&pointer.to);
                    }
                }
                (None, Type::Scalar(_)) if pointer.mutable || pointer.is_raw() => {
                    self.borrow(Slot::Result, None);
                    self.point_into_memory(&pointer.to);
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// A pointer to a number or a plain struct may be into a buffer or a cell of the caller's, which
    /// must then last as long as the result.
    fn point_into_memory(&mut self, target: &Type) {
        let function = self.function;
        for (index, param) in function.params.iter().enumerate() {
            let Some(pointer) = param.ty.as_pointer() else { continue };
            let element = pointer.to.innermost();
            let may_hold = match param.role {
                Role::Buffer(_) if element.is_byte() => matches!(target, Type::Class(_)),
                Role::Buffer(_) => element == target || matches!(element, Type::Class(_)),
                Role::Plain => {
                    pointer.mutable && *pointer.to == *target && matches!(target, Type::Scalar(_))
                }
                _ => false,
            };
            if may_hold && param.escape != Escape::Never && self.hints.keeps.is_none() {
                let (on, how) = (Slot::Param(index), Reliance::Needs);
                self.contract.effects.push(Effect::Rely { result: Slot::Result, on, how });
                self.contract
                    .guess(format!("the result keeps {}", function.describe(on)), "keeps = []");
            }
        }
    }

    /// A callback or a shared object may point into its givers, which may also be its owners.
    fn shared_result(&mut self) {
        let (ty, how) = (&self.function.result, Reliance::Needs);
        let may_point = |class: ClassId| {
            let own = &self.api.classes[class];
            own.callable.is_some() || own.traits.polymorphic || self.library.has_pointers(class)
        };
        if ty.named_class().is_some_and(may_point) {
            for giver in self.givers() {
                self.contract.effects.push(Effect::Rely {
                    result: Slot::Result,
                    on: giver.slot,
                    how,
                });
            }
        }
    }

    /// The objects that a result may point into.
    fn givers(&self) -> Vec<Object> {
        let mut givers = objects(self.function);
        givers.retain(|giver| !self.consumes(giver.slot));
        givers
    }

    fn pointer_result(&mut self, slot: Slot, class: ClassId) {
        if self.contract.owned.contains(&slot) {
            return self.owned_result(slot, class, Reliance::Belongs);
        }
        self.borrow(slot, Some(class));
        if self.makes(slot) {
            self.made_result(slot, class);
        }
        let seems_new =
            [CREATE, COPY, "open"].iter().any(|verbs| Action::find(self.function, verbs).is_some());
        if seems_new && self.hints.owned.is_none() && self.api.classes[class].can_be_owned() {
            self.contract.gives_away |= slot == Slot::Result && self.function.is_virtual();
            let what = self.function.describe(slot);
            let hint = format!("owned = [{}]", self.function.hint_name(slot));
            self.contract.guess(
                format!("{what} is borrowed, so it leaks if the caller should free it"),
                hint,
            );
        }
    }

    /// Whether the call makes the borrowed object in this slot, inside its subject.
    pub(super) fn makes(&self, slot: Slot) -> bool {
        let action = Action::find(self.function, "new create make");
        slot == Slot::Result
            && self.subject.is_some_and(|subject| subject.mutable)
            && self.function.result.pointee_class().is_some()
            && !self.contract.owned.contains(&slot)
            && action.is_some_and(|action| !action.before.has("or") && !action.after.has("or if"))
    }

    /// A joint dies with the bodies that it was made from, whether or not they came in a struct.
    fn made_result(&mut self, result: Slot, class: ClassId) {
        let subject = self.subject.map(|subject| subject.slot);
        for giver in self.givers().into_iter().filter(|giver| Some(giver.slot) != subject) {
            if self.library.is_host_view(giver.class) {
                self.contract.effects.push(Effect::Inherit { heir: result, subject: giver.slot });
            }
            if giver.mutable && self.library.can_point_at(class, giver.class) {
                let how = Reliance::Uses;
                self.contract.effects.push(Effect::Rely { result, on: giver.slot, how });
            }
        }
    }

    fn note_leaked_text(&mut self) {
        let is_mutable = self.function.result.as_pointer().is_some_and(|pointer| pointer.mutable);
        if is_mutable && self.hints.owned.is_none() {
            let reason = "the result is copied, so it leaks if the caller should `free` it";
            self.contract.guess(reason, "owned = [\"return\"]");
        }
    }

    fn value_result(&mut self, class: ClassId) {
        if !self.library.has_pointers(class) {
            return;
        }
        if self.library.is_view(class) && !self.function.is_constructor()
            || self.is_selection(class)
        {
            self.borrow(Slot::Result, Some(class));
        } else {
            self.owned_result(Slot::Result, class, Reliance::Needs);
        }
        let by_value = self.function.params.iter().enumerate().filter(
            |(_, param)| matches!(param.ty, Type::Class(class) if self.library.has_pointers(class)),
        );
        let passed =
            by_value.map(|(index, _)| self.copies(Slot::Result, class, Slot::Param(index)));
        self.contract.effects.extend(passed.collect::<Vec<_>>());
    }

    /// Whether a result is a collection of pointers into the receiver, as a query gives.
    fn is_selection(&self, class: ClassId) -> bool {
        let Some(receiver) = self.function.receiver.filter(|r| !r.mutable) else { return false };
        let (api, library) = (self.api, self.library);
        let insides = library.reach.beyond(api, receiver.class);
        let points_inside = |holder: ClassId| {
            let own = library.reach.within(api, holder);
            own.targets().any(|to| !own.classes.contains(&to) && insides.classes.contains(&to))
        };
        let is_view = |inner: &ClassId| library.is_lent_view(*inner) && points_inside(*inner);
        // A class that manages its own copies may own what it points at.
        let traits = &api.classes[class].traits;
        let is_shallow = traits.copyable && !traits.has_own_copy && points_inside(class);
        !library.are_kin(class, receiver.class)
            && !self.name.has(COPY)
            && (is_shallow || library.reach.beyond(api, class).classes.iter().any(is_view))
    }

    /// A new object takes on the pointers of another. One with a destructor may have copied their
    /// targets too, and so outlives them.
    fn copies(&self, heir: Slot, class: ClassId, subject: Slot) -> Effect {
        match self.library.is_host_view(class) {
            true => Effect::Inherit { heir, subject },
            false => Effect::PassOn { holder: heir, subject },
        }
    }

    /// `how` is the result's tie to the object that made it. It only needs the others.
    fn owned_result(&mut self, result: Slot, class: ClassId, how: Reliance) {
        let traits = &self.api.classes[class].traits;
        if !self.library.has_pointers(class) && !traits.polymorphic {
            return;
        }
        let is_copy = Action::find(self.function, COPY).is_some()
            || self.function.result == Type::Class(class);
        let is_copy_of = |giver: Object| is_copy && self.library.are_kin(giver.class, class);
        for giver in self.givers() {
            let is_subject = self.subject.is_some_and(|subject| subject.slot == giver.slot);
            if self.library.has_pointers(giver.class) {
                let subject = giver.slot;
                self.contract.effects.push(match self.library.is_view(giver.class) {
                    true => self.copies(result, class, subject),
                    false => Effect::PassOn { holder: result, subject },
                });
            }
            // `x = x.plus(y)` must build no chain, and `keeps` has had its say on plain data.
            let stands_alone = is_copy && giver.class == class && !self.is_linked(class)
                || self.function.is_constructor()
                    && (self.api.classes[giver.class].is_plain || self.hints.keeps.is_some());
            if !stands_alone {
                let is_plain = self.api.classes[giver.class].is_plain;
                let is_used = !is_copy_of(giver) && self.library.can_point_at(class, giver.class);
                let how = match how {
                    Reliance::Belongs if is_subject && !is_plain => how,
                    _ if is_used => Reliance::Uses,
                    _ => Reliance::Needs,
                };
                self.contract.effects.push(Effect::Rely { result, on: giver.slot, how });
            }
        }
    }

    /// Whether this call may make a new object point at another of its own class.
    fn is_linked(&self, class: ClassId) -> bool {
        let within = self.library.reach.within(self.api, class);
        self.function.callee != Callee::Copy
            && Action::find(self.function, COPY).is_none()
            && within.targets().any(|target| target == class)
    }

    fn borrow(&mut self, result: Slot, class: Option<ClassId>) {
        let givers = self.givers();
        let may_own = |giver: &Object| {
            let beyond = self.library.reach.beyond(self.api, giver.class);
            beyond.opaque
                || class.is_some_and(|class| {
                    self.api.ancestry(class).iter().any(|c| beyond.classes.contains(c))
                })
        };
        let receiver = givers.iter().find(|giver| giver.slot == Slot::Receiver);
        let Some(source) =
            receiver.or(givers.iter().find(|giver| may_own(giver))).or(givers.first())
        else {
            return;
        };
        let is_kin = class.is_some_and(|class| self.library.are_kin(class, source.class));
        let relation = match () {
            () if is_kin && self.name.has("next prev previous sibling") => Relation::Sibling,
            () if self.name.has("parent owner") => Relation::Parent,
            () if self.makes(result) => Relation::New,
            () => Relation::Child,
        };
        let key =
            key(self.function).filter(|_| matches!(relation, Relation::Child | Relation::New));
        let is_pointer = class.is_some_and(|class| {
            result == Slot::Result
                && self.function.result == Type::Class(class)
                && self.library.is_view(class)
                && self.api.classes[class].traits.size == Some(size_of::<usize>() as u64)
        });
        let others = givers.iter().filter(|giver| giver.slot != source.slot).map(|giver| {
            let how =
                if giver.mutable && may_own(giver) { Reliance::Belongs } else { Reliance::Needs };
            Effect::Rely { result, on: giver.slot, how }
        });
        let others: Vec<_> = others.collect();
        self.contract.borrows.push(Borrow {
            result,
            source: source.slot,
            relation,
            key,
            is_pointer,
        });
        self.contract.effects.extend(others);
    }
}
