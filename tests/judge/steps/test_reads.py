"""A read that fails is named where it is the cause, and only there."""

from support import Challenge, quick

C = "#include <stdio.h>\nint main(void) {\n  int n = 1; char s[9];\n"
CPP = "#include <bits/stdc++.h>\nusing namespace std; int main() {\n  int n = 1; string s;\n"
PY = "import sys\nread = sys.stdin.readline\nwhile True:\n"
ENDED = "fails: the input ends at line 2"

# name: (the program, its input, words of the hint). Each reads on line 4, and should print 2 and 4.
CAUSES = {
    "crash.py": (f"{PY}  n = int(read())\n  print(2 * n)", "1\n2\n", f"{ENDED}.*crashes on"),
    "later_crash.py": (
        f"{PY}  line = read()\n  words = line.split()\n  print(2 * int(words[0]))",
        "1\n2\n",
        f"{ENDED}.*crashes on",
    ),
    "endless.py": (f"{PY}  s = read()\n  s and print(2 * int(s))", "1\n2\n", "goes on trying"),
    "endless.cpp": (
        f"{CPP}  while (n) {{ cin >> n;\n  cout << 2 * n << endl; }} }}",
        "1\n2\n",
        ENDED,
    ),
    "text.c": (
        f'{C}  for (int i = 0; i < 9; i++) {{ scanf("%d", &n);\n  printf("%d\\n", 2 * n); }} }}',
        "1\nx 2\n",
        "fails on input line 2, at `x`",
    ),
    "fgets.c": (
        f'{C}  while (n++ < 9) {{ fgets(s, 9, stdin);\n  printf("%d\\n", 2 * *s - 96); }} }}',
        "1\n2\n",
        ENDED,
    ),
    "blank.cpp": (
        f"{CPP}  while (getline(cin, s)) {{ stringstream in(s); in >> n;\n"
        "  cout << 2 * n << endl; } }",
        "1\n\n2\n",
        "on input line 2, which is blank.*prints a value",
    ),
}
# These read rightly, and then print the last number once too often.
PLANNED = {
    "breaks.py": f"{PY}  s = read()\n  if not s: break\n  n = int(s)\nprint(2, 4, n, sep='\\n')",
    "catches.py": f"{PY}  try: n = int(input())\n  except EOFError: break\nprint(n)\n1 / 0",
    "header.c": f'{C}  while (scanf("%d", &n) == 1)\n    s[0] = n;\n  printf("%d\\n", 3 * n); }}',
    "words.cpp": f"{CPP}  while (getline(cin, s)) {{\n    stringstream in(s);\n"
    "    while (in >> n) s = n;\n  }\n  cout << 3 * n << endl; }",
}


class Reads(Challenge):
    def assert_named(self, name):
        text, question, words = CAUSES[name]
        report = self.graded(
            name, text, question, "2\n4\n", "--timeout", 2 if "endless" in name else 60
        )
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("failed-read", 4))
        self.assertRegex(report["hints"][0], words)
        self.assertFalse({"bad-number", "still-running"} & set(report["hint_kinds"]))
        self.assertNotIn("How it got there", self.text())
        report = self.report(*self.arguments, "--all-steps")
        self.assertEqual(report["steps"][-1]["line"], 4)
        self.assertRegex(report["steps"][-1]["values"][0], "^fails")

    def assert_no_word(self, name):
        report = self.graded(name, PLANNED[name], "1\n1\n1\n2\n", "2\n4\n", "--all-steps")
        self.assertTrue(report["steps"])
        self.assertNotIn("fails", str(report["steps"]) + str(report["hints"]))

    def test_one_from_another_file_is_not_said_to_meet_the_input(self):
        text = f'{C}  freopen("in.txt", "r", stdin);\n  while (n++ < 9) scanf("%s", s);\n'
        report = self.graded("p.c", text + '  printf("%d\\n", n); }', "1\n", "3\n", "--all-steps")
        self.assertTrue(report["steps"])
        self.assertNotIn("fails", str(report["steps"]) + str(report["hints"]))

    def test_one_that_is_no_cause_is_still_a_step(self):
        text = f'{C}  int a[3] = {{0}};\n  for (int i = 0; i < 3; i++)\n    scanf("%d", &a[i]);\n'
        report = self.graded("p.c", text + '  printf("%d\\n", a[0]); }', "1\n2\n", "3\n")
        self.assertNotIn("failed-read", report["hint_kinds"])
        self.assertIn({"line": 6, "values": [ENDED]}, report["steps"])


for names, check in ((CAUSES, Reads.assert_named), (PLANNED, Reads.assert_no_word)):
    for name in names:
        test = f"test_{name.replace('.', '_')}"
        setattr(Reads, test, lambda self, name=name, check=check: check(self, name))

for test in ("crash_py", "text_c", "breaks_py"):
    quick(getattr(Reads, f"test_{test}"))
