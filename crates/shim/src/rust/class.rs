//! The thunks that lay out, destroy and cast a class, and the means to raise an error of one.

use bindwright_emit::put;
use bindwright_model::{ClassId, Item};
use bindwright_plan::{Plan, Unit};

use super::spell::{class, enum_of, export};
use crate::Source;

pub(super) fn write(plan: &Plan, id: ClassId, source: &mut Source) {
    let (planned, ty) = (&plan.classes[&id], class(plan.api, id));
    let mut define = |unit, symbol: &str, signature: String, body: &str| {
        source.unit(unit, symbol, |w| w.block(&(export(symbol) + &signature), |w| w.line(body)));
    };
    let object = format!("(bw_self: *mut {ty})");
    if let Some(symbol) = &planned.layout {
        let body = format!("bw::layout::<{ty}>()");
        define(Unit::Type(Item::Class(id)), symbol, "() -> bw::Layout".into(), &body);
    }
    if let Some(symbol) = &planned.destroy {
        define(Unit::Destructor(id), symbol, object.clone(), "unsafe { bw::destroy(bw_self) }");
    }
    if let Some(symbol) = &planned.free {
        define(Unit::Destructor(id), symbol, object.clone(), "unsafe { bw::free(bw_self) }");
    }
    // Only an error's variant has a base, and it is the same object.
    for cast in &planned.upcasts {
        let unit = Unit::Upcast { from: id, to: cast.to };
        define(unit, &cast.symbol, format!("{object} -> *mut {ty}"), "bw_self");
    }
    if plan.api.classes[id].exception.is_some() && enum_of(plan.api, id).is_none() {
        define_raise(plan, id, source);
    }
}

/// The name of the function that makes a failure of an error of this class.
pub(super) fn raise(plan: &Plan, id: ClassId) -> String {
    plan.symbol(Item::Class(id), "raise")
}

fn define_raise(plan: &Plan, id: ClassId, source: &mut Source) {
    let (name, ty) = (raise(plan, id), class(plan.api, id));
    source.unit(Unit::Type(Item::Class(id)), &name, |w| {
        w.block(&format!("#[allow(dead_code)]\nfn {name}(error: {ty}) -> bw::Failure"), |w| {
            w.between("let class = match &error {", "};", |w| {
                for &case in plan.classes.keys().filter(|c| enum_of(plan.api, **c) == Some(id)) {
                    let path = &plan.api.classes[case].decl.spelling;
                    put!(w, "{path} {{ .. }} => {},", plan.class_number(case));
                }
                put!(w, "_ => {},", plan.class_number(id));
            });
            w.line("bw::Failure::of_class(class, bw::message!(error), error)");
        });
    });
}
