//! `ceiling BYTES CHUNK` writes BYTES constant bytes, CHUNK at a time, and does nothing else.

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;

fn main() -> io::Result<()> {
    let number = |index| env::args().nth(index).and_then(|word| word.parse::<usize>().ok());
    let mut left = number(1).expect("BYTES");
    let chunk = vec![b'6'; number(2).expect("CHUNK")];
    let mut out = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    while left > 0 {
        let length = left.min(chunk.len());
        out.write_all(&chunk[..length])?;
        left -= length;
    }
    Ok(())
}
