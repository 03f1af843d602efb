//! Objects behind the host's pointers: where they live, and who may refer to them.

use std::alloc;
use std::ffi::c_void;
use std::ptr::{self, NonNull};

use super::{Failure, Outcome, quietly};

/// `bw_layout`.
#[repr(C)]
pub struct Layout {
    size: usize,
    align: usize,
}

/// Hosts tell objects apart by address, so even one of no size takes room.
pub const fn layout<T>() -> Layout {
    let align = align_of::<T>();
    Layout { size: if size_of::<T>() == 0 { align } else { size_of::<T>() }, align }
}

fn on_heap<T>() -> alloc::Layout {
    let Layout { size, align } = layout::<T>();
    // SAFETY: both come from a type, and a type's alignment is also a valid size for it.
    unsafe { alloc::Layout::from_size_align_unchecked(size, align) }
}

/// Moves a value to the host's memory, or else to the heap.
pub unsafe fn place<T>(at: *mut c_void, value: T) -> *mut T {
    let at: *mut T =
        if at.is_null() { unsafe { alloc::alloc(on_heap::<T>()).cast() } } else { at.cast() };
    if at.is_null() {
        alloc::handle_alloc_error(on_heap::<T>());
    }
    unsafe { at.write(value) };
    at
}

pub fn boxed<T>(value: T) -> *mut T {
    // SAFETY: null asks for the heap.
    unsafe { place(ptr::null_mut(), value) }
}

/// A `drop` that panics has still ended its object, and nobody is there to tell.
pub unsafe fn destroy<T>(object: *mut T) {
    let _ = quietly(|| unsafe { object.drop_in_place() });
}

pub unsafe fn free<T>(object: *mut T) {
    drop(unsafe { Owner::adopt(object, &[]) });
}

/// An object on the heap that the host has given up. It is dropped if the call is refused.
pub struct Owner<T>(Option<NonNull<T>>);

impl<T> Owner<T> {
    /// `others` are the call's earlier owners, since an object passed twice must be dropped once.
    pub unsafe fn adopt(object: *mut T, others: &[usize]) -> Self {
        Self(NonNull::new(object).filter(|_| !others.contains(&object.addr())))
    }

    pub fn take(mut self) -> Outcome<T> {
        let object = self.0.take().ok_or_else(null)?;
        // SAFETY: `adopt` was promised an object from `place`, and nothing else now refers to it.
        unsafe {
            let value = object.read();
            alloc::dealloc(object.as_ptr().cast(), on_heap::<T>());
            Ok(value)
        }
    }
}

impl<T> Drop for Owner<T> {
    fn drop(&mut self) {
        if let Some(object) = self.0 {
            // SAFETY: as in `take`. Dropping in place keeps a pinned object where it is.
            unsafe {
                destroy(object.as_ptr());
                alloc::dealloc(object.as_ptr().cast(), on_heap::<T>());
            }
        }
    }
}

#[cold]
fn null() -> Failure {
    Failure::invalid("an argument is null or misaligned".into())
}

pub fn checked<T>(pointer: *const T) -> Outcome<*const T> {
    if pointer.is_null() || !pointer.is_aligned() { Err(null()) } else { Ok(pointer) }
}

pub unsafe fn shared<T>(pointer: &*const T) -> Outcome<&T> {
    Ok(unsafe { &*checked(*pointer)? })
}

pub unsafe fn unique<T>(pointer: &*mut T) -> Outcome<&mut T> {
    Ok(unsafe { &mut *checked(*pointer)?.cast_mut() })
}

/// The bytes that an argument refers to.
#[derive(Clone, Copy)]
pub struct Region {
    start: usize,
    size: usize,
}

impl Region {
    pub fn of<T>(object: *const T) -> Self {
        Self { start: object.addr(), size: size_of::<T>().max(1) }
    }

    pub fn of_elements<T>(data: *const T, length: usize) -> Self {
        Self { start: data.addr(), size: size_of::<T>().saturating_mul(length) }
    }

    /// Refuses two arguments that share a byte, where the callee may change or consume one.
    pub fn apart(self, other: Self, both: &str) -> Outcome<()> {
        let end = |region: Self| region.start.saturating_add(region.size);
        if self.start.max(other.start) < end(self).min(end(other)) {
            return Err(Failure::invalid(format!("{both} overlap, and the call needs one alone")));
        }
        Ok(())
    }
}
