//! The default command: the course's format, within the size limit.

use count;
use failure::Failure;
use input::Batch;
use keypad::Keypad;
use list::{Lister, Slice};
use output::Output;
use progress::Metered;
use query::Pair;
use std::io::Write;
use std::time::Instant;
use text::readable;
use tuning::ListSizes;

const LIMIT_BYTES: u128 = 16 << 30;

pub struct Listing {
    keypad: Keypad,
    lister: Lister,
    limit: u128,
    needs_separator: bool,
}

impl Listing {
    pub fn new(keypad: Keypad, slice: Slice, limited: bool, sizes: ListSizes) -> Listing {
        Listing {
            keypad,
            lister: Lister::new(keypad, slice, sizes),
            limit: if limited { LIMIT_BYTES } else { u128::MAX },
            needs_separator: false,
        }
    }

    /// Writes the batch out whole, or up to a pair that is refused.
    pub fn answer<W: Write>(
        &mut self,
        batch: &Batch,
        input_length: Option<u64>,
        output: &mut Output<Metered<W>>,
    ) -> Result<(), Failure> {
        if let Some(ref mut progress) = output.sink.progress {
            let share_read =
                input_length.map_or(1.0, |length| batch.bytes_read as f64 / length as f64);
            progress.start_batch(self.bytes(batch), share_read.min(1.0), Instant::now());
        }
        let result = batch
            .queries
            .iter()
            .try_for_each(|&(line, query)| self.write(line, query.pair(), output));
        output.flush()?;
        // The user may be typing the next pair on that same line.
        if let (Some(progress), None) = (output.sink.progress.as_mut(), input_length) {
            progress.clear();
        }
        result
    }

    fn bytes(&mut self, batch: &Batch) -> f64 {
        let limit = self.limit;
        let sizes = batch.queries.iter().map(|&(_, query)| self.lister.bytes(query.pair()));
        sizes.take_while(|&bytes| bytes <= limit).map(|bytes| bytes as f64 + 1.0).sum()
    }

    fn write<W: Write>(
        &mut self,
        line: u64,
        pair: Pair,
        output: &mut Output<W>,
    ) -> Result<(), Failure> {
        if self.lister.bytes(pair) > self.limit {
            return Err(self.refusal(line, pair).into());
        }
        if self.needs_separator {
            output.put(b"\n")?;
        }
        self.needs_separator = true;
        Ok(self.lister.write(pair, output)?)
    }

    fn refusal(&self, line: u64, pair: Pair) -> String {
        let place = if line == 0 { String::new() } else { format!("line {line}: ") };
        let numbers = readable(count::exactly(self.keypad, pair.into()));
        format!(
            "{place}`{} {}` has {numbers} numbers, and the listing would pass 16 GiB; \
             use `count` to count them, --take N for fewer, or --no-limit",
            pair.start, pair.hops
        )
    }
}
