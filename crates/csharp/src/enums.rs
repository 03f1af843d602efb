//! Enums, which keep their width and any value.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Datum, Spell};
use bindwright_model::{EnumId, Item};

use crate::text;
use crate::types::Spelling;

pub(crate) fn write(w: &mut Writer, spell: Spelling, id: EnumId) {
    let (plan, surface) = (spell.types.plan, spell.types.surface);
    let (listed, origin) = (&plan.api.enums[id], plan.api.qualified(Item::Enum(id)));
    text::comment(w, &listed.decl.doc, &origin);
    if plan.is_open(id) && !listed.enumerators.is_empty() {
        w.line("[global::System.Flags]");
    }
    let (name, repr) =
        (surface.path(Item::Enum(id)).name(), spell.datum(Datum::Scalar(listed.repr.widest())));
    w.block(&format!("public enum {name} : {repr}"), |w| {
        for (name, enumerator) in surface.enumerators(id).iter().zip(&listed.enumerators) {
            text::comment(w, &enumerator.doc, &enumerator.name);
            put!(w, "{name} = {},", enumerator.value);
        }
    });
}
