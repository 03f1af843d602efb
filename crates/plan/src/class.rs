//! The plan for each class: where its objects live, and the thunks that every class has.

use std::collections::HashSet;

use bindwright_model::{Callee, ClassId, Effect, FunctionId, Item};
use indexmap::IndexMap;

use crate::{Handing, Plan, Reply};

#[derive(Clone, Debug)]
pub struct ClassPlan {
    pub storage: Storage,
    /// `bw_layout f(void)`, for a class that a host may lay out.
    pub layout: Option<String>,
    /// `void f(void *)`, which destroys an object in place, unless that takes no code.
    pub destroy: Option<String>,
    /// `void f(void *)`, which destroys an object on the heap and frees it.
    pub free: Option<String>,
    /// `bw_share *f(void *object, void *owned, bw_destructor)`, for a class that may be shared.
    pub share: Option<String>,
    /// To each direct base. The first is the base that hosts inherit from.
    pub upcasts: Vec<Cast>,
    /// To each class that derives directly. They give null for an object of another type.
    pub downcasts: Vec<Cast>,
    pub copy: Option<FunctionId>,
    /// The constructors that may convert an argument unasked.
    pub conversions: Vec<FunctionId>,
}

/// `void *f(void *)`.
#[derive(Clone, Debug)]
pub struct Cast {
    pub to: ClassId,
    pub symbol: String,
}

/// Where an object that the host constructs may live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In the host's own memory, since the library never frees one.
    Anywhere,
    /// On the library's heap.
    Heap,
}

pub(crate) fn plan(plan: &Plan) -> IndexMap<ClassId, ClassPlan> {
    let api = plan.api;
    let (given_away, shared) = (given_away(plan), shared(plan));
    let mut bound = api.class_ids();
    bound.retain(|id| match api.classes[*id].callable {
        Some(_) => plan.callables.contains_key(id),
        None => api.classes[*id].decl.is_bound(),
    });
    bound.sort_by_cached_key(|id| api.ancestry(*id).len());

    let mut classes: IndexMap<ClassId, ClassPlan> = IndexMap::new();
    for id in bound {
        let class = &api.classes[id];
        let symbol = |operation: &str| plan.symbol(Item::Class(id), operation);
        let cast = |from, to| Cast {
            to,
            symbol: plan
                .symbol(Item::Class(from), &format!("as {}", api.qualified(Item::Class(to)))),
        };
        let bases = class.bases.iter().copied().filter(|base| classes.contains_key(base));
        let upcasts: Vec<Cast> = bases.map(|base| cast(id, base)).collect();
        for Cast { to: base, .. } in &upcasts {
            if class.traits.polymorphic && api.classes[*base].traits.polymorphic {
                classes[base].downcasts.push(cast(*base, id));
            }
        }
        let is_made = class.callable.is_none_or(|it| plan.calls.contains_key(&it.call));
        let ownable = class.can_be_owned() && class.exception.is_none() && is_made;
        let laid_out =
            ownable && !class.is_handle && !class.traits.is_abstract && class.callable.is_none();
        let is_among = |set: &HashSet<_>| api.ancestry(id).iter().any(|c| set.contains(c));
        let is_shared = is_among(&shared) || class.traits.shares_itself;
        let on_heap = !laid_out || is_shared || is_among(&given_away);
        let planned = ClassPlan {
            storage: if on_heap { Storage::Heap } else { Storage::Anywhere },
            layout: laid_out.then(|| symbol("layout")),
            destroy: (!on_heap && !class.traits.trivially_destructible).then(|| symbol("destroy")),
            free: ownable.then(|| symbol("free")),
            share: is_shared.then(|| symbol("share")),
            upcasts,
            downcasts: Vec::new(),
            copy: None,
            conversions: Vec::new(),
        };
        classes.insert(id, planned);
    }
    add_constructors(plan, &mut classes);
    classes
}

fn add_constructors(plan: &Plan, classes: &mut IndexMap<ClassId, ClassPlan>) {
    for (&id, call) in &plan.calls {
        let function = &plan.api.functions[id];
        let made = function.result.object_class().filter(|_| !call.is_only_derived);
        let Some(class) = made else { continue };
        let required = call.given().filter(|(_, arg)| arg.omitted.is_none()).count();
        match function.callee {
            Callee::Copy => classes[&class].copy = Some(id),
            Callee::Constructor { converting: true } if required <= 1 && !call.args.is_empty() => {
                classes[&class].conversions.push(id);
            }
            _ => {}
        }
    }
    for class in classes.values_mut() {
        crate::overloads::rank(plan, &mut class.conversions);
    }
}

/// The classes of which the library may free an object that the host made.
fn given_away(plan: &Plan) -> HashSet<ClassId> {
    let of_function = |id: &FunctionId| {
        plan.api.functions[*id]
            .contract
            .effects
            .iter()
            .filter_map(|effect| match *effect {
                Effect::Move { subject }
                | Effect::Destroy { subject, even_owned: true }
                | Effect::Adopt { child: subject, even_owned: true, .. } => {
                    plan.api.functions[*id].class_in(subject)
                }
                _ => None,
            })
            .collect::<Vec<_>>()
    };
    plan.calls.keys().flat_map(of_function).chain(replied(plan, Handing::Moved)).collect()
}

/// The classes of which the library may come to share an object that the host made.
fn shared(plan: &Plan) -> HashSet<ClassId> {
    let passed = plan.calls.values().flat_map(|call| {
        let params = call.args.iter().zip(&plan.api.functions[call.function].params);
        params.filter(|(arg, _)| arg.is_shared).filter_map(|(_, param)| param.ty.named_class())
    });
    passed.chain(replied(plan, Handing::Shared)).collect()
}

fn replied(plan: &Plan, how: Handing) -> impl Iterator<Item = ClassId> {
    plan.upcalls.values().filter_map(move |upcall| match upcall.reply {
        Reply::Object { object, handing, .. } if handing == how => Some(object.class),
        _ => None,
    })
}
