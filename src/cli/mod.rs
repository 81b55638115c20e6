//! Turns the command line into a command.

mod flags;

use self::flags::{Arguments, Flag};
use crate::failure::Failure;
use crate::help;
use crate::keypad::Keypad;
use crate::list::Slice;
use crate::query::{self, CountQuery, Limit, ListQuery, Query, is_digits};
use crate::text::quoted;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

const DEFAULT_MODULUS: u64 = 1_000_000_007;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    List,
    Count,
    Show,
}

impl Mode {
    /// The mode to which a flag belongs, unless all take it.
    fn owning(flag: Flag) -> Option<Mode> {
        match flag {
            Flag::Skip | Flag::Take | Flag::NoLimit => Some(Mode::List),
            Flag::Mod | Flag::Exact => Some(Mode::Count),
            Flag::Blocked | Flag::Help | Flag::Version => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Mode::List => "listing",
            Mode::Count => "`count`",
            Mode::Show => "`show`",
        }
    }
}

pub enum Command {
    Print(&'static str),
    List {
        keypad: Keypad,
        source: Source<ListQuery>,
        slice: Slice,
        limited: bool,
    },
    /// With no modulus, counts are exact.
    Count {
        keypad: Keypad,
        source: Source<CountQuery>,
        modulus: Option<u64>,
    },
    Show {
        keypad: Keypad,
        pair: ListQuery,
    },
}

/// Where the queries come from.
pub enum Source<Q> {
    Operands(Q),
    StandardInput(Limit),
    File(PathBuf, Limit),
}

pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Command, Failure> {
    let arguments = Arguments::parse(words)?;
    if arguments.has(Flag::Help) {
        return Ok(Command::Print(help::HELP));
    }
    if arguments.has(Flag::Version) {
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
            arguments.operands.len() == 1 && Path::new(&arguments.operands[0]).exists();
        if !may_be_file && !first.is_empty() && first.chars().all(char::is_alphabetic) {
            return Err(format!(
                "{} is not a command (`count`, `show`), a key or a file",
                quoted(&*first)
            ));
        }
    }
    refuse_other_flags(arguments, Mode::List)?;
    Ok(Command::List {
        keypad: Keypad::new(arguments.blocked),
        source: source(&arguments.operands, query::PAIRS)?,
        slice: Slice { skip: arguments.skip.unwrap_or(0), take: arguments.take },
        limited: !arguments.has(Flag::NoLimit),
    })
}

fn count(arguments: &Arguments) -> Result<Command, String> {
    refuse_other_flags(arguments, Mode::Count)?;
    let (modulus, limit) = match (arguments.has(Flag::Exact), arguments.modulus) {
        (true, Some(_)) => return Err("--exact and --mod cannot be used together".into()),
        (true, None) => (None, query::EXACT_COUNTS),
        (false, modulus) => (modulus.or(Some(DEFAULT_MODULUS)), query::REMAINDER_COUNTS),
    };
    Ok(Command::Count {
        keypad: Keypad::new(arguments.blocked),
        source: source(&arguments.operands[1..], limit)?,
        modulus,
    })
}

fn show(arguments: &Arguments) -> Result<Command, String> {
    refuse_other_flags(arguments, Mode::Show)?;
    if arguments.operands.len() == 1 {
        return Err("`show` needs START HOPS, such as `show 6 3`".into());
    }
    Ok(Command::Show {
        keypad: Keypad::new(arguments.blocked),
        pair: parse_operands(&arguments.operands[1..], query::PAIRS)?,
    })
}

fn refuse_other_flags(arguments: &Arguments, mode: Mode) -> Result<(), String> {
    arguments.given.iter().try_for_each(|&flag| match Mode::owning(flag) {
        Some(owner) if owner != mode => {
            Err(format!("{flag} is for {}, not for {}", owner.name(), mode.name()))
        }
        _ => Ok(()),
    })
}

fn source<Q: Query>(operands: &[OsString], limit: Limit) -> Result<Source<Q>, String> {
    match operands {
        [] => Ok(Source::StandardInput(limit)),
        [only] if only == "-" => Ok(Source::StandardInput(limit)),
        [only] if names_a_file::<Q>(only) => Ok(Source::File(only.into(), limit)),
        _ => parse_operands(operands, limit).map(Source::Operands),
    }
}

/// `count 5` counts even beside a file named 5, which `./5` reaches. A bad number, such as `1e18`,
/// is reported as one rather than as a missing file.
fn names_a_file<Q: Query>(operand: &OsStr) -> bool {
    let text = operand.to_string_lossy();
    if Q::FROM_ANY_KEY.is_some() && is_digits(&text) {
        return false;
    }
    let in_number = |character: char| character.is_ascii_digit() || "+-.,_^e".contains(character);
    !text.chars().all(in_number) || Path::new(operand).exists()
}

fn parse_operands<Q: Query>(operands: &[OsString], limit: Limit) -> Result<Q, String> {
    let fields: Vec<_> = operands.iter().map(|operand| operand.to_string_lossy()).collect();
    limit.parse(&fields).map_err(|cause| format!("{}: {cause}", quoted(fields.join(" "))))
}
