//! Asks the compiler questions, one to a line, against the precompiled headers.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use bindwright_model::{Result, Value};
use clang_sys::CXCursor_VarDecl;
use itertools::Itertools;

use crate::parse::{Parsed, write};
use crate::sys::{Cursor, Purpose, Unit};

pub(crate) struct Prober<'a> {
    parsed: &'a Parsed<'a>,
    file: PathBuf,
    arguments: Vec<String>,
}

pub(crate) struct Answers<'a> {
    unit: Unit<'a>,
    /// The indices of the lines that an error leads back to.
    pub failed: HashSet<usize>,
}

impl<'a> Prober<'a> {
    pub fn new(parsed: &'a Parsed<'a>) -> Result<Self> {
        let precompiled = parsed.umbrella.with_extension("pch");
        parsed.unit.save(&precompiled)?;
        let mut arguments = parsed.probe_arguments();
        arguments.extend(["-include-pch".into(), precompiled.to_string_lossy().into_owned()]);
        Ok(Self { parsed, file: parsed.umbrella.with_file_name("probe"), arguments })
    }

    pub fn ask(&self, lines: &[String]) -> Result<Answers<'a>> {
        // The first line is left empty, because notes about the precompiled header point there.
        write(&self.file, &format!("\n{}\n", lines.join("\n")))?;
        let unit = self.parsed.llvm.clang.parse(&self.file, &self.arguments, Purpose::Probe)?;
        let line_of = |problem: crate::sys::Problem| {
            let mut places = problem.place.into_iter().chain(problem.trail);
            places.find(|place| *place.file == *self.file && place.line > 1)
        };
        let failed = unit.errors().into_iter().filter_map(line_of);
        let failed = failed.map(|place| place.line as usize - 2).collect();
        Ok(Answers { unit, failed })
    }

    /// The value of each integer expression that has one.
    pub fn integers(&self, expressions: &[String]) -> Result<Vec<Option<i128>>> {
        if expressions.is_empty() {
            return Ok(Vec::new());
        }
        let line =
            |(index, expression)| format!("static const long long bw_{index} = {expression};");
        let answers = self.ask(&expressions.iter().enumerate().map(line).collect_vec())?;
        let variables = answers.variables();
        let value = |index| match variables.get(&index)?.evaluate()? {
            Value::Integer(value) => Some(value),
            _ => None,
        };
        Ok((0..expressions.len()).map(value).collect())
    }
}

impl Answers<'_> {
    /// Every name that the probe declares at its top level.
    pub fn names(&self) -> HashSet<String> {
        self.unit.cursor().children().into_iter().map(Cursor::name).collect()
    }

    /// The variable `bw_N` of each line N that has no error. One that has may still evaluate.
    pub fn variables(&self) -> HashMap<usize, Cursor<'_>> {
        let variables =
            self.unit.cursor().children().into_iter().filter(|c| c.kind() == CXCursor_VarDecl);
        let numbered =
            variables.filter_map(|c| Some((c.name().strip_prefix("bw_")?.parse().ok()?, c)));
        numbered.filter(|(index, _)| !self.failed.contains(index)).collect()
    }
}
