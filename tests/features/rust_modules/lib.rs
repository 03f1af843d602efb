mod private {
    pub struct Engine {
        pub power: u32,
    }

    pub struct Unnamed;

    pub fn start(engine: &Engine) -> u32 {
        engine.power
    }
}

mod globbed {
    pub fn spread() -> u8 {
        1
    }

    #[allow(dead_code)]
    pub fn shadowed() -> u8 {
        1
    }
}

pub use globbed::*;
pub use net::Socket;
pub use private::{Engine as Motor, start};

pub fn shadowed() -> u8 {
    2
}

pub fn unnamed() -> private::Unnamed {
    private::Unnamed
}

pub mod disk {
    pub struct Entry(pub u16);
}

/// Networking.
pub mod net {
    #[repr(u8)]
    pub enum Entry {
        Up,
        Down,
    }

    pub struct Socket;

    pub mod deep {
        pub const DEPTH: u8 = 2;
    }
}

pub fn pick(entry: net::Entry) -> disk::Entry {
    disk::Entry(entry as u16)
}
