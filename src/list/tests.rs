use super::*;
use crate::keypad::KeySet;
use crate::streams::Kind;
use crate::testing::{Random, every_blocked_set, plain_lines, plain_moves};
use crate::tuning;

const TINY: ListSizes =
    ListSizes { kept_bytes: 8, block_bytes: 40, block_uses: 1, longest_tail: 3 };

fn shipped(sink: Kind) -> ListSizes {
    tuning::for_sink(sink).0
}

/// What `write` writes, which must be as long as `bytes` says.
fn listed(lister: &mut Lister, start: usize, hops: usize) -> String {
    let pair = ListQuery { start, hops };
    let mut written = Vec::new();
    let mut output = Output::new(&mut written, Random(hops as u64).write_sizes());
    lister.write(pair, &mut output).unwrap();
    output.flush().unwrap();
    assert_eq!(lister.bytes(pair), written.len() as u128);
    String::from_utf8(written).unwrap()
}

fn sliced(blocked: KeySet, start: usize, hops: usize, skip: u128, take: Option<u128>) -> String {
    let mut lister = Lister::new(Keypad::new(blocked), Slice { skip, take }, shipped(Kind::Other));
    listed(&mut lister, start, hops)
}

/// The index of a number in its listing, modulo 2^128.
fn wrapped_rank(blocked: KeySet, number: &str) -> u128 {
    let keys: Vec<usize> = number.bytes().map(|label| usize::from(label - b'0')).collect();
    let (mut counts, mut rank) = (vec![1u128; KEYS], 0u128);
    for step in keys.windows(2).rev() {
        let sum =
            |keys: Vec<usize>| keys.iter().fold(0u128, |sum, &key| sum.wrapping_add(counts[key]));
        let mut earlier = plain_moves(blocked, step[0]);
        earlier.retain(|&key| key < step[1]);
        rank = rank.wrapping_add(sum(earlier));
        counts = (0..KEYS).map(|key| sum(plain_moves(blocked, key))).collect();
    }
    rank
}

#[test]
fn every_blocked_set_lists_as_the_plain_version_does() {
    for blocked in every_blocked_set() {
        let mut listers = [TINY, shipped(Kind::Other)]
            .map(|tuning| Lister::new(Keypad::new(blocked), Slice { skip: 0, take: None }, tuning));
        for start in 0..KEYS {
            for hops in 1..=7 {
                let plain = plain_lines(blocked, start, hops, usize::MAX).concat();
                for lister in &mut listers {
                    assert_eq!(listed(lister, start, hops), plain, "{blocked:?} {start} {hops}");
                }
            }
        }
    }
}

#[test]
fn random_slices_widths_and_cut_offs_list_as_the_plain_version_does() {
    let mut random = Random(4);
    for _ in 0..600 {
        let blocked = random.blocked_set();
        let (skip, take) = (random.below(4) * random.below(200), random.below(900));
        let tuning = ListSizes {
            kept_bytes: random.below(600),
            block_bytes: random.below(1500),
            block_uses: 1 + random.below(8) as u128,
            longest_tail: 1 + random.below(9),
        };
        let slice = Slice { skip: skip as u128, take: Some(take as u128) };
        let mut lister = Lister::new(Keypad::new(blocked), slice, tuning);
        for max_hops in [6, 14, 40, 140] {
            let (start, hops) = (random.below(KEYS), 1 + random.below(max_hops));
            let plain: String =
                plain_lines(blocked, start, hops, skip + take).into_iter().skip(skip).collect();
            let case = format!("{blocked:?} {start} {hops} {slice:?} {tuning:?}");
            assert_eq!(listed(&mut lister, start, hops), plain, "{case}");
        }
    }
}

#[test]
fn the_shipped_cut_offs_list_as_the_plain_version_does() {
    // The second set leaves 0-4-3, whose listings stay small past the longest tail.
    for (blocked, all_hops) in [(0, 8..=17), (0b11_1110_0110, 22..=30)] {
        for hops in all_hops {
            let plain = plain_lines(KeySet(blocked), 4, hops, 300_000).concat();
            for sink in [Kind::Pipe, Kind::File { length: 0 }, Kind::Other] {
                let slice = Slice { skip: 0, take: Some(300_000) };
                let mut lister = Lister::new(Keypad::new(KeySet(blocked)), slice, shipped(sink));
                assert!(listed(&mut lister, 4, hops) == plain, "4 {}", hops);
            }
        }
    }
}

#[test]
fn huge_skips_land_on_the_right_number() {
    let mut random = Random(5);
    let mut landed = 0;
    for _ in 0..300 {
        let (blocked, start) = (random.blocked_set(), random.below(KEYS));
        let skip = u128::MAX >> (random.below(2) * random.below(100));
        let listing = sliced(blocked, start, 90 + random.below(220), skip, Some(3));
        for (offset, number) in listing.lines().enumerate() {
            assert_eq!(wrapped_rank(blocked, number), skip.wrapping_add(offset as u128));
            landed += 1;
        }
    }
    assert!(landed > 300);
}

#[test]
fn a_slice_ends_rightly_when_the_listing_has_just_2_to_the_128_numbers() {
    // On 0-4-3, every second digit is a free choice of two.
    let last = sliced(KeySet(0b11_1110_0110), 4, 256, u128::MAX, None);
    assert_eq!(last, "43".repeat(128) + "\n");
}
