//! The hot buffer: finished lines that share a prefix, rewritten in place for the next prefix.
//!
//! ```text
//!        stale_from
//!            v
//!     6 0 4 0 4 | 0 4 0 \n       The tails are every number of their length from one
//!     6 0 4 0 4 | 0 4 3 \n       key, here 0. They never change, so a block serves every
//!     6 0 4 0 4 | 0 4 9 \n       prefix that can move to that key. From one use to the
//!     6 0 4 0 4 | 0 6 0 \n       next only the prefix's last few digits differ: one small
//!       prefix  | tail           store a line.
//! ```

use super::tails::append_prefixed;

/// Lines stamped in one turn of the loop, whose own upkeep would otherwise set the pace.
const UNROLLED: usize = 4;

#[derive(Default)]
pub struct Block {
    lines: Vec<u8>,
    width: usize,
    /// The first place where the lines may differ from the current prefix.
    stale_from: usize,
}

impl Block {
    /// Forgets the lines, but keeps their memory.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn fill(&mut self, prefix: &[u8], tails: &[u8], tail_width: usize) {
        append_prefixed(&mut self.lines, prefix, tails, tail_width);
        self.width = prefix.len() + tail_width;
        self.stale_from = prefix.len();
    }

    pub fn prefix_changed_from(&mut self, place: usize) {
        self.stale_from = self.stale_from.min(place);
    }

    /// The lines, brought up to date with `prefix`.
    pub fn lines(&mut self, prefix: &[u8]) -> &[u8] {
        // A store of fixed size is one instruction. A wide one straddles cache lines more often.
        match (prefix.len() - self.stale_from, prefix.len()) {
            (0, _) => {}
            (..=2, 2..) => self.stamp_last::<2>(prefix),
            (..=4, 4..) => self.stamp_last::<4>(prefix),
            (..=8, 8..) => self.stamp_last::<8>(prefix),
            _ => self.stamp_stale(prefix),
        }
        self.stale_from = prefix.len();
        &self.lines
    }

    fn stamp_last<const DIGITS: usize>(&mut self, prefix: &[u8]) {
        let from = prefix.len() - DIGITS;
        let mut digits = [0; DIGITS];
        digits.copy_from_slice(&prefix[from..]);
        let width = self.width;
        let stamp = |line: &mut [u8]| line[from..][..DIGITS].copy_from_slice(&digits);
        let mut groups = self.lines.chunks_exact_mut(UNROLLED * width);
        for mut group in &mut groups {
            for _ in 0..UNROLLED {
                let (line, rest) = group.split_at_mut(width);
                stamp(line);
                group = rest;
            }
        }
        groups.into_remainder().chunks_exact_mut(width).for_each(stamp);
    }

    fn stamp_stale(&mut self, prefix: &[u8]) {
        let stale = self.stale_from..prefix.len();
        for line in self.lines.chunks_exact_mut(self.width) {
            line[stale.clone()].copy_from_slice(&prefix[stale.clone()]);
        }
    }
}
