//! The run-time's package, with the parts of it that depend on the library, and the module itself.

use std::collections::BTreeSet;

use bindwright_emit::{File, Writer, embed, put};
use bindwright_managed::{Spell, library_name, replace_words};
use bindwright_model::{ClassId, Scope};
use itertools::Itertools;

use crate::classes::Declaration;
use crate::names::RUNTIME;
use crate::types::{Spelling, Types};
use crate::variants;

/// A method has 64 KB of code, and the JIT leaves one of over 8 KB alone.
const CLASSES_PER_SWITCH: usize = 256;

pub(crate) fn generate(types: &Types, shapes: &BTreeSet<String>) -> Vec<File> {
    let (plan, package) = (types.plan, [RUNTIME.to_owned()]);
    let spell = types.in_package(&package);
    let packers = plan.variants.keys().map(|id| variants::packer(spell, *id));
    let generated = [calls(shapes), factories(spell)].into_iter().chain(packers);
    let generated = generated.map(|declaration| declaration.file(&plan.name, &package));
    generated.chain(fixed(types)).chain([module(types)]).collect()
}

fn fixed(types: &Types) -> Vec<File> {
    let (plan, extras) = (types.plan, &types.surface.scopes[&Scope::Root].extras);
    let public = embed!(
        "",
        "../runtime",
        ["NativeArray.java", "NativeException.java", "NativeObject.java", "Panic.java", "Ref.java"]
    );
    let public = public.into_iter().filter_map(|File { path, text }| {
        let name = extras.get(path.file_stem()?.to_str()?)?;
        Some(File::new(format!("{}/{name}.java", plan.name), text))
    });
    let internal = embed!(
        format!("{}/{RUNTIME}", plan.name),
        "../runtime/bindwright",
        [
            "Bw.java",
            "BwArrays.java",
            "BwErrors.java",
            "BwFrame.java",
            "BwHolder.java",
            "BwLibrary.java",
            "BwLoans.java",
            "BwMemory.java",
            "BwNumber.java",
            "BwObjects.java",
            "BwPeers.java",
            "BwRef.java",
            "BwRefs.java",
            "BwRegistry.java",
            "BwStruct.java",
            "BwStructs.java",
            "BwTables.java",
            "BwText.java",
            "BwThreads.java",
            "BwThrown.java",
            "BwTokens.java",
            "BwType.java",
            "BwUpcalls.java",
            "BwVirtual.java",
        ]
    );
    let (library, open) =
        (format!("lib{}", library_name(&plan.name)), format!("{}_bw_open", plan.prefix()));
    let own = [("bw_module", plan.name.as_str()), ("libBW_LIBRARY", &library), ("BW_OPEN", &open)];
    let words =
        extras.iter().map(|(usual, given)| (*usual, given.as_str())).chain(own).collect_vec();
    public
        .chain(internal)
        .map(|file| File { text: replace_words(&file.text, &words), ..file })
        .collect()
}

fn module(types: &Types) -> File {
    let name = &types.plan.name;
    let packages =
        types.surface.scopes.iter().filter(|(scope, _)| !matches!(scope, Scope::Class(_)));
    let mut w = Writer::new();
    put!(w, "/** Bindings of the native library <code>{name}</code>. */");
    // The library's name may well end in a digit.
    w.block(&format!("@SuppressWarnings(\"module\")\nmodule {name}"), |w| {
        packages.for_each(|(_, named)| put!(w, "exports {};", named.path.qualified(name)));
    });
    File::new("module-info.java", w.finish())
}

/// The type and the layout that a letter of a shape stands for.
fn word(letter: char) -> (&'static str, &'static str) {
    match letter {
        'A' => ("MemorySegment", "ADDRESS"),
        'D' => ("double", "JAVA_DOUBLE"),
        'F' => ("float", "JAVA_FLOAT"),
        'I' => ("int", "JAVA_INT"),
        'V' => ("void", ""),
        _ => ("long", "JAVA_LONG"),
    }
}

fn calls(shapes: &BTreeSet<String>) -> Declaration {
    let mut w = Writer::new();
    w.line("import static java.lang.foreign.ValueLayout.*;\n");
    w.line("import java.lang.foreign.FunctionDescriptor;\nimport java.lang.foreign.MemorySegment;");
    w.line("import java.lang.invoke.MethodHandle;\n");
    w.line(
        "/** A method for each shape of entry point, which is linked when it is first called. */",
    );
    w.block("public final class BwCalls", |w| {
        w.line("private BwCalls() {}");
        for shape in shapes {
            let mut words = shape.chars().filter(|letter| *letter != '_').map(word);
            let ((result, returned), params) =
                (words.next().unwrap_or_default(), words.collect_vec());
            let layouts = [returned].into_iter().chain(params.iter().map(|(_, layout)| *layout));
            let layouts = layouts.filter(|layout| !layout.is_empty()).join(", ");
            let (describe, give) = match result {
                "void" => ("ofVoid", String::new()),
                _ => ("of", format!("return ({result}) ")),
            };
            w.blank();
            w.block(&format!("private static final class {shape}"), |w| {
                let descriptor = format!("FunctionDescriptor.{describe}({layouts})");
                put!(w, "static final MethodHandle CALL = BwLibrary.link({descriptor});");
            });
            let declared = params
                .iter()
                .enumerate()
                .map(|(index, (ty, _))| format!(", {ty} a{index}"))
                .join("");
            let args = (0..params.len()).map(|index| format!(", a{index}")).join("");
            w.blank();
            w.block(&format!("public static {result} {shape}(int entry{declared})"), |w| {
                w.between("try {", "} catch (Throwable cause) {", |w| {
                    put!(w, "{give}{shape}.CALL.invokeExact(BwLibrary.entry(entry){args});");
                });
                w.indented(|w| w.line("throw BwLibrary.unchecked(cause);"));
                w.line("}");
            });
        }
    });
    Declaration { name: "BwCalls".into(), text: w.finish() }
}

fn factories(spell: Spelling) -> Declaration {
    let managed = spell.types.surface.managed;
    let (exceptions, objects) = managed.classes_with_handles();
    let has_panic = spell.types.surface.scopes[&Scope::Root].extras.contains_key("Panic");
    let mut w = Writer::new();
    w.line("/** Makes each class by its number, as an `Object` so that no verifier loads it. */");
    w.block("final class BwTypes", |w| {
        put!(w, "static final long DIGEST = {}L;\n\nprivate BwTypes() {{}}\n", managed.digest);
        w.block("static RuntimeException panic(String message)", |w| {
            put!(
                w,
                "return new {}(message);",
                spell.extra(if has_panic { "Panic" } else { "NativeException" })
            );
        });
        factory(w, spell, &objects, "wrap", "long handle", "handle", "Bw.KEY, handle");
        let params = "String message, BwHolder thrown";
        factory(w, spell, &exceptions, "exception", params, "message, thrown", "message, thrown");
    });
    Declaration { name: "BwTypes".into(), text: w.finish() }
}

/// Writes a method that passes `args` on to the class whose switch has the type, which passes
/// `given` to the constructor.
fn factory(
    w: &mut Writer,
    spell: Spelling,
    classes: &[ClassId],
    name: &str,
    params: &str,
    args: &str,
    given: &str,
) {
    let number = |class: &ClassId| spell.types.plan.class_number(*class);
    let head = format!("static Object {name}(int type, {params})");
    w.blank();
    w.block(&head, |w| {
        for (index, share) in classes.chunks(CLASSES_PER_SWITCH).enumerate() {
            let last = share.last().map_or(0, number);
            put!(w, "if (type <= {last}) return {name}${index}.{name}(type, {args});");
        }
        w.line("throw new AssertionError(type);");
    });
    for (index, share) in classes.chunks(CLASSES_PER_SWITCH).enumerate() {
        w.blank();
        w.block(&format!("private static final class {name}${index}"), |w| {
            w.block(&head, |w| {
                w.block("switch (type)", |w| {
                    share.iter().for_each(|class| {
                        put!(
                            w,
                            "case {}: return new {}({given});",
                            number(class),
                            spell.concrete(*class)
                        )
                    });
                    w.line("default: throw new AssertionError(type);");
                });
            });
        });
    }
}
