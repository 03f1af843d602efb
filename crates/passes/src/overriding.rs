//! Makes a virtual method public wherever a class that it is related to does.
//!
//! C++ lets an override have any access, but Java and C# need them to agree.

use std::collections::HashSet;

use bindwright_model::{Api, ClassId, Function};

fn family(function: &Function) -> Option<(ClassId, &str)> {
    Some((function.receiver?.class, &function.dispatch.as_ref()?.selector))
}

pub(crate) fn run(api: &mut Api) {
    let methods = || api.functions.iter().filter_map(|(id, f)| Some((id, f, family(f)?)));
    let declared: HashSet<_> = methods().map(|(.., own)| own).collect();
    let overridden = |(class, selector)| {
        let bases = api.ancestry(class).into_iter().map(move |base| (base, selector));
        bases.filter(|base| declared.contains(base))
    };
    let public = methods().filter(|(_, function, _)| !function.decl.is_protected);
    let public: HashSet<_> = public.flat_map(|(.., own)| overridden(own)).collect();
    let opened = methods().filter(|(.., own)| overridden(*own).any(|base| public.contains(&base)));
    for id in opened.map(|(id, ..)| id).collect::<Vec<_>>() {
        api.functions[id].needs_access = api.functions[id].decl.is_protected;
        api.functions[id].decl.is_protected = false;
    }
}
