//! Entry points: the fast path for the commonest arguments, and the way to the general one.

use std::cell::RefCell;

use bindwright_emit::{Writer, c, put};
use bindwright_model::{FunctionId, Item, Scalar, Slot};
use bindwright_plan::{Binding, Call, Input, Object, Omitted, Plan, TextForm};
use itertools::Itertools;

use super::params::bits;
use super::{stem, type_symbol};
use crate::annotations::Annotator;
use crate::names::Naming;

/// With more arguments than this, the inline checks cost more to compile than they save to run.
const MOST_INLINE_ARGUMENTS: usize = 4;

/// Overloads under one name.
pub(super) struct Callable {
    pub symbol: String,
    /// An accessor has none.
    pub name: Option<String>,
    pub qualified: String,
    pub binding: Binding,
    pub functions: Vec<FunctionId>,
    pub is_alone: bool,
}

pub(super) fn write(w: &mut Writer, names: &Naming, callable: &Callable) {
    let plan = names.plan;
    let Callable { symbol, binding, functions, .. } = callable;
    let calls = functions.iter().map(|id| &plan.calls[id]).collect_vec();
    let made = plan.api.functions[functions[0]].result.object_class();
    let aggregate =
        made.filter(|id| *binding == Binding::Constructor && !plan.initializers(*id).is_empty());
    w.blank();
    let params = "PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *keywords";
    w.block(&format!("static PyObject *{symbol}_entry({params})"), |w| {
        if *binding == Binding::Constructor {
            w.line("count = PyVectorcall_NARGS((size_t)count);");
        }
        if let Some(class) = aggregate {
            let class = type_symbol(plan, Item::Class(class));
            return put!(w, "(void)self;\nreturn bw_aggregate(&{class}, args, count, keywords);");
        }
        let mut functions = functions.iter().map(|id| &plan.api.functions[*id]);
        let creator = functions.find(|f| *binding == Binding::Constructor && !f.is_constructor());
        if let Some(creator) = creator.filter(|f| f.result.as_raw_pointer().is_some()) {
            let (call, name) = (
                format!("bw_call(&{symbol}, self, args, count, keywords)"),
                c::string(&creator.decl.name),
            );
            return put!(w, "return bw_constructed({call}, {name});");
        }
        if !callable.is_alone {
            fast_paths(w, plan, &calls, *binding);
        }
        put!(w, "return bw_call(&{symbol}, self, args, count, keywords);");
    });

    let imports = RefCell::default();
    let types = Annotator::new(names, None, &imports);
    let name = callable.name.as_deref().unwrap_or("");
    let signatures =
        calls.iter().map(|call| format!("{name}{}", types.signature(call, *binding))).collect_vec();
    w.blank();
    w.between(&format!("bw_function {symbol} = {{"), "};", |w| {
        match &callable.name {
            Some(name) => {
                let doc = doc(plan, &types, callable, &signatures);
                put!(w, "BW_METHOD({}, {symbol}_entry, {}),", c::string(name), c::string(doc));
            }
            None => put!(w, "BW_METHOD(NULL, {symbol}_entry, NULL),"),
        }
        let overloads =
            functions.iter().map(|id| format!("&{}_overload, ", stem(plan, *id))).join("");
        put!(w, "{},\n{},", c::string(&callable.qualified), *binding == Binding::Method);
        put!(w, "(const bw_overload *const[]){{{overloads}NULL}},");
        let shown = if callable.name.is_some() {
            signatures.iter().unique().join("\n")
        } else {
            String::new()
        };
        put!(w, "{},\n{},", c::string(shown), callable.is_alone);
    });
}

/// One function's starts with the signature that `inspect` reads. Overloads list theirs.
fn doc(plan: &Plan, types: &Annotator, callable: &Callable, signatures: &[String]) -> String {
    let docs = callable.functions.iter().map(|id| &plan.api.functions[*id].decl.doc);
    let [only] = callable.functions[..] else {
        let each = signatures.iter().zip(docs).unique_by(|(signature, _)| *signature);
        return each
            .map(|(signature, doc)| format!("{signature}\n{doc}").trim_end().to_owned())
            .join("\n\n");
    };
    let name = callable.name.as_deref().unwrap_or("");
    text_signature(types, name, &plan.calls[&only], callable.binding) + &docs.format("").to_string()
}

/// The start of a docstring, in the form that `inspect` reads.
pub(super) fn text_signature(
    types: &Annotator,
    name: &str,
    call: &Call,
    binding: Binding,
) -> String {
    let own = (binding == Binding::Method).then(|| "$self".to_owned());
    let params = types.params(call, binding).into_iter();
    let params = params.map(|(name, _, optional)| if optional { name + "=..." } else { name });
    format!("{name}({})\n--\n\n", own.into_iter().chain(params).join(", "))
}

/// Tries the overloads in order, for each number of arguments, as far as the first that has no fast
/// path: that one might be the better match.
fn fast_paths(w: &mut Writer, plan: &Plan, calls: &[&Call], binding: Binding) {
    let mut branches = Vec::new();
    for count in 0..=MOST_INLINE_ARGUMENTS {
        let takes = |call: &&&Call| {
            let given = call
                .given()
                .skip(usize::from(binding == Binding::Method && call.receiver.is_none()));
            (given.clone().filter(|(_, arg)| arg.omitted.is_none()).count()..=given.count())
                .contains(&count)
        };
        branches.extend(
            calls.iter().filter(takes).map_while(|call| branch(plan, call, binding, count)),
        );
    }
    let Some(size) = branches.iter().map(|branch| branch.size).max() else { return };
    w.block("if (!keywords)", |w| {
        if size > 0 {
            put!(w, "bw_arg a[{size}];");
        }
        for Branch { conditions, statements, .. } in branches {
            w.block(&format!("if ({})", conditions.join(" &&\n    ")), |w| {
                w.line(&statements.join("\n"))
            });
        }
    });
}

struct Branch {
    conditions: Vec<String>,
    statements: Vec<String>,
    /// How many `bw_arg`s it fills.
    size: usize,
}

fn branch(plan: &Plan, call: &Call, binding: Binding, count: usize) -> Option<Branch> {
    let own = (binding == Binding::Method).then(|| "self".to_owned());
    let mut sources = own.into_iter().chain((0..count).map(|index| format!("args[{index}]")));
    let mut conditions = vec![format!("count == {count}")];
    let mut statements = Vec::new();
    if let Some(receiver) = call.receiver {
        let function = &plan.api.functions[call.function];
        if function.decl.is_protected {
            return None;
        }
        conditions.push(object(plan, &sources.next()?, 0, receiver));
        // That says that it was not called by a name of its own.
        statements.extend(function.is_virtual().then(|| "a[0].size = 0;".into()));
    }
    let offset = usize::from(call.receiver.is_some());
    let size = offset + call.args.len();
    let mut arity = size;
    for (index, arg) in call.args.iter().enumerate() {
        let at = offset + index;
        if !arg.is_given()
            || arg.is_shared
            || plan.is_pinned(call, index)
            || plan.is_taken(call, Slot::Param(index))
        {
            return None;
        }
        match (sources.next(), &arg.omitted) {
            (Some(source), _) => conditions.push(check(plan, &source, at, &arg.input)?),
            (None, Some(Omitted::Scratch)) => return None,
            (None, omitted) => {
                statements.push(format!("a[{at}] = (bw_arg){{0}};"));
                arity =
                    if matches!(omitted, Some(Omitted::Callee(_))) { arity.min(at) } else { arity };
            }
        }
    }
    statements.push(format!(
        "return {}_invoke({}, {arity});",
        stem(plan, call.function),
        if size == 0 { "NULL" } else { "a" }
    ));
    (!plan.is_taken(call, Slot::Receiver)).then_some(Branch { conditions, statements, size })
}

fn object(plan: &Plan, source: &str, at: usize, object: Object) -> String {
    let class = type_symbol(plan, Item::Class(object.class));
    format!("bw_fast_object({source}, &a[{at}], &{class}, {})", object.mutable)
}

fn check(plan: &Plan, source: &str, at: usize, input: &Input) -> Option<String> {
    let (kind, extra) = match *input {
        Input::Scalar(Scalar::Bool, _) => ("bool", None),
        Input::Scalar(Scalar::Char, _) => return None,
        Input::Scalar(scalar, width) => {
            let kind = if scalar.is_float() {
                "float"
            } else if scalar.is_signed() {
                "signed"
            } else {
                "unsigned"
            };
            (kind, Some(width.map_or_else(|| bits(scalar), |width| width.to_string())))
        }
        Input::Enum(id, None) => ("enum", Some(format!("&{}", type_symbol(plan, Item::Enum(id))))),
        Input::Text(TextForm::CString) => ("c_string", None),
        Input::Text(TextForm::Slice) => ("string", None),
        Input::Object { object: passed, .. } => return Some(object(plan, source, at, passed)),
        _ => return None,
    };
    let extra = extra.map_or_else(String::new, |extra| format!(", {extra}"));
    Some(format!("bw_fast_{kind}({source}, &a[{at}]{extra})"))
}
