"""The knight's moves, which the listing and the counting problem share."""

Moves = dict[str, str]

MOVES: Moves = {
    "0": "46",
    "1": "68",
    "2": "79",
    "3": "48",
    "4": "039",
    "5": "",
    "6": "017",
    "7": "26",
    "8": "13",
    "9": "24",
}
KEYS = "".join(MOVES)


KNIGHT_MOVES = frozenset(key + to for key in MOVES for to in MOVES[key])  # Each has two digits.
