//! Parses the command line into flags, with their values checked, and operands.

use crate::keypad::KeySet;
use crate::query::{is_digits, parse_key};
use crate::text::quoted;
use std::ffi::OsString;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Blocked,
    Skip,
    Take,
    NoLimit,
    Mod,
    Exact,
    Help,
    Version,
}

/// The first spelling of a flag is the one that messages use.
const SPELLINGS: [(&str, Flag); 10] = [
    ("--blocked", Flag::Blocked),
    ("--skip", Flag::Skip),
    ("--take", Flag::Take),
    ("--no-limit", Flag::NoLimit),
    ("--mod", Flag::Mod),
    ("--exact", Flag::Exact),
    ("--help", Flag::Help),
    ("-h", Flag::Help),
    ("--version", Flag::Version),
    ("-V", Flag::Version),
];

impl FromStr for Flag {
    type Err = String;

    fn from_str(name: &str) -> Result<Flag, String> {
        let flag = SPELLINGS.iter().find(|(spelling, _)| *spelling == name).map(|&(_, flag)| flag);
        flag.ok_or_else(|| format!("unknown flag {}; --help lists the flags", quoted(name)))
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = SPELLINGS.iter().find(|(_, flag)| flag == self);
        formatter.write_str(spelling.ok_or(fmt::Error)?.0)
    }
}

#[derive(Default)]
pub struct Arguments {
    pub operands: Vec<OsString>,
    pub given: Vec<Flag>,
    pub blocked: KeySet,
    pub skip: Option<u128>,
    pub take: Option<u128>,
    pub modulus: Option<u64>,
}

impl Arguments {
    pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Arguments, String> {
        let mut arguments = Arguments::default();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy().into_owned();
            match text.as_bytes() {
                b"--" => arguments.operands.extend(words.by_ref()),
                // A negative number is a bad operand, not an unknown flag.
                [b'-', second, ..] if !second.is_ascii_digit() => {
                    arguments.add_flag(&text, &mut words)?
                }
                _ => arguments.operands.push(word),
            }
        }
        Ok(arguments)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.given.contains(&flag)
    }

    fn add_flag(
        &mut self,
        word: &str,
        words: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let (name, mut attached) = match word.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (word, None),
        };
        let flag = name.parse()?;
        let mut value = || {
            let next = || words.next().map(|word| word.to_string_lossy().into_owned());
            attached.take().or_else(next).ok_or(format!("{flag} needs a value"))
        };
        match flag {
            Flag::Blocked => self.blocked.0 |= parse_keys(&value()?)?.0,
            Flag::Skip | Flag::Take | Flag::Mod if self.has(flag) => {
                return Err(format!("{flag} is given twice"));
            }
            Flag::Skip => self.skip = Some(parse_number(flag, &value()?, 0, "0 to 2^128 - 1")?),
            Flag::Take => self.take = Some(parse_number(flag, &value()?, 0, "0 to 2^128 - 1")?),
            Flag::Mod => self.modulus = Some(parse_number(flag, &value()?, 1, "1 to 2^64 - 1")?),
            Flag::NoLimit | Flag::Exact | Flag::Help | Flag::Version => {}
        }
        if attached.is_some() {
            return Err(format!("{name} takes no value"));
        }
        self.given.push(flag);
        Ok(())
    }
}

fn parse_number<T: FromStr + PartialOrd>(
    flag: Flag,
    value: &str,
    min: T,
    range: &str,
) -> Result<T, String> {
    let number = value.parse().ok().filter(|number| is_digits(value) && *number >= min);
    number.ok_or_else(|| format!("{flag} takes a whole number from {range}, not {}", quoted(value)))
}

/// An empty list blocks nothing, which a script that loops over sets needs.
fn parse_keys(value: &str) -> Result<KeySet, String> {
    let add = |keys: KeySet, field: &str| Some(keys.with(parse_key(field.trim())?));
    let keys = value.split_terminator(',').try_fold(KeySet::default(), add);
    keys.ok_or_else(|| {
        format!("--blocked takes keys from 0 to 9, such as 4,6, not {}", quoted(value))
    })
}
