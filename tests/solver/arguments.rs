use super::*;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

#[test]
fn the_version_is_cargos() {
    assert_eq!(printed("--version", ""), format!("knight-dialer {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn help_fits_80_columns_and_its_examples_run() {
    let help = printed("count --help", "");
    assert!(help.contains("REMAINDER") && help.lines().all(|line| line.len() <= 80));
    let examples = help.split("Examples:").nth(1).unwrap().lines();
    let examples: Vec<_> =
        examples.filter_map(|line| line.strip_prefix("  knight-dialer ")).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        assert_ne!(printed(example, ""), "");
    }
}

#[test]
fn a_wrong_argument_is_named_in_one_line() {
    let wrong = [
        ("6 3 --blocked 12", "--blocked takes keys from 0 to 9, such as 4,6, not `12`"),
        ("6 3 --blocked", "--blocked needs a value"),
        ("count 3 --mod 0", "--mod takes a whole number from 1 to 2^64 - 1, not `0`"),
        ("count 3 --mod 18446744073709551616", "--mod takes a whole number"),
        ("count 3 --mod 5 --mod 7", "--mod is given twice"),
        ("count 3 --mod 5 --exact", "--exact and --mod cannot be used together"),
        ("count 3 --exact=yes", "--exact takes no value"),
        ("count 3 --take 1", "--take is for listing, not for `count`"),
        ("show 6 3 --skip 1", "--skip is for listing, not for `show`"),
        ("6 3 --mod 7", "--mod is for `count`, not for listing"),
        ("6 3 --skip -1", "--skip takes a whole number from 0 to 2^128 - 1, not `-1`"),
        ("6 3 --skip 340282366920938463463374607431768211456", "--skip takes a whole number"),
        ("6 3 --fast", "unknown flag `--fast`"),
        ("cuont 5", "`cuont` is not a command"),
        ("shwo 6 3 --mod 2", "`shwo` is not a command"),
        ("show", "`show` needs START HOPS"),
        ("6", "`6`: expected START HOPS"),
        ("6 -3", "`6 -3`: HOPS counts digits"),
        ("count -3", "`-3`: N counts digits"),
        ("count 1e18", "`1e18`: N must be a whole number"),
        ("count 10^18", "`10^18`: N must be a whole number"),
        ("6 3 0 4", "there is a third field, `0`"),
        ("-- --help", "cannot read `--help`"),
    ];
    for (arguments, cause) in wrong {
        refused(run(arguments, ""), cause).stdout("");
    }
}

#[test]
fn an_argument_that_is_not_text_is_shown_safely() {
    let output = dialer("").arg(OsStr::from_bytes(b"a\xff\x1b\n.txt")).output().unwrap();
    refused(Assert::new(output), r"cannot read `a\xff\u{1b}\n.txt`");
}
