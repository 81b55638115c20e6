//! One question, `START HOPS` or `N`, and the rules for its fields.

use keypad::{key_of, Key};
use text::{quoted, readable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// None stands for every key.
    pub start: Option<Key>,
    /// The number of digits: at least 1.
    pub hops: u64,
}

/// A query that names its start, as listing and drawing need.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub start: Key,
    pub hops: usize,
}

impl Query {
    pub fn pair(self) -> Pair {
        Pair {
            start: self.start.expect("this command's form needs a start"),
            hops: self.hops as usize,
        }
    }
}

impl From<Pair> for Query {
    fn from(pair: Pair) -> Query {
        Query { start: Some(pair.start), hops: pair.hops as u64 }
    }
}

/// The queries that a command takes.
#[derive(Clone, Copy)]
pub struct Form {
    pub needs_start: bool,
    pub most_hops: u64,
    /// Ends the message for more than `most_hops`.
    pub past_limit: &'static str,
}

pub const PAIRS: Form =
    Form { needs_start: true, most_hops: 10_000, past_limit: "; `count` goes further" };

pub const REMAINDER_COUNTS: Form =
    Form { needs_start: false, most_hops: 1_000_000_000_000_000_000, past_limit: "" };

pub const EXACT_COUNTS: Form = Form {
    needs_start: false,
    most_hops: 100_000,
    past_limit: " for --exact; --mod M gives a remainder for larger ones",
};

impl Form {
    /// The query that `fields` spell, or the cause why they spell none.
    pub fn parse<T: AsRef<str>>(&self, fields: &[T]) -> Result<Query, String> {
        let expected = if self.needs_start { "START HOPS" } else { "N or START HOPS" };
        match *fields {
            [] => Err(format!("expected {expected}")),
            [_] if self.needs_start => {
                Err("expected START HOPS, but there is only one field".into())
            }
            [ref digits] => Ok(Query { start: None, hops: self.parse_hops("N", digits.as_ref())? }),
            [ref start, ref hops] => Ok(Query {
                start: Some(parse_start(start.as_ref())?),
                hops: self.parse_hops("HOPS", hops.as_ref())?,
            }),
            [_, _, ref third, ..] => Err(format!(
                "expected {expected}, but there is a third field, {}",
                quoted(third.as_ref())
            )),
        }
    }

    fn parse_hops(&self, name: &str, field: &str) -> Result<u64, String> {
        if !is_digits(field.strip_prefix('-').unwrap_or(field)) {
            return Err(format!("{name} must be a whole number, not {}", quoted(field)));
        }
        if field.starts_with('-') || field.bytes().all(|digit| digit == b'0') {
            return Err(format!("{name} counts digits, so it must be at least 1"));
        }
        let hops = field.parse().ok().filter(|&hops| hops <= self.most_hops);
        hops.ok_or_else(|| {
            let most = readable(self.most_hops);
            format!("{name} is past the limit of {most}{}", self.past_limit)
        })
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn parse_key(field: &str) -> Option<Key> {
    match *field.as_bytes() {
        [label] => key_of(label),
        _ => None,
    }
}

fn parse_start(field: &str) -> Result<Key, String> {
    parse_key(field)
        .ok_or_else(|| format!("START must be one key from 0 to 9, not {}", quoted(field)))
}
