//! The thunks that lay out, destroy and cast a class.

use bindwright_emit::put;
use bindwright_model::{ClassId, Item, Language};
use bindwright_plan::{Plan, Unit};

use super::spell::callee;
use crate::Source;

pub(super) fn write(plan: &Plan, id: ClassId, source: &mut Source) {
    let (api, planned) = (plan.api, &plan.classes[&id]);
    let is_cpp = api.language == Language::Cpp;
    let name = |id: ClassId| &api.classes[id].decl.spelling;
    let ty = name(id);
    let mut define = |unit, result: &str, symbol: &str, params: &str, body: String| {
        source.unit(unit, symbol, |w| {
            w.block(&format!("{result}{symbol}({params})"), |w| put!(w, "{body}"));
        });
    };
    let object = "void *bw_self";
    if let Some(symbol) = &planned.layout {
        let body = match is_cpp {
            true => format!("return {{sizeof({ty}), alignof({ty})}};"),
            false => format!("return BW_LAYOUT({ty});"),
        };
        define(Unit::Type(Item::Class(id)), "bw_layout ", symbol, "void", body);
    }
    if let Some(symbol) = &planned.destroy {
        let body = format!("bw_support::destroy<{ty}>(bw_self);");
        define(Unit::Destructor(id), "void ", symbol, object, body);
    }
    if let Some(symbol) = &planned.free {
        let body = match api.classes[id].destructor.map(|id| &api.functions[id]) {
            // A destructor's status has nobody to go to. The `!` quiets `warn_unused_result`.
            Some(destructor) if destructor.result.as_integer().is_some() => {
                format!("(void)!{}(({ty} *)bw_self);", callee(destructor))
            }
            Some(destructor) if destructor.params[0].ty.pointee_class().is_none() => {
                format!("{ty} *bw_handle = ({ty} *)bw_self;\n{}(&bw_handle);", callee(destructor))
            }
            Some(destructor) => format!("{}(({ty} *)bw_self);", callee(destructor)),
            None if is_cpp => format!("bw_support::dispose<{ty}>(bw_self);"),
            None => "bw_heap_give(bw_self);".into(),
        };
        define(Unit::Destructor(id), "void ", symbol, object, body);
    }
    if let Some(symbol) = &planned.share {
        let params = "void *bw_self, void *bw_owned, void (*bw_destroy)(void *)";
        let body = format!("return bw_support::share<{ty}>(bw_self, bw_owned, bw_destroy);");
        define(Unit::Type(Item::Class(id)), "bw_share *", symbol, params, body);
    }
    let upcasts =
        planned.upcasts.iter().map(|c| (c, "static", Unit::Upcast { from: id, to: c.to }));
    let downcasts = planned.downcasts.iter().map(|c| (c, "dynamic", Unit::Downcast(c.to)));
    for (cast, how, unit) in upcasts.chain(downcasts) {
        let body = format!("return {how}_cast<{} *>(static_cast<{ty} *>(bw_self));", name(cast.to));
        define(unit, "void *", &cast.symbol, object, body);
    }
}
