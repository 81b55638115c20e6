"""Hints on generated outputs: each kind for any key or move, and never a false one.

The buggy solver here shares nothing with the judge's model of mistakes.
"""

import itertools
import random
import unittest

import support  # noqa: F401
from hint_kinds import kinds_of

from harness.cli.cases import own_cases
from harness.problems.dialer.causes import read
from harness.problems.dialer.outputs import read_answer
from harness.problems.dialer.pairs import parse_pairs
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
    ["too long", "too short"],
    ["one character"],
    ["twice", "too deep"],
    ["no revisit"],
    ["zero lost"],
    ["silent 5", "silent 1"],
    ["first only", "last dropped", "last twice"],
    ["order"],
    ["echo"],
    ["list", "one line"],
    ["count above", "count below", "count alone", "unfinished"],
    ["blank first"],
    ["blank last"],
    ["no blank", "two blanks", "empty dropped", "empty doubled", "blank among"],
]
INPUTS = [parse_pairs(case.input.read_text()) for case in own_cases()]
INPUTS = [pairs for pairs in INPUTS if max(pair.hops for pair in pairs) < 5]
INPUTS.append([Pair("5", 10)])  # two-digit HOPS with little to list


def numbers_for(pair, bugs):
    moves = KNIGHT | {bug[-2:] for bug in bugs if bug.startswith("wrong")}
    moves = sorted(moves - {bug[-2:] for bug in bugs if bug.startswith("missing")})
    hops = int(str(pair.hops)[0]) if "one character" in bugs else pair.hops
    hops += ("too long" in bugs) - ("too short" in bugs)
    level, numbers = [pair.start], []
    for _ in range(hops):
        numbers = sorted(numbers + level) if "unfinished" in bugs else level
        level = [number + move[1] for number in level for move in moves if move[0] == number[-1]]
    if "too deep" in bugs:
        numbers = [number for number in numbers for move in moves if move[0] == number[-1]]
    changes = {
        "twice": lambda: sorted(2 * numbers),
        "no revisit": lambda: [number for number in numbers if len(number) == len(set(number))],
        "silent 5": lambda: [number for number in numbers if number != "5"],
        "silent 1": lambda: [number for number in numbers if len(number) > 1],
        "zero lost": lambda: [str(int(number)) for number in numbers],
        "order": lambda: numbers[::-1],
    }
    for bug, change in changes.items():
        numbers = change() if bug in bugs else numbers
    return numbers


def block_for(pair, bugs):
    numbers = numbers_for(pair, bugs)
    shapes = {
        "list": [str(numbers)],
        "one line": [", ".join(numbers)] * bool(numbers),
        "count alone": [str(len(numbers))],
        "blank among": "\n\n".join(numbers).splitlines(),
        "empty doubled": numbers or [""],
    }
    lines = next((shape for bug, shape in shapes.items() if bug in bugs), numbers)
    count = [str(len(numbers))]
    lines = count * ("count above" in bugs) + lines + count * ("count below" in bugs)
    return [str(pair)] * ("echo" in bugs) + lines


def output_for(pairs, bugs):
    chosen = {"first only": pairs[:1], "last dropped": pairs[:-1], "last twice": pairs + pairs[-1:]}
    pairs = next((some for bug, some in chosen.items() if bug in bugs), pairs)
    blocks = ["".join(f"{line}\n" for line in block_for(pair, bugs)) for pair in pairs]
    blocks = list(filter(None, blocks)) if "empty dropped" in bugs else blocks
    between = "" if "no blank" in bugs else "\n\n" if "two blanks" in bugs else "\n"
    return "\n" * ("blank first" in bugs) + between.join(blocks) + "\n" * ("blank last" in bugs)


def hints_for(bugs, inputs=INPUTS):
    return read([read_answer(pairs, output_for(pairs, bugs).encode()) for pairs in inputs]).hints


class GeneratedOutputs(unittest.TestCase):
    def test_a_right_output_gets_no_hint(self):
        self.assertEqual(hints_for(set()), [])

    def test_each_bug_alone_is_named_alone(self):
        moves = [f"missing {move}" for move in KNIGHT] + [f"wrong {move}" for move in NOT_KNIGHT]
        for bug in [*itertools.chain(*GROUPS), *moves]:
            with self.subTest(bug):
                inputs = INPUTS[:-1] if bug.startswith("wrong 5") else INPUTS
                self.assertEqual(kinds_of(hints_for({bug}, inputs)), {bug})

    def test_of_two_bugs_one_is_named_and_nothing_false(self):
        dice = random.Random(1)
        moves = [[f"missing {move}" for move in dice.sample(sorted(KNIGHT), 2)]]
        moves.append([f"wrong {move}" for move in dice.sample(NOT_KNIGHT, 2)])
        for groups in itertools.combinations(GROUPS + moves, 2):
            for bugs in map(set, itertools.product(*groups)):
                with self.subTest(bugs):
                    kinds = kinds_of(hints_for(bugs))
                    self.assertTrue(kinds)
                    self.assertLessEqual(kinds, bugs)

    def test_one_small_output_leads_to_nothing_false(self):
        telling = [pairs for pairs in INPUTS if any(1 < pair.hops < 5 for pair in pairs)]
        for pairs, bug in itertools.product(telling, itertools.chain(*GROUPS)):
            if output_for(pairs, {bug}) != output_for(pairs, set()):
                with self.subTest(bug, pairs=pairs):
                    # "blank count" gives two figures, and names no cause.
                    self.assertLessEqual(kinds_of(hints_for({bug}, [pairs])), {bug, "blank count"})

    def test_numbers_under_the_wrong_pair_are_not_blamed_for_their_digits(self):
        pairs = [Pair("6", 1), Pair("0", 2)]
        for printed in (b"04\n06\n\n6\n", b"\n04\n06\n6\n", b"04\n\n6\n"):
            self.assertEqual(read([read_answer(pairs, printed)]).hints, [])

    def test_an_unknown_bug_gets_only_what_holds_of_its_output(self):
        def hints(printed, start="6"):
            return read([read_answer([Pair(start, 3)], printed.replace(" ", "\n").encode())]).hints

        self.assertEqual(hints("604 606 606 616 618 672"), ["`606` is printed 2 times for `6 3`."])
        self.assertEqual(hints("43", "0"), ["`43`, printed for `0 3`, has lost its leading zero."])
        self.assertEqual(hints("604 406"), ["`406`, printed for `6 3`, does not begin with 6."])
        self.assertEqual(
            hints("604 60"), ["`60` has 2 digits, but HOPS counts digits, so `6 3` has 3."]
        )
