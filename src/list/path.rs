//! A knight's path, which counts upwards like an odometer.

use super::sizes::{Sizes, COUNTLESS};
use keypad::{label_of, Key, KeySet, Keypad};
use query::Pair;

/// The leading digits of some numbers of a pair.
pub struct Path {
    keypad: Keypad,
    labels: Vec<u8>,
}

impl Path {
    /// The first `length` digits of the pair's number at `index`, which must exist, and that
    /// number's index among those that begin so. O(length).
    pub fn seek(
        keypad: Keypad,
        sizes: &mut Sizes,
        pair: Pair,
        length: usize,
        mut index: u128,
    ) -> (Path, u128) {
        let mut labels = vec![label_of(pair.start)];
        let mut key = pair.start;
        for place in 1..length {
            for next in keypad.moves(key).iter() {
                key = next;
                let size = sizes.of(next, pair.hops - place);
                if index < size || size == COUNTLESS {
                    break;
                }
                index -= size;
            }
            labels.push(label_of(key));
        }
        (Path { keypad, labels }, index)
    }

    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    pub fn last_key(&self) -> Key {
        self.key(self.labels.len() - 1)
    }

    /// For a path that is a whole number: how many numbers come after it.
    pub fn numbers_after(&self, sizes: &mut Sizes) -> u128 {
        let length = self.labels.len();
        (1..length).fold(0, |sum, place| {
            sum.saturating_add(sizes.sum(self.untried(place), length - place))
        })
    }

    /// Becomes the next path from the same start, and returns the first place that changed.
    pub fn advance(&mut self) -> Option<usize> {
        let (changed, key) = (1..self.labels.len())
            .rev()
            .find_map(|place| Some((place, self.untried(place).lowest()?)))?;
        self.labels[changed] = label_of(key);
        for place in changed + 1..self.labels.len() {
            self.labels[place] = label_of(self.keypad.moves(self.key(place - 1)).lowest()?);
        }
        Some(changed)
    }

    /// The higher keys that could stand at `place`.
    fn untried(&self, place: usize) -> KeySet {
        self.keypad.moves(self.key(place - 1)).above(self.key(place))
    }

    fn key(&self, place: usize) -> Key {
        Key::from(self.labels[place] - b'0')
    }
}
