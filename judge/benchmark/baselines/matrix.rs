//! For each line N, the count modulo 1,000,000,007 by a 4x4 matrix power.

use std::io::{self, BufWriter, Read, Write};

type Row = [u64; 4];

const MODULUS: u64 = 1_000_000_007;
/// Between {0}, the corners, {2 8} and {4 6}.
const MOVES: [Row; 4] = [[0, 0, 0, 2], [0, 0, 1, 1], [0, 2, 0, 0], [1, 2, 0, 0]];

fn times(row: Row, matrix: &[Row; 4]) -> Row {
    std::array::from_fn(|to| (0..4).map(|by| row[by] * matrix[by][to]).sum::<u64>() % MODULUS)
}

fn count(digits: u64) -> u64 {
    if digits == 1 {
        return 10;
    }
    let (mut ending_in, mut power, mut moves) = ([1, 4, 2, 2], MOVES, digits - 1);
    while moves > 0 {
        if moves & 1 == 1 {
            ending_in = times(ending_in, &power);
        }
        power = std::array::from_fn(|from| times(power[from], &power));
        moves >>= 1;
    }
    ending_in.iter().sum::<u64>() % MODULUS
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    for line in input.lines() {
        writeln!(out, "{}", count(line.parse().expect("N")))?;
    }
    out.flush()
}
