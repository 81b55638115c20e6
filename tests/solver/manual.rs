use super::*;

/// Each `$ ` line of the page's console blocks that runs the solver, with the text under it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console\n$ ").skip(1);
    let sessions = blocks.map(|block| block.split("\n```").next().unwrap());
    let examples = sessions.flat_map(|session| session.split("\n$ "));
    examples
        .map(|example| example.split_once('\n').unwrap_or((example, "")))
        .filter(|&(command, _)| command.contains("knight-dialer "))
        .collect()
}

#[test]
fn the_manuals_examples_print_what_it_shows() {
    for name in ["README.md", "docs/solver.md"] {
        let page = read(name);
        assert!(examples(&page).len() >= 3, "{} has too few examples", name);
        for (command, shown) in examples(&page) {
            let script = format!("knight-dialer() {{ \"$0\" \"$@\"; }}; exec 2>&1; {command}");
            let output = Command::new("bash").arg("-c").arg(script).arg(binary()).output().unwrap();
            assert_eq!(
                String::from_utf8(output.stdout).unwrap(),
                format!("{shown}\n"),
                "{command}"
            );
        }
    }
}
