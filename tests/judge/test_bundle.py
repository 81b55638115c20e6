"""The bundler. `make test` also runs the solver's black-box tests on its result."""

from support import PROJECT, ScriptTest, script

from harness.cli.script import JudgeError
from harness.dredd.bundler import bundle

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
pub const TEXT: &str = "a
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
    def test_it_is_the_same_whole_program_every_time(self):
        first, second = (self.execute(script("bundle.py")).stdout for _ in range(2))
        self.assertEqual(first, second)
        self.assertIn("pub fn read_batches", first)
        self.assertNotRegex(first, r"#\[test\]|cfg\(test\)|mod \w+;")

    def test_make_check_grades_it(self):
        result = self.make("check")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"(?s)\AChecking program.rs .*Score 6.00 / 6.00\n\Z")

    def test_only_code_is_taken_for_code(self):
        self.write("src/main.rs", MAIN)
        self.write("src/outer.rs", OUTER)
        self.write("src/outer/inner/mod.rs", 'pub const RAW: &str = r#""\n}"#;\n')
        self.write("program.rs", bundle(self.folder / "src"))
        self.assertEqual(self.execute(["rustc", "-D", "warnings", "program.rs"]).stderr, "")
        printed = self.execute([self.folder / "program"]).stdout
        self.assertEqual(printed, 'a\nmod quoted;\n#[cfg(test)]\n  b""\n}{')

    def test_what_cannot_be_bundled_is_refused(self):
        for code, cause in (("mod lost;", "neither lost.rs"), ('include!("a");', "include!")):
            with self.assertRaisesRegex(JudgeError, cause):
                bundle(self.write("src/main.rs", code).parent)

    def test_make_help_lists_every_target(self):
        listed = [line.split()[1] for line in self.make("help").stdout.splitlines()]
        phony = (PROJECT / "Makefile").read_text().split(".PHONY:")[1].splitlines()[0]
        self.assertEqual(listed, phony.split())
