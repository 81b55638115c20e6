//! Splits a line into fields, as editors, shells and spreadsheets write them.

use keypad::key_of;
use query::{Form, Query};

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
const MOST_U64_DIGITS: usize = 19;

/// The query on a valid line in the course's own form, found without allocating.
pub fn tidy_query(line: &[u8], form: &Form) -> Option<Query> {
    let (start, digits) = match *line {
        [label, b' ', ref digits @ ..] => (Some(key_of(label)?), digits),
        _ if form.needs_start => return None,
        _ => (None, line),
    };
    if digits.len() > MOST_U64_DIGITS {
        return None;
    }
    let mut hops = 0;
    for &digit in digits {
        hops = hops * 10 + key_of(digit)? as u64;
    }
    (1..=form.most_hops).contains(&hops).then_some(Query { start, hops })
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

pub fn is_header(fields: &[String], form: &Form) -> bool {
    match fields.join(" ").to_ascii_uppercase().as_str() {
        "START HOPS" => true,
        "N" | "HOPS" => !form.needs_start,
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
