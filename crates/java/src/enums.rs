//! Enums: Java's own where every value is listed, and otherwise a record of a number.

use bindwright_emit::{Writer, put};
use bindwright_model::{EnumId, Enumerator, Item};
use itertools::Itertools;

use crate::classes::{Declaration, MEMBERS_PER_PART, part_name};
use crate::constants::integer;
use crate::text;
use crate::types::{Spelling, Types};

fn is_record(types: &Types, id: EnumId) -> bool {
    types.plan.api.enums[id].enumerators.len() > MEMBERS_PER_PART || types.plan.is_open(id)
}

pub(crate) fn can_hold(types: &Types, id: EnumId, value: i128) -> bool {
    types.plan.api.enums[id].enumerators.iter().any(|each| each.value == value)
        || is_record(types, id)
}

struct Enum<'a> {
    spell: Spelling<'a>,
    id: EnumId,
    name: &'a str,
    /// `int` or `long`.
    number: &'static str,
    listed: Vec<(String, &'a Enumerator)>,
}

pub(crate) fn declarations(spell: Spelling, id: EnumId) -> Vec<Declaration> {
    let (types, source) = (spell.types, &spell.types.plan.api.enums[id]);
    let name = types.surface.path(Item::Enum(id)).name();
    let listed = types.surface.enumerators(id).into_iter().zip(&source.enumerators).collect();
    let number = if types.is_wide(id) { "long" } else { "int" };
    let this = Enum { spell, id, name, number, listed };
    let (mut w, mut parts) = (Writer::new(), Vec::new());
    text::comment(&mut w, &source.decl.doc, &types.plan.api.qualified(Item::Enum(id)));
    match is_record(types, id) {
        true => parts = this.record(&mut w),
        false => this.enumeration(&mut w),
    }
    parts.push(Declaration { name: name.into(), text: w.finish() });
    parts
}

impl Enum<'_> {
    fn literal(&self, enumerator: &Enumerator) -> String {
        integer(enumerator.value, self.number == "long")
    }

    /// The first of each value.
    fn distinct(&self) -> impl Iterator<Item = &(String, &Enumerator)> {
        self.listed.iter().unique_by(|(_, each)| each.value)
    }

    /// The further names of values, as fields.
    fn synonyms(&self, w: &mut Writer) {
        let first = self
            .distinct()
            .map(|(name, each)| (each.value, name))
            .collect::<std::collections::HashMap<_, _>>();
        for (name, each) in self.listed.iter().filter(|(name, each)| first[&each.value] != name) {
            text::comment(w, &each.doc, "");
            put!(w, "public static final {} {name} = {};", self.name, first[&each.value]);
        }
    }

    fn of(&self, w: &mut Writer, is_searched: bool, otherwise: &str) {
        w.blank();
        w.line("/** The one with this value. */");
        w.block(&format!("public static {} of({} value)", self.name, self.number), |w| {
            let listed = self.distinct().filter(|_| is_searched);
            if self.number == "long" {
                listed.for_each(|(name, each)| {
                    put!(w, "if (value == {}) return {name};", self.literal(each))
                });
                return put!(w, "{otherwise};");
            }
            w.block("switch (value)", |w| {
                listed.for_each(|(name, each)| {
                    put!(w, "case {}: return {name};", self.literal(each))
                });
                put!(w, "default: {otherwise};");
            });
        });
    }

    fn enumeration(&self, w: &mut Writer) {
        let (name, number, api) = (self.name, self.number, self.spell.types.plan.api);
        w.block(&format!("public enum {name}"), |w| {
            for (name, each) in self.distinct() {
                text::comment(w, &each.doc, "");
                put!(w, "{name}({}),", self.literal(each));
            }
            w.line(";\n");
            self.synonyms(w);
            put!(w, "private final {number} value;\n");
            w.block(&format!("{name}({number} value)"), |w| w.line("this.value = value;"));
            w.line("\n/** Its value in the library. */");
            w.block(&format!("public {number} value()"), |w| w.line("return value;"));
            let source = text::string(&api.qualified(Item::Enum(self.id)));
            let source = if api.enums[self.id].closed { "null" } else { &source };
            self.of(w, true, &format!("throw Bw.unlisted(value, {name}.class, {source})"));
        });
    }

    /// Gives the interfaces that hold the constants, if there are too many for the record itself.
    fn record(&self, w: &mut Writer) -> Vec<Declaration> {
        let (name, number) = (self.name, self.number);
        let is_split = self.listed.len() > MEMBERS_PER_PART;
        let chunks = self.listed.chunks(MEMBERS_PER_PART).filter(|_| is_split).enumerate();
        let parts = chunks.map(|(index, chunk)| {
            let (mut w, part) = (Writer::new(), part_name(name, index));
            put!(w, "/** Some values of <code>{name}</code>. */");
            w.block(&format!("public interface {part}"), |w| self.constants(w, chunk.iter()));
            Declaration { name: part, text: w.finish() }
        });
        let parts = parts.collect_vec();
        let implements = if is_split {
            format!(" implements {}", parts.iter().map(|p| &p.name).format(", "))
        } else {
            String::new()
        };
        w.block(&format!("public record {name}({number} value){implements}"), |w| {
            if !is_split {
                self.constants(w, self.distinct());
                self.synonyms(w);
            }
            let repr = self.spell.types.plan.api.enums[self.id].repr;
            if repr.size() < 4 || repr.size() == 4 && number == "long" {
                let check = if repr.is_signed() { "signed" } else { "unsigned" };
                w.line("\n/** Any value that the library's type can hold. */");
                w.block(&format!("public {name}"), |w| {
                    put!(w, "Bw.{check}(value, {}, \"the value\");", 8 * repr.size())
                });
            }
            self.of(w, !is_split, &format!("return new {name}(value)"));
            self.flag_methods(w);
        });
        parts
    }

    fn constants<'e>(
        &self,
        w: &mut Writer,
        listed: impl Iterator<Item = &'e (String, &'e Enumerator)>,
    ) {
        for (name, each) in listed {
            text::comment(w, &each.doc, "");
            put!(
                w,
                "public static final {0} {name} = new {0}({1});",
                self.name,
                self.literal(each)
            );
        }
    }

    fn flag_methods(&self, w: &mut Writer) {
        let name = self.name;
        for (doc, ty, method, value) in [
            ("The flags of either.", name, "or", "of(value | other.value)"),
            ("The flags of both.", name, "and", "of(value & other.value)"),
            ("The flags that the other lacks.", name, "without", "of(value & ~other.value)"),
            (
                "Whether it has all of the other's flags.",
                "boolean",
                "has",
                "(value & other.value) == other.value",
            ),
        ] {
            put!(w, "\n/** {doc} */");
            w.block(&format!("public {ty} {method}({name} other)"), |w| put!(w, "return {value};"));
        }
        put!(w, "\n@{}", self.spell.lang("Override"));
        w.block(&format!("public {} toString()", self.spell.lang("String")), |w| {
            w.line("return Bw.name(this, value);")
        });
    }
}
