"""The block comparison, against dredd's recorded verdicts and against a plain line-by-line one."""

import io
import json
import random
import sys
from pathlib import Path
from unittest import mock

from support import ScriptTest, quick, script

from harness.dredd import compare
from harness.errors import JudgeError
from harness.model.findings import ComparedLine
from harness.model.results import SUCCESS
from harness.report.tables import printf_command, shown

RECORDED = json.loads(Path(__file__).with_name("dredd-verdicts.json").read_text(encoding="utf-8"))
PIECES = ["60", "a", "A", "É", "Σ", "ς", " ", "\t", "\xa0", "\f", "\x1c", "\n", "\n", "\r", "\r\n"]


def lines_of(text):
    return io.StringIO(text, newline=None).readlines()


def first_line_that_earns(verdict, expected, actual):
    """The index of the line, as the first at which the outputs' starts get that verdict."""
    wanted, got = lines_of(expected), lines_of(actual)
    for end in range(1, max(len(wanted), len(got)) + 1):
        if compare.plain_verdict("".join(wanted[:end]), "".join(got[:end])) == verdict:
            return end - 1
    return None


def similar_texts(rng):
    pieces = rng.choices(PIECES, k=rng.randrange(25))
    changed = list(pieces)
    for _ in range(rng.randrange(3)):
        place = rng.randint(0, len(changed))
        changed[place : place + rng.randrange(2)] = rng.choices(PIECES, k=rng.randrange(2))
    return "".join(pieces), "".join(changed)


class Comparison(ScriptTest):
    @quick
    def test_an_output_that_is_cut_short_is_wrong_only_if_what_was_kept_is(self):
        def cut_short(printed):
            with (
                self.write("a", "1\n2\n").open("rb") as a,
                self.write("b", printed).open("rb") as b,
            ):
                return compare.compare(a, b, cut=True)

        self.assertEqual(cut_short("1\n3").verdict.result, "Wrong Answer")
        with self.assertRaisesRegex(JudgeError, "too long to keep"):
            cut_short("1\n    ")

    @quick
    def test_every_recorded_verdict(self):
        self.assertEqual(len(RECORDED), 30)
        for record in RECORDED:
            with self.subTest(record["name"]):
                case = self.case("case", "", record["expected"])
                program = self.write("program.sh", printf_command(record["actual"].encode()))
                report = self.report(program, "--fixtures", case)
                self.assertEqual(report["result"], record["result"])
                self.assertEqual(bool(report["difference"]), record["result"] != "Success")

    @quick
    def test_the_plain_rule_gives_every_recorded_verdict(self):
        verdicts = [compare.plain_verdict(x["expected"], x["actual"]).result for x in RECORDED]
        self.assertEqual(verdicts, [record["result"] for record in RECORDED])

    @quick
    def test_blocks_of_any_size_agree_with_lines(self):
        rng = random.Random(1)
        for _ in range(3000):
            expected, actual = similar_texts(rng)
            # A sigma is lower-cased by its neighbours, so its line must fit in a block.
            size = 64 if "Σ" in expected + actual else rng.randint(1, 9)
            paths = self.write("expected", expected), self.write("actual", actual)
            with (
                paths[0].open("rb") as wanted,
                paths[1].open("rb") as got,
                mock.patch.object(compare, "BLOCK", size),
            ):
                found = compare.compare(wanted, got)
                line = found and compare.lines_before(wanted, found.start) + found.line
            verdict = compare.plain_verdict(expected, actual)
            self.assertEqual(found.verdict if found else SUCCESS, verdict, (expected, actual, size))
            if found:
                self.assertEqual(line, first_line_that_earns(verdict, expected, actual))

    def test_all_of_unicodes_white_space_is_ignored(self):
        spaces = {code for code in range(sys.maxunicode) if chr(code).isspace()}
        self.assertEqual(set(compare.WHITE_SPACE), spaces - {ord("\n")})

    def test_unequal_lines_never_look_the_same(self):
        rng = random.Random(2)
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
            start = "".join(rng.choices(alike, k=rng.randrange(5)))
            wanted, got = (start + rng.choice([*alike, ""]) + rng.choice(["\n", ""]) for _ in "ab")
            left, right = shown(ComparedLine(wanted, got))
            self.assertEqual(left.strip() == right.strip(), wanted == got, (wanted, got, left))
            self.assertTrue((left + right).isprintable())

    def test_a_difference_far_into_a_long_line_is_shown(self):
        for length in (4094, 4095, 4096, 100_000):
            case = self.case("case", "", "x" * length + "right\nend\n")
            printed = ("x" * length + "wrong\nend\n").encode()
            result = self.execute(script("check.py", "--output", "-", "--fixtures", case), printed)
            self.assertRegex(result.stdout, r"> +1 +\.\.\.x*right +\.\.\.x*wrong\n +2 +end +end\n")
