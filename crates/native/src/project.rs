//! The CMake project: the library, the shim, and then each host's part.

use std::path::{Path, PathBuf};

use bindwright_emit::{BANNER, File, Writer, put};
use bindwright_model::{Diagnostic, Language, Result};
use bindwright_plan::Plan;
use bindwright_shim::Shim;
use itertools::Itertools;

use crate::Library;
use crate::library::language_of;

#[derive(Clone, Copy)]
pub struct Project<'a> {
    pub plan: &'a Plan<'a>,
    pub shim: &'a Shim,
    pub library: &'a Library,
    /// The standard under which the headers were read.
    pub standard: Option<&'a str>,
    /// Each host's commands, which call `bindwright_link_shim`.
    pub hosts: &'a [String],
}

/// An argument that CMake passes on unchanged.
fn literal(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$");
    escaped.replace(';', "\\;").replace("\\$<", "$<1:$><")
}

/// Refuses a path that CMake would take for a list, or for one of Windows, and so write elsewhere.
pub(crate) fn check_path(path: &Path) -> Result<()> {
    let text = path.to_string_lossy();
    let is_misread = |c: &char| [';', '\\', '\n', char::REPLACEMENT_CHARACTER].contains(c);
    let Some(odd) = text.chars().find(is_misread) else { return Ok(()) };
    let error = Diagnostic::new(format!("CMake can't use {text} since its path has {odd:?} in it"));
    Err(error.help("rename that folder or file").about(text).into())
}

/// The way from a folder to a path, unless the two have nothing in common. Such a path is taken for
/// the system's, and stays absolute.
pub fn relative(folder: &Path, path: &Path) -> Option<PathBuf> {
    let is_near = folder.components().take(2).eq(path.components().take(2));
    pathdiff::diff_paths(path, folder).filter(|_| is_near)
}

/// A path as a project in `root` writes it.
fn path(root: &Path, path: &Path) -> String {
    match relative(root, path) {
        Some(relative) => format!("${{HERE}}/{}", literal(&relative.to_string_lossy())),
        None => literal(&path.to_string_lossy()),
    }
}

/// Writes a command with one quoted argument a line, or nothing if there are none.
fn command(w: &mut Writer, head: &str, arguments: impl IntoIterator<Item = String>) {
    let lines = arguments.into_iter().map(|argument| format!("    \"{argument}\"")).join("\n");
    if !lines.is_empty() {
        put!(w, "{head}\n{lines})");
    }
}

impl Project<'_> {
    /// `CMakeLists.txt`, for a tree at `root`.
    pub fn file(&self, root: &Path) -> File {
        let mut w = Writer::new();
        let languages = if self.needs_cpp() { "C CXX" } else { "C" };
        put!(w, "# {BANNER}\ncmake_minimum_required(VERSION 3.19)");
        put!(w, "project({} LANGUAGES {languages})\n", self.plan.name);
        w.line(include_str!("../runtime/shim.cmake"));
        self.shared_data(&mut w);
        self.library(&mut w, root);
        w.blank();
        self.shim(&mut w);
        self.hosts.iter().for_each(|host| put!(w, "\n{}", host.trim_end()));
        File::new("CMakeLists.txt", w.finish())
    }

    /// The same with the target `check`.
    pub fn file_with_check(&self, root: &Path) -> File {
        let check = include_str!("../runtime/check.cmake").replace("@PREFIX@", self.plan.prefix());
        let check = check.replace("@BINARIES@", &self.library.binaries.digest.to_string());
        let file = self.file(root);
        File { text: format!("{}\n{check}", file.text), ..file }
    }

    pub(crate) fn needs_cpp(&self) -> bool {
        self.plan.api.language == Language::Cpp || self.library.has_sources_in(Language::Cpp)
    }

    fn library(&self, w: &mut Writer, root: &Path) {
        let library = self.library;
        let paths = |paths: &[PathBuf]| paths.iter().map(|p| path(root, p)).collect_vec();
        w.line("# The library.");
        command(w, "target_include_directories(library INTERFACE", paths(&library.include_folders));
        let quoted = library.header_folder.iter().map(|p| format!("-iquote{}", path(root, p)));
        // CMake drops repeated options, which would part `-isystem` from its folder.
        let words = shlex::try_join(library.flags.iter().map(String::as_str)).unwrap_or_default();
        let flags = (!words.is_empty()).then(|| literal(&format!("SHELL:{words}")));
        command(w, "target_compile_options(library INTERFACE", quoted.chain(flags));
        command(w, "target_link_directories(library INTERFACE", paths(&library.link_folders));
        let link = |link: &String| match link.starts_with('-') {
            true => literal(link),
            false => path(root, Path::new(link)),
        };
        command(w, "target_link_libraries(library INTERFACE", library.links.iter().map(link));
        let searched = library.run_time_folders().map(|folder| path(root, folder));
        command(w, "bindwright_search_at_run_time(", searched);
        command(w, "bindwright_add_objects(sources", paths(&library.sources));
        if !library.sources.is_empty() {
            self.use_library(w, "sources", self.standard);
        }
    }

    fn use_library(&self, w: &mut Writer, target: &str, standard: Option<&str>) {
        put!(w, "target_link_libraries({target} PRIVATE library)");
        let language = if self.plan.api.language == Language::C { "C" } else { "CXX" };
        let flag = |name| format!("$<$<COMPILE_LANGUAGE:{language}>:-std={}>", literal(name));
        command(w, &format!("target_compile_options({target} PRIVATE"), standard.map(flag));
    }

    fn shim(&self, w: &mut Writer) {
        let compiled = self.shim.files.iter().filter(|file| language_of(&file.path).is_some());
        let (thunks, runtime): (Vec<_>, Vec<_>) = compiled.partition(|file| {
            language_of(&file.path) == Some(Language::Cpp)
                || self.shim.thunk_files.contains(&file.path)
        });
        let names = |files: Vec<&File>| {
            files.iter().map(|file| file.path.to_string_lossy().into_owned()).collect_vec()
        };
        w.line("# The shim.");
        if self.plan.api.language == Language::Rust {
            let name = bindwright_shim::crate_name(self.plan);
            w.line(include_str!("../runtime/cargo.cmake").replace("@CRATE@", &name).trim_end());
        } else {
            command(w, "bindwright_add_objects(thunks", names(thunks));
            self.use_library(w, "thunks", self.standard.map(new_enough));
            for file in &self.shim.open_files {
                // Only so can a subclass fall back on a private virtual method.
                let option = "COMPILE_OPTIONS -fno-access-control";
                put!(w, "set_source_files_properties({} PROPERTIES {option})", file.display());
            }
        }
        w.line("\n# The rest never sees the library, and needs this whatever CFLAGS says.");
        w.line("set(CMAKE_C_STANDARD 11)");
        command(w, "bindwright_add_objects(runtime", names(runtime));
    }

    /// Lets the library's shared binaries and the shim agree on one copy of what both define.
    fn shared_data(&self, w: &mut Writer) {
        let shared = &self.library.binaries.shared;
        if self.plan.api.language == Language::Cpp && !shared.is_empty() {
            w.line("# The statics of inline functions must be the library's own, and not copies.");
            command(w, "bindwright_share(", shared.iter().map(|symbol| literal(symbol)));
        }
    }
}

/// The shim's own support needs the standards of 2011.
fn new_enough(standard: &str) -> &str {
    match standard.trim_start_matches(char::is_alphabetic) {
        "89" | "90" | "99" => "gnu11",
        "++98" | "++03" => "gnu++11",
        _ => standard,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_nearby_paths_are_relative() {
        let root = Path::new("/home/geo/bindings");
        assert_eq!(path(root, Path::new("/home/geo/a $b")), "${HERE}/../a \\$b");
        assert_eq!(path(root, Path::new("/usr/include")), "/usr/include");
    }
}
