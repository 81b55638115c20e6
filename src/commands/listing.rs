//! The default command: the course's format, within the size limit.

use crate::count;
use crate::failure::Failure;
use crate::input::Batch;
use crate::keypad::Keypad;
use crate::list::{Lister, Slice};
use crate::output::Output;
use crate::progress::Metered;
use crate::query::ListQuery;
use crate::text::readable;
use crate::tuning::ListSizes;
use std::io::Write;

const LIMIT_BYTES: u128 = 16 << 30;

pub struct Listing {
    keypad: Keypad,
    lister: Lister,
    max_bytes: Option<u128>,
    needs_separator: bool,
}

impl Listing {
    pub fn new(keypad: Keypad, slice: Slice, limited: bool, sizes: ListSizes) -> Listing {
        Listing {
            keypad,
            lister: Lister::new(keypad, slice, sizes),
            max_bytes: limited.then_some(LIMIT_BYTES),
            needs_separator: false,
        }
    }

    /// Writes the batch out whole, or up to a pair that is refused.
    pub fn answer<W: Write>(
        &mut self,
        batch: &Batch<ListQuery>,
        input_length: Option<u64>,
        output: &mut Output<Metered<W>>,
    ) -> Result<(), Failure> {
        let share_read = input_length.map_or(1.0, |length| batch.bytes_read as f64 / length as f64);
        output.announce(|| self.bytes(batch), share_read.min(1.0));
        let result =
            batch.queries.iter().try_for_each(|&(line, pair)| self.write(line, pair, output));
        output.flush().map_err(Failure::Write)?;
        // The user may be typing the next pair on that same line.
        if input_length.is_none() {
            output.hide_progress();
        }
        result
    }

    fn bytes(&mut self, batch: &Batch<ListQuery>) -> f64 {
        let max_bytes = self.max_bytes;
        let sizes = batch.queries.iter().map(|&(_, pair)| self.lister.bytes(pair));
        let allowed = sizes.take_while(|&bytes| max_bytes.is_none_or(|max| bytes <= max));
        allowed.map(|bytes| bytes as f64 + 1.0).sum()
    }

    fn write<W: Write>(
        &mut self,
        line: Option<u64>,
        pair: ListQuery,
        output: &mut Output<W>,
    ) -> Result<(), Failure> {
        if self.max_bytes.is_some_and(|max| self.lister.bytes(pair) > max) {
            return Err(self.refusal(line, pair).into());
        }
        if self.needs_separator {
            output.put(b"\n").map_err(Failure::Write)?;
        }
        self.needs_separator = true;
        self.lister.write(pair, output).map_err(Failure::Write)
    }

    fn refusal(&self, line: Option<u64>, pair: ListQuery) -> String {
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let numbers = readable(count::exactly(self.keypad, pair.into()));
        format!(
            "{place}`{} {}` has {numbers} numbers, and the listing would pass 16 GiB; \
             use `count` to count them, --take N for fewer, or --no-limit",
            pair.start, pair.hops
        )
    }
}
