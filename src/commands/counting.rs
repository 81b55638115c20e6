//! `count`: one count a line.

use crate::count::{Arithmetic, Counter};
use crate::failure::Failure;
use crate::input::Batch;
use crate::output::Output;
use crate::query::CountQuery;
use std::io::Write;

pub fn answer<A: Arithmetic, W: Write>(
    counter: &mut Counter<A>,
    batch: &Batch<CountQuery>,
    output: &mut Output<W>,
) -> Result<(), Failure> {
    let mut line = Vec::new();
    for &(_, query) in &batch.queries {
        line.clear();
        A::append_decimal(&counter.count(query), &mut line);
        line.push(b'\n');
        output.put(&line).map_err(Failure::Write)?;
    }
    output.flush().map_err(Failure::Write)
}
