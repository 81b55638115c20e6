use super::*;

#[test]
fn the_keypad_and_the_tree_are_drawn() {
    let drawing = [
        "(1)  2   3      [ ] the start",
        " 4   5  [6]     ( ) one knight's move away",
        "(7)  x   9       x  blocked",
        " *  (0)  #",
        "",
        "6─┬─0─┬─4  604",
        "  │   └─6  606",
        "  ├─1───6  616",
        "  └─7─┬─2  672",
        "      └─6  676",
        "",
        "5 numbers of 3 digits.\n",
    ];
    assert_eq!(printed("show 6 3 --blocked 8", ""), drawing.join("\n"));
}

#[test]
fn leaves_are_the_start_of_the_listing_and_fit_80_columns() {
    for hops in [1, 2, 5, 6, 16] {
        let drawing = printed(&format!("show 4 {hops}"), "");
        assert!(drawing.lines().all(|line| line.chars().count() < 80), "{}", drawing);
        let tree = drawing.split("\n\n").nth(1).unwrap();
        let leaves = tree.lines().map(|row| row.rsplit(' ').next().unwrap().to_owned() + "\n");
        assert_eq!(leaves.collect::<String>(), printed(&format!("4 {hops} --take 40"), ""));
    }
}

#[test]
fn a_big_tree_says_how_much_is_left_out() {
    run("show 6 6", "")
        .stdout(contains("84 numbers of 6 digits: the first 40 are drawn, 44 left out."));
    for hops in [17, 100, 10_000] {
        let drawing = printed(&format!("show 6 {hops}"), "");
        assert!(drawing.lines().all(|line| line.chars().count() < 80), "{}", drawing);
        assert!(drawing.contains("  60404040...\n") && drawing.contains("40 of the 440 branches"));
    }
}

#[test]
fn an_empty_tree_says_why() {
    run("show 5 3", "").success().stdout(contains("No numbers: 5 has no moves."));
    run("show 6 1 --blocked 6", "").success().stdout(contains("No numbers: 6 is blocked."));
}
