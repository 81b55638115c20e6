"""Every known mistake has a program that earns it, and a look-alike that does not.

The programs here are functions from pairs to text, and share no code with the judge.
"""

import itertools
import random
import unittest
from unittest import mock

import support

from explain.mistakes import arrangement, dialer, fitting
from explain.mistakes.known import DialerSimulator, usual_mistakes
from explain.records.knowledge import DialerKnowledge
from harness.model.results import SUCCESS, WRONG_ANSWER, GradedRun, RecordedRun, Run
from harness.problems.dialer import Dialer

PLACES = {key: divmod(index, 3) for index, key in enumerate("123456789*0#")}
WITH_CORNERS = {
    a + b
    for a, b in itertools.product(PLACES, repeat=2)
    if sorted(abs(x - y) for x, y in zip(PLACES[a], PLACES[b])) == [1, 2]
}
KNIGHT = {move for move in WITH_CORNERS if move.isdigit()}
NOT_KNIGHT = sorted({f"{move:02}" for move in range(100)} - KNIGHT)
CASES = [case.input.read_bytes() for case in Dialer().cases(support.PROJECT)]
CASES = [data for data in CASES if data.count(b"\n") < 12]
CASES = [data for data in CASES if max(map(int, data.split())) < 10] + [b"5 10\n5 2\n", b"6 1\n"]
LONG = [b"8 10\n1 1\n"]


def dial(start, hops, moves=KNIGHT, key=-1):
    level = [start] * (hops > 0)
    for _ in range(hops - 1):
        level = [n + move[1] for n in level for move in sorted(moves) if move[0] == n[key]]
    return level


def backtrack(start, hops, pops_at_leaf, pops_inside):
    found, path = [], []

    def walk(key, left):
        path.append(key)
        if left == 1:
            found.append("".join(path))
        for number in dial(key, 2) if left > 1 else []:
            walk(number[1], left - 1)
        if pops_at_leaf if left == 1 else pops_inside:
            path.pop()

    walk(start, hops)
    return found


def program(block=dial, pairs=lambda pairs: pairs, text=lambda blocks: "\n".join(blocks)):
    return lambda given: text(["".join(f"{n}\n" for n in block(*pair)) for pair in pairs(given)])


def each(change):
    return program(lambda *pair: [line for line in map(change, dial(*pair)) if line])


def keep(is_kept):
    return each(lambda n: n * bool(is_kept(n)))


def listing(change):
    return program(lambda *pair: change(dial(*pair)))


def reading(change):
    return program(pairs=change)


def with_moves(moves):
    return program(lambda *pair: dial(*pair, moves))


def by_character(pairs):
    digits = "".join(f"{start}{hops}" for start, hops in pairs)
    return [(digits[at], int(digits[at + 1])) for at in range(0, len(digits) - 1, 2)]


def spelt(spell):
    return [each(lambda n, at=at: n[:at] + "".join(map(spell, n[at:]))) for at in (0, 1)]


def in_32_bits(signed):
    def wrap(number):
        bits = (int(number) & 0xFFFFFFFF).to_bytes(4, "big")
        return "{:0{}d}".format(int.from_bytes(bits, "big", signed=signed), len(number))

    return each(wrap)


PROGRAMS = {
    "first-only": [reading(lambda p: [p[0]])],
    "last-only": [reading(lambda p: [p[-1]])],
    "last-dropped": [reading(lambda p: p[: len(p) - 1])],
    "first-dropped": [reading(lambda p: p[1 : len(p)])],
    "every-other-line": [reading(lambda p: [x for at, x in enumerate(p) if at % 2 == 0])],
    "last-twice": [reading(lambda p: [*p, p[-1]])],
    "first-repeated": [reading(lambda p: [p[0] for _ in p])],
    "results-kept": [program(text=lambda b: "\n".join(itertools.accumulate(b)))],
    "empty-pair-dropped": [
        program(text=lambda b: "\n".join(x for x in b if x)),
        program(text=lambda b: b[0] + "".join(f"\n{x}" for x in b[1:] if x)),
    ],
    "empty-pair-doubled": [program(text=lambda b: "\n".join(x or "\n" for x in b))],
    "blank-among": [each(lambda n: f"{n}\n")],
    "blank-missing": [program(text="".join)],
    "blank-doubled": [program(text="\n\n".join)],
    "blank-first": [program(text=lambda b: "".join(f"\n{x}" for x in b))],
    "blank-last": [program(text=lambda b: "".join(f"{x}\n" for x in b))],
    "blank-count": [program(text="\n\n\n".join)],
    "hops-as-moves": [program(lambda s, h: dial(s, h + 1))],
    "digit-short": [
        program(lambda s, h: dial(s, h - 1)),
        program(lambda s, h: dial(s, h - 1 or 1)),
    ],
    "hops-one-character": [
        program(lambda s, h: dial(s, h // 10 or h)),
        reading(by_character),
    ],
    "no-moves": [program(lambda s, h: [s]), program(lambda s, h: [s] * (h == 1))],
    "moves-from-elsewhere": [program(lambda s, h: dial(s, h, key=0))],
    "lands-off-digits": [
        with_moves(WITH_CORNERS),
        program(lambda *p: [n.translate({42: "-1", 35: "-1"}) for n in dial(*p, WITH_CORNERS)]),
    ],
    "nothing-for-5-1": [keep(lambda n: n[0] != "5")],
    "no-revisit": [
        keep(lambda n: all(n.count(d) == 1 for d in n)),
        keep(lambda n: all(n[1:].count(d) <= 1 for d in n)),
    ],
    "subset": [
        listing(lambda b: [n for n in b if n != min(b)]),
        listing(lambda b: [n for n in b if n != max(b)]),
    ],
    "printed-twice": [each(lambda n: f"{n}\n{n}")],
    "base-case-too-deep": [program(lambda s, h: [n[:-1] for n in dial(s, h + 1)])],
    "unfinished-numbers": [
        program(lambda s, h: sorted(n for size in range(h) for n in dial(s, size + 1)))
    ],
    "shared-results": [listing(lambda b: [max(b) for _ in b])],
    "step-not-undone": [
        program(lambda s, h: backtrack(s, min(h, 9), False, False)),
        program(lambda s, h: backtrack(s, min(h, 9), False, True)),
    ],
    "leading-zero": [each(lambda n: str(int(n)))],
    "reversed": [each(lambda n: "".join(reversed(n)))],
    "piece-dropped": [each(lambda n, part=part: n[part]) for part in (slice(-1), 0, -1)],
    "digits-added": [each(lambda n: str(sum(map(int, n))))],
    "overflow": [in_32_bits(True), in_32_bits(False)],
    "wrong-characters": spelt(lambda d: chr(ord(d) - 48)),
    "decorated": [
        *(each(between.join) for between in (" ", ",", ", ")),
        *(each(lambda n, kind=kind: str(list(map(kind, n)))) for kind in (int, str)),
    ],
    "line-breaks": [each("\n".join)],
    "list": [
        listing(lambda b, q=q: ["[" + ", ".join(q + n + q for n in b) + "]"])
        for q in ("'", '"', "")
    ],
    "order": [listing(lambda b: b[::-1])],
    "one-move-only": [with_moves({dial(key, 2)[0] for key in "012346789"})],
    "key-unreached": [with_moves(KNIGHT - {"40", "60"})],
    "wrong-start": [program(lambda s, h: dial(str((int(s) + 1) % 10), h))],
    "start-ignored": [program(lambda s, h: dial(s, h) * (s != "0"))],
}


def recorded_run_of(function, data):
    pairs = [(line[0], int(line[2:])) for line in data.decode().splitlines()]
    printed, expected = function(pairs).encode(), program()(pairs).encode()
    graded = GradedRun(None, SUCCESS if printed == expected else WRONG_ANSWER, Run())
    return RecordedRun(graded, data, expected, printed, True)


def hints_for(function, cases=CASES, is_saved=False):
    seen = [recorded_run_of(function, data) for data in cases]
    failed = min(
        (recorded for recorded in seen if not recorded.passed), key=lambda recorded: recorded.size
    )
    rerunner = mock.Mock(problem=DialerKnowledge(), seen=seen, may_run=not is_saved)
    if not is_saved:
        rerunner.run = lambda data: seen.append(recorded_run_of(function, data))
    return usual_mistakes(mock.Mock(smallest=failed, case=failed), rerunner)


def kinds_for(function, cases=CASES, **options):
    return support.kinds_of(hints_for(function, cases, **options))


class Earned(unittest.TestCase):
    def programs(self):
        for kind, functions in PROGRAMS.items():
            for function in functions:
                yield kind, function, CASES + LONG * (kind in ("overflow", "hops-one-character"))

    def test_every_mistake_is_earned_by_a_program(self):
        with mock.patch.object(fitting, "_described", wraps=fitting._described) as described:
            for kind, function, cases in self.programs():
                with self.subTest(kind):
                    self.assertEqual(kinds_for(function, cases), [kind])
        earned = [mistake for call in described.call_args_list for mistake in call.args[0].members]
        mistakes = [*dialer.MISTAKES, *fitting.READ_LOOP_MISTAKES]
        self.assertEqual([mistake.hints for mistake in mistakes if mistake not in earned], [])
        self.assertLessEqual(
            {mistake.hints[0].kind for mistake in arrangement.BLANK_LINE_MISTAKES}, {*PROGRAMS}
        )

    def test_one_line_too_many_in_one_output_earns_no_mistake(self):
        def look_alike(function):
            return lambda pairs: function(pairs) + "727\n" * (pairs == [("5", 2), ("7", 3)])

        for kind, function, cases in self.programs():
            # It nearly earns a single mistake, and trying every two of them is slow.
            with self.subTest(kind), mock.patch.object(fitting, "combinations", return_value=[]):
                self.assertEqual(kinds_for(look_alike(function), cases), [])

    def test_a_mistake_that_the_built_in_cases_hide_is_found_on_further_inputs(self):
        shifted = program(lambda s, h: dial(str(int(s) + 1), h) if s != "9" else [])
        every = [case.input.read_bytes() for case in Dialer().cases(support.PROJECT)]
        self.assertEqual(kinds_for(shifted, every), ["wrong-start", "start-ignored"])

    def test_a_faulty_print_loop_is_not_blamed_on_the_search(self):
        half = listing(lambda b: b[: len(b) // 2 + 1])
        plus_index = listing(lambda b: [f"{int(b[0]) + at:0{len(n)}}" for at, n in enumerate(b)])
        self.assertEqual((kinds_for(half), kinds_for(plus_index)), ([], []))

    def test_two_mistakes_are_both_named(self):
        for function, kinds in (
            (program(lambda s, h: [int(n) for n in dial(s, h + 1)]), "hops-as-moves leading-zero"),
            (
                program(lambda *p: dial(*p, KNIGHT - {"40"}), text="".join),
                "blank-missing missing-move",
            ),
        ):
            self.assertEqual(kinds_for(function), kinds.split())

    def test_two_mistakes_are_never_fitted_to_a_single_output(self):
        both = program(lambda s, h: [int(n) for n in dial(s, h + 1)])
        self.assertEqual(kinds_for(both, [b"6 3\n0 4\n"], is_saved=True), [])
        self.assertEqual(len(kinds_for(both, [b"6 3\n0 4\n", b"0 1\n"], is_saved=True)), 2)

    def test_a_saved_output_that_fits_two_mistakes_gets_neither(self):
        example, first_only = [b"6 3\n0 4\n"], PROGRAMS["first-only"][0]
        self.assertEqual(kinds_for(first_only, example, is_saved=True), [])


class Keypads(unittest.TestCase):
    def test_each_wrong_or_missing_move_is_named(self):
        for move in (*KNIGHT, *NOT_KNIGHT):
            with self.subTest(move):
                (hint,) = hints_for(with_moves(KNIGHT ^ {move}), [DialerSimulator.survey])
                self.assertEqual(hint.kind, "missing-move" if move in KNIGHT else "wrong-move")
                self.assertIn(f"move from {move[0]} to {move[1]}", hint.sentence)

    def test_a_key_that_only_wrong_moves_reach_is_not_called_unreached(self):
        moves = (KNIGHT - {"04", "06", "40", "60"}) | {"01", "10"}
        self.assertEqual(kinds_for(with_moves(moves)), ["wrong-move", "missing-move"])

    def test_the_table_shows_just_the_keys_that_differ(self):
        rng = random.Random(3)
        for _ in range(30):
            changed = {*rng.sample(sorted(KNIGHT), rng.randrange(8)), *rng.sample(NOT_KNIGHT, 9)}
            keys = sorted({move[0] for move in changed})
            yours = ["".join(n[1] for n in dial(key, 2, KNIGHT ^ changed)) or "-" for key in keys]
            table = hints_for(with_moves(KNIGHT ^ changed), [DialerSimulator.survey])[-1].detail
            self.assertEqual((table[0].split()[2:], table[2].split()[1:]), (keys, yours))
