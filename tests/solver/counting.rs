use super::*;

#[test]
fn counts_match_leetcode() {
    let counts = "10\n20\n46\n104\n240\n544\n136006598\n406880451\n";
    assert_eq!(printed("count", "1\n2\n3\n4\n5\n6\n3131\n5000\n"), counts);
    assert_eq!(printed("count 5000", ""), "406880451\n");
}

#[test]
fn lines_of_either_form_come_through_the_listing_reader() {
    assert_eq!(printed("count", "\u{feff}N\r\n3\r\n\r\n6,3\r\n\"5\" \"3\""), "46\n6\n0\n");
    assert_eq!(printed("count fixtures/example/input.txt", ""), "6\n12\n");
    refused(run("count", "3\n0\n"), "line 2: `0`: N counts digits").stdout("46\n");
}

#[test]
fn a_count_equals_the_lines_listed_for_every_blocked_set() {
    let pairs: String = (0..10).map(|start| format!("{start} 1\n{start} 2\n{start} 7\n")).collect();
    for set in 0..1024 {
        let keys: Vec<_> =
            (0..10).filter(|key| set >> key & 1 == 1).map(|key| key.to_string()).collect();
        let blocked = format!("--blocked={}", keys.join(","));
        let listing = printed(&blocked, &*pairs);
        let lines: Vec<_> = listing.lines().collect();
        let listed = lines.split(|line| line.is_empty()).map(|block| format!("{}\n", block.len()));
        assert_eq!(printed(&format!("count {blocked}"), &*pairs), listed.collect::<String>());
    }
}

#[test]
fn a_number_is_counted_even_beside_a_file_of_that_name() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(std::process::id().to_string());
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("5"), "3\n").unwrap();
    let [number, file] = ["count 5", "count ./5"]
        .map(|arguments| dialer(arguments).current_dir(&folder).output().unwrap());
    fs::remove_dir_all(&folder).unwrap();
    Assert::new(number).success().stdout("240\n");
    Assert::new(file).success().stdout("46\n");
}

#[test]
fn any_modulus_works() {
    assert_eq!(printed("count 1 --mod 1", ""), "0\n");
    assert_eq!(printed("--mod=97 count 6", ""), "59\n");
    let exact: u128 = printed("count 105 --exact", "").trim().parse().unwrap();
    let remainder = format!("{}\n", exact % u128::from(u64::MAX));
    assert_eq!(printed("count 105 --mod 18446744073709551615", ""), remainder);
}

#[test]
fn the_largest_counts_obey_the_known_recurrence() {
    // a(n) + 4a(n-4) = 6a(n-2)
    for (flag, largest) in [("", 10u64.pow(18)), ("--exact", 100_000)] {
        let lengths = format!("{largest}\n{}\n{}\n", largest - 2, largest - 4);
        let add_digit = |rest, digit: u8| (rest * 10 + u64::from(digit - b'0')) % 1_000_000_007;
        let counts = printed(&format!("count {flag}"), lengths);
        let a: Vec<u64> = counts.lines().map(|count| count.bytes().fold(0, add_digit)).collect();
        assert_eq!((a[0] + 4 * a[2]) % 1_000_000_007, 6 * a[1] % 1_000_000_007);
        assert_eq!(printed(&format!("count {largest}"), ""), format!("{}\n", a[0]));
        assert_ne!(a[0], 0);
    }
}

#[test]
fn lengths_past_the_limits_are_refused() {
    refused(run("count 1000000000000000001", ""), "limit of 1,000,000,000,000,000,000");
    refused(run("count 100001 --exact", ""), "limit of 100,000 for --exact; --mod");
}
