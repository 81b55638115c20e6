//! The keypad, and the knight's moves on it.

/// A digit key, 0 to 9.
pub type Key = usize;

pub const KEYS: usize = 10;
pub const GRID: [[u8; 3]; 4] = [*b"123", *b"456", *b"789", *b"*0#"];

/// The key that an ASCII character names, if any.
pub fn key_of(label: u8) -> Option<Key> {
    label.is_ascii_digit().then(|| Key::from(label - b'0'))
}

pub fn label_of(key: Key) -> u8 {
    b'0' + key as u8
}

/// A set of keys, which iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeySet(pub u16);

impl KeySet {
    pub fn with(self, key: Key) -> KeySet {
        KeySet(self.0 | 1 << key)
    }

    pub fn has(self, key: Key) -> bool {
        self.0 >> key & 1 == 1
    }

    pub fn above(self, key: Key) -> KeySet {
        KeySet(self.0 & !1 << key)
    }

    pub fn lowest(self) -> Option<Key> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Key)
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        (0..KEYS).filter(move |&key| self.has(key))
    }
}

/// Every move can be made backwards, so a knight that has moved once is never stuck.
#[derive(Clone, Copy)]
pub struct Keypad {
    open: KeySet,
    moves: [KeySet; KEYS],
}

impl Keypad {
    pub fn new(blocked: KeySet) -> Keypad {
        let places = || open_places(blocked);
        let mut keypad = Keypad { open: KeySet::default(), moves: [KeySet::default(); KEYS] };
        for (from, row, column) in places() {
            keypad.open = keypad.open.with(from);
            for (to, to_row, to_column) in places() {
                // Two squares one way and one the other.
                if row.abs_diff(to_row) * column.abs_diff(to_column) == 2 {
                    keypad.moves[from] = keypad.moves[from].with(to);
                }
            }
        }
        keypad
    }

    /// The keys that are not blocked.
    pub fn open(&self) -> KeySet {
        self.open
    }

    pub fn moves(&self, from: Key) -> KeySet {
        self.moves[from]
    }
}

fn open_places(blocked: KeySet) -> impl Iterator<Item = (Key, usize, usize)> {
    let squares = (0..GRID.len()).flat_map(|row| (0..GRID[row].len()).map(move |at| (row, at)));
    squares
        .filter_map(|(row, column)| Some((key_of(GRID[row][column])?, row, column)))
        .filter(move |place| !blocked.has(place.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{every_blocked_set, plain_moves};

    #[test]
    fn moves_match_the_course_table_for_every_blocked_set() {
        for blocked in every_blocked_set() {
            for key in 0..KEYS {
                let moves: Vec<Key> = Keypad::new(blocked).moves(key).iter().collect();
                assert_eq!(moves, plain_moves(blocked, key));
            }
        }
    }
}
