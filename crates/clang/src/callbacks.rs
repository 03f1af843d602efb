//! Function pointers and `std::function`s. Each becomes a class with one method.

use bindwright_model::{
    Callable, Callee, Class, ClassId, Decl, Function, Indirection, Param, Receiver, Scope, Skip,
    Throws, Traits, Type,
};
use clang_sys::*;
use heck::ToUpperCamelCase;
use itertools::Itertools;

use crate::sys::{self, Cursor};
use crate::types::standard_name;
use crate::values::spelling;
use crate::walk::Reader;

/// What makes two callbacks one type.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Identity<'u> {
    Typedef(Cursor<'u>),
    /// With the parameters' names where they may say what a pointer means.
    Signature(String, Vec<String>),
}

/// A callback as a declaration writes it.
struct Written<'u> {
    signature: sys::Type<'u>,
    is_pointer: bool,
    /// The outermost one that names it.
    typedef: Option<Cursor<'u>>,
    /// The innermost one, which is where its parameters have names.
    spelled_at: Option<Cursor<'u>>,
}

fn unravel(mut ty: sys::Type) -> Option<Written> {
    let (mut typedefs, mut is_behind_pointer) = (Vec::new(), false);
    loop {
        typedefs.extend(ty.declaration().filter(|_| ty.kind() == CXType_Typedef));
        let is_wrapper =
            || ty.canonical().declaration().and_then(standard_name).as_deref() == Some("function");
        let (signature, is_pointer) = match ty.kind() {
            CXType_FunctionProto => (ty, true),
            CXType_Pointer if !is_behind_pointer => {
                (ty, is_behind_pointer) = (ty.pointee(), true);
                continue;
            }
            CXType_Unexposed | CXType_Record if !is_behind_pointer && is_wrapper() => {
                let written = ty.template_arguments().pop().filter(|of| of.is_function());
                (written.or_else(|| ty.canonical().template_arguments().pop())?, false)
            }
            _ => {
                ty = ty.desugared()?;
                continue;
            }
        };
        let (typedef, spelled_at) = (typedefs.first().copied(), typedefs.last().copied());
        return Some(Written { signature, is_pointer, typedef, spelled_at });
    }
}

/// `FnIntDoubleToBool`. It goes by nothing else, so that it stays the same as a library grows.
fn name_by_signature(written: &Written) -> String {
    let word = |ty: sys::Type| {
        let text = spelling(ty);
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        let words = words.filter_map(|word| word.rsplit("::").next());
        words.filter(|word| !["const", "struct", "enum"].contains(word)).join("_")
    };
    let kind = if written.is_pointer { "fn" } else { "function" };
    let params = written.signature.params().into_iter().map(word).join("_");
    let result = Some(word(written.signature.result())).filter(|result| result != "void");
    let result = result.map(|result| format!("to_{result}")).unwrap_or_default();
    format!("{kind}_{params}_{result}").to_upper_camel_case()
}

impl<'u> Reader<'u> {
    /// The type of a parameter, a result, a variable or an alias, which may be a callback.
    pub fn declared_type(&mut self, declaration: Cursor<'u>, ty: sys::Type<'u>) -> Type {
        let form = match ty.kind() {
            CXType_LValueReference => Some(Indirection::Reference),
            CXType_RValueReference => Some(Indirection::RvalueReference),
            _ => None,
        };
        let inner = if form.is_some() { ty.pointee() } else { ty };
        let Some(written) = unravel(inner).filter(|_| form.is_none() || !inner.is_function())
        else {
            return self.ty(ty);
        };
        let callback = Type::Callback(self.callable(declaration, &written));
        match form {
            Some(form) => Type::pointer(callback, !inner.is_const(), form),
            None => callback,
        }
    }

    fn callable(&mut self, declaration: Cursor<'u>, written: &Written<'u>) -> ClassId {
        let types = written.signature.params();
        let source = written.spelled_at.unwrap_or(declaration);
        let mut declared = source.children();
        declared.retain(|c| c.kind() == CXCursor_ParmDecl && !source.arguments().contains(c));
        // Those of a callback that it returns come first.
        let declared = declared.len().checked_sub(types.len()).map(|extra| &declared[extra..]);
        let names = (0..types.len()).map(|i| declared.map_or(String::new(), |all| all[i].name()));
        let names = names.collect_vec();
        let is_visible = |typedef: &Cursor| self.own.contains(*typedef) && typedef.is_public();
        let typedef = written.typedef.filter(is_visible);
        let typedef = typedef.and_then(|typedef| Some((typedef, self.scope_of(typedef)?)));
        let identity = typedef.map(|(typedef, _)| Identity::Typedef(typedef.canonical()));
        let identity = identity.unwrap_or_else(|| {
            let signature = written.signature.canonical().spelling();
            let names = if signature.contains('*') { names.clone() } else { Vec::new() };
            Identity::Signature(format!("{signature} {}", written.is_pointer), names)
        });
        if let Some(known) = self.callables.get(&identity) {
            return *known;
        }
        let param = |(index, (ty, name)): (usize, (sys::Type<'u>, String))| {
            let own = declared.map_or(source, |all| all[index]);
            Param::new(name, self.param_type(own, ty), spelling(ty))
        };
        let params = types.into_iter().zip(names).enumerate().map(param).collect();
        let result = self.declared_type(source, written.signature.result());
        let decl = match typedef {
            Some((typedef, scope)) => self.decl(typedef, scope),
            None => Decl::new(name_by_signature(written), Scope::Root, self.place(declaration)),
        };
        let id = self.add_callable(decl, written, (params, result), typedef.is_some());
        self.callables.insert(identity, id);
        id
    }

    fn add_callable(
        &mut self,
        mut decl: Decl,
        written: &Written,
        (params, result): (Vec<Param>, Type),
        is_named: bool,
    ) -> ClassId {
        // The shim declares it, since a declarator can't stand where a type's name does.
        decl.spelling = format!("bw_callback_{}", self.callables.len() + 1);
        if written.signature.is_variadic() {
            decl.reject(Skip::new("it takes C's variadic arguments, whose types can't be checked"));
        }
        let traits = Traits {
            size: Some(size_of::<usize>() as u64),
            destructible: true,
            trivially_destructible: written.is_pointer,
            ..Traits::default()
        };
        let place = decl.place.clone();
        let class = self.api.classes.alloc(Class::new(decl, traits));
        let method = Decl::new("call", Scope::Class(class), place);
        let is_noexcept = written.signature.canonical().spelling().ends_with("noexcept");
        let call = self.api.functions.alloc(Function {
            receiver: Some(Receiver { class, mutable: false }),
            result_spelling: spelling(written.signature.result()),
            throws: if self.is_cpp() && !is_noexcept { Throws::Anything } else { Throws::Never },
            implicit: true,
            ..Function::new(method, Callee::Invoke, params, result)
        });
        self.api.classes[class].callable =
            Some(Callable { call, is_pointer: written.is_pointer, is_named });
        class
    }
}
