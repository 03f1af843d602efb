//! The plan for one function.

use bindwright_model::{Api, Effect, Throws, Value};
use bindwright_model::{DefaultValue, Function, FunctionId, Item, ResultLength, Role, Skip};

use crate::{Cell, Input, Object, Output, Ownership, Plan, Signature, TextForm, lower};

/// A JVM passes 255 slots, and a parameter may take four.
pub const MOST_PARAMS: usize = 60;

#[derive(Clone, Debug)]
pub struct Call {
    pub function: FunctionId,
    pub receiver: Option<Object>,
    /// One for each parameter of the source, up to the first that is left to its default because
    /// it can't be bound.
    pub args: Vec<Arg>,
    pub output: Output,
    pub effects: Vec<Effect>,
    /// Whether its thunks take an error parameter.
    pub fallible: bool,
    /// One for each number of arguments with which C++ is left to supply a default, shortest
    /// first, and then the one that takes them all.
    pub thunks: Vec<Thunk>,
    /// For a constructor, the same thunks for the shim's subclass of its class.
    pub derived: Vec<Thunk>,
    /// Whether those are the only ones that the shim defines.
    pub is_only_derived: bool,
}

#[derive(Clone, Debug)]
pub struct Arg {
    /// The source's name, or `arg1` and so on.
    pub name: String,
    pub input: Input,
    pub nullable: bool,
    /// Whether the callee gets a share of this object, which the host must therefore own.
    pub is_shared: bool,
    /// Whether the host makes this cell itself, and returns its final value.
    pub out: bool,
    /// What happens when the caller leaves it out, if it may.
    pub omitted: Option<Omitted>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Omitted {
    /// The host passes null.
    Null,
    /// The host passes a cell of its own.
    Scratch,
    /// The host calls a shorter thunk. If a later argument is given it can't, and passes this
    /// value if the compiler could compute one.
    Callee(Option<Value>),
}

#[derive(Clone, Debug)]
pub struct Thunk {
    pub symbol: String,
    /// How many of the call's `args` it takes.
    pub arity: usize,
    pub signature: Signature,
}

impl Arg {
    /// Whether the caller gives it, where the host derives or makes the others.
    pub fn is_given(&self) -> bool {
        let is_derived = matches!(self.input, Input::LengthOf(..) | Input::EndOf(_));
        !self.out && !is_derived && !matches!(self.input, Input::DataFor(_) | Input::UserData)
    }
}

impl Call {
    /// The arguments that the caller gives, with their indices.
    pub fn given(&self) -> impl Iterator<Item = (usize, &Arg)> + Clone {
        self.args.iter().enumerate().filter(|(_, arg)| arg.is_given())
    }

    /// Those that the shim has.
    pub fn defined_thunks(&self) -> impl Iterator<Item = &Thunk> {
        self.thunks.iter().filter(|_| !self.is_only_derived).chain(&self.derived)
    }

    /// The thunk that takes every argument.
    pub fn full_thunk(&self) -> &Thunk {
        self.thunks.last().expect("a call has at least one thunk")
    }
}

/// Lowers a function's arguments and result, or says why they can't cross.
pub(crate) fn lower(api: &Api, function: &Function) -> Result<(Vec<Arg>, Output), Skip> {
    if function.params.len() > MOST_PARAMS {
        return Err(Skip::new(format!("it has more than {MOST_PARAMS} parameters")));
    }
    let output = lower::output(api, function)?;
    let mut args = Vec::new();
    for (index, param) in function.params.iter().enumerate() {
        let input = match lower::input(api, function, index) {
            Ok(input) => input,
            Err(_) if can_stop_at(function, index) => break,
            Err(skip) => return Err(skip),
        };
        let name =
            if param.name.is_empty() { format!("arg{}", index + 1) } else { param.name.clone() };
        let bounds_result = function.contract.result_length == Some(ResultLength::Param(index));
        let is_scratch = bounds_result && matches!(input, Input::Cell(_));
        let omitted = match &param.default {
            _ if is_scratch => Some(Omitted::Scratch),
            Some(DefaultValue::Null) => Some(Omitted::Null),
            Some(DefaultValue::Constant(value)) => Some(Omitted::Callee(Some(value.clone()))),
            Some(DefaultValue::Computed) => Some(Omitted::Callee(None)),
            None => None,
        };
        let nullable = param.nullable && !is_scratch;
        let is_shared = param.ty.is_shared() && input != Input::Null;
        args.push(Arg { name, input, nullable, is_shared, out: param.role == Role::Out, omitted });
    }
    // Only a trailing run can be left out, and C++ can't skip a parameter to reach a result.
    let (mut trailing, mut before_result) = (true, false);
    for arg in args.iter_mut().rev() {
        if before_result && matches!(arg.omitted, Some(Omitted::Callee(_))) {
            arg.omitted = None;
        }
        before_result |= arg.out || arg.omitted == Some(Omitted::Scratch);
        trailing &= !arg.is_given() || arg.omitted.is_some();
        if !trailing || !arg.is_given() {
            arg.omitted = None;
        }
    }
    Ok((args, output))
}

/// Whether a call can leave this parameter and all after it to their defaults.
fn can_stop_at(function: &Function, index: usize) -> bool {
    let (before, rest) = function.params.split_at(index);
    let tied = |role: &Role| matches!(role, Role::Buffer(_) | Role::LengthOf(_) | Role::Out);
    let splits_a_callback = function.params.iter().enumerate().any(|(at, param)| {
        matches!(param.role, Role::DataFor(callback) if (at < index) != (callback < index))
    });
    let all_default = rest.iter().all(|param| param.default.is_some());
    let splits_a_buffer = before.iter().any(|p| tied(&p.role))
        && (rest.iter().any(|p| tied(&p.role) || p.ty.innermost().as_integer().is_some()));
    let bounds_result =
        matches!(function.contract.result_length, Some(ResultLength::Param(at)) if at >= index);
    all_default && !splits_a_buffer && !splits_a_callback && !bounds_result
}

pub(crate) fn plan(plan: &Plan, id: FunctionId) -> Result<Call, Skip> {
    let function = &plan.api.functions[id];
    let (args, output) = lower(plan.api, function)?;
    let receiver = function.receiver.map(|r| Object { class: r.class, mutable: r.mutable });
    // Building a string or an object can run out of memory even where the callee can't fail.
    let allocates = matches!(
        output,
        Output::Object { ownership: Ownership::Value(_) | Ownership::Shared, .. }
            | Output::Callback(_)
    ) || args.iter().any(|arg| {
        matches!(
            arg.input,
            Input::Text(TextForm::Slice | TextForm::Stored)
                | Input::Cell(Cell::Text { .. })
                | Input::Callback(_)
                | Input::Object { convertible: true, .. }
        )
    });
    let fallible = function.throws != Throws::Never || allocates;
    let shorter =
        args.iter().enumerate().filter(|(_, arg)| matches!(arg.omitted, Some(Omitted::Callee(_))));
    let thunks = shorter.map(|(index, _)| index).chain([args.len()]).map(|arity| {
        let signature = Signature::new(receiver, &args[..arity], &output, fallible);
        let symbol = plan.thunk_symbol(Item::Function(id), function, &signature);
        Thunk { symbol, arity, signature }
    });
    let thunks: Vec<Thunk> = thunks.collect();
    let made = function.result.object_class().filter(|_| function.is_constructor());
    let has_subclass = made.and_then(|class| plan.derived(class));
    let derived = thunks.iter().filter(|_| has_subclass.is_some()).map(|thunk| Thunk {
        symbol: format!("{}_derived", thunk.symbol),
        arity: thunk.arity,
        signature: thunk.signature.derived(),
    });
    Ok(Call {
        function: id,
        receiver,
        effects: crate::effects::applicable(function, &args),
        args,
        output,
        fallible,
        derived: derived.collect(),
        is_only_derived: crate::subclasses::is_only_for_subclasses(plan.api, function),
        thunks,
    })
}
