//! The sizes of the lister's blocks and of the writes. Any values give the same bytes.

use crate::streams::Kind;

#[derive(Clone, Copy, Debug)]
pub struct ListSizes {
    /// A listing up to this size is kept whole.
    pub kept_bytes: usize,
    /// The largest block, unless a single line is longer.
    pub block_bytes: usize,
    /// A block is at most this fraction of its listing, so that building it pays.
    pub block_uses: u128,
    /// The most digits in a kept listing or a tail. Blocked keys can make long listings small.
    pub longest_tail: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct WriteSizes {
    /// Each write but a batch's last is a multiple of this.
    pub unit: usize,
    /// Less than this waits for more. A multiple of `unit`.
    pub min: usize,
    /// A multiple of `unit`, and no less than `min`.
    pub max: usize,
}

const KIB: usize = 1024;

pub fn for_sink(sink: Kind) -> (ListSizes, WriteSizes) {
    let (block_bytes, unit, min, max) = match sink {
        // Waking a sleeping reader costs more than copying, so feed it little and often.
        Kind::Pipe => (32 * KIB, 4 * KIB, 8 * KIB, 8 * KIB),
        // Aligned writes let the kernel cache the file in large pieces. Aligning takes a copy,
        // which is cheapest from blocks that stay in the first-level cache.
        Kind::File { .. } => (32 * KIB, 256 * KIB, 256 * KIB, 256 * KIB),
        // Each block is written from where it lies, so larger ones save system calls.
        Kind::Other => (256 * KIB, 1, 32 * KIB, 1024 * KIB),
    };
    let list = ListSizes { kept_bytes: 32 * KIB, block_bytes, block_uses: 32, longest_tail: 24 };
    (list, WriteSizes { unit, min, max })
}
