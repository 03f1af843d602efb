//! What a host may do without a call: hold a struct in its own memory, and touch a field in place.
//!
//! The shim has the compiler confirm each of these, and one that it refuses goes back to calls.

use std::collections::{HashMap, HashSet};

use bindwright_model::{
    ClassId, Effect, FunctionId, Item, Scalar, Scope, Slot, Type, Variable, VariableId,
};
use indexmap::IndexMap;
use itertools::Itertools;

use crate::{Call, Cell, Given, Input, Loan, Output, Ownership, Plan, Storage};

#[derive(Clone, Debug, Default)]
pub struct Layouts {
    /// The plain structs that are only ever used for their contents, with their fields in order.
    /// Each is laid out as a C struct of those fields is, and comes after those that it contains.
    pub values: IndexMap<ClassId, Vec<VariableId>>,
    /// For each function that only touches a field of numbers or values, the symbol of a
    /// `size_t f(void)` that gives the field's offset.
    pub offsets: IndexMap<FunctionId, String>,
}

impl Layouts {
    pub(crate) fn new(plan: &Plan) -> Self {
        let mut layouts = Self::default();
        let fields = plan.api.variables.iter().filter(|(_, variable)| variable.is_field);
        let mut fields = fields.map(|(id, field)| (field.decl.scope, id)).into_group_map();
        for class in with_identity(plan) {
            fields.remove(&Scope::Class(class));
        }
        plan.classes.keys().for_each(|class| layouts.consider(plan, *class, &mut fields));
        let offset = |call: &Call| Some((call.function, layouts.offset(plan, call)?));
        layouts.offsets = plan.calls.values().filter_map(offset).collect();
        layouts
    }

    pub fn is_value(&self, class: ClassId) -> bool {
        self.values.contains_key(&class)
    }

    /// `undecided` has the fields of each class that may yet be a value.
    fn consider(
        &mut self,
        plan: &Plan,
        id: ClassId,
        undecided: &mut HashMap<Scope, Vec<VariableId>>,
    ) {
        let Some(fields) = undecided.remove(&Scope::Class(id)) else { return };
        let (api, class) = (plan.api, &plan.api.classes[id]);
        let is_simple = class.is_plain
            && !class.traits.has_identity
            && class.bases.is_empty()
            && plan.classes.get(&id).is_some_and(|planned| planned.storage == Storage::Anywhere);
        let mut is_in_place = |field: &Variable| {
            let (dimensions, element) = field.shape();
            if let Type::Class(inner) = element {
                self.consider(plan, *inner, undecided);
            }
            let getter = field.getter.filter(|getter| plan.calls.contains_key(getter));
            getter.is_some_and(|getter| api.functions[getter].only_touches.is_some())
                && self.can_be_touched(element)
                && !field.in_union
                && !dimensions.contains(&0)
        };
        if is_simple && fields.iter().all(|field| is_in_place(&api.variables[*field])) {
            self.values.insert(id, fields);
        }
    }

    /// A `char` is left out, since it is wider in the hosts than in memory.
    fn can_be_touched(&self, ty: &Type) -> bool {
        match ty {
            Type::Scalar(scalar) => *scalar != Scalar::Char,
            Type::Enum(_) => true,
            Type::Class(class) => self.is_value(*class),
            _ => false,
        }
    }

    fn offset(&self, plan: &Plan, call: &Call) -> Option<String> {
        let function = &plan.api.functions[call.function];
        let (field, class) = (function.only_touches.as_ref()?, call.receiver?.class);
        let ty = match (function.accessed(), &function.result) {
            (Some(variable), _) => plan.api.variables[variable].shape().1,
            (None, _) if !call.effects.is_empty() || function.contract.requires.is_some() => {
                return None;
            }
            (None, Type::Pointer(reference)) if !reference.is_raw() => &reference.to,
            (None, result) => result,
        };
        let symbol = || plan.symbol(Item::Class(class), &format!("offset {field}"));
        self.can_be_touched(ty).then(symbol)
    }
}

/// The classes whose objects the API tells apart by address, or treats as more than bytes.
fn with_identity(plan: &Plan) -> HashSet<ClassId> {
    let api = plan.api;
    let mut found: HashSet<_> = api.classes.values().flat_map(|c| &c.bases).copied().collect();
    let (mut returned, mut taken) = (HashSet::new(), HashSet::new());
    let mut constness = HashMap::new();
    for call in plan.calls.values() {
        let function = &api.functions[call.function];
        if let (true, Scope::Class(class)) = (function.decl.is_protected, function.decl.scope) {
            found.insert(class);
        }
        match call.output {
            Output::Object { object, ownership: Ownership::Owned | Ownership::Shared, .. } => {
                found.insert(object.class)
            }
            _ if function.accessed().is_some() => continue,
            Output::Object { object, nullable: true, .. } => returned.insert(object.class),
            _ => false,
        };
        for (arg, param) in call.args.iter().zip(&function.params) {
            match arg.input {
                Input::Cell(Cell::Object(object, _)) => found.insert(object.class),
                Input::Object { object, .. } if param.ty.as_raw_pointer().is_some() => {
                    taken.insert(object.class)
                }
                _ => false,
            };
        }
        found.extend(call.effects.iter().filter_map(|effect| match *effect {
            Effect::Destroy { subject, .. } | Effect::Adopt { child: subject, .. } => {
                function.class_in(subject)
            }
            _ => None,
        }));
        let Some(receiver) = call.receiver else { continue };
        let contract = &function.contract;
        let lends_itself = contract.keeps(Slot::Receiver)
            || contract.borrows.iter().any(|borrow| borrow.source == Slot::Receiver);
        // A host's struct is never const, so it could not choose between two such methods.
        let required = call.given().filter(|(_, arg)| arg.omitted.is_none()).count();
        let mut has_twin = false;
        for count in required..=call.given().count() {
            let key = (receiver.class, &function.decl.name, count);
            has_twin |= constness.insert(key, receiver.mutable) == Some(!receiver.mutable);
        }
        found.extend((lends_itself || has_twin).then_some(receiver.class));
    }
    let given = plan.upcalls.values().flat_map(|upcall| &upcall.given);
    found.extend(given.filter_map(|given| match given {
        Given::Object(object, Loan::Owned | Loan::Shared) => Some(object.class),
        _ => None,
    }));
    found.extend(returned.intersection(&taken));
    found
}
