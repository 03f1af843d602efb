//! What every class has: a way to free it, its casts and, for an exception, a way to find it.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{ClassId, Item};
use bindwright_plan::Cast;
use bindwright_shim::TypeNames;

use crate::names::Named;
use crate::{Header, inline};

impl Header<'_> {
    pub(crate) fn class(&self, w: &mut Writer, id: ClassId) {
        let (class, name) = (&self.plan.classes[&id], self.names.class(id));
        if let Some(symbol) = &class.free {
            w.blank();
            put!(w, "void {symbol}(void *);");
            c::comment(w, "Destroys an object that the caller owns. Null is allowed.");
            inline(w, &format!("void {}({name} *self)", self.free(Item::Class(id))), |w| {
                put!(w, "if (self) {symbol}(self);");
            });
        }
        for cast in &class.upcasts {
            self.cast(w, id, cast, "The same object as its base. Free it as what it was made as.");
        }
        for cast in &class.downcasts {
            self.cast(w, id, cast, "The same object as a derived class, or null if it is not one.");
        }
    }

    fn cast(&self, w: &mut Writer, from: ClassId, Cast { to, symbol }: &Cast, comment: &str) {
        let (source, target) = (self.names.class(from), self.names.class(*to));
        w.blank();
        put!(w, "void *{symbol}(void *);");
        c::comment(w, comment);
        for (mutable, constant) in [(true, ""), (false, "const ")] {
            let name = self.names.get(Named::Cast { from, to: *to, mutable });
            let object = if mutable { "self" } else { "(void *)(uintptr_t)self" };
            inline(w, &format!("{constant}{target} *{name}({constant}{source} *self)"), |w| {
                put!(w, "return ({constant}{target} *){symbol}({object});");
            });
        }
    }

    /// Finds an exception's object in an error, which may hold a class that derives from it.
    pub(crate) fn find_exception(&self, w: &mut Writer, id: ClassId) {
        let (name, error) = (self.names.class(id), self.names.common("error"));
        let finder = |id| self.names.get(Named::FromError(id));
        w.blank();
        c::comment(w, "The object in an error of this class, or null. It is freed with the error.");
        inline(w, &format!("const {name} *{}(const {error} *error)", finder(id)), |w| {
            for (&derived, class) in &self.plan.classes {
                let is_exception = self.plan.api.classes[derived].exception.is_some();
                if is_exception && class.upcasts.iter().any(|cast| cast.to == id) {
                    let cast =
                        self.names.get(Named::Cast { from: derived, to: id, mutable: false });
                    put!(w, "if ({0}(error)) return {cast}({0}(error));", finder(derived));
                }
            }
            let number = self.plan.class_number(id);
            put!(
                w,
                "return error && error->type == {number} ? (const {name} *)error->object : NULL;"
            );
        });
    }
}
