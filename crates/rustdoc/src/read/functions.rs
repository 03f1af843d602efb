//! Free functions, methods and associated functions.

use bindwright_model::{
    Callee, ClassId, Decl, Effect, Function, Receiver, Skip, Slot, Throws, Type,
};

use super::{Reader, is_generic};
use crate::ty::{Bindings, Ty};

impl Reader<'_> {
    /// `owner` is the class whose member it is. An enum has none, so its `self` is a parameter.
    pub(super) fn function(
        &mut self,
        decl: Decl,
        source: &rustdoc_types::Function,
        bindings: &Bindings,
        owner: Option<ClassId>,
    ) {
        let output = source.sig.output.as_ref().map_or(Ty::UNIT, |ty| self.resolve(ty, bindings));
        let (value, error) = output.outcomes();
        let mut function = Function::new(decl, Callee::Named, Vec::new(), self.result(value));
        function.result_spelling = output.to_string();
        if let Some(reason) = obstacle(source) {
            function.decl.reject(Skip::new(reason));
        }
        if let Some(error) = error {
            let class = self.stored(error).object_class();
            function.throws = Throws::Err(class.filter(|class| self.is_exception(*class)));
        }
        for (pattern, ty) in &source.sig.inputs {
            let ty = self.resolve(ty, bindings);
            match (pattern.as_str(), owner) {
                ("self", Some(class)) => self.receiver(&mut function, class, &ty),
                _ => self.add_param(&mut function.params, param_name(pattern), &ty),
            }
        }
        let builds_owner = owner.is_some_and(|class| function.result == Type::Class(class));
        if function.decl.name == "new" && function.receiver.is_none() && builds_owner {
            function.callee = Callee::Constructor { converting: false };
        }
        self.api.functions.alloc(function);
    }

    fn receiver(&self, function: &mut Function, class: ClassId, ty: &Ty) {
        let (mutable, is_static) = match ty {
            Ty::Reference { mutable, is_static, .. } => (*mutable, *is_static),
            _ => {
                function.takes_receiver = true;
                (self.moves(class), false)
            }
        };
        function.receiver = Some(Receiver { class, mutable });
        if is_static || ty.referent().local().is_none() {
            function.decl.reject(Skip::new(format!("it takes `self` as `{ty}`")));
        } else if mutable && self.is_exception(class) {
            function.decl.reject(Skip::new("it changes or consumes an error, which is read-only"));
        } else if mutable && function.takes_receiver {
            function.contract.effects.push(Effect::Move { subject: Slot::Receiver });
        }
    }
}

fn obstacle(source: &rustdoc_types::Function) -> Option<&'static str> {
    if source.header.is_unsafe {
        Some("it is `unsafe`, and no host can be held to its conditions")
    } else if source.header.is_async {
        Some("it is `async`")
    } else {
        is_generic(&source.generics).then_some("it is generic")
    }
}

/// A parameter is a pattern, which need not be a name. A leading underscore only quiets a lint.
fn param_name(pattern: &str) -> &str {
    let name = pattern.trim_start_matches("r#").trim_start_matches('_');
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match name {
        "self" => "value",
        _ if is_name => name,
        _ => "",
    }
}
