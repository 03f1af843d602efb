//! The statements of a method that calls an entry point. Its locals have a `$`, as no name of the
//! library's does.

use bindwright_emit::{Writer, put};
use bindwright_managed::{
    Back, Datum, Entry, Extra, Flavour, Method, Operand, Param, Source, Spell, Wire,
};
use itertools::Itertools;

use crate::names::is_segment;
use crate::types::Spelling;
use crate::variants::helper;

/// What a method does with its result.
#[derive(Clone, Copy)]
pub(crate) enum Ending<'a> {
    /// Returns it, in this record if several things come out.
    Return(Option<&'a str>),
    /// It is the object that is being constructed.
    Handle,
    /// It is the struct that is being constructed.
    This,
}

pub(crate) struct Body<'a> {
    spell: Spelling<'a>,
    method: &'a Method<'a>,
    name: &'a str,
    label: String,
    before: Vec<String>,
    args: Vec<String>,
    /// The places of those that only the glue can free.
    handed: Vec<usize>,
    /// A letter for each argument, as `BwCalls` names its methods.
    shape: String,
    after: Vec<String>,
    fenced: Vec<String>,
    needs_room: bool,
}

/// How an error names an argument.
pub(crate) fn subject(method: &str, param: &str) -> String {
    format!("{method}() argument '{param}'")
}

fn letter(wire: Wire) -> char {
    match wire {
        Wire::I32 => 'I',
        Wire::I64 | Wire::Pointer => 'J',
        Wire::F32 => 'F',
        Wire::F64 => 'D',
    }
}

impl<'a> Body<'a> {
    /// Writes it, and gives the shape of its call. `name` is for errors.
    pub fn write(
        w: &mut Writer,
        spell: Spelling<'a>,
        method: &'a Method<'a>,
        entry: &Entry,
        name: &'a str,
        ending: Ending,
    ) -> String {
        let mut body = Self {
            spell,
            method,
            name,
            label: format!("\"{}\"", method.label(name)),
            before: Vec::new(),
            args: vec![entry.number.to_string()],
            handed: Vec::new(),
            shape: String::new(),
            after: Vec::new(),
            fenced: Vec::new(),
            needs_room: method.back.is_written(),
        };
        method.operands.iter().for_each(|operand| body.pass(operand));
        entry.extra.inspect(|extra| body.pass_extra(*extra, ending));
        body.evaluate_early();
        body.make_room(ending);
        if entry.can_fail {
            let error = if body.needs_room { "$frame.error" } else { "BwThreads.error()" };
            body.before.push(format!("long $error = {error};"));
            body.push(&["$error"]);
        }
        let shape = format!("{}_{}", entry.result.map_or('V', letter), body.shape);
        let call = format!("BwCalls.{shape}({})", body.args.join(", "));
        if body.needs_room {
            w.block("try (BwFrame $frame = BwFrame.open())", |w| {
                body.statements(w, entry, &call, ending)
            });
        } else {
            body.statements(w, entry, &call, ending);
        }
        shape
    }

    fn push(&mut self, words: &[&str]) {
        self.args.extend(words.iter().map(|word| word.to_string()));
        self.shape.extend(words.iter().map(|_| 'J'));
    }

    fn hand_over(&mut self, word: &str) {
        self.handed.push(self.args.len());
        self.push(&[word]);
    }

    fn pass_extra(&mut self, extra: Extra, ending: Ending) {
        match (extra, ending) {
            (Extra::Heir(class), Ending::Handle) => {
                let class = self.spell.class(class);
                // This may throw, and so comes before anything is handed over.
                self.before.insert(
                    0,
                    format!("boolean $heir = getClass() != {class}.class && BwPeers.vet(this);"),
                );
                self.hand_over("$heir ? BwPeers.heir(this) : 0");
            }
            (Extra::Direct, _) if !self.method.dispatch.functions.is_empty() => self.push(&["1"]),
            _ => self.push(&["0"]),
        }
    }

    /// Puts whatever may throw before whatever is handed over.
    fn evaluate_early(&mut self) {
        for index in (1..self.args.len()).filter(|index| !self.handed.contains(index)) {
            let arg = &mut self.args[index];
            if !self.handed.is_empty() && arg.contains(['(', '.']) {
                self.before.push(format!("var $arg{index} = {arg};"));
                *arg = format!("$arg{index}");
            }
        }
    }

    /// The earlier operands that may be the same array or cell. The callee must then get one copy.
    fn aliases(&self, name: &str, param: Param) -> Vec<&'a str> {
        let copied = |param| match param {
            Param::Buffer { of, .. } => Some((true, of)),
            Param::Cell(of) => Some((false, of)),
            _ => None,
        };
        let earlier = self.method.given().take_while(|each| each.name != name);
        let alike =
            earlier.filter(|each| copied(each.param) == copied(param) && !self.is_segment(each));
        alike.map(|each| each.name.as_str()).collect()
    }

    /// The earlier values that may lie in one struct with this, where the callee changes either.
    fn overlapping(&self, name: &str, mutates: bool) -> Vec<&'a str> {
        let passed = self.method.operands.iter().filter(|each| each.source != Source::Nobody);
        let earlier = passed.take_while(|each| each.name != name);
        let values =
            earlier.filter(|each| matches!(each.param, Param::Value(it) if it.mutable || mutates));
        values.map(|each| each.name.as_str()).collect()
    }

    /// `prepared`, unless an alias has a local with this suffix that serves.
    fn shared(&self, name: &str, param: Param, suffix: &str, prepared: &str) -> String {
        let aliases = self.aliases(name, param).into_iter();
        aliases.map(|other| format!("{name} == {other} ? {other}${suffix} : ")).join("") + prepared
    }

    fn is_segment(&self, operand: &Operand) -> bool {
        self.method.flavour == Flavour::InPlace && is_segment(operand)
    }

    /// Prepares a buffer or a text in a local of this type, and passes that and its size.
    fn sized(&mut self, ty: &str, local: &str, prepared: String) {
        self.before.push(format!("{ty} {local} = {prepared};\nlong {local}size = $frame.size;"));
        self.push(&[local, &format!("{local}size")]);
    }

    fn pass(&mut self, operand: &Operand) {
        let Operand { name, param, source, .. } = operand;
        if *source == Source::Nobody {
            self.args.extend(param.wires().iter().map(|_| "0".into()));
            return self.shape.extend(param.wires().into_iter().map(letter));
        }
        if *source == Source::Out {
            let cell = self.spell.cell(&self.spell.content(*param));
            self.before.push(format!("var {name} = new {cell}();"));
        }
        match *param {
            Param::Null | Param::Derived | Param::Texts => return,
            Param::Callback(class) => {
                let (plan, ty) = (self.spell.types.plan, self.spell.class(class));
                let (number, is_pointer) =
                    (plan.class_number(class), plan.callables[&class].is_pointer);
                return self.hand_over(&format!(
                    "BwPeers.callable({name}, {ty}.class, {number}, {is_pointer})"
                ));
            }
            Param::Number(datum) => {
                self.args.push(self.spell.wire(datum, name, &subject(self.name, name)));
                return self.shape.extend(param.wires().into_iter().map(letter));
            }
            Param::Object(_) => self.push(&[&format!("BwObjects.handle({name})")]),
            Param::Cell(_) | Param::Live(_) | Param::TextCell { .. } | Param::ObjectCell(_) => {
                self.pass_cell(operand);
            }
            _ => self.pass_copy(operand),
        }
        let is_copied = matches!(param, Param::Text { .. } | Param::TextCell { .. })
            || matches!(param, Param::Buffer { of: Datum::Scalar(_), .. });
        self.fenced.extend((!is_copied).then(|| name.clone()));
    }

    fn pass_copy(&mut self, operand: &Operand) {
        let (name, label) = (&operand.name, self.label.clone());
        let (local, subject) = (format!("{name}$"), subject(self.name, name));
        self.needs_room = true;
        match operand.param {
            Param::Value(object) => {
                let mutates = object.mutable;
                self.before.push(format!(
                    "long {local} = BwStructs.in($frame, {name}, {mutates}, {label});"
                ));
                for other in self.overlapping(name, mutates) {
                    let beside = format!("{name}, {local}, {other}, {other}$");
                    self.before.push(format!("{local} = BwStructs.share({beside});"));
                }
                self.after.extend(mutates.then(|| format!("BwStructs.out({name}, {local});")));
                self.push(&[&local]);
            }
            Param::Text { .. } => {
                self.sized("long", &local, format!("BwText.in($frame, {name}, \"{subject}\")"))
            }
            Param::Buffer { mutable, .. } if self.is_segment(operand) => {
                self.sized(
                    "var",
                    &local,
                    format!("BwArrays.segment($frame, {name}, {mutable}, \"{subject}\")"),
                );
                // The linker keeps a segment's arena open for the call.
                self.shape.replace_range(self.shape.len() - 2.., "AJ");
                self.after.extend(mutable.then(|| format!("BwArrays.out({name}, {local});")));
            }
            Param::Buffer { mutable, .. } => {
                let copy = format!("BwArrays.in($frame, {name}, {mutable}, {label})");
                let copy = self.shared(name, operand.param, "", &copy);
                let size = self.shared(name, operand.param, "size", "$frame.size");
                self.before.push(format!("long {local} = {copy};\nlong {local}size = {size};"));
                self.push(&[&local, &format!("{local}size")]);
                self.after
                    .extend(mutable.then(|| format!("BwArrays.out({name}, {local}, {label});")));
            }
            Param::Loan(_) => {
                self.push(&[&format!("BwLoans.lend($frame, {name}, \"{subject}\")"), "$frame.size"])
            }
            Param::Objects(_) => {
                self.sized("long", &local, format!("BwArrays.handles($frame, {name})"))
            }
            Param::Variant(id) => {
                self.push(&[&format!("{}.in($frame, {name})", helper(self.spell.types.plan, id))]);
            }
            _ => {}
        }
    }

    fn pass_cell(&mut self, operand: &Operand) {
        let (name, param) = (operand.name.as_str(), operand.param);
        let (local, label) = (format!("{name}$"), self.label.clone());
        let subject = subject(self.name, name);
        self.needs_room |= !matches!(param, Param::Live(_));
        match param {
            Param::Live(Datum::Value(_)) => {
                let mutates = !operand.is_const;
                self.before
                    .push(format!("var {local} = BwStructs.keep({name}, {mutates}, {label});"));
                self.push(&[&format!("BwObjects.handle({local})")]);
                self.fenced.push(local);
            }
            Param::Live(datum) => {
                let codec = self.spell.codec(datum, &subject);
                self.push(&["0", &format!("BwRefs.keep({name}, {codec}, \"{subject}\")")]);
            }
            Param::Cell(datum) => {
                self.before.push(format!("var {local}as = {};", self.spell.codec(datum, &subject)));
                let copy = format!("BwRefs.copy($frame, {name}, {local}as)");
                self.before
                    .push(format!("long {local} = {};", self.shared(name, param, "", &copy)));
                self.push(&[&local, &format!("BwRefs.live({name}, {local}as, \"{subject}\")")]);
                self.after.push(format!("BwRefs.update({name}, {local}as, {local});"));
            }
            Param::ObjectCell(object) => {
                self.before.push(format!("long {local} = BwRefs.object($frame, {name});"));
                self.push(&[&local]);
                let class = self.spell.class(object.class);
                self.after.push(format!("BwRefs.update({name}, {class}.class, {local});"));
            }
            _ => {
                self.before
                    .push(format!("long {local} = BwRefs.text($frame, {name}, \"{subject}\");"));
                self.push(&[&local]);
                let text = match param {
                    Param::TextCell { bytes: true, .. } => format!("BwText.bytes({local})"),
                    _ => format!("BwText.string({local}, {label})"),
                };
                self.after.push(format!("if ({name} != null) {name}.set({text});"));
            }
        }
    }

    fn make_room(&mut self, ending: Ending) {
        let room = match (self.method.back, ending) {
            (Back::Value(_), Ending::This) => "BwStructs.room($frame, this)".into(),
            (Back::Value(class), _) => {
                self.before.push(format!("var $value = {};", self.spell.blank(class)));
                "BwStructs.room($frame, $value)".into()
            }
            (Back::Variant(id), _) => {
                format!("$frame.take({}.SIZE)", helper(self.spell.types.plan, id))
            }
            (back, _) if back.is_written() => "BwText.slice($frame)".into(),
            _ => return,
        };
        self.before.push(format!("long $out = {room};"));
        self.push(&["$out"]);
    }

    fn statements(&self, w: &mut Writer, entry: &Entry, call: &str, ending: Ending) {
        self.before.iter().for_each(|line| w.line(line));
        match entry.result {
            None => put!(w, "{call};"),
            Some(Wire::F32 | Wire::F64) => put!(w, "var $value = {call};"),
            Some(_) => put!(w, "long $result = {call};"),
        }
        self.after.iter().for_each(|line| w.line(line));
        entry.can_fail.then(|| put!(w, "BwErrors.check($error, {});", self.label));
        let result = match (self.method.back, ending) {
            (Back::Value(_), Ending::This) => {
                w.line("BwStructs.out(this, $out);");
                None
            }
            (Back::Object { nullable: true, .. }, Ending::Handle) => {
                let api = self.spell.types.plan.api;
                let creator = &api.functions[self.method.call.function].decl.name;
                put!(w, "BwObjects.start(this, BwObjects.made($result, \"{creator}\"));");
                None
            }
            (_, Ending::Handle) => {
                w.line("BwObjects.start(this, $result);");
                None
            }
            _ => self.convert(w),
        };
        self.fenced.iter().for_each(|name| put!(w, "Bw.fence({name});"));
        let outs = self.method.outs().map(|operand| format!("{}.get()", operand.name));
        match (result.into_iter().chain(outs).join(", "), ending) {
            (all, Ending::Return(Some(record))) => put!(w, "return new {record}({all});"),
            (only, _) if !only.is_empty() => put!(w, "return {only};"),
            _ => {}
        }
    }

    /// The result. What it is copied from may belong to an argument, and so is read at once.
    fn convert(&self, w: &mut Writer) -> Option<String> {
        let (spell, label) = (self.spell, &self.label);
        let ty = spell.back(self.method.back);
        let copied = match self.method.back {
            Back::Void => return None,
            Back::Number(Datum::Scalar(scalar)) if scalar.is_float() => {
                return Some("$value".into());
            }
            Back::Number(datum) => return Some(spell.number(datum, "$result")),
            Back::Object { .. } | Back::Callback(_) => {
                return Some(format!("({ty}) BwObjects.wrap($result)"));
            }
            Back::Live { of: Datum::Value(_), .. } => {
                return Some(format!("$result == 0 ? null : new {ty}(BwObjects.hold($result), 0)"));
            }
            Back::Live { of, .. } => {
                return Some(format!("BwRefs.result($result, {})", spell.codec(of, "the value")));
            }
            Back::Value(_) => {
                w.line("BwStructs.out($value, $out);");
                return Some("$value".into());
            }
            Back::Variant(id) => format!("{}.get($out, {label})", helper(spell.types.plan, id)),
            Back::Text { .. } => format!("BwText.string($out, {label})"),
            Back::Array { of: Datum::Value(class), .. } => {
                let blank = format!("() -> {}", spell.blank(class));
                format!("BwArrays.result($out, {ty}::new, {blank})")
            }
            Back::Array { .. } if ty == "byte[]" => "BwText.bytes($out)".into(),
            Back::Array { .. } | Back::Objects { .. } => {
                format!("BwArrays.result($out, {ty}::new, null)")
            }
        };
        put!(w, "{ty} $value = {copied};");
        Some("$value".into())
    }
}
