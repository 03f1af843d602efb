//! The shim: code in the library's own language that exports the plan as a flat C ABI.
//!
//! ```text
//! shim/NAME_abi.h        every thunk, as glue sees it
//! shim/NAME_types.c      the class table
//! shim/NAME_1.cpp        the thunks, in as many files as compile well in parallel
//! shim/NAME_open_1.cpp   the subclasses, and the thunks of what is not public
//! shim/NAME_layouts.cpp  offsets and assertions, for hosts that touch native memory
//! shim/lib.rs            or the thunks of a Rust crate, beside their Cargo.toml
//! shim/runtime/          the lifetime graph and other fixed support
//! ```

mod clike;
mod effects;
mod header;
mod prototype;
mod rust;
mod table;

use std::ops::Range;
use std::path::{Path, PathBuf};

use bindwright_emit::{File, Writer, embed};
use bindwright_model::Language;
use bindwright_plan::{Plan, Unit};

pub use effects::{Effects, manner};
pub use prototype::{Raw, TypeNames, declare, field_name, union_definition, word_type};
pub use rust::crate_name;

/// The fixed types of the C ABI, as a header.
pub const ABI_TYPES: &str = include_str!("../runtime/bw_abi.h");

/// How the shim reaches the library.
#[derive(Clone, Debug)]
pub enum Library {
    /// The operand of each `#include`, with its quotes or brackets.
    Headers(Vec<String>),
    Crate {
        package: String,
        /// The crate's folder, from the shim's own.
        path: String,
        features: Vec<String>,
    },
}

#[derive(Debug)]
pub struct Shim {
    pub files: Vec<File>,
    /// Those of the files that call the library.
    pub thunk_files: Vec<PathBuf>,
    /// Those of them that must be compiled without access control.
    pub open_files: Vec<PathBuf>,
    /// Where each unit is, so that a compiler's or linker's complaint can be traced to it.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct Span {
    pub unit: Unit,
    /// Empty for a unit that lies inside the next one.
    pub symbol: String,
    pub file: PathBuf,
    pub lines: Range<usize>,
}

/// A source file of thunks that is being written.
struct Source {
    path: PathBuf,
    w: Writer,
    spans: Vec<Span>,
}

impl Source {
    fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), w: Writer::new(), spans: Vec::new() }
    }

    /// Writes the code of one unit.
    fn unit(&mut self, unit: Unit, symbol: &str, write: impl FnOnce(&mut Writer)) {
        self.w.blank();
        let start = self.w.next_line();
        write(&mut self.w);
        self.note(unit, symbol, start..self.w.next_line());
    }

    fn note(&mut self, unit: Unit, symbol: &str, lines: Range<usize>) {
        self.spans.push(Span { unit, symbol: symbol.into(), file: self.path.clone(), lines });
    }
}

impl Shim {
    fn add(&mut self, source: Source) {
        self.thunk_files.push(source.path.clone());
        self.files.push(File::new(source.path, source.w.finish()));
        self.spans.extend(source.spans);
    }

    pub fn span_at(&self, file: &Path, line: usize) -> Option<&Span> {
        self.spans.iter().find(|span| span.lines.contains(&line) && span.file == file)
    }
}

/// The name of the header that declares every thunk.
pub fn header_name(plan: &Plan) -> String {
    format!("{}_abi.h", plan.prefix())
}

/// With `layouts`, it also confirms the plan's `Layouts`, which not every host uses.
pub fn generate(plan: &Plan, library: &Library, layouts: bool) -> Shim {
    let mut files = embed!(
        "shim/runtime",
        "../runtime",
        [
            "bw_abi.h",
            "bw_graph.h",
            "bw_graph_core.h",
            "bw_graph.c",
            "bw_graph_nodes.c",
            "bw_graph_keeps.c",
            "bw_graph_kills.c",
            "bw_graph_peers.c",
            "bw_graph_reap.c",
            "bw_graph_shares.c",
            "bw_graph_survey.c",
            "bw_guards.h",
            "bw_heap.c",
            "bw_outer.c",
            "bw_outer.h",
            "bw_peer.h",
            "bw_shim.h",
            "bw_types.h",
            "bw_types.c",
            "bw_upcalls.c",
            "bw_upcalls.h",
        ]
    );
    if plan.api.language == Language::Cpp {
        files.extend(embed!("shim/runtime", "../runtime", ["bw_shim.hpp", "bw_errors.cpp"]));
    }
    if clike::needs_upcall_support(plan) {
        files.extend(embed!(
            "shim/runtime",
            "../runtime",
            ["bw_unwind.c", "bw_unwind.h", "bw_upcalls.cpp", "bw_upcalls.hpp"]
        ));
    }
    files.extend([header::generate(plan), table::generate(plan)]);
    let mut shim =
        Shim { files, thunk_files: Vec::new(), open_files: Vec::new(), spans: Vec::new() };
    match library {
        Library::Headers(includes) => clike::generate(plan, includes, layouts, &mut shim),
        Library::Crate { package, path, features } => {
            rust::generate(plan, package, path, features, &mut shim);
        }
    }
    shim
}
