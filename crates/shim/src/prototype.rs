//! Spells the ABI's types and signatures in C.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{ClassId, EnumId, Item, VariantId};
use bindwright_plan::{AbiRole, AbiType, Call, Plan, Thunk, Word};
use itertools::Itertools;

/// What a header calls the types that differ from library to library.
pub trait TypeNames {
    fn class(&self, class: ClassId) -> String;
    fn enumeration(&self, enumeration: EnumId) -> String;
    fn union(&self, variant: VariantId) -> String;

    /// One of the types that every module has: `str`, `slice` or `error`.
    fn fixed(&self, name: &str) -> String {
        format!("bw_{name}")
    }
}

/// The names in the shim and in glue, which can't collide with the library's own: objects are
/// `void`, and enums are integers.
pub struct Raw<'a>(pub &'a Plan<'a>);

impl TypeNames for Raw<'_> {
    fn class(&self, _: ClassId) -> String {
        "void".into()
    }

    fn enumeration(&self, enumeration: EnumId) -> String {
        self.0.api.enums[enumeration].repr.c_name().into()
    }

    fn union(&self, variant: VariantId) -> String {
        self.0.symbol(Item::Variant(variant), "union")
    }
}

/// `const char *name`. With an empty name, the type alone.
pub fn declare(names: &dyn TypeNames, ty: &AbiType, name: &str) -> String {
    let base = match ty {
        AbiType::Pointer { to, mutable: true } => return declare(names, to, &format!("*{name}")),
        AbiType::Pointer { to, mutable: false } => {
            return format!("const {}", declare(names, to, &format!("*{name}")));
        }
        AbiType::Void => "void".into(),
        AbiType::Scalar(scalar) => scalar.c_name().into(),
        AbiType::Enum(id) => names.enumeration(*id),
        AbiType::Object(id) => names.class(*id),
        AbiType::Union(id) => names.union(*id),
        AbiType::Str => names.fixed("str"),
        AbiType::Slice => names.fixed("slice"),
        AbiType::Error => names.fixed("error"),
        AbiType::Share => "bw_share".into(),
        AbiType::Peer => "bw_peer".into(),
    };
    format!("{base} {name}").trim_end().to_owned()
}

/// A case's or a field's name as a member of a C struct. Only a source name that C or C++ could
/// not take as it is gets an underscore.
pub fn field_name(name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else if c::is_reserved(name) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}

/// A variant's tagged union. The tag is the case's position, from 0.
pub fn union_definition(w: &mut Writer, plan: &Plan, names: &dyn TypeNames, id: VariantId) {
    let name = names.union(id);
    let cases = plan.api.variants[id].cases.iter().zip(&plan.variants[&id]);
    w.between(&format!("typedef struct {name} {{"), &format!("}} {name};"), |w| {
        w.line("uint32_t tag;");
        w.between("union {", "} as;", |w| {
            for (case, fields) in cases.filter(|(_, fields)| !fields.is_empty()) {
                w.between("struct {", &format!("}} {};", field_name(&case.name)), |w| {
                    for ((name, _), field) in case.fields.iter().zip(fields) {
                        put!(w, "{};", declare(names, &field.abi(), &field_name(name)));
                    }
                });
            }
        });
    });
}

/// A thunk's parameter, under a name that no library's macro can touch.
pub(crate) fn param_name(call: &Call, role: AbiRole) -> String {
    match role {
        AbiRole::Receiver => "bw_self".into(),
        AbiRole::Arg(index) => format!("bw_{}_{}", index + 1, call.args[index].name),
        AbiRole::Share(index) => format!("bw_{}_share", index + 1),
        AbiRole::Peer => "bw_to".into(),
        AbiRole::Place => "bw_at".into(),
        AbiRole::Result => "bw_result".into(),
        AbiRole::Error => "bw_failure".into(),
    }
}

/// The C type of a word of an upcall, before a name.
pub fn word_type(word: Option<Word>) -> &'static str {
    match word {
        None => "void ",
        Some(Word::Integer) => "int64_t ",
        Some(Word::Float) => "float ",
        Some(Word::Double) => "double ",
        Some(Word::Pointer) => "void *",
    }
}

pub(crate) fn prototype(plan: &Plan, call: &Call, thunk: &Thunk) -> String {
    let raw = Raw(plan);
    let params = thunk.signature.params.iter();
    let params = params.map(|p| declare(&raw, &p.ty, &param_name(call, p.role))).join(", ");
    let params = if params.is_empty() { "void" } else { &params };
    declare(&raw, &thunk.signature.result, &format!("{}({params})", thunk.symbol))
}
