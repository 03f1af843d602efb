//! The hidden class that wraps the library's own objects of an abstract class or an interface.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Route, Spell};
use bindwright_model::{ClassId, Scope};

use crate::body::Ending;
use crate::members::{Members, listed};

pub(crate) const PROXY: &str = "Native$";

/// What an abstract method was declared with, beside its types.
#[derive(Clone)]
pub(crate) struct Head {
    pub access: &'static str,
    pub name: String,
    pub record: Option<String>,
}

impl Members<'_, '_> {
    pub fn proxy(&mut self, w: &mut Writer, class: ClassId) {
        let (spell, surface) = (self.spell, self.spell.types.surface);
        let is_needed =
            surface.abstracts(class).any(|(_, _, it)| !matches!(it.route, Route::Nowhere));
        let (base, args) = match surface.managed.is_callable(class) {
            _ if !is_needed => return,
            true => ("BwHolder implements ", "handle"),
            false => ("", "key, handle"),
        };
        w.blank();
        w.line("/** @hidden */");
        w.block(
            &format!("public static final class {PROXY} extends {base}{}", spell.class(class)),
            |w| {
                w.block(&format!("public {PROXY}(Bw key, long handle)"), |w| {
                    put!(w, "super({args});")
                });
                for (owner, _, method) in surface.abstracts(class) {
                    let Head { access, name, record } =
                        self.heads[&(Scope::Class(owner), method.call.function)].clone();
                    let result = self.results(method).into_iter().next().map(|(ty, _)| ty);
                    let ty = record.clone().or(result).unwrap_or("void".into());
                    put!(w, "\n@{}", spell.lang("Override"));
                    w.block(
                        &format!("{access} {ty} {name}({})", listed(&self.params(method))),
                        |w| {
                            self.body(
                                w,
                                method,
                                &self.named.qualified(&name),
                                Ending::Return(record.as_deref()),
                            );
                        },
                    );
                }
            },
        );
    }
}
