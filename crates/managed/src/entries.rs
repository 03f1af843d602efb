//! The native library's entry points, and the way that each call takes to them.

use std::collections::{HashMap, HashSet};

use bindwright_model::{ClassId, FunctionId, Item, Language, Slot, VariantId};
use bindwright_plan::{Call, Input, Plan, Thunk};
use indexmap::IndexMap;
use itertools::Itertools;

use crate::{Back, Form, Param, Wire};

/// What the table starts with. The run-time's headers declare them, and `BwLibrary.java` has this order.
pub(crate) const SERVICES: &str = "close discard settle closed reach convert identify \
    take_error release allocate part lend measure drop expose from_address enlist shut open_table \
    find_slot close_table start_peer own_callable find_callable receive expire spread reply \
    store_text hand_back fail review find_jvm lacks_seats";

/// A function of the glue, which calls one thunk.
#[derive(Clone, Debug)]
pub struct Entry {
    pub symbol: String,
    /// Its place in the library's table.
    pub number: usize,
    pub params: Vec<Wire>,
    pub result: Option<Wire>,
    /// What it takes after the arguments.
    pub extra: Option<Extra>,
    /// Whether its last parameter is the address of an error, which must start as null.
    pub can_fail: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// A new peer if a host's subclass is being constructed, and otherwise null. The glue takes it.
    Heir(ClassId),
    /// Whether the host would have run an override of this method, were that wanted.
    Direct,
}

#[derive(Clone, Copy, Debug)]
pub enum Route<'a> {
    Entry(&'a Entry),
    /// The host touches the receiver's field itself, at the offset that this measure gives.
    Field(usize),
    /// It is the call of a callback that the library takes and never gives.
    Nowhere,
}

/// The measures of a variant's union, which has a 32-bit tag first.
#[derive(Clone, Debug)]
pub struct VariantLayout {
    pub size: usize,
    /// Of each field of each case.
    pub offsets: Vec<Vec<usize>>,
}

/// What the library tells a host of its layout, by number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    /// The symbol that the shim gives it by.
    Offset(String),
    Size(ClassId),
    UnionSize(VariantId),
    /// A case and a field, by their indices.
    UnionOffset(VariantId, usize, usize),
}

#[derive(Debug, Default)]
pub struct Entries {
    /// By function and arity.
    pub(crate) glue: IndexMap<(FunctionId, usize), Entry>,
    pub(crate) measures: indexmap::IndexSet<Measure>,
    fields: HashMap<FunctionId, usize>,
    /// The overload that a function's glue turns to when it is given something const.
    pub(crate) twins: HashMap<FunctionId, FunctionId>,
    /// Those overloads, which hosts don't show.
    pub(crate) hidden: HashSet<FunctionId>,
}

impl Entries {
    pub(crate) fn new(plan: &Plan, forms: &HashMap<FunctionId, Form>) -> Self {
        let twins = twins(plan, forms);
        let hidden = twins.values().copied().collect();
        let mut entries = Self { twins, hidden, ..Self::default() };
        let predicates = plan.calls.values().filter_map(|call| plan.precondition(call));
        let predicates: HashSet<_> = predicates.map(|(call, _)| call.function).collect();
        let pairs = entries.twins.iter().flat_map(|(a, b)| [(*a, *b), (*b, *a)]);
        let partners: HashMap<_, _> = pairs.collect();
        let first = SERVICES.split(' ').count();
        for (id, call) in &plan.calls {
            let is_twin = entries.twins.contains_key(id) || entries.hidden.contains(id);
            // An exception has no wrapper of its own kind for a view of its field to hold.
            let is_thrown =
                call.receiver.is_some_and(|own| plan.api.classes[own.class].exception.is_some());
            let offset = plan.layouts.offsets.get(id).filter(|_| !is_twin && !is_thrown);
            if let Some(symbol) = offset {
                let (number, _) = entries.measures.insert_full(Measure::Offset(symbol.clone()));
                entries.fields.insert(*id, number);
            }
            for thunk in call.thunks.iter().filter(|_| offset.is_none() || predicates.contains(id))
            {
                let extra = Extra::of(plan, call, &forms[id], partners.get(id).copied());
                let number = first + entries.glue.len();
                let entry = Entry::new(plan, call, thunk, &forms[id], extra, number);
                entries.glue.insert((*id, thunk.arity), entry);
            }
        }
        entries.measures.extend(plan.layouts.values.keys().map(|class| Measure::Size(*class)));
        for (&id, cases) in &plan.variants {
            entries.measures.insert(Measure::UnionSize(id));
            for (case, fields) in cases.iter().enumerate() {
                entries
                    .measures
                    .extend((0..fields.len()).map(|f| Measure::UnionOffset(id, case, f)));
            }
        }
        entries
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.glue.values()
    }

    pub(crate) fn route(&self, function: FunctionId, arity: usize) -> Route<'_> {
        match self.fields.get(&function) {
            Some(measure) => Route::Field(*measure),
            None => self.glue.get(&(function, arity)).map_or(Route::Nowhere, Route::Entry),
        }
    }

    fn measure(&self, measure: Measure) -> usize {
        self.measures.get_index_of(&measure).expect("every value and variant is measured")
    }

    /// The measure of a value's size.
    pub fn size(&self, class: ClassId) -> usize {
        self.measure(Measure::Size(class))
    }

    pub fn variant(&self, plan: &Plan, id: VariantId) -> VariantLayout {
        let offsets = plan.variants[&id].iter().enumerate().map(|(case, fields)| {
            (0..fields.len())
                .map(|field| self.measure(Measure::UnionOffset(id, case, field)))
                .collect()
        });
        VariantLayout { size: self.measure(Measure::UnionSize(id)), offsets: offsets.collect() }
    }
}

impl Extra {
    /// Twins have the same parameters.
    fn of(plan: &Plan, call: &Call, form: &Form, twin: Option<FunctionId>) -> Option<Self> {
        let mut functions = twin.into_iter().chain([call.function]);
        match form.back {
            Back::Object { class, .. } if plan.api.functions[call.function].is_constructor() => {
                plan.subclasses.contains_key(&class).then_some(Self::Heir(class))
            }
            _ => functions
                .any(|id| plan.upcalls.contains_key(&id) && plan.selector(id).is_some())
                .then_some(Self::Direct),
        }
    }
}

impl Entry {
    fn new(
        plan: &Plan,
        call: &Call,
        thunk: &Thunk,
        form: &Form,
        extra: Option<Extra>,
        number: usize,
    ) -> Self {
        let passed = form.receiver.iter().chain(&form.params[..thunk.arity]);
        let mut params = passed.flat_map(|param| param.wires()).collect_vec();
        params.extend(extra.map(|it| if it == Extra::Direct { Wire::I64 } else { Wire::Pointer }));
        let can_fail = call.fallible || !is_unguarded(plan, call, form);
        params.extend(
            [form.back.is_written(), can_fail].iter().filter(|is| **is).map(|_| Wire::Pointer),
        );
        let own = &thunk.symbol[plan.prefix().len()..];
        let symbol = format!("{}_bw{own}", plan.prefix());
        Self { symbol, number, params, result: form.back.wire(plan), extra, can_fail }
    }
}

/// Whether the glue has nothing to check or to note, and so only passes a call on.
pub(crate) fn is_unguarded(plan: &Plan, call: &Call, form: &Form) -> bool {
    let is_number = |input: &Input| matches!(input, Input::Scalar(_, None) | Input::Enum(_, None));
    plan.api.language != Language::Rust
        && !plan.may_call_back(call)
        && call.receiver.is_none()
        && call.effects.is_empty()
        && call.args.iter().all(|arg| is_number(&arg.input))
        && matches!(form.back, Back::Void | Back::Number(_))
}

/// Pairs the overloads that differ only in the constness of objects, which a host's types can't
/// express.
fn twins(plan: &Plan, forms: &HashMap<FunctionId, Form>) -> HashMap<FunctionId, FunctionId> {
    let named =
        plan.calls.values().filter(|call| plan.api.functions[call.function].accessed().is_none());
    let sets = named.into_group_map_by(|call| {
        let decl = plan.api.decl(Item::Function(call.function));
        (decl.scope, decl.host_name())
    });
    let mut twins = HashMap::new();
    for set in sets.values() {
        for mutable in set {
            let constant = set.iter().find(|constant| is_twin(plan, forms, mutable, constant));
            twins.extend(constant.map(|constant| (mutable.function, constant.function)));
        }
    }
    twins
}

fn is_twin(
    plan: &Plan,
    forms: &HashMap<FunctionId, Form>,
    mutable: &Call,
    constant: &Call,
) -> bool {
    let (first, second) = (&forms[&mutable.function], &forms[&constant.function]);
    let arities = |call: &Call| call.thunks.iter().map(|thunk| thunk.arity).collect_vec();
    if first.back != second.back || first.params.len() != second.params.len() {
        return false;
    }
    let slots = [Slot::Receiver].into_iter().chain((0..first.params.len()).map(Slot::Param));
    let differences = slots.map(|slot| (first.of(slot), second.of(slot))).filter(|(a, b)| a != b);
    let differences = differences.collect_vec();
    let is_constness = |pair: &(Option<Param>, Option<Param>)| match pair {
        (Some(Param::Object(a)), Some(Param::Object(b))) => a.class == b.class && a.mutable,
        _ => false,
    };
    !differences.is_empty()
        && differences.iter().all(is_constness)
        && arities(mutable) == arities(constant)
        && mutable
            .args
            .iter()
            .zip(&constant.args)
            .all(|(a, b)| a.omitted == b.omitted && a.out == b.out)
        && !plan.may_empty_an_argument(mutable.function)
}
