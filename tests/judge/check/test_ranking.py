"""The rules by which hints are shown, hidden and ordered."""

import itertools
import unittest

import support

from harness.check.ranking import HIDES, STEPS, could_be_shown, hint_with_the_line, ranked
from harness.model.hint import Hint, Strength


def hint(kind, strength, line=None):
    return Hint(kind, "", line=line, strength=Strength[strength])


VARIES = hint("varies", "VARIES")
EXPERIMENT = hint("count-first", "EXPERIMENT")
CRASH = hint("index", "RUNTIME", 1)
SYNTAX = hint("syntax", "RUNTIME", 1)
ALARM = hint("overflow", "ALARM", 2)
EDIT = hint("edit-passes", "EDIT", 3)
GUESS = hint("edit-helps", "GUESS", 4)
GUESS_AT_THE_CRASH = hint("edit-passes", "GUESS", 1)
GUESS_WITHOUT_A_LINE = hint("fields-swapped", "GUESS")
KNOWN_MISTAKE = hint("results-kept", "KNOWN_MISTAKE")
BOUNDARY = hint("too-slow", "BOUNDARY")
WARNINGS = [hint("compiler-warning", "WARNING", line) for line in (5, 6, 7)]
WEAK_WARNING = hint("compiler-warning", "WEAK_WARNING", 8)
SEEN = hint("tally", "SEEN")
NOTE = hint("not-utf8", "NOTE")
TIMED_OUT = hint("cut-short", "NOTE")


class Ranking(unittest.TestCase):
    def test_the_order_in_which_hints_are_found_changes_nothing(self):
        for shown, hidden, with_the_line in (
            ([VARIES, ALARM, NOTE], [EXPERIMENT, GUESS, SEEN], ALARM),
            ([EXPERIMENT, CRASH], [EDIT, KNOWN_MISTAKE, BOUNDARY], CRASH),
            ([SYNTAX, NOTE], [EXPERIMENT, GUESS, BOUNDARY], SYNTAX),
            ([CRASH, EDIT, KNOWN_MISTAKE], [SEEN, ALARM, NOTE], CRASH),
            ([KNOWN_MISTAKE, ALARM], [BOUNDARY, SEEN, GUESS], None),
            ([BOUNDARY], [SEEN, GUESS, TIMED_OUT], None),
            ([CRASH, GUESS_AT_THE_CRASH], [GUESS, WEAK_WARNING], CRASH),
            ([GUESS, SEEN], [GUESS_WITHOUT_A_LINE, TIMED_OUT], GUESS),
            ([WARNINGS[0], GUESS, WEAK_WARNING], [], WARNINGS[0]),
            ([CRASH, WARNINGS[0]], [WEAK_WARNING], CRASH),
            ([SEEN, TIMED_OUT], [], None),
        ):
            for found in itertools.permutations(shown + hidden):
                self.assertEqual(ranked(found), shown)
            self.assertEqual(hint_with_the_line(shown), with_the_line)

    def test_two_warnings_are_shown_at_most(self):
        self.assertEqual(ranked([WEAK_WARNING, *WARNINGS]), WARNINGS[:2])

    def test_steps_are_wanted_only_without_a_cause(self):
        self.assertTrue(could_be_shown(STEPS, [GUESS, SEEN, *WARNINGS]))
        for cause in (CRASH, EDIT, ALARM, BOUNDARY):
            self.assertFalse(could_be_shown(STEPS, [cause]))

    def test_a_guess_is_looked_for_only_without_a_cause(self):
        self.assertTrue(could_be_shown(Strength.GUESS, [SEEN, *WARNINGS]))
        for cause in (CRASH, EDIT, ALARM, BOUNDARY):
            self.assertFalse(could_be_shown(Strength.GUESS, [cause]))

    def test_each_kind_that_a_rule_names_exists(self):
        labels = {*HIDES, *itertools.chain(*HIDES.values())} - {STEPS, *Strength}
        self.assertEqual(labels - support.listed_kinds(), set())
