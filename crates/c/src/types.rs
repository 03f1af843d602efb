//! Types, constants and aliases.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{Constant, EnumId, Item, Scope, Value, VariantId};
use bindwright_plan::{AliasTarget, Entity, Output};
use bindwright_shim::{TypeNames, field_name, union_definition};

use crate::names::Named;
use crate::{Header, inline};

impl Header<'_> {
    pub(crate) fn needs_math(&self) -> bool {
        let is_special = |c: &Constant| matches!(c.value, Value::Float(x) if !x.is_finite());
        self.plan.api.constants.values().any(is_special)
    }

    pub(crate) fn types(&self, w: &mut Writer) {
        let api = self.plan.api;
        for item in crate::classes(self.plan).map(Item::Class) {
            self.document(w, item, &[]);
            put!(w, "typedef struct {0} {0};", self.names.item(item));
        }
        for (id, _) in api.enums.iter().filter(|(_, e)| e.decl.is_bound()) {
            self.enumeration(w, id);
        }
        self.plan.variants.keys().for_each(|id| self.variant(w, *id));
        for (id, constant) in api.constants.iter().filter(|(_, c)| c.decl.is_bound()) {
            self.document(w, Item::Constant(id), &[]);
            put!(w, "#define {} {}", self.names.item(Item::Constant(id)), self.constant(constant));
        }
        self.aliases(w);
    }

    /// A C enum is as wide as the compiler likes, so this is an integer type with constants.
    fn enumeration(&self, w: &mut Writer, id: EnumId) {
        let (enumeration, name) = (&self.plan.api.enums[id], self.names.enumeration(id));
        self.document(w, Item::Enum(id), &[]);
        put!(w, "typedef {} {name};", enumeration.repr.c_name());
        for (index, enumerator) in enumeration.enumerators.iter().enumerate() {
            c::comment(w, &enumerator.doc);
            let constant = self.names.get(Named::Case(Item::Enum(id), index));
            put!(w, "#define {constant} (({name}){})", c::integer(enumerator.value));
        }
    }

    fn variant(&self, w: &mut Writer, id: VariantId) {
        let item = Item::Variant(id);
        self.document(w, item, &["`tag` says which member of `as` holds the data.".into()]);
        union_definition(w, self.plan, &self.names, id);
        for (tag, case) in self.plan.api.variants[id].cases.iter().enumerate() {
            c::comment(w, &case.doc);
            put!(w, "#define {} {tag}u", self.names.get(Named::Case(item, tag)));
        }
    }

    pub(crate) fn free_variant(&self, w: &mut Writer, id: VariantId) {
        let item = Item::Variant(id);
        let cases = self.plan.api.variants[id].cases.iter().zip(&self.plan.variants[&id]);
        let head = format!("void {}({} *self)", self.free(item), self.names.item(item));
        w.blank();
        c::comment(w, "Frees the strings and objects in a value that a call has filled.");
        inline(w, &head, |w| {
            for (tag, (case, fields)) in cases.enumerate() {
                let is_case =
                    format!("if (self->tag == {})", self.names.get(Named::Case(item, tag)));
                for ((name, _), field) in case.fields.iter().zip(fields) {
                    let place = format!("self->as.{}.{}", field_name(&case.name), field_name(name));
                    let (free, address) = match field.output {
                        Output::Slice { .. } => (self.names.common("string_free"), "&"),
                        Output::Variant(inner) => (self.free(Item::Variant(inner)), "&"),
                        Output::Object { object, .. } => (self.free(Item::Class(object.class)), ""),
                        _ => continue,
                    };
                    put!(w, "{is_case} {free}({address}{place});");
                }
            }
            w.line("memset(self, 0, sizeof *self);");
        });
    }

    pub(crate) fn free(&self, item: Item) -> String {
        self.names.get(Named::Free(item)).into()
    }

    fn constant(&self, constant: &Constant) -> String {
        let of_enum = constant.of_enum().filter(|id| self.plan.api.enums[*id].decl.is_bound());
        let literal = match (&constant.value, of_enum) {
            (Value::Bool(value), _) => value.to_string(),
            (Value::Integer(value), Some(id)) => {
                format!("({}){}", self.names.enumeration(id), c::integer(*value))
            }
            (Value::Integer(value), None) => c::integer(*value),
            (Value::Float(value), _) => c::float(*value),
            (Value::Text(bytes), _) => c::string(bytes),
        };
        if literal.starts_with(['-', '(']) { format!("({literal})") } else { literal }
    }

    fn aliases(&self, w: &mut Writer) {
        for (id, alias) in self.plan.api.aliases.iter().filter(|(_, a)| a.decl.is_bound()) {
            let Some(target) = self.alias_target(alias.decl.scope, alias.decl.host_name()) else {
                continue;
            };
            let target = match target {
                AliasTarget::Scalar(scalar) => format!("{} ", scalar.c_name()),
                AliasTarget::Text => self.names.common("str "),
                AliasTarget::Address => "void *".into(),
                AliasTarget::Item(Item::Class(id)) if self.plan.callables.contains_key(&id) => {
                    continue;
                }
                AliasTarget::Item(item) => format!("{} ", self.names.item(item)),
            };
            self.document(w, Item::Alias(id), &[]);
            put!(w, "typedef {target}{};", self.names.item(Item::Alias(id)));
        }
    }

    /// What the plan shows under an alias's name, unless that only repeats its target's.
    fn alias_target(&self, scope: Scope, name: &str) -> Option<AliasTarget> {
        self.plan.members(self.plan.host_scope(scope)).iter().find_map(|m| match m.entity {
            Entity::Alias(target) if m.name == name => Some(target),
            _ => None,
        })
    }
}
