//! Short listings, each built once and kept whole.

use crate::keypad::{KEYS, Key, Keypad, label_of};

pub struct Tails {
    keypad: Keypad,
    /// `listings[length - 1][key]`, empty until it is asked for.
    listings: Vec<[Vec<u8>; KEYS]>,
}

impl Tails {
    pub fn new(keypad: Keypad) -> Tails {
        Tails { keypad, listings: Vec::new() }
    }

    /// The lines of every number of `length` digits from `key`, which must not be blocked.
    #[inline]
    pub fn listing(&mut self, key: Key, length: usize) -> &[u8] {
        if self.listings.get(length - 1).is_none_or(|row| row[key].is_empty()) {
            self.build(key, length);
        }
        &self.listings[length - 1][key]
    }

    #[cold]
    fn build(&mut self, key: Key, length: usize) {
        let label = [label_of(key)];
        let mut lines = Vec::new();
        if length == 1 {
            append_prefixed(&mut lines, &label, b"\n", 1);
        } else {
            for next in self.keypad.moves(key).iter() {
                append_prefixed(&mut lines, &label, self.listing(next, length - 1), length);
            }
        }
        if self.listings.len() < length {
            self.listings.resize_with(length, Default::default);
        }
        self.listings[length - 1][key] = lines;
    }
}

/// Appends `prefix` and a tail for each of `tails`, which are lines of `tail_width` bytes.
pub fn append_prefixed(lines: &mut Vec<u8>, prefix: &[u8], tails: &[u8], tail_width: usize) {
    lines.reserve_exact(tails.len() / tail_width * (prefix.len() + tail_width));
    for tail in tails.chunks_exact(tail_width) {
        lines.extend_from_slice(prefix);
        lines.extend_from_slice(tail);
    }
}
