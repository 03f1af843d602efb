//! Turns an `Err`, a panic or a refused argument into the C ABI's error.

use std::any::{Any, type_name};
use std::cell::Cell;
use std::ffi::c_void;
use std::fmt::{Debug, Display};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::{mem, ptr};

/// The values of `bw_error_kind` that Rust has a use for.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Kind {
    Other = 0,
    Runtime = 1,
    InvalidArgument = 2,
    Panic = 6,
}

/// `bw_error`, and then what it points at.
#[repr(C)]
pub struct Error {
    kind: Kind,
    class: i32,
    message: *const u8,
    size: usize,
    object: *const c_void,
    release: unsafe extern "C" fn(*mut Error),
    text: String,
    owned: Option<Box<dyn Any>>,
}

pub struct Failure(Box<Error>);

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(kind: Kind, text: String) -> Self {
        Self(Box::new(Error {
            kind,
            class: -1,
            message: ptr::null(),
            size: text.len(),
            object: ptr::null(),
            release,
            text: text + "\0",
            owned: None,
        }))
    }

    /// An `Err` that is an object of the class with this number.
    #[cold]
    pub fn of_class(class: i32, text: String, object: impl Any + Send) -> Self {
        let mut failure = Self::new(Kind::Other, text);
        failure.0.class = class;
        failure.0.owned = Some(Box::new(object));
        failure
    }

    pub fn invalid(text: String) -> Self {
        Self::new(Kind::InvalidArgument, text)
    }

    /// The host gave a number that is no value of the type.
    pub fn unlisted(value: impl Display, ty: &str) -> Self {
        Self::invalid(format!("{value} is not a valid {ty}"))
    }

    /// The library gave a variant that is hidden, or newer than the bindings.
    pub fn unknown(ty: &str) -> Self {
        Self::new(Kind::Runtime, format!("the value is a variant of {ty} that is not public"))
    }

    fn panicked(payload: Box<dyn Any + Send>) -> Self {
        let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
        let text = literal.or_else(|| payload.downcast_ref::<String>().cloned());
        // Dropping a payload of any other type could panic again.
        if text.is_none() {
            mem::forget(payload);
        }
        Self::new(Kind::Panic, text.unwrap_or_else(|| "a panic without a message".into()))
    }

    fn into_raw(self) -> *mut Error {
        let raw = Box::into_raw(self.0);
        // SAFETY: the box has just been given up, so this is the only reference.
        let error = unsafe { &mut *raw };
        error.message = error.text.as_ptr();
        error.object = error.owned.as_deref().map_or(ptr::null(), |any| ptr::from_ref(any).cast());
        raw
    }
}

unsafe extern "C" fn release(error: *mut Error) {
    let _ = quietly(|| drop(unsafe { Box::from_raw(error) }));
}

thread_local! {
    /// Whether a panic on this thread goes to the host. Those of the library's own threads print.
    static IN_CALL: Cell<bool> = const { Cell::new(false) };
}

/// Catches a panic without printing it.
#[inline]
pub fn quietly<T>(body: impl FnOnce() -> T) -> Outcome<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    IN_CALL.with(|in_call| {
        let outer = in_call.replace(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(body));
        in_call.set(outer);
        outcome.map_err(Failure::panicked)
    })
}

fn install_hook() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IN_CALL.get() {
            print(panic);
        }
    }));
}

/// Runs a thunk's body. On failure it sets `error` and gives zero, which is a value of every type
/// that a thunk returns.
#[inline]
pub unsafe fn guard<T>(error: *mut *mut Error, body: impl FnOnce() -> Outcome<T>) -> T {
    quietly(body).and_then(|outcome| outcome).unwrap_or_else(|failure| unsafe {
        error.write(failure.into_raw());
        mem::zeroed()
    })
}

/// An error's `Display`, or else its `Debug`, or else its type's name. Method lookup takes the
/// first of the traits below whose bound holds, as it peels the references off.
macro_rules! message {
    ($error:expr) => {{
        #[allow(unused_imports)]
        use $crate::bw::errors::{ByDebug, ByDisplay, ByName};
        (&&&$crate::bw::errors::Described(&$error)).message()
    }};
}
pub(crate) use message;

pub struct Described<'a, T>(pub &'a T);

pub trait ByDisplay {
    fn message(&self) -> String;
}

impl<T: Display> ByDisplay for &&Described<'_, T> {
    fn message(&self) -> String {
        self.0.to_string()
    }
}

pub trait ByDebug {
    fn message(&self) -> String;
}

impl<T: Debug> ByDebug for &Described<'_, T> {
    fn message(&self) -> String {
        format!("{:?}", self.0)
    }
}

pub trait ByName {
    fn message(&self) -> String;
}

impl<T> ByName for Described<'_, T> {
    fn message(&self) -> String {
        type_name::<T>().into()
    }
}
