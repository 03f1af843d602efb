//! The run-time, with the parts of it that depend on the library.

use bindwright_emit::{File, Writer, embed, put};
use bindwright_managed::{Entry, Spell, Wire, library_name, replace_words};
use bindwright_model::{ClassId, Scope};
use itertools::Itertools;

use crate::types::{Spelling, Types};
use crate::{callables, variants};

/// .NET loads all of a type's methods with it, and every type that a method names when it compiles
/// that.
const IMPORTS_PER_CLASS: usize = 1000;
const CLASSES_PER_SWITCH: usize = 64;

/// The class in the run-time that imports an entry point.
pub(crate) fn import(entry: &Entry) -> String {
    format!("Imports{}", entry.number / IMPORTS_PER_CLASS)
}

pub(crate) fn generate(types: &Types) -> Vec<File> {
    let spell = types.within(None);
    let generated = [
        part("Imports", |w| imports(w, types)),
        part("Types", |w| {
            put!(w, "private const long Digest = {};", types.surface.managed.digest);
            factories(w, spell);
            types.plan.callables.keys().for_each(|id| callables::write_helper(w, spell, *id));
            for id in types.plan.variants.keys() {
                w.blank();
                variants::write_packer(w, spell, *id);
            }
        }),
    ];
    fixed(types).into_iter().chain(generated).collect()
}

fn fixed(types: &Types) -> Vec<File> {
    let (plan, extras) = (types.plan, &types.surface.scopes[&Scope::Root].extras);
    let mut files = embed!(
        "Support",
        "../runtime",
        ["NativeArray.cs", "NativeException.cs", "NativeObject.cs", "Nothing.cs", "Ref.cs"]
    );
    if extras.contains_key("Panic") {
        files.extend(embed!("Support", "../runtime", ["Panic.cs"]));
    }
    let fields = plan.layouts.values.values().flatten();
    for length in fields.flat_map(|field| plan.api.variables[*field].shape().0).unique() {
        let (name, length) = (format!("Array{length}"), length.to_string());
        let text = replace_words(
            include_str!("../runtime/InlineArray.cs"),
            &[("BW_ARRAY", &name), ("BW_LENGTH", &length)],
        );
        files.push(File::new(format!("Support/{name}.cs"), text));
    }
    files.extend(embed!(
        "Bindwright",
        "../runtime/Bindwright",
        [
            "Buffers.cs",
            "Cycles.cs",
            "Errors.cs",
            "Library.cs",
            "Objects.cs",
            "Peers.cs",
            "Registry.cs",
            "Tables.cs",
            "Text.cs",
            "Upcalls.cs"
        ]
    ));
    let (library, prefix) = (library_name(&plan.name), format!("{}_bw_", plan.prefix()));
    let own =
        [("bw_module", types.root.as_str()), ("BW_LIBRARY", &library), ("BW_PREFIX", &prefix)];
    let words =
        extras.iter().map(|(usual, given)| (*usual, given.as_str())).chain(own).collect_vec();
    files.into_iter().map(|file| File { text: replace_words(&file.text, &words), ..file }).collect()
}

fn part(name: &str, body: impl FnOnce(&mut Writer)) -> File {
    let mut w = Writer::new();
    w.line("namespace Bindwright;\n\nusing System;\nusing System.Diagnostics;");
    w.line("using System.Runtime.CompilerServices;\nusing System.Runtime.InteropServices;\n");
    w.block("internal static unsafe partial class Bw", body);
    File::new(format!("Bindwright/{name}.cs"), w.finish())
}

fn imports(w: &mut Writer, types: &Types) {
    let ty = |wire: Wire, pointer| match wire {
        Wire::I32 => "int",
        Wire::I64 => "long",
        Wire::F32 => "float",
        Wire::F64 => "double",
        Wire::Pointer => pointer,
    };
    for (class, entries) in &types.surface.managed.entries.iter().chunk_by(|entry| import(entry)) {
        w.blank();
        w.block(&format!("public static class {class}"), |w| {
            for entry in entries {
                let params = entry
                    .params
                    .iter()
                    .enumerate()
                    .map(|(index, wire)| format!("{} a{index}", ty(*wire, "void*")));
                let result = entry.result.map_or("void", |wire| ty(wire, "Handle*"));
                put!(
                    w,
                    "[DllImport(Library)] public static extern {result} {}({});",
                    entry.symbol,
                    params.format(", ")
                );
            }
        });
    }
}

fn factories(w: &mut Writer, spell: Spelling) {
    let managed = spell.types.surface.managed;
    let (exceptions, mut objects) = managed.classes_with_handles();
    objects.retain(|class| !managed.is_callable(*class));
    let has_panic = spell.types.surface.scopes[&Scope::Root].extras.contains_key("Panic");
    let panic = spell.extra(if has_panic { "Panic" } else { "NativeException" });
    put!(w, "\nprivate static Exception MakePanic(string message) => new {panic}(message);");
    let wrapper = spell.extra("NativeObject");
    factory(w, spell, &objects, (&wrapper, "MakeWrapper"), "Handle* handle", "handle");
    factory(
        w,
        spell,
        &exceptions,
        ("Exception", "MakeException"),
        "string message, Holder? thrown",
        "message, thrown",
    );
}

/// Writes a method that constructs a class by its number.
fn factory(
    w: &mut Writer,
    spell: Spelling,
    classes: &[ClassId],
    (ty, name): (&str, &str),
    params: &str,
    args: &str,
) {
    let number = |class: &ClassId| spell.types.plan.class_number(*class);
    let mut switch = |suffix: String, arms: Vec<String>| {
        w.between(
            &format!("\nprivate static {ty} {name}{suffix}(int type, {params}) => type switch {{"),
            "};",
            |w| {
                arms.iter().for_each(|arm| put!(w, "{arm},"));
                w.line("_ => throw new UnreachableException(),");
            },
        );
    };
    let shares = classes.chunks(CLASSES_PER_SWITCH).enumerate();
    let to_share = |(index, share): (usize, &[ClassId])| {
        format!("<= {} => {name}{index}(type, {args})", share.last().map_or(0, number))
    };
    switch(String::new(), shares.clone().map(to_share).collect());
    for (index, share) in shares {
        switch(
            index.to_string(),
            share
                .iter()
                .map(|c| format!("{} => new {}({args})", number(c), spell.concrete(*c)))
                .collect(),
        );
    }
}
