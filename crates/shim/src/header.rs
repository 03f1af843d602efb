//! The header that declares every thunk, for the shim itself and for glue.

use bindwright_emit::{BANNER, File, Writer, put};
use bindwright_plan::Plan;

use crate::prototype::{Raw, prototype, union_definition};

pub(crate) fn generate(plan: &Plan) -> File {
    let mut w = Writer::new();
    let guard = format!("BW_{}_ABI_H", plan.prefix().to_uppercase());
    put!(w, "/* {BANNER} */\n#ifndef {guard}\n#define {guard}\n\n#include \"runtime/bw_shim.h\"");
    w.line("\n#ifdef __cplusplus\nextern \"C\" {\n#endif");
    for &variant in plan.variants.keys() {
        w.blank();
        union_definition(&mut w, plan, &Raw(plan), variant);
    }
    for (id, class) in &plan.classes {
        w.blank();
        let callable = plan.callables.get(id);
        if let Some(symbol) = callable.and_then(|callable| callable.bind.as_ref()) {
            put!(w, "BW_EXPORT bool {symbol}(bw_peer *, bool, void *, bw_error **);");
        }
        if let Some(symbol) = callable.and_then(|callable| callable.peer_of.as_ref()) {
            put!(w, "BW_EXPORT bw_peer *{symbol}(void *);");
        }
        if let Some(symbol) = &class.share {
            put!(w, "BW_EXPORT bw_share *{symbol}(void *, void *, void (*)(void *));");
        }
        if let Some(symbol) = &class.layout {
            put!(w, "BW_EXPORT bw_layout {symbol}(void);");
        }
        for symbol in
            class.destroy.iter().chain(&class.free).chain(plan.derived(*id).map(|it| &it.free))
        {
            put!(w, "BW_EXPORT void {symbol}(void *);");
        }
        for cast in class.upcasts.iter().chain(&class.downcasts) {
            put!(w, "BW_EXPORT void *{}(void *);", cast.symbol);
        }
    }
    w.blank();
    for call in plan.calls.values() {
        for thunk in call.defined_thunks() {
            put!(w, "BW_EXPORT {};", prototype(plan, call, thunk));
        }
    }
    w.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
    File::new(format!("shim/{}", crate::header_name(plan)), w.finish())
}
