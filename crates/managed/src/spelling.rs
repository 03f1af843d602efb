//! How a host refers to types from one place in its code.

use bindwright_model::{ClassId, Item};

use crate::{Datum, Path, Surface};

pub trait Spell {
    /// The hidden class, inside an abstract one, of the library's own objects.
    const PROXY: &'static str;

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

    /// The class that wraps the library's own objects of one.
    fn concrete(&self, class: ClassId) -> String {
        let own = self.class(class);
        if self.surface().class(class).is_abstract() {
            format!("{own}.{}", Self::PROXY)
        } else {
            own
        }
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
