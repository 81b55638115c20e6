//! Turns input, as people save and paste it, into batches of queries.

mod decode;
mod fields;
#[cfg(test)]
mod tests;

use self::decode::Decoder;
use crate::failure::Failure;
use crate::query::{Limit, Query};
use crate::text::quoted;
use std::io::Read;

const LONGEST_LINE: usize = 64 << 10;

/// The queries that arrived together. The reader may wait for input after each batch.
pub struct Batch<Q> {
    /// Each with the number of its line, unless it is from the command line.
    pub queries: Vec<(Option<u64>, Q)>,
    /// How much input has been read, these queries included.
    pub bytes_read: u64,
}

/// Calls `answer` on each batch. At a bad line, the queries before it are answered first.
pub fn read_batches<R, Q, F>(
    source: R,
    name: &str,
    limit: Limit,
    mut answer: F,
) -> Result<(), Failure>
where
    R: Read,
    Q: Query,
    F: FnMut(&Batch<Q>) -> Result<(), Failure>,
{
    let mut decoder = Decoder::new(source);
    let mut parser = Parser::new(limit);
    let mut text = Vec::new();
    let mut more = true;
    while more {
        more =
            decoder.read_into(&mut text).map_err(|error| format!("cannot read {name}: {error}"))?;
        // A bad line is reported only after the good lines before it have been answered.
        let parsed_or_bad_line = parser.parse_lines(&text, more);
        parser.batch.bytes_read = decoder.bytes_read;
        answer(&parser.batch)?;
        parser.batch.queries.clear();
        let parsed_bytes = parsed_or_bad_line?;
        text.drain(..parsed_bytes);
    }
    Ok(())
}

struct Parser<Q> {
    limit: Limit,
    batch: Batch<Q>,
    line_number: u64,
    /// A CR ends its line at once, so the LF of a CRLF may come in a later read.
    after_cr: bool,
    header_allowed: bool,
}

impl<Q: Query> Parser<Q> {
    fn new(limit: Limit) -> Parser<Q> {
        Parser {
            limit,
            batch: Batch { queries: Vec::new(), bytes_read: 0 },
            line_number: 0,
            after_cr: false,
            header_allowed: true,
        }
    }

    /// Parses the complete lines of `text`, and returns how many bytes they take.
    fn parse_lines(&mut self, text: &[u8], more: bool) -> Result<usize, String> {
        let mut rest = text;
        loop {
            let end = if let Some((query, end)) = fields::tidy_line(rest, &self.limit) {
                self.finish_line(Some(query));
                end
            } else if let Some(end) = rest.iter().copied().position(fields::is_line_end) {
                if !(self.after_cr && rest[0] == b'\n') {
                    self.parse_line(&rest[..end])?;
                }
                end
            } else {
                break;
            };
            self.after_cr = rest[end] == b'\r';
            rest = &rest[end + 1..];
        }
        if !more || rest.len() > LONGEST_LINE {
            self.parse_line(rest)?;
        }
        Ok(text.len() - rest.len())
    }

    fn parse_line(&mut self, line: &[u8]) -> Result<(), String> {
        let number = self.line_number + 1;
        let placed = |cause| format!("line {number}: {}: {cause}", quoted(line));
        let query = self.query_on(line).map_err(placed)?;
        self.finish_line(query);
        Ok(())
    }

    fn finish_line(&mut self, query: Option<Q>) {
        self.line_number += 1;
        if let Some(query) = query {
            self.header_allowed = false;
            self.batch.queries.push((Some(self.line_number), query));
        }
    }

    fn query_on(&mut self, line: &[u8]) -> Result<Option<Q>, String> {
        if line.len() > LONGEST_LINE {
            return Err("the line is longer than 64 KiB".into());
        }
        let fields = fields::split(line);
        if fields.is_empty() {
            return Ok(None);
        }
        if self.header_allowed && fields::is_header::<Q>(&fields) {
            self.header_allowed = false;
            return Ok(None);
        }
        let is_binary = |&byte: &u8| byte.is_ascii_control() && !char::from(byte).is_whitespace();
        if line.iter().any(is_binary) {
            return Err("this is binary data, not text".into());
        }
        self.limit.parse(&fields).map(Some)
    }
}
