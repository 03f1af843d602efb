//! What C# calls things.

use std::collections::HashSet;

use bindwright_managed::{Datum, Dialect, Flavour, Managed, Operand, Param, Place, Role};
use bindwright_model::Language;
use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::types::{is_ref, primitive};

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

/// What no type can be called, though a parameter can.
const OF_TYPES: &str = "async dynamic extension file nint nuint partial record required scoped var";

/// What generated code refers to by these names alone.
const INTERNAL: &str = "Bw _handle _hash _Native _thrown";

const OF_RECORDS: &str =
    "Clone Deconstruct EqualityContract Equals Finalize GetHashCode PrintMembers ToString";

/// The assembly's name, which is also its namespace.
pub fn assembly_name(module: &str) -> String {
    let name = module.to_upper_camel_case();
    let is_taken = ["Bindwright", "Bw", "Microsoft", "System"].contains(&name.as_str());
    if is_taken { name + "_" } else { name }
}

pub(crate) struct CSharp<'a> {
    managed: &'a Managed<'a>,
    keep: bool,
    /// What the library keeps or gives a pointer to, and so what a program may have a `Ref` of.
    live: HashSet<Datum>,
}

impl<'a> CSharp<'a> {
    pub fn new(managed: &'a Managed<'a>, keep: bool) -> Self {
        Self { managed, keep, live: managed.live_data().collect() }
    }

    /// Whether an operand that could be a `ref` is a `Ref` instead.
    pub fn is_in_place(&self, operand: &Operand, flavour: Flavour) -> bool {
        flavour == Flavour::InPlace && self.is_better_in_place(operand)
    }
}

/// The number or struct that a `ref` parameter refers to.
pub(crate) fn referent(param: Param) -> Option<Datum> {
    match param {
        Param::Cell(datum) => Some(datum),
        Param::Value(object) if object.mutable => Some(Datum::Value(object.class)),
        _ => None,
    }
}

impl Dialect for CSharp<'_> {
    fn convention(&self, role: Role, name: &str) -> String {
        let name = match role {
            _ if self.keep => name.to_owned(),
            Role::Param => name.to_lower_camel_case(),
            _ => name.to_upper_camel_case(),
        };
        // No type can have the name of one of its own members.
        let is_own = role == Role::Type && OF_RECORDS.split_whitespace().any(|word| word == name);
        if is_own { name + "_" } else { name }
    }

    fn reserved(&self, place: Place, around: &[String]) -> Vec<String> {
        let own = match place {
            Place::Class(class) if self.managed.plan.layouts.is_value(class) => OF_RECORDS,
            Place::Case => OF_RECORDS,
            Place::Class(_) => "Dispose Finalize",
            Place::Enum => "value__",
            Place::Namespace | Place::Functions | Place::Methods | Place::Params => "",
        };
        let of_types = if matches!(place, Place::Params | Place::Enum) { "" } else { OF_TYPES };
        let of_values = if own == OF_RECORDS { "Mutators" } else { "" };
        let words = [KEYWORDS, INTERNAL, of_types, own, of_values]
            .into_iter()
            .flat_map(str::split_whitespace);
        let around =
            if place == Place::Case { around } else { &around[around.len().saturating_sub(1)..] };
        words.map(str::to_owned).chain(around.iter().cloned()).collect()
    }

    fn extras(&self, is_root: bool) -> Vec<&'static str> {
        let panic = (self.managed.plan.api.language == Language::Rust).then_some("Panic");
        let of_root = ["NativeException", "NativeObject", "Nothing"].into_iter().chain(panic);
        of_root.filter(|_| is_root).chain(["Mutators"]).collect()
    }

    fn overload_key(&self, operand: &Operand, flavour: Flavour) -> Option<String> {
        let datum = |datum| primitive(datum).map_or_else(|| format!("{datum:?}"), str::to_owned);
        let class = |class| datum(Datum::Value(class));
        let ty = match (operand.param, referent(operand.param)) {
            _ if operand.is_bytes(flavour) => "ReadOnlySpan<byte>".into(),
            (_, Some(of)) if self.is_in_place(operand, flavour) => {
                return Some(format!("Ref<{}>", datum(of)));
            }
            (Param::Live(of), _) if !is_ref(operand) => format!("Ref<{}>", datum(of)),
            (Param::Number(of) | Param::Live(of), _) | (_, Some(of)) => datum(of),
            (Param::Value(object), _) if operand.nullable => class(object.class) + "?",
            (Param::Value(object) | Param::Object(object) | Param::ObjectCell(object), _) => {
                class(object.class)
            }
            (Param::Buffer { of, mutable }, _) => {
                format!("{}Span<{}>", if mutable { "" } else { "ReadOnly" }, datum(of))
            }
            (Param::Loan(of), _) => format!("Memory<{}>", datum(of)),
            (Param::Objects(object), _) => class(object.class) + "[]",
            (Param::TextCell { bytes: true, .. }, _) => "byte[]".into(),
            (Param::Text { .. } | Param::TextCell { .. }, _) => "string".into(),
            (Param::Callback(callback), _) => class(callback),
            (other, _) => format!("{other:?}"),
        };
        Some(if is_ref(operand) { format!("ref {ty}") } else { ty })
    }

    /// A `ref` can't be null, nor refer to a `Ref`.
    fn is_better_in_place(&self, operand: &Operand) -> bool {
        operand.source == bindwright_managed::Source::Caller
            && referent(operand.param)
                .is_some_and(|datum| operand.nullable || self.live.contains(&datum))
    }

    fn companions(&self, property: &str) -> Vec<String> {
        vec![format!("get_{property}"), format!("set_{property}")]
    }
}
