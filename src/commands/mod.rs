//! Joins a command's source of queries, its solver and standard output.

mod counting;
mod listing;

use self::listing::Listing;
use cli::{Command, Source};
use count::{Counter, Exact, Remainder};
use failure::Failure;
use input::{read_batches, Batch};
use output::Output;
use progress::{Metered, Progress};
use show;
use std::fs::File;
use std::io::{self, IsTerminal};
use streams::{unbuffered, Kind};
use text::quoted;
use tuning;

pub fn run(command: Command) -> Result<(), Failure> {
    let sink = unbuffered(&io::stdout())?;
    let kind = Kind::of(&sink);
    let (list_sizes, write_sizes) = tuning::for_sink(kind);
    let mut output = Output::new(Metered { sink, progress: None }, write_sizes);
    match command {
        Command::Print(text) => output.put(text.as_bytes())?,
        Command::Show { keypad, pair } => output.put(show::draw(keypad, pair).as_bytes())?,
        Command::List { keypad, source, slice, limited } => {
            if kind.length().is_some() && io::stderr().is_terminal() {
                output.sink.progress = Some(Progress::new(io::stderr()));
            }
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
    Ok(output.flush()?)
}

/// Hands each batch to `solve`, with the length of the whole input where that is known.
fn answer<F>(source: Source, mut solve: F) -> Result<(), Failure>
where
    F: FnMut(&Batch, Option<u64>) -> Result<(), Failure>,
{
    let (name, file, form) = match source {
        Source::Operands(query) => {
            let queries = vec![(0, query)];
            return solve(&Batch { queries, bytes_read: 0 }, None);
        }
        Source::StandardInput(form) => ("standard input".into(), unbuffered(&io::stdin()), form),
        Source::File(path, form) => {
            (quoted(path.as_os_str().as_encoded_bytes()), File::open(path), form)
        }
    };
    let file = file.map_err(|error| format!("cannot read {name}: {error}"))?;
    let length = Kind::of(&file).length();
    read_batches(file, &name, form, |batch| solve(batch, length))
}
