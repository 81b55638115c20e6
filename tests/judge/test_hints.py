"""Hints on generated outputs: each kind for any key or move, and never a false one.

The buggy solver here shares nothing with the judge's model of mistakes.
"""

import itertools
import random
import unittest

import support

from harness.problems.dialer.fit_hints import fitted_hints
from harness.problems.dialer.imitation import SURVEY, hints_from
from harness.problems.dialer.observations import plain_facts
from harness.problems.dialer.outputs import read_answer
from harness.problems.dialer.pairs import parse_pairs
from harness.problems.dialer.problem import Dialer
from harness.problems.dialer.reference import Pair

PLACES = {key: divmod(index, 3) for index, key in enumerate("123456789*0#") if key.isdigit()}
KNIGHT = {
    a + b
    for a, b in itertools.product(PLACES, repeat=2)
    if sorted(abs(x - y) for x, y in zip(PLACES[a], PLACES[b])) == [1, 2]
}
NOT_KNIGHT = sorted({f"{move:02}" for move in range(100)} - KNIGHT)

# At most one bug from each group, since two of a group can cancel or add up to a third.
GROUPS = [
    ["hops-as-moves", "digit-short"],
    ["hops-one-character"],
    ["printed-twice", "base-case-too-deep"],
    ["no-revisit"],
    ["leading-zero"],
    ["nothing-for-5-1", "nothing-at-hops-1"],
    ["order"],
    ["echo"],
    ["list", "one-line"],
    ["count-above", "count-below", "count-alone", "unfinished-numbers"],
    ["blank-first"],
    ["blank-last"],
    ["blank-missing", "blank-doubled", "empty-pair-dropped", "empty-pair-doubled", "blank-among"],
]
INPUTS = [parse_pairs(case.input.read_bytes()) for case in Dialer().cases(support.PROJECT)]
INPUTS = [pairs for pairs in INPUTS if max(pair.hops for pair in pairs) < 5]
INPUTS.append([Pair("5", 10)])  # two-digit HOPS with little to list


def numbers_for(pair, bugs):
    moves = KNIGHT | {bug[-2:] for bug in bugs if bug.startswith("wrong")}
    moves = sorted(moves - {bug[-2:] for bug in bugs if bug.startswith("missing")})
    hops = int(str(pair.hops)[0]) if "hops-one-character" in bugs else pair.hops
    hops += ("hops-as-moves" in bugs) - ("digit-short" in bugs)
    level, numbers = [pair.start], []
    for _ in range(hops):
        numbers = sorted(numbers + level) if "unfinished-numbers" in bugs else level
        level = [number + move[1] for number in level for move in moves if move[0] == number[-1]]
    if "base-case-too-deep" in bugs:
        numbers = [number for number in numbers for move in moves if move[0] == number[-1]]
    changes = {
        "printed-twice": lambda: sorted(2 * numbers),
        "no-revisit": lambda: [number for number in numbers if len(number) == len(set(number))],
        "nothing-for-5-1": lambda: [number for number in numbers if number != "5"],
        "nothing-at-hops-1": lambda: [number for number in numbers if len(number) > 1],
        "leading-zero": lambda: [str(int(number)) for number in numbers],
        "order": lambda: numbers[::-1],
    }
    for bug, change in changes.items():
        numbers = change() if bug in bugs else numbers
    return numbers


def block_for(pair, bugs):
    numbers = numbers_for(pair, bugs)
    shapes = {
        "list": [str(numbers)],
        "one-line": [", ".join(numbers)] * bool(numbers),
        "count-alone": [str(len(numbers))],
        "blank-among": "\n\n".join(numbers).splitlines(),
        "empty-pair-doubled": numbers or [""],
    }
    lines = next((shape for bug, shape in shapes.items() if bug in bugs), numbers)
    count = [str(len(numbers))]
    lines = count * ("count-above" in bugs) + lines + count * ("count-below" in bugs)
    return [str(pair)] * ("echo" in bugs) + lines


def output_for(pairs, bugs):
    blocks = ["".join(f"{line}\n" for line in block_for(pair, bugs)) for pair in pairs]
    blocks = list(filter(None, blocks)) if "empty-pair-dropped" in bugs else blocks
    between = "" if "blank-missing" in bugs else "\n\n" if "blank-doubled" in bugs else "\n"
    return "\n" * ("blank-first" in bugs) + between.join(blocks) + "\n" * ("blank-last" in bugs)


def hints_for(bugs, inputs=INPUTS):
    return hints_from([read_answer(pairs, output_for(pairs, bugs).encode()) for pairs in inputs])


def kinds_for(bugs, inputs=INPUTS):
    return {hint.kind for hint in hints_for(bugs, inputs)}


def kinds_of(bugs):
    """A move's bug is named with the move, as in `wrong-move 39`."""
    return {bug.split()[0] for bug in bugs}


class GeneratedOutputs(unittest.TestCase):
    def test_a_right_output_gets_no_hint(self):
        self.assertEqual(hints_for(set()), [])

    def test_each_bug_alone_is_named_alone(self):
        for bug in itertools.chain(*GROUPS):
            with self.subTest(bug):
                self.assertEqual(kinds_for({bug}), {bug})

    def test_each_wrong_or_missing_move_is_named(self):
        bugs = [f"missing-move {move}" for move in KNIGHT]
        for bug in bugs + [f"wrong-move {move}" for move in NOT_KNIGHT]:
            with self.subTest(bug):
                (hint,) = hints_for({bug}, [SURVEY])
                self.assertEqual(hint.kind, bug.split()[0])
                self.assertIn(f"from {bug[-2]} to {bug[-1]},", hint.sentence)

    def test_any_table_is_read_off_as_it_is(self):
        rng = random.Random(3)
        for _ in range(60):
            missing = rng.sample(sorted(KNIGHT - {"67", "76"}), rng.randrange(12))
            wrong = rng.sample(NOT_KNIGHT, rng.randrange(1, 25))
            bugs = {f"missing-move {m}" for m in missing} | {f"wrong-move {m}" for m in wrong}
            used = sorted(KNIGHT - set(missing) | set(wrong))
            row = [
                "".join(move[1] for move in used if move[0] == key) or "-" for key in "0123456789"
            ]
            self.assertEqual(hints_for(bugs, [SURVEY])[-1].detail[2].split(), ["yours", *row])

    def test_of_two_bugs_one_is_named_and_nothing_false(self):
        rng = random.Random(1)
        moves = [[f"missing-move {move}" for move in rng.sample(sorted(KNIGHT), 2)]]
        moves.append([f"wrong-move {move}" for move in rng.sample(NOT_KNIGHT, 2)])
        for groups in itertools.combinations(GROUPS + moves, 2):
            for bugs in map(set, itertools.product(*groups)):
                if bugs == {"digit-short", "base-case-too-deep"}:  # just a last digit dropped
                    continue
                with self.subTest(bugs):
                    kinds = kinds_for(bugs)
                    self.assertTrue(kinds or "count-alone" in bugs)
                    self.assertLessEqual(kinds, kinds_of(bugs))

    def test_three_mistakes_at_once_are_all_named(self):
        bugs = {"hops-as-moves", "printed-twice", "leading-zero"}
        answers = [read_answer(pairs, output_for(pairs, bugs).encode()) for pairs in INPUTS]
        self.assertEqual({hint.kind for hint in fitted_hints(answers)}, bugs)

    def test_one_small_output_leads_to_nothing_false(self):
        telling = [pairs for pairs in INPUTS if any(1 < pair.hops < 5 for pair in pairs)]
        for pairs, bug in itertools.product(telling, itertools.chain(*GROUPS)):
            if output_for(pairs, {bug}) != output_for(pairs, set()):
                with self.subTest(bug, pairs=pairs):
                    # "blank-count" gives two figures, and names no cause.
                    self.assertLessEqual(kinds_for({bug}, [pairs]), {bug, "blank-count"})

    def test_an_unknown_bug_gets_only_what_holds_of_its_output(self):
        for printed, kind in (
            ("604 606 606 616 618 672", "repeats"),
            ("604 406", "wrong-first-digit"),
            ("604 60", "wrong-length"),
            ("604 67#", "not-a-number"),
            ("604 655", "not-a-move"),
        ):
            self.assertEqual(
                hints_from([read_answer([Pair("6", 3)], printed.replace(" ", "\n").encode())]), []
            )
            facts = plain_facts({Pair("6", 3): printed.split()})
            self.assertEqual([hint.kind for hint in facts], [kind])
