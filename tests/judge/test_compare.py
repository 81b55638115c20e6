"""The block comparison, against dredd's recorded verdicts and against a plain line-by-line one."""

import io
import json
import random
import sys
from pathlib import Path
from unittest import mock

from support import ScriptTest

from harness.dredd import compare
from harness.explain import excerpt

RECORDED = json.loads(Path(__file__).with_name("dredd-verdicts.json").read_text(encoding="utf-8"))
PIECES = ["60", "a", "A", "É", "Σ", "ς", " ", "\t", "\xa0", "\f", "\x1c", "\n", "\n", "\r", "\r\n"]


def lines_of(text):
    return io.StringIO(text, newline=None).readlines()


def plain_verdict(expected, actual):
    """The verdict, and the index of the first line that earns it."""
    due, got = lines_of(expected), lines_of(actual)
    for index, (left, right) in enumerate(zip(due, got)):
        if "".join(left.split()).lower() != "".join(right.split()).lower():
            return "Wrong Answer", index
    if len(due) != len(got):
        return "Wrong Answer", min(len(due), len(got))
    unequal = [index for index in range(len(due)) if due[index] != got[index]]
    return ("Output Format Error", unequal[0]) if unequal else ("Success", None)


def similar_texts(dice):
    pieces = dice.choices(PIECES, k=dice.randrange(25))
    changed = list(pieces)
    for _ in range(dice.randrange(3)):
        place = dice.randint(0, len(changed))
        changed[place : place + dice.randrange(2)] = dice.choices(PIECES, k=dice.randrange(2))
    return "".join(pieces), "".join(changed)


class Comparison(ScriptTest):
    def test_every_recorded_verdict(self):
        self.assertEqual(len(RECORDED), 30)
        program = self.write("program.sh", 'cat "$PRINTED"')
        for record in RECORDED:
            with self.subTest(record["name"]):
                case = self.case("case", "6 2\n0 2\n", record["expected"])
                env = {"PRINTED": str(self.write("printed", record["actual"]))}
                report = self.report(program, "--fixtures", case, env=env)
                self.assertEqual(report["result"], record["result"])
                self.assertEqual(bool(report["hints"]), record["result"] != "Success")

    def test_blocks_of_any_size_agree_with_lines(self):
        dice = random.Random(1)
        for _ in range(3000):
            expected, actual = similar_texts(dice)
            # A sigma is lower-cased by its neighbours, so its line must fit in a block.
            size = 64 if "Σ" in expected + actual else dice.randint(1, 9)
            paths = self.write("expected", expected), self.write("actual", actual)
            with (
                paths[0].open("rb") as due,
                paths[1].open("rb") as got,
                mock.patch.object(compare, "BLOCK", size),
            ):
                verdict = "Success", None
                if found := compare.compare(due, got):
                    verdict = (
                        found.verdict.result,
                        compare.lines_before(due, found.start) + found.line,
                    )
            self.assertEqual(verdict, plain_verdict(expected, actual), (expected, actual, size))

    def test_all_of_unicodes_white_space_is_ignored(self):
        spaces = {code for code in range(sys.maxunicode) if chr(code).isspace()}
        self.assertEqual(set(compare.WHITE_SPACE), spaces - {ord("\n")})

    def test_unequal_lines_never_look_the_same(self):
        dice = random.Random(2)
        alike = [
            *PIECES[:11],
            "·",
            "\\",
            "t",
            "\u043e",
            "o",
            "\ufeff",
            "\udcff",
            "\x1b",
            "x" * 40,
            "é" * 9,
        ]
        for _ in range(20_000):
            start = "".join(dice.choices(alike, k=dice.randrange(5)))
            due, got = (start + dice.choice([*alike, ""]) + dice.choice(["\n", ""]) for _ in "ab")
            left, right = excerpt.shown(excerpt.Row(due, got))
            self.assertEqual(left.strip() == right.strip(), due == got, (due, got, left))
            self.assertTrue((left + right).isprintable())

    def test_a_difference_far_into_a_long_line_is_shown(self):
        for length in (4094, 4095, 4096, 100_000):
            case = self.case("case", "", "x" * length + "right\nend\n")
            printed = ("x" * length + "wrong\nend\n").encode()
            result = self.check("--output", "-", "--fixtures", case, given=printed)
            self.assertRegex(result.stdout, r"> +1 +\.\.\.x*right +\.\.\.x*wrong\n +2 +end +end\n")
