//! Plane geometry.

/// A place on the plane.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// How far east.
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const DIMENSIONS: u8 = 2;

    pub fn origin() -> Self {
        Self { x: 0.0, y: 0.0 }
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn shift(&mut self, by: Point) {
        self.x += by.x;
        self.y += by.y;
    }
}

#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub at: Point,
    pub r#type: u8,
}

pub struct Meters(pub f64);

pub struct Marker;

#[repr(C, packed)]
pub struct Packed {
    pub tag: u8,
    pub value: u64,
}

#[repr(align(128))]
pub struct Aligned(u8);

impl Aligned {
    pub fn new() -> Self {
        Self(0)
    }

    pub fn is_aligned(&self) -> bool {
        std::ptr::from_ref(&self.0).addr() % 128 == 0
    }
}

/// Its methods have the names of methods of `Iterator`, which it also is.
pub struct Counter {
    count: u32,
}

impl Counter {
    pub fn new(start: u32) -> Self {
        Self { count: start }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn add(&mut self, step: u32) {
        self.count += step;
    }
}

impl Iterator for Counter {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        None
    }
}

pub struct Valve;

impl Valve {
    pub fn close(&self) -> bool {
        true
    }
    pub fn free(&self) -> bool {
        true
    }
    pub fn wait(&self) {}
    pub fn dispose(&self) {}
}

pub struct Segment {
    pub end: Point,
}

pub static UNIT: Segment = Segment { end: Point { x: 1.0, y: 0.0 } };
