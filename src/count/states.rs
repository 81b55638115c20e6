//! Merges the keys that behave alike, so that counting needs a smaller matrix.
//!
//! Keys behave alike when they have equally many moves into each group of keys that behave
//! alike. The whole keypad gives {0}, {1 3 7 9}, {2 8} and {4 6}; 5 has no moves and no state.

use crate::keypad::{KEYS, Key, Keypad};

pub struct States {
    /// None for a key with no moves.
    pub of_key: [Option<usize>; KEYS],
    /// `moves[from][to]`: how many moves one key of state `from` has into state `to`.
    pub moves: Vec<Vec<u64>>,
}

impl States {
    /// Starts with one state and splits it until the keys of each state agree.
    pub fn of(keypad: &Keypad) -> States {
        let mut states = States {
            of_key: std::array::from_fn(|key| keypad.moves(key).lowest().map(|_| 0)),
            moves: vec![Vec::new()],
        };
        loop {
            let finer = states.split(keypad);
            if finer.moves.len() == states.moves.len() && finer.of_key == states.of_key {
                return finer;
            }
            states = finer;
        }
    }

    fn split(&self, keypad: &Keypad) -> States {
        let mut kinds = Vec::new();
        let of_key = std::array::from_fn(|key| {
            let kind = (self.of_key[key]?, self.moves_by_state(keypad, key));
            kinds.iter().position(|known| *known == kind).or_else(|| {
                kinds.push(kind);
                Some(kinds.len() - 1)
            })
        });
        let moves = kinds.into_iter().map(|(_, moves)| moves).collect();
        States { of_key, moves }
    }

    fn moves_by_state(&self, keypad: &Keypad, key: Key) -> Vec<u64> {
        let mut moves = vec![0; self.moves.len()];
        for state in keypad.moves(key).iter().filter_map(|to| self.of_key[to]) {
            moves[state] += 1;
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keypad::KeySet;

    #[test]
    fn the_whole_keypad_needs_four_states() {
        let states = States::of(&Keypad::new(KeySet(0)));
        let of_key = states.of_key.map(|state| state.map_or('-', |state| b"abcd"[state].into()));
        assert_eq!(of_key.iter().collect::<String>(), "abcbd-dbcb");
        assert_eq!(states.moves, [[0, 0, 0, 2], [0, 0, 1, 1], [0, 2, 0, 0], [1, 2, 0, 0]]);
    }
}
