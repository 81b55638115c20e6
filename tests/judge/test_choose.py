"""The rules by which hints are shown, hidden and ordered."""

import itertools
import unittest

import support  # noqa: F401

from explain.explainer import HIDES, choose, hint_with_the_line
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
NOTE = hint("not-utf8", "NOTE")

# One hint of each strength, and each kind that a rule names.
PROBES = [
    *(hint(strength.name.lower(), strength.name) for strength in Strength),
    *(hint(kind, "GUESS") for kind in ("edit-passes", "edit-helps", "still-running")),
    hint("tally", "SEEN"),
    *(hint(kind, "RUNTIME") for kind in ("exception", "compile-error", "extension")),
    *(hint(kind, "RUNTIME") for kind in ("class-name", "java-package")),
    *(hint(kind, "RUNTIME") for kind in ("bad-number", "unset-memory")),
    *(hint(kind, "NOTE") for kind in ("exit-code", "signal")),
    *(hint(kind, "NOTE") for kind in ("not-utf8", "other-verdict")),
    hint("right-when-checked", "BOUNDARY"),
]
ALL_SEEN = "seen tally"
ALL_BOUNDARIES = "boundary right-when-checked"
FROM_OUTPUT = (
    f"edit guess edit-passes edit-helps still-running imitation {ALL_BOUNDARIES} {ALL_SEEN}"
)
FROM_A_RUN = f"experiment {FROM_OUTPUT}"
# For each row of HIDES, the probes that it hides.
HIDDEN_BY = {
    Strength.VARIES: FROM_A_RUN,
    Strength.EXPERIMENT: FROM_OUTPUT,
    Strength.READ: f"{ALL_SEEN} exit-code signal alarm guess edit-passes edit-helps "
    "still-running bad-number unset-memory",
    Strength.RUNTIME: f"{ALL_SEEN} exit-code signal",
    Strength.EDIT: f"alarm {ALL_SEEN} guess edit-passes edit-helps still-running "
    "right-when-checked not-utf8 other-verdict",
    Strength.IMITATION: f"{ALL_BOUNDARIES} {ALL_SEEN}",
    Strength.BOUNDARY: ALL_SEEN,
    "unexpected-lines": "tally",
    "not-the-digits": "tally",
    "syntax": FROM_A_RUN,
    "cannot-start": FROM_A_RUN,
    "class-name": f"{FROM_A_RUN} exception",
    "java-package": f"{FROM_A_RUN} exception",
    "java-main": f"{FROM_A_RUN} exception",
    "utf16-source": f"{FROM_A_RUN} exception",
}


class Choose(unittest.TestCase):
    def test_every_row_hides_just_what_it_should(self):
        self.assertEqual(HIDES.keys(), HIDDEN_BY.keys())
        for label, kinds in HIDDEN_BY.items():
            hider = hint("any", label.name) if isinstance(label, Strength) else hint(label, "NOTE")
            hidden = [probe.kind for probe in PROBES if probe not in choose([hider, probe])]
            self.assertCountEqual(hidden, kinds.split(), label)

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
