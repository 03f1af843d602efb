//! Support for Rust thunks. A reference made here lives no longer than the thunk's own parameter,
//! so the compiler refuses a callee that would keep it.
#![allow(dead_code, unused_imports, unused_macros)] // few libraries need all of it

#[path = "bw_errors.rs"]
pub mod errors;
#[path = "bw_objects.rs"]
mod objects;

use std::mem::ManuallyDrop;
use std::slice;

pub(crate) use errors::message;
pub use errors::{Error, Failure, Kind, Outcome, guard, quietly};
pub use objects::*;

/// `bw_str`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Str {
    data: *const u8,
    size: usize,
}

/// `bw_slice`. One that owns a `String` has its capacity first in `storage`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Slice {
    text: Str,
    release: Option<unsafe extern "C" fn(*mut Slice)>,
    storage: [usize; 6],
}

impl Str {
    pub unsafe fn get(&self) -> Outcome<&str> {
        let bytes = unsafe { elements(&self.data, self.size)? };
        str::from_utf8(bytes).map_err(|cause| Failure::invalid(format!("text has {cause}")))
    }

    pub fn region(&self) -> Region {
        Region::of_elements(self.data, self.size)
    }
}

impl Slice {
    /// Gives text that stays the library's.
    pub fn lend(text: &str) -> Self {
        let text = Str { data: text.as_ptr(), size: text.len() };
        Self { text, release: None, storage: [0; 6] }
    }

    pub fn give(text: impl Into<String>) -> Self {
        unsafe extern "C" fn release(slice: *mut Slice) {
            unsafe {
                let Slice { text, storage, .. } = *slice;
                drop(String::from_raw_parts(text.data.cast_mut(), text.size, storage[0]));
            }
        }
        let mut bytes = ManuallyDrop::new(text.into().into_bytes());
        let text = Str { data: bytes.as_mut_ptr(), size: bytes.len() };
        Self { text, release: Some(release), storage: [bytes.capacity(), 0, 0, 0, 0, 0] }
    }

    /// Gives a cell its new text.
    pub unsafe fn replace(cell: *mut Self, text: String) {
        unsafe {
            if let Some(release) = (*cell).release {
                release(cell);
            }
            cell.write(Self::give(text));
        }
    }
}

/// A type that crosses as a copy, in another form. The shim implements it for each enum.
pub trait Value: Sized {
    type Wire;
    unsafe fn lift(wire: &Self::Wire) -> Outcome<Self>;
    fn lower(&self) -> Outcome<Self::Wire>;
}

impl Value for String {
    type Wire = Slice;

    unsafe fn lift(wire: &Slice) -> Outcome<Self> {
        unsafe { wire.text.get().map(Self::from) }
    }

    fn lower(&self) -> Outcome<Slice> {
        Ok(Slice::give(self))
    }
}

pub unsafe fn elements<T>(data: &*const T, length: usize) -> Outcome<&[T]> {
    Ok(if length == 0 { &[] } else { unsafe { slice::from_raw_parts(checked(*data)?, length) } })
}

pub unsafe fn elements_mut<T>(data: &*mut T, length: usize) -> Outcome<&mut [T]> {
    if length == 0 {
        return Ok(&mut []);
    }
    Ok(unsafe { slice::from_raw_parts_mut(checked(*data)?.cast_mut(), length) })
}

/// A host's buffer of `bool` can hold any byte, and Rust's can't.
pub unsafe fn check_bools(data: *const bool, length: usize) -> Outcome<()> {
    let bytes = data.cast::<u8>();
    match unsafe { elements(&bytes, length)? }.iter().find(|byte| **byte > 1) {
        Some(byte) => Err(Failure::unlisted(byte, "bool")),
        None => Ok(()),
    }
}
