"""Sets the keypad that a program uses beside the knight's, and says how the two differ."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KEYS, KNIGHT_MOVES, MOVES, moves_of, spoken, table_of
from harness.text import listed, printable, quoted

MAX_MOVES_NAMED = 6
PLACES = {key: divmod(index, 3) for index, key in enumerate("123456789*0#") if key in KEYS}
ALL_MOVES = [start + end for start in KEYS for end in KEYS]
KNIGHT_STEPS = [(a * rows, b * (3 - rows)) for rows in (1, 2) for a in (1, -1) for b in (1, -1)]

Printed = Sequence[tuple[Pair, list[str]]]


def move_hints(wrong: list[str], missing: list[str], printed: Printed) -> list[Hint]:
    """For moves between digit keys. `printed` has the evidence."""
    hints = list(differences(wrong, missing, printed))
    used = table_of((KNIGHT_MOVES | set(wrong)) - set(missing))
    left = {key for _, block in printed for number in block for key in number[:-1]}
    left |= {move[0] for move in missing} | {pair.start for pair, _ in printed if pair.hops > 1}
    return with_table(hints, {key: list(used[key]) for key in KEYS if key in left})


def differences(wrong: list[str], missing: list[str], printed: Printed) -> Iterator[Hint]:
    if wrong:
        uses = ((pair, each) for pair, block in printed for each in block if wrong[0] in each)
        pair, number = min(uses, key=lambda use: len(use[1]))
        verdict = "which is no knight's move" if len(wrong) == 1 else "which no knight does"
        example = f"`{pair}` gives {quoted(number)}"
        pattern = _in_place(wrong) or _wrap(wrong) or _direction(wrong)
        yield Hint("wrong-move", f"It moves {_named(wrong)}, {verdict}: {example}.{pattern}")
    if missing and not (wrong and len(missing) > MAX_MOVES_NAMED):  # the table shows so many
        yield _missing_hint(missing, [pair for pair, _ in printed], is_alone=not wrong)


def with_table(hints: list[Hint], used: dict[str, list[str]]) -> list[Hint]:
    """Puts the table under the last hint. A key that `used` lacks was never seen to be left."""
    if not hints:
        return []
    columns = [("from", "a knight", "yours", "")]
    for key in [*KEYS, *sorted(used.keys() - KEYS)]:
        right = MOVES.get(key, "")
        own = printable("".join(used[key])) or "-" if key in used else "?"
        mark = "^" if key in used and sorted(used[key]) != list(right) else ""
        columns.append((printable(key), right or "-", own, mark))
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    table = tuple(filter(None, ("  ".join(row).rstrip() for row in zip(*padded))))
    return [*hints[:-1], hints[-1]._replace(detail=table)]


def _missing_hint(missing: list[str], pairs: Iterable[Pair], *, is_alone: bool) -> Hint:
    losses = (
        f"`{pair}` lacks `{number}`"
        for pair in sorted(set(pairs), key=lambda pair: (pair.hops, pair))
        for number in reference.numbers(*pair)
        if any(move in number for move in missing)
    )
    example = next((f", so {loss}" for loss in losses), "")
    for word, one in (("lowest", slice(1)), ("highest", slice(-1, None))):
        kept = moves_of({key: MOVES[key][one] for key in KEYS})
        if is_alone and set(missing) == KNIGHT_MOVES - kept:
            sentence = f"From each key it takes only one move, the {word}, and never the others"
            return Hint("one-move-only", f"{sentence}{example}.")
    kept = set(KNIGHT_MOVES) - set(missing)
    if is_alone and all(sum(move[0] == key for move in kept) == 1 for key in KEYS if MOVES[key]):
        return Hint("one-move-only", f"From each key it takes only one of the moves{example}.")
    for key in KEYS:
        to_key = {move for move in KNIGHT_MOVES if move[1] == key}
        if to_key and to_key <= set(missing) and all(key in move for move in missing):
            return Hint("key-unreached", f"Key {key} is never reached{example}.")
    pattern = _direction(missing) or _same_rank(missing)
    return Hint("missing-move", f"It never moves {_named(missing, 'or')}{example}.{pattern}")


def _named(moves: list[str], conjunction: str = "and") -> str:
    words = [spoken(move) for move in moves]
    if len(words) > MAX_MOVES_NAMED:
        words[MAX_MOVES_NAMED - 1 :] = [f"in {len(words) - MAX_MOVES_NAMED + 1} more ways"]
    return f"from {listed(words, conjunction)}"


def _step(move: str) -> tuple[int, int]:
    (row, column), (to_row, to_column) = PLACES[move[0]], PLACES[move[1]]
    return to_row - row, to_column - column


def _direction(moves: list[str]) -> str:
    """A program that works its moves out on a grid gets a whole direction wrong."""
    steps = sorted(set(map(_step, moves)))
    if (
        len(moves) < 2
        or len(steps) > 2
        or set(moves) != {m for m in ALL_MOVES if _step(m) in steps}
    ):
        return ""
    words = [
        listed([*_way(rows, "down", "up"), *_way(columns, "right", "left")]) or "nowhere"
        for rows, columns in steps
    ]
    return f" On the keypad, these are all the moves that go {', or '.join(words)}."


def _way(distance: int, forwards: str, backwards: str) -> list[str]:
    return [f"{abs(distance)} {forwards if distance > 0 else backwards}"] if distance else []


def _same_rank(missing: list[str]) -> str:
    for word, place in (("first", 0), ("second", 1), ("third", 2), ("last", -1)):
        if set(missing) == {
            key + to[place] for key, to in MOVES.items() if len(to) > max(place, 0)
        }:
            return f" Each is the {word} of its key's moves, in ascending order."
    return ""


def _in_place(wrong: list[str]) -> str:
    if len(wrong) > 4 and all(move[0] == move[1] for move in wrong):
        return " So it stays on its key instead of moving."
    places = {key + str(place) for key in KEYS for place in range(len(MOVES[key]))}
    if set(wrong) == places - KNIGHT_MOVES:
        return " It goes to 0, 1 and 2: the places in a key's list of moves, not what stands there."
    return ""


def _wrap(wrong: list[str]) -> str:
    def wraps(move: str) -> bool:
        rows, columns = _step(move)
        on_a_ring = any((rows - a) % 4 == (columns - b) % 3 == 0 for a, b in KNIGHT_STEPS)
        return on_a_ring or any(3 * rows + columns == 3 * a + b for a, b in KNIGHT_STEPS)

    if len(wrong) < 4 or not all(map(wraps, wrong)):
        return ""
    return " Each is a knight's move that runs off one edge of the keypad and comes in at another."
