"""Everyday mistakes get dredd's verdict with any version of a tool, and right programs never fail.

.ci/run also runs these with dredd's own tools, where each verdict must be the one that is listed.
"""

import json
import re
import unittest

from support import ScriptTest, quick

from harness.languages.languages import BY_EXTENSION
from harness.languages.python_f_strings import newer_f_string
from harness.run.installed import is_dredds, usual_tool

QUESTION, ANSWER = "4 1 3\n", "1 3 4\n"
PYTHON = """import sys
from collections import deque


def ordered(line):
    queue = deque(sorted(map(int, line.split())))
    return f"{' '.join(map(str, queue))}"


for line in sys.stdin:
    print(ordered(line))
"""
CPP = """#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    vector<int> all(3);
    for (int &each : all) cin >> each;
    sort(all.begin(), all.end());
    cout << all[0] << " " << all[1] << " " << all[2] << endl;
}
"""
JAVA = """import java.util.*;

public class program {
    record Box(int size) {}

    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        List<Integer> all = new ArrayList<>();
        while (in.hasNextInt()) all.add(in.nextInt());
        Collections.sort(all);
        System.out.println(all.get(0) + " " + all.get(1) + " " + all.get(2));
    }
}
"""


def python(statements):
    return ".py", PYTHON, "\n\nfor line", f"\n\n{statements}\nfor line"


def cpp(statement, headers=""):
    includes = "".join(f"#include <{name}>\n" for name in headers.split())
    return ".cpp", includes + CPP, "    sort(", f"    {statement}\n    sort("


def java(statement):
    return ".java", JAVA, "Collections.sort(all);", f"Collections.sort(all);\n{statement}"


RECURSION = "def depth(n):\n    return depth(n - 1) + 1 if n else 0\n"
CACHED = f"import functools\n@functools.cache\n{RECURSION}"

# Each program is an extension, a text, and one replacement in that.
MISTAKES = {
    "Execution Error": [
        (".py", PYTHON, "return f", "retrun f"),
        (".py", PYTHON, "import deque", "import dequeue"),
        (".py", PYTHON, "sys.stdin", "sys.input"),
        (".py", PYTHON, "line.split()", "line.pairwise()"),
        (".py", PYTHON, "sys.stdin:", "sys.stdin"),
        (".py", PYTHON, 'queue))}"', "queue))}"),
        (".py", PYTHON, 'queue))}"', 'queue))"'),
        (".py", PYTHON, "' '.join", '" "join'),
        (".py", PYTHON, "split())))", "split()), strict=True))"),
        python("import itertools\nitertools.pairwize([])"),
        python("deque().total()"),
        python("match = 1\nif match\n    pass"),
        python("1.5 | 2"),
        python("from collections import Iterable"),
        python("import math\nmath.factorial(8 / 2)"),
        python("import random\nrandom.sample({1}, 1)"),
        python(f"{RECURSION}depth(1500)"),
        python(f"{CACHED}depth(1500)"),
        python(f"sys.setrecursionlimit(10**5)\n{RECURSION}depth(-1)"),
    ],
    "Wrong Answer": [(".py", PYTHON, "map(int,", "map(float,")],
    "Compilation Error": [
        (".cpp", CPP, "#include <algorithm>\n", ""),
        (".cpp", CPP, "#include <vector>\n", ""),
        (".cpp", CPP, "using namespace std;\n", ""),
        (".cpp", CPP, "<iostream>", "<bits/stdc.h>"),
        (".cpp", CPP, "all.end()", "all.End()"),
        cpp("uint64_t large = 0;"),
        cpp("array<int, 2> two;"),
        cpp("int sum = accumulate(all.begin(), all.end(), 0);"),
        cpp("long top = LLONG_MAX;"),
        cpp("cout << setprecision(2);"),
        cpp("__gdc(4, 6);"),
        cpp("ranges::sort(all);"),
        (".java", JAVA, "all.get(0)", "all.first()"),
        (".java", JAVA, "all.get(0)", "in.getFirst()"),
        (".java", JAVA, "import java.util.*;", "import java.util.List;"),
        java("Math.max(1, 2, 3);"),
        java("switch (all.size()) { case 1 all.clear(); }"),
    ],
}
# Where one of these gets no verdict, the message has the words on its left.
RIGHT = [
    ("quotes inside an f-string", (".py", PYTHON, "' '", '" "')),
    ("a backslash", python("f\"{'\\n'.join([])}\"")),
    ("`match`", python("match 1:\n    case 1:\n        pass")),
    ("`type`", python("type Row = list[int]")),
    ("type parameters", python("def first[T](items: list[T]): pass")),
    ("`itertools.batched`", python("from itertools import batched")),
    ("`math.sumprod`", python("from math import *\nsumprod([], [])")),
    ("`int.bit_count`", python("(5).bit_count()")),
    ("`typing.Self`", python("import typing\ntyping.Self")),
    ("`Counter.total`", python("import collections as c\nclass B(c.Counter): 0\nB().total()")),
    ("`bisect_left(key=)`", python("import bisect\nbisect.bisect_left([], 1, key=abs)")),
    ("`dataclass(slots=)`", python("import dataclasses\ndataclasses.dataclass(slots=True)")),
    ("`|` between types", python("import typing\ndef f(n: typing.List[int] | None): pass")),
    ("`|` between types", python("def f(n: list[int] | None): pass")),
    ("`from_bytes`", python("int.from_bytes(b'a')")),
    ("", python(f"sys.setrecursionlimit(10**6)\n{RECURSION}depth(200_000)")),
    ("a cache", python(f"{CACHED}depth(900)")),
    ("", python("def depth(n):\n    return [depth(k - 1) for k in [n] if k]\ndepth(900)")),
    (
        "",
        cpp("int map = 0, queue[2], &stack = map; struct { int set() { return 0; } } a; a.set();"),
    ),
    ("", cpp('printf("%.0d", abs(min(0, isdigit(65))));')),
    ("", cpp("sqrt(2.0); uint64_t large = INT_MAX;", "cmath cstdint climits")),
    ("`random_shuffle`", cpp("random_shuffle(all.begin(), all.end());")),
    ("`__lg`", cpp("__lg(8);")),
    ("ext/pb_ds", cpp("", "ext/pb_ds/assoc_container.hpp")),
    ("`format`", cpp("", "format")),
    ("`auto`", (".cpp", CPP, "int main", "void skip(auto) {}\nint main")),
    ("`main`", (".cpp", CPP, "int main", "main")),
    ("`const`", cpp("struct P { bool operator<(const P &) { return 0; } } p[2]; sort(p, p + 2);")),
    ("`List.getLast`", (".java", JAVA, "all.get(2)", "all.getLast()")),
    ("`Math.clamp`", java("Math.clamp(1, 2, 3);")),
    ("`SequencedSet`", java("SequencedSet<String> none;")),
    ("`String.indexOf`", java('"a".indexOf("a", 0, 1);')),
    ("a record pattern", java("if ((Object) all instanceof Box(int size)) return;")),
    ("a pattern in a `switch`", java('switch ("") { case null -> {} default -> {} }')),
]


class Versions(ScriptTest):
    def checked(self, program, env):
        extension, text, old, new = program
        self.assertIn(old, text)
        self.needs("javac" if extension == ".java" else "g++")
        source = self.write(f"program{extension}", text.replace(old, new))
        arguments = source, "--fixtures", self.case("c", QUESTION, ANSWER), "--no-explain"
        result = self.check(*arguments, "--json", env=env)
        return json.loads(result.stdout), result.stderr

    def assert_dredds_verdicts(self, extension, env=None):
        for verdict, programs in MISTAKES.items():
            for program in (each for each in programs if each[0] == extension):
                with self.subTest(program[2:]):
                    report, message = self.checked(program, env)
                    self.assertEqual(report["result"], verdict, message)
        language = BY_EXTENSION[extension]
        has_dredds_tool = not env and is_dredds(usual_tool(language), language.tool)
        for words, program in (each for each in RIGHT if each[1][0] == extension):
            with self.subTest(program[2:]):
                report, message = self.checked(program, env)
                if report["result"] or has_dredds_tool or not words:
                    self.assertEqual(report["result"], "Success", message + report["stderr"])
                else:
                    self.assertRegex(report["error"], f"{re.escape(words)}.* needs .* To get")
                    self.assertLessEqual(len(message.splitlines()), 4)
                    self.assertLessEqual(max(map(len, message.splitlines())), 80)

    def test_python(self):
        self.assert_dredds_verdicts(".py")

    def test_cpp(self):
        self.assert_dredds_verdicts(".cpp")

    def test_java(self):
        self.assert_dredds_verdicts(".java")

    def with_python(self, version, program):
        """A stand-in for an old Python, which prints what the program's text says."""
        env = self.tool("python3", f'[ "$1" = --version ] && exec echo Python {version}; . ./p.py')
        arguments = self.write("p.py", program), "--fixtures", "c", "--no-explain", "--json"
        return json.loads(self.check(*arguments, env=env).stdout)["error_kind"]

    @quick
    def test_only_the_last_digits_of_a_decimal_are_in_doubt_and_only_with_another_tool(self):
        self.case("c", "", "mean 0.6\n")
        for version, printed, kind in (
            ("3.11.2", "mean 0.6000000000000001", "other-version"),
            ("3.12.3", "mean 0.6000000000000001", None),
            ("3.11.2", "mean 0.60", None),
            ("3.11.2", "mean 0.6001", None),
            ("3.11.2", "sum 0.6000000000000001", None),
        ):
            self.assertEqual(self.with_python(version, f"echo {printed}"), kind, printed)

    @quick
    def test_a_huge_int_is_no_pass_where_python_lacks_the_limit_on_digits(self):
        self.case("c", "", f"{'7' * 4301}\n")
        for version, kind in (("3.9.6", "other-version"), ("3.9.23", None)):
            self.assertEqual(self.with_python(version, f"echo {'7' * 4301}"), kind)


class LikeAMac(ScriptTest):
    checked, assert_dredds_verdicts = Versions.checked, Versions.assert_dredds_verdicts

    def test_clang_with_libcxx(self):
        self.needs("clang++-19")
        self.assert_dredds_verdicts(".cpp", self.tool("g++", 'exec clang++-19 -stdlib=libc++ "$@"'))


class FStrings(unittest.TestCase):
    def test_only_a_well_formed_one_that_needs_python_3_12_is_named(self):
        for text, words in (
            ('f"{d["a"]:>{width}}"', "quotes"),
            ("f'{f'{x!r}'}'", "quotes"),
            ("f\"{'\\t'.join(x)}\"", "backslash"),
            ('f"{1 +\n 2}"', "line break"),
            ("f\"{d['a'] != 1} {{\\n}} {x=}\"", "^$"),
            ("f'''{d['a']\n}'''", "^$"),
            ('# f"{d["a"]}"', "^$"),
            ('f"{d["a"}"', "^$"),
            ('print(f"{a", f"{b}")', "^$"),
            ('pass\nf"{d["a"]}"', "^$"),
        ):
            self.assertRegex(newer_f_string(text, last_line=1), words, text)
