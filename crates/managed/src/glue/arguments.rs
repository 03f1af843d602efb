//! What an entry point does with each argument, before and after it calls the thunk.

use bindwright_emit::{Writer, put};
use bindwright_model::{ClassId, Extent, Scalar, Slot};
use bindwright_plan::{AbiType, Arg, Buffer, Cell, Element, Input, Omitted, TextForm};
use bindwright_shim::Effects;
use itertools::Itertools;

use super::entry::{Glue, local, position};
use super::variants;
use crate::{Datum, Param};

/// One argument. Its locals end in its position: `a` is what the host passed, and `p` is what the
/// thunk gets.
pub(super) struct Argument<'a> {
    glue: &'a Glue<'a>,
    slot: Slot,
    param: Param,
    /// None for the receiver.
    arg: Option<&'a Arg>,
}

impl<'a> Argument<'a> {
    pub fn new(glue: &'a Glue<'a>, slot: Slot) -> Option<Self> {
        let arg = if let Slot::Param(index) = slot { glue.call.args.get(index) } else { None };
        Some(Self { glue, slot, param: glue.given(slot)?, arg })
    }

    fn local(&self, stem: &str) -> String {
        local(stem, self.slot)
    }

    fn input(&self) -> Option<&'a Input> {
        self.arg.map(|arg| &arg.input)
    }

    fn number(&self, class: ClassId) -> usize {
        self.glue.plan.class_number(class)
    }

    fn is_nullable(&self) -> bool {
        self.arg.is_some_and(|arg| arg.nullable || arg.omitted == Some(Omitted::Null))
    }

    fn is_pinned(&self) -> bool {
        matches!(self.slot, Slot::Param(index) if self.glue.plan.is_pinned(self.glue.call, index))
    }

    fn is_shared(&self) -> bool {
        self.arg.is_some_and(|arg| arg.is_shared)
    }

    fn mode(&self, flags: &[(&str, bool)]) -> String {
        let set = flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| *flag).join(" | ");
        if set.is_empty() { "0".into() } else { set }
    }

    /// Its parameters in the entry point's prototype.
    pub fn declarations(&self) -> Vec<String> {
        let words: &[(&str, &str)] = match self.param {
            Param::Null | Param::Derived | Param::Texts => &[],
            Param::Number(Datum::Scalar(Scalar::F32)) => &[("float ", "a")],
            Param::Number(Datum::Scalar(Scalar::F64)) => &[("double ", "a")],
            Param::Number(_) => &[("int64_t ", "a")],
            Param::Value(_) | Param::Variant(_) => &[("void *", "a")],
            Param::Text { .. } | Param::Buffer { .. } => &[("void *", "a"), ("size_t ", "size")],
            Param::Loan(_) => &[("bw_handle *", "a"), ("size_t ", "size")],
            Param::Objects(_) => &[("bw_handle **", "a"), ("size_t ", "count")],
            Param::Object(_) | Param::Live(Datum::Value(_)) | Param::Callback(_) => {
                &[("bw_handle *", "a")]
            }
            Param::Cell(_) | Param::Live(_) => &[("void *", "a"), ("bw_handle *", "live")],
            Param::TextCell { .. } => &[("bw_slice *", "a")],
            Param::ObjectCell(_) => &[("bw_handle **", "a")],
        };
        words.iter().map(|(ty, stem)| format!("{ty}{}", self.local(stem))).collect()
    }

    /// If one test can stand for all of its checks: that test and its `p`, unless it needs neither.
    pub fn glance(&self) -> Option<Option<(String, String)>> {
        let (a, p, plan) = (self.local("a"), self.local("p"), self.glue.plan);
        Some(match (self.param, self.input()) {
            _ if self.is_shared() => return None,
            (_, Some(Input::Scalar(_, None) | Input::Enum(_, None))) => None,
            (Param::Value(_), _) | (_, Some(Input::Text(TextForm::Slice))) => {
                Some((a.clone(), format!("void *{p} = {a};")))
            }
            (Param::Object(object), _) if plan.classes[&object.class].layout.is_some() => {
                let test = format!("bw_is_untracked({a}, {})", self.number(object.class));
                Some((test, format!("void *{p} = {a}->address;")))
            }
            _ => return None,
        })
    }

    /// Checks it alone.
    pub fn check(&self, w: &mut Writer) {
        let (a, p, at) = (self.local("a"), self.local("p"), position(self.slot));
        let nullable = ("BW_NULLABLE", self.is_nullable());
        let is_pointer = !matches!(
            self.param,
            Param::Null | Param::Derived | Param::Object(_) | Param::Cell(_) | Param::Live(_)
        ) && !matches!(self.param, Param::Number(datum) if datum != Datum::Address);
        if is_pointer && !self.is_nullable() {
            put!(w, "bw_check_given(&visit, (void *){a}, {at});");
        }
        match (self.param, self.input()) {
            (_, Some(Input::Scalar(_, Some(bits)) | Input::Enum(_, Some(bits)))) => {
                let is_signed =
                    |of: Datum| of.scalar(self.glue.plan).is_some_and(Scalar::is_signed);
                let is_signed = matches!(self.param, Param::Number(datum) if is_signed(datum));
                put!(w, "bw_check_bits(&visit, {a}, {bits}, {is_signed}, {at});");
            }
            (_, Some(Input::Text(form))) => {
                let capacity = match form {
                    TextForm::CString => Some("SIZE_MAX".into()),
                    TextForm::Bounded(capacity) => Some(capacity.to_string()),
                    TextForm::Slice | TextForm::Stored => None,
                };
                let size = self.local("size");
                capacity.inspect(|most| {
                    put!(w, "bw_check_c_string(&visit, {a}, {size}, {most}, {at});")
                });
                put!(w, "void *{p} = {a};");
            }
            (_, Some(Input::Buffer(buffer))) => self.check_buffer(w, buffer),
            (Param::Value(_), _) => put!(w, "void *{p} = {a};"),
            (Param::Callback(_), _) => {
                put!(w, "bw_peer *{p} = {a} ? bw_tracked({a})->peer : NULL;")
            }
            (Param::Object(object), _) | (Param::Live(_), Some(&Input::Object { object, .. })) => {
                let takes = ("BW_TAKES", self.glue.plan.is_taken(self.glue.call, self.slot));
                let shares = ("BW_SHARES", self.is_shared());
                let mode = self.mode(&[nullable, ("BW_MUTATES", object.mutable), takes, shares]);
                put!(
                    w,
                    "void *{p} = bw_use(&visit, {a}, {}, {mode}, {at});",
                    self.number(object.class)
                );
            }
            (Param::Cell(_) | Param::Live(_), Some(Input::Cell(cell))) => {
                let (ty, room) = (self.glue.declare(&cell.abi(), ""), self.local("cell"));
                let is_scratch = self.arg.is_some_and(|arg| arg.omitted == Some(Omitted::Scratch));
                let mode = self.mode(&[nullable, ("BW_OR_SCRATCH", is_scratch)]);
                let earlier = self.glue.arguments().take_while(|other| other.slot != self.slot);
                let earlier = earlier.filter(|other| matches!(other.param, Param::Cell(_))).last();
                let earlier =
                    earlier.map_or("NULL".into(), |other| format!("&{}", other.local("cell")));
                put!(
                    w,
                    "bw_cell {room} = {{{{{{0}}}}, {a}, {}, sizeof({ty}), {earlier}, 0}};",
                    self.local("live")
                );
                let pointer = self.glue.declare(&cell.abi().pointer(true), &p);
                put!(w, "{pointer} = bw_open_cell(&visit, &{room}, {mode}, {at});");
            }
            (_, Some(Input::Cell(cell @ Cell::CString { .. }))) => {
                put!(
                    w,
                    "if ({a}) bw_check_c_string(&visit, {a}->data, {a}->size, SIZE_MAX, {at});"
                );
                put!(w, "{} = {a} ? (char *){a}->data : NULL;", self.glue.declare(&cell.abi(), &p));
            }
            (Param::TextCell { .. }, _) => put!(w, "if ({a} && !{a}->data) {a}->data = \"\";"),
            (Param::ObjectCell(object), Some(Input::Cell(cell))) => {
                let (before, class) = (self.local("before"), self.number(object.class));
                let mode = self.mode(&[
                    ("BW_NULLABLE | BW_MAY_HAVE_ENDED", true),
                    ("BW_MUTATES", object.mutable),
                ]);
                put!(
                    w,
                    "void *{before} = bw_use(&visit, {a} ? *{a} : NULL, {class}, {mode}, {at});"
                );
                put!(w, "{} = {before};", self.glue.declare(&cell.abi(), &p));
                let (h, made) = (self.local("h"), self.local("made"));
                put!(w, "bw_handle *{h} = {before} ? *{a} : NULL, *{made} = NULL;\n(void){h};");
            }
            (Param::Variant(id), _) => {
                put!(w, "if ({a}) {}(&visit, {a}, {at});", variants::resolver(self.glue.plan, id));
            }
            _ => {}
        }
    }

    fn check_buffer(&self, w: &mut Writer, buffer: &Buffer) {
        let (a, p, at) = (self.local("a"), self.local("p"), position(self.slot));
        let (size, count) = (self.local("size"), self.local("count"));
        if let Param::Objects(object) = self.param {
            let (class, mode) =
                (self.number(object.class), self.mode(&[("BW_MUTATES", object.mutable)]));
            let array = self.local("array");
            put!(w, "void *{array} = bw_gather(&visit, {a}, {count}, {class}, {mode}, {at});");
            return put!(w, "void *{p} = {array};");
        }
        match self.param {
            Param::Loan(_) => put!(w, "void *{p} = {a} ? {a}->address : NULL;"),
            _ => put!(w, "void *{p} = {a};"),
        }
        let layout = match buffer.element {
            Element::Char | Element::Byte => {
                return put!(w, "size_t {count} = {size};\n(void){count};");
            }
            Element::Scalar(scalar) => format!("BW_LAYOUT({})", scalar.c_name()),
            Element::Struct(class) => format!("bw_types[{}].layout()", self.number(class)),
        };
        put!(w, "size_t {count} = bw_count(&visit, {p}, {size}, {layout}, {at});\n(void){count};");
    }

    /// Checks it against the others.
    pub fn relate(&self, w: &mut Writer) {
        let (glue, at) = (self.glue, position(self.slot));
        let fits = |w: &mut Writer, buffer: Slot, length: Scalar| {
            let bits = format!(
                "8 * sizeof({}){}",
                length.c_name(),
                if length.is_signed() { " - 1" } else { "" }
            );
            put!(
                w,
                "bw_check_length(&visit, {}, {bits}, {});",
                local("count", buffer),
                position(buffer)
            );
        };
        let holds = |w: &mut Writer, rows: String, columns: String| {
            let (p, count) = (self.local("p"), self.local("count"));
            put!(w, "if ({p}) bw_check_extent(&visit, {count}, {rows}, {columns}, {at});");
        };
        match self.input() {
            Some(Input::LengthOf(buffer, length)) => fits(w, Slot::Param(*buffer), *length),
            Some(Input::Buffer(buffer)) => match &buffer.extent {
                Extent::Fixed(length) => holds(w, length.to_string(), "1".into()),
                Extent::AtLeast(factors) => {
                    let factor =
                        |n: usize| factors.get(n).map_or("1".into(), |at| glue.integer(*at));
                    holds(w, factor(0), factor(1));
                }
                Extent::Cell(_) => self
                    .length_cell()
                    .into_iter()
                    .for_each(|(_, length)| fits(w, self.slot, length)),
                Extent::Derived | Extent::Unstated => {}
            },
            _ => {}
        }
        if glue.plan.is_taken(glue.call, self.slot) {
            let others = glue.arguments().filter(|other| other.slot != self.slot);
            for other in others.filter(|other| matches!(other.param, Param::Object(_))) {
                put!(w, "bw_check_apart(&visit, {}, {}, {at});", self.local("a"), other.local("a"));
            }
        }
    }

    /// The cell that is set to a buffer's length.
    fn length_cell(&self) -> Option<(Slot, Scalar)> {
        let Input::Buffer(Buffer { extent: Extent::Cell(index), .. }) = self.input()? else {
            return None;
        };
        match self.glue.given(Slot::Param(*index))? {
            Param::Cell(Datum::Scalar(s)) | Param::Live(Datum::Scalar(s)) => {
                Some((Slot::Param(*index), s))
            }
            _ => None,
        }
    }

    /// Once the call is sure to be made, gives it memory that lasts if it needs that.
    pub fn prepare(&self, w: &mut Writer) {
        let (p, node, count) = (self.local("p"), self.local("node"), self.local("count"));
        if let Some((cell, length)) = self.length_cell() {
            put!(w, "if ({0}) *{0} = ({1}){count};", local("p", cell), length.c_name());
        }
        if self.is_shared() {
            put!(w, "bw_share *{} = bw_share_of({});", self.local("share"), self.local("a"));
        }
        let copy = match (self.param, self.slot) {
            (Param::Value(object), _) if self.glue.outlasts(self.slot) => {
                let h = self.local("h");
                put!(w, "bw_handle *{h} = bw_copied({}, {p});", self.number(object.class));
                return put!(w, "if ({h}) {p} = {h}->address;");
            }
            _ if !self.is_pinned() => return,
            (
                Param::Objects(bindwright_plan::Object { class, .. })
                | Param::Buffer { of: Datum::Value(class), .. },
                _,
            ) => {
                format!("bw_copied_array({}, {p}, {count})", self.number(class))
            }
            (Param::Text { .. } | Param::Buffer { .. }, Slot::Param(index)) => {
                let shared = !self.glue.plan.is_unshared(self.glue.call, index);
                format!("{p} ? bw_text({p}, {}, {shared}) : NULL", self.local("size"))
            }
            _ => return,
        };
        put!(w, "bw_node *{node} = {copy};\nif ({node}) {p} = {node}->identity.address;");
    }

    /// What the thunk gets, as a parameter of this type.
    pub fn value(&self, ty: &AbiType) -> String {
        let (a, p) = (self.local("a"), self.local("p"));
        let cast = |value: String| format!("({}){value}", self.glue.declare(ty, ""));
        match (self.param, self.input()) {
            (_, Some(Input::LengthOf(buffer, _))) => cast(local("count", Slot::Param(*buffer))),
            (_, Some(Input::EndOf(buffer))) => {
                let of = |stem| local(stem, Slot::Param(*buffer));
                format!("{0} ? (void *)((char *){0} + {1}) : NULL", of("p"), of("size"))
            }
            (_, Some(Input::Text(TextForm::Stored))) => {
                format!("{0} ? {0}->object : NULL", self.local("node"))
            }
            (Param::Text { .. }, _) if *ty == AbiType::Str => {
                format!("(bw_str){{{p}, {}}}", self.local("size"))
            }
            (Param::Number(_), _) => cast(a),
            (Param::Null | Param::Derived | Param::Texts, _) => "NULL".into(),
            (Param::Variant(_), _) | (_, Some(Input::Cell(Cell::Text { .. }))) => a,
            (Param::TextCell { .. } | Param::ObjectCell(_), _) => format!("{a} ? &{p} : NULL"),
            _ => p,
        }
    }

    /// Hands back what the callee left in it.
    pub fn fill(&self, w: &mut Writer) {
        let (a, p) = (self.local("a"), self.local("p"));
        match (self.param, self.input()) {
            (_, Some(&Input::Cell(Cell::CString { bound, .. }))) => {
                let by = bound.map(|bound| Slot::Param(bound.by));
                let by = by.filter(|by| {
                    matches!(self.glue.given(*by), Some(Param::Cell(_) | Param::Live(_)))
                });
                let length =
                    by.map_or("SIZE_MAX".into(), |by| format!("BW_LENGTH_AT({})", local("p", by)));
                let stops_at_nul = bound.is_none_or(|bound| bound.stops_at_nul);
                let size = format!("bw_text_size({p}, {length}, {stops_at_nul})");
                put!(w, "if ({a}) bw_lend({a}, {p}, {p} ? {size} : 0);");
            }
            // A pointer that is as it was must not become a second owner.
            (_, Some(&Input::Cell(Cell::Object(object, ownership)))) => {
                let (before, made) = (self.local("before"), self.local("made"));
                put!(
                    w,
                    "if ({p} != {before}) *{a} = {made} = {};",
                    self.glue.pointer(&p, object, ownership)
                );
            }
            (Param::Objects(object), _) if object.mutable => {
                put!(
                    w,
                    "bw_scatter({a}, {}, {}, {p});",
                    self.local("count"),
                    self.number(object.class)
                );
            }
            (Param::Value(object), _) if object.mutable && self.glue.outlasts(self.slot) => {
                put!(
                    w,
                    "if ({a}) memcpy({a}, {p}, bw_types[{}].layout().size);",
                    self.number(object.class)
                );
            }
            _ => {}
        }
    }

    /// Undoes `prepare`.
    pub fn release(&self, w: &mut Writer) {
        match self.param {
            Param::Value(_) if self.glue.outlasts(self.slot) => {
                put!(w, "bw_drop({});", self.local("h"))
            }
            Param::Text { .. } | Param::Buffer { .. } | Param::Objects(_) if self.is_pinned() => {
                put!(w, "if ({0}) bw_release({0}, NULL, NULL);", self.local("node"));
            }
            Param::Live(Datum::Value(_)) => {}
            Param::Cell(_) | Param::Live(_) => {
                put!(w, "bw_close_cell(&visit, &{}, {});", self.local("cell"), position(self.slot));
            }
            _ => {}
        }
    }

    /// Undoes `check`.
    pub fn conclude(&self, w: &mut Writer) {
        match self.param {
            Param::Loan(_) | Param::Callback(_) => put!(w, "bw_drop({});", self.local("a")),
            Param::Objects(_) => put!(w, "bw_heap_give({});", self.local("array")),
            _ => {}
        }
    }
}
