"""Right samples with one bug edited in. Each gets its own hints and no others, and its line."""

import re
from typing import NamedTuple

from support import ALL_IN_ONE, NEEDS_EVERY_CASE, SAMPLES, ScriptTest, edited, quick

PUBLIC = "public-inputs-pass"
LOOP = "for index, line in enumerate(sys.stdin):"
BASE = "        return [number]"
LISTED = "in dial(start, int(hops)):"
PRINT = "print(number)"
SPLIT = "start, hops = line.split()"


class Bug(NamedTuple):
    extension: str
    edits: tuple
    kinds: str
    evidence: str
    line: int
    pairs: str  # in place of the built-in cases, where those are slow


def bug(extension, *edits, kinds, evidence="", line=None, pairs=""):
    return Bug(extension, edits, kinds, evidence, line, pairs)


def py(*edits, **expected):
    return bug("py", *edits, **expected)


EXPERIMENTS = {
    "swapped": py(SPLIT, "hops, start = line.split()", kinds="fields-swapped recursion", line=9),
    "count_first": py(
        LOOP,
        "for index in range(int(input())):\n    line = input()",
        kinds="count-first bad-number",
        line=12,
    ),
    "two_lines_each": py(
        "line.split", "input().split", kinds="two-lines-each end-of-input", line=13
    ),
    "commas": py("split()", "split(',')", kinds="unpacking", line=13),
    "arguments": py(
        "enumerate(sys.stdin)",
        "[(0, ' '.join(sys.argv[1:]))]",
        kinds="reads-arguments unpacking",
        line=13,
    ),
    "file_argument": py("sys.stdin", "open(sys.argv[1])", kinds="reads-a-file index", line=12),
    "opens_a_file": py(
        "sys.stdin",
        "open('data/pairs.in')",
        kinds="reads-a-file missing-file",
        evidence="`data/pairs.in`",
        line=12,
    ),
    "both_files": bug(
        "c",
        "int main(void) {",
        'int main(void) { freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout);',
        kinds="reads-a-file writes-a-file",
        evidence="`out.txt`",
    ),
    "never_reads": py("enumerate(sys.stdin)", "[]", kinds="input-unread"),
    "stops_at_0": py(
        SPLIT,
        f"{SPLIT}\n    if start == '0': break",
        kinds="stops-early",
        evidence="`0 1`",
    ),
    "line_not_cleared": py(
        SPLIT,
        "first = line if not index else first\n    start, hops = first.split()",
        kinds="first-repeated",
    ),
    "last_line_dropped": py("sys.stdin", "sys.stdin.readlines()[:-1]", kinds="last-dropped"),
    "pairs_in_a_dict": py("sys.stdin", "dict.fromkeys(sys.stdin)", kinds=f"tally {PUBLIC}"),
    "stale_digits": bug(
        "c",
        '"%.*s\\n", hops,',
        '"%s\\n",',
        kinds="depends-on-other-lines",
        evidence="by itself",
    ),
    "not_flushed": bug(
        "c",
        "<stdio.h>",
        "<stdio.h>\n#include <unistd.h>",
        "hops);\n    }\n",
        "hops);\n    }\n    _exit(0);\n",
        kinds="not-flushed",
    ),
}
OUTPUTS = {
    "no_bottom_row": py('"039"', '"39"', '"017"', '"17"', kinds="key-unreached", evidence="key 0"),
    "prints_an_object": py(PRINT, "print(map(str, number))", kinds="not-the-digits"),
    "results_lost": py(BASE, "        return []", kinds="no-answer"),
    "labelled": py(PRINT, "print('Number:', number)", kinds=""),
    "echoes": py(SPLIT, f"{SPLIT}\n    print(start, hops)", kinds="extra-output", line=14),
    "counts_first": py(
        SPLIT, f"{SPLIT}\n    print(len(dial(start, int(hops))))", kinds="extra-output", line=14
    ),
    "sorts_its_lines": py("sys.stdin", "sorted(sys.stdin)", kinds="line-order"),
    "prints_half": py(
        LISTED,
        "in (found := dial(start, int(hops)))[: len(found) // 2 + 1]:",
        kinds="tally",
    ),
    "wrong_and_then_crashes": py(
        PRINT,
        "print(number[::-1])\n        if len(number) > 12: raise SystemExit(3)",
        kinds="reversed other-verdict",
        evidence="case `large`",
    ),
}
FAULTS = {
    "python_recursion": py(
        "len(number) == hops", "hops == 0", kinds="recursion", line=9, pairs="6 1\n"
    ),
    "java_overflow": bug(
        "java",
        "println(number)",
        'printf("%0" + hops + "d%n", Integer.parseInt(number + "0000000000"))',
        kinds="overflow",
        pairs="8 1\n",
        evidence="NumberFormatException",
        line=7,
    ),
    "js_missing_row": bug("js", ', "24"]', "]", kinds="null", evidence="TypeError", line=5),
    "rust_index": bug("rs", "MOVES[last]", "MOVES[last + last / 9]", kinds="index", line=8),
    "rust_silent_overflow": bug(
        "rs",
        '"{number}");',
        '"{}{}", number, &"!"[..usize::from(hops as u8 * 26 / 26 < 4 && hops > 9)]);',
        kinds=f"overflow {PUBLIC}",
        line=5,
    ),
    "c_overflow": bug(
        "c",
        "<stdio.h>",
        "<stdio.h>\n#include <stdlib.h>",
        '"%.*s\\n", hops, number',
        '"%0*d\\n", hops, (number[hops - 1] - 48) + 10 * atoi(strndup(number, hops - 1))',
        "<stdlib.h>",
        "<stdlib.h>\n#include <string.h>",
        kinds=f"overflow overflow {PUBLIC}",
        evidence="For `8 10` it prints",
        line=10,
    ),
    "c_recursion": bug(
        "c",
        "number[place] = key;",
        "volatile char pad[9] = {0}; number[place] = key;",
        "place + 1, *to, hops);",
        "place, *to, hops + pad[0]), (void)pad[1];",
        kinds="recursion",
        line=9,
    ),
    "cpp_uncaught": bug(
        "cpp",
        "number.back()",
        "number.at(number.size() == 3 ? 3 : number.size() - 1)",
        kinds="index",
        evidence="out_of_range",
        line=8,
    ),
}


class KnownBugs(ScriptTest):
    def grade(self, bug):
        if bug.extension in ("java", "js"):
            self.needs({"java": "javac", "js": "node"}[bug.extension])
        name = f"right.{bug.extension}"
        program = self.write(name, edited(SAMPLES / "success" / name, *bug.edits))
        more = ["--fixtures", self.write("pairs", bug.pairs)] if bug.pairs else []
        if not more and not re.search(
            f"{NEEDS_EVERY_CASE}|stops-early|lines-each|arguments", bug.kinds
        ):
            more = ["--fixtures", self.two_cases()]
        report = self.report(program, "--timeout", 60, *more)
        self.assertEqual(report["hint_kinds"], bug.kinds.split(), report["hints"])
        self.assertEqual(report["source_line"], bug.line)
        self.assertIn(bug.evidence, "\n".join(report["hints"]))
        if not bug.pairs:
            results = {case["name"]: case["result"] for case in report["cases"]}
            self.assertNotEqual(results[ALL_IN_ONE.name], "Success")


for name, each in {**EXPERIMENTS, **OUTPUTS, **FAULTS}.items():
    setattr(KnownBugs, f"test_{name}", lambda self, each=each: self.grade(each))

for name in ("count_first", "opens_a_file", "stale_digits"):
    quick(getattr(KnownBugs, f"test_{name}"))
