//! The class table that `bw_types.h` describes.

use bindwright_emit::{BANNER, File, Writer, c, put};
use bindwright_model::Item;
use bindwright_plan::{Cast, Plan, Storage};
use itertools::Itertools;

pub(crate) fn generate(plan: &Plan) -> File {
    let mut w = Writer::new();
    put!(w, "/* {BANNER} */");
    put!(w, "#include \"{}\"\n#include \"runtime/bw_types.h\"\n", crate::header_name(plan));
    w.between("const bw_type bw_types[] = {", "};", |w| {
        for (&id, class) in &plan.classes {
            c::comment(
                w,
                &format!("{}: {}", plan.class_number(id), plan.api.qualified(Item::Class(id))),
            );
            let fields = [
                ("layout", class.layout.clone()),
                ("anywhere", Some((class.storage == Storage::Anywhere).to_string())),
                ("destroy", class.destroy.clone()),
                ("free", class.free.clone()),
                ("free_derived", plan.derived(id).map(|derived| derived.free.clone())),
                ("share", class.share.clone()),
                ("peer_of", plan.callables.get(&id).and_then(|it| it.peer_of.clone())),
                ("bases", casts(plan, &class.upcasts)),
                ("derived", casts(plan, &class.downcasts)),
            ];
            w.between("{", "},", |w| {
                for (name, value) in fields {
                    value.inspect(|value| put!(w, ".{name} = {value},"));
                }
            });
        }
        w.line("{0},");
    });
    File::new(format!("shim/{}_types.c", plan.prefix()), w.finish())
}

fn casts(plan: &Plan, casts: &[Cast]) -> Option<String> {
    let entry = |cast: &Cast| format!("{{{}, {}}}, ", plan.class_number(cast.to), cast.symbol);
    let entries = casts.iter().map(entry).join("");
    (!casts.is_empty()).then(|| format!("(const bw_cast[]){{{entries}{{0}}}}"))
}
