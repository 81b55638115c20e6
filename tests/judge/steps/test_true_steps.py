"""Every value among the steps is one that the program really had."""

import os
import subprocess
import sys
from collections import deque

from plain_record import record
from support import PROJECT, SAMPLES, Challenge, ScriptTest, quick

from explain.steps.log import LOG, LOG_LIMITS, events_of
from explain.steps.traced_build import TRACER

HABITS = """import heapq, sys
from collections import defaultdict
from dataclasses import dataclass

@dataclass
class Point:
    x: int
    y: int

class Stack:
    made = 0
    def __init__(self): self.items = []; Stack.made += 1
    def never_called(self): return 1
    def pop(self):
        return self.items.pop(0)

def orders(rest, path, found):
    if not rest:
        found.append(list(path))
    for index, item in enumerate(rest):
        path.append(item)
        orders(rest[:index] + rest[index + 1 :], path, found)
        path.pop()

def halves(n):
    while n:
        yield n
        n //= 2

numbers = [int(x) for x in sys.stdin.read().split()]
for x in numbers:
    scaled = x * 19.99
following, at, before = list(range(1, 900)), 500, 0
for x in halves(3):
    following[at], before, at = before, at, following[at]
counts = defaultdict(int)
counts[at], at = 7, at + 1
size = len(counts)
stack, point = Stack(), Point(*numbers[:2])
push = stack.items.append
push(point)
point.x += 1
taken = stack.pop()
heap = [5]
heapq.heappush(heap, 1)
rows = [[0] * 2] * 2
rows[0][1] = 1
orders(numbers[:2], [], [])
def inverses(items):
    return [1 // item for item in items]
try:
    size = inverses(numbers)
except ZeroDivisionError:
    try:
        size = [1 // item for item in numbers]
    except ZeroDivisionError:
        print(size)
"""
QUESTION = "6 3\n0 2\n"


def plain(value):
    """The text of a value, by the manual's rules."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{plain(key)}: {plain(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, deque)):
        return "[" + ", ".join(map(plain, value)) + "]"
    if isinstance(value, set) and value:
        return "{" + ", ".join(map(plain, sorted(value))) + "}"
    if hasattr(value, "__dict__"):
        name = value.__name__ if isinstance(value, type) else type(value).__name__
        fields = (f"{key}={plain(item)}" for key, item in vars(value).items() if key[0] != "_")
        return f"{name}({', '.join(fields)})"
    return repr(value)


def is_told_by(entry, event):
    kind, line, result, variables = entry
    is_a_result = event.kind in ("return", "yield")
    if line != event.line or kind == "before" or (is_a_result and kind != event.kind):
        return False
    for name, _, text in event.changes:
        try:
            value = plain(eval(name, {}, variables) if name else result)
        except (NameError, LookupError, AttributeError):
            value = ""
        if text and value != text and not (len(text) > 999 and value.startswith(text[:-3])):
            return False
    return True


class Python(ScriptTest):
    def logged(self, source):
        program, log = self.write("p.py", source), self.write(LOG, "")
        variables = {**os.environ, **LOG_LIMITS, "PYTHONPATH": str(PROJECT / "judge")}
        with self.write("in", QUESTION).open() as given:
            command = [sys.executable, "-S", TRACER, program]
            subprocess.run(
                command, stdin=given, capture_output=True, cwd=self.folder, env=variables
            )
        events = [x for x in events_of(log.read_bytes()) if x.kind not in ("crash", "fail")]
        # A failed read is logged after its values, even if it has none.
        return [x for x in events if (x.kind, *x.changes) != ("set", ("", "", ""))]

    def assert_true(self, source):
        events, entries = self.logged(source), record(source, QUESTION)
        place = 0
        for event in events:
            later = (at for at in range(place, len(entries)) if is_told_by(entries[at], event))
            place = next(later, None)
            self.assertIsNotNone(place, (event, source))
        return events, entries

    @quick
    def test_each_step_of_each_sample_is_in_a_plain_record_of_its_run(self):
        paths = [x for x in SAMPLES.glob("*/*.py") if x.parent.name != "time-limit-exceeded"]
        steps = [self.assert_true(x.read_text())[0] for x in paths if x.stem != "syntax_error"]
        self.assertGreater(sum(map(len, steps)), 1000)

    @quick
    def test_the_habits_of_python_give_true_steps_and_lose_none(self):
        events, entries = self.assert_true(HABITS)
        changing = [
            after[1]
            for before, after in zip(entries, entries[1:])
            if (before[0], after[0]) == ("before", "after") and plain(before[3]) != plain(after[3])
        ]
        lines = [event.line for event in events]
        self.assertGreater(len(changing), 25)
        # Line 7 declares a field, and line 11 is in a class's body. Line 12 has two statements.
        for line in set(changing) - {7, 8, 11, 12, 40}:
            self.assertGreaterEqual(lines.count(line), changing.count(line), line)
        self.assertNotIn(13, lines)


# Each has a declaration of `v`, and code with which the program prints it.
ITEMS = 'for (auto x : v) cout << (n++ ? ", " : "{0}") << x; cout << "{1}"'
SORTS = (
    ("int v = -7", "cout << v"),
    ("unsigned long long v = -1", "cout << v"),
    ("bool v = true", "cout << boolalpha << v"),
    ("char v = 'x'", """cout << "'" << v << "'" """),
    ("double v = 19.99 * 100", "cout << setprecision(17) << v"),
    ("double v = 0.1", "cout << setprecision(6) << v"),
    ("float v = 16777216", "cout << setprecision(8) << v"),
    ("long double v = 1e18L + 1", "cout << setprecision(19) << v"),
    ('string v("a\\0b", 3)', r"""printf("\"%c\\x%02x%c\"", v[0], v[1], v[2])"""),
    ('char v[9] = "ab"', """cout << '"' << v << '"'"""),
    ("int v[2] = {4}", ITEMS.format("[", "]")),
    ("vector<bool> v = {true, false}", ITEMS.format("[", "]").replace("<< x", "<< bool(x)")),
    ("deque<long> v(2, 5)", ITEMS.format("[", "]")),
    ("set<int, greater<int>> v = {1, 3}", ITEMS.format("{", "}")),
    ("unordered_set<int> v = {1, 30, 7}", ITEMS.format("{", "}")),
    ("map<int, int> v = {{1, 2}}", 'cout << "{" << v.begin()->first << ": " << v[1] << "}"'),
    ("pair<int, int> v(1, 2)", 'cout << "(" << v.first << ", " << v.second << ")"'),
    ("stack<int> v(deque<int>{8})", 'cout << "[" << v.top() << "]"'),
)


class CAndCpp(Challenge):
    def assert_as_printed(self, env):
        blocks = "".join(
            f"{{ {made};\n n = 0; {shown}; cout << endl; }}\n" for made, shown in SORTS
        )
        text = f"#include <bits/stdc++.h>\nusing namespace std;\nint main() {{ int n;\n{blocks}}}"
        case = self.case("c", "", "?\n")
        report = self.report(self.write("p.cpp", text), "--fixtures", case, "--all-steps", env=env)
        values = [value for step in report["steps"] for value in step["values"]]
        shown = [value[4:] for value in values if value.startswith("v = ")]
        printed = "".join(value[8:-1] for value in values if value.startswith("prints"))
        self.assertEqual((len(shown), "".join(shown)), (len(SORTS), printed))

    def test_each_sort_of_value_is_what_the_program_prints_with_libstdcxx(self):
        self.assert_as_printed(None)

    def test_each_sort_of_value_is_what_the_program_prints_with_libcxx(self):
        self.needs("clang++-19")
        self.assert_as_printed(self.tool("g++", 'exec clang++-19 -stdlib=libc++ "$@"'))

    @quick
    def test_a_function_returns_what_its_caller_gets_or_no_value(self):
        text = """#include <cstdio>
typedef long long ll;
struct Box { int n; Box(double x) : n(x) {} };
static int half(int n) { return n / 2.0; }
bool any(int n) { return n; }
ll whole(double x) { return x; }
Box boxed() { return 2.5; }
template <class T> int cut(T x) { return x; }
int main() {
  auto typed = [](double x) -> int { return x; };
  auto plain = [](double x) { return x; };
  half(3); any(7); whole(4.5); boxed(); cut(5.5); typed(6.5); plain(7.5);
  puts("");
}"""
        report = self.graded("p.cpp", text, "", "?\n", "--all-steps")
        values = [value for step in report["steps"] for value in step["values"]]
        results = [value.split()[1] for value in values if value.startswith("returns")]
        self.assertEqual(results, ["1", "true", "4", "6", "7.5"])

    def test_a_variable_that_is_read_again_and_again_ends_with_its_last_value(self):
        text = '#include <stdio.h>\nint main(void) {\n  int x;\n  while (scanf("%d", &x) == 1);\n'
        report = self.graded("p.c", text + '  printf("%d\\n", x);\n}', "7 3 7\n", "0\n")
        values = [value for step in report["steps"] for value in step["values"]]
        self.assertEqual(values[:3] + values[-2:-1], ["x = 7", "x = 3", "x = 7", "x = 7"])
