//! Reads the input with the front end that it needs.

use std::fs;
use std::path::{Path, PathBuf};

use bindwright_clang::{Evidence, Header, Llvm};
use bindwright_model::{Api, Diagnostic, Language, Result};
use bindwright_native::{HeaderFlags, Library};
use itertools::Itertools;

use crate::name;
use crate::settings::{HeaderLanguage, Settings};

/// What the later stages need to know of the input, beside its API.
pub struct Input {
    /// The module's name.
    pub name: String,
    pub library: Library,
    pub standard: Option<String>,
    origin: Origin,
}

enum Origin {
    /// The operand of each `#include`.
    Headers(Vec<String>),
    Crate {
        package: String,
        folder: PathBuf,
        features: Vec<String>,
        lock_file: PathBuf,
    },
}

pub enum FrontEnd {
    Clang(Llvm),
    /// With the crate's manifest.
    Rustdoc(PathBuf),
}

impl FrontEnd {
    /// Call it while the process has only one thread.
    pub fn choose(settings: &Settings) -> Result<Self> {
        let is_crate = |input: &&PathBuf| input.ends_with("Cargo.toml") || input.is_dir();
        let input = match (settings.inputs.iter().find(is_crate), settings.inputs.len()) {
            (_, 0) => {
                let help = "name a header or a crate, or run where there is a bindwright.toml";
                return Err(Diagnostic::new("there is no input").help(help).into());
            }
            (None, _) => return Ok(Self::Clang(Llvm::find()?)),
            (Some(input), _) => input,
        };
        let manifest = if input.is_dir() { input.join("Cargo.toml") } else { input.clone() };
        let (problem, help) = match settings.inputs.len() {
            _ if !manifest.is_file() => ("is no crate", "name a crate's folder, or each header"),
            1 => return Ok(Self::Rustdoc(manifest)),
            _ => ("is a crate, which must be the only input", "bind each as its own module"),
        };
        let error = Diagnostic::new(format!("{} {problem}", input.display()));
        Err(error.help(help).about(input.to_string_lossy()).into())
    }

    /// `cache` is a private folder that may last from one run to the next.
    pub fn read(&self, settings: &Settings, cache: &Path) -> Result<(Api, Input)> {
        let is_crate = matches!(self, Self::Rustdoc(_));
        if let Some(setting) = settings.misplaced(is_crate) {
            let input = if is_crate { "a crate" } else { "a header" };
            let error = Diagnostic::new(format!("{setting} has no meaning for {input}"));
            return Err(error.help("leave it out").into());
        }
        match self {
            Self::Clang(llvm) => read_headers(llvm, settings),
            Self::Rustdoc(manifest) => read_crate(manifest, settings, cache),
        }
    }
}

impl Input {
    /// How a shim in the tree at `root` reaches the library.
    pub fn reached_from(&self, root: &Path) -> bindwright_shim::Library {
        match &self.origin {
            Origin::Headers(includes) => bindwright_shim::Library::Headers(includes.clone()),
            Origin::Crate { package, folder, features, .. } => {
                let path = bindwright_native::relative(&root.join("shim"), folder);
                let path = path.as_ref().unwrap_or(folder).to_string_lossy().into_owned();
                let (package, features) = (package.clone(), features.clone());
                bindwright_shim::Library::Crate { package, path, features }
            }
        }
    }

    /// The versions of a crate's dependencies with which it was read.
    pub fn lock_file(&self) -> Option<&Path> {
        if let Origin::Crate { lock_file, .. } = &self.origin { Some(lock_file) } else { None }
    }
}

pub fn temporary_folder() -> Result<tempfile::TempDir> {
    let made = tempfile::Builder::new().prefix("bindwright").tempdir();
    Ok(made.map_err(|cause| Diagnostic::io("write in", &std::env::temp_dir(), &cause))?)
}

fn read_crate(manifest: &Path, settings: &Settings, cache: &Path) -> Result<(Api, Input)> {
    let (features, scratch) = (settings.features.clone(), cache.join("rustdoc.d"));
    let lock_file = scratch.join("Cargo.lock");
    let options = bindwright_rustdoc::Options { manifest: manifest.into(), features, scratch };
    let bindwright_rustdoc::Crate { api, package, library, folder } =
        bindwright_rustdoc::read(&options)?;
    let origin = Origin::Crate { package, folder, features: options.features, lock_file };
    let name = name::choose(settings, &library)?;
    Ok((api, Input { name, library: Library::default(), standard: None, origin }))
}

/// A path that must exist. Only its folder is resolved, since a link's own name may matter.
fn existing(path: &Path, what: &str) -> Result<PathBuf> {
    let resolved = match (path.is_dir(), path.parent().zip(path.file_name())) {
        (false, Some((folder, name))) => {
            fs::metadata(path).and_then(|_| folder.canonicalize()).map(|folder| folder.join(name))
        }
        _ => path.canonicalize(),
    };
    resolved.map_err(|cause| {
        Diagnostic::io(&format!("find the {what}"), path, &cause)
            .help("check the path; those in bindwright.toml start from that file's folder")
            .about(path.to_string_lossy())
            .into()
    })
}

fn library(settings: &Settings, headers: &[Header]) -> Result<Library> {
    let all = |paths: &[PathBuf], what| -> Result<Vec<_>> {
        let found: Vec<_> = paths.iter().map(|path| existing(path, what)).try_collect()?;
        Ok(found.into_iter().unique().collect())
    };
    let link = |link: &PathBuf| -> Result<String> {
        Ok(match link.is_absolute() {
            true => existing(link, "library")?.to_string_lossy().into_owned(),
            false => format!("-l{}", link.display()),
        })
    };
    let files = headers.iter().filter_map(|header| match header {
        Header::File(path) => Some(path),
        Header::Name(_) => None,
    });
    let holds_all = |folder: &&Path| files.clone().all(|file| file.starts_with(folder));
    let folder = files.clone().next().and_then(|first| first.ancestors().skip(1).find(holds_all));
    let mut library = Library {
        header_folder: folder.map(Into::into),
        include_folders: all(&settings.include, "include folder")?,
        flags: settings.define.iter().map(|define| format!("-D{define}")).collect(),
        sources: all(&settings.sources, "source")?,
        link_folders: all(&settings.link_dirs, "library folder")?,
        links: settings.link.iter().map(link).try_collect()?,
        ..Library::default()
    };
    settings.pkg_config.iter().try_for_each(|package| library.add_package(package))?;
    library.resolve()?;
    Ok(library)
}

struct Binary<'a>(&'a Library);

impl Evidence for Binary<'_> {
    fn has_only_cpp_sources(&self) -> bool {
        self.0.has_sources_in(Language::Cpp) && !self.0.has_sources_in(Language::C)
    }

    fn defines_any(&self, symbols: &[String]) -> Result<bool> {
        self.0.defines_any(symbols)
    }
}

fn read_headers(llvm: &Llvm, settings: &Settings) -> Result<(Api, Input)> {
    let header = |input: &PathBuf| match input.is_absolute() {
        true => existing(input, "header").map(Header::File),
        false => Ok(Header::Name(input.to_string_lossy().into_owned())),
    };
    let headers: Vec<_> = settings.inputs.iter().map(header).try_collect()?;
    let stem = settings.inputs[0].file_stem().unwrap_or_default();
    let name = name::choose(settings, &stem.to_string_lossy())?;
    let library = library(settings, &headers)?;
    let read = |language, flags: &HeaderFlags| {
        let scratch = temporary_folder()?;
        let options = bindwright_clang::Options {
            headers: &headers,
            language,
            standard: settings.std.as_deref().or(flags.standard.as_deref()),
            include_folders: &library.include_folders,
            flags: &[flags.others.clone(), library.other_flags()].concat(),
            scratch: scratch.path(),
        };
        bindwright_clang::read(llvm, &options, &Binary(&library))
    };
    // Until the language is known, the headers get the flags of both compilers.
    let others = [Language::C, Language::Cpp].map(|language| HeaderFlags::of(language).others);
    let both = HeaderFlags { standard: None, others: others.into_iter().dedup().concat() };
    let mut reading = read(stated_language(settings)?, &both)?;
    let own = HeaderFlags::of(reading.api.language);
    if own != both {
        reading = read(Some(reading.api.language), &own)?;
    }
    let folder = library.header_folder.as_deref().unwrap_or(Path::new(""));
    let origin = Origin::Headers(headers.iter().map(|header| header.operand(folder)).collect());
    Ok((reading.api, Input { name, library, standard: Some(reading.standard), origin }))
}

/// The language that `-x` gives, which must be that of `--std`.
fn stated_language(settings: &Settings) -> Result<Option<Language>> {
    let language = settings.language.map(|language| match language {
        HeaderLanguage::C => Language::C,
        HeaderLanguage::Cpp => Language::Cpp,
    });
    match settings.std.as_ref().zip(language) {
        Some((std, language)) if std.contains("++") != (language == Language::Cpp) => {
            let error = Diagnostic::new(format!("`{std}` is a standard of the other language"));
            Err(error.help("make -x and --std agree, or give only --std").about(std).into())
        }
        _ => Ok(language),
    }
}
