//! Gives each field and variable a getter and, if it can be written, a setter.

use bindwright_model::{
    Api, Callee, Extent, Function, Indirection, Language, Param, Receiver, ResultLength, Role,
    Scalar, Scope, Skip, Throws, Type, Variable, VariableId,
};
use itertools::Itertools;

use crate::lengths::{self, Fit};
use crate::reach::Reach;
use crate::words::{Words, is_own_character};

pub(crate) fn run(api: &mut Api) {
    let reach = Reach::default();
    let ids: Vec<_> = api.variables.iter().map(|(id, _)| id).collect();
    let integers = ids.iter().filter(|id| api.variables[**id].ty.as_integer().is_some());
    let integers = integers.map(|id| &api.variables[*id].decl);
    let integers = integers.map(|decl| (decl.scope, Words::of(&decl.name))).into_group_map();
    for id in ids {
        let variable = &api.variables[id];
        let (_, element) = variable.shape();
        let has_pointers = match element {
            Type::Class(class) => reach.within(api, *class).has_pointers(),
            Type::Pointer(pointer) => *pointer.to != Type::Void,
            Type::String | Type::StringView | Type::Unique(_) => true,
            Type::Shared { .. } | Type::Callback(_) => true,
            _ => false,
        };
        if variable.in_union && has_pointers {
            let reason =
                "it is a union's member with a pointer, which is garbage if another is set";
            api.variables[id].decl.reject(Skip::new(reason));
            continue;
        }
        let is_text =
            is_text(variable, integers.get(&variable.decl.scope).map_or(&[], Vec::as_slice));
        let getter = getter(api, id, is_text);
        let setter = setter(api, id, is_text);
        api.variables[id].getter = Some(api.functions.alloc(getter));
        api.variables[id].setter = setter.map(|setter| api.functions.alloc(setter));
    }
}

/// Whether a `char*` ends in a NUL, as it does unless one of the integers beside it is its length.
fn is_text(variable: &Variable, integers: &[Words]) -> bool {
    let name = Words::of(&variable.decl.name);
    let bounds_it = |integer: &Words| match lengths::fit(integer, &name) {
        Fit::Linked => true,
        Fit::Bare | Fit::Loose => name.has(lengths::DATA),
        Fit::No => false,
    };
    let pointer = variable.shape().1.as_raw_pointer();
    let is_character = |ty: &Type| match ty {
        Type::Scalar(Scalar::U8) => is_own_character(&variable.type_spelling),
        ty => *ty == Type::Scalar(Scalar::Char),
    };
    pointer.is_some_and(|pointer| is_character(&pointer.to))
        && !(variable.is_field && integers.iter().any(bounds_it))
}

fn accessor(api: &Api, variable: &Variable, callee: Callee, result: Type) -> Function {
    let (dimensions, _) = variable.shape();
    let index =
        (!dimensions.is_empty()).then(|| Param::new("index", Type::Scalar(Scalar::Size), "size_t"));
    let mutable = matches!(callee, Callee::Write(_));
    let is_addressable = variable.is_field
        && variable.bits.is_none()
        && !variable.is_volatile
        && variable.shape().1.as_pointer().is_none()
        && api.language != Language::Rust;
    Function {
        only_touches: is_addressable.then(|| variable.decl.spelling.clone()),
        receiver: match variable.decl.scope {
            Scope::Class(class) if variable.is_field => Some(Receiver { class, mutable }),
            _ => None,
        },
        result_spelling: variable.type_spelling.clone(),
        throws: if api.language == Language::Rust { Throws::Anything } else { Throws::Never },
        implicit: true,
        ..Function::new(variable.decl.clone(), callee, Vec::from_iter(index), result)
    }
}

fn getter(api: &Api, id: VariableId, is_text: bool) -> Function {
    let variable = &api.variables[id];
    let result = match variable.shape().1.clone() {
        // A view, so that a write to one of its own fields is not lost.
        ty @ Type::Class(_) => Type::reference(ty, variable.mutable),
        ty @ Type::String if api.language != Language::Rust => Type::reference(ty, false),
        Type::Unique(class) => Type::pointer(Type::Class(class), true, Indirection::Raw),
        Type::Pointer(pointer) if !pointer.is_raw() && pointer.to.object_class().is_none() => {
            *pointer.to
        }
        ty => ty,
    };
    let mut getter = accessor(api, variable, Callee::Read(id), result);
    getter.contract.result_length = is_text.then_some(ResultLength::Nul);
    getter
}

fn setter(api: &Api, id: VariableId, is_text: bool) -> Option<Function> {
    let variable = &api.variables[id];
    let (ty, role) = match variable.shape().1.clone() {
        _ if !variable.mutable => return None,
        _ if is_text => {
            (Type::pointer(Type::Scalar(Scalar::Char), false, Indirection::Raw), Role::Plain)
        }
        Type::Pointer(pointer) if !pointer.is_raw() || pointer.to.as_pointer().is_some() => {
            return None;
        }
        Type::Pointer(pointer) if matches!(*pointer.to, Type::Scalar(_)) => {
            (Type::Pointer(pointer), Role::Buffer(Extent::Unstated))
        }
        ty => (ty, Role::Plain),
    };
    let mut setter = accessor(api, variable, Callee::Write(id), Type::Void);
    let nullable = ty.as_pointer().is_some();
    setter.params.push(Param {
        role,
        nullable,
        ..Param::new("value", ty, &variable.type_spelling)
    });
    Some(setter)
}
