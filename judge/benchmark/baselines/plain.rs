//! The listing by recursion, with a byte buffer and a 64 KiB BufWriter.

use std::io::{self, BufWriter, Read, Write};

const MOVES: [&[u8]; 10] = [b"46", b"68", b"79", b"48", b"039", b"", b"017", b"26", b"13", b"24"];

fn dial<W: Write>(line: &mut [u8], place: usize, key: u8, out: &mut W) -> io::Result<()> {
    line[place] = key;
    if place + 2 == line.len() {
        return out.write_all(line);
    }
    for &next in MOVES[usize::from(key - b'0')] {
        dial(line, place + 1, next, out)?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let mut line = Vec::new();
    for (index, pair) in input.lines().enumerate() {
        let (start, hops) = pair.split_once(' ').expect("START HOPS");
        if index > 0 {
            out.write_all(b"\n")?;
        }
        line.clear();
        line.resize(hops.parse::<usize>().expect("HOPS") + 1, b'\n');
        dial(&mut line, 0, start.as_bytes()[0], &mut out)?;
    }
    out.flush()
}
