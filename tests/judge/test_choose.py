"""The rules by which hints are shown, hidden and ordered."""

import itertools
import unittest

import support  # noqa: F401

from harness.hints.choose import choose, source_line
from harness.model.hint import Hint, Strength


def hint(kind, strength, line=None, is_weak=False):
    return Hint(kind, "", line=line, is_weak=is_weak, strength=Strength[strength])


VARIES = hint("varies", "VARIES")
EXPERIMENT = hint("commas", "EXPERIMENT")
CRASH = hint("index", "RUNTIME", 1)
SYNTAX = hint("syntax", "RUNTIME", 1)
ALARM = hint("overflow", "RUNTIME", 2, is_weak=True)
EDIT = hint("edit-passes", "EDIT", 3)
HELPS = hint("edit-helps", "EDIT", 4, is_weak=True)
IMITATION = hint("results-kept", "IMITATION")
BOUNDARY = hint("too-slow", "BOUNDARY")
SEEN = hint("field", "SEEN")
NOTE = hint("flood", "NOTE")


class Choose(unittest.TestCase):
    def test_the_order_in_which_hints_are_found_changes_nothing(self):
        for shown, hidden, line in (
            ([VARIES, ALARM, NOTE], [EXPERIMENT, HELPS, SEEN], 2),
            ([EXPERIMENT, CRASH], [EDIT, IMITATION, BOUNDARY], 1),
            ([SYNTAX, NOTE], [EXPERIMENT, HELPS, BOUNDARY], 1),
            ([CRASH, EDIT, IMITATION], [SEEN, ALARM, NOTE], 1),
            ([IMITATION, ALARM, HELPS], [BOUNDARY, SEEN], None),
            ([HELPS, BOUNDARY], [SEEN], 4),
            ([HELPS, SEEN], [], 4),
        ):
            for found in itertools.permutations(shown + hidden):
                self.assertEqual(choose(list(found)), shown)
            self.assertEqual(source_line(shown), line)
