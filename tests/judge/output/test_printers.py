"""Which statement printed each wrong line."""

import csv
import unittest

from support import ScriptTest, quick

from explain.output.marks import c_call, cpp_stream, java_call, marks, rust_macro
from explain.output.printers import pieces_of
from explain.outputs import Piece

# Each prints `sum:` on line 3, calls a function that prints ` (` on line 1, and ends on line 4.
NESTED = {
    "p.py": "def f(): print(end=' ('); return 1\nimport sys; input()\nsys.stdout.write('sum:')\n"
    "print(f() + 1, 'print(')\n",
    "p.c": 'int f(void) { printf(" ("); return 1; }\n'
    + "#define SAY(text) printf(text)\n"
    + 'int main(void) { getchar(); if (1) SAY("sum:"); else puts("");\n'
    + 'printf("%d print(\\n", f() + 1); }\n',
    "p.js": 'function f() { process.stdout.write(" ("); return 1 }\nrequire("fs").readFileSync(0)\n'
    'process.stdout.write("sum:")\nconsole.log(f() + 1, "print(")\n',
    "p.rs": 'fn f() -> i32 { print!(" ("); 1 }\n'
    "fn main() { std::io::stdin().lines().count();\n"
    'print!("sum:");\nprintln!("{} print(", f() + 1) }\n',
    "p.java": 'class p { static int f() { out.print(" ("); return 1; }\n'
    "static java.io.PrintWriter out = new java.io.PrintWriter(System.out);\n"
    'public static void main(String[] w) { if (w != null) out.print("sum:"); else f();\n'
    'out.println(f() + 1 + " print("); out.flush(); } }\n',
}
# On line 2, each prints `x` in a way that has no mark, in the middle of line 3's statement.
UNMARKED = {
    "p.c": "#include <stdio.h>\nint f() { (putchar)(120); return 1; }\n"
    'int main() { getchar(); printf("%d\\n", f()); }',
    "p.cpp": "#include <iostream>\nint f() { auto &to = std::cout; to << 'x'; return 1; }\n"
    "int main() { std::cin.get(); std::cout << f() << std::endl; }",
    "p.java": "class p {\nstatic int f() { System.out.append('x'); return 1; }\n"
    "public static void main(String[] w) { System.out.println(f()); } }",
    "p.js": "const say = process.stdout.write.bind(process.stdout)\n"
    "function f() { say('x'); return 1 }\nconsole.log(f())",
    "p.py": "import sys; say = sys.stdout.write\ndef f(): return say('x')\nprint(f())",
    "p.rs": 'use std::io::Write;\nfn f() -> i32 { write!(std::io::stdout(), "x").unwrap(); 1 }\n'
    'fn main() { println!("{}", f()) }',
}
DEBUG = """for line in open(0):
    n = int(line)
    print('read', n)
    if n > 5: print('large')
    print(2 * n)
"""


FINDERS = {"C": [c_call], "C++": [c_call, cpp_stream], "Java": [java_call], "Rust": [rust_macro]}


class Printers(ScriptTest):
    def graded(self, name, text, *cases):
        for number, (question, answer) in enumerate(cases):
            self.case(f"cases/{number}", question, answer)
        self.arguments = self.write(name, text), "--fixtures", "cases"
        return self.report(*self.arguments)

    def text(self, *more):
        return self.check(*self.arguments, *more).stdout

    def shown(self, name, text, answer):
        return self.check(self.write(name, text), "--fixtures", self.case("c", "\n", answer)).stdout

    def assert_nested_calls_are_told_apart(self, name):
        self.needs({"p.java": "javac", "p.js": "node"}.get(name, "sh"))
        shown = self.shown(name, NESTED[name], "sum: (3 print(\n")
        self.assertRegex(shown, r"\(2 print\( +lines 3, 1, 4\n")
        self.assertRegex(shown, r"character comes from line 4|4 \| .*\s+prints `2 print")

    def assert_another_statement_is_not_blamed(self, name):
        self.needs({"p.java": "javac", "p.js": "node"}.get(name, "sh"))
        printed_at = self.graded(name, UNMARKED[name], ("\n", "1\n"))["printed_at"]
        self.assertEqual(printed_at, 2 if name in ("p.py", "p.js") else None)
        self.assertRegex(self.text(), r"x1 +lines? (2, )?3\n")

    @quick
    def test_python_gives_text_bytes_and_a_librarys_output_their_own_lines(self):
        text = "import pprint, sys\nsys.stdout.buffer.write(b'a')\nprint(end='b')\npprint.pprint(1)"
        self.assertRegex(self.shown("p.py", text, "ab2\n"), r"ab1 +lines 2, 3, 4\n")

    @quick
    def test_a_case_that_the_instrumented_build_cannot_run_ends_the_experiment(self):
        text = f"{DEBUG}    assert n < 9\n"
        report = self.graded("p.py", text, ("1\n", "2\n"), ("9\n2\n", "18\n4\n"))
        self.assertNotIn("extra-output", report["hint_kinds"])

    @quick
    def test_cpp_gives_each_part_of_a_chain_to_its_own_statement(self):
        text = "#include <iostream>\nusing namespace std;\nint f() { cout << 'b'; return 1; }\n"
        text += "int main() { ios::sync_with_stdio(false);\n  std::cout << 'a' << f() << endl; }\n"
        self.assertRegex(self.shown("p.cpp", text, "ac1\n"), r"ab1 +lines 5, 3\n")

    def test_json_and_csv_have_the_line_even_with_one_statement(self):
        report = self.graded("p.py", "n = input()\nprint(n)\n", ("1\n", "2\n"))
        self.assertEqual((report["printed_at"], report["source_line"]), (2, None))
        self.assertNotRegex(self.text(), "printed by|comes from")
        self.assertEqual(list(csv.reader(self.text("--csv").splitlines()))[1][5], "2")

    def test_missing_output_goes_to_the_statement_that_wrote_last(self):
        report = self.graded("p.py", "print(input())\nprint('b')\n", ("a\n", "a\nb\nc\n"))
        self.assertEqual(report["printed_at"], 2)
        self.assertIn("ends too soon. Line 2 printed last:\n      2 | print('b')", self.text())

    def test_a_hint_on_form_quotes_its_statement_once(self):
        text = "print(input(), end='')\nprint(' ')\nprint('b', end='')\n"
        report = self.graded("p.py", text, ("a\n", "a\nb\n"))
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["white-space"], 2))
        self.assertEqual(self.text().count("2 | print(' ')"), 1)

    @quick
    def test_an_instrumented_build_that_prints_something_else_is_not_believed(self):
        text = "import sys\nprint(input())\nprint(sys.stdout.tell())\n"
        self.assertIsNone(self.graded("p.py", text, ("a\n", "b\n"))["printed_at"])

    @quick
    def test_debug_output_is_an_experiment_on_every_case(self):
        report = self.graded("p.py", DEBUG, ("1\n", "2\n"), ("9\n2\n", "18\n4\n"))
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["extra-output"], 3))
        self.assertIn("Without what lines 3 and 4 print, all 2 cases pass", report["hints"][0])
        report = self.graded("p.py", DEBUG, ("1\n", "2\n"), ("9\n2\n", "18\n5\n"))
        self.assertNotIn("extra-output", report["hint_kinds"])

    def test_any_line_end_in_the_source_gives_the_same_lines(self):
        for ending in ("\r\n", "\r"):
            report = self.graded("p.py", "\ufeff" + DEBUG.replace("\n", ending), ("1\n", "2\n"))
            self.assertEqual((report["source_line"], report["printed_at"]), (3, 3))

    def test_silencing_every_statement_is_no_experiment(self):
        report = self.graded("p.py", "print(input())\n", ("a\n", ""))
        self.assertNotIn("extra-output", report["hint_kinds"])


for sample in UNMARKED:
    setattr(
        Printers,
        f"test_an_unmarked_call_in_{sample[2:]}",
        lambda self, name=sample: self.assert_another_statement_is_not_blamed(name),
    )
for sample in NESTED:
    setattr(
        Printers,
        f"test_nested_calls_in_{sample[2:]}",
        lambda self, name=sample: self.assert_nested_calls_are_told_apart(name),
    )


class Marks(unittest.TestCase):
    def test_text_without_a_mark_has_no_line(self):
        output = b"a\x1e3\x1fb\x1e7,2\x1fc\x1e0\x1fd"
        pieces = [Piece(None, b"a"), Piece(3, b"b"), Piece(7, b"c", 2), Piece(None, b"d", 2)]
        self.assertEqual(pieces_of(output), pieces)

    def test_only_code_that_prints_is_marked(self):
        for language, text, statements in (
            ("C", '/* puts(""); */ sprintf(a, "puts("); p->puts(1); snprintf(a);', 0),
            ("C++", "ostream &operator<<(ostream &out, P p) { return out << p.x; }", 1),
            (
                "Java",
                'System.err.println(); String.format(""); list.forEach(System.out::print);',
                1,
            ),
        ):
            self.assertEqual(len(marks(text, FINDERS[language])), statements, text)
