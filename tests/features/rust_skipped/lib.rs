//! What is not bound, beside what must still be.

pub struct Book(String);
pub struct Page<'a>(&'a str);

impl Book {
    pub fn new() -> Self {
        Book("text".into())
    }
    pub fn page(&self) -> Page<'_> {
        Page(&self.0)
    }
}

impl Page<'_> {
    pub fn size(&self) -> usize {
        self.0.len()
    }
}

pub struct Nail(pub u32);
pub struct Tin(Vec<Nail>);

impl Tin {
    pub fn new() -> Self {
        Tin(vec![Nail(1)])
    }
    pub fn top(&self) -> &Nail {
        &self.0[0]
    }
    pub fn empty(&mut self) {
        self.0 = Vec::new()
    }
}

pub enum Cache<T> {
    Hit(T),
    Miss,
}

pub fn cached(_: Cache<i16>) {}

pub struct Local(pub std::rc::Rc<u8>);

pub struct Unsized(pub [u8]);

pub trait Shiny {
    fn shine(&self);
}

impl Shiny for Nail {
    fn shine(&self) {}
}

pub fn generic<T>(_: T) {}
pub unsafe fn dangerous() {}
pub async fn later() {}
pub fn keep(_: &'static str) {}
pub fn maybe() -> Option<u8> {
    None
}
pub static mut COUNTER: u32 = 0;
pub use std::time::Duration;

#[macro_export]
macro_rules! nothing {
    () => {};
}

/// Only its bound says that it keeps its argument, which the check of the shim finds.
pub fn keep_quietly<'a: 'static>(_: &'a str) {}

#[cfg(doc)]
pub fn imaginary() {}

#[cfg(doc)]
pub const IMAGINARY: u8 = 1;
