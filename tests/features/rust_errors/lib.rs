use std::{error, fmt, io};

/// Why a text is not a port.
#[derive(Debug)]
pub enum ParseError {
    Empty,
    BadDigit { position: usize, text: String },
    TooLarge(u64),
}

impl ParseError {
    pub fn is_syntax(&self) -> bool {
        !matches!(self, Self::TooLarge(_))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "it is empty"),
            Self::BadDigit { position, .. } => write!(f, "bad digit at {position}"),
            Self::TooLarge(number) => write!(f, "{number} is too large"),
        }
    }
}

impl error::Error for ParseError {}

pub type Result<T, E = ParseError> = std::result::Result<T, E>;

pub struct Port(pub u16);

impl Port {
    pub fn new(text: &str) -> Result<Self> {
        if let Some(position) = text.find(|c: char| !c.is_ascii_digit()) {
            return Err(ParseError::BadDigit { position, text: text.into() });
        }
        let number: u64 = text.parse().map_err(|_| ParseError::Empty)?;
        number.try_into().map(Self).map_err(|_| ParseError::TooLarge(number))
    }
}

/// It has no `Display`.
#[derive(Debug)]
pub struct Overdrawn {
    pub by: u32,
}

pub fn withdraw(balance: u32, amount: u32) -> Result<u32, Overdrawn> {
    balance.checked_sub(amount).ok_or_else(|| Overdrawn { by: amount - balance })
}

pub fn with_string() -> Result<(), String> {
    Err("plain words".into())
}

pub fn with_box(text: &str) -> Result<i32, Box<dyn error::Error>> {
    Ok(text.parse()?)
}

pub fn with_io() -> io::Result<String> {
    Err(io::Error::other("disk on fire"))
}

pub fn divide(a: i32, b: i32) -> i32 {
    a / b
}

pub fn panic_with_number() {
    std::panic::panic_any(7)
}

pub struct Bomb;

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("boom");
    }
}
