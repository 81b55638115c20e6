"""The rules by which hints are shown, hidden and ordered."""

import itertools
import unittest

import support  # noqa: F401

from harness.hints.choose import choose, hint_with_the_line
from harness.model.hint import Hint, Strength


def hint(kind, strength, line=None):
    return Hint(kind, "", line=line, strength=Strength[strength])


VARIES = hint("varies", "VARIES")
EXPERIMENT = hint("count-first", "EXPERIMENT")
CRASH = hint("index", "RUNTIME", 1)
SYNTAX = hint("syntax", "RUNTIME", 1)
ALARM = hint("overflow", "ALARM", 2)
EDIT = hint("edit-passes", "EDIT", 3)
HELPS = hint("edit-helps", "GUESS", 4)
IMITATION = hint("results-kept", "IMITATION")
BOUNDARY = hint("too-slow", "BOUNDARY")
SEEN = hint("tally", "SEEN")
NOTE = hint("flood", "NOTE")


class Choose(unittest.TestCase):
    def test_the_order_in_which_hints_are_found_changes_nothing(self):
        for shown, hidden, with_the_line in (
            ([VARIES, ALARM, NOTE], [EXPERIMENT, HELPS, SEEN], ALARM),
            ([EXPERIMENT, CRASH], [EDIT, IMITATION, BOUNDARY], CRASH),
            ([SYNTAX, NOTE], [EXPERIMENT, HELPS, BOUNDARY], SYNTAX),
            ([CRASH, EDIT, IMITATION], [SEEN, ALARM, NOTE], CRASH),
            ([IMITATION, ALARM], [BOUNDARY, SEEN], None),
            ([IMITATION, ALARM, HELPS], [BOUNDARY, SEEN], HELPS),
            ([BOUNDARY, HELPS], [SEEN], HELPS),
            ([SEEN, HELPS], [], HELPS),
        ):
            for found in itertools.permutations(shown + hidden):
                self.assertEqual(choose(list(found)), shown)
            self.assertEqual(hint_with_the_line(shown), with_the_line)
