//! Which arguments the callee may hold on to. Evidence, strongest first: a hint, attributes and the
//! visible body, the fields that the holder can reach, and the shape of the call.

use bindwright_model::{Callee, ClassId, Effect, Escape, Extent, Param, Pointer, Role, Slot, Type};

use super::{Object, Study, objects};
use crate::conventions::out_class;
use crate::words::Words;

/// Verbs that store what they are given.
const STORE: &str = "set add define register bind attach install use assign init";
/// Verbs that store an object, but copy text and bytes.
const COLLECT: &str = "push append prepend insert put link enqueue subscribe connect watch listen";
const ADOPT: &str = "add insert append prepend link push attach";
/// Verbs whose pointers are for reading or filling there and then.
const QUERY: &str = "get read query find next pop peek is has contains count compare equals copy \
    write print compute fill lookup search match remove erase delete";

/// An object that could do the keeping.
#[derive(Clone, Copy)]
struct Holder {
    slot: Slot,
    class: Option<ClassId>,
}

impl Study<'_> {
    pub(super) fn keeps(&mut self) {
        for (index, param) in self.function.params.iter().enumerate() {
            let subject = Slot::Param(index);
            if self.consumes(subject) || matches!(param.role, Role::Out | Role::EndOf(_)) {
                continue;
            }
            let holders = self.holders(index);
            let hinted = self.hints.keeps.as_ref().map(|slots| slots.contains(&subject));
            let is_kept =
                |holder: &&Holder| hinted.unwrap_or_else(|| self.may_keep(**holder, param));
            match holders.iter().find(is_kept) {
                Some(holder) => self.keep(*holder, index),
                None if hinted == Some(true) => {
                    self.keep(Holder { slot: Slot::Module, class: None }, index)
                }
                None => {}
            }
            if hinted.is_none() {
                self.copy_of(index, holders.first());
            }
        }
    }

    /// In order of likelihood.
    fn holders(&self, index: usize) -> Vec<Holder> {
        let function = self.function;
        let made = (0..function.params.len())
            .map(Slot::Param)
            .find(|slot| self.contract.owned.contains(slot));
        let slot = made.filter(|slot| *slot != Slot::Param(index)).unwrap_or(Slot::Result);
        let is_new = made.is_some()
            || function.result.as_pointer().is_none()
            || self.contract.owned.contains(&slot);
        let result = function.class_in(slot).filter(|_| is_new || self.subject.is_none());
        let result = result.map(|class| Holder { slot, class: Some(class) });
        // `png_set_text(const png *, info *, ...)` changes its second handle.
        let is_handle = |object: &Object| self.api.classes[object.class].is_handle;
        let of_handle = self.subject.as_ref().is_some_and(is_handle);
        let other =
            || objects(function).into_iter().find(|o| of_handle && o.mutable && is_handle(o));
        let subject = self.subject.filter(|subject| subject.mutable).or_else(other);
        let subject = subject.filter(|subject| subject.slot != Slot::Param(index));
        let subject =
            subject.map(|subject| Holder { slot: subject.slot, class: Some(subject.class) });
        let acts_on_it = self.subject.is_some_and(|s| s.slot == Slot::Param(index))
            && (function.params.len() > 1 || function.contract.method_name.is_some());
        let is_global = function.receiver.is_none()
            && subject.is_none()
            && !of_handle
            && !function.is_constructor()
            && !acts_on_it;
        let module = is_global.then_some(Holder { slot: Slot::Module, class: None });
        subject.into_iter().chain(result).chain(module).collect()
    }

    fn may_keep(&self, holder: Holder, param: &Param) -> bool {
        let view;
        let pointer = match &param.ty {
            Type::Pointer(pointer) => pointer,
            Type::StringView => {
                view = Pointer {
                    to: Box::new(Type::String),
                    mutable: false,
                    form: bindwright_model::Indirection::Raw,
                };
                &view
            }
            _ => return false,
        };
        let is_buffer = matches!(param.role, Role::Buffer(_));
        let is_result = !matches!(holder.slot, Slot::Module)
            && self.subject.is_none_or(|s| s.slot != holder.slot);
        let object = param
            .ty
            .pointee_class()
            .filter(|_| !is_buffer)
            .map(|(class, _)| &self.api.classes[class]);
        let is_number = matches!(*pointer.to, Type::Scalar(_) | Type::Enum(_));
        let is_const_reference = !pointer.mutable && !pointer.is_raw();
        match &*pointer.to {
            Type::Void if !is_buffer => return false,
            Type::Pointer(_) | Type::Unsupported(_) => return false,
            _ if matches!(self.function.callee, Callee::Write(_)) => return true,
            // A result's ties to objects are made with its borrow.
            _ if is_result && object.is_some_and(|class| !class.is_plain) => return false,
            _ if self.function.callee == Callee::Copy || param.escape == Escape::Never => {
                return false;
            }
            _ if param.escape == Escape::Stored => {
                return holder.class.is_none_or(|c| self.library.has_pointers(c));
            }
            Type::String if pointer.mutable => return false,
            _ if is_const_reference && is_number => return false,
            _ if is_const_reference
                && !is_result
                && object.is_none_or(|class| class.traits.copyable) =>
            {
                return false;
            }
            _ if !is_result && self.is_query() => return false,
            _ => {}
        }
        let is_cell = is_number && pointer.mutable && !is_buffer;
        if let Some(class) = holder.class {
            let beyond = self.library.reach.beyond(self.api, class);
            let is_open = self.function.is_virtual || self.api.classes[class].traits.is_abstract;
            if beyond.pointers.iter().any(|field| self.fits(pointer, field))
                || self.shares_insides(class, param)
            {
                return !(is_cell && is_result && !self.function.is_constructor());
            }
            if self.asks_not_to_copy() && !pointer.mutable && pointer.to.is_byte() {
                return true;
            }
            if !beyond.opaque && !is_open {
                return false;
            }
        }
        let is_interface =
            object.is_some_and(|class| class.traits.polymorphic) && holder.class.is_some();
        match object {
            _ if is_result => !is_cell || self.function.is_constructor(),
            _ if self.is_operand(param) => false,
            Some(_) => is_interface || self.name.has(STORE) || self.name.has(COLLECT),
            None => self.name.has(STORE),
        }
    }

    /// Whether it is a small array of numbers, or one side of a sum such as `vec_add(a, b, out)`.
    fn is_operand(&self, param: &Param) -> bool {
        let alike =
            self.function.params.iter().filter(|p| p.ty.innermost() == param.ty.innermost());
        matches!(param.role, Role::Buffer(Extent::Fixed(_)))
            || self.name.last() == "add" && !param.ty.is_c_string() && alike.count() > 1
    }

    /// A C function may have a word of prefix first, as `inflateGetDictionary` has.
    fn is_query(&self) -> bool {
        let has_prefix =
            self.function.c_linkage && !self.name.has(STORE) && !self.name.has(COLLECT);
        self.name.position(QUERY).is_some_and(|position| position <= usize::from(has_prefix))
    }

    /// Whether a field could be given this pointer.
    fn fits(&self, pointer: &Pointer, field: &Pointer) -> bool {
        (pointer.mutable || !field.mutable)
            && match (&*pointer.to, &*field.to) {
                (Type::Class(class), Type::Class(base)) => self.api.ancestry(*class).contains(base),
                (Type::String, to) => *to == Type::String || to.is_byte() && !field.mutable,
                (from, to) => from == to || from.is_byte() && to.is_byte(),
            }
    }

    /// Whether a holder could point at something that this argument owns.
    fn shares_insides(&self, holder: ClassId, param: &Param) -> bool {
        let Some((class, _)) = param.ty.pointee_class() else { return false };
        let reach = &self.library.reach;
        let (own, its) = (reach.within(self.api, holder), reach.within(self.api, class));
        !self.api.classes[class].traits.trivially_destructible
            && !self.library.are_kin(holder, class)
            && own.pointers.iter().any(|field| {
                matches!(*field.to, Type::Class(target) if its.classes.contains(&target) || its.pointers.contains(field))
            })
    }

    /// `SetName(const char *name, bool staticMem)`.
    fn asks_not_to_copy(&self) -> bool {
        let is_switch = |param: &Param| Words::of(&param.name).has("static copy borrow own");
        self.function.params.iter().any(|param| param.ty.as_pointer().is_none() && is_switch(param))
    }

    fn keep(&mut self, holder: Holder, index: usize) {
        let (function, subject) = (self.function, Slot::Param(index));
        let param = &function.params[index];
        let is_guess = self.hints.keeps.is_none() && function.accessed().is_none();
        let (what, by) = (function.describe(subject), function.describe(holder.slot));
        let child =
            param.ty.pointee_class().filter(|(_, mutable)| *mutable && self.name.has(ADOPT));
        if let Some((class, _)) =
            child.filter(|(c, _)| holder.class.is_some_and(|h| self.library.are_kin(h, *c)))
        {
            // C's trees free their nodes, and freeing one twice is worse than leaking it.
            let is_tree = self.library.lent_by(class).any(|(lent, _)| lent == class);
            let even_owned = self.api.classes[class].is_handle
                && is_tree
                && is_guess
                && self.hints.takes.is_none();
            self.contract.effects.push(Effect::Adopt {
                parent: holder.slot,
                child: subject,
                even_owned,
            });
            if even_owned {
                self.contract.guess(format!("{by} takes {what} over, and frees it"), "takes = []");
            }
            return;
        }
        let required = function.params.iter().enumerate().filter(|(at, param)| {
            let is_derived = matches!(param.role, Role::LengthOf(_) | Role::EndOf(_));
            *at == index
                || !is_derived && param.default.is_none() && Slot::Param(*at) != holder.slot
        });
        let is_setter = self.name.has("set use assign reset") && required.count() == 1;
        let latest = is_setter || function.accessed().is_some();
        self.contract.effects.push(Effect::Keep { holder: holder.slot, subject, latest });
        let is_bounded =
            latest || holder.slot == Slot::Result || self.contract.owned.contains(&holder.slot);
        if is_guess && (param.escape != Escape::Stored || !is_bounded) {
            let how = if is_bounded { "" } else { ", and these accumulate" };
            self.contract.guess(format!("{by} keeps {what}{how}"), "keeps = []");
        }
    }

    /// The pointers inside a struct outlive it if the callee copies it, or fills it.
    fn copy_of(&mut self, index: usize, holder: Option<&Holder>) {
        let (param, subject) = (&self.function.params[index], Slot::Param(index));
        let Some(class) = param.ty.object_class().filter(|class| self.library.has_pointers(*class))
        else {
            return;
        };
        let traits = &self.api.classes[class].traits;
        let is_filled = param.ty.pointee_class().is_some_and(|(_, mutable)| mutable)
            && traits.trivially_destructible
            && !self.api.classes[class].is_handle;
        if let Some(giver) = self.subject.filter(|giver| is_filled && giver.slot != subject) {
            self.contract.effects.push(Effect::Keep {
                holder: subject,
                subject: giver.slot,
                latest: true,
            });
        }
        let can_copy =
            traits.copyable && !self.api.classes[class].is_handle && out_class(&param.ty).is_none();
        let stores = |holder: &&Holder| match holder.class {
            Some(class) => {
                holder.slot != Slot::Result
                    && (self.library.has_pointers(class) || self.function.is_virtual)
            }
            None => self.name.has(STORE) || self.function.accessed().is_some(),
        };
        if let Some(holder) =
            holder.filter(stores).filter(|_| can_copy && !self.contract.keeps(subject))
        {
            self.contract.effects.push(Effect::PassOn { holder: holder.slot, subject });
        }
    }
}
