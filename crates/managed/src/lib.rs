//! What Java and C# share: one native library, and the methods that each shows for it.
//!
//! ```text
//! glue/managed/    C that checks arguments, calls thunks and keeps the lifetime graph
//! ```
//!
//! [`Managed`] gives each call a [`Form`], in which objects are handles, and numbers the library's
//! entry points. [`Surface`] then lists each scope's members in a host's [`Dialect`].

mod answers;
mod entries;
mod families;
mod forms;
mod glue;
mod inheriting;
mod methods;
mod names;
mod spelling;
mod surface;
mod template;

use std::collections::HashMap;

use bindwright_emit::File;
use bindwright_model::{ClassId, FunctionId};
use bindwright_plan::Plan;

pub use answers::{Answer, Receipt};
pub use entries::{Entries, Entry, Extra, Route, VariantLayout};
pub use families::Dispatch;
pub use forms::{Back, Datum, Form, Param, Wire};
pub use methods::{Flavour, Method, Operand, Source};
pub use names::{Dialect, Path, Place, Role};
pub use spelling::Spell;
pub use surface::{Accessors, Constant, Named, Surface};
pub use template::replace_words;

pub struct Managed<'a> {
    pub plan: &'a Plan<'a>,
    forms: HashMap<FunctionId, Form>,
    pub entries: Entries,
    /// The native library's sources.
    pub files: Vec<File>,
    /// Differs between two builds that could not stand in for each other.
    pub digest: i64,
}

impl<'a> Managed<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let calls = plan.calls.values().chain(plan.callables.values().map(|it| &it.call));
        let forms = calls.map(|call| (call.function, Form::new(plan, call))).collect();
        let entries = Entries::new(plan, &forms);
        let mut managed = Self { plan, forms, entries, files: Vec::new(), digest: 0 };
        (managed.files, managed.digest) = glue::generate(&managed);
        managed
    }

    /// The class that a host's own inherits from. Exceptions are a family apart.
    pub fn base(&self, class: ClassId) -> Option<ClassId> {
        self.plan.base(class).filter(|base| self.is_exception(*base) == self.is_exception(class))
    }

    /// The class and those that a host's own inherits from, nearest first.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.base(*class))
    }

    /// Whether it is a value, and setting this many of its fields leaves none unset.
    pub fn is_filled_by(&self, class: ClassId, fields: usize) -> bool {
        self.plan.layouts.values.get(&class).is_some_and(|all| all.len() == fields)
    }

    pub fn is_exception(&self, class: ClassId) -> bool {
        self.plan.api.classes[class].exception.is_some()
    }

    pub fn is_callable(&self, class: ClassId) -> bool {
        self.plan.callables.contains_key(&class)
    }

    /// Those that hosts show, with the types of callbacks. Each comes after its bases.
    pub fn classes(&self) -> impl Iterator<Item = ClassId> {
        self.plan.classes.keys().copied()
    }

    /// The exceptions, and the other classes whose objects have handles, by their numbers.
    pub fn classes_with_handles(&self) -> (Vec<ClassId>, Vec<ClassId>) {
        let is_given = |id: &ClassId| {
            self.plan
                .callables
                .get(id)
                .is_none_or(|it| self.plan.calls.contains_key(&it.call.function))
        };
        let classes = self.classes().filter(|id| !self.plan.layouts.is_value(*id) && is_given(id));
        classes.partition(|class| self.is_exception(*class))
    }

    /// What some call keeps a pointer to, or gives one to.
    pub fn live_data(&self) -> impl Iterator<Item = Datum> {
        self.forms.iter().flat_map(|(id, form)| {
            let kept = form.params.iter().filter_map(|param| match param {
                Param::Live(datum) => Some(*datum),
                _ => None,
            });
            let is_field = self.plan.layouts.offsets.contains_key(id);
            let given = if let Back::Live { of, .. } = form.back { Some(of) } else { None };
            kept.chain(given.filter(|_| !is_field))
        })
    }

    /// The native library's part of the CMake project, which has the target `managed_library`.
    pub fn cmake(&self) -> String {
        let sources = self.files.iter().map(|file| file.path.to_string_lossy());
        let sources = sources.filter(|path| path.ends_with(".c") && !path.contains("/runtime/"));
        let sources: Vec<_> = sources.map(|path| format!("    {path}")).collect();
        include_str!("../runtime/managed.cmake")
            .replace("@GLUE@", &sources.join("\n"))
            .replace("@LIBRARY@", &library_name(&self.plan.name))
            .replace("@PREFIX@", self.plan.prefix())
    }
}

/// The native library's name, which must not be that of the library that it calls.
pub fn library_name(module: &str) -> String {
    format!("{}_bindings", module.trim_end_matches('_'))
}

/// The number by which hosts and the glue know a virtual method.
pub(crate) fn function_number(function: FunctionId) -> u32 {
    function.into_raw().into_u32()
}
