"""The steps that led to a wrong answer, and the record of input that they start from."""

import random
import unittest
from unittest import mock

from support import SEARCH, ScriptTest, quick

from harness.copies.trace import traced
from harness.copies.trace.python.values import is_cut, text_of
from harness.copies.trace.wraps import Wrap, wrapped
from harness.evidence.steps.values import WIDTH, described
from harness.model.steps import Change, Event

# Each should print the number of different words on a line, but never forgets the earlier lines.
WORDS = "a b\nb b\nc a\n", "2\n1\n2\n"
FORGETFUL = {
    "p.py": """seen = set()
def count(words):
    for word in words:
        seen.add(word)
    return len(seen)
for line in __import__('sys').stdin:
    print(count(line.split()))
""",
    "p.cpp": """#include <iostream>
#include <set>
std::set<std::string> seen;
int main() {
  std::ios::sync_with_stdio(false);
  for (std::string one, two; std::cin >> one >> two;) {
    seen.insert(one), seen.insert(two);
    int count = seen.size();
    std::cout << count << std::endl;
  }
}
""",
    "p.c": """#include <stdio.h>
int seen[256], count;
int main(void) {
  char one, two;
  while (scanf(" %c %c", &one, &two) == 2) {
    if (!seen[one]++) count++;
    if (!seen[two]++) count++;
    printf("%d\\n", count);
  }
}
""",
}
MANY_HABITS = """#include <cstdio>
#include <map>
#include <memory>
#include <queue>
#include <string>
#include <vector>
#define EACH(i, n) for (int i = 0; i < (n); i++)
using namespace std;
constexpr int twice(int n) { n *= 2; return n; }
struct Job { int cost; Job *next; Job(int c) : cost(c), next{} {} };
unique_ptr<int> made() { auto owner = make_unique<int>(1); return owner; }
Job *none() { return 0; }
int table[twice(500000)];
int main() {
  int n = getchar() - '0', sized[n] = {0};
  queue<Job> jobs;
  map<string, vector<bool>> flags;
  EACH(i, 1) if (made() && !none()) jobs.push(Job(n)); else n--;
  flags["a"].resize(2);
  flags["a"][--n - 1] = true;
  table[999999] += n;
  auto add = [&](int more) -> int { return more + table[999999] + sized[0]; };
  printf("%d\\n", add(5));
}
"""


class Steps(ScriptTest):
    def steps(self, name, text, question, answer, env=None):
        self.arguments = self.write(name, text), "--fixtures", self.case("c", question, answer)
        self.found = self.report(*self.arguments, env=env)
        return [(step["line"], *step["values"]) for step in self.found["steps"] or []]

    def text(self):
        return self.check(*self.arguments).stdout

    @quick
    def test_python_starts_at_the_failing_record(self):
        self.assertEqual(
            self.steps("p.py", FORGETFUL["p.py"], *WORDS),
            [
                (6, r"line = 'b b\n'"),
                (2, "words = ['b', 'b']"),
                (3, "word = 'b'"),
                (3, "word = 'b'"),
                (5, "returns 2"),
                (7, "prints `2`"),
            ],
        )
        self.assertRegex(self.text(), r"input  2 \| b b\n +line")

    @quick
    def test_cpp_shows_a_container_as_it_changes(self):
        self.assertEqual(
            self.steps("p.cpp", FORGETFUL["p.cpp"], "a a\nc a\n", "1\n1\n"),
            [
                (6, 'one = "c"', 'two = "a"'),
                (7, 'seen = {"a", "c"}'),
                (8, "count = 2"),
                (9, "prints `2`"),
            ],
        )

    def test_c_shows_the_index_of_an_item(self):
        steps = self.steps("p.c", FORGETFUL["p.c"], *WORDS)
        self.assertEqual(steps[:2], [(5, "one = 'b'", "two = 'b'"), (6, "seen['b'] = 2")])

    def test_the_habits_of_cpp_cost_no_steps(self):
        steps = self.steps("p.cpp", MANY_HABITS, "3\n", "8\n")
        for step in (
            (18, "jobs = [(cost=3, next=null)]"),
            (20, 'flags["a"][1] = true', "n = 2"),
            (21, "table[999999] = 2"),
            (22, "more = 5", "returns 7"),
        ):
            self.assertIn(step, steps)

    def test_printed_by_outlives_steps_that_do_not_compile(self):
        text = "#include <cstdio>\nstruct { unsigned bit : 1; } flags;\nint main() {\n"
        text += '  flags.bit = getchar();\n  printf("%d\\n", flags.bit);\n}'
        self.assertEqual(
            (self.steps("p.cpp", text, "1\n", "7\n"), self.found["printed_at"]), ([], 5)
        )

    @quick
    def test_an_answer_that_is_printed_later_gets_the_steps_that_made_it(self):
        text = "squares = []\nfor word in open(0).read().split():\n    n = int(word)\n"
        text += "    squares.append(n * abs(n))\n"
        for ending in ("for each in squares: print(each)", "print(*squares, sep='\\n')"):
            self.assertEqual(
                self.steps("p.py", text + ending, "2 -3 4\n", "4\n9\n16\n"),
                [(2, "word = '-3'"), (3, "n = -3"), (4, "squares = [4, -9]"), (5, "prints `-9`")],
            )

    def test_a_long_run_keeps_its_input_and_its_changes_and_says_what_it_leaves_out(self):
        text = "n = int(input())\nbest = 0\nfor i in range(n):\n    best = max(best, i // 100)\n"
        steps = self.steps("p.py", f"{text}print(best)", "300\n", "3\n")
        changes = [(1, "n = 300"), (2, "best = 0"), (4, "best = 1"), (4, "best = 2")]
        self.assertEqual(steps, [*changes, (5, "prints `2`")])
        self.assertIn("5 of 603 steps, with 598 left out", self.text())

    def test_the_steps_fit_one_screen(self):
        text = "a_very_long_name_for_a_list = [input()]\nfor turn in range(99):\n"
        text += "    a_very_long_name_for_a_list.append(str(turn) * 40)  # " + "long " * 40
        self.steps("p.py", f"{text}\nprint(turn)", "\x1b[2J\n", "3\n")
        rows = self.text().split("How it got there")[1].split("\n\n")[0].splitlines()[2:]
        self.assertIn(len(rows), range(8, 17))
        self.assertLessEqual(max(map(len, rows)), 80)

    def test_too_many_steps_are_given_up_and_printed_by_is_not(self):
        for name in ("p.py", "p.cpp"):
            with mock.patch.dict(traced.LOG_LIMITS, KNIGHT_MAX_STEPS="3"):
                self.assertEqual(self.steps(name, FORGETFUL[name], *WORDS), [])
            self.assertIn(self.found["printed_at"], (7, 9))

    def test_a_pass_and_a_tested_cause_get_none(self):
        text = "n = int(input())\nprint(n - 1)\n"
        self.assertEqual(self.steps("p.py", text, "4\n", "3\n"), [])
        self.case("cases/a", "4\n", "5\n")
        self.case("cases/b", "7\n", "8\n")
        report = self.report("p.py", "--fixtures", "cases", env=SEARCH)
        self.assertEqual((report["steps"], report["source_line_is_guess"]), (None, False))

    def test_a_record_is_what_was_read_though_less_gives_the_same_line(self):
        text = "import sys\nfor count in sys.stdin:\n"
        text += "    print(max(int(sys.stdin.readline() or 0) for _ in range(int(count))))\n"
        self.steps("p.py", text, "1\n5\n3\n9\n1\n2\n1\n4\n", "5\n12\n4\n")
        self.assertEqual(self.found["input_line"], 6)
        self.assertRegex(self.text(), r"input  3 \| 3\n.*\n.*\n +6 \| 2\n +line")

    def test_a_record_is_found_without_a_traced_copy(self):
        text = "while read -r a && read -r b; do echo $((a - b)); done"
        self.steps("p.sh", text, "1\n0\n2\n0\n3\n4\n5\n0\n", "1\n2\n7\n5\n")
        self.assertRegex(self.text(), r"input  5 \| 3\n +6 \| 4\n +line")

    def test_a_program_that_reads_everything_first_is_not_sent_to_the_last_lines(self):
        text = "numbers = list(iter(input, 'end'))\nfor n in numbers: print(abs(int(n)))"
        numbers = "".join(f"{n}\n" for n in range(-1, 20))
        self.steps("p.py", text, f"{numbers}end\n", numbers)
        self.assertRegex(self.text(), r"input  1 \| -1\n(.*\n){4} +\(and on to line 22\)")

    def test_an_answer_that_is_collected_gets_the_record_that_it_was_made_from(self):
        text = "import sys\nanswers = []\nfor line in sys.stdin:\n    answers.append(line[0])\n"
        steps = self.steps("p.py", f"{text}print(*answers, sep='\\n')", "a\nbc\nd\n", "a\nbc\nd\n")
        self.assertEqual((steps[0], self.found["input_line"]), ((3, r"line = 'bc\n'"), 2))


class Values(unittest.TestCase):
    def told(self, old, new):
        return described(Event("set", 1, 0, (Change("t", text_of(old), text_of(new)),), 0, 0))

    def test_a_long_value_is_shortened_around_what_changed(self):
        row, counts = [0] * 30, dict.fromkeys(range(30), 0)
        for old, new, shown in (
            (row, [*row[:20], 7, *row[21:]], "t[20] = 7"),
            ([row] * 3, [[0, 1, *row[2:]]] * 3, "t[every row][1] = 1"),
            (row, [*row, 5], ", 0, 5]"),
            (counts, {**counts, 17: 4}, "17: 4"),
            ("a" * 90, "a" * 60 + "b" + "a" * 29, "aab"),
            ([2, 7, 2], [7, 2], "t = [7, 2] was [2, 7, 2]"),
        ):
            self.assertIn(shown, " ".join(self.told(old, new)))

    def test_any_one_changed_item_can_be_seen(self):
        rng = random.Random(1)
        for _ in range(300):
            old = [rng.randrange(10 ** rng.randint(1, 4)) for _ in range(rng.randrange(1, 90))]
            new, place = list(old), rng.randrange(len(old))
            new[place : place + rng.randrange(2)] = [-77]
            (shown, *_) = self.told(old, new)
            self.assertIn("-77", shown, (old, new))
            self.assertLessEqual(len(shown), WIDTH)

    def test_a_value_reads_as_python_writes_it_or_is_cut_or_left_out(self):
        for value in (None, -1.5, "a\t", (1,), [{2: (3, "b")}], {1, 2}):
            self.assertEqual(text_of(value), repr(value))
        endless = []
        endless.append(endless)
        self.assertEqual((text_of(endless), text_of(print)), ("[[[[?]]]]", ""))
        self.assertTrue(is_cut(text_of([0] * 10**6)) and is_cut(text_of(set(range(10**4)))))

    def test_wraps_nest(self):
        wraps = [Wrap(0, 1, "(", ")"), Wrap(0, 2, "[", "]"), Wrap(1, 2, "<", ">")]
        self.assertEqual(wrapped("ab", [*wraps, Wrap(0, 2, "{", "}")]), "[{(a)<b>}]")
