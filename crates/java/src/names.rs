//! What Java calls things.

use std::collections::HashSet;

use bindwright_managed::{Datum, Dialect, Flavour, Operand, Param, Place, Role, Source};
use bindwright_model::{Item, Language, Type};
use bindwright_plan::Plan;
use heck::{ToLowerCamelCase, ToUpperCamelCase};

use crate::types::{array_element, primitive};

const KEYWORDS: &str = "_ abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile \
    while yield";

/// What no type can be called, though anything else can.
const OF_TYPES: &str = "permits record sealed var";

/// What generated code refers to by these names alone.
const INTERNAL: &str = "java Bw BwArrays BwCalls BwErrors BwFrame BwHolder BwLibrary BwLoans \
    BwMemory BwNumber BwObjects BwPeers BwRefs BwStruct BwStructs BwText BwThreads BwThrown BwType \
    BwUpcalls BwVirtual";

/// The methods that every object has with no parameters.
pub(crate) const OF_OBJECTS: &str =
    "clone finalize getClass hashCode notify notifyAll toString wait";

/// The package of the run-time, inside the module's.
pub(crate) const RUNTIME: &str = "bindwright";

/// Whether Java can't have a package of this name.
pub fn is_taken(name: &str) -> bool {
    [KEYWORDS, INTERNAL, "javax jdk sun"]
        .iter()
        .any(|list| list.split(' ').any(|word| word == name))
}

pub(crate) struct Java<'a> {
    plan: &'a Plan<'a>,
    keep: bool,
    /// Whether nothing but a method may have the module's name, which would hide the package.
    spares_package: bool,
    /// What an enum's name can start with. A parameter would hide it in an expression.
    enum_heads: HashSet<&'a str>,
}

impl<'a> Java<'a> {
    pub fn new(plan: &'a Plan<'a>, keep: bool, spares_package: bool) -> Self {
        let api = plan.api;
        let enums =
            api.enums.iter().filter_map(|(id, _)| plan.path(Item::Enum(id)).first().copied());
        let own = api.enums.values().map(|listed| listed.decl.host_name());
        let aliases = api.aliases.values().filter(|alias| matches!(alias.target, Type::Enum(_)));
        let enum_heads =
            enums.chain(own).chain(aliases.map(|alias| alias.decl.host_name())).collect();
        Self { plan, keep, spares_package, enum_heads }
    }
}

impl Dialect for Java<'_> {
    fn convention(&self, role: Role, name: &str) -> String {
        let usual = || if self.keep { name.to_owned() } else { name.to_lower_camel_case() };
        match role {
            Role::Namespace | Role::Type | Role::Constant => name.to_owned(),
            Role::Param if self.enum_heads.contains(usual().as_str()) => usual() + "_",
            Role::Function | Role::Param => usual(),
            Role::Property if self.keep => format!("get_{name}"),
            Role::Property => format!("get{}", name.to_upper_camel_case()),
        }
    }

    fn reserved(&self, place: Place, around: &[String]) -> Vec<String> {
        let own = match place {
            Place::Namespace => format!("{OF_TYPES} {RUNTIME}"),
            Place::Class(_) => OF_TYPES.into(),
            Place::Case => format!("{OF_TYPES} {OF_OBJECTS}"),
            Place::Enum => "value".into(),
            Place::Functions | Place::Params => String::new(),
            Place::Methods => return KEYWORDS.split(' ').map(str::to_owned).collect(),
        };
        let words = [KEYWORDS, INTERNAL, &own].into_iter().flat_map(str::split_whitespace);
        let words = words.chain(self.spares_package.then_some(self.plan.name.as_str()));
        words.map(str::to_owned).chain(around.iter().cloned()).collect()
    }

    fn has_methods_apart(&self) -> bool {
        true
    }

    fn extras(&self, is_root: bool) -> Vec<&'static str> {
        let panic = (self.plan.api.language == Language::Rust).then_some("Panic");
        let all =
            ["NativeArray", "NativeException", "NativeObject", "Ref"].into_iter().chain(panic);
        all.filter(|_| is_root).collect()
    }

    fn overload_key(&self, operand: &Operand, flavour: Flavour) -> Option<String> {
        let datum = |datum| primitive(datum).map_or_else(|| format!("{datum:?}"), str::to_owned);
        let class = |class| format!("{:?}", Datum::Value(class));
        Some(match operand.param {
            _ if operand.source == Source::Out => return None,
            _ if operand.is_bytes(flavour) => "byte[]".into(),
            _ if flavour == Flavour::InPlace && self.is_better_in_place(operand) => {
                "segment".into()
            }
            Param::Loan(_) => "segment".into(),
            Param::Number(of) | Param::Live(of @ Datum::Value(_)) => datum(of),
            Param::Value(object) | Param::Object(object) => class(object.class),
            Param::Buffer { of, .. } => {
                array_element(of).map_or_else(|| datum(of), str::to_owned) + "[]"
            }
            Param::Objects(object) => class(object.class) + "[]",
            Param::Cell(_) | Param::Live(_) | Param::TextCell { .. } | Param::ObjectCell(_) => {
                "Ref".into()
            }
            Param::Text { .. } => "String".into(),
            Param::Texts => "String[]".into(),
            Param::Callback(callback) => class(callback),
            Param::Null | Param::Derived | Param::Variant(_) => format!("{:?}", operand.param),
        })
    }

    /// One that may be null never is, or `null` would fit two overloads.
    fn is_better_in_place(&self, operand: &Operand) -> bool {
        is_segment(operand)
    }
}

/// Whether the in-place overload takes it as a `MemorySegment`.
pub(crate) fn is_segment(operand: &Operand) -> bool {
    matches!(operand.param, Param::Buffer { .. }) && !operand.nullable
}
