"""The knight's moves, which the listing and the counting problem share."""

from __future__ import annotations

from collections.abc import Iterable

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


def moves_of(table: Moves) -> set[str]:
    """Each move as two digits, from and to."""
    return {key + to for key in table for to in table[key]}


def table_of(moves: Iterable[str]) -> Moves:
    ordered = sorted(moves)
    return {key: "".join(move[1] for move in ordered if move[0] == key) for key in KEYS}


def spoken(move: str) -> str:
    return f"{move[0]} to {move[1]}"


KNIGHT_MOVES = frozenset(moves_of(MOVES))
