//! Sorts classes: which are plain data, which are exceptions, and which must not be copied.

use std::collections::HashSet;

use bindwright_model::{
    Api, Callee, ClassId, Indirection, Language, Scope, Skip, StandardError, Type,
};

use crate::reach::Reach;
use crate::words::Words;

/// The most bytes that a plain struct has. Anything larger is not worth copying for each result.
const LARGEST_PLAIN: u64 = 256;

pub(crate) fn run(api: &mut Api) {
    if api.language == Language::Rust {
        return;
    }
    move_what_has_no_copy(api);
    let reach = Reach::default();
    let values = used_as_values(api);
    for id in api.class_ids() {
        let within = reach.within(api, id);
        // The compiler's copy of an object that frees its pointers would free them twice.
        let shares_what_it_frees = |inner: &ClassId| {
            api.classes[*inner].traits.breaks_rule_of_three
                && reach.within(api, *inner).has_pointers()
        };
        let unsound =
            !api.classes[id].traits.has_own_copy && within.classes.iter().any(shares_what_it_frees);
        let hides = within.classes.iter().any(|inner| api.classes[*inner].traits.has_hidden_fields);
        let is_thrown = api.language == Language::Cpp && is_exception(api, id, &values);
        let class = &mut api.classes[id];
        class.traits.copyable &= !unsound;
        class.may_hold = within.has_pointers()
            || within.has_smart_pointers
            || class.traits.polymorphic
            || class.callable.is_some();
        class.exception = class.exception.or(is_thrown.then_some(StandardError::Other));
        class.is_plain = class.traits.trivially_copyable
            && class.traits.copyable
            && class.traits.size.is_some_and(|size| size <= LARGEST_PLAIN)
            && class.exception.is_none()
            && !hides
            && !class.may_hold;
    }
    for function in api.functions.values_mut().filter(|function| function.is_constructor()) {
        let Scope::Class(id) = function.decl.scope else { continue };
        let class = &api.classes[id];
        let reason = match function.callee {
            _ if class.exception.is_some() => {
                "its class is an exception, which only the library throws"
            }
            Callee::Copy if !class.traits.copyable => "its class can't be copied soundly",
            _ => continue,
        };
        function.decl.reject(Skip::new(reason));
    }
}

/// A parameter that takes such an object by value is given it as `T&&` is.
fn move_what_has_no_copy(api: &mut Api) {
    for param in api.functions.values_mut().flat_map(|function| &mut function.params) {
        if let Type::Class(class) = param.ty
            && api.language == Language::Cpp
            && !api.classes[class].traits.copyable
        {
            param.ty = Type::pointer(Type::Class(class), true, Indirection::RvalueReference);
        }
    }
}

/// The classes that the API returns or stores. One of those called `Error` is a status.
fn used_as_values(api: &Api) -> HashSet<ClassId> {
    let functions = api.functions.values().filter(|f| !f.is_constructor() && !f.decl.is_protected);
    let results = functions.flat_map(|function| {
        let filled =
            function.params.iter().filter(|p| p.ty.as_pointer().is_some_and(|p| p.mutable));
        let types = filled.map(|param| &param.ty).chain([&function.result]);
        types
            .filter_map(|ty| ty.object_class())
            .filter(|id| function.decl.scope != Scope::Class(*id))
    });
    results
        .chain(api.variables.values().filter_map(|variable| variable.ty.object_class()))
        .collect()
}

fn is_exception(api: &Api, id: ClassId, values: &HashSet<ClassId>) -> bool {
    let ancestry = api.ancestry(id);
    let classes = || ancestry.iter().map(|id| &api.classes[*id]);
    let is_named =
        classes().any(|c| ["error", "exception"].contains(&Words::of(&c.decl.name).last()));
    api.classes[id].traits.size.is_some()
        && api.classes[id].callable.is_none()
        && !ancestry.iter().any(|id| values.contains(id))
        && (is_named || classes().any(|class| class.traits.thrown))
}
