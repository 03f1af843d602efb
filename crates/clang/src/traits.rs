//! What can be done with each class, and the members that the compiler writes for it.

use bindwright_model::{Callee, ClassId, Decl, Function, Param, Result, Scope, Throws, Type};
use clang_sys::*;
use itertools::Itertools;

use crate::probe::Prober;
use crate::sys::Cursor;
use crate::walk::Reader;

const QUESTIONS: [&str; 8] = [
    "__is_constructible(@)",
    "__is_constructible(@, const @ &)",
    "__is_trivially_copyable(@)",
    "__is_destructible(@)",
    "__is_trivially_destructible(@)",
    "__is_abstract(@)",
    "__is_polymorphic(@)",
    "__is_aggregate(@)",
];

/// The same answers for any struct of C.
const IN_C: [bool; 8] = [true, true, true, true, true, false, false, true];

pub(crate) fn ask(reader: &mut Reader, prober: &Prober) -> Result<()> {
    let definitions = reader.definitions.clone();
    let answers = if reader.is_cpp() {
        let spellings = definitions.iter().map(|(id, _)| &reader.api.classes[*id].decl.spelling);
        let questions = spellings.flat_map(|class| QUESTIONS.map(|q| q.replace('@', class)));
        prober.integers(&questions.collect_vec())?.into_iter().map(|n| n == Some(1)).collect_vec()
    } else {
        IN_C.repeat(definitions.len())
    };
    let mut constructible = Vec::new();
    for ((id, _), answers) in definitions.iter().zip(answers.as_chunks::<8>().0) {
        let traits = &mut reader.api.classes[*id].traits;
        let by_default;
        [
            by_default,
            traits.copyable,
            traits.trivially_copyable,
            traits.destructible,
            traits.trivially_destructible,
            traits.is_abstract,
            traits.polymorphic,
            traits.aggregate,
        ] = *answers;
        constructible.push(by_default);
    }
    try_copies(reader, prober)?;
    for ((id, definition), constructible) in definitions.into_iter().zip(constructible) {
        add_implicit_constructors(reader, id, definition, constructible);
    }
    Ok(())
}

/// The trait says that a `vector<unique_ptr<T>>` can be copied. Only compiling a copy finds out.
fn try_copies(reader: &mut Reader, prober: &Prober) -> Result<()> {
    let classes = &mut reader.api.classes;
    loop {
        let doubtful =
            classes.iter().filter(|(_, c)| c.traits.copyable && !c.traits.trivially_copyable);
        let doubtful = doubtful.map(|(id, _)| id).collect_vec();
        // A template that depends on the class makes each error's trail end on its own line.
        let line = |(index, id): (usize, &ClassId)| {
            format!(
                "template <class T> void bw_copy{index}(const T &from) {{ T copy(from); }} \
                 auto bw_{index} = &bw_copy{index}<{}>;",
                classes[*id].decl.spelling
            )
        };
        if doubtful.is_empty() {
            return Ok(());
        }
        let failed = prober.ask(&doubtful.iter().enumerate().map(line).collect_vec())?.failed;
        // An instantiation fails only once, and so hides the other classes that need it.
        if failed.is_empty() {
            return Ok(());
        }
        failed.into_iter().for_each(|index| classes[doubtful[index]].traits.copyable = false);
    }
}

fn add_implicit_constructors(
    reader: &mut Reader,
    id: ClassId,
    definition: Cursor,
    by_default: bool,
) {
    let mut declared = definition.children();
    declared.retain(|child| child.kind() == CXCursor_Constructor);
    let class = &reader.api.classes[id];
    let throws = if reader.is_cpp() { Throws::Anything } else { Throws::Never };
    let constructor = |callee, params| {
        let decl = Decl::new(&class.decl.name, Scope::Class(id), class.decl.place.clone());
        Function {
            throws,
            implicit: true,
            result_spelling: class.decl.name.clone(),
            ..Function::new(decl, callee, params, Type::Class(id))
        }
    };
    let mut implicit = Vec::new();
    let is_for_subclasses = class.traits.is_abstract || class.traits.has_protected_destructor;
    if (by_default || is_for_subclasses) && declared.is_empty() {
        implicit.push(constructor(Callee::Constructor { converting: false }, Vec::new()));
    }
    if class.traits.copyable && !declared.iter().any(|c| c.is_copy_constructor()) {
        let spelling = format!("const {} &", class.decl.name);
        let other = Param::new("other", Type::reference(Type::Class(id), false), spelling);
        implicit.push(constructor(Callee::Copy, vec![other]));
    }
    reader.api.functions.alloc_many(implicit);
}
