//! The native library's C source. `bw_glue.h` describes its parts.

mod arguments;
mod effects;
mod entry;
mod peers;
mod variants;

use std::hash::Hasher;

use bindwright_emit::{BANNER, File, Writer, embed, put};
use bindwright_model::Language;
use bindwright_shim::{Raw, TypeNames, field_name};
use itertools::Itertools;

use crate::Managed;
use crate::entries::{Measure, SERVICES};

/// Each file parses every prototype again, which must be small beside compiling its functions.
const ENTRIES_PER_FILE: usize = 1000;

/// The files, and their digest.
pub(crate) fn generate(managed: &Managed) -> (Vec<File>, i64) {
    let mut files = embed!(
        "glue/managed/runtime",
        "../../runtime",
        [
            "bw_managed.c",
            "bw_glue.h",
            "bw_glue_core.h",
            "bw_glue_peers.h",
            "bw_answers.c",
            "bw_arguments.c",
            "bw_clans.c",
            "bw_garbage.c",
            "bw_handles.c",
            "bw_jvm.c",
            "bw_peers.c",
            "bw_pressure.c",
            "bw_recording.c",
            "bw_services.c",
            "bw_tables.c",
            "bw_threads.c",
        ]
    );
    files.extend([
        file("config.h", |w| config(w, managed)),
        file("module.h", |w| header(w, managed)),
    ]);
    let entries = managed.entries.glue.iter().collect_vec();
    for (index, share) in entries.chunks(ENTRIES_PER_FILE).enumerate() {
        files.push(file(&format!("calls_{}.c", index + 1), |w| {
            w.line("#include \"module.h\"");
            for ((function, arity), entry) in share {
                entry::Glue::new(managed, *function, *arity, entry).write(w);
            }
        }));
    }
    let tables = file("module.c", |w| tables(w, managed));
    let digest = digest(managed, files.iter().chain([&tables]));
    let open = format!(
        "\n/* Null if the host's half was generated from another version of the library. */\n\
         BW_EXPORT const bw_entry *BW_SERVICE(open)(int64_t digest) {{\n    \
         return digest == {digest} ? entries : NULL;\n}}\n"
    );
    files.push(File { text: tables.text + &open, ..tables });
    (files, digest)
}

fn file(name: &str, body: impl FnOnce(&mut Writer)) -> File {
    let mut w = Writer::new();
    put!(w, "/* {BANNER} */");
    body(&mut w);
    File::new(format!("glue/managed/{name}"), w.finish())
}

/// Of the glue, and of what hosts have compiled in that the glue doesn't show.
fn digest<'f>(managed: &Managed, files: impl Iterator<Item = &'f File>) -> i64 {
    let api = managed.plan.api;
    let fields = managed.plan.layouts.offsets.keys().map(|id| &api.functions[*id]);
    let types = fields.map(|function| format!("{:?}", function.result));
    let enumerators = api.enums.values().flat_map(|listed| &listed.enumerators);
    let values = enumerators.map(|each| format!("{}={}", each.name, each.value));
    let mut hasher = fnv::FnvHasher::default();
    files.for_each(|file| hasher.write(file.text.as_bytes()));
    types.chain(values).for_each(|text| hasher.write(text.as_bytes()));
    (hasher.finish() >> 1) as i64
}

fn config(w: &mut Writer, managed: &Managed) {
    put!(w, "#define BW_SERVICE(name) {}_bw_##name", managed.plan.prefix());
    if managed.plan.api.language == Language::Rust {
        w.line("#define BW_SERIAL");
    }
}

fn header(w: &mut Writer, managed: &Managed) {
    let plan = managed.plan;
    put!(
        w,
        "#include \"runtime/bw_glue_peers.h\"\n\n#include \"{}\"\n",
        bindwright_shim::header_name(plan)
    );
    plan.variants.keys().for_each(|id| variants::declare(w, plan, *id));
    for ((function, arity), entry) in &managed.entries.glue {
        put!(w, "BW_EXPORT {};", entry::Glue::new(managed, *function, *arity, entry).prototype());
    }
}

fn tables(w: &mut Writer, managed: &Managed) {
    let plan = managed.plan;
    w.line("#include \"module.h\"\n");
    w.between("const uint32_t bw_host_bases[] = {", "};", |w| {
        for base in plan.classes.keys().map(|class| managed.base(*class)).chain([None]) {
            put!(
                w,
                "{},",
                base.map_or("BW_NO_CLASS".into(), |id| plan.class_number(id).to_string())
            );
        }
    });
    peers::subclasses(w, plan);
    plan.variants.keys().for_each(|id| variants::define(w, plan, *id));
    measures(w, managed);
    w.line("\ntypedef void (*bw_entry)(void);\n");
    w.between("static const bw_entry entries[] = {", "};", |w| {
        SERVICES.split(' ').for_each(|name| put!(w, "(bw_entry)BW_SERVICE({name}),"));
        managed.entries.iter().for_each(|entry| put!(w, "(bw_entry){},", entry.symbol));
    });
}

fn measures(w: &mut Writer, managed: &Managed) {
    let (plan, measures) = (managed.plan, &managed.entries.measures);
    w.blank();
    for measure in measures {
        if let Measure::Offset(symbol) = measure {
            put!(w, "size_t {symbol}(void);");
        }
    }
    w.blank();
    w.block("size_t BW_SERVICE(measure)(int64_t number)", |w| {
        w.line("switch (number) {");
        for (number, measure) in measures.iter().enumerate() {
            let value = match *measure {
                Measure::Offset(ref symbol) => format!("{symbol}()"),
                Measure::Size(class) => {
                    format!("bw_types[{}].layout().size", plan.class_number(class))
                }
                Measure::UnionSize(id) => format!("sizeof({})", Raw(plan).union(id)),
                Measure::UnionOffset(id, case, field) => {
                    let case = &plan.api.variants[id].cases[case];
                    let (case, field) = (field_name(&case.name), field_name(&case.fields[field].0));
                    format!("offsetof({}, as.{case}.{field})", Raw(plan).union(id))
                }
            };
            put!(w, "case {number}: return {value};");
        }
        w.line("default: return 0;\n}");
    });
}
