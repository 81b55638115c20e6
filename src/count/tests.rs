use super::*;
use crate::keypad::KeySet;
use crate::testing::{Random, every_blocked_set, plain_counts, plain_lines, plain_moves};

/// Both sides of the small-modulus cut-off, of 2^32 and of 2^63, and the two ends.
const MODULI: [u64; 10] = [
    1,
    2,
    1_000_000_007,
    1_358_187_913,
    1_358_187_914,
    u32::MAX as u64,
    1 << 32,
    (1 << 63) - 25,
    1 << 63,
    u64::MAX,
];

fn remainders(blocked: KeySet, modulus: u64) -> Counter<Remainder> {
    Counter::new(Keypad::new(blocked), Remainder::new(modulus))
}

fn assert_counts(counter: &mut Counter<Remainder>, modulus: u64, hops: u64, plain: &[u128]) {
    let modulus = u128::from(modulus);
    let by_key = (0..KEYS).map(|key| (Some(key), plain[key]));
    for (start, expected) in by_key.chain([(None, plain.iter().sum::<u128>() % modulus)]) {
        let count = counter.count(CountQuery { start, hops });
        assert_eq!(u128::from(count), expected, "{start:?} {hops} mod {modulus}");
    }
}

/// Squares the 10 by 10 matrix, with no merged keys and no table.
fn plain_counts_by_squaring(blocked: KeySet, hops: u64, modulus: u128) -> Vec<u128> {
    let entry = |from, to| u128::from(plain_moves(blocked, from).contains(&to));
    let mut matrix: Vec<Vec<u128>> =
        (0..10).map(|from| (0..10).map(|to| entry(from, to)).collect()).collect();
    let mut counts = plain_counts(blocked, 1, modulus);
    for bit in 0..60 {
        let times = |row: &[u128], at: &dyn Fn(usize) -> u128| {
            (0..10).map(|key| row[key] * at(key) % modulus).sum::<u128>() % modulus
        };
        if (hops - 1) >> bit & 1 == 1 {
            counts = matrix.iter().map(|row| times(row, &|key| counts[key])).collect();
        }
        let squared =
            |row: &Vec<u128>| (0..10).map(|to| times(row, &|key| matrix[key][to])).collect();
        matrix = matrix.iter().map(squared).collect();
    }
    counts
}

#[test]
fn every_blocked_set_counts_what_brute_force_lists() {
    for blocked in every_blocked_set() {
        let mut counter = remainders(blocked, u64::MAX);
        for hops in 1..=7 {
            let listed = |key| plain_lines(blocked, key, hops, usize::MAX).len() as u128;
            assert_counts(
                &mut counter,
                u64::MAX,
                hops as u64,
                &(0..KEYS).map(listed).collect::<Vec<_>>(),
            );
        }
        let total: u128 = plain_counts(blocked, 100, u128::MAX).iter().sum();
        let query = CountQuery { start: None, hops: 100 };
        assert_eq!(exactly(Keypad::new(blocked), query), total.to_string());
    }
}

#[test]
fn remainders_match_the_plain_loop_around_the_radix() {
    let mut random = Random(6);
    for modulus in MODULI {
        for blocked in [KeySet(0), random.blocked_set(), random.blocked_set()] {
            let mut counter = remainders(blocked, modulus);
            for hops in [1025, 1, 2, 256, 257, 258, 512, 513, 514, 1 + random.below(3000) as u64] {
                assert_counts(
                    &mut counter,
                    modulus,
                    hops,
                    &plain_counts(blocked, hops, modulus.into()),
                );
            }
        }
    }
}

#[test]
fn huge_lengths_match_plain_squaring() {
    let mut random = Random(7);
    for modulus in MODULI {
        for blocked in [KeySet(0), random.blocked_set(), random.blocked_set()] {
            let mut counter = remainders(blocked, modulus);
            for hops in [(1 << 54) + 1, 10u64.pow(18), 1 + random.below(1 << 59) as u64] {
                let plain = plain_counts_by_squaring(blocked, hops, modulus.into());
                assert_counts(&mut counter, modulus, hops, &plain);
            }
        }
    }
}

#[test]
fn exact_counts_leave_the_plain_remainders() {
    let mut random = Random(8);
    for _ in 0..30 {
        let (blocked, key) = (random.blocked_set(), random.below(KEYS));
        let (hops, modulus) = (1 + random.below(3000) as u64, (1 << 89) - 1);
        let digits = exactly(Keypad::new(blocked), CountQuery { start: Some(key), hops });
        let add_digit = |rest: u128, digit: u8| (rest * 10 + u128::from(digit - b'0')) % modulus;
        assert_eq!(digits.bytes().fold(0, add_digit), plain_counts(blocked, hops, modulus)[key]);
    }
}
