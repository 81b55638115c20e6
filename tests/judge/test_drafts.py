"""Right samples with one bug edited in. Each gets its own hints and no others, and its line."""

from typing import NamedTuple

from support import ALL_IN_ONE, SAMPLES, ScriptTest, edited

LATE = "right-up-to public-inputs-pass"
LOOP = "for index, line in enumerate(sys.stdin):"
BASE = "        return [number]"
STEP = "    return [found for key in MOVES[int(number[-1])] for found in dial(number + key, hops)]"
LISTED = "in dial(start, int(hops)):"
PRINT = "print(number)"
SPLIT = "start, hops = line.split()"
TABLE = '["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]'
BACKTRACK = """    def walk(left):
        if left == 1:
            found.append(RESULT)
        for key in MOVES[int(path[-1])] if left > 1 else "":
            path.append(key)
            walk(left - 1)
            UNDO

    path, found = [number], []
    walk(hops)
    return ["".join(each) for each in found]"""


class Draft(NamedTuple):
    extension: str
    edits: tuple
    kinds: str
    evidence: str
    line: int


def draft(extension, *edits, kinds, evidence="", line=None):
    return Draft(extension, edits, kinds, evidence, line)


def py(*edits, **expected):
    return draft("py", *edits, **expected)


def backtracking(result, undo, **expected):
    return py(STEP, BACKTRACK, "RESULT", result, "UNDO", undo, **expected)


EXPERIMENTS = {
    "swapped": py(SPLIT, "hops, start = line.split()", kinds="fields-swapped recursion", line=9),
    "count_first": py(
        LOOP,
        "for index in range(int(input())):\n    line = input()",
        kinds="count-first bad-number",
        line=12,
    ),
    "skips_a_header": py(LOOP, f"input()\n{LOOP}", kinds="header-first"),
    "two_lines_each": py(
        "line.split", "input().split", kinds="two-lines-each end-of-input", line=13
    ),
    "a_field_a_line": py(
        SPLIT,
        "start, hops = line.strip(), int(input())",
        kinds="one-field-a-line bad-number",
        line=13,
    ),
    "commas": py("split()", "split(',')", kinds="commas unpacking", line=13),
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
    "both_files": draft(
        "c",
        "int main(void) {",
        'int main(void) { freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout);',
        kinds="reads-a-file writes-a-file",
        evidence="`out.txt`",
    ),
    "waits_for_0_0": py(
        LOOP,
        "for index, line in enumerate(iter(input, '0 0')):",
        kinds="waits-for-a-last-line end-of-input right-then-fails",
        line=12,
    ),
    "text_after_last_newline": draft(
        "js", ".trim()", "", kinds="trips-on-final-newline null", line=4
    ),
    "never_reads": py("enumerate(sys.stdin)", "[]", kinds="input-unread no-answer"),
    "stops_at_0": py(
        SPLIT, f"{SPLIT}\n    if start == '0': break", kinds="stops-early", evidence="`0 4`"
    ),
    "line_not_cleared": py(
        SPLIT,
        "first = line if not index else first\n    start, hops = first.split()",
        kinds="first-repeated",
    ),
    "last_line_dropped": py("sys.stdin", "sys.stdin.readlines()[:-1]", kinds="last-dropped"),
    "pairs_in_a_dict": py("sys.stdin", "dict.fromkeys(sys.stdin)", kinds="repeats-dropped"),
    "stale_digits": draft(
        "c",
        '"%.*s\\n", hops,',
        '"%s\\n",',
        kinds="depends-on-other-lines",
        evidence="lines before it",
    ),
    "not_flushed": draft(
        "c",
        "<stdio.h>",
        "<stdio.h>\n#include <unistd.h>",
        "hops);\n    }\n",
        "hops);\n    }\n    _exit(0);\n",
        kinds="not-flushed no-answer",
    ),
}
KEYPADS = {
    "star_and_hash": py(
        TABLE,
        '["46", "68", "79", "48", "039", "#*", "017", "#26", "13", "*24"]',
        "MOVES[int(number[-1])]",
        "{'*': '59', '#': '57'}.get(number[-1]) or MOVES[int(number[-1])]",
        kinds="lands-off-digits",
        evidence="`#`, `*`",
    ),
    "no_bottom_row": py('"039"', '"39"', '"017"', '"17"', kinds="key-unreached", evidence="Key 0"),
    "next_key": py(
        "dial(start,",
        "dial(str((int(start) + 1) % 10),",
        kinds="wrong-start",
        evidence="`6 1` gives `7`",
    ),
    "first_move_only": py("[-1])] for", "[-1])][:1] for", kinds="one-move-only", evidence="lowest"),
    "places_for_moves": py(
        "in MOVES[int(number[-1])]",
        "in '012'[: len(MOVES[int(number[-1])])]",
        kinds="wrong-move",
        evidence="places",
    ),
    "moves_of_the_start": py("number[-1]", "number[0]", kinds="moves-from-elsewhere"),
    "no_move_found": py("[-1])] for", "[-1])][:0] for", kinds="no-moves"),
    "never_moves": py("== hops", "<= hops", kinds="no-moves", evidence="prints START"),
}
RELATIONS = {
    "backwards": py(PRINT, "print(number[::-1])", kinds="reversed", evidence="`406`"),
    "bytes_for_digits": py(
        PRINT,
        "print(''.join(chr(int(d)) for d in number))",
        kinds="wrong-characters",
        evidence="bytes 0 to 9",
    ),
    "last_digit_dropped": py(PRINT, "print(number[:-1])", kinds="piece-dropped"),
    "padded": py(PRINT, "print(number.zfill(4))", kinds="arithmetic", evidence="leading zeros"),
    "first_digit_taken_back": backtracking(
        "path[:]", "path.remove(key)", kinds="step-not-undone", evidence="another order"
    ),
    "branch_skipped": py(
        "[-1])] for", "[-1])][: 9 if hops - len(number) < 2 else 1] for", kinds="branch-skipped"
    ),
    "dead_end_printed": py("== hops", "== hops or number == '5'", kinds="unfinished-numbers"),
    "digits_added": py(PRINT, "print(sum(map(int, number)))", kinds="digits-added"),
    "cut_at_9": py(PRINT, "print(number[:9])", kinds=f"piece-dropped {LATE}", evidence="first 9"),
    "times_ten": py(PRINT, "print(int(number) * 10)", kinds="arithmetic", evidence="10 times"),
    "labelled": py(PRINT, "print('Number:', number)", kinds="decorated"),
    "a_digit_a_line": py(PRINT, "print(*number, sep='\\n')", kinds="line-breaks"),
    "prints_an_object": py(PRINT, "print('[I@1b6d3586')", kinds="not-the-digits"),
    "twice_the_hops": py("int(hops))", "min(2 * int(hops), 8))", kinds="other-pair"),
    "never_straight_back": py(
        "[-1])] for", "[-1])] if key != number[-2:-1] for", kinds="subset", evidence="straight back"
    ),
    "last_number_lost": py(LISTED, "in dial(start, int(hops))[:-1]:", kinds="subset"),
    "results_lost": py(BASE, "        return []", kinds="numbers-lost"),
    "step_never_undone": backtracking(
        "path[:]", "del path[hops - left + 1 if left > 2 else 99 :]", kinds="step-not-undone"
    ),
    "path_not_copied": backtracking("path", "path.pop()", kinds="shared-results"),
    "debug_and_a_bug": py(
        SPLIT,
        f"{SPLIT}\n    print('from', start)",
        '"017"',
        '"17"',
        kinds="extra-lines missing-move",
    ),
    "prints_zero": py(
        f"    if index:\n        print()\n    for number {LISTED}",
        "    for number in '0':",
        kinds="one-line-each not-a-dialer",
    ),
    "wrong_only_at_1": py(
        PRINT,
        "print(number if number[1:] else number * 2)",
        kinds="only-hops-1 public-inputs-pass wrong-length tally",
    ),
}
FAULTS = {
    "python_recursion": py("len(number) == hops", "hops == 0", kinds="recursion", line=9),
    "java_overflow": draft(
        "java",
        "println(number)",
        'printf("%0" + hops + "d%n", Integer.parseInt(number))',
        kinds=f"overflow {LATE}",
        evidence="NumberFormatException",
        line=7,
    ),
    "js_missing_row": draft(
        "js", ', "24"]', "]", kinds="null right-up-to", evidence="TypeError", line=5
    ),
    "rust_index": draft(
        "rs", "MOVES[last]", "MOVES[last + last / 9]", kinds="index right-up-to", line=8
    ),
    "rust_silent_overflow": draft(
        "rs",
        '"{number}");',
        '"{}{}", number, &"!"[..usize::from(hops as u8 * 26 / 26 < 4 && hops > 9)]);',
        kinds=f"overflow decorated {LATE}",
        line=5,
    ),
    "c_overflow": draft(
        "c",
        "<stdio.h>",
        "<stdio.h>\n#include <stdlib.h>",
        '"%.*s\\n", hops, number',
        '"%0*d\\n", hops, (number[hops - 1] - 48) + 10 * atoi(strndup(number, hops - 1))',
        "<stdlib.h>",
        "<stdlib.h>\n#include <string.h>",
        kinds=f"overflow {LATE}",
        evidence="up to 9 digits, and is wrong on `8 10`. It fails from other keys too.",
        line=10,
    ),
    "c_recursion": draft(
        "c",
        "number[place] = key;",
        "volatile char pad[9] = {0}; number[place] = key;",
        "place + 1, *to, hops);",
        "place, *to, hops + pad[0]), (void)pad[1];",
        kinds="recursion right-up-to",
        line=9,
    ),
    "cpp_uncaught": draft(
        "cpp",
        "number.back()",
        "number.at(number.size() == 3 ? 3 : number.size() - 1)",
        kinds="index right-up-to",
        evidence="out_of_range",
        line=8,
    ),
}


class Drafts(ScriptTest):
    def grade(self, draft):
        if draft.extension in ("java", "js"):
            self.needs({"java": "javac", "js": "node"}[draft.extension])
        name = f"right.{draft.extension}"
        program = self.write(name, edited(SAMPLES / "success" / name, *draft.edits))
        report = self.report(program, "--timeout", 60)
        self.assertEqual(report["hint_kinds"], draft.kinds.split(), report["hints"])
        self.assertEqual(report["source_line"], draft.line)
        self.assertIn(draft.evidence, "\n".join(report["hints"]))
        results = {case["name"]: case["result"] for case in report["cases"]}
        self.assertNotEqual(results[ALL_IN_ONE.name], "Success")


for name, each in {**EXPERIMENTS, **KEYPADS, **RELATIONS, **FAULTS}.items():
    setattr(Drafts, f"test_{name}", lambda self, each=each: self.grade(each))
