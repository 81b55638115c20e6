//! `count`: one count a line.

use count::{Arithmetic, Counter};
use failure::Failure;
use input::Batch;
use output::Output;
use std::io::Write;

pub fn answer<A: Arithmetic, W: Write>(
    counter: &mut Counter<A>,
    batch: &Batch,
    output: &mut Output<W>,
) -> Result<(), Failure> {
    let mut line = Vec::new();
    for &(_, query) in &batch.queries {
        line.clear();
        A::append_decimal(&counter.count(query), &mut line);
        line.push(b'\n');
        output.put(&line)?;
    }
    Ok(output.flush()?)
}
