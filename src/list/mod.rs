//! Lists a pair's numbers, or a slice of them, in ascending order and in bounded memory.

mod block;
mod counts;
mod odometer;
mod tails;
#[cfg(test)]
mod tests;

use self::block::Block;
use self::counts::{Counts, SATURATED};
use self::odometer::Odometer;
use self::tails::Tails;
use crate::keypad::{KEYS, Keypad};
use crate::output::Output;
use crate::query::ListQuery;
use crate::tuning::ListSizes;
use std::io::{self, Write};

/// Which of a pair's numbers to list.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub skip: u128,
    /// None takes all the rest.
    pub take: Option<u128>,
}

pub struct Lister {
    keypad: Keypad,
    slice: Slice,
    sizes: ListSizes,
    counts: Counts,
    tails: Tails,
    /// One for each key that a tail can start with.
    blocks: [Block; KEYS],
}

impl Lister {
    pub fn new(keypad: Keypad, slice: Slice, sizes: ListSizes) -> Lister {
        Lister {
            keypad,
            slice,
            sizes,
            counts: Counts::new(keypad),
            tails: Tails::new(keypad),
            blocks: Default::default(),
        }
    }

    /// How many bytes `write` would write, at most `u128::MAX`. O(HOPS).
    #[inline]
    pub fn bytes(&mut self, pair: ListQuery) -> u128 {
        self.lines(pair).saturating_mul(pair.hops as u128 + 1)
    }

    pub fn write<W: Write>(&mut self, pair: ListQuery, output: &mut Output<W>) -> io::Result<()> {
        let lines = self.lines(pair);
        if lines == 0 {
            return Ok(());
        }
        let width = pair.hops + 1;
        let size = self.counts.of(pair.start, pair.hops);
        if pair.hops <= self.sizes.longest_tail && fits(size, width, self.sizes.kept_bytes) {
            let listing = self.tails.listing(pair.start, pair.hops);
            return output
                .put(&listing[self.slice.skip as usize * width..][..lines as usize * width]);
        }
        self.write_blocks(pair, lines, output)
    }

    #[inline]
    fn lines(&mut self, pair: ListQuery) -> u128 {
        let Slice { skip, take } = self.slice;
        let rest = match self.counts.of(pair.start, pair.hops) {
            SATURATED => {
                let (first, _) =
                    Odometer::seek(self.keypad, &mut self.counts, pair, pair.hops, skip);
                first.numbers_after(&mut self.counts).saturating_add(1)
            }
            size => size.saturating_sub(skip),
        };
        take.map_or(rest, |take| take.min(rest))
    }

    fn write_blocks<W: Write>(
        &mut self,
        pair: ListQuery,
        mut lines_left: u128,
        output: &mut Output<W>,
    ) -> io::Result<()> {
        let width = pair.hops + 1;
        let tail_length = self.tail_length(pair, lines_left);
        let prefix_length = pair.hops - tail_length;
        // The odometer shows the prefix and the first key of the tail.
        let (mut odometer, mut skipped) =
            Odometer::seek(self.keypad, &mut self.counts, pair, prefix_length + 1, self.slice.skip);
        self.blocks.iter_mut().for_each(Block::clear);
        while lines_left > 0 {
            let (prefix, key) = (&odometer.labels()[..prefix_length], odometer.last_key());
            let block = &mut self.blocks[key];
            if block.is_empty() {
                block.fill(prefix, self.tails.listing(key, tail_length), tail_length + 1);
            }
            let wanted = lines_left.min(self.counts.of(key, tail_length) - skipped);
            output
                .put(&block.lines(prefix)[skipped as usize * width..][..wanted as usize * width])?;
            lines_left -= wanted;
            skipped = 0;
            let Some(changed) = odometer.advance() else { break };
            for block in &mut self.blocks {
                block.prefix_changed_from(changed);
            }
        }
        Ok(())
    }

    /// The longest tail whose blocks are small enough for a listing of `lines` lines.
    fn tail_length(&mut self, pair: ListQuery, lines: u128) -> usize {
        let sizes = self.sizes;
        let too_long = |&length: &usize| {
            (0..KEYS).any(|key| {
                let size = self.counts.of(key, length);
                size > lines / sizes.block_uses || !fits(size, pair.hops + 1, sizes.block_bytes)
            })
        };
        let longest = pair.hops.min(sizes.longest_tail);
        (2..=longest).find(too_long).map_or(longest, |length| length - 1)
    }
}

fn fits(lines: u128, width: usize, bytes: usize) -> bool {
    lines <= bytes as u128 && lines as usize * width <= bytes
}
