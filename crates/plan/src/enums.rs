//! Tells the enums whose listed values are all that a host need expect.

use bindwright_model::EnumId;
use itertools::Itertools;

use crate::Plan;

const WORDS_OF_FLAGS: [&str; 4] = ["flag", "mask", "bits", "option"];

impl Plan<'_> {
    /// Whether an enum is a set of flags, or else just a number with a type of its own.
    pub fn is_open(&self, id: EnumId) -> bool {
        let listed = &self.api.enums[id];
        let name = listed.decl.name.to_lowercase();
        let values = listed.enumerators.iter().map(|each| each.value).sorted().dedup();
        let guess = || {
            WORDS_OF_FLAGS.iter().any(|word| name.contains(word))
                || seems_open(&values.collect_vec())
        };
        !listed.closed && listed.open.unwrap_or_else(guess)
    }
}

/// `values` are distinct and in order.
fn seems_open(values: &[i128]) -> bool {
    let bits = values.iter().filter(|value| value.count_ones() == 1).collect_vec();
    let all = bits.iter().fold(0, |all, bit| all | **bit);
    let is_count = values.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
    // One value that is no union of the bits is allowed, as the mask of everything.
    let others = values.iter().filter(|value| **value & !all != 0).count();
    let mostly_bits = bits.len() >= 2 && 2 * bits.len() >= values.len();
    values.is_empty()
        || values == [1, 2]
        || !is_count && mostly_bits && others <= usize::from(bits.len() > 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_told_from_choices() {
        let flags: [&[i128]; 5] = [&[], &[1, 2], &[0, 1, 2, 4], &[1, 2, 4, 7], &[-1, 1, 2, 4]];
        let choices: [&[i128]; 5] = [&[0, 1], &[0, 1, 2], &[1, 2, 3, 4], &[-1, 4], &[200, 404]];
        assert!(flags.iter().all(|values| seems_open(values)));
        assert!(!choices.iter().any(|values| seems_open(values)));
    }
}
