//! How functions are named for what they do to an object.

use std::collections::HashMap;

use bindwright_model::{Api, Callee, ClassId, Function, Scope, Type};
use itertools::Itertools;

use crate::words::{Words, listed};

/// Verbs that end an object, from the most final to the least.
pub(crate) const DESTROY: [&str; 3] = [
    "destroy delete free unref dealloc",
    "close release finalize finalise dispose",
    "finish cleanup end done",
];
pub(crate) const REMOVE: &str = "remove erase";
pub(crate) const CREATE: &str = "new create make alloc allocate build";
/// Verbs that make an object which stands on its own, whatever it is made from.
pub(crate) const ACQUIRE: &str = "open init initialize prepare compile connect parse load";
pub(crate) const COPY: &str = "copy dup duplicate clone";
/// Words after which a verb is only mentioned: `can_delete`, `set_close_handler`.
const MENTION: &str = "is has can get set find on should add count was will register needs";

/// A function's name, split at its verb.
pub(crate) struct Action {
    pub verb: String,
    pub before: Words,
    pub after: Words,
}

impl Action {
    pub fn find(function: &Function, verbs: &str) -> Option<Self> {
        let mut words = Words::of(&function.decl.name);
        if function.c_linkage && !words.has(verbs) {
            // C runs a short prefix into the verb: `gzopen`, `pclose`.
            let first = words.first().trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
            let verb = verbs.split(' ').find(|verb| verb.len() > 3 && first.ends_with(verb))?;
            let prefix =
                Some(&first[..first.len() - verb.len()]).filter(|prefix| prefix.len() <= 3)?;
            words.0.splice(..1, [prefix.to_owned(), verb.to_owned()]);
        }
        let at = words.position(verbs)?;
        let (before, after) = (Words(words.0[..at].to_vec()), Words(words.0[at + 1..].to_vec()));
        let verb = words.0[at].trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        // A library's prefix may be any word, as in `set_free(struct set *)`.
        let is_prefix = |index| index == 0 && is_about(function, before.first());
        let mentioned =
            before.iter().enumerate().any(|(i, word)| listed(MENTION, word) && !is_prefix(i));
        (!mentioned).then_some(Self { verb, before, after })
    }

    pub fn is(&self, verbs: &str) -> bool {
        listed(verbs, &self.verb)
    }

    /// All words but the verb.
    pub fn stem(&self) -> Vec<&str> {
        self.before.iter().chain(self.after.iter()).collect()
    }
}

/// Whether a free function's first parameter or result has this word in its type.
fn is_about(function: &Function, word: &str) -> bool {
    let types =
        function.params.iter().take(1).map(|p| &p.spelling).chain([&function.result_spelling]);
    is_free(function) && types.map(|ty| Words::of(ty)).any(|ty| ty.iter().any(|own| own == word))
}

/// What the library calls its classes, and itself.
pub(crate) struct Vocabulary {
    classes: HashMap<ClassId, Words>,
    /// The word that most free functions start with.
    prefix: Option<String>,
}

impl Vocabulary {
    pub fn new(api: &Api) -> Self {
        let mut classes: HashMap<ClassId, Words> = HashMap::new();
        let own = api.classes.iter().map(|(id, class)| (id, &class.decl.name));
        let aliased =
            api.aliases.values().filter_map(|a| Some((a.target.object_class()?, &a.decl.name)));
        for (id, name) in own.chain(aliased) {
            classes.entry(id).or_default().0.extend(Words::of(name).0);
        }
        let free = api.functions.values().filter(|f| is_free(f)).map(|f| Words::of(&f.decl.name));
        let counts =
            free.filter(|words| words.0.len() > 1).map(|words| words.first().to_owned()).counts();
        let total: usize = counts.values().sum();
        let prefix = counts
            .into_iter()
            .find(|(word, count)| *count > 1 && count * 2 > total && !listed(MENTION, word));
        Self { classes, prefix: prefix.map(|(word, _)| word) }
    }

    pub fn names(&self, class: ClassId, word: &str) -> bool {
        self.classes[&class].covers(word)
    }

    /// Whether an action's other words say no more than the class, the library and a version.
    pub fn is_only_about(&self, action: &Action, class: ClassId) -> bool {
        action.stem().into_iter().all(|word| {
            word.len() <= 2 || self.prefix.as_deref() == Some(word) || self.names(class, word)
        })
    }

    /// A free function's name without the library's prefix and the class's name.
    pub fn short_name(&self, function: &Function, class: ClassId) -> Words {
        let own = &self.classes[&class];
        let is_class = |word: &str| own.iter().any(|own| own == word);
        let whole = Words::of(&function.decl.name);
        let mut words = whole.0.clone();
        if let Some(rest) = whole.first().strip_prefix(own.first()).filter(|rest| {
            own.first().len() <= 3 && rest.len() > 2 && rest.starts_with(char::is_alphabetic)
        }) {
            words[0] = rest.to_owned();
        }
        let mut used = Vec::new();
        while words.len() > 1
            && !used.contains(&words[0])
            && (is_class(&words[0]) || used.is_empty() && self.prefix.as_ref() == Some(&words[0]))
        {
            used.push(words.remove(0));
        }
        if used.is_empty() && words.len() > 1 && words.last().is_some_and(|word| is_class(word)) {
            words.pop();
        }
        if words.first().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
            Words(words)
        } else {
            whole
        }
    }
}

pub(crate) fn is_free(function: &Function) -> bool {
    function.callee == Callee::Named && !matches!(function.decl.scope, Scope::Class(_))
}

/// The class of a `T**` through which an object comes out.
pub(crate) fn out_class(ty: &Type) -> Option<ClassId> {
    let cell = ty.as_pointer().filter(|cell| cell.mutable)?;
    cell.to.pointee_class().map(|(class, _)| class)
}
