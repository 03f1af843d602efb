//! Whether a callee may hold on to an argument. Evidence, strongest first: attributes and the
//! visible body, the fields that the holder can reach, and the shape of the call.

use bindwright_model::{
    Callee, Class, ClassId, Escape, Extent, Indirection, Param, Pointer, Role, Slot, Type,
};

use super::Study;
use super::keeps::Holder;
use crate::words::Words;

/// Verbs that store what they are given.
pub(super) const STORE: &str =
    "set add define register bind attach install use assign init ref reference";
/// Verbs that store an object, but copy text and bytes.
const COLLECT: &str = "push append prepend insert put link enqueue subscribe connect watch listen \
    open enable start mount configure setup redirect provide wrap hook track";
/// Verbs whose pointers are for reading or filling there and then.
const QUERY: &str = "get read query find next pop peek is has contains count compare equals copy \
    write print compute fill lookup search match remove erase delete";

impl Study<'_> {
    pub(super) fn views_text(&self, class: ClassId) -> bool {
        self.has_constant_pointer(class, |to| to.is_byte() || *to == Type::String)
    }

    fn has_constant_pointer(&self, class: ClassId, to: impl Fn(&Type) -> bool) -> bool {
        let within = self.library.reach.within(self.api, class);
        within.pointers.iter().any(|field| !field.mutable && to(&field.to))
    }

    pub(super) fn may_keep(&self, holder: Holder, param: &Param) -> bool {
        let view;
        let pointer = match &param.ty {
            Type::Pointer(pointer) => pointer,
            Type::StringView => {
                view =
                    Pointer { to: Box::new(Type::String), mutable: false, form: Indirection::Raw };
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
            _ if is_const_reference && is_number => {
                let has_field = |class| self.has_constant_pointer(class, |to| *to == *pointer.to);
                return self.function.is_constructor() && holder.class.is_some_and(has_field);
            }
            Type::String if is_const_reference && !is_result => {
                return self.has_storing_verb()
                    && holder.class.is_some_and(|class| self.views_text(class));
            }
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
            let is_by_value = matches!(self.function.result, Type::Class(_));
            // An override may have more fields, but what it returns by value can't.
            let is_open = self.function.is_virtual() && !(is_result && is_by_value)
                || self.api.classes[class].traits.is_abstract;
            if beyond.pointers.iter().any(|field| self.fits(pointer, field))
                || self.shares_insides(class, param)
            {
                // Beside an object that comes by pointer, a cell is for a status.
                return !(is_cell && is_result && !is_by_value);
            }
            if self.asks_not_to_copy() && !pointer.mutable && pointer.to.is_byte() {
                return true;
            }
            if !beyond.opaque && !is_open {
                return false;
            }
        }
        // A free function that is only told where a listener is has nothing else to do with it.
        let is_registry = pointer.is_raw() && self.function.result == Type::Void;
        let is_interface = object.is_some_and(|class| {
            class.traits.polymorphic && holder.class.is_some()
                || is_registry && self.function.params.len() == 1 && self.is_listener(class)
        });
        match object {
            _ if is_result => !is_cell || self.function.is_constructor(),
            _ if self.is_operand(param) => false,
            Some(_) => is_interface || self.has_storing_verb(),
            None => self.name.has(STORE),
        }
    }

    fn is_listener(&self, class: &Class) -> bool {
        let roles = "listener observer handler callback hook sink logger delegate subscriber";
        class.traits.is_abstract
            || class.traits.polymorphic && Words::of(&class.decl.name).has(roles)
    }

    /// Whether it is a small array of numbers, or one side of a sum such as `vec_add(a, b, out)`.
    fn is_operand(&self, param: &Param) -> bool {
        let alike =
            self.function.params.iter().filter(|p| p.ty.innermost() == param.ty.innermost());
        matches!(param.role, Role::Buffer(Extent::Fixed(_)))
            || self.name.last() == "add" && !param.ty.is_c_string() && alike.count() > 1
    }

    /// A C function may have a word of prefix first, as `inflateGetDictionary` has.
    pub(super) fn is_query(&self) -> bool {
        let has_prefix = self.function.c_linkage && !self.has_storing_verb();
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

    pub(super) fn has_storing_verb(&self) -> bool {
        self.name.has(STORE) || self.name.has(COLLECT)
    }
}
