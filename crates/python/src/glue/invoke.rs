//! A call's `invoke`: it calls the thunk with converted arguments, and converts what comes back.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{Function, Item, Scalar};
use bindwright_plan::{
    AbiRole, AbiType, Call, Cell, Element, Input, Object, Output, Ownership, Phase, Plan, TextForm,
    Thunk,
};
use bindwright_shim::{Effects, Raw, declare};
use itertools::Itertools;

use super::params::Param;
use super::{stem, type_symbol};
use crate::names::Naming;

pub(super) struct Invoke<'a> {
    pub plan: &'a Plan<'a>,
    pub call: &'a Call,
    pub function: &'a Function,
}

pub(super) fn write(w: &mut Writer, names: &Naming, call: &Call) {
    let plan = names.plan;
    let invoke = Invoke { plan, call, function: &plan.api.functions[call.function] };
    w.blank();
    w.block(
        &format!("PyObject *{}_invoke(bw_arg *a, int arity)", stem(plan, call.function)),
        |w| {
            w.line("(void)a, (void)arity;");
            invoke.write(w);
        },
    );
}

impl Invoke<'_> {
    pub fn arg(&self, index: usize) -> String {
        format!("a[{}]", index + usize::from(self.call.receiver.is_some()))
    }

    fn declare(&self, ty: &AbiType, name: &str) -> String {
        declare(&Raw(self.plan), ty, name)
    }

    fn class(&self, object: Object) -> String {
        format!("&{}", type_symbol(self.plan, Item::Class(object.class)))
    }

    /// The cells whose values are not numbers. A number is already where the cell can see it.
    fn boxed_cells(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.call.args.iter().enumerate().filter_map(|(index, arg)| match arg.input {
            Input::Cell(Cell::Scalar(_) | Cell::Enum(_)) => None,
            Input::Cell(cell) => Some((index, cell)),
            _ => None,
        })
    }

    fn write(&self, w: &mut Writer) {
        let call = self.call;
        self.precondition(w);
        self.locals(w);
        self.effects(w, Phase::Before);
        let shared = (0..call.args.len()).filter(|index| call.args[*index].is_shared);
        shared.for_each(|i| put!(w, "bw_share *share_{i} = bw_share_of({}.object);", self.arg(i)));
        if self.is_recorded() {
            let test = if self.function.contract.blocking { "" } else { "if (bw_has_peers()) " };
            let overload = stem(self.plan, call.function);
            put!(w, "bw_outer outer;\nouter.stack = NULL;");
            put!(w, "{test}bw_open_call(&outer, &{overload}_overload, a, arity);");
        }
        match (call.derived.is_empty(), call.is_only_derived) {
            (true, _) => self.call_thunks(w, &call.thunks),
            (_, true) => self.call_thunks(w, &call.derived),
            _ => {
                w.between("if (heir) {", "} else {", |w| self.call_thunks(w, &call.derived));
                w.indented(|w| self.call_thunks(w, &call.thunks));
                w.line("}");
            }
        }
        if self.is_recorded() {
            put!(
                w,
                "if (outer.stack) bw_close_call(&outer, {});",
                if call.fallible { "error" } else { "NULL" }
            );
        }
        self.effects(w, Phase::Returned);
        self.result(w);
        for (index, cell) in self.boxed_cells() {
            self.fill(w, index, cell);
        }
        self.effects(w, Phase::Converted);
        self.finish(w);
    }

    fn is_recorded(&self) -> bool {
        self.function.contract.blocking || self.plan.may_call_back(self.call)
    }

    fn call_thunks(&self, w: &mut Writer, thunks: &[Thunk]) {
        for (index, thunk) in thunks.iter().enumerate() {
            let otherwise = if index > 0 { "else " } else { "" };
            let arity = thunk.arity + usize::from(self.call.receiver.is_some());
            let guard = (index + 1 < thunks.len()).then(|| format!("if (arity == {arity}) "));
            put!(w, "{otherwise}{}{};", guard.unwrap_or_default(), self.thunk_call(thunk));
        }
    }

    fn precondition(&self, w: &mut Writer) {
        let Some((predicate, message)) = self.plan.precondition(self.call) else { return };
        let (predicate, message) = (stem(self.plan, predicate.function), c::string(message));
        put!(w, "if (!bw_require(&{predicate}_overload, a[0].object, {message})) return NULL;");
    }

    fn locals(&self, w: &mut Writer) {
        let call = self.call;
        match &call.output {
            Output::Void => {}
            Output::Object { object, ownership: Ownership::Value(_), .. } => {
                let (class, needs_heir) = (self.class(*object), call.is_only_derived);
                if call.derived.is_empty() {
                    put!(w, "bw_object *made = bw_new({class});");
                } else {
                    w.line("bw_peer *heir = bw_heir;\nbw_heir = NULL;");
                    put!(w, "bw_object *made = bw_new_or_heir({class}, heir, {needs_heir});");
                }
                w.line("if (!made) return NULL;");
            }
            Output::Object { ownership: Ownership::Shared, .. } => {
                w.line("const void *value;\nbw_share *share = NULL;");
            }
            output => put!(w, "{};", self.declare(&output.abi(), "value")),
        }
        if call.fallible {
            w.line("bw_error *error = NULL;");
        }
        if !call.effects.is_empty() {
            w.line("bw_node *node, *other;\n(void)node, (void)other;");
        }
        for (index, cell) in self.boxed_cells() {
            let (arg, local) =
                (self.arg(index), self.declare(&cell.abi(), &format!("cell_{index}")));
            match cell {
                Cell::Text { .. } => {
                    put!(w, "{local} = {{.data = {arg}.p ? {arg}.p : \"\", .size = {arg}.size}};")
                }
                _ => put!(w, "{local} = {arg}.p;"),
            }
        }
    }

    fn thunk_call(&self, thunk: &Thunk) -> String {
        let values = thunk.signature.params.iter().map(|param| match param.role {
            AbiRole::Receiver => "a[0].p".into(),
            AbiRole::Arg(index) => self.argument(index, &param.ty),
            AbiRole::Place => "bw_storage(made)".into(),
            AbiRole::Share(index) => format!("share_{index}"),
            AbiRole::Peer => "heir".into(),
            AbiRole::Result if thunk.signature.result != AbiType::Void => "&share".into(),
            AbiRole::Result => "&value".into(),
            AbiRole::Error => "&error".into(),
        });
        let target = match (&self.call.output, &thunk.signature.result) {
            (_, AbiType::Void) => "",
            (Output::Object { ownership: Ownership::Value(_), .. }, _) => "made->address = ",
            _ => "value = ",
        };
        format!("{target}{}({})", thunk.symbol, values.format(", "))
    }

    fn argument(&self, index: usize, ty: &AbiType) -> String {
        let arg = self.arg(index);
        match (&self.call.args[index].input, ty) {
            (_, AbiType::Scalar(scalar)) if scalar.is_float() => {
                format!("({}){arg}.d", scalar.c_name())
            }
            (_, AbiType::Scalar(_) | AbiType::Enum(_)) => {
                format!("({}){arg}.i", self.declare(ty, ""))
            }
            (_, AbiType::Str) => format!("(bw_str){{{arg}.p, {arg}.size}}"),
            (Input::Text(TextForm::Stored), _) => format!("{arg}.node ? {arg}.node->object : NULL"),
            _ if self.boxed_cells().any(|(cell, _)| cell == index) => {
                format!("{arg}.ref ? &cell_{index} : NULL")
            }
            _ => format!("{arg}.p"),
        }
    }

    fn pointer(&self, value: &str, object: Object, ownership: Ownership) -> String {
        let (class, is_const) = (self.class(object), !object.mutable);
        match ownership {
            Ownership::Borrowed(borrow) => {
                let (source, rest) = self.borrow(borrow);
                format!("bw_borrowed({class}, {value}, {is_const}, {source}, {rest})")
            }
            Ownership::Shared => format!("bw_co_owned({class}, {value}, {is_const}, share)"),
            _ => format!("bw_owned({class}, {value}, {is_const})"),
        }
    }

    /// Sets `result`, which is null if the call or the conversion failed.
    fn result(&self, w: &mut Writer) {
        let of = |item| format!("&{}", type_symbol(self.plan, item));
        let converted = match self.call.output {
            Output::Void => "Py_NewRef(Py_None)".into(),
            Output::Scalar(scalar) => format!("{}(value)", scalar_conversion(scalar)),
            Output::Enum(id) => format!("bw_enum_result({}, (uint64_t)value)", of(Item::Enum(id))),
            Output::Address => "bw_address_result(value)".into(),
            Output::Slice { element: Element::Char, .. } => "bw_text_result(&value)".into(),
            Output::Slice { element, .. } => {
                format!(
                    "bw_slice_result(&value, &(bw_param){})",
                    Param::element(self.plan, element).finish()
                )
            }
            Output::Variant(id) => format!("bw_variant_result({}, &value)", of(Item::Variant(id))),
            Output::Cell { scalar, mutable, borrow, .. } => {
                let number = Param::scalar(scalar, None).flag("BW_MUTABLE", mutable).finish();
                put!(w, "static const bw_param number = {number};");
                format!("bw_cell_result(&number, value, {})", self.borrow(borrow).0)
            }
            Output::Callback(id) => format!("bw_callback_result({}, value)", of(Item::Class(id))),
            Output::Object { object, ownership: Ownership::Value(borrow), .. } => {
                if let Some(derived) =
                    self.plan.derived(object.class).filter(|_| !self.call.derived.is_empty())
                {
                    put!(w, "if (heir && !error) bw_inaugurate(heir, {});", derived.free);
                }
                w.line("PyObject *result = (PyObject *)made;\nif (error) Py_CLEAR(result);");
                borrow.inspect(|borrow| self.attach(w, *borrow));
                return;
            }
            Output::Object { object, ownership, .. } => self.pointer("value", object, ownership),
        };
        put!(
            w,
            "PyObject *result = {}{converted};",
            if self.call.fallible { "error ? NULL : " } else { "" }
        );
    }

    /// What the callee left in the cell of a length.
    fn length_in(&self, index: usize) -> String {
        let Some(Input::Cell(cell)) = self.call.args.get(index).map(|arg| &arg.input) else {
            return "SIZE_MAX".into();
        };
        let (arg, ty) = (self.arg(index), self.declare(&cell.abi().pointer(true), ""));
        format!("BW_LENGTH_AT(({ty}){arg}.p)")
    }

    /// Puts what the callee left in a cell back in its `Ref`.
    fn fill(&self, w: &mut Writer, index: usize, cell: Cell) {
        let (arg, local) = (self.arg(index), format!("cell_{index}"));
        let value = match cell {
            Cell::Text { bytes: false } => format!("bw_text_result(&{local})"),
            Cell::Text { .. } => {
                format!("bw_slice_result(&{local}, &(bw_param){{.kind = BW_BYTES}})")
            }
            Cell::CString { bytes, bound, .. } => {
                let most = bound.map_or("SIZE_MAX".into(), |bound| self.length_in(bound.by));
                let stops_at_nul = bound.is_none_or(|bound| bound.stops_at_nul);
                format!("bw_c_string_result({local}, {most}, {stops_at_nul}, {bytes})")
            }
            Cell::Object(object, ownership) => self.pointer(&local, object, ownership),
            _ => format!("bw_address_result({local})"),
        };
        // A pointer that is as it was must not become a second owner.
        let changed = if matches!(cell, Cell::Object(..)) {
            format!(" && {local} != {arg}.p")
        } else {
            String::new()
        };
        put!(w, "PyObject *made_{index} = NULL;");
        put!(
            w,
            "if ({arg}.ref{changed} && !bw_fill({arg}.ref, made_{index} = {value})) Py_CLEAR(result);"
        );
    }

    fn finish(&self, w: &mut Writer) {
        let call = self.call;
        if matches!(call.output, Output::Callback(_)) {
            w.line("result = bw_as_callable(result);");
        }
        if call.fallible {
            w.line("if (error) result = bw_raise(error);");
        }
        if self.is_recorded() {
            w.line("if (outer.stack) result = bw_end_call(&outer, result);");
        }
        let outs = (0..call.args.len()).filter(|index| call.args[*index].out);
        let outs = outs.map(|index| format!("bw_ref_value({}.ref)", self.arg(index))).collect_vec();
        if outs.is_empty() {
            return w.line("return result;");
        }
        w.line("if (!result) return NULL;");
        let own = (call.output != Output::Void).then(|| "result".to_owned());
        if own.is_none() {
            w.line("Py_DECREF(result);");
        }
        let all = own.into_iter().chain(outs).collect_vec();
        put!(w, "return Py_BuildValue(\"{}\", {});", "N".repeat(all.len()), all.join(", "));
    }
}

pub(super) fn scalar_conversion(scalar: Scalar) -> &'static str {
    match scalar.widest() {
        Scalar::Bool => "bw_bool_result",
        Scalar::Char => "bw_char_result",
        Scalar::F32 | Scalar::F64 => "PyFloat_FromDouble",
        Scalar::U64 => "PyLong_FromUnsignedLongLong",
        Scalar::I64 | Scalar::U32 => "PyLong_FromLongLong",
        _ => "bw_int_result",
    }
}
