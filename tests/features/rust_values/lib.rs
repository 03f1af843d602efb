pub const LIMIT: u64 = u64::MAX;
pub const FLOOR: i64 = i64::MIN;
pub const RATIO: f32 = 1.0 / 4.0;
pub const HUGE: f64 = f64::INFINITY;
pub const ENABLED: bool = true;
pub const GREETING: &str = concat!("grüße, ", "from a text of more than sixteen bytes");
pub static VERSION: &str = "1.2";

pub type Count = u16;

pub fn double(count: Count) -> u32 {
    u32::from(count) * 2
}

pub fn negate(flag: bool) -> bool {
    !flag
}

pub fn shout(text: &str) -> String {
    text.to_uppercase()
}

pub fn byte_count(text: String) -> usize {
    text.len()
}

pub fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or("")
}

pub fn sum(values: &[i32]) -> i64 {
    values.iter().copied().map(i64::from).sum()
}

pub fn count_true(flags: &[bool]) -> usize {
    flags.iter().filter(|flag| **flag).count()
}

pub fn copy(from: &[u8], to: &mut [u8]) {
    to.copy_from_slice(from);
}

pub fn increment(value: &mut i32, by: &i32) {
    *value += by;
}

pub fn swap(a: &mut i32, b: &mut i32) {
    std::mem::swap(a, b);
}

pub fn exclaim(text: &mut String) {
    text.push('!');
}

pub fn mix(arena: u8, out: u8, ch_1: u8, ch1: u8) -> u8 {
    arena ^ out ^ ch_1 ^ ch1
}

pub fn r#match(error: u8, int: u8, _: u8, r#in: u8) -> u8 {
    error + int + r#in
}
