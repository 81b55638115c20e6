use super::*;

#[test]
fn every_case_is_answered_byte_for_byte() {
    for folder in ["fixtures", "judge/expected"] {
        let entries =
            fs::read_dir(project_path(folder)).unwrap().map(|entry| entry.unwrap().path());
        let cases: Vec<_> = entries.filter(|path| path.is_dir()).collect();
        assert!(cases.len() >= 5, "{} has too few cases", folder);
        for case in cases {
            let output = printed("", fs::read(case.join("input.txt")).unwrap());
            assert!(output == fs::read_to_string(case.join("output.txt")).unwrap(), "{:?}", case);
        }
    }
}

#[test]
fn a_pair_comes_from_operands_a_file_or_standard_input() {
    assert_eq!(printed("6 3", "0 4\n"), SIX_THREE);
    assert_eq!(printed("-", "6 3\n"), SIX_THREE);
    assert_eq!(printed("fixtures/example/input.txt", ""), read("fixtures/example/output.txt"));
}

#[test]
fn a_pair_with_no_numbers_keeps_its_separator() {
    assert_eq!(printed("", "6 2\n5 3\n0 2\n"), "60\n61\n67\n\n\n04\n06\n");
    assert_eq!(printed("", "5 1\n5 2\n"), "5\n\n");
}

#[test]
fn blocked_keys_are_neither_started_on_nor_landed_on() {
    assert_eq!(printed("--blocked 0,8", "6 3\n0 1\n1 1\n"), "616\n672\n676\n\n\n1\n");
    assert_eq!(printed("6 3 --blocked 0 --blocked=8", ""), "616\n672\n676\n");
}

#[test]
fn ten_thousand_hops_work_and_one_more_is_refused() {
    assert_eq!(printed("0 10000 --blocked 3,9,6", ""), "04".repeat(5000) + "\n");
    assert_eq!(printed("5 10000", ""), "");
    refused(run("5 10001", ""), "HOPS is past the limit of 10,000");
}

#[test]
fn a_listing_past_16_gib_is_refused_before_any_of_it() {
    let numbers = "line 2: `6 26` has 1,301,753,856 numbers";
    refused(run("", "6 3\n6 26\n6 3\n"), numbers).stdout(SIX_THREE);
    refused(run("0 10000", ""), "about 4.75 x 10^3594 numbers")
        .stderr(contains("`count`").and(contains("--take")).and(contains("--no-limit")));
}

#[test]
fn the_limit_applies_to_what_would_be_written() {
    assert_eq!(printed("6 26 --skip 1301753855", ""), "67".repeat(13) + "\n");
    assert_eq!(printed("6 5000 --take 3", "").len(), 3 * 5001);
    refused(run("6 31 --take 536870913", ""), "16 GiB").stdout("");
}

#[test]
fn slices_apply_to_each_pair() {
    assert_eq!(printed("--skip 2 --take=2", "6 3\n6 1\n0 4\n"), "616\n618\n\n\n0434\n0438\n");
    assert_eq!(printed("6 3 --take 0", ""), "");
}

#[test]
fn consecutive_slices_join_into_the_whole_listing() {
    let slice = |index: usize| printed(&format!("6 16 --skip {} --take 70001", index * 70_001), "");
    assert!((0..6).map(slice).collect::<String>() == printed("6 16", ""));
}

#[test]
fn huge_skips_are_jumps() {
    let three = printed("6 100 --skip 1000000000000000000000000000000 --take 3", "");
    let third = printed("6 100 --skip 1000000000000000000000000000002 --take 1", "");
    assert_eq!((three.len(), &three[202..]), (303, &third[..]));
    assert_eq!(printed(&format!("6 200 --skip {} --take 2", u128::MAX), "").len(), 402);
    assert_eq!(printed(&format!("6 100 --skip {}", u128::MAX), ""), "");
}
