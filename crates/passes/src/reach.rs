//! What an object of each class can point at, by its fields.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use bindwright_model::{Api, ClassId, Pointer, Stored, Type};

#[derive(Default)]
pub(crate) struct Contents {
    pub classes: HashSet<ClassId>,
    pub pointers: HashSet<Pointer>,
    /// The classes of which it has a vector.
    pub elements: HashSet<ClassId>,
    /// Whether some of it can't be seen into.
    pub opaque: bool,
    pub has_smart_pointers: bool,
    pub has_function_pointers: bool,
}

impl Contents {
    pub fn has_pointers(&self) -> bool {
        self.opaque || self.has_function_pointers || !self.pointers.is_empty()
    }

    /// The classes that it has pointers to.
    pub fn targets(&self) -> impl Iterator<Item = ClassId> {
        self.pointers.iter().filter_map(|pointer| match *pointer.to {
            Type::Class(class) => Some(class),
            _ => None,
        })
    }
}

/// Remembers its answers, so the classes' fields must not change while it is in use.
#[derive(Default)]
pub(crate) struct Reach {
    known: RefCell<HashMap<(ClassId, bool), Rc<Contents>>>,
}

impl Reach {
    /// What lies in the object itself, and in those that it owns.
    pub fn within(&self, api: &Api, class: ClassId) -> Rc<Contents> {
        self.contents(api, class, false)
    }

    /// The same for everything that its pointers lead to as well.
    pub fn beyond(&self, api: &Api, class: ClassId) -> Rc<Contents> {
        self.contents(api, class, true)
    }

    fn contents(&self, api: &Api, class: ClassId, follow: bool) -> Rc<Contents> {
        let mut known = self.known.borrow_mut();
        known.entry((class, follow)).or_insert_with(|| search(api, class, follow).into()).clone()
    }
}

fn search(api: &Api, start: ClassId, follow: bool) -> Contents {
    let mut contents = Contents::default();
    let mut pending = VecDeque::from([(start, true)]);
    while let Some((id, inside)) = pending.pop_back() {
        if !contents.classes.insert(id) {
            continue;
        }
        let class = &api.classes[id];
        contents.opaque |= class.traits.size.is_none();
        for stored in &class.stores {
            match stored {
                Stored::Object(inner) => pending.push_back((*inner, inside)),
                Stored::Elements(inner) => contents.elements.extend([*inner]),
                Stored::SmartPointer => contents.has_smart_pointers = true,
                Stored::Function => contents.has_function_pointers = true,
                // An allocator's `void*` somewhere beyond says nothing of this object.
                Stored::Opaque => contents.opaque |= inside,
                Stored::Pointer(pointer) => {
                    if let (Type::Class(target), true) = (&*pointer.to, follow) {
                        pending.push_front((*target, false));
                    }
                    contents.pointers.insert(pointer.clone());
                }
            }
        }
    }
    contents
}
