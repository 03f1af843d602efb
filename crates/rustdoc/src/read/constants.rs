//! Constants and statics.

use bindwright_model::{Constant, Decl, Kind, Scalar, Skip, Type, Value, Variable};
use rustdoc_types::Static;

use super::Reader;
use crate::ty::{Bindings, Ty};

impl Reader<'_> {
    pub(super) fn constant(&mut self, decl: Decl, ty: &Ty) {
        let (stored, path) = (self.stored(ty), &decl.spelling);
        let value = match stored {
            _ if !decl.is_bound() => None,
            Type::Scalar(Scalar::Bool) => self.oracle.integer(path).map(|n| Value::Bool(n != 0)),
            Type::Scalar(scalar) if scalar.is_float() => self.oracle.float(path).map(Value::Float),
            Type::Scalar(_) | Type::Enum(_) => self.oracle.integer(path).map(Value::Integer),
            Type::StringView => self.oracle.text(path).map(Value::Text),
            _ => {
                let reason = format!("it (`{ty}`) is not a number, a text or a fieldless enum");
                return self.unbound(decl, Kind::Constant, reason);
            }
        };
        let of_enum = if let Type::Enum(id) = stored { Some(id) } else { None };
        let is_listed = |value: &Value| {
            of_enum.map(|id| &self.api.enums[id]).is_none_or(|of| {
                let mut values = of.enumerators.iter().map(|case| Value::Integer(case.value));
                of.decl.is_bound() && values.any(|listed| listed == *value)
            })
        };
        match value.filter(is_listed) {
            Some(value) => _ = self.api.constants.alloc(Constant { decl, value, ty: stored }),
            None => self.unbound(decl, Kind::Constant, "the compiler gives no public value for it"),
        }
    }

    pub(super) fn global(&mut self, mut decl: Decl, source: &Static) {
        if source.is_mutable || source.is_unsafe {
            decl.reject(Skip::new("only unsafe code can read it"));
        }
        let ty = self.resolve(&source.type_, &Bindings::new());
        let variable = Variable::new(decl, self.stored(&ty), ty.to_string(), false);
        self.api.variables.alloc(Variable { mutable: false, ..variable });
    }
}
