//! Turns the command line into a command.

mod flags;

use self::flags::Arguments;
use failure::Failure;
use help;
use keypad::Keypad;
use list::{Slice, WHOLE};
use query::{self, is_digits, Form, Pair, Query};
use std::ffi::OsString;
use std::path::PathBuf;
use text::quoted;

const DEFAULT_MODULUS: u64 = 1_000_000_007;

/// The flags that belong to one command alone.
const OWNERS: [(&str, &str); 5] = [
    ("--skip", "listing"),
    ("--take", "listing"),
    ("--no-limit", "listing"),
    ("--mod", "`count`"),
    ("--exact", "`count`"),
];

pub enum Command {
    Print(&'static str),
    List {
        keypad: Keypad,
        source: Source,
        slice: Slice,
        limited: bool,
    },
    /// With no modulus, counts are exact.
    Count {
        keypad: Keypad,
        source: Source,
        modulus: Option<u64>,
    },
    Show {
        keypad: Keypad,
        pair: Pair,
    },
}

/// Where the queries come from.
pub enum Source {
    Operands(Query),
    StandardInput(Form),
    File(PathBuf, Form),
}

pub fn parse<I: Iterator<Item = OsString>>(words: I) -> Result<Command, Failure> {
    let arguments = Arguments::sort(words)?;
    if arguments.has("--help") || arguments.has("-h") {
        return Ok(Command::Print(help::HELP));
    }
    if arguments.has("--version") || arguments.has("-V") {
        return Ok(Command::Print(help::VERSION));
    }
    let command = match arguments.operands.first().and_then(|first| first.to_str()) {
        Some("count") => count(&arguments),
        Some("show") => show(&arguments),
        _ => list(&arguments),
    };
    Ok(command?)
}

fn list(arguments: &Arguments) -> Result<Command, String> {
    if let Some(first) = arguments.operands.first().map(|first| first.to_string_lossy()) {
        let may_be_file =
            arguments.operands.len() == 1 && PathBuf::from(&arguments.operands[0]).exists();
        if !may_be_file && !first.is_empty() && first.chars().all(char::is_alphabetic) {
            return Err(format!(
                "{} is not a command (`count`, `show`), a key or a file",
                quoted(&*first)
            ));
        }
    }
    refuse_other_flags(arguments, "listing")?;
    Ok(Command::List {
        keypad: Keypad::new(arguments.blocked),
        source: source(&arguments.operands, query::PAIRS)?,
        slice: Slice {
            skip: arguments.skip.unwrap_or(WHOLE.skip),
            take: arguments.take.unwrap_or(WHOLE.take),
        },
        limited: !arguments.has("--no-limit"),
    })
}

fn count(arguments: &Arguments) -> Result<Command, String> {
    refuse_other_flags(arguments, "`count`")?;
    let (modulus, form) = match (arguments.has("--exact"), arguments.modulus) {
        (true, Some(_)) => return Err("--exact and --mod cannot be used together".into()),
        (true, None) => (None, query::EXACT_COUNTS),
        (false, modulus) => (modulus.or(Some(DEFAULT_MODULUS)), query::REMAINDER_COUNTS),
    };
    Ok(Command::Count {
        keypad: Keypad::new(arguments.blocked),
        source: source(&arguments.operands[1..], form)?,
        modulus,
    })
}

fn show(arguments: &Arguments) -> Result<Command, String> {
    refuse_other_flags(arguments, "`show`")?;
    if arguments.operands.len() == 1 {
        return Err("`show` needs START HOPS, such as `show 6 3`".into());
    }
    Ok(Command::Show {
        keypad: Keypad::new(arguments.blocked),
        pair: parse_operands(&arguments.operands[1..], query::PAIRS)?.pair(),
    })
}

fn refuse_other_flags(arguments: &Arguments, command: &str) -> Result<(), String> {
    match OWNERS.iter().find(|&&(flag, owner)| owner != command && arguments.has(flag)) {
        Some(&(flag, owner)) => Err(format!("{flag} is for {owner}, not for {command}")),
        None => Ok(()),
    }
}

fn source(operands: &[OsString], form: Form) -> Result<Source, String> {
    match *operands {
        [] => Ok(Source::StandardInput(form)),
        [ref only] if only == "-" => Ok(Source::StandardInput(form)),
        [ref only] if names_a_file(only, form) => Ok(Source::File(only.into(), form)),
        _ => parse_operands(operands, form).map(Source::Operands),
    }
}

/// `count 5` counts even beside a file named 5, which `./5` reaches. A bad number, such as `1e18`,
/// is reported as one rather than as a missing file.
fn names_a_file(operand: &OsString, form: Form) -> bool {
    let text = operand.to_string_lossy();
    if !form.needs_start && is_digits(&text) {
        return false;
    }
    let in_number = |character: char| character.is_ascii_digit() || "+-.,_^e".contains(character);
    !text.chars().all(in_number) || PathBuf::from(operand).exists()
}

fn parse_operands(operands: &[OsString], form: Form) -> Result<Query, String> {
    let fields: Vec<_> = operands.iter().map(|operand| operand.to_string_lossy()).collect();
    form.parse(&fields).map_err(|cause| format!("{}: {cause}", quoted(fields.join(" "))))
}
