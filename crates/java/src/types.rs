//! How Java spells each type, and converts numbers to and from their bits.

use std::collections::HashSet;

use bindwright_managed::{Back, Datum, Flavour, Operand, Param, Path, Spell, Surface};
use bindwright_model::{ClassId, EnumId, Item, Scalar, Scope};
use bindwright_plan::Plan;
use itertools::Itertools;

use crate::names::is_segment;
use crate::proxies::PROXY;

pub(crate) struct Types<'a> {
    pub surface: &'a Surface<'a>,
    pub plan: &'a Plan<'a>,
    declared: HashSet<String>,
    /// The names that may mean something else in some class.
    ambiguous: HashSet<String>,
}

/// The types as one package spells them.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    pub types: &'a Types<'a>,
    pub package: &'a [String],
}

/// An unsigned integer is the next wider type that arithmetic uses, except that the widest is its
/// bits.
pub(crate) fn primitive(datum: Datum) -> Option<&'static str> {
    use Scalar::*;
    Some(match datum {
        Datum::Scalar(Bool) => "boolean",
        Datum::Scalar(Char) => "char",
        Datum::Scalar(I8) => "byte",
        Datum::Scalar(I16) => "short",
        Datum::Scalar(U8 | U16 | I32) => "int",
        Datum::Scalar(F32) => "float",
        Datum::Scalar(F64) => "double",
        Datum::Scalar(_) | Datum::Address => "long",
        Datum::Enum(_) | Datum::Value(_) => return None,
    })
}

/// In an array, every integer is its bits.
pub(crate) fn array_element(datum: Datum) -> Option<&'static str> {
    match datum {
        Datum::Scalar(Scalar::U8) => Some("byte"),
        Datum::Scalar(Scalar::U16) => Some("short"),
        Datum::Scalar(Scalar::U32) => Some("int"),
        _ => primitive(datum),
    }
}

impl<'a> Types<'a> {
    pub fn new(surface: &'a Surface<'a>) -> Self {
        let names = surface.type_names();
        let constants = surface.scopes.values().flat_map(|named| &named.constants);
        let constants = constants.map(|constant| &constant.name).unique();
        let declared: HashSet<_> = names.iter().cloned().collect();
        let all = names.iter().chain(constants.filter(|name| declared.contains(*name)));
        let ambiguous = all.duplicates().cloned().collect();
        Self { surface, plan: surface.managed.plan, declared, ambiguous }
    }

    /// Whether some names must be qualified by the package's, which nothing may then hide.
    pub fn needs_package(&self) -> bool {
        let scopes =
            self.surface.scopes.iter().filter(|(scope, _)| !matches!(scope, Scope::Class(_)));
        let outermost = scopes.clone().flat_map(|(_, named)| &named.types);
        let mut outermost = outermost.map(|item| self.surface.path(*item).name());
        scopes.count() > 1 || outermost.any(|name| self.ambiguous.contains(name))
    }

    pub fn in_package(&'a self, package: &'a [String]) -> Spelling<'a> {
        Spelling { types: self, package }
    }

    /// Whether an enum's values need a `long`.
    pub fn is_wide(&self, id: EnumId) -> bool {
        let listed = &self.plan.api.enums[id];
        listed.repr.size() > 4 || listed.enumerators.iter().any(|each| each.value > i32::MAX.into())
    }

    pub fn size(&self, datum: Datum) -> usize {
        datum.scalar(self.plan).map_or(0, Scalar::size)
    }
}

impl Spell for Spelling<'_> {
    const PROXY: &'static str = PROXY;

    fn surface(&self) -> &Surface<'_> {
        self.types.surface
    }

    fn path(&self, path: &Path) -> String {
        let is_clear =
            path.namespaces == self.package && !self.types.ambiguous.contains(&path.types[0]);
        if is_clear { path.types.join(".") } else { path.qualified(&self.types.plan.name) }
    }

    fn primitive(datum: Datum) -> Option<&'static str> {
        primitive(datum)
    }
}

impl Spelling<'_> {
    /// A type of `java.lang`.
    pub fn lang(&self, name: &str) -> String {
        if self.types.declared.contains(name) { format!("java.lang.{name}") } else { name.into() }
    }

    /// A type as a generic one takes it.
    pub fn boxed(&self, ty: &str) -> String {
        match ty {
            "int" => self.lang("Integer"),
            "char" => self.lang("Character"),
            "boolean" | "byte" | "short" | "long" | "float" | "double" => {
                self.lang(&(ty[..1].to_uppercase() + &ty[1..]))
            }
            _ => ty.into(),
        }
    }

    /// What makes a struct of zeroes.
    pub fn blank(&self, class: ClassId) -> String {
        format!("new {}(BwStructs.BLANK, 0)", self.class(class))
    }

    pub fn array(&self, of: Datum) -> String {
        array_element(of).map_or_else(|| self.datum(of), str::to_owned) + "[]"
    }

    /// What a cell holds.
    pub fn content(&self, param: Param) -> String {
        match param {
            Param::Cell(datum) | Param::Live(datum) => self.datum(datum),
            Param::ObjectCell(object) => self.class(object.class),
            Param::TextCell { bytes: true, .. } => "byte[]".into(),
            _ => self.lang("String"),
        }
    }

    pub fn cell(&self, content: &str) -> String {
        format!("{}<{}>", self.extra("Ref"), self.boxed(content))
    }

    pub fn param(&self, operand: &Operand, flavour: Flavour) -> String {
        const SEGMENT: &str = "java.lang.foreign.MemorySegment";
        match operand.param {
            _ if operand.is_bytes(flavour) => "byte[]".into(),
            _ if flavour == Flavour::InPlace && is_segment(operand) => SEGMENT.into(),
            Param::Loan(_) => SEGMENT.into(),
            Param::Number(datum) | Param::Live(datum @ Datum::Value(_)) => self.datum(datum),
            Param::Value(object) | Param::Object(object) => self.class(object.class),
            Param::Null | Param::Derived => self.lang("Void"),
            Param::Text { .. } => self.lang("String"),
            Param::Buffer { of, .. } => self.array(of),
            Param::Objects(object) => self.class(object.class) + "[]",
            Param::Variant(id) => self.item(Item::Variant(id)),
            Param::Callback(class) => self.class(class),
            Param::Texts => self.lang("String") + "[]",
            Param::Cell(_) | Param::Live(_) | Param::TextCell { .. } | Param::ObjectCell(_) => {
                self.cell(&self.content(operand.param))
            }
        }
    }

    pub fn back(&self, back: Back) -> String {
        match back {
            Back::Void => "void".into(),
            Back::Number(datum) | Back::Live { of: datum @ Datum::Value(_), .. } => {
                self.datum(datum)
            }
            Back::Object { class, .. } | Back::Value(class) | Back::Callback(class) => {
                self.class(class)
            }
            Back::Live { of, .. } => self.cell(&self.datum(of)),
            Back::Variant(id) => self.item(Item::Variant(id)),
            Back::Text { .. } => self.lang("String"),
            Back::Array { of, .. } => self.array(of),
            Back::Objects { class, .. } => self.class(class) + "[]",
        }
    }

    /// A number as an entry point takes it. `subject` starts the message if it is refused.
    pub fn wire(&self, datum: Datum, value: &str, subject: &str) -> String {
        use Scalar::*;
        match datum {
            Datum::Scalar(Bool) => format!("{value} ? 1 : 0"),
            Datum::Scalar(Char) => format!("Bw.fromChar({value}, \"{subject}\")"),
            Datum::Scalar(narrow @ (U8 | U16 | U32)) => {
                format!("Bw.unsigned({value}, {}, \"{subject}\")", 8 * narrow.size())
            }
            Datum::Enum(_) => format!("Bw.given({value}, \"{subject}\").value()"),
            _ => value.into(),
        }
    }

    /// The same as a `long` to store.
    pub fn bits(&self, datum: Datum, value: &str, subject: &str) -> String {
        match datum {
            Datum::Scalar(scalar) if scalar.is_float() => format!("Bw.bits({value})"),
            _ => self.wire(datum, value, subject),
        }
    }

    /// A number from a `long` whose low bits have it.
    pub fn number(&self, datum: Datum, bits: &str) -> String {
        use Scalar::*;
        match datum {
            Datum::Scalar(Bool) => format!("{bits} != 0"),
            Datum::Scalar(Char) => format!("Bw.toChar({bits})"),
            Datum::Scalar(I8 | I16 | I32) => format!("({}) {bits}", self.datum(datum)),
            Datum::Scalar(U8) => format!("(int) {bits} & 0xff"),
            Datum::Scalar(U16) => format!("(int) {bits} & 0xffff"),
            Datum::Scalar(U32) => format!("{bits} & 0xffffffffL"),
            Datum::Scalar(F32) => format!("Bw.toFloat({bits})"),
            Datum::Scalar(F64) => format!("Bw.toDouble({bits})"),
            Datum::Enum(id) => {
                let repr = match self.types.plan.api.enums[id].repr {
                    U32 if !self.types.is_wide(id) => I32,
                    repr => repr,
                };
                format!("{}.of({})", self.datum(datum), self.number(Datum::Scalar(repr), bits))
            }
            _ => bits.into(),
        }
    }

    /// A `BwNumber`.
    pub fn codec(&self, datum: Datum, subject: &str) -> String {
        let (ty, size) = (self.datum(datum), self.types.size(datum));
        let kind = if let Datum::Scalar(scalar) = datum { scalar.widest().c_name() } else { &ty };
        let (decode, encode) = (self.number(datum, "$bits"), self.bits(datum, "$it", subject));
        format!(
            "new BwNumber<{}>(\"{kind}\", {size}, $bits -> {decode}, $it -> {encode})",
            self.boxed(&ty)
        )
    }
}
