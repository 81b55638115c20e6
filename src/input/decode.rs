//! Reads UTF-8 or UTF-16, told apart by the first two bytes, and hands on UTF-8.

use crate::streams::with_retries;
use std::char::{REPLACEMENT_CHARACTER, decode_utf16};
use std::io::{self, Read};
use std::mem;

/// Reads start small and grow, since touching fresh pages is much of a short run.
const FIRST_READ: u64 = 512;
const LARGEST_READ: u64 = 16 << 10;

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// Read but not yet decoded: too little to tell the encoding by, or half a character.
    held: Vec<u8>,
    pub bytes_read: u64,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Decoder<R> {
        Decoder { source, encoding: Encoding::Unknown, held: Vec::new(), bytes_read: 0 }
    }

    /// Appends what one read gives, so that it never waits for more. False at the end of input.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<bool> {
        let more = self.read_once()? > 0;
        if let Encoding::Unknown = self.encoding {
            self.encoding = detect(&self.held);
        }
        match self.encoding {
            Encoding::Unknown if more => {}
            Encoding::Unknown | Encoding::Bytes => text.append(&mut self.held),
            Encoding::Utf16(unit) => self.decode_utf16(unit, more, text),
        }
        Ok(more)
    }

    fn read_once(&mut self) -> io::Result<usize> {
        let start = self.held.len();
        self.held.resize(start + self.bytes_read.clamp(FIRST_READ, LARGEST_READ) as usize, 0);
        let length = with_retries(|| self.source.read(&mut self.held[start..]))?;
        self.held.truncate(start + length);
        self.bytes_read += length as u64;
        Ok(length)
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16, more: bool, text: &mut Vec<u8>) {
        let bytes = mem::take(&mut self.held);
        let pairs = bytes.chunks_exact(2);
        self.held.extend_from_slice(pairs.remainder());
        // A surrogate pair cut by a read is replaced too; no valid line holds one.
        let mut decoded: String = decode_utf16(pairs.map(|pair| unit([pair[0], pair[1]])))
            .map(|character| character.unwrap_or(REPLACEMENT_CHARACTER))
            .collect();
        if !more && !self.held.is_empty() {
            decoded.push(REPLACEMENT_CHARACTER);
        }
        text.extend_from_slice(decoded.as_bytes());
    }
}

/// Without a byte order mark, UTF-16 shows in the zero half of its first character.
fn detect(start: &[u8]) -> Encoding {
    match *start {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => Encoding::Utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => Encoding::Utf16(u16::from_be_bytes),
        [_, _, ..] => Encoding::Bytes,
        _ => Encoding::Unknown,
    }
}
