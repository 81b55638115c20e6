"""The steps that led to a wrong answer or a crash."""

import fcntl
import os
import pty
import random
import struct
import termios
import unittest
from unittest import mock

from support import SEARCH, Challenge, quick, read_terminal, script

from explain.output.marks import Wrap, wrapped
from explain.steps.log import LOG_LIMITS, Change, Event
from explain.steps.python_values import Snapshotter, text_of
from explain.steps.values import VALUE_WIDTH, described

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


class Steps(Challenge):
    def steps(self, name, text, question, answer, *more):
        self.found = self.graded(name, text, question, answer, *more)
        return [(step["line"], *step["values"]) for step in self.found["steps"] or []]

    @quick
    def test_python_starts_with_what_is_left_over(self):
        self.assertEqual(
            self.steps("p.py", FORGETFUL["p.py"], *WORDS, "--all-steps"),
            [
                (4, "seen = {'a', 'b'}"),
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
            self.steps("p.cpp", FORGETFUL["p.cpp"], "a a\nc c\n", "1\n1\n", "--all-steps"),
            [
                (7, 'seen = {"a"}'),
                (6, 'one = "c"', 'two = "c"'),
                (7, 'seen = {"a", "c"}'),
                (8, "count = 2"),
                (9, "prints `2`"),
            ],
        )

    def test_c_shows_the_index_of_an_item(self):
        steps = self.steps("p.c", FORGETFUL["p.c"], *WORDS, "--all-steps")
        self.assertIn((6, "seen['b'] = 2"), steps)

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
            (self.steps("p.cpp", text, "1\n", "7\n", "--all-steps"), self.found["printed_at"]),
            ([], 5),
        )
        self.assertIn("No steps, since a copy that logs them", self.text())

    @quick
    def test_an_answer_that_is_printed_later_gets_the_steps_of_its_own_record(self):
        text = "squares = []\nfor word in open(0).read().split():\n    n = int(word)\n"
        text += "    squares.append(n * abs(n))\nprint(*squares, sep='\\n')"
        self.assertEqual(
            self.steps("p.py", text, "2\n-3\n4\n", "4\n9\n16\n")[1:],
            [(2, "word = '-3'"), (3, "n = -3"), (4, "squares = [-9]"), (5, "prints `-9`")],
        )

    def test_a_long_run_keeps_its_input_and_its_changes_and_says_what_it_leaves_out(self):
        text = "n = int(input())\nbest = 0\nfor i in range(n):\n    best = max(best, i // 40)\n"
        steps = self.steps("p.py", f"{text}print(best)", "120\n", "3\n")
        changes = [(1, "n = 120"), (2, "best = 0"), (4, "best = 1"), (4, "best = 2")]
        self.assertEqual(steps, [*changes, (5, "prints `2`")])
        self.assertIn("5 of 243 steps (see --all-steps)", self.text())
        self.assertEqual(self.steps("p.py", f"{text}print(best)", "300\n", "3\n"), [])
        self.assertIn("\n--all-steps shows the 603 steps that lead there.\n", self.text())

    @quick
    def test_a_line_of_source_takes_the_width_that_the_terminal_has(self):
        long = "total = total + len(word) # " + "long " * 14 + "end"
        text = f"total = 0\nfor word in input().split():\n    {long}\nprint(total)"
        self.steps("p.py", text, "\x1b[2J\n", "3\n")
        table = self.text().split("How it got there")[1].split("\n\n")[0]
        self.assertIn("| total = total + len(word) # ...  total = 4", table)
        self.assertLessEqual(max(map(len, table.splitlines())), 80)
        leader, follower = pty.openpty()
        fcntl.ioctl(follower, termios.TIOCSWINSZ, struct.pack("4H", 24, 160, 0, 0))
        child = self.start(script("check.py", *self.arguments), {"COLUMNS": ""}, stdout=follower)
        os.close(follower)
        self.assertIn(f"{long}  total = 4", read_terminal(leader))
        child.communicate()

    @quick
    def test_a_program_that_prints_nothing_has_steps_to_its_end(self):
        text = "for word in input().split():\n    if word == 4:\n        print(word)\n"
        steps = self.steps("p.py", text, "3 4\n", "4\n")
        self.assertEqual(steps, [(1, "word = '3'"), (1, "word = '4'")])
        self.assertIn("  After the last step it ends, and has printed nothing.\n", self.text())

    def test_too_many_steps_are_given_up_and_printed_by_is_not(self):
        for name in ("p.py", "p.cpp"):
            with mock.patch.dict(LOG_LIMITS, KNIGHT_MAX_STEPS="3"):
                self.assertEqual(self.steps(name, FORGETFUL[name], *WORDS), [])
            self.assertIn(self.found["printed_at"], (7, 9))

    @quick
    def test_work_before_the_first_read_does_not_use_up_the_limit(self):
        python = "total = 0\nfor n in range(30000): total += n\nk = int(input())\nprint(total + k)"
        cpp = "#include <cstdio>\nint main() { int total = 0, k; for (int n = 0; n < 30000; n++) "
        cpp += 'total += n;\n  scanf("%d", &k);\n  printf("%d\\n", total + k); }'
        for name, text in (("p.py", python), ("p.cpp", cpp)):
            steps = self.steps(name, text, "1\n", "7\n")
            self.assertEqual(steps[-2:], [(3, "k = 1"), (4, "prints `449985001`")])
        self.assertIn("before the first read are not shown", self.text())

    @quick
    def test_a_crash_ends_with_the_values_that_its_line_uses(self):
        text = "def at(items, place):\n    return [items[place + x] for x in (0, 1)]\nx = 9\n"
        text += "for line in open(0):\n    try: int('')\n    except ValueError: pass\n"
        text += "    print(at(line.split(), 1)[0])"
        steps = self.steps("p.py", text, "a b c\nd e\n", "b\ne\n")
        self.assertEqual(steps[-1], (2, "crashes", "items = ['d', 'e']", "place = 1"))
        self.assertEqual([step for step in steps if "crashes" in step], steps[-1:])

    def test_a_crash_in_cpp_ends_with_them_too(self):
        text = "#include <iostream>\n#include <vector>\nint main() {\n  std::vector<int> v{4, 5};\n"
        text += "  for (int at; std::cin >> at;)\n    std::cout << v.at(at + 1) << '\\n';\n}"
        steps = self.steps("p.cpp", text, "0\n1\n0\n", "5\n4\n5\n")
        self.assertEqual(steps[-1], (6, "crashes", "v = [4, 5]", "at = 1"))
        self.assertEqual(self.found["input_line"], 2)

    @quick
    def test_all_steps_are_whole(self):
        comment, numbers = "# " + "long " * 40 + "end", list(range(100, 140))
        text = (
            f"numbers = []\nfor word in input().split():\n    numbers.append(int(word)) {comment}\n"
        )
        question = " ".join(map(str, numbers))
        steps = self.steps("p.py", f"{text}print(len(numbers))", question, "7\n", "--all-steps")
        self.assertEqual((len(steps), steps[-2]), (82, (3, f"numbers = {numbers}")))
        self.assertIn(f"{comment}\n{'':16}numbers = {numbers}\n", self.text())

    @quick
    def test_there_are_none_where_no_value_is_wrong(self):
        for printed, answer, has_steps in (
            ("print('Sum is', n)", "Total: 4\n", False),
            ("print([n, n])", "4 4\n", False),
            ("print(n, n, sep='\\n')", "4 4\n", False),
            ("print('n?')\nprint(n)", "4\n", False),
            ("pass", "4\n", True),
            ("print(n, 'is', 'odd' if n else 'even')", "4 is even\n", True),
            ("print('Q'.ljust(n, '.'))", ".Q..\n", True),
            ("print(__import__('time').time())", "4\n", False),
        ):
            text = f"n = int(input())\n{printed}"
            self.assertEqual(bool(self.steps("p.py", text, "4\n", answer)), has_steps, printed)
        self.assertTrue(self.steps("p.py", "n = input()", "4\n", "4\n", "--all-steps"))
        self.steps("p.sh", "cat", "4\n", "5\n", "--all-steps")
        self.assertIn("only for whole programs in Python, C and C++", self.text())

    def test_a_line_that_sets_and_prints_is_not_said_to_change_nothing(self):
        text = "n = int(input()); print(n - 1)"
        self.assertFalse(self.steps("p.py", text, "4\n", "5\n", "--all-steps"))
        self.assertIn("the judge saw no value change before the wrong line", self.text())

    def test_the_last_result_is_among_the_steps_of_a_long_run(self):
        text = (
            "def f(n):\n    half = n // 2\n    return half\ndef g(n):\n    n += 1\n    return n\n"
        )
        text += "".join(f"v{n} = {n}\n" for n in range(20))
        text = text.replace("v0 = 0", "v0 = f(int(input()))").replace("v1 = 1\n", "v1 = g(v0)\n")
        steps = self.steps("p.py", f"{text}print(v1)", "8\n", "7\n")
        self.assertEqual([step for step in steps if "returns" in step[-1]], [(6, "returns 5")])

    def test_a_pass_and_a_tested_cause_get_none(self):
        text = "n = int(input())\nprint(n - 1)\n"
        self.assertEqual(self.steps("p.py", text, "4\n", "3\n"), [])
        self.case("cases/a", "4\n", "5\n")
        self.case("cases/b", "7\n", "8\n")
        report = self.report("p.py", "--fixtures", "cases", env=SEARCH)
        self.assertEqual((report["steps"], report["source_line_is_guess"]), (None, False))


def text(value):
    return text_of(Snapshotter().take(value))


class Values(unittest.TestCase):
    def told(self, old, new):
        return described(Event("set", 1, 0, (Change("t", text(old), text(new)),), 0, 0))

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
            self.assertLessEqual(len(shown), VALUE_WIDTH)

    def test_a_value_reads_as_python_writes_it_or_is_cut_or_left_out(self):
        for value in (None, -1.5, "a\t", (1,), [{2: (3, "b")}], {1, 2}, set()):
            self.assertEqual(text(value), repr(value))
        endless = []
        endless.append(endless)
        self.assertEqual((text(endless), text(print)), ("[[[[[?]]]]]", ""))
        self.assertRegex(text([0] * 10**6), r"^\[0, .{1196}\.\.\.$")

    def test_wraps_nest(self):
        wraps = [Wrap(0, 1, "(", ")"), Wrap(0, 2, "[", "]"), Wrap(1, 2, "<", ">")]
        self.assertEqual(wrapped("ab", [*wraps, Wrap(0, 2, "{", "}")]), "[{(a)<b>}]")
