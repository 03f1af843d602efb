//! Each thunk's declaration, and the function that gives it a short name.

use bindwright_emit::{Names, Writer, put};
use bindwright_model::Item;
use bindwright_plan::{AbiParam, AbiRole, AbiType, Call, Element, Output, Thunk};
use bindwright_shim::declare;
use itertools::Itertools;

use crate::names::Named;
use crate::{Header, inline};

/// What the header calls the parameters of one call.
pub(crate) struct Params {
    pub args: Vec<String>,
    pub receiver: String,
    pub result: String,
    error: String,
}

impl Params {
    fn name(&self, role: AbiRole) -> &str {
        match role {
            AbiRole::Receiver => &self.receiver,
            AbiRole::Arg(index) => &self.args[index],
            AbiRole::Result => &self.result,
            AbiRole::Error => &self.error,
            // The header knows no sizes, so results go on the heap.
            AbiRole::Place | AbiRole::Share(_) | AbiRole::Peer => "NULL",
        }
    }
}

impl Header<'_> {
    pub(crate) fn call(&self, w: &mut Writer, call: &Call) {
        let mut scope = Names::default();
        let wanted = call.args.iter().map(|arg| self.names.param(&arg.name)).collect_vec();
        let params = Params {
            args: scope.take_all(&wanted, &wanted),
            receiver: scope.take("self"),
            result: scope.take("result"),
            error: scope.take("error"),
        };
        call.thunks.iter().rev().for_each(|thunk| self.thunk(w, call, thunk, &params));
    }

    fn thunk(&self, w: &mut Writer, call: &Call, thunk: &Thunk, params: &Params) {
        let (symbol, signature) = (&thunk.symbol, &thunk.signature);
        let function = |name: &str, params: String| {
            let params = if params.is_empty() { "void" } else { &params };
            declare(&self.names, &signature.result, &format!("{name}({params})"))
        };
        let types = signature.params.iter().map(|param| self.param(call, param, "")).join(", ");
        w.blank();
        put!(w, "{};", function(symbol, types));

        let shown = signature.params.iter().filter(|param| param.role != AbiRole::Place);
        let shown = shown.map(|param| self.param(call, param, params.name(param.role))).join(", ");
        let name = self.names.get(Named::Thunk(call.function, thunk.arity));
        self.document(w, self.documented(call), &self.notes(call, thunk, params));
        inline(w, &function(name, shown), |w| {
            // The caller can then free the result without asking whether the call failed.
            if signature.params.iter().any(|param| param.role == AbiRole::Result) {
                put!(w, "memset({0}, 0, sizeof *{0});", params.result);
            }
            let args = signature.params.iter().map(|param| params.name(param.role)).join(", ");
            let give = if signature.result == AbiType::Void { "" } else { "return " };
            put!(w, "{give}{symbol}({args});");
        });
    }

    fn param(&self, call: &Call, param: &AbiParam, name: &str) -> String {
        if param.role == AbiRole::Result && gives_elements(call).is_some() {
            return format!("{} *{name}", self.names.common("slice"));
        }
        declare(&self.names, &param.ty, name)
    }

    /// An accessor has its variable's comment.
    fn documented(&self, call: &Call) -> Item {
        let accessed = self.plan.api.functions[call.function].accessed();
        accessed.map_or(Item::Function(call.function), Item::Variable)
    }
}

/// The element of a slice result that is not text.
pub(crate) fn gives_elements(call: &Call) -> Option<Element> {
    match call.output {
        Output::Slice { element, .. } if element != Element::Char => Some(element),
        _ => None,
    }
}
