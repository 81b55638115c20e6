//! Splits a line into fields, as editors, shells and spreadsheets write them.

use crate::keypad::key_of;
use crate::query::{Limit, Query};

/// Only leading zeros make a valid line longer, and the general path checks their length.
const LONGEST_TIDY_LINE: usize = 32;
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// If `text` starts with a valid line in the course's own form: its query and the place of its
/// line end, found in one pass and without allocating.
#[inline]
pub fn tidy_line<Q: Query>(text: &[u8], limit: &Limit) -> Option<(Q, usize)> {
    let (start, first_digit) = match *text {
        [label, b' ', ..] => (Some(key_of(label)?), 2),
        _ => (None, 0),
    };
    let (mut hops, mut end) = (0u64, first_digit);
    while let Some(digit) = key_of(*text.get(end)?) {
        hops = hops.checked_mul(10)?.checked_add(digit as u64)?;
        end += 1;
    }
    let is_valid =
        end <= LONGEST_TIDY_LINE && is_line_end(text[end]) && (1..=limit.max_hops).contains(&hops);
    let question = match start {
        Some(start) => Q::from_key(start, hops),
        None => Q::FROM_ANY_KEY?(hops),
    };
    is_valid.then_some((question, end))
}

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The fields of any line; none for a blank line or a spreadsheet's empty row.
pub fn split(line: &[u8]) -> Vec<String> {
    // What is not UTF-8 is read as Latin-1, for its one-byte no-break space.
    let text = String::from_utf8(line.to_vec())
        .unwrap_or_else(|_| line.iter().copied().map(char::from).collect());
    let mut fields = Vec::new();
    // Any line can carry a byte order mark once files have been joined.
    for cell in text.trim_start_matches('\u{feff}').split([',', ';']) {
        let cell = unquoted(cell.trim()).trim();
        if cell.is_empty() {
            fields.push(String::new());
        }
        fields.extend(cell.split_whitespace().map(|word| unquoted(word).to_owned()));
    }
    while fields.last().is_some_and(String::is_empty) {
        fields.pop();
    }
    fields
}

pub fn is_header<Q: Query>(fields: &[String]) -> bool {
    match fields.join(" ").to_ascii_uppercase().as_str() {
        "START HOPS" => true,
        "N" | "HOPS" => Q::FROM_ANY_KEY.is_some(),
        _ => false,
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |&(open, close): &(char, char)| {
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        (!inner.contains(close)).then_some(inner)
    };
    QUOTES.iter().find_map(inside).unwrap_or(text)
}
