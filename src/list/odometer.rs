//! The leading digits of a pair's numbers, which count upwards by knight's moves.

use super::counts::{Counts, SATURATED};
use crate::keypad::{Key, KeySet, Keypad, label_of};
use crate::query::ListQuery;

pub struct Odometer {
    keypad: Keypad,
    labels: Vec<u8>,
}

impl Odometer {
    /// The first `length` digits of the pair's number at `index`, which must exist, and that
    /// number's index among those that begin so. O(length).
    pub fn seek(
        keypad: Keypad,
        counts: &mut Counts,
        pair: ListQuery,
        length: usize,
        mut index: u128,
    ) -> (Odometer, u128) {
        let mut labels = vec![label_of(pair.start)];
        let mut key = pair.start;
        for place in 1..length {
            for next in keypad.moves(key).iter() {
                key = next;
                let size = counts.of(next, pair.hops - place);
                if index < size || size == SATURATED {
                    break;
                }
                index -= size;
            }
            labels.push(label_of(key));
        }
        (Odometer { keypad, labels }, index)
    }

    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    pub fn last_key(&self) -> Key {
        self.key(self.labels.len() - 1)
    }

    /// When it shows a whole number: how many numbers come after it.
    pub fn numbers_after(&self, counts: &mut Counts) -> u128 {
        let length = self.labels.len();
        (1..length).fold(0, |sum, place| {
            sum.saturating_add(counts.sum(self.untried(place), length - place))
        })
    }

    /// Steps to the next digits from the same start, and returns the first place that changed.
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
