use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

static ALIVE: AtomicIsize = AtomicIsize::new(0);

/// How many jars have been made and not dropped.
pub fn alive() -> isize {
    ALIVE.load(Relaxed)
}

pub struct Jar(Vec<u8>);

impl Jar {
    pub fn new(size: usize) -> Self {
        ALIVE.fetch_add(1, Relaxed);
        Self(vec![1; size])
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn pour(&mut self, from: &Jar) {
        self.0.extend(&from.0);
    }

    pub fn same_size(&self, other: &Jar) -> bool {
        self.size() == other.size()
    }

    pub fn absorb(&mut self, other: Jar) {
        self.pour(&other);
    }

    pub fn doubled(mut self) -> Self {
        self.0 = self.0.repeat(2);
        self
    }
}

impl Drop for Jar {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Relaxed);
    }
}

pub fn smash(a: Jar, b: Jar) -> usize {
    a.size() + b.size()
}

pub fn label(jar: Jar, text: &str) -> String {
    format!("{text}: {}", jar.size())
}

pub struct Shelf {
    pub left: Jar,
    pub right: Jar,
}

impl Shelf {
    pub fn fill(&mut self, from: &Jar) {
        self.left.pour(from);
    }

    pub fn clear(self) {}
}
