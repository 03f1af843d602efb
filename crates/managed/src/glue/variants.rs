//! A host has handles in a variant's union, where a thunk has the objects' addresses.

use bindwright_emit::{Writer, put};
use bindwright_model::{Item, VariantId};
use bindwright_plan::{Output, Plan};
use bindwright_shim::{Raw, TypeNames, field_name};

/// The function that checks a union on its way in.
pub(super) fn resolver(plan: &Plan, id: VariantId) -> String {
    plan.symbol(Item::Variant(id), "resolve")
}

/// The function that makes handles for one on its way out.
pub(super) fn wrapper(plan: &Plan, id: VariantId) -> String {
    plan.symbol(Item::Variant(id), "wrap")
}

fn prototypes(plan: &Plan, id: VariantId) -> [String; 2] {
    let union = Raw(plan).union(id);
    [
        format!("void {}(bw_visit *visit, {union} *value, int position)", resolver(plan, id)),
        format!("void {}({union} *value)", wrapper(plan, id)),
    ]
}

pub(super) fn declare(w: &mut Writer, plan: &Plan, id: VariantId) {
    prototypes(plan, id).iter().for_each(|prototype| put!(w, "{prototype};"));
}

pub(super) fn define(w: &mut Writer, plan: &Plan, id: VariantId) {
    let [resolve, wrap] = prototypes(plan, id);
    w.blank();
    w.block(&resolve, |w| {
        w.line("(void)visit, (void)value, (void)position;");
        each_field(w, plan, id, |field, output| match *output {
            Output::Object { object, .. } => {
                let class = plan.class_number(object.class);
                Some(format!("{field} = bw_use(visit, {field}, {class}, 0, position)"))
            }
            Output::Slice { .. } => Some(format!("bw_check_given(visit, {field}.data, position)")),
            Output::Variant(id) => {
                Some(format!("{}(visit, &{field}, position)", resolver(plan, id)))
            }
            _ => None,
        });
    });
    w.blank();
    w.block(&wrap, |w| {
        w.line("(void)value;");
        each_field(w, plan, id, |field, output| match *output {
            Output::Object { object, .. } => {
                Some(format!("{field} = bw_made({}, {field})", plan.class_number(object.class)))
            }
            Output::Variant(id) => Some(format!("{}(&{field})", wrapper(plan, id))),
            _ => None,
        });
    });
}

fn each_field(
    w: &mut Writer,
    plan: &Plan,
    id: VariantId,
    statement: impl Fn(&str, &Output) -> Option<String>,
) {
    let cases = plan.api.variants[id].cases.iter().zip(&plan.variants[&id]);
    for (tag, (case, fields)) in cases.enumerate() {
        for ((name, _), field) in case.fields.iter().zip(fields) {
            let place = format!("value->as.{}.{}", field_name(&case.name), field_name(name));
            statement(&place, &field.output)
                .inspect(|it| put!(w, "if (value->tag == {tag}) {it};"));
        }
    }
}
