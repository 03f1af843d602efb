//! The settings, which the command line and `bindwright.toml` share.

use std::path::{Component, Path, PathBuf};

use bindwright_model::{Diagnostic, Result};
use bindwright_passes::{Hint, HintEntry};
use clap::{Args, ValueEnum};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::hosts::Host;

pub const DEFAULT_OUT: &str = "bindings";

#[derive(Args, Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The module's name [default: from the input]
    #[arg(long)]
    pub name: Option<String>,
    /// Headers, as paths or as names on the include path, or a crate's folder or Cargo.toml
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The hosts to bind for [default: python]
    #[arg(long, value_delimiter = ',', value_name = "HOST")]
    pub lang: Vec<Host>,
    /// The output folder [default: bindings]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The interpreter to build for [default: python3]
    #[arg(long, value_name = "EXE")]
    pub python: Option<PathBuf>,
    /// A source file of the library, to compile in
    #[arg(long = "source", value_name = "FILE")]
    pub sources: Vec<PathBuf>,
    /// A folder to search for headers
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// A macro to define
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub define: Vec<String>,
    /// A library to link, by name or by path
    #[arg(short = 'l', value_name = "LIBRARY")]
    pub link: Vec<PathBuf>,
    /// A folder to search for libraries, also at run time
    #[arg(short = 'L', value_name = "DIR")]
    pub link_dirs: Vec<PathBuf>,
    /// A package whose flags pkg-config supplies
    #[arg(long, value_name = "PACKAGE")]
    pub pkg_config: Vec<String>,
    /// Bind only these names, and what they need; `*` is a wildcard
    #[arg(long, value_name = "PATTERN")]
    pub only: Vec<String>,
    /// The crate's features to enable
    #[arg(long, value_delimiter = ',')]
    pub features: Vec<String>,
    /// The language standard, such as c++20
    #[arg(long)]
    pub std: Option<String>,
    /// The headers' language [default: worked out from them]
    #[arg(short = 'x')]
    pub language: Option<HeaderLanguage>,
    /// How functions, fields and parameters are named [default: host]
    #[arg(long)]
    pub names: Option<Names>,
    /// The `[hints]` table, which reading the file turns into `hints`.
    #[arg(skip)]
    #[serde(rename = "hints", skip_serializing)]
    pub written_hints: IndexMap<Spanned<String>, Hint>,
    #[arg(skip)]
    #[serde(skip)]
    pub hints: Vec<HintEntry>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, ValueEnum)]
pub enum HeaderLanguage {
    #[serde(rename = "c")]
    C,
    #[serde(rename = "c++")]
    #[value(name = "c++")]
    Cpp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Names {
    /// By each host's convention
    Host,
    /// As in the source
    Keep,
}

pub fn current_folder() -> Result<PathBuf> {
    Ok(std::env::current_dir().map_err(|cause| Diagnostic::io("find", ".".as_ref(), &cause))?)
}

/// Whether it is a path, and not the name of a program or a library.
pub fn has_folder(path: &Path) -> bool {
    path.components().count() > 1
}

impl Settings {
    /// Changes every path. An input or a library may be a name to search for, unless it `is_file`.
    pub fn map_paths(
        mut self,
        path: impl Fn(&Path) -> PathBuf,
        is_file: impl Fn(&Path) -> bool,
    ) -> Self {
        let is_explicit =
            |input: &Path| !matches!(input.components().next(), Some(Component::Normal(_)));
        let is_binary = |link: &Path| {
            link.to_string_lossy().split('.').skip(1).any(|suffix| ["a", "so"].contains(&suffix))
        };
        let inputs = self.inputs.iter_mut().filter(|input| is_explicit(input) || is_file(input));
        let links = self
            .link
            .iter_mut()
            .filter(|link| has_folder(link) || is_binary(link) && is_file(link));
        let python = self.python.iter_mut().filter(|python| has_folder(python));
        let plain =
            [&mut self.sources, &mut self.include, &mut self.link_dirs].into_iter().flatten();
        for each in inputs.chain(links).chain(python).chain(plain).chain(&mut self.out) {
            *each = path(each);
        }
        self
    }

    /// Makes every path absolute, from the folder that they were written for. What stays relative
    /// is a name to search for.
    pub fn anchored(self, folder: &Path) -> Self {
        self.map_paths(
            |path| folder.join(path).components().collect(),
            |path| folder.join(path).exists(),
        )
    }

    /// These settings where they are given, and the file's elsewhere. What a compiler would add up
    /// is added up, so that one more `-I` doesn't drop the rest.
    pub fn over(self, file: Self) -> Self {
        fn or<T>(given: Vec<T>, otherwise: Vec<T>) -> Vec<T> {
            if given.is_empty() { otherwise } else { given }
        }
        let macro_name = |define: &str| define.split('=').next().map(str::to_owned);
        let mut define = file.define;
        define.retain(|own| self.define.iter().all(|given| macro_name(given) != macro_name(own)));
        Self {
            name: self.name.or(file.name),
            inputs: or(self.inputs, file.inputs),
            lang: or(self.lang, file.lang),
            out: self.out.or(file.out),
            python: self.python.or(file.python),
            sources: [self.sources, file.sources].concat(),
            include: [self.include, file.include].concat(),
            define: [define, self.define].concat(),
            link: [self.link, file.link].concat(),
            link_dirs: [self.link_dirs, file.link_dirs].concat(),
            pkg_config: [self.pkg_config, file.pkg_config].concat(),
            only: or(self.only, file.only),
            features: or(self.features, file.features),
            std: self.std.or(file.std),
            language: self.language.or(file.language),
            names: self.names.or(file.names),
            written_hints: file.written_hints,
            hints: file.hints,
        }
    }

    pub fn output_folder(&self) -> Result<PathBuf> {
        Ok(current_folder()?.join(self.out.as_deref().unwrap_or(DEFAULT_OUT.as_ref())))
    }

    /// The first setting that is given and has no meaning for this kind of input.
    pub fn misplaced(&self, is_crate: bool) -> Option<&'static str> {
        let for_headers = [
            ("--source (`sources`)", self.sources.is_empty()),
            ("-I (`include`)", self.include.is_empty()),
            ("-D (`define`)", self.define.is_empty()),
            ("-l (`link`)", self.link.is_empty()),
            ("-L (`link_dirs`)", self.link_dirs.is_empty()),
            ("--pkg-config (`pkg_config`)", self.pkg_config.is_empty()),
            ("--std (`std`)", self.std.is_none()),
            ("-x (`language`)", self.language.is_none()),
        ];
        let for_crates = [("--features (`features`)", self.features.is_empty())];
        let others = if is_crate { &for_headers[..] } else { &for_crates };
        others.iter().find(|(_, is_absent)| !is_absent).map(|(name, _)| *name)
    }

    pub fn hosts(&self) -> Vec<Host> {
        let hosts = Host::value_variants().iter().copied();
        hosts
            .filter(|h| self.lang.contains(h) || self.lang.is_empty() && *h == Host::Python)
            .collect()
    }
}
