"""Reads off the keypad that a program really uses, however far it is from the true one.

The reading stands only if walking that keypad gives just what the program printed for every pair.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.model.hint import Hint
from harness.problems.dialer.keypad_hints import differences, with_table
from harness.problems.dialer.outputs import Blocks
from harness.problems.keypad import KEYS, KNIGHT_MOVES
from harness.text import a_few, listed, printable, quoted

LABEL = r"(?s)-1|."  # -1 often marks the corners that are not digits
MAX_HOPS = 5
MAX_LABELS = 14

Path = tuple[str, ...]


class Keypad(NamedTuple):
    starts: dict[str, str]  # the key that it starts on, for each START that gives any number
    moves: dict[str, list[str]]  # for each key that it was seen to leave, or to be stuck on


def keypad_hints(blocks: Blocks) -> list[Hint]:
    blocks = {pair: block for pair, block in blocks.items() if pair.hops <= MAX_HOPS}
    if not (keypad := _read(blocks)):
        return []
    used = {key + to for key in keypad.moves for to in keypad.moves[key] if {key, to} <= set(KEYS)}
    missing = sorted(move for move in KNIGHT_MOVES - used if move[0] in keypad.moves)
    hints = [*_start_hints(keypad, blocks), *_landing_hints(keypad, blocks)]
    hints += differences(sorted(used - KNIGHT_MOVES), missing, list(blocks.items()))
    return with_table(hints, keypad.moves)


def _read(blocks: Blocks) -> Keypad | None:
    if {pair.start for pair in blocks if pair.hops >= 3} != set(KEYS):
        return None
    paths = {pair: {tuple(re.findall(LABEL, line)) for line in blocks[pair]} for pair in blocks}
    starts = {pair.start: path[0] for pair in paths for path in paths[pair]}
    steps = {step for each in paths.values() for path in each for step in zip(path, path[1:])}
    if not steps or len({label for step in steps for label in step}) > MAX_LABELS:
        return None
    tried = {*starts.values(), *(to for key, to in steps if key in starts.values())}
    moves = {key: sorted(to for each, to in steps if each == key) for key in tried}
    for pair, printed in paths.items():
        walked = _walk((starts[pair.start],), pair.hops, moves) if pair.start in starts else ()
        if set(filter(_is_telling, printed)) != set(walked):
            return None
    return Keypad(starts, moves)


def _is_telling(path: Path) -> bool:
    """Two corners may share a label, so where the knight goes from one cannot be checked."""
    return set(path[1:-1]) <= set(KEYS)


def _walk(path: Path, length: int, moves: dict[str, list[str]]) -> Iterator[Path]:
    if len(path) == length:
        yield path
    elif len(path) == 1 or path[-1] in set(KEYS):
        for key in moves.get(path[-1], []):
            yield from _walk((*path, key), length, moves)


def _start_hints(keypad: Keypad, blocks: Blocks) -> Iterator[Hint]:
    if moved := {key: start for key, start in sorted(keypad.starts.items()) if key != start}:
        pair = next(pair for pair in blocks if pair.start in moved and blocks[pair])
        shown = [f"{printable(start)} for {key}" for key, start in moved.items()]
        how = f"another key than START: on {listed(shown)}"
        for word, gap in (("after", 1), ("before", -1)):
            if len(moved) > 5 and all(start == str(int(key) + gap) for key, start in moved.items()):
                how = f"the key {word} START, for {len(moved)} of the 10 keys"
        yield Hint(
            "wrong-start",
            f"It starts on {how}. So `{pair}` gives {quoted(blocks[pair][0])}.",
        )
    # Key 5 has numbers only at HOPS 1, where a fault more likely lies in the base case.
    silent = [key for key in KEYS if key not in keypad.starts and key != "5"]
    if silent:
        which = listed(silent, "or")
        yield Hint("start-ignored", f"It prints no number at all when START is {which}.")


def _landing_hints(keypad: Keypad, blocks: Blocks) -> Iterator[Hint]:
    if labels := sorted({to for each in keypad.moves.values() for to in each} - set(KEYS)):
        pair, line = next(
            (pair, line) for pair in blocks for line in blocks[pair] if labels[0] in line[1:]
        )
        yield Hint(
            "lands-off-digits",
            f"The knight lands on {a_few(labels, 4)}, where only digit keys count: `{pair}` gives "
            f"{quoted(line)}.",
        )
