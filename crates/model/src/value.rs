//! Enums, variables, constants and aliases.

use la_arena::Idx;

use crate::{Decl, FunctionId, Scalar, Type};

pub type EnumId = Idx<Enum>;
pub type VariantId = Idx<Variant>;
pub type VariableId = Idx<Variable>;
pub type ConstantId = Idx<Constant>;
pub type AliasId = Idx<Alias>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub decl: Decl,
    pub repr: Scalar,
    pub enumerators: Vec<Enumerator>,
    /// Whether its enumerators stay out of the enclosing scope.
    pub scoped: bool,
    /// Whether only the listed values are valid, as in Rust.
    pub closed: bool,
    /// Whether a hint says that unlisted values are to be expected.
    pub open: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Enumerator {
    pub name: String,
    pub doc: String,
    pub value: i128,
}

/// An enum with data. It crosses by value, as a tagged union.
#[derive(Clone, Debug)]
pub struct Variant {
    pub decl: Decl,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub doc: String,
    /// Names and types. The fields of a tuple are named `0`, `1` and so on.
    pub fields: Vec<(String, Type)>,
}

/// A field, a static member or a global.
#[derive(Clone, Debug)]
pub struct Variable {
    pub decl: Decl,
    pub ty: Type,
    /// The type as the source writes it.
    pub type_spelling: String,
    pub mutable: bool,
    /// Whether each object has its own.
    pub is_field: bool,
    /// Whether it shares its bytes with other fields.
    pub in_union: bool,
    pub is_volatile: bool,
    /// A bit-field's width.
    pub bits: Option<u32>,
    pub getter: Option<FunctionId>,
    pub setter: Option<FunctionId>,
}

impl Variable {
    pub fn new(decl: Decl, ty: Type, type_spelling: impl Into<String>, is_field: bool) -> Self {
        Self {
            decl,
            ty,
            type_spelling: type_spelling.into(),
            mutable: true,
            is_field,
            in_union: false,
            is_volatile: false,
            bits: None,
            getter: None,
            setter: None,
        }
    }

    /// Whether hosts name it as a constant, though only the running library knows its value.
    pub fn is_constant(&self) -> bool {
        !self.is_field && !self.mutable
    }

    /// An array's dimensions, outermost first, and its element. An array of `char` is one element:
    /// a piece of text.
    pub fn shape(&self) -> (Vec<u64>, &Type) {
        let mut dimensions = Vec::new();
        let mut element = &self.ty;
        while let Type::Array(inner, length) = element
            && **inner != Type::Scalar(Scalar::Char)
        {
            dimensions.push(*length);
            element = inner;
        }
        (dimensions, element)
    }
}

/// A value that the compiler knows: a constant, a macro or an unnamed enum's enumerator.
#[derive(Clone, Debug)]
pub struct Constant {
    pub decl: Decl,
    pub value: Value,
    /// `Void` for an enumerator of an unnamed enum.
    pub ty: Type,
}

impl Constant {
    /// The enum that an integer value belongs to.
    pub fn of_enum(&self) -> Option<EnumId> {
        if let Type::Enum(id) = self.ty { Some(id) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub decl: Decl,
    pub target: Type,
}
