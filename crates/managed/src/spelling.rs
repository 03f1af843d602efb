//! How a host refers to types from one place in its code.

use bindwright_model::{ClassId, Item};

use crate::{Datum, Path, Surface};

pub trait Spell {
    fn surface(&self) -> &Surface<'_>;

    /// Qualified as far as it must be here.
    fn path(&self, path: &Path) -> String;

    /// The host's own type for a scalar or an address.
    fn primitive(datum: Datum) -> Option<&'static str>;

    fn item(&self, item: Item) -> String {
        self.path(self.surface().path(item))
    }

    fn class(&self, class: ClassId) -> String {
        self.item(Item::Class(class))
    }

    /// A type that the bindings add to the module.
    fn extra(&self, name: &str) -> String {
        self.path(&Path::default().with_type(self.surface().extra(name)))
    }

    fn datum(&self, datum: Datum) -> String {
        match datum {
            Datum::Enum(id) => self.item(Item::Enum(id)),
            Datum::Value(class) => self.class(class),
            _ => Self::primitive(datum).unwrap_or_default().into(),
        }
    }
}
