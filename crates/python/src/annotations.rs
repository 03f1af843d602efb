//! Type annotations, for stubs and for the signatures that errors show.

use std::cell::RefCell;
use std::collections::BTreeSet;

use bindwright_model::{ClassId, Item, Language, Scalar, Scope};
use bindwright_plan::{
    AliasTarget, Arg, Binding, Buffer, Call, Cell, Element, Given, Input, Output, Property, Reply,
};
use itertools::Itertools;

use crate::names::Naming;

/// Spells types as they must be inside one scope.
pub(crate) struct Annotator<'a> {
    names: &'a Naming<'a>,
    /// Where the annotations go. With none they are only read, so every name can be short.
    scope: Option<Scope>,
    /// Whether to take every name as hidden.
    in_full: bool,
    /// The modules that the annotations so far refer to.
    imports: &'a RefCell<BTreeSet<String>>,
}

/// What a stub calls a module that it imports.
pub(crate) fn import_alias(module: &str) -> String {
    format!("_m_{}", module.replace('_', "_1").replace('.', "_"))
}

impl<'a> Annotator<'a> {
    pub fn new(
        names: &'a Naming,
        scope: Option<Scope>,
        imports: &'a RefCell<BTreeSet<String>>,
    ) -> Self {
        Self { names, scope, in_full: false, imports }
    }

    pub fn in_full(&self) -> Self {
        Self { in_full: true, ..*self }
    }

    fn declares(&self, scope: Scope, name: &str) -> bool {
        self.in_full || self.names.scopes[&scope].declared.contains(name)
    }

    /// A built-in name, which the library may have declared too.
    pub fn builtin(&self, name: &str) -> String {
        let plan = self.names.plan;
        let outer = |scope: &Scope| match scope {
            Scope::Class(id) => Some(plan.host_scope(plan.api.classes[*id].decl.scope)),
            _ => None,
        };
        let hidden =
            std::iter::successors(self.scope, outer).any(|scope| self.declares(scope, name));
        if hidden { format!("_builtins.{name}") } else { name.to_owned() }
    }

    /// A name from a module that every stub imports.
    fn imported(&self, module: &str, name: &str) -> String {
        if self.scope.is_some() { format!("{module}.{name}") } else { name.to_owned() }
    }

    pub fn item(&self, item: Item) -> String {
        let path = self.names.path(item);
        let Some(scope) = self.scope else { return path.within.clone() };
        let first = path.within.split('.').next().unwrap_or("");
        let hidden =
            (self.in_full || matches!(scope, Scope::Class(_))) && self.declares(scope, first);
        if path.module == self.names.scopes[&scope].path.module && !hidden {
            return path.within.clone();
        }
        self.imports.borrow_mut().insert(path.module.clone());
        format!("{}.{}", import_alias(&path.module), path.within)
    }

    fn class(&self, class: ClassId) -> String {
        self.item(Item::Class(class))
    }

    pub fn scalar(&self, scalar: Scalar) -> String {
        self.alias(AliasTarget::Scalar(scalar))
    }

    pub fn alias(&self, target: AliasTarget) -> String {
        match target {
            AliasTarget::Item(Item::Class(id)) if self.names.plan.callables.contains_key(&id) => {
                self.callable(id)
            }
            AliasTarget::Item(item) => self.item(item),
            _ => self.builtin(alias_builtin(target)),
        }
    }

    fn text(&self, bytes: bool) -> String {
        self.builtin(if bytes { "bytes" } else { "str" })
    }

    fn element(&self, element: Element) -> String {
        match element {
            Element::Char | Element::Byte => self.text(element == Element::Byte),
            Element::Scalar(scalar) => self.scalar(scalar),
            Element::Struct(class) => self.class(class),
        }
    }

    fn cell(&self, cell: Cell) -> String {
        match cell {
            Cell::Scalar(scalar) => self.scalar(scalar),
            Cell::Enum(id) => self.item(Item::Enum(id)),
            Cell::Address => format!("{} | None", self.builtin("int")),
            Cell::Text { bytes } => self.text(bytes),
            Cell::CString { bytes, .. } => format!("{} | None", self.text(bytes)),
            Cell::Object(object, _) => format!("{} | None", self.class(object.class)),
        }
    }

    fn buffer(&self, Buffer { element, mutable, .. }: &Buffer) -> Vec<String> {
        let any = self.imported("_extensions", "Buffer");
        let sequence =
            if *mutable { self.builtin("list") } else { self.imported("_abc", "Sequence") };
        let of = self.element(*element);
        match element {
            Element::Char if !mutable => vec![of, any],
            Element::Char | Element::Byte => vec![any],
            Element::Scalar(_) => vec![format!("{sequence}[{of}]"), any],
            Element::Struct(_) => vec![format!("{sequence}[{of}]"), of],
        }
    }

    fn alternatives(&self, input: &Input, converting: bool) -> Vec<String> {
        let plan = self.names.plan;
        match input {
            Input::Scalar(scalar, _) | Input::LengthOf(_, scalar) => vec![self.scalar(*scalar)],
            Input::Enum(id, _) if plan.api.language == Language::C => {
                vec![self.item(Item::Enum(*id)), self.builtin("int")]
            }
            Input::Enum(id, _) => vec![self.item(Item::Enum(*id))],
            Input::Text(_) => vec![self.text(false), self.text(true)],
            Input::Buffer(buffer) => self.buffer(buffer),
            Input::Object { object, convertible } => {
                let conversions = plan.classes[&object.class].conversions.iter();
                let firsts = conversions.filter_map(|id| plan.calls[id].given().next());
                let sources = firsts.filter(|_| *convertible && converting);
                let sources = sources.flat_map(|(_, arg)| self.alternatives(&arg.input, false));
                [self.class(object.class)].into_iter().chain(sources).collect()
            }
            Input::Variant(id) => vec![self.item(Item::Variant(*id))],
            Input::Address | Input::EndOf(_) => vec![self.builtin("int")],
            Input::Cell(cell) => {
                vec![format!("{}[{}]", self.imported("_native", "Ref"), self.cell(*cell))]
            }
            Input::Callback(class) => vec![self.callable(*class)],
            Input::Texts(_) => vec![self.texts()],
            Input::Null | Input::DataFor(_) | Input::UserData => Vec::new(),
        }
    }

    fn texts(&self) -> String {
        format!("{}[{} | None]", self.builtin("list"), self.text(false))
    }

    fn function(&self, params: impl Iterator<Item = String>, result: String) -> String {
        format!("{}[[{}], {result}]", self.imported("_abc", "Callable"), params.format(", "))
    }

    /// One that the library gives.
    fn native_callable(&self, class: ClassId) -> String {
        let call = &self.names.plan.callables[&class].call;
        self.function(call.given().map(|(_, arg)| self.arg(arg)), self.results(call))
    }

    /// One that the library calls, if it ever does.
    fn callable(&self, class: ClassId) -> String {
        let plan = self.names.plan;
        let call = &plan.callables[&class].call;
        let Some(upcall) = plan.upcalls.get(&call.function) else {
            return self.native_callable(class);
        };
        let param = |(given, arg): (&Given, &Arg)| {
            let ty = match *given {
                Given::Nothing => return None,
                Given::Number(ref output) => return Some(self.output(output)),
                Given::Elements { element: Element::Char | Element::Byte, mutable: true } => {
                    self.builtin("bytearray")
                }
                Given::Elements { element, .. } => {
                    self.output(&Output::Slice { element, nullable: false })
                }
                Given::Texts => self.texts(),
                Given::Object(object, _) => self.class(object.class),
                Given::Callback(class) => self.native_callable(class),
                Given::Cell(_) | Given::TextCell { .. } => return Some(self.arg(arg)),
            };
            Some(if arg.nullable { ty + " | None" } else { ty })
        };
        let result = match upcall.reply {
            Reply::Void => self.builtin("object"),
            _ => self.output(&call.output),
        };
        self.function(upcall.given.iter().zip(&call.args).filter_map(param), result)
    }

    pub fn arg(&self, arg: &Arg) -> String {
        let none = arg.nullable.then(|| "None".to_owned());
        self.alternatives(&arg.input, true).into_iter().chain(none).unique().join(" | ")
    }

    pub fn output(&self, output: &Output) -> String {
        let (ty, nullable) = match *output {
            Output::Void => ("None".into(), false),
            Output::Scalar(scalar) => (self.scalar(scalar), false),
            Output::Enum(id) => (self.item(Item::Enum(id)), false),
            Output::Address => (self.builtin("int"), true),
            Output::Slice { element: element @ (Element::Char | Element::Byte), nullable } => {
                (self.element(element), nullable)
            }
            Output::Slice { element, nullable } => {
                (format!("{}[{}]", self.builtin("list"), self.element(element)), nullable)
            }
            Output::Object { object, nullable, .. } => (self.class(object.class), nullable),
            Output::Callback(class) => (self.native_callable(class), true),
            Output::Variant(id) => (self.item(Item::Variant(id)), false),
            Output::Cell { scalar, nullable, .. } => {
                (format!("{}[{}]", self.imported("_native", "Ref"), self.scalar(scalar)), nullable)
            }
        };
        if nullable { ty + " | None" } else { ty }
    }

    /// The function's own result, and then each `out` argument.
    fn results(&self, call: &Call) -> String {
        let own = (call.output != Output::Void).then(|| self.output(&call.output));
        let outs = call.args.iter().filter_map(|arg| match arg.input {
            Input::Cell(cell) if arg.out => Some(self.cell(cell)),
            _ => None,
        });
        match &own.into_iter().chain(outs).collect_vec()[..] {
            [] => "None".into(),
            [only] => only.clone(),
            all => format!("{}[{}]", self.builtin("tuple"), all.join(", ")),
        }
    }

    /// The parameters that a caller writes, each as a name, a type and whether it may be left out.
    pub fn params(&self, call: &Call, binding: Binding) -> Vec<(String, String, bool)> {
        let plan = self.names.plan;
        let made = plan.api.functions[call.function].result.object_class();
        let fields =
            made.filter(|_| binding == Binding::Constructor).map(|class| plan.initializers(class));
        if let Some(fields) = fields.filter(|fields| !fields.is_empty()) {
            let field =
                |p: &Property| (self.names.field(p.variable).to_owned(), self.assigned(p), true);
            return fields.into_iter().map(field).collect();
        }
        let names = self.names.params(call);
        let is_self = binding == Binding::Method && call.receiver.is_none();
        let given = call.given().skip(usize::from(is_self));
        given.map(|(i, arg)| (names[i].clone(), self.arg(arg), arg.omitted.is_some())).collect()
    }

    /// `(a: int, b: int = ...) -> int`. In a stub, methods and constructors start with `self`.
    pub fn signature(&self, call: &Call, binding: Binding) -> String {
        let own = (binding != Binding::Static && self.scope.is_some()).then(|| "self".to_owned());
        let params = self.params(call, binding).into_iter().map(|(name, ty, optional)| {
            format!("{name}: {ty}{}", if optional { " = ..." } else { "" })
        });
        let params = own.into_iter().chain(params).join(", ");
        match binding {
            Binding::Constructor if self.scope.is_none() => format!("({params})"),
            Binding::Constructor => format!("({params}) -> None"),
            _ => format!("({params}) -> {}", self.results(call)),
        }
    }

    pub fn property(&self, property: &Property) -> String {
        let element = self.output(&self.names.plan.calls[&property.getter].output);
        let array = self.imported("_native", "Array");
        property.dimensions.iter().fold(element, |inner, _| format!("{array}[{inner}]"))
    }

    /// What a property takes.
    pub fn assigned(&self, property: &Property) -> String {
        let setter = property.setter.map(|id| &self.names.plan.calls[&id]);
        let element =
            setter.and_then(|call| call.args.last()).map_or_else(String::new, |arg| self.arg(arg));
        let sequence = self.imported("_abc", "Sequence");
        let nested =
            property.dimensions.iter().fold(element, |inner, _| format!("{sequence}[{inner}]"));
        if property.dimensions.is_empty() {
            nested
        } else {
            format!("{nested} | {}", self.property(property))
        }
    }
}

/// The built-in type that stands for anything but a declared one.
pub(crate) fn alias_builtin(target: AliasTarget) -> &'static str {
    match target {
        AliasTarget::Scalar(Scalar::Bool) => "bool",
        AliasTarget::Scalar(Scalar::Char) | AliasTarget::Text => "str",
        AliasTarget::Scalar(Scalar::F32 | Scalar::F64) => "float",
        _ => "int",
    }
}
