//! Lowers the source's types, read through their function's contract, to wire shapes.

use bindwright_model::{
    Api, Borrow, Bound, Callee, ClassId, Function, Indirection, Item, Pointer, ResultLength, Role,
    Scalar, Skip, Slot, Type, Variant, VariantId,
};
use indexmap::IndexMap;

use crate::{Buffer, Cell, Element, Field, Input, Object, Output, Ownership, TextForm, callables};

/// One parameter or result on its way down.
struct Lowering<'a> {
    api: &'a Api,
    function: &'a Function,
    slot: Slot,
}

pub(crate) fn input(api: &Api, function: &Function, index: usize) -> Result<Input, Skip> {
    let param = &function.params[index];
    let lowering = Lowering { api, function, slot: Slot::Param(index) };
    let lowered = usable(api, &param.ty).map_err(|why| lowering.refuse(&why));
    let lowered = lowered.and_then(|()| match (&param.role, &param.ty) {
        (Role::Buffer(extent), Type::Pointer(pointer)) => Ok(Input::Buffer(Buffer {
            element: match &*pointer.to {
                Type::Array(element, _) if !pointer.is_raw() => lowering.element(element)?,
                element => lowering.element(element)?,
            },
            mutable: pointer.mutable,
            extent: extent.clone(),
        })),
        (Role::LengthOf(buffer), Type::Scalar(scalar)) => Ok(Input::LengthOf(*buffer, *scalar)),
        (Role::EndOf(buffer), _) => Ok(Input::EndOf(*buffer)),
        (Role::DataFor(callback), _) => Ok(Input::DataFor(*callback)),
        (Role::UserData, _) => Ok(Input::UserData),
        (Role::Texts(count), _) => Ok(Input::Texts(*count)),
        (_, Type::Pointer(pointer)) => lowering.pointer_input(pointer),
        (_, ty) => lowering.value_input(ty),
    });
    let can_be_null = param.ty.as_raw_pointer().is_some() || param.ty.as_callback().is_some();
    match lowered {
        Err(_) if param.is_optional && param.role == Role::Plain => Ok(Input::Null),
        Err(skip) if skip.hint.is_none() && can_be_null => {
            let is_field = function.accessed().is_some();
            let hint = format!("nullable = [{}]", function.hint_name(lowering.slot));
            Err(if is_field { skip } else { skip.with_hint(hint) })
        }
        other => other,
    }
}

pub(crate) fn output(api: &Api, function: &Function) -> Result<Output, Skip> {
    let lowering = Lowering { api, function, slot: Slot::Result };
    usable(api, &function.result).map_err(|why| lowering.refuse(&why))?;
    if function.result.object_class().is_some_and(|class| api.classes[class].exception.is_some()) {
        return Err(lowering.refuse("an exception, which only a throw can hand over"));
    }
    match &function.result {
        Type::Pointer(pointer) => lowering.pointer_output(pointer),
        ty => lowering.value_output(ty),
    }
}

/// Checks that everything a type names is bound. The error completes "it is ...".
pub(crate) fn usable(api: &Api, ty: &Type) -> Result<(), String> {
    let item = match ty.innermost() {
        Type::Unsupported(what) => return Err(what.clone()),
        Type::Class(id) | Type::Unique(id) | Type::Shared { class: id, .. } => Item::Class(*id),
        Type::Callback(id) => {
            let skip = api.classes[*id].decl.skip.as_ref();
            return skip.map_or(Ok(()), |skip| Err(format!("a callback, and {}", skip.reason)));
        }
        Type::Enum(id) => Item::Enum(*id),
        Type::Variant(id) => Item::Variant(*id),
        _ => return Ok(()),
    };
    if api.decl(item).is_bound() {
        Ok(())
    } else {
        Err(format!("of the skipped type `{}`", api.qualified(item)))
    }
}

impl Lowering<'_> {
    fn refuse(&self, what: &str) -> Skip {
        let spelling = match self.slot {
            Slot::Param(index) => &self.function.params[index].spelling,
            _ => &self.function.result_spelling,
        };
        Skip::new(match self.function.accessed() {
            Some(_) => format!("it (`{spelling}`) is {what}"),
            None => format!("{} (`{spelling}`) is {what}", self.function.describe(self.slot)),
        })
    }

    fn without_length(&self) -> Skip {
        let skip = self.refuse("a pointer to an unknown number of elements");
        if self.function.accessed().is_some() {
            return skip;
        }
        let name = self.function.hint_name(self.slot);
        let has_integer = self.function.params.iter().any(|p| p.ty.as_integer().is_some());
        let length = if has_integer { "PARAMETER" } else { "[NUMBER]" };
        skip.with_hint(format!("length = {{ {} = \"{length}\" }}", name.trim_matches('"')))
    }

    fn is_bytes(&self) -> bool {
        self.function.contract.bytes.contains(&self.slot)
    }

    fn text(&self, nullable: bool) -> Output {
        let element = if self.is_bytes() { Element::Byte } else { Element::Char };
        Output::Slice { element, nullable }
    }

    fn element(&self, ty: &Type) -> Result<Element, Skip> {
        match ty {
            Type::Scalar(Scalar::Char) if !self.is_bytes() => Ok(Element::Char),
            _ if ty.is_byte() => Ok(Element::Byte),
            Type::Scalar(scalar) => Ok(Element::Scalar(*scalar)),
            Type::Class(class) if self.api.classes[*class].is_plain => Ok(Element::Struct(*class)),
            _ => Err(self.refuse("an array of something other than numbers or plain structs")),
        }
    }

    fn owned(&self, class: ClassId) -> Result<Object, Skip> {
        if self.api.classes[class].can_be_owned() {
            Ok(Object { class, mutable: true })
        } else {
            Err(self.refuse("an object that its owner could not destroy"))
        }
    }

    /// Checks that an object can be built in, or copied from, the host's memory.
    fn by_value(&self, class: ClassId) -> Result<Object, Skip> {
        if self.api.classes[class].is_handle {
            return Err(self.refuse("a copy of a handle, which only the library may lay out"));
        }
        self.owned(class)
    }

    fn value_input(&self, ty: &Type) -> Result<Input, Skip> {
        let bits = match self.function.callee {
            Callee::Write(variable) => self.api.variables[variable].bits,
            _ => None,
        };
        Ok(match ty {
            Type::Scalar(scalar) => Input::Scalar(*scalar, bits),
            Type::Enum(id) => Input::Enum(*id, bits),
            Type::String | Type::StringView => Input::Text(TextForm::Slice),
            Type::Array(of, length) if **of == Type::Scalar(Scalar::Char) => {
                Input::Text(TextForm::Bounded(*length))
            }
            Type::Variant(id) => Input::Variant(*id),
            Type::Class(class) if !self.api.classes[*class].traits.copyable => {
                return Err(self.refuse("a copy of an object that can't be copied"));
            }
            Type::Class(class) => {
                let object = Object { mutable: false, ..self.by_value(*class)? };
                Input::Object { object, convertible: true }
            }
            Type::Unique(class) => {
                Input::Object { object: self.owned(*class)?, convertible: false }
            }
            &Type::Shared { class, mutable } => {
                Input::Object { object: Object { class, mutable }, convertible: false }
            }
            Type::Callback(class) => {
                callables::can_be_taken(self.api, *class).map_err(|why| self.refuse(&why))?;
                Input::Callback(*class)
            }
            _ => return Err(self.refuse("not something that a host can pass")),
        })
    }

    fn pointer_input(&self, pointer: &Pointer) -> Result<Input, Skip> {
        let Pointer { to, mutable, form } = pointer;
        let kept = self.function.contract.keeps(self.slot);
        let is_value = *form == Indirection::RvalueReference || !mutable && !pointer.is_raw();
        Ok(match &**to {
            _ if matches!(form, Indirection::Decayed(None)) && !self.is_text(pointer) => {
                return Err(self.without_length());
            }
            Type::Class(class) => {
                let object = Object { class: *class, mutable: *mutable };
                Input::Object { object, convertible: is_value }
            }
            Type::String if kept && !mutable => Input::Text(TextForm::Stored),
            Type::Scalar(_) | Type::Enum(_) if kept && is_value => {
                return Err(self.refuse("a reference to a temporary, which the callee stores"));
            }
            Type::Unique(_) | Type::Shared { .. }
                if !is_value || matches!(**to, Type::Unique(_)) && !mutable =>
            {
                return Err(self.refuse("a reference to a smart pointer, which no host has"));
            }
            Type::Pointer(inner) if is_value => self.pointer_input(inner)?,
            ty if is_value => self.value_input(ty)?,
            Type::String if !mutable => Input::Text(TextForm::Slice),
            Type::Void => Input::Address,
            _ if self.is_text(pointer) => Input::Text(TextForm::CString),
            ty if !mutable || pointer.is_raw() && ty.is_byte() => {
                return Err(self.without_length());
            }
            ty => {
                let cell = self.cell(ty)?;
                if kept && !matches!(cell, Cell::Scalar(_) | Cell::Enum(_)) {
                    let skip = self.refuse("stored by the callee, and only a number can stay live");
                    return Err(skip.with_hint("keeps = []"));
                }
                Input::Cell(cell)
            }
        })
    }

    fn is_text(&self, pointer: &Pointer) -> bool {
        let is_char = *pointer.to == Type::Scalar(Scalar::Char);
        // A callback's `char*` is nearly always text that only lacks its `const`.
        let is_read = !pointer.mutable
            || is_char && pointer.is_raw() && self.function.callee == Callee::Invoke;
        is_read && (is_char || pointer.to.is_byte() && self.is_bytes())
    }

    fn cell(&self, ty: &Type) -> Result<Cell, Skip> {
        let bytes = self.is_bytes();
        Ok(match (ty, ty.as_pointer().map(|inner| (&*inner.to, inner.mutable))) {
            (Type::Scalar(scalar), _) => Cell::Scalar(*scalar),
            (Type::Enum(id), _) => Cell::Enum(*id),
            (Type::String, _) => Cell::Text { bytes },
            (_, Some((Type::Scalar(Scalar::Char), mutable))) => {
                Cell::CString { bytes, mutable, bound: self.bound() }
            }
            (_, Some((Type::Void, _))) => Cell::Address,
            (_, Some((Type::Class(class), mutable))) => {
                Cell::Object(Object { class: *class, mutable }, self.pointer_ownership(*class)?)
            }
            _ => return Err(self.refuse("a pointer to something that no cell can hold")),
        })
    }

    fn bound(&self) -> Option<Bound> {
        let Slot::Param(index) = self.slot else { return None };
        if let Role::Bounded(bound) = self.function.params[index].role { Some(bound) } else { None }
    }

    fn borrow(&self) -> Option<Borrow> {
        self.function.contract.borrows.iter().find(|borrow| borrow.result == self.slot).copied()
    }

    fn pointer_ownership(&self, class: ClassId) -> Result<Ownership, Skip> {
        if self.function.contract.owned.contains(&self.slot) {
            self.owned(class).map(|_| Ownership::Owned)
        } else {
            Ok(Ownership::Borrowed(self.borrow()))
        }
    }

    fn value_output(&self, ty: &Type) -> Result<Output, Skip> {
        let object = |object, ownership, nullable| Output::Object { object, ownership, nullable };
        Ok(match ty {
            Type::Void => Output::Void,
            Type::Scalar(scalar) => Output::Scalar(*scalar),
            Type::Enum(id) => Output::Enum(*id),
            Type::String | Type::StringView => self.text(false),
            Type::Array(of, _) if **of == Type::Scalar(Scalar::Char) => self.text(false),
            Type::Variant(id) => Output::Variant(*id),
            // A subclass can destroy what nothing else can.
            &Type::Class(class)
                if self.function.is_constructor()
                    && self.api.classes[class].traits.has_protected_destructor =>
            {
                object(Object { class, mutable: true }, Ownership::Value(None), false)
            }
            Type::Class(id) => object(self.by_value(*id)?, Ownership::Value(self.borrow()), false),
            Type::Unique(id) => object(self.owned(*id)?, Ownership::Owned, true),
            &Type::Shared { class, mutable } => {
                object(Object { class, mutable }, Ownership::Shared, true)
            }
            Type::Callback(class) => {
                callables::can_be_given(self.api, *class).map_err(|why| self.refuse(&why))?;
                Output::Callback(*class)
            }
            _ => return Err(self.refuse("not something that a host can receive")),
        })
    }

    fn pointer_output(&self, pointer: &Pointer) -> Result<Output, Skip> {
        let Pointer { to, mutable, .. } = pointer;
        let (mutable, nullable) = (*mutable, pointer.is_raw());
        let is_field = self.function.accessed().is_some();
        match self.function.contract.result_length {
            Some(ResultLength::Nul) => return Ok(self.text(true)),
            Some(_) => return Ok(Output::Slice { element: self.element(to)?, nullable }),
            None => {}
        }
        Ok(match &**to {
            // A later change to plain data should not show through an earlier result.
            Type::Class(class)
                if self.api.classes[*class].is_plain && !mutable && !nullable && !is_field =>
            {
                self.value_output(to)?
            }
            Type::Class(class) => Output::Object {
                object: Object { class: *class, mutable },
                ownership: self.pointer_ownership(*class)?,
                nullable,
            },
            Type::String => self.text(nullable),
            Type::Void => Output::Address,
            // What a field points at has no known length or lifetime.
            Type::Scalar(_) if nullable && is_field => Output::Address,
            ty if nullable && ty.is_byte() => return Err(self.without_length()),
            Type::Scalar(scalar) if mutable || nullable => {
                Output::Cell { scalar: *scalar, mutable, borrow: self.borrow(), nullable }
            }
            Type::Pointer(inner) if !nullable && !mutable => self.pointer_output(inner)?,
            ty @ (Type::Scalar(_) | Type::Enum(_) | Type::StringView) if !nullable => {
                self.value_output(ty)?
            }
            ty @ (Type::Shared { .. } | Type::Callback(_)) if !nullable => self.value_output(ty)?,
            _ => return Err(self.refuse("a pointer to something that no cell can hold")),
        })
    }
}

/// Lowers the fields of each case.
pub(crate) fn cases(api: &Api, variant: &Variant) -> Result<Vec<Vec<Field>>, Skip> {
    let field = |(name, ty): &(String, Type)| {
        let refuse = |what: &str| Skip::new(format!("its field `{name}` is {what}"));
        usable(api, ty).map_err(|why| refuse(&why))?;
        let (input, output) = match *ty {
            Type::Scalar(scalar) => (Input::Scalar(scalar, None), Output::Scalar(scalar)),
            Type::Enum(id) => (Input::Enum(id, None), Output::Enum(id)),
            Type::Variant(id) => (Input::Variant(id), Output::Variant(id)),
            Type::String => (
                Input::Text(TextForm::Slice),
                Output::Slice { element: Element::Char, nullable: false },
            ),
            Type::Class(class)
                if api.classes[class].traits.copyable && api.classes[class].exception.is_none() =>
            {
                let object = Object { class, mutable: true };
                (
                    Input::Object {
                        object: Object { mutable: false, ..object },
                        convertible: false,
                    },
                    Output::Object { object, ownership: Ownership::Owned, nullable: false },
                )
            }
            _ => return Err(refuse("not something that can be copied across")),
        };
        Ok(Field { input, output })
    };
    variant.cases.iter().map(|case| case.fields.iter().map(field).collect()).collect()
}

/// Lowers every bound variant, each after those that it contains.
pub(crate) fn variants(api: &Api) -> IndexMap<VariantId, Vec<Vec<Field>>> {
    fn visit(api: &Api, id: VariantId, done: &mut IndexMap<VariantId, Vec<Vec<Field>>>) {
        let variant = &api.variants[id];
        if done.contains_key(&id) || !variant.decl.is_bound() {
            return;
        }
        let Ok(cases) = cases(api, variant) else { return };
        for field in cases.iter().flatten() {
            if let Output::Variant(inner) = field.output {
                visit(api, inner, done);
            }
        }
        done.insert(id, cases);
    }
    let mut done = IndexMap::new();
    api.variants.iter().for_each(|(id, _)| visit(api, id, &mut done));
    done
}
