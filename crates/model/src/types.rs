//! Types as the source declares them. What a pointer means is the contract's business.

use crate::{ClassId, EnumId, VariantId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Scalar(Scalar),
    Enum(EnumId),
    Class(ClassId),
    Variant(VariantId),
    /// Text that owns its bytes: `std::string`, `String`.
    String,
    /// Text that borrows them: `std::string_view`, `&str`.
    StringView,
    Pointer(Pointer),
    /// Sole ownership of an object on the heap: `std::unique_ptr`, or a Rust parameter that moves.
    Unique(ClassId),
    /// `std::shared_ptr`.
    Shared {
        class: ClassId,
        mutable: bool,
    },
    /// A function pointer or a `std::function`. Its class is [`Callable`](crate::Callable).
    Callback(ClassId),
    Array(Box<Type>, u64),
    /// A type that the model has no form for, with a phrase that says so: "a class template".
    Unsupported(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub to: Box<Type>,
    pub mutable: bool,
    pub form: Indirection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indirection {
    Raw,
    /// A parameter written as an array, with its length if it gives one.
    Decayed(Option<u64>),
    Reference,
    RvalueReference,
}

impl Pointer {
    /// Whether it can be null and can point at more than one element.
    pub fn is_raw(&self) -> bool {
        matches!(self.form, Indirection::Raw | Indirection::Decayed(_))
    }
}

impl Type {
    pub fn pointer(to: Type, mutable: bool, form: Indirection) -> Self {
        Self::Pointer(Pointer { to: Box::new(to), mutable, form })
    }

    pub fn reference(to: Type, mutable: bool) -> Self {
        Self::pointer(to, mutable, Indirection::Reference)
    }

    pub fn as_pointer(&self) -> Option<&Pointer> {
        if let Self::Pointer(pointer) = self { Some(pointer) } else { None }
    }

    pub fn as_raw_pointer(&self) -> Option<&Pointer> {
        self.as_pointer().filter(|pointer| pointer.is_raw())
    }

    pub fn as_integer(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) if scalar.is_integer() => Some(*scalar),
            _ => None,
        }
    }

    /// The class and mutability of a `T*` or `T&`.
    pub fn pointee_class(&self) -> Option<(ClassId, bool)> {
        let pointer = self.as_pointer()?;
        if let Self::Class(class) = *pointer.to { Some((class, pointer.mutable)) } else { None }
    }

    /// What a `const T&` or a `T&&` refers to, and otherwise the type itself.
    pub fn as_value(&self) -> &Type {
        match self {
            Self::Pointer(Pointer { to, form: Indirection::RvalueReference, .. })
            | Self::Pointer(Pointer { to, form: Indirection::Reference, mutable: false }) => to,
            _ => self,
        }
    }

    /// The class of a callback, however that is passed.
    pub fn as_callback(&self) -> Option<ClassId> {
        if let Self::Callback(class) = self.as_value() { Some(*class) } else { None }
    }

    /// Whether passing it hands an object over for good.
    pub fn is_unique(&self) -> bool {
        self.as_pointer().is_none_or(|pointer| pointer.mutable)
            && matches!(self.as_value(), Self::Unique(_))
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.as_value(), Self::Shared { .. })
    }

    /// The class of a `T`, `T*`, `T&` or smart pointer.
    pub fn object_class(&self) -> Option<ClassId> {
        match self {
            Self::Class(class) | Self::Unique(class) | Self::Shared { class, .. } => Some(*class),
            _ => self.pointee_class().map(|(class, _)| class),
        }
    }

    /// Whether it is `const char*`.
    pub fn is_c_string(&self) -> bool {
        self.as_raw_pointer().is_some_and(|p| !p.mutable && *p.to == Self::Scalar(Scalar::Char))
    }

    /// Whether a pointer to it is a pointer to bytes.
    pub fn is_byte(&self) -> bool {
        matches!(self, Self::Void | Self::Scalar(Scalar::Char | Scalar::I8 | Scalar::U8))
    }

    /// The class that it names in any way, which must be bound if it is to be.
    pub fn named_class(&self) -> Option<ClassId> {
        self.innermost().object_class().or_else(|| self.innermost().as_callback())
    }

    /// What is left when every pointer and array is peeled off.
    pub fn innermost(&self) -> &Type {
        match self {
            Self::Pointer(Pointer { to: inner, .. }) | Self::Array(inner, _) => inner.innermost(),
            _ => self,
        }
    }
}

/// A number, kept symbolic where its width depends on the platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    /// Plain `char`: one byte of text, where `I8` and `U8` are numbers.
    Char,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    Long,
    ULong,
    LongLong,
    ULongLong,
    /// `ptrdiff_t`, `intptr_t`, `ssize_t`, `isize`.
    PtrDiff,
    /// `size_t`, `uintptr_t`, `usize`.
    Size,
    F32,
    F64,
}

impl Scalar {
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub fn is_integer(self) -> bool {
        !self.is_float() && !matches!(self, Self::Bool | Self::Char)
    }

    pub fn is_signed(self) -> bool {
        use Scalar::*;
        matches!(self, I8 | I16 | I32 | I64 | Long | LongLong | PtrDiff)
    }

    /// The fixed-width type that holds every value it has on any platform.
    pub fn widest(self) -> Self {
        match self {
            Self::Long | Self::LongLong | Self::PtrDiff => Self::I64,
            Self::ULong | Self::ULongLong | Self::Size => Self::U64,
            other => other,
        }
    }

    /// In bytes, where it is widest.
    pub fn size(self) -> usize {
        match self {
            Self::Bool | Self::Char | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            _ => 8,
        }
    }

    pub fn c_name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Char => "char",
            Self::I8 => "int8_t",
            Self::U8 => "uint8_t",
            Self::I16 => "int16_t",
            Self::U16 => "uint16_t",
            Self::I32 => "int32_t",
            Self::U32 => "uint32_t",
            Self::I64 => "int64_t",
            Self::U64 => "uint64_t",
            Self::Long => "long",
            Self::ULong => "unsigned long",
            Self::LongLong => "long long",
            Self::ULongLong => "unsigned long long",
            Self::PtrDiff => "ptrdiff_t",
            Self::Size => "size_t",
            Self::F32 => "float",
            Self::F64 => "double",
        }
    }
}
