//! What makes an object of a class: its constructors, and its conversions.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Accessors, Flavour, Param, Spell};
use bindwright_model::{ClassId, Item};
use itertools::Itertools;

use crate::body::Ending;
use crate::classes::members_of;
use crate::members::Members;
use crate::text;
use crate::types::is_ref;

impl Members<'_> {
    pub fn constructors(&mut self, w: &mut Writer, class: ClassId) {
        let name = self.named.path.name();
        for method in &self.named.constructors {
            let head = format!("{} {name}({})", method.access(), self.params(method, true));
            let (start, ending) = match self.value_class() {
                Some(_) => ("", Ending::This),
                None => (" : this((Bw.Handle*)null)", Ending::Handle),
            };
            self.document(w, method);
            w.block(&(head + start), |w| self.body(w, method, "new", ending));
        }
        self.initializer(w, class);
        self.conversions(w, class);
    }

    fn initializer(&self, w: &mut Writer, class: ClassId) {
        let types = self.spell.types;
        let fields = types.surface.initializers(class);
        if fields.is_empty() {
            return;
        }
        let ty = |field: &Accessors| {
            field.setters[0].given().map(|value| self.spell.param(value, Flavour::Natural)).join("")
        };
        let params = fields.iter().map(|(name, field)| format!("{} {name}", ty(field))).join(", ");
        let sets_all = types.surface.managed.is_filled_by(class, fields.len());
        w.blank();
        text::comment(w, "One with these fields.", "");
        w.block(
            &format!(
                "public {}({params}){}",
                self.named.path.name(),
                if sets_all { "" } else { " : this()" }
            ),
            |w| {
                for (name, field) in &fields {
                    let scope = types.plan.api.variables[field.variable].decl.scope;
                    let owner = members_of(self.spell, scope);
                    match owner.setter_method(field) {
                        Some(setter) => put!(w, "this.{setter}({name});"),
                        None if scope == self.scope => put!(w, "this.{} = {name};", field.name),
                        None => put!(
                            w,
                            "(({})this).{} = {name};",
                            self.spell.path(&owner.named.path),
                            field.name
                        ),
                    }
                }
            },
        );
    }

    /// From what the class's constructors convert, and to its further bases.
    fn conversions(&self, w: &mut Writer, class: ClassId) {
        let (types, name) = (self.spell.types, self.spell.class(class));
        let managed = types.surface.managed;
        let are_related = |other| {
            managed.lineage(class).any(|c| c == other) || managed.lineage(other).any(|c| c == class)
        };
        for method in types.surface.conversions(class) {
            let from = method.given().find(|from| match from.param {
                Param::Object(object) | Param::Value(object) => {
                    !are_related(object.class) && !is_ref(from)
                }
                param => {
                    matches!(param, Param::Number(_) | Param::Text { .. } | Param::Buffer { .. })
                }
            });
            if let Some(from) = from {
                self.document(w, method);
                put!(
                    w,
                    "public static implicit operator {name}({}) => new({});",
                    self.params(method, false),
                    from.name
                );
            }
        }
        for (method, base) in &self.named.further_bases {
            let (ty, number) = (self.spell.class(*base), types.plan.class_number(*base));
            let own = if managed.is_exception(class) { "_thrown" } else { "this" };
            for declaration in [
                format!(
                    "{ty} {method}() => ({ty})Bw.Convert({own}, {number}, \"{}\")!;",
                    self.named.qualified(method)
                ),
                format!("static implicit operator {ty}({name} value) => value?.{method}()!;"),
            ] {
                w.blank();
                text::comment(
                    w,
                    "This object as another of its bases.",
                    &types.plan.api.qualified(Item::Class(*base)),
                );
                put!(w, "public {declaration}");
            }
        }
    }
}
