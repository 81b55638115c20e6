use super::*;

#[test]
fn input_as_people_save_it_gives_the_clean_result() {
    let clean = read("fixtures/example/output.txt");
    let powershell = "\u{feff}6 3\r\n0 4\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(printed("", powershell.collect::<Vec<u8>>()), clean);
    assert_eq!(printed("", &b"6\xa03\r0\xa04"[..]), clean);
    for saved in ["\u{feff}START,HOPS\r\n\"6\",\"3\"\r\n0;4", "\n6\t3\n\n  0 \u{a0} 4 \n\n"] {
        assert_eq!(printed("", saved), clean);
    }
}

#[test]
fn empty_input_prints_nothing() {
    for input in ["", "\n", "\u{feff}", "START HOPS\n"] {
        assert_eq!(printed("", input), "");
    }
}

#[test]
fn a_bad_line_is_named_after_the_answers_before_it() {
    let bad_lines = [
        ("12 3", "START must be one key from 0 to 9, not `12`"),
        ("* 3", "START must be one key from 0 to 9, not `*`"),
        (",3", "START must be one key from 0 to 9, not ``"),
        ("6 0", "HOPS counts digits, so it must be at least 1"),
        ("6 -3", "HOPS counts digits, so it must be at least 1"),
        ("6 18446744073709551619", "HOPS is past the limit of 10,000"),
        ("6 3.0", "HOPS must be a whole number, not `3.0`"),
        ("6 ٣", "HOPS must be a whole number"),
        ("6", "expected START HOPS, but there is only one field"),
        ("6 3 4", "expected START HOPS, but there is a third field, `4`"),
        ("6,,3", "expected START HOPS, but there is a third field, `3`"),
        ("START HOPS", "START must be one key"),
    ];
    for (line, cause) in bad_lines {
        let message = format!("line 3: `{line}`: {cause}");
        refused(run("", format!("6 3\n\n{line}\n0 4\n")), &message).stdout(SIX_THREE);
    }
}

#[test]
fn binary_junk_is_shown_and_never_obeyed() {
    let message = r"line 1: `\u{7f}ELF\u{1b}[2J\xff\0`: this is binary data, not text";
    refused(run("", &b"\x7fELF\x1b[2J\xff\0\n"[..]), message).stdout("");
}

#[test]
fn an_endless_line_is_refused() {
    let zeros = fs::File::open("/dev/zero").unwrap();
    let output = dialer("").stdin(zeros).output().unwrap();
    refused(Assert::new(output), "...`: the line is longer than 64 KiB");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    refused(run("missing.txt", ""), "cannot read `missing.txt`: No such file");
    refused(run("count fixtures", ""), "cannot read `fixtures`: Is a directory");
}
