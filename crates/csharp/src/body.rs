//! The statements of a method that calls an entry point. Its locals start with an underscore, as no
//! parameter of the library's does.

use bindwright_emit::{Writer, put};
use bindwright_managed::{Back, Datum, Entry, Extra, Method, Operand, Param, Source, Spell, Wire};
use bindwright_model::Scalar;

use crate::callables;
use crate::names::referent;
use crate::support::import;
use crate::types::Spelling;
use crate::variants::helper;

/// What a method does with its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Return,
    /// Returns a copy of the struct that it refers to.
    Copy,
    /// It is the object that is being constructed.
    Handle,
    /// It is the struct that is being constructed.
    This,
}

pub(crate) struct Body<'a> {
    spell: Spelling<'a>,
    method: &'a Method<'a>,
    label: String,
    before: Vec<String>,
    /// The heads of `fixed` statements, and what must follow those.
    fixed: Vec<String>,
    inside: Vec<String>,
    args: Vec<String>,
    after: Vec<String>,
    fenced: Vec<String>,
}

/// Whether a method's body is small enough to stand in each of its callers.
pub(crate) fn is_small(method: &Method) -> bool {
    let is_word = |operand: &Operand| {
        matches!(operand.param, Param::Number(_) | Param::Object(_) | Param::Value(_) | Param::Null)
    };
    method.operands.iter().all(is_word)
        && matches!(method.back, Back::Void | Back::Number(_) | Back::Value(_))
}

impl<'a> Body<'a> {
    /// `name` is for errors.
    pub fn write(
        w: &mut Writer,
        spell: Spelling<'a>,
        method: &'a Method<'a>,
        entry: &Entry,
        name: &str,
        ending: Ending,
    ) {
        let label = format!("\"{}\"", method.label(name));
        let (before, fixed, inside, args, after, fenced) = Default::default();
        let mut body = Self { spell, method, label, before, fixed, inside, args, after, fenced };
        method.operands.iter().for_each(|operand| body.pass(operand));
        entry.extra.inspect(|extra| body.pass_extra(*extra, ending));
        body.make_room();
        if entry.can_fail {
            body.before.push("Bw.Error* _error = null;".into());
            body.args.push("&_error".into());
        }
        body.before.iter().for_each(|line| w.line(line));
        match body.fixed.is_empty() {
            true => body.statements(w, entry, ending),
            false => w.block(&body.fixed.join("\n"), |w| body.statements(w, entry, ending)),
        }
    }

    fn pass_extra(&mut self, extra: Extra, ending: Ending) {
        match extra {
            Extra::Heir(class) if ending == Ending::Handle => {
                let (own, class) = ("((object)this).GetType()", self.spell.class(class));
                // This may throw, and so comes before anything is handed over.
                self.before.insert(
                    0,
                    format!("void* _table = {own} == typeof({class}) ? null : Bw.TableOf({own});"),
                );
                self.args.push("_table == null ? null : Bw.Heir(this, _table)".into());
            }
            Extra::Heir(_) => self.args.push("null".into()),
            Extra::Direct => {
                self.args.push(usize::from(!self.method.dispatch.functions.is_empty()).to_string());
            }
        }
    }

    /// Fixes a span of `element`, and gives the pointer's name.
    fn fix(&mut self, element: &str, span: &str, name: &str) -> String {
        self.fixed.push(format!("fixed ({element}* _{name}_at = &Bw.First<{element}>({span}))"));
        format!("_{name}_at")
    }

    fn encode(&mut self, name: &str) -> String {
        self.before.push(format!(
            "var _{name}_utf8 = Bw.Encode({name}, stackalloc byte[Bw.Room], \"{name}\");"
        ));
        self.fix("byte", &format!("_{name}_utf8"), name)
    }

    fn pass(&mut self, operand: &Operand) {
        let Operand { name, param, source, nullable, .. } = operand;
        let (spell, flavour) = (self.spell, self.method.flavour);
        let zero = |wire| if wire == Wire::Pointer { "null".into() } else { "0".into() };
        if *source == Source::Out {
            self.before.push(format!("{name} = default!;"));
        }
        match *param {
            _ if *source == Source::Nobody => self.args.extend(param.wires().into_iter().map(zero)),
            Param::Null | Param::Derived | Param::Texts => {}
            // It may throw, and so comes before anything is handed over.
            Param::Number(datum @ Datum::Scalar(Scalar::Char)) => {
                self.before.push(format!("long _{name}_byte = {};", spell.wire(datum, name)));
                self.args.push(format!("_{name}_byte"));
            }
            Param::Number(datum) => self.args.push(spell.wire(datum, name)),
            Param::Callback(class) => {
                self.args.push(format!("{}.Hold({name})", callables::helper(spell, class)));
            }
            Param::Object(object) => {
                self.args.push(format!("Bw.Of({})", self.spell.holder(object.class, name)));
                self.fenced.push(name.clone());
            }
            Param::Text { terminated: false } if operand.is_bytes(flavour) => {
                let data = self.fix("byte", name, name);
                self.args.extend([format!("Bw.NotNull({data})"), format!("{name}.Length")]);
            }
            Param::Text { .. } => {
                let data = self.encode(name);
                self.args.extend([data, format!("_{name}_utf8.Length")]);
            }
            Param::Buffer { of, .. } | Param::Loan(of) => {
                let element = spell.datum(of);
                let data = match param {
                    Param::Loan(_) => format!("Bw.Lend({name}, {nullable})"),
                    _ if *nullable => self.fix(&element, name, name),
                    _ => format!("Bw.NotNull({})", self.fix(&element, name, name)),
                };
                self.args.extend([data, format!("(long){name}.Length * sizeof({element})")]);
            }
            Param::Objects(_) => {
                self.before.push(format!("var _{name}_handles = Bw.Handles({name});"));
                let data = self.fix("nint", &format!("_{name}_handles"), name);
                self.args.extend([data, format!("_{name}_handles.Length")]);
                self.fenced.push(name.clone());
            }
            Param::Variant(id) => {
                let helper = helper(spell.types.plan, id);
                self.before.push(format!("var _{name}_pins = new Bw.Pins();"));
                self.before.push(format!("byte* _{name}_at = stackalloc byte[{helper}.Size];"));
                self.args
                    .push(format!("{helper}.Put(_{name}_at, {name}, _{name}_pins, \"{name}\")"));
                self.fenced.extend([name.clone(), format!("_{name}_pins")]);
            }
            Param::TextCell { .. } | Param::ObjectCell(_) => self.pass_cell(name, *param),
            Param::Live(datum) => self.pass_live(operand, datum),
            Param::Value(_) | Param::Cell(_) => self.pass_in_place(operand),
        }
    }

    fn pass_live(&mut self, operand: &Operand, datum: Datum) {
        let name = &operand.name;
        let mut cell = name.clone();
        if operand.source == Source::Out {
            cell = format!("_{name}_cell");
            self.before.push(format!("var {cell} = new Ref<{}>();", self.spell.datum(datum)));
            self.after.push(format!("{name} = {cell}.Value;"));
        }
        let number = self.spell.type_number(datum);
        let home = format!("_{name}_home");
        self.before.push(format!("var {home} = Bw.Keep({cell}, {number});"));
        match (operand.param, datum) {
            (Param::Value(_), _) => {
                self.args.push(format!(
                    "{home} is null ? null : Bw.Address({home}, Bw.OwnType, true, {})",
                    self.label
                ));
            }
            (_, Datum::Value(_)) => self.args.push(format!("Bw.Of({home})")),
            _ => self.args.extend(["null".into(), format!("Bw.Of({home})")]),
        }
        self.fenced.push(home);
    }

    /// A struct or a number, by the address of the caller's own or of the parameter.
    fn pass_in_place(&mut self, operand: &Operand) {
        let name = &operand.name;
        match (referent(operand.param), operand.param) {
            (Some(datum), _)
                if self.spell.types.dialect.is_in_place(operand, self.method.flavour) =>
            {
                return self.pass_live(operand, datum);
            }
            (Some(datum), _) => {
                let variable = if operand.source == Source::This { "@this" } else { name };
                self.fixed
                    .push(format!("fixed ({}* _{name}_at = &{variable})", self.spell.datum(datum)));
                self.args.push(format!("_{name}_at"));
            }
            (_, Param::Value(own)) if operand.source == Source::This => {
                self.fixed
                    .push(format!("fixed ({}* _this_at = &this)", self.spell.class(own.class)));
                self.args.push("_this_at".into());
            }
            _ if operand.nullable => {
                self.before.push(format!("var _{name}_copy = {name}.GetValueOrDefault();"));
                self.args.push(format!("{name}.HasValue ? &_{name}_copy : null"));
            }
            _ => self.args.push(format!("&{name}")),
        }
        self.args.extend(matches!(operand.param, Param::Cell(_)).then(|| "null".into()));
    }

    fn pass_cell(&mut self, name: &str, param: Param) {
        let cell = format!("_{name}_cell");
        self.args.push(format!("&{cell}"));
        if let Param::ObjectCell(object) = param {
            let (before, class) = (format!("_{name}_before"), self.spell.class(object.class));
            self.before.push(format!(
                "Bw.Handle* {before} = Bw.Of({}), {cell} = {before};",
                self.spell.holder(object.class, name)
            ));
            self.after.push(format!("Bw.Fence({name});"));
            let made = format!("({class}?)(object?)Bw.Wrap({cell})");
            self.after.push(format!("if ({cell} != {before}) {name} = {made};"));
            return;
        }
        let data = self.encode(name);
        self.inside.push(format!(
            "Bw.Slice {cell} = new() {{ Data = {data}, Size = (nuint)_{name}_utf8.Length }};"
        ));
        self.after.push(match param {
            Param::TextCell { bytes: true, .. } => format!("{name} = Bw.Copy<byte>(&{cell})!;"),
            _ => format!("{name} = Bw.Decode(&{cell}, {})!;", self.label),
        });
    }

    fn make_room(&mut self) {
        let (room, address) = match self.method.back {
            Back::Value(class) => (format!("{} _value;", self.spell.class(class)), "&_value"),
            Back::Variant(id) => (
                format!(
                    "byte* _value = stackalloc byte[{}.Size];",
                    helper(self.spell.types.plan, id)
                ),
                "_value",
            ),
            back if back.is_written() => ("Bw.Slice _slice;".into(), "&_slice"),
            _ => return,
        };
        self.before.push(room);
        self.args.push(address.into());
    }

    fn statements(&self, w: &mut Writer, entry: &Entry, ending: Ending) {
        self.inside.iter().for_each(|line| w.line(line));
        let target = if entry.result.is_some() { "var _result = " } else { "" };
        put!(w, "{target}Bw.{}.{}({});", import(entry), entry.symbol, self.args.join(", "));
        self.after.iter().for_each(|line| w.line(line));
        entry
            .can_fail
            .then(|| put!(w, "if (_error != null) throw Bw.Failure(_error, {});", self.label));
        let result = self.convert(w, ending);
        self.fenced.iter().for_each(|name| put!(w, "Bw.Fence({name});"));
        result.inspect(|result| match ending {
            Ending::This => put!(w, "this = {result};"),
            Ending::Handle => put!(w, "Bw.Start(this, {result});"),
            Ending::Return | Ending::Copy => put!(w, "return {result};"),
        });
    }

    /// The result. What it is copied from may belong to an argument, and so is read at once.
    fn convert(&self, w: &mut Writer, ending: Ending) -> Option<String> {
        let (spell, label, back) = (self.spell, &self.label, self.method.back);
        let ty = spell.back(back);
        let sure = if ty.ends_with('?') { "" } else { "!" };
        let copied = match back {
            Back::Void => return None,
            Back::Number(datum) => return Some(spell.number(datum, "_result")),
            Back::Value(_) => return Some("_value".into()),
            Back::Object { nullable: true, .. } if ending == Ending::Handle => {
                let creator = &spell.types.plan.api.functions[self.method.call.function].decl.name;
                return Some(format!("Bw.Made(_result, \"{creator}\")"));
            }
            Back::Object { .. } if ending == Ending::Handle => return Some("_result".into()),
            Back::Object { .. } => return Some(format!("({ty})Bw.Wrap(_result){sure}")),
            Back::Callback(class) => {
                return Some(format!("{}.Wrap(_result)", callables::helper(spell, class)));
            }
            Back::Live { of, .. } if ending == Ending::Copy => {
                return Some(format!("Bw.Take<{}>(_result, {label})", spell.datum(of)));
            }
            Back::Live { of, .. } => {
                return Some(format!("Bw.Live<{}>(_result){sure}", spell.datum(of)));
            }
            Back::Variant(id) => format!("{}.Get(_value, {label})", helper(spell.types.plan, id)),
            Back::Text { .. } => format!("Bw.Decode(&_slice, {label}){sure}"),
            Back::Array { of, .. } => format!("Bw.Copy<{}>(&_slice){sure}", spell.datum(of)),
            Back::Objects { class, .. } => {
                format!("Bw.Wrap<{}>(&_slice){sure}", spell.class(class))
            }
        };
        put!(w, "var _copy = {copied};");
        Some("_copy".into())
    }
}
