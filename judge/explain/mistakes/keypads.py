"""Reads the keypad that a program's numbers follow, so that it can be tested as a mistake."""

from collections.abc import Iterator

from explain.mistakes.dialer import blocks_of
from explain.mistakes.fitting import Mistake, Output
from harness.model.hint import Hint
from harness.problems.dialer import KEYS, KNIGHT_MOVES, MOVES, Moves, Pair, parse_pairs
from harness.text import listed

MAX_MOVES_NAMED = 6
PLACES = {key: divmod(index, 3) for index, key in enumerate("123456789*0#") if key in KEYS}
ALL_MOVES = {start + end for start in KEYS for end in KEYS}


def keypad_mistakes(outputs: list[Output]) -> Iterator[Mistake]:
    printed = "\n".join({line for output in outputs for line in output.lines})
    used = {move for move in ALL_MOVES if move in printed}
    if not used:
        return
    pairs = parse_pairs(b"".join(query for output in outputs for query in output.queries))
    # Another mistake may change first digits, so the keypad is also tried with the right starts.
    for starts in ({}, _wrong_starts(outputs)):
        mistake = _keypad_mistake(pairs, used, starts)
        if mistake.hints:
            yield mistake


def _keypad_mistake(pairs: list[Pair], used: set[str], starts: dict[str, str]) -> Mistake:
    # A move is missing only from a key that the knight had to leave.
    left = {starts.get(pair.start, pair.start) for pair in pairs if pair.hops > 1}
    left |= {move[0] for move in used}
    missing = sorted(move for move in KNIGHT_MOVES - used if move[0] in left)
    moves = sorted((KNIGHT_MOVES | used).difference(missing))
    table = {key: "".join(move[1] for move in moves if move[0] == key) for key in KEYS}
    hints = [*_wrong_moves(sorted(used - KNIGHT_MOVES)), *_missing_moves(missing, left, table)]
    if hints:
        hints[-1] = hints[-1]._replace(detail=_differences(table))
    changes = {"start": lambda key: starts.get(key, key), "moves": lambda _: table}
    return Mistake((*_start_hints(starts), *hints), changes)


def _wrong_starts(outputs: list[Output]) -> dict[str, str]:
    """For each START, the first digit that is printed instead, or "" if nothing is."""
    starts: dict[str, str] = {}
    for output in outputs:
        pairs, blocks = parse_pairs(b"".join(output.queries)), blocks_of(output)
        if len(pairs) != len(blocks):
            continue
        for pair, block in zip(pairs, blocks):
            if block and block[0][0] in KEYS:
                starts[pair.start] = block[0][0]
            elif pair.hops == 1 and pair.start != "5":
                starts.setdefault(pair.start, "")
    return {key: starts[key] for key in sorted(starts) if starts[key] != key}


def _start_hints(starts: dict[str, str]) -> Iterator[Hint]:
    if moved := {key: start for key, start in starts.items() if start}:
        how = listed([f"{start} for {key}" for key, start in moved.items()])
        for word, gap in (("after", 1), ("before", -1)):
            if len(moved) > 5 and all(int(moved[key]) == int(key) + gap for key in moved):
                how = f"the key {word} START, for {len(moved)} of the 10 keys"
        yield Hint("wrong-start", f"Its numbers start on the wrong key: on {how}.")
    if silent := [key for key, start in starts.items() if not start]:
        yield Hint("start-ignored", f"It prints no number when START is {listed(silent, 'or')}.")


def _wrong_moves(wrong: list[str]) -> Iterator[Hint]:
    if wrong:
        sentence = f"Its numbers move {_named(wrong, 'and')}, which no knight does."
        yield Hint("wrong-move", sentence + _direction(wrong))


def _missing_moves(missing: list[str], left: set[str], table: Moves) -> Iterator[Hint]:
    """A hint on the moves that its numbers never make. `table` has the moves that they do make."""
    unreached = [key for key in KEYS if MOVES[key] and key not in "".join(table.values())]
    if len(missing) > 4 and all(len(table[key]) == 1 for key in left if MOVES.get(key)):
        yield Hint("one-move-only", "From each key, its numbers take only one of the moves.")
    elif unreached and all(unreached[0] in move for move in missing):
        yield Hint("key-unreached", f"Its numbers never reach key {unreached[0]}.")
    elif missing:
        sentence = f"Its numbers never move {_named(missing, 'or')}."
        yield Hint("missing-move", sentence + _direction(missing))


def _differences(table: dict[str, str]) -> tuple[str, ...]:
    columns = [("from key", "a knight", "yours")]
    columns += [(k, MOVES[k] or "-", table[k] or "-") for k in KEYS if table[k] != MOVES[k]]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return tuple("  ".join(line).rstrip() for line in zip(*padded))


def _named(moves: list[str], conjunction: str) -> str:
    words = [f"{move[0]} to {move[1]}" for move in moves]
    if len(words) > MAX_MOVES_NAMED:
        words[MAX_MOVES_NAMED - 1 :] = [f"in {len(words) - MAX_MOVES_NAMED + 1} more ways"]
    return f"from {listed(words, conjunction)}"


def _step(move: str) -> tuple[int, int]:
    (row, column), (to_row, to_column) = PLACES[move[0]], PLACES[move[1]]
    return to_row - row, to_column - column


def _direction(moves: list[str]) -> str:
    """A sentence if the moves are one whole direction, as when a grid is worked out wrongly."""
    down, right = step = _step(moves[0])
    if len(moves) < 2 or not all(step) or set(moves) != {m for m in ALL_MOVES if _step(m) == step}:
        return ""
    vertical, sideways = "down" if down > 0 else "up", "right" if right > 0 else "left"
    return f" These are all the moves that go {abs(down)} {vertical} and {abs(right)} {sideways}."
