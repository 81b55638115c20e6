use super::*;
use crate::query::{CountQuery, ListQuery, PAIRS, REMAINDER_COUNTS};
use crate::testing::Random;
use std::fmt::Debug;
use std::io;

/// Gives at most `.1` bytes a read, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

fn read(input: &[u8], step: usize) -> (Vec<(usize, usize)>, String) {
    let mut seen = Vec::new();
    let result = read_batches(Trickle(input, step), "input", PAIRS, |batch: &Batch<ListQuery>| {
        seen.extend(batch.queries.iter().map(|&(_, query)| (query.start, query.hops)));
        Ok(())
    });
    match result {
        Err(Failure::Refused(message)) => (seen, message),
        other => other.map(|()| (seen, String::new())).unwrap(),
    }
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for text in [text.to_owned(), format!("\u{feff}{text}")] {
        all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        all.push(text.into_bytes());
    }
    all
}

#[test]
fn every_way_of_saving_gives_the_clean_queries_however_reads_cut_it() {
    let saved = [
        "6 3\n0 14\n",
        "6 3\r\n0 14",
        "6 3\r0 14\r",
        "\n\n  6 \t 3  \n \n0\u{a0}14\n\n",
        "START HOPS\r\n6,3\r\n0 ; 14\r\n",
        "\"start\",\"hops\",\n\"6\",\"3\",\n,,\n'0' '14'\n",
        "\"6 3\"\n\u{feff}“0” “014”\n",
    ];
    for bytes in saved.iter().flat_map(|text| encodings(text)) {
        for step in [1, 2, 3, 5, 1000] {
            let clean = (vec![(6, 3), (0, 14)], String::new());
            assert_eq!(read(&bytes, step), clean, "{bytes:?} by {step}");
        }
    }
}

#[test]
fn line_numbers_count_each_kind_of_line_end_once() {
    for bytes in encodings("6 3\r\n\r\r\n\n7\n") {
        for step in [1, 2, 1000] {
            let (seen, message) = read(&bytes, step);
            assert_eq!(seen, [(6, 3)]);
            assert!(message.starts_with("line 5: `7`:"), "{}", message);
        }
    }
}

#[test]
fn the_line_limit_is_exact() {
    let line = |length: usize| format!("6{}3\n", " ".repeat(length - 2)).into_bytes();
    for step in [1000, 1 << 20] {
        assert_eq!(read(&line(LONGEST_LINE), step).0, [(6, 3)]);
        assert!(read(&line(LONGEST_LINE + 1), step).1.ends_with("64 KiB"));
    }
}

#[test]
fn utf16_cut_inside_a_character_is_refused() {
    let (seen, message) = read(b"\xff\xfe6\0 \x001\x002", 1000);
    assert_eq!(seen, []);
    assert!(message.starts_with("line 1:"), "{}", message);
}

/// Whether the tidy path takes the line, which it must then read as the general one does.
fn is_tidy<Q: Query + PartialEq + Debug>(line: &[u8], limit: Limit) -> bool {
    let Some((query, end)) = fields::tidy_line::<Q>(&[line, b"\n7"].concat(), &limit) else {
        return false;
    };
    assert_eq!((Ok(query), end), (limit.parse(&fields::split(line)), line.len()));
    true
}

#[test]
fn the_tidy_path_agrees_with_the_general_one() {
    let mut random = Random(1);
    let mut tidy = 0;
    for _ in 0..50_000 {
        let length = random.below(23);
        let line: Vec<u8> = (0..length).map(|_| b"00112345678999  -"[random.below(17)]).collect();
        tidy += usize::from(is_tidy::<ListQuery>(&line, PAIRS));
        tidy += usize::from(is_tidy::<CountQuery>(&line, REMAINDER_COUNTS));
    }
    assert!(tidy > 5000);
}
