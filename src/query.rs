//! One query, `START HOPS` or `N`, and the rules for its fields.

use crate::keypad::{Key, key_of};
use crate::text::{quoted, readable};

/// What `count` is asked. It may leave out the start, and may be far longer than a listing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountQuery {
    /// None stands for every key.
    pub start: Option<Key>,
    /// The number of digits: at least 1.
    pub hops: u64,
}

/// What a listing or a drawing is asked: the course's pair, `START HOPS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListQuery {
    pub start: Key,
    pub hops: usize,
}

/// Either kind of query, so that one parser reads both.
pub trait Query: Copy {
    /// Makes one from `N` alone, if this kind can do without a start.
    const FROM_ANY_KEY: Option<fn(u64) -> Self>;

    fn from_key(start: Key, hops: u64) -> Self;
}

impl Query for CountQuery {
    const FROM_ANY_KEY: Option<fn(u64) -> CountQuery> =
        Some(|hops| CountQuery { start: None, hops });

    fn from_key(start: Key, hops: u64) -> CountQuery {
        CountQuery { start: Some(start), hops }
    }
}

impl Query for ListQuery {
    const FROM_ANY_KEY: Option<fn(u64) -> ListQuery> = None;

    fn from_key(start: Key, hops: u64) -> ListQuery {
        ListQuery { start, hops: hops as usize }
    }
}

impl From<ListQuery> for CountQuery {
    fn from(pair: ListQuery) -> CountQuery {
        CountQuery { start: Some(pair.start), hops: pair.hops as u64 }
    }
}

/// How far a command's queries may go.
#[derive(Clone, Copy)]
pub struct Limit {
    pub max_hops: u64,
    /// Ends the message for more than `max_hops`.
    advice: &'static str,
}

pub const PAIRS: Limit = Limit { max_hops: 10_000, advice: "; `count` goes further" };
pub const REMAINDER_COUNTS: Limit = Limit { max_hops: 1_000_000_000_000_000_000, advice: "" };
pub const EXACT_COUNTS: Limit =
    Limit { max_hops: 100_000, advice: " for --exact; --mod M gives a remainder for larger ones" };

impl Limit {
    /// The query that `fields` spell, or the cause why they spell none.
    pub fn parse<Q: Query>(&self, fields: &[impl AsRef<str>]) -> Result<Q, String> {
        let expected = if Q::FROM_ANY_KEY.is_some() { "N or START HOPS" } else { "START HOPS" };
        match (fields, Q::FROM_ANY_KEY) {
            ([], _) => Err(format!("expected {expected}")),
            ([_], None) => Err(format!("expected {expected}, but there is only one field")),
            ([digits], Some(query)) => self.parse_hops("N", digits.as_ref()).map(query),
            ([start, hops], _) => {
                let start = parse_start(start.as_ref())?;
                Ok(Q::from_key(start, self.parse_hops("HOPS", hops.as_ref())?))
            }
            ([_, _, third, ..], _) => Err(format!(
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
        let hops = field.parse().ok().filter(|&hops| hops <= self.max_hops);
        hops.ok_or_else(|| {
            let max = readable(self.max_hops);
            format!("{name} is past the limit of {max}{}", self.advice)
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
