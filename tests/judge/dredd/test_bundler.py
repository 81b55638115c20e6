"""The bundler. `make test` also runs the solver's black-box tests on its result."""

import re

from support import EXAMPLE, PROJECT, ScriptTest, quick, script

from harness.dredd.bundler import bundle
from harness.errors import JudgeError

MAIN = """\
pub mod outer;
/// Only for tests.
#[cfg(test)]
mod absent;
// mod commented;
/* nested /* } */
mod commented; */
fn main() {
    print!("{}{}{}", outer::TEXT, outer::inner::RAW, outer::first("{"));
}
"""
OUTER = """\
pub mod inner;
pub const TEXT: &str = "é
mod quoted;
#[cfg(test)]
  b\\"";
pub fn first<'a>(text: &'a str) -> &'a str { text }
#[cfg(test)]
mod tests {
    const BRACES: [char; 2] = ['}', '\\''];
    fn broken() { "}" }
}
"""


class Bundle(ScriptTest):
    @quick
    def test_it_is_the_same_whole_program_every_time(self):
        first, second = (self.execute(script("bundle.py")).stdout for _ in range(2))
        self.assertEqual(first, second)
        self.assertIn("pub fn read_batches", first)
        self.assertNotRegex(first, r"#\[test\]|cfg\(test\)|mod \w+;")

    @quick
    def test_it_is_ascii_and_opens_with_what_a_reader_wants(self):
        text = bundle(PROJECT / "src")
        self.assertTrue(text.isascii())
        items = re.findall(r"(?m)^(?:fn|mod) (\w+)|^    pub struct (Lister)", text)
        self.assertEqual(list(map("".join, items[:4])), ["main", "keypad", "list", "Lister"])

    def test_make_check_grades_it(self):
        result = self.make("check", f"FIXTURES={EXAMPLE}", env={"PWD": str(PROJECT)})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(
            result.stdout,
            r"(?s)\AChecking program.rs .this project's own solver.*Score 6.00 / 6.00\n\Z",
        )

    @quick
    def test_only_code_is_taken_for_code(self):
        self.write("src/main.rs", MAIN)
        self.write("src/outer.rs", OUTER)
        self.write("src/outer/inner/mod.rs", 'pub const RAW: &str = r#""\n}"#;\n')
        self.write("program.rs", bundle(self.folder / "src"))
        self.assertEqual(self.execute(["rustc", "-D", "warnings", "program.rs"]).stderr, "")
        printed = self.execute([self.folder / "program"]).stdout
        self.assertEqual(printed, 'é\nmod quoted;\n#[cfg(test)]\n  b""\n}{')

    @quick
    def test_what_cannot_be_bundled_is_refused(self):
        self.write("src/a.rs", "")
        for code, cause in (
            ("mod lost;", "neither lost.rs"),
            ('include!("a");', "include!"),
            ("#[macro_use] mod a;", "macro_use"),
            ("#[cfg(unix)] mod a;", "start of a line"),
            ("mod inline {\n    mod a;\n}", "start of a line"),
            ('const A: &str = r"é";', "not ASCII"),
            ("fn é() {}", "not ASCII"),
        ):
            with self.assertRaisesRegex(JudgeError, cause):
                bundle(self.write("src/main.rs", code).parent)
        with self.assertRaisesRegex(JudgeError, "a library cannot"):
            bundle(self.write("src/lib.rs", "").parent)

    @quick
    def test_make_help_lists_every_target(self):
        listed = [line.split()[1] for line in self.make("help").stdout.splitlines()]
        phony = (PROJECT / "Makefile").read_text().split("TARGETS :=")[1].splitlines()[0]
        self.assertEqual(listed, phony.split())
