//! Anything that can be called. Passes also express field access as functions, so that later
//! stages have one thing to lower.

use la_arena::Idx;

use crate::{ClassId, Contract, Decl, Kind, Role, Scope, Slot, Type, Value, VariableId};

pub type FunctionId = Idx<Function>;

#[derive(Clone, Debug)]
pub struct Function {
    pub decl: Decl,
    pub callee: Callee,
    pub receiver: Option<Receiver>,
    /// Whether a Rust method takes `self` by value: a copy of the receiver, unless that moves.
    pub takes_receiver: bool,
    pub params: Vec<Param>,
    /// A constructor's result is its class.
    pub result: Type,
    /// The result's type as the source writes it.
    pub result_spelling: String,
    pub throws: Throws,
    pub dispatch: Option<Virtual>,
    /// Whether the source doesn't make it public, though hosts do.
    pub needs_access: bool,
    /// The receiver's field, which may be private, if all that it does is read or write that.
    pub only_touches: Option<String>,
    /// Whether it has C linkage, which brings C's conventions for handles.
    pub c_linkage: bool,
    /// Whether it is a C99 `inline` function, of which some file must ask for a definition.
    pub needs_definition: bool,
    /// Whether the source leaves it unwritten, so that the report leaves it out too.
    pub implicit: bool,
    pub contract: Contract,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A function or method, called by its name.
    Named,
    Constructor {
        /// Whether it may convert an argument unasked.
        converting: bool,
    },
    /// Copies its one parameter.
    Copy,
    /// Calls its receiver, which is a callback.
    Invoke,
    /// Reads a variable. An array's takes one index, which runs over all of its dimensions.
    Read(VariableId),
    /// Writes its last parameter to a variable, after the index if it is an array.
    Write(VariableId),
}

#[derive(Clone, Debug)]
pub struct Virtual {
    /// Equal for two methods of which one would override the other.
    pub selector: String,
    /// What follows its parameters, such as ` const &`.
    pub qualifiers: String,
    /// Whether its result is itself `const`, which means nothing except that an override's must be.
    pub has_const_result: bool,
    pub is_pure: bool,
    pub is_final: bool,
    /// Whether it has any `noexcept`, which an override must then have too.
    pub is_noexcept: bool,
    /// Why the compiler has refused every override of it.
    pub refusal: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Receiver {
    pub class: ClassId,
    pub mutable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throws {
    Never,
    /// It may throw or panic.
    Anything,
    /// It returns a `Result`, whose error has this exception class if any. It may also panic.
    Err(Option<ClassId>),
}

#[derive(Clone, Debug)]
pub struct Param {
    /// Empty where the source gives none.
    pub name: String,
    pub ty: Type,
    /// The type as the source writes it.
    pub spelling: String,
    pub default: Option<DefaultValue>,
    pub escape: Escape,
    /// Whether a visible body has this object store `this`, which no destructor seems to undo.
    pub enrols_this: bool,
    pub role: Role,
    pub nullable: bool,
    /// Whether its function is of use even if it can be nothing but null.
    pub is_optional: bool,
}

impl Param {
    pub fn new(name: impl Into<String>, ty: Type, spelling: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ty,
            spelling: spelling.into(),
            default: None,
            escape: Escape::Unknown,
            enrols_this: false,
            role: Role::Plain,
            nullable: false,
            is_optional: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum DefaultValue {
    Null,
    Constant(Value),
    /// An expression that only the library's compiler can evaluate.
    Computed,
}

/// What attributes or a visible body prove about a pointer or reference argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Escape {
    Never,
    Unknown,
    Stored,
}

impl Function {
    pub fn new(decl: Decl, callee: Callee, params: Vec<Param>, result: Type) -> Self {
        Self {
            decl,
            callee,
            receiver: None,
            takes_receiver: false,
            params,
            result,
            result_spelling: String::new(),
            throws: Throws::Anything,
            dispatch: None,
            needs_access: false,
            only_touches: None,
            c_linkage: false,
            needs_definition: false,
            implicit: false,
            contract: Contract::default(),
        }
    }

    pub fn kind(&self) -> Kind {
        match (self.callee, self.decl.scope) {
            (Callee::Constructor { .. } | Callee::Copy, _) => Kind::Constructor,
            (_, Scope::Class(_)) => Kind::Method,
            _ => Kind::Function,
        }
    }

    pub fn is_constructor(&self) -> bool {
        self.kind() == Kind::Constructor
    }

    pub fn is_virtual(&self) -> bool {
        self.dispatch.is_some()
    }

    /// The variable that it reads or writes.
    pub fn accessed(&self) -> Option<VariableId> {
        match self.callee {
            Callee::Read(variable) | Callee::Write(variable) => Some(variable),
            _ => None,
        }
    }

    /// The class of the object in a slot, or of the one that comes out through it.
    pub fn class_in(&self, slot: Slot) -> Option<ClassId> {
        let ty = match slot {
            Slot::Receiver => return self.receiver.map(|receiver| receiver.class),
            Slot::Param(index) => &self.params.get(index)?.ty,
            Slot::Result => &self.result,
            Slot::Module => return None,
        };
        ty.object_class().or_else(|| ty.as_pointer()?.to.object_class())
    }

    /// `(const char *, int) const`: what tells it from its overloads, in hints and reports.
    pub fn signature(&self) -> String {
        let params: Vec<_> = self.params.iter().map(|param| param.spelling.as_str()).collect();
        let constant = self.receiver.is_some_and(|receiver| !receiver.mutable);
        format!("({}){}", params.join(", "), if constant { " const" } else { "" })
    }

    /// How a hint refers to a slot, as a TOML value.
    pub fn hint_name(&self, slot: Slot) -> String {
        match slot {
            Slot::Param(index) if self.params[index].name.is_empty() => (index + 1).to_string(),
            Slot::Param(index) => format!("\"{}\"", self.params[index].name),
            Slot::Receiver => "\"this\"".into(),
            Slot::Result | Slot::Module => "\"return\"".into(),
        }
    }

    /// How a sentence refers to a slot.
    pub fn describe(&self, slot: Slot) -> String {
        match slot {
            Slot::Param(i) if self.params[i].name.is_empty() => format!("parameter {}", i + 1),
            Slot::Param(i) => format!("`{}`", self.params[i].name),
            Slot::Receiver => "the receiver".into(),
            Slot::Result => "the result".into(),
            Slot::Module => "the module".into(),
        }
    }
}
