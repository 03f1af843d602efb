//! A thin, safe wrapper over libclang's C API. All of the project's `unsafe` is in this module.
//!
//! Every call needs the library to be loaded on this thread and its arguments to be alive. A
//! [`Clang`] proves the first, and the lifetimes of [`Unit`], [`Cursor`] and [`Type`] the second.
#![allow(unsafe_code, non_upper_case_globals)]

mod cursor;
mod ty;
mod unit;

use std::ffi::CStr;
use std::path::Path;

use clang_sys::*;

pub use cursor::{Cursor, File};
pub use ty::Type;
pub use unit::{Problem, Purpose, Unit};

/// Calls a libclang function whose arguments are all handles that are alive, or plain numbers.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: the module's types keep the library loaded and every handle's unit alive.
        unsafe { clang_sys::$function($($argument),*) }
    };
}
use call;

/// A loaded libclang, and its index.
pub struct Clang {
    index: CXIndex,
}

impl Clang {
    /// Loads the library for this thread. Call it while the process has no other.
    pub fn load(library: &Path) -> Result<Self, String> {
        let before = std::env::var_os("LIBCLANG_PATH");
        // SAFETY: no other thread reads the environment, which is the only way to tell clang-sys
        // which file to load.
        let loaded = unsafe {
            std::env::set_var("LIBCLANG_PATH", library);
            let loaded = load_manually();
            match before {
                Some(value) => std::env::set_var("LIBCLANG_PATH", value),
                None => std::env::remove_var("LIBCLANG_PATH"),
            }
            loaded
        };
        set_library(Some(loaded?.into()));
        // The first argument hides a precompiled header's declarations from a probe's cursors.
        Ok(Self { index: call!(clang_createIndex(1, 0)) })
    }

    /// Such as `Debian clang version 19.1.7`.
    pub fn version(&self) -> String {
        text(call!(clang_getClangVersion()))
    }
}

impl Drop for Clang {
    fn drop(&mut self) {
        call!(clang_disposeIndex(self.index));
    }
}

fn text(string: CXString) -> String {
    String::from_utf8_lossy(&bytes(string)).into_owned()
}

fn bytes(string: CXString) -> Vec<u8> {
    let bytes = copy(call!(clang_getCString(string)));
    call!(clang_disposeString(string));
    bytes
}

fn copy(pointer: *const std::ffi::c_char) -> Vec<u8> {
    if pointer.is_null() {
        return Vec::new();
    }
    // SAFETY: libclang's strings end in a NUL, and the caller has not disposed of this one.
    unsafe { CStr::from_ptr(pointer) }.to_bytes().to_vec()
}
