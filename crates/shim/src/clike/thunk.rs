//! The thunks of one call. Every argument is given its parameter's exact type, so that the compiler
//! picks the overload that was planned.

use bindwright_emit::{Writer, c, put};
use bindwright_model::{
    Api, Callee, ClassId, Function, Indirection, Item, Language, Pointer, ResultLength, Slot, Type,
    VariableId,
};
use bindwright_plan::{
    AbiRole, AbiType, Call, Cell, Derived, Input, Output, Ownership, Plan, TextForm, Thunk, Unit,
};
use itertools::Itertools;

use super::spell::{callee, pointer_to, spell};
use crate::prototype::{param_name, prototype};
use crate::{Raw, Source, declare};

pub(super) fn write(plan: &Plan, call: &Call, source: &mut Source) {
    for thunk in &call.thunks {
        let unit = match thunk.arity == call.args.len() {
            true => Unit::Function(call.function),
            false => Unit::Default(call.function, thunk.arity),
        };
        source.unit(unit, &thunk.symbol, |w| define(w, plan, call, thunk));
    }
}

/// Those that construct the shim's subclass.
pub(super) fn write_derived(plan: &Plan, call: &Call, source: &mut Source) {
    for thunk in &call.derived {
        source.unit(Unit::Derived(call.function), &thunk.symbol, |w| define(w, plan, call, thunk));
    }
}

fn define(w: &mut Writer, plan: &Plan, call: &Call, thunk: &Thunk) {
    let function = &plan.api.functions[call.function];
    if function.needs_definition {
        put!(w, "extern __typeof__({0}) {0};", function.decl.spelling);
    }
    let name = plan.api.qualified(Item::Function(call.function));
    c::comment(w, &format!("{name}{}", function.signature()));
    let body = Body { plan, api: plan.api, call, thunk, function };
    w.block(&prototype(plan, call, thunk), |w| body.write(w));
}

struct Body<'a> {
    plan: &'a Plan<'a>,
    api: &'a Api,
    call: &'a Call,
    thunk: &'a Thunk,
    function: &'a Function,
}

impl Body<'_> {
    fn is_cpp(&self) -> bool {
        self.api.language == Language::Cpp
    }

    fn name(&self, index: usize) -> String {
        param_name(self.call, AbiRole::Arg(index))
    }

    fn write(&self, w: &mut Writer) {
        let value = |w: &mut Writer| {
            let args = (0..self.thunk.arity).map(|index| self.argument(w, index)).collect_vec();
            self.finish(w, &args);
        };
        if self.is_cpp() && self.call.fallible {
            w.between("try {", "} BW_CATCH(bw_failure)", value);
            if self.thunk.signature.result != AbiType::Void {
                w.line("return {};");
            }
        } else {
            if self.call.fallible {
                w.line("(void)bw_failure;");
            }
            value(w);
        }
    }

    /// The expression for one argument, after any statement that it needs.
    fn argument(&self, w: &mut Writer, index: usize) -> String {
        let (name, ty) = (self.name(index), &self.function.params[index].ty);
        let pointer = ty.as_pointer();
        // The argument, given an expression that points at it.
        let through = |address: String| match pointer.map(|pointer| pointer.form) {
            Some(Indirection::Raw | Indirection::Decayed(_)) => address,
            Some(Indirection::RvalueReference) => format!("std::move(*{address})"),
            Some(Indirection::Reference) | None => format!("*{address}"),
        };
        let referent = match pointer {
            Some(pointer) if !pointer.is_raw() => &pointer.to,
            _ => ty,
        };
        let cast = |ty: &Type| format!("({}){name}", spell(self.api, ty));
        match &self.call.args[index].input {
            Input::Scalar(..) | Input::LengthOf(..) | Input::Text(TextForm::Bounded(_)) => name,
            Input::Text(TextForm::Slice) => self.text(w, index, pointer),
            Input::Text(TextForm::Stored) | Input::Cell(Cell::Text { .. }) => {
                put!(w, "bw_support::TextCell {name}_cell({name});");
                let target =
                    pointer_to(self.api, &Type::String, pointer.is_some_and(|p| p.mutable));
                through(format!("({target}){name}_cell.get()"))
            }
            Input::Callback(class) => self.callback(w, index, *class),
            Input::DataFor(callback) => {
                let is_given = matches!(self.call.args[*callback].input, Input::Callback(_));
                let peer = if is_given { self.name(*callback) } else { "(bw_peer *)NULL".into() };
                format!("(void *)({peer} ? bw_token({peer}) : 0)")
            }
            Input::Object { object, .. } => match referent {
                Type::Shared { .. } => {
                    let constant = if object.mutable { "" } else { "const " };
                    let class = &self.api.classes[object.class].decl.spelling;
                    let share = param_name(self.call, AbiRole::Share(index));
                    format!("bw_support::shared<{constant}{class}>({name}, {share})")
                }
                Type::Unique(_) => {
                    let class = pointer_to(self.api, &Type::Class(object.class), true);
                    // Made first, so that the object is the callee's even if another argument throws.
                    put!(w, "{} {name}_owner(({class}){name});", spell(self.api, referent));
                    format!("std::move({name}_owner)")
                }
                _ if referent.as_pointer().is_some() => cast(referent),
                _ => {
                    let class = pointer_to(self.api, &Type::Class(object.class), object.mutable);
                    through(format!("({class}){name}"))
                }
            },
            Input::Cell(_) => {
                let target = pointer.map_or(ty, |pointer| &pointer.to);
                through(format!("({}){name}", pointer_to(self.api, target, true)))
            }
            Input::Buffer(buffer) => match referent {
                Type::Array(element, length) => {
                    let constant = if buffer.mutable { "" } else { "const " };
                    format!("*({constant}{} (*)[{length}]){name}", spell(self.api, element))
                }
                _ => cast(referent),
            },
            Input::Null => {
                put!(w, "(void){name};");
                if self.is_cpp() { "nullptr" } else { "NULL" }.into()
            }
            Input::Enum(..)
            | Input::Text(TextForm::CString)
            | Input::EndOf(_)
            | Input::Address
            | Input::UserData
            | Input::Texts(_)
            | Input::Variant(_) => cast(referent),
        }
    }

    fn callback(&self, w: &mut Writer, index: usize, class: ClassId) -> String {
        let (name, ty) = (self.name(index), &self.api.classes[class].decl.spelling);
        let bind = self.plan.callables[&class].bind.as_deref().unwrap_or_default();
        let (local, has_data) = (format!("{name}_callback"), self.call.has_data(index));
        let leave = if self.thunk.signature.result == AbiType::Void { "" } else { " 0" };
        put!(w, "{ty} {local} = {};", if self.is_cpp() { "nullptr" } else { "NULL" });
        put!(w, "if ({name} && !{bind}({name}, {has_data}, &{local}, bw_failure)) return{leave};");
        if self.plan.callables[&class].is_pointer { local } else { format!("std::move({local})") }
    }

    /// A string or a view, made from borrowed bytes.
    fn text(&self, w: &mut Writer, index: usize, pointer: Option<&Pointer>) -> String {
        let name = self.name(index);
        let ty = pointer.map_or(&self.function.params[index].ty, |pointer| &pointer.to);
        let local = format!("{name}_text");
        let constant = if pointer.is_some_and(|p| !p.mutable) { "const " } else { "" };
        let is_raw = pointer.is_some_and(Pointer::is_raw);
        let data = if is_raw {
            format!("{name}.data ? {name}.data : \"\"")
        } else {
            format!("{name}.data")
        };
        put!(w, "{constant}{} {local}({data}, {name}.size);", spell(self.api, ty));
        match pointer {
            _ if is_raw => format!("{name}.data ? &{local} : nullptr"),
            Some(Pointer { form: Indirection::Reference, .. }) => local,
            _ => format!("std::move({local})"),
        }
    }

    fn receiver(&self) -> String {
        self.call.receiver.map_or_else(String::new, |receiver| {
            let class = pointer_to(self.api, &Type::Class(receiver.class), receiver.mutable);
            format!("(({class})bw_self)->")
        })
    }

    /// A variable, or the element of it that the first argument indexes.
    fn variable(&self, id: VariableId) -> String {
        let variable = &self.api.variables[id];
        let (dimensions, _) = variable.shape();
        let subscripts = (0..dimensions.len()).map(|axis| {
            let stride: u64 = dimensions[axis + 1..].iter().product();
            let divide = if stride > 1 { format!(" / {stride}") } else { String::new() };
            let wrap = if axis > 0 { format!(" % {}", dimensions[axis]) } else { String::new() };
            format!("[{}{divide}{wrap}]", self.name(0))
        });
        format!("{}{}{}", self.receiver(), variable.decl.spelling, subscripts.format(""))
    }

    /// Makes the call and hands its result over.
    fn finish(&self, w: &mut Writer, args: &[String]) {
        let function = self.function;
        let listed = args.join(", ");
        let value = match function.callee {
            Callee::Named if self.call.receiver.is_some() => {
                format!("({}{})({listed})", self.receiver(), function.decl.spelling)
            }
            Callee::Named => format!("{}({listed})", callee(function)),
            Callee::Invoke => format!("(*{})({listed})", self.receiver().trim_end_matches("->")),
            Callee::Constructor { .. } | Callee::Copy => listed,
            Callee::Read(id) if matches!(self.api.variables[id].shape().1, Type::Unique(_)) => {
                format!("{}.get()", self.variable(id))
            }
            Callee::Read(variable) => self.variable(variable),
            Callee::Write(variable) => {
                let (target, value) = (self.variable(variable), &args[args.len() - 1]);
                match self.call.args[args.len() - 1].input {
                    Input::Text(TextForm::Bounded(n)) => {
                        format!("bw_store_bounded({target}, {n}, {value})")
                    }
                    // The field may be mutable, or of the library's own characters.
                    Input::Text(TextForm::CString) => {
                        let field = spell(self.api, self.api.variables[variable].shape().1);
                        format!("{target} = ({field}){}", self.name(args.len() - 1))
                    }
                    _ => format!("{target} = {value}"),
                }
            }
        };
        let returned = declare(&Raw(self.plan), &self.thunk.signature.result, "");
        let is_reference = function.result.as_pointer().is_some_and(|pointer| !pointer.is_raw());
        match &self.call.output {
            Output::Void | Output::Variant(_) => put!(w, "{value};"),
            Output::Scalar(_) => put!(w, "return {value};"),
            Output::Slice { .. } => self.slice(w, &value),
            Output::Object { object, ownership: Ownership::Value(_), .. } => {
                self.construct(w, object.class, &value);
            }
            Output::Object { ownership: Ownership::Shared, .. } => {
                put!(w, "return ({returned})bw_support::share_result(bw_result, {value});");
            }
            Output::Callback(class) => match &self.api.classes[*class].decl.spelling {
                ty if self.is_cpp() => put!(w, "return bw_support::boxed<{ty}>({value});"),
                _ => {
                    put!(w, "bw_slot bw_value = (bw_slot){value};");
                    w.line("return bw_value ? bw_box(bw_value) : NULL;");
                }
            },
            Output::Object { .. } if matches!(function.result, Type::Unique(_)) => {
                put!(w, "return {value}.release();");
            }
            Output::Object { .. } | Output::Cell { .. }
                if is_reference && !self.refers_to_pointer() =>
            {
                let address = if self.is_cpp() { "std::addressof" } else { "&" };
                put!(w, "return ({returned}){address}({value});");
            }
            _ => put!(w, "return ({returned}){value};"),
        }
    }

    fn refers_to_pointer(&self) -> bool {
        self.function.result.as_pointer().is_some_and(|outer| outer.to.as_pointer().is_some())
    }

    fn construct(&self, w: &mut Writer, id: ClassId, value: &str) {
        let class = &self.api.classes[id].decl.spelling;
        let has_peer = self.thunk.signature.params.iter().any(|param| param.role == AbiRole::Peer);
        if let Some(Derived { name, .. }) = self.plan.derived(id).filter(|_| has_peer) {
            let args = if value.is_empty() { "bw_to".into() } else { format!("bw_to, {value}") };
            put!(w, "bw_support::Place<{name}> bw_place(nullptr);");
            put!(w, "{class} *bw_made = ::new (bw_place.zeroed()) {name}({args});");
            return w.line("bw_place.done();\nreturn bw_made;");
        }
        if self.is_cpp() {
            let memory = if self.function.is_constructor() { "zeroed" } else { "get" };
            put!(w, "bw_support::Place<{class}> bw_place(bw_at);");
            put!(w, "::new (bw_place.{memory}()) {class}({value});");
            return w.line("return bw_place.done();");
        }
        put!(w, "bw_at = bw_place(bw_at, BW_LAYOUT({class}), bw_failure);");
        if !value.is_empty() {
            // A struct with a const field can be initialised but not assigned.
            w.block("if (bw_at)", |w| {
                put!(w, "{class} bw_value = {value};\n__builtin_memcpy(bw_at, &bw_value, sizeof bw_value);");
            });
        }
        w.line("return bw_at;");
    }

    fn slice(&self, w: &mut Writer, value: &str) {
        let contract = &self.function.contract;
        let length = match (contract.result_length, &self.function.result) {
            (None, Type::String) => {
                put!(w, "::new (bw_result->storage) std::string({value});");
                return w.line("bw_support::give_constructed(bw_result);");
            }
            (None, Type::Array(_, n)) => {
                return put!(w, "bw_lend_bounded(bw_result, {value}, {n});");
            }
            (Some(ResultLength::Param(index)), _) => Some(match self.call.args[index].input {
                Input::Cell(_) => format!("*{}", self.name(index)),
                _ => self.name(index),
            }),
            (Some(ResultLength::Method(id)), _) => {
                let size = &self.api.functions[id];
                Some(match size.params.first() {
                    Some(handle) => {
                        format!(
                            "{}(({}){})",
                            callee(size),
                            spell(self.api, &handle.ty),
                            self.name(0)
                        )
                    }
                    None => format!("({}{})()", self.receiver(), size.decl.spelling),
                })
            }
            (Some(ResultLength::Fixed(length)), _) => Some(length.to_string()),
            (Some(ResultLength::Nul) | None, _) => None,
        };
        match length {
            Some(length) => {
                put!(w, "const void *bw_data = (const void *){value};");
                put!(w, "bw_lend(bw_result, bw_data, bw_length((long long){length}));");
            }
            None if contract.result_length.is_some() => {
                put!(w, "bw_lend_c_string(bw_result, {value});");
            }
            None => put!(w, "bw_support::lend(bw_result, {value});"),
        }
        let args = &self.call.args[..self.thunk.arity];
        let has_temporaries = args.iter().any(|arg| arg.input == Input::Text(TextForm::Slice));
        let is_bytes =
            self.function.result.innermost().is_byte() || contract.result_length.is_none();
        if contract.owned.contains(&Slot::Result) {
            w.line("bw_result->release = bw_free_elements;");
        } else if has_temporaries && is_bytes {
            w.line("bw_support::detach(bw_result);");
        }
    }
}
