//! Joins a command's source of queries, its solver and standard output.

mod counting;
mod listing;

use self::listing::Listing;
use crate::cli::{Command, Source};
use crate::count::{Counter, Exact, Remainder};
use crate::failure::Failure;
use crate::input::{Batch, read_batches};
use crate::output::Output;
use crate::progress::Metered;
use crate::query::Query;
use crate::show;
use crate::streams::{reader, standard_input, standard_output};
use crate::text::quoted;
use crate::tuning;
use std::fs::File;
use std::io::{self, IsTerminal};

pub fn run(command: Command) -> Result<(), Failure> {
    let (sink, kind) = standard_output().map_err(Failure::Write)?;
    let is_listing = matches!(command, Command::List { .. });
    let shows_progress = is_listing && kind.length().is_some() && io::stderr().is_terminal();
    let (list_sizes, write_sizes) = tuning::for_sink(kind);
    let mut output = Output::new(Metered::new(sink, shows_progress), write_sizes);
    match command {
        Command::Print(text) => output.put(text.as_bytes()).map_err(Failure::Write)?,
        Command::Show { keypad, pair } => {
            output.put(show::draw(keypad, pair).as_bytes()).map_err(Failure::Write)?
        }
        Command::List { keypad, source, slice, limited } => {
            let mut listing = Listing::new(keypad, slice, limited, list_sizes);
            answer(source, |batch, length| listing.answer(batch, length, &mut output))?
        }
        Command::Count { keypad, source, modulus: Some(modulus) } => {
            let mut counter = Counter::new(keypad, Remainder::new(modulus));
            answer(source, |batch, _| counting::answer(&mut counter, batch, &mut output))?
        }
        Command::Count { keypad, source, modulus: None } => {
            let mut counter = Counter::new(keypad, Exact);
            answer(source, |batch, _| counting::answer(&mut counter, batch, &mut output))?
        }
    }
    output.flush().map_err(Failure::Write)
}

/// Hands each batch to `solve`, with the length of the whole input where that is known.
fn answer<Q: Query, F>(source: Source<Q>, mut solve: F) -> Result<(), Failure>
where
    F: FnMut(&Batch<Q>, Option<u64>) -> Result<(), Failure>,
{
    let (name, opened, limit) = match source {
        Source::Operands(query) => {
            let queries = vec![(None, query)];
            return solve(&Batch { queries, bytes_read: 0 }, None);
        }
        Source::StandardInput(limit) => ("standard input".into(), standard_input(), limit),
        Source::File(path, limit) => {
            (quoted(path.as_os_str().as_encoded_bytes()), File::open(path).map(reader), limit)
        }
    };
    let (input, kind) = opened.map_err(|error| format!("cannot read {name}: {error}"))?;
    read_batches(input, &name, limit, |batch| solve(batch, kind.length()))
}
