//! Pairs pointers with their lengths.

use bindwright_model::{
    Api, Bound, Callee, Extent, Function, Indirection, Language, Param, Role, Scalar, Slot, Type,
};
use itertools::Itertools;

use crate::hints::{Hints, Length};
use crate::lengths::{DATA, Fit, fit};
use crate::words::{Words, is_own_character, listed};

/// Text that names a thing, so that a `size` after it is as likely to be the thing's.
const NAMES: &str = "name path file filename label title id format fmt mode url font";
pub(crate) const USER_DATA: &str = "user userdata context ctx arg opaque handle cookie";
const ARRAYS: &str = "values data array arr buffer buf items samples elements vec vector matrix \
    pixels results list mat quat xy xyz xyzw rgb rgba coords weights indices";
/// Where in an array, which is one number whatever the array is called.
const PLACES: &str = "pos position offset index idx used";
const DIMENSIONS: &str = "rows cols columns width height stride dim dims";
const OUTPUTS: &str = "out output dst dest destination result";

pub(crate) fn run(api: &mut Api, hints: &Hints, is_due: impl Fn(&Function) -> bool) {
    for id in api.bound_functions() {
        let function = &api.functions[id];
        if api.language == Language::Rust || function.accessed().is_some() || !is_due(function) {
            continue;
        }
        let hints = hints.of(id);
        let mut function = api.functions[id].clone();
        for slot in hints.out.iter().flatten() {
            if let Slot::Param(index) = slot {
                function.params[*index].role = Role::Out;
            }
        }
        match &hints.length {
            Some(pairs) => follow_hint(&mut function, pairs),
            None => guess(api, &mut function),
        }
        for param in function.params.iter_mut().filter(|param| param.role == Role::Plain) {
            if let Some(length) = stated_length(&param.ty) {
                param.role = Role::Buffer(Extent::Fixed(length));
            }
        }
        let texts = function.params.iter().positions(is_unsigned_text);
        function.contract.bytes.extend(texts.map(Slot::Param));
        api.functions[id] = function;
    }
}

/// Of `T x[N]` or `T (&x)[N]`.
fn stated_length(ty: &Type) -> Option<u64> {
    let pointer = ty.as_pointer().filter(|_| !ty.is_c_string())?;
    match (pointer.form, &*pointer.to) {
        (Indirection::Decayed(length), _) => length,
        (Indirection::Reference, Type::Array(_, length)) => Some(*length),
        _ => None,
    }
}

/// `const xmlChar *` with no length.
fn is_unsigned_text(param: &Param) -> bool {
    let pointer = param.ty.as_pointer().filter(|p| p.form == Indirection::Raw && !p.mutable);
    pointer.is_some_and(|pointer| *pointer.to == Type::Scalar(Scalar::U8))
        && param.role == Role::Plain
        && is_own_character(&param.spelling)
}

fn follow_hint(function: &mut Function, pairs: &[(Slot, Length)]) {
    for &(pointer, length) in pairs {
        let Slot::Param(pointer) = pointer else { continue };
        let is_shared = pairs.iter().filter(|(_, other)| *other == length).count() > 1;
        let params = &mut function.params;
        match length {
            // With a count that goes in, it is a list of texts.
            Length::Param(by) if is_text_cell(&params[pointer]) && is_integer_cell(&params[by]) => {
                params[pointer].role = Role::Bounded(Bound { by, stops_at_nul: false });
            }
            Length::Param(length) => pair(function, pointer, length, !is_shared),
            Length::Fixed(length) => params[pointer].role = Role::Buffer(Extent::Fixed(length)),
            Length::Unstated => params[pointer].role = Role::Buffer(Extent::Unstated),
        }
    }
}

/// `char **` or `const char **`.
fn is_text_cell(param: &Param) -> bool {
    let text =
        param.ty.as_pointer().filter(|cell| cell.mutable).and_then(|cell| cell.to.as_pointer());
    text.is_some_and(|text| *text.to == Type::Scalar(Scalar::Char))
}

fn is_integer_cell(param: &Param) -> bool {
    param.ty.as_pointer().is_some_and(|cell| cell.mutable && cell.to.as_integer().is_some())
}

/// `get(const char **data, size_t *size)` promises no NUL.
fn bound_text_cells(function: &mut Function) {
    for by in 1..function.params.len() {
        let (text, length) = (&function.params[by - 1], &function.params[by]);
        if !is_text_cell(text) || text.role != Role::Plain || !is_integer_cell(length) {
            continue;
        }
        let (name, length_name) = (Words::of(&text.name), Words::of(&length.name));
        let is_list = length_name.has("count num") || name.last().ends_with('s') && !name.has(DATA);
        let is_named = !is_list && matches!(fit(&length_name, &name), Fit::Bare | Fit::Linked);
        if is_named || length.name.is_empty() {
            let is_const = text.ty.as_pointer().is_some_and(|cell| cell.to.is_c_string());
            let stops_at_nul = !is_named || !is_const;
            function.params[by - 1].role = Role::Bounded(Bound { by, stops_at_nul });
        }
    }
}

fn pair(function: &mut Function, pointer: usize, length: usize, derive: bool) {
    let extent = match function.params[length].ty {
        Type::Pointer(_) => Extent::Cell(length),
        _ if derive => Extent::Derived,
        _ => Extent::AtLeast(vec![length]),
    };
    if extent == Extent::Derived {
        function.params[length].role = Role::LengthOf(pointer);
    }
    function.params[pointer].role = Role::Buffer(extent);
}

/// What a pointer parameter points at, as far as pairing goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Text,
    Bytes,
    Numbers,
    Structs,
    /// Objects that can't cross as an array. Pairing one skips its function.
    Objects,
    /// The same, under a name that suggests just one.
    Object,
}

fn target(api: &Api, function: &Function, param: &Param) -> Option<Target> {
    let pointer = param.ty.as_raw_pointer().filter(|_| param.role == Role::Plain)?;
    let name = Words::of(&param.name);
    let is_many =
        name.has(ARRAYS) || name.last().ends_with('s') || pointer.form != Indirection::Raw;
    // A function that frees or resizes memory needs the library's own.
    let manages_memory =
        || Words::of(&function.decl.name).has("free realloc dealloc deallocate own");
    match &*pointer.to {
        _ if param.ty.is_c_string() => Some(Target::Text),
        Type::Void if name.has(USER_DATA) || !is_raw_memory(param) => None,
        ty if ty.is_byte() => (!pointer.mutable || !manages_memory()).then_some(Target::Bytes),
        Type::Scalar(_) => (!is_one_number(&name)).then_some(Target::Numbers),
        Type::Class(class) if api.classes[*class].is_handle => None,
        Type::Class(class) if api.classes[*class].is_plain => Some(Target::Structs),
        _ if is_many => Some(Target::Objects),
        Type::Class(_) => Some(Target::Object),
        _ => None,
    }
}

fn is_one_number(name: &Words) -> bool {
    fit(name, &Words::default()) != Fit::No || name.0.len() > 1 && listed(PLACES, name.last())
}

/// Whether a `void*` is written as mere memory, where `CURL *` stands for one kind of object.
fn is_raw_memory(param: &Param) -> bool {
    let spelling = param.spelling.to_lowercase();
    ["void", "pointer", "ptr", "buf", "data", "mem"].iter().any(|word| spelling.contains(word))
}

/// Whether `length` is the length of `pointer`: surely, perhaps, or not.
fn certainty(pointer: &Param, target: Target, length: &Param) -> Option<bool> {
    let by_pointer = length.ty.as_pointer().filter(|cell| cell.mutable).map(|cell| &*cell.to);
    let integer =
        by_pointer.unwrap_or(&length.ty).as_integer().filter(|_| length.role == Role::Plain)?;
    let (name, length_name) = (Words::of(&pointer.name), Words::of(&length.name));
    let is_count = length_name.is("n count cnt num");
    let is_size_t = integer == Scalar::Size;
    let mutable = pointer.ty.as_pointer().is_some_and(|pointer| pointer.mutable);
    let is_many = name.has(ARRAYS) || name.last().ends_with('s');
    match (fit(&length_name, &name), target) {
        // `font_size` counts no fonts.
        (Fit::Linked, Target::Object) if !length_name.has("size sz len length") => {
            by_pointer.is_none().then_some(true)
        }
        (_, Target::Object) => None,
        (Fit::Linked, _) => Some(true),
        (_, Target::Numbers | Target::Structs | Target::Objects)
            if by_pointer.is_some() && !is_many =>
        {
            None
        }
        (Fit::No, _) if !length.name.is_empty() || by_pointer.is_some() => None,
        (Fit::No, Target::Bytes) => {
            (is_size_t || !mutable || *pointer.ty.innermost() != Type::Void).then_some(false)
        }
        (Fit::No, _) => is_size_t.then_some(false),
        (Fit::Bare, Target::Text) => {
            let is_memory = is_size_t || name.has("data buf buffer bytes");
            Some(length_name.has("len length") || !name.has(NAMES) && (is_memory || !is_count))
        }
        (Fit::Loose, Target::Text) => name.has(DATA).then_some(false),
        (Fit::Bare, Target::Structs) if mutable && !is_many => is_count.then_some(is_size_t),
        (Fit::Loose, Target::Structs) if !is_many => None,
        (Fit::Bare, _) => Some(true),
        (Fit::Loose, _) => Some(false),
    }
}

fn guess(api: &Api, function: &mut Function) {
    if function.callee == Callee::Copy {
        return;
    }
    bound_text_cells(function);
    let count = function.params.len();
    let neighbours = (1..count).map(|i| (i - 1, i)).chain((1..count).map(|i| (i, i - 1)));
    let names = function.params.iter().map(|param| Words::of(&param.name)).collect_vec();
    let is_named = |&(pointer, length): &(usize, usize)| {
        let (pointer, length) = (&names[pointer], &names[length]);
        length.0.starts_with(&pointer.0) && fit(length, pointer) == Fit::Linked
    };
    let distant = (0..count).tuple_combinations().filter(|(a, b)| a + 1 < *b).filter(is_named);
    for (pointer, length) in neighbours.chain(distant) {
        let params = &function.params;
        let Some(kind) = target(api, function, &params[pointer]) else { continue };
        if length > pointer && is_range(&params[pointer], &params[length]) {
            function.params[pointer].role = Role::Buffer(Extent::Derived);
            function.params[length].role = Role::EndOf(pointer);
            continue;
        }
        let Some(sure) = certainty(&params[pointer], kind, &params[length]) else { continue };
        // A callback's buffer is read whole, which a wrong length would overrun.
        if !sure && function.callee == Callee::Invoke && is_too_doubtful(params, pointer, length) {
            continue;
        }
        // A length comes first only where nothing else can be meant.
        let is_spoken_for = params.iter().any(|param| uses(&param.role, length));
        let is_value = params[length].ty.as_pointer().is_none();
        if length < pointer && (!sure || is_spoken_for || !is_value || kind == Target::Text) {
            continue;
        }
        let others = if is_value { sharers(api, function, pointer, length) } else { Vec::new() };
        // `fread`'s two numbers multiply.
        let factor = params.get(length + 1).filter(|next| {
            kind == Target::Bytes
                && is_value
                && next.ty.as_integer().is_some()
                && Words::of(&params[length].name).has("size")
                && Words::of(&next.name).is("n count nmemb nitems num")
        });
        let factors = [length].into_iter().chain(factor.map(|_| length + 1)).collect_vec();
        if sure && others.is_empty() && factors.len() == 1 || !is_value {
            pair(function, pointer, length, true);
            continue;
        }
        for index in others.into_iter().chain([pointer]) {
            function.params[index].role = Role::Buffer(Extent::AtLeast(factors.clone()));
            let (buffer, length) = (Slot::Param(index), Slot::Param(length));
            let reason = format!(
                "{} is checked as a length of {}",
                function.describe(length),
                function.describe(buffer)
            );
            function.contract.guess(reason, "length = {}");
        }
    }
    refuse_unbounded(function);
}

/// `(int, const void *, int, const void *)` has each length first.
fn is_too_doubtful(params: &[Param], pointer: usize, length: usize) -> bool {
    *params[pointer].ty.innermost() == Type::Void
        && (params[length].ty != Type::Scalar(Scalar::Size)
            || params.get(length + 1).is_some_and(|next| next.ty == params[pointer].ty))
}

fn uses(role: &Role, length: usize) -> bool {
    matches!(role, Role::Buffer(Extent::AtLeast(factors)) if factors.contains(&length))
}

fn is_range(begin: &Param, end: &Param) -> bool {
    begin.ty == end.ty
        && begin.ty.innermost().is_byte()
        && Words::of(&begin.name).has("begin start first")
        && Words::of(&end.name).has("end last")
        && !(Words::of(&begin.name).has("first") && Words::of(&begin.name).0.len() > 1)
}

/// The other pointers that one length is likely to bound, as in `dot(a, b, n)`. Taking an array for
/// a single cell would overflow it.
fn sharers(api: &Api, function: &Function, pointer: usize, length: usize) -> Vec<usize> {
    let params = &function.params;
    let own = &params[pointer];
    let shares = |index: &usize| {
        let (other, name) = (&params[*index], Words::of(&params[*index].name));
        let kind = target(api, function, other);
        let has_own_length = params.get(index + 1).zip(kind).is_some_and(|(next, kind)| {
            index + 1 != length && certainty(other, kind, next).is_some()
        });
        let is_input = other.ty.as_pointer().is_some_and(|pointer| !pointer.mutable);
        let is_short = other.name.len() <= 2 && !name.is("lo hi");
        let looks_like_array = name.has(OUTPUTS) || name.has(ARRAYS) || is_short;
        let is_counted = index + 1 == length && Words::of(&params[length].name).is("n num count");
        let same_elements = other.ty.innermost() == own.ty.innermost();
        !has_own_length
            && match kind {
                Some(Target::Bytes) => {
                    index + 1 == pointer && own.ty.innermost().is_byte() && !own.ty.is_c_string()
                        || same_elements && name.has(OUTPUTS)
                }
                Some(Target::Numbers) => is_input || looks_like_array && same_elements,
                Some(Target::Structs) => {
                    same_elements && looks_like_array || is_counted && is_input
                }
                Some(Target::Objects | Target::Object) => {
                    is_counted && (is_input && function.receiver.is_some() || *index > 0)
                }
                _ => false,
            }
    };
    let is_linked = fit(&Words::of(&params[length].name), &Words::of(&own.name)) == Fit::Linked;
    (0..params.len()).filter(|index| *index != pointer && !is_linked).filter(shares).collect()
}

/// Marks a pointer that is plainly an array, but of no known length, so that it isn't bound as a cell.
fn refuse_unbounded(function: &mut Function) {
    for index in 0..function.params.len() {
        let next = function.params.get(index + 1);
        let has_dimensions =
            next.is_some_and(|n| n.ty.as_integer().is_some() && Words::of(&n.name).has(DIMENSIONS));
        let param = &mut function.params[index];
        let name = Words::of(&param.name);
        let is_array = name.has(ARRAYS) && !is_one_number(&name);
        if let Type::Pointer(pointer) = &mut param.ty
            && param.role == Role::Plain
            && pointer.form == Indirection::Raw
            && match *pointer.to {
                Type::Scalar(scalar) => scalar != Scalar::Char && (has_dimensions || is_array),
                Type::Pointer(_) => name.has("argv envp args words names strings lines paths keys"),
                _ => false,
            }
        {
            pointer.form = Indirection::Decayed(None);
        }
    }
}
