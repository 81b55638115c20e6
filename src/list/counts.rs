//! How many numbers start at a key, which lets a listing jump instead of walk.

use crate::keypad::{KEYS, Key, KeySet, Keypad};

/// Stands for 2^128 or more. No listing has exactly this many numbers.
pub const SATURATED: u128 = u128::MAX;

/// Whatever is blocked, a count that grows at all doubles every two digits, so from this length
/// on each count is 0, 1 or countless.
const SETTLED_LENGTH: usize = 260;

pub struct Counts {
    keypad: Keypad,
    /// `rows[length - 1][key]`
    rows: Vec<[u128; KEYS]>,
}

impl Counts {
    pub fn new(keypad: Keypad) -> Counts {
        let one_digit = std::array::from_fn(|key| u128::from(keypad.open().has(key)));
        Counts { keypad, rows: vec![one_digit] }
    }

    /// How many numbers of `length` digits start at `key`.
    #[inline]
    pub fn of(&mut self, key: Key, length: usize) -> u128 {
        let length = length.min(SETTLED_LENGTH);
        while self.rows.len() < length {
            self.grow();
        }
        self.rows[length - 1][key]
    }

    /// How many numbers of `length` digits start at any of `keys`.
    pub fn sum(&mut self, keys: KeySet, length: usize) -> u128 {
        keys.iter().fold(0, |sum, key| sum.saturating_add(self.of(key, length)))
    }

    #[cold]
    fn grow(&mut self) {
        let (keypad, length) = (self.keypad, self.rows.len());
        let row = std::array::from_fn(|key| self.sum(keypad.moves(key), length));
        self.rows.push(row);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{every_blocked_set, plain_moves};

    #[test]
    fn counts_are_exact_or_truly_past_u128() {
        for blocked in every_blocked_set() {
            let mut counts = Counts::new(Keypad::new(blocked));
            let moves: Vec<_> = (0..KEYS).map(|key| plain_moves(blocked, key)).collect();
            let mut exact: Vec<_> =
                (0..KEYS).map(|key| Some(u128::from(!blocked.has(key)))).collect();
            for length in 1..SETTLED_LENGTH + 4 {
                for (key, &count) in exact.iter().enumerate() {
                    assert_ne!(count, Some(SATURATED));
                    assert_eq!(counts.of(key, length), count.unwrap_or(SATURATED));
                }
                let add = |sum: u128, &key: &Key| sum.checked_add(exact[key]?);
                exact = moves.iter().map(|to| to.iter().try_fold(0, add)).collect();
            }
        }
    }
}
