//! Gathers pieces of any size into the writes that suit the sink.

use crate::progress::Metered;
use crate::streams::with_retries;
use crate::tuning::WriteSizes;
use std::io::{self, ErrorKind, IoSlice, Write};

pub struct Output<W> {
    sink: W,
    sizes: WriteSizes,
    /// Always shorter than `sizes.min`.
    pending: Vec<u8>,
}

impl<W: Write> Output<W> {
    pub fn new(sink: W, sizes: WriteSizes) -> Output<W> {
        Output { sink, sizes, pending: Vec::new() }
    }

    /// Small pieces are copied; the bulk of a large one is written from where it lies.
    #[inline]
    pub fn put(&mut self, mut piece: &[u8]) -> io::Result<()> {
        while self.pending.len() + piece.len() >= self.sizes.min {
            let ready = self.sizes.max.min(self.pending.len() + piece.len());
            let (now, later) = piece.split_at(ready - ready % self.sizes.unit - self.pending.len());
            self.write_pending_and(now)?;
            piece = later;
        }
        self.pending.extend_from_slice(piece);
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.write_pending_and(&[])?;
        with_retries(|| self.sink.flush())
    }

    fn write_pending_and(&mut self, piece: &[u8]) -> io::Result<()> {
        let result =
            write_all(&mut self.sink, &mut [IoSlice::new(&self.pending), IoSlice::new(piece)]);
        self.pending.clear();
        result
    }
}

impl<W: Write> Output<Metered<W>> {
    /// Tells the progress line, if there is one, of more output to come. Only then is `bytes` run.
    pub fn announce(&mut self, bytes: impl FnOnce() -> f64, share_read: f64) {
        self.sink.announce(bytes, share_read);
    }

    pub fn hide_progress(&mut self) {
        self.sink.hide_progress();
    }
}

fn write_all<W: Write>(sink: &mut W, mut pieces: &mut [IoSlice]) -> io::Result<()> {
    IoSlice::advance_slices(&mut pieces, 0);
    while !pieces.is_empty() {
        match with_retries(|| sink.write_vectored(pieces))? {
            0 => return Err(ErrorKind::WriteZero.into()),
            written => IoSlice::advance_slices(&mut pieces, written),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    /// Takes a few bytes a call, and is sometimes interrupted.
    struct Reluctant(Vec<u8>, Random);

    impl Write for Reluctant {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match self.1.below(9) {
                0 => Err(ErrorKind::Interrupted.into()),
                length => self.0.write(&bytes[..length.min(bytes.len())]),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn short_and_interrupted_writes_lose_nothing() {
        let mut random = Random(2);
        let bytes: Vec<u8> = (0..5000).map(|_| random.below(256) as u8).collect();
        for piece_length in 1..70 {
            let mut output = Output::new(Reluctant(Vec::new(), Random(3)), random.write_sizes());
            for piece in bytes.chunks(piece_length) {
                output.put(piece).unwrap();
            }
            output.flush().unwrap();
            assert_eq!(output.sink.0, bytes);
        }
    }
}
