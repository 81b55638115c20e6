//! Sorts the command line into flags, with their values checked, and operands.

use keypad::KeySet;
use query::{is_digits, parse_key};
use std::ffi::OsString;
use std::str::FromStr;
use text::quoted;

#[derive(Default)]
pub struct Arguments {
    pub operands: Vec<OsString>,
    /// The name of each flag given.
    pub given: Vec<String>,
    pub blocked: KeySet,
    pub skip: Option<u128>,
    pub take: Option<u128>,
    pub modulus: Option<u64>,
}

impl Arguments {
    pub fn sort<I: Iterator<Item = OsString>>(mut words: I) -> Result<Arguments, String> {
        let mut arguments = Arguments::default();
        while let Some(word) = words.next() {
            let text = word.to_string_lossy().into_owned();
            match *text.as_bytes() {
                [b'-', b'-'] => arguments.operands.extend(words.by_ref()),
                // A negative number is a bad operand, not an unknown flag.
                [b'-', second, ..] if !second.is_ascii_digit() => {
                    arguments.add_flag(&text, &mut words)?
                }
                _ => arguments.operands.push(word),
            }
        }
        Ok(arguments)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.given.iter().any(|given| given == flag)
    }

    fn add_flag<I: Iterator<Item = OsString>>(
        &mut self,
        word: &str,
        words: &mut I,
    ) -> Result<(), String> {
        let (name, mut attached) = match word.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (word, None),
        };
        let mut value = || {
            let next = || words.next().map(|word| word.to_string_lossy().into_owned());
            attached.take().or_else(next).ok_or(format!("{name} needs a value"))
        };
        match name {
            "--blocked" => self.blocked.0 |= parse_keys(&value()?)?.0,
            "--skip" | "--take" | "--mod" if self.has(name) => {
                return Err(format!("{name} is given twice"))
            }
            "--skip" => self.skip = Some(parse_number(name, &value()?, 0, "0 to 2^128 - 1")?),
            "--take" => self.take = Some(parse_number(name, &value()?, 0, "0 to 2^128 - 1")?),
            "--mod" => self.modulus = Some(parse_number(name, &value()?, 1, "1 to 2^64 - 1")?),
            "--exact" | "--no-limit" | "--help" | "-h" | "--version" | "-V" => {}
            _ => return Err(format!("unknown flag {}; --help lists the flags", quoted(name))),
        }
        if attached.is_some() {
            return Err(format!("{name} takes no value"));
        }
        self.given.push(name.to_owned());
        Ok(())
    }
}

fn parse_number<T: FromStr + PartialOrd>(
    flag: &str,
    value: &str,
    least: T,
    range: &str,
) -> Result<T, String> {
    let number = value.parse().ok().filter(|number| is_digits(value) && *number >= least);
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
