//! How C# spells each type, and converts numbers to and from an entry point's.

use std::collections::HashSet;

use bindwright_managed::{Back, Datum, Flavour, Operand, Param, Path, Source, Spell, Surface};
use bindwright_model::{ClassId, Item, Scalar, Scope};
use bindwright_plan::Plan;
use itertools::Itertools;

use crate::assembly_name;
use crate::names::{CSharp, referent};

/// The hidden class, inside an abstract one, of the library's own objects.
pub(crate) const PROXY: &str = "_Native";

pub(crate) struct Types<'a> {
    pub surface: &'a Surface<'a>,
    pub plan: &'a Plan<'a>,
    pub dialect: &'a CSharp<'a>,
    pub root: String,
    /// The names that may mean something else in some scope.
    ambiguous: HashSet<String>,
}

/// The types as one namespace spells them, or the run-time if there is none.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    pub types: &'a Types<'a>,
    pub namespace: Option<&'a [String]>,
}

pub(crate) fn primitive(datum: Datum) -> Option<&'static str> {
    use Scalar::*;
    Some(match datum {
        Datum::Scalar(Bool) => "bool",
        Datum::Scalar(Char) => "char",
        Datum::Scalar(I8) => "sbyte",
        Datum::Scalar(U8) => "byte",
        Datum::Scalar(I16) => "short",
        Datum::Scalar(U16) => "ushort",
        Datum::Scalar(I32) => "int",
        Datum::Scalar(U32) => "uint",
        Datum::Scalar(I64 | Long | LongLong) => "long",
        Datum::Scalar(U64 | ULong | ULongLong) => "ulong",
        Datum::Scalar(PtrDiff) | Datum::Address => "nint",
        Datum::Scalar(Size) => "nuint",
        Datum::Scalar(F32) => "float",
        Datum::Scalar(F64) => "double",
        Datum::Enum(_) | Datum::Value(_) => return None,
    })
}

/// Whether it is `ref` or `out` in the natural overload.
pub(crate) fn is_ref(operand: &Operand) -> bool {
    operand.source == Source::Out
        || referent(operand.param).is_some()
        || matches!(operand.param, Param::TextCell { .. } | Param::ObjectCell(_))
}

fn optional(ty: String, nullable: bool) -> String {
    if nullable { ty + "?" } else { ty }
}

impl<'a> Types<'a> {
    pub fn new(surface: &'a Surface<'a>, dialect: &'a CSharp<'a>) -> Self {
        let namespaces =
            surface.scopes.iter().filter(|(scope, _)| matches!(scope, Scope::Namespace(_)));
        let names =
            namespaces.map(|(_, named)| named.path.name().to_owned()).chain(surface.type_names());
        let plan = surface.managed.plan;
        Self {
            surface,
            plan,
            dialect,
            root: assembly_name(&plan.name),
            ambiguous: names.duplicates().collect(),
        }
    }

    pub fn within(&'a self, namespace: Option<&'a [String]>) -> Spelling<'a> {
        Spelling { types: self, namespace }
    }
}

impl Spell for Spelling<'_> {
    const PROXY: &'static str = PROXY;

    fn surface(&self) -> &Surface<'_> {
        self.types.surface
    }

    fn path(&self, path: &Path) -> String {
        let shared =
            self.namespace.filter(|own| path.namespaces.starts_with(own)).map_or(0, <[_]>::len);
        let rest = path.namespaces[shared..].iter().chain(&path.types).collect_vec();
        match self.namespace.is_some() && !self.types.ambiguous.contains(rest[0]) {
            true => rest.into_iter().join("."),
            false => format!("global::{}", path.qualified(&self.types.root)),
        }
    }

    fn primitive(datum: Datum) -> Option<&'static str> {
        primitive(datum)
    }
}

impl Spelling<'_> {
    /// What has the handle of an object.
    pub fn holder(&self, class: ClassId, name: &str) -> String {
        match self.types.surface.managed.is_exception(class) {
            true if name == "this" => "_thrown".into(),
            true => format!("{name}?._thrown"),
            false => name.into(),
        }
    }

    /// The type of a live cell's handle.
    pub fn type_number(&self, datum: Datum) -> String {
        match datum {
            Datum::Value(class) => self.types.plan.class_number(class).to_string(),
            _ => "Bw.NumberType".into(),
        }
    }

    /// A parameter's type, after any `ref` or `out`.
    pub fn param(&self, operand: &Operand, flavour: Flavour) -> String {
        let cell = |datum| optional(format!("Ref<{}>", self.datum(datum)), operand.nullable);
        let ty = match (operand.param, referent(operand.param)) {
            _ if operand.is_bytes(flavour) => "ReadOnlySpan<byte>".into(),
            (_, Some(datum)) if self.types.dialect.is_in_place(operand, flavour) => {
                return cell(datum);
            }
            (Param::Live(datum), _) if !is_ref(operand) => cell(datum),
            (Param::Number(datum) | Param::Live(datum) | Param::Cell(datum), _)
            | (_, Some(datum)) => self.datum(datum),
            (Param::Value(object) | Param::Object(object), _) => {
                optional(self.class(object.class), operand.nullable)
            }
            (Param::ObjectCell(object), _) => self.class(object.class) + "?",
            (Param::Null | Param::Derived, _) => self.extra("Nothing") + "?",
            (Param::Text { .. }, _) => optional("string".into(), operand.nullable),
            (Param::TextCell { bytes, nullable }, _) => {
                optional(if bytes { "byte[]" } else { "string" }.into(), nullable)
            }
            (Param::Buffer { of, mutable: true }, _) => format!("Span<{}>", self.datum(of)),
            (Param::Buffer { of, .. }, _) => format!("ReadOnlySpan<{}>", self.datum(of)),
            (Param::Loan(of), _) => format!("Memory<{}>", self.datum(of)),
            (Param::Objects(object), _) => {
                optional(self.class(object.class) + "[]", operand.nullable)
            }
            (Param::Variant(id), _) => self.item(Item::Variant(id)),
            (Param::Callback(class), _) => optional(self.class(class), operand.nullable),
            (Param::Texts, _) => "string?[]".into(),
        };
        match operand.source {
            Source::Out => format!("out {ty}"),
            _ if is_ref(operand) => format!("ref {ty}"),
            _ => ty,
        }
    }

    pub fn back(&self, back: Back) -> String {
        match back {
            Back::Void => "void".into(),
            Back::Number(datum) => self.datum(datum),
            Back::Value(class) => self.class(class),
            Back::Object { class, nullable } => optional(self.class(class), nullable),
            Back::Live { of, nullable } => optional(format!("Ref<{}>", self.datum(of)), nullable),
            Back::Callback(class) => self.class(class) + "?",
            Back::Variant(id) => self.item(Item::Variant(id)),
            Back::Text { nullable } => optional("string".into(), nullable),
            Back::Array { of, nullable } => optional(self.datum(of) + "[]", nullable),
            Back::Objects { class, nullable } => optional(self.class(class) + "[]", nullable),
        }
    }

    /// A number as an entry point takes it.
    pub fn wire(&self, datum: Datum, name: &str) -> String {
        use Scalar::*;
        match datum {
            Datum::Scalar(Bool) => format!("{name} ? 1 : 0"),
            Datum::Scalar(Char) => format!("Bw.FromChar({name}, \"{name}\")"),
            Datum::Scalar(U64 | ULong | ULongLong | Size) | Datum::Enum(_) => {
                format!("(long){name}")
            }
            _ => name.into(),
        }
    }

    /// A number from an entry point's result.
    pub fn number(&self, datum: Datum, result: &str) -> String {
        use Scalar::*;
        match datum {
            Datum::Scalar(Bool) => format!("{result} != 0"),
            Datum::Scalar(Char) => format!("Bw.ToChar({result})"),
            Datum::Scalar(I32 | I64 | Long | LongLong | F32 | F64) => result.into(),
            _ => format!("({}){result}", self.datum(datum)),
        }
    }
}
