//! Keeps a method from clashing with one that its class has or inherits.
//!
//! C++ lets a method hide any other. Java lets it only override one with the same result or a more
//! general one.

use std::collections::{HashMap, HashSet};

use bindwright_managed::Managed;
use bindwright_model::{ClassId, Scope};

use crate::names::OF_OBJECTS;

const OF_THROWABLES: &str = "fillInStackTrace getCause getLocalizedMessage getMessage \
    getStackTrace getSuppressed printStackTrace";

/// A name, and the types of the parameters without their arguments.
pub(crate) type Signature = (String, Vec<String>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub ty: String,
    pub class: Option<ClassId>,
    pub is_static: bool,
    /// Whether it stands for a variable, which can override no method, nor the reverse.
    pub is_accessor: bool,
    pub is_protected: bool,
}

pub(crate) struct Signatures<'a> {
    managed: &'a Managed<'a>,
    declared: HashMap<Scope, HashMap<Signature, Outcome>>,
    overridden: HashSet<(Scope, Signature)>,
}

impl<'a> Signatures<'a> {
    pub fn new(managed: &'a Managed<'a>) -> Self {
        Self { managed, declared: HashMap::new(), overridden: HashSet::new() }
    }

    /// Declares a method, under a name with as many underscores as it needs. Bases must come first.
    pub fn declare(
        &mut self,
        scope: Scope,
        mut signature: Signature,
        outcome: Outcome,
    ) -> Signature {
        while !self.is_free(scope, &signature, &outcome) {
            signature.0.push('_');
        }
        let bases: Vec<_> = self.bases(scope).collect();
        self.overridden.extend(bases.into_iter().map(|base| (base, signature.clone())));
        self.declared.entry(scope).or_default().insert(signature.clone(), outcome);
        signature
    }

    /// `public` or `protected`, since no method may have less access than one that it inherits.
    pub fn access(&self, scope: Scope, signature: &Signature) -> &'static str {
        let scopes = self.bases(scope).chain([scope]);
        let mut all = scopes.filter_map(|scope| self.declared.get(&scope)?.get(signature));
        let is_of_objects = signature.0 == "toString" && signature.1.is_empty();
        if all.all(|it| it.is_protected) && !is_of_objects { "protected" } else { "public" }
    }

    pub fn has(&self, scope: Scope, signature: &Signature) -> bool {
        self.declared.get(&scope).is_some_and(|declared| declared.contains_key(signature))
    }

    pub fn is_overridden(&self, scope: Scope, signature: &Signature) -> bool {
        self.overridden.contains(&(scope, signature.clone()))
    }

    fn bases(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        let class = if let Scope::Class(class) = scope { Some(class) } else { None };
        class.into_iter().flat_map(|class| self.managed.lineage(class).skip(1)).map(Scope::Class)
    }

    fn is_free(&self, scope: Scope, signature: &Signature, outcome: &Outcome) -> bool {
        let mut inherited =
            self.bases(scope).filter_map(|base| self.declared.get(&base)?.get(signature));
        let can_hide = |old: &Outcome| {
            let is_narrower = |(new, old)| self.managed.lineage(new).any(|class| class == old);
            (old.is_static, old.is_accessor) == (outcome.is_static, outcome.is_accessor)
                && (old.ty == outcome.ty || outcome.class.zip(old.class).is_some_and(is_narrower))
        };
        !self.has(scope, signature)
            && !self.is_built_in(scope, signature, outcome)
            && inherited.all(can_hide)
    }

    fn is_built_in(&self, scope: Scope, (name, params): &Signature, outcome: &Outcome) -> bool {
        let own = match scope {
            Scope::Class(class) if self.managed.is_exception(class) => OF_THROWABLES,
            Scope::Class(class) if !self.managed.plan.layouts.is_value(class) => {
                "close nativeAddress"
            }
            _ => "",
        };
        let is_text = ["String", "java.lang.String"].contains(&outcome.ty.as_str())
            && outcome.class.is_none();
        match (name.as_str(), &params[..]) {
            ("toString", []) => outcome.is_static || !is_text,
            ("wait", [_, ..]) => params == &["long"] || params == &["long", "int"],
            (_, []) => {
                [OF_OBJECTS, own].iter().any(|list| list.split(' ').any(|word| word == name))
            }
            _ => false,
        }
    }
}
