"""Finds and removes what a program prints besides its numbers.

Each step names one kind, or changes nothing. What is left can then be searched for a second bug.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from harness.problems.dialer import reference
from harness.problems.dialer.outputs import Answer, is_number
from harness.problems.dialer.reference import Pair
from harness.text import quoted

Found = tuple[list[Answer], str]

LIST = re.compile(r"""[\[({][\s0-9,'"\[\]()]*[\])}]""")
SEVERAL = re.compile(r"[0-9]+(?:[\s,]+[0-9]+)+,?")
COUNT = re.compile(r"0|[1-9][0-9]{0,8}")
ONLY_NUMBERS = "Print only the numbers, one a line."


def remove_extras(answers: list[Answer]) -> tuple[list[Answer], list[str]]:
    """What is left of the answers, and a hint for each kind removed."""
    hints = []
    for step in (_echo, _lists, _several_on_a_line):
        if found := step(answers):
            answers = found[0]
            hints.append(found[1])
    return answers, list(filter(None, hints))


def remove_counts(answers: list[Answer]) -> Found | None:
    """A count looks like a number, so this is for when the lines make no sense as numbers."""
    return _counts_alone(answers) or _counts_beside(answers)


def other_text_hint(answers: list[Answer]) -> str | None:
    example = _first_line(answers, lambda line: line and not is_number(line))
    return example and f"You print {quoted(example)}, which is not a phone number. {ONLY_NUMBERS}"


def _rewritten(answers: list[Answer], rewrite: Callable[[str], list[str]]) -> list[Answer]:
    return [
        Answer(answer.pairs, [new for line in answer.lines for new in rewrite(line)])
        for answer in answers
    ]


def _first_line(answers: list[Answer], wanted: Callable[[str], object]) -> str | None:
    return next((line for answer in answers for line in answer.lines if wanted(line)), None)


def _echo(answers: list[Answer]) -> Found | None:
    printing = [answer for answer in answers if answer.numbers]
    if not all(str(answer.pairs[0]) in answer.lines for answer in printing):
        return None
    # The line `6 1` is also the number 61, printed with a space in it.
    if all(_could_be_number(answer.pairs[0], answer) for answer in printing):
        return None
    echoes = {str(pair) for answer in answers for pair in answer.pairs}
    hint = f"You echo the input: `{printing[0].pairs[0]}` is in your output. {ONLY_NUMBERS}"
    return _rewritten(answers, lambda line: [] if line in echoes else [line]), hint


def _could_be_number(echoed: Pair, answer: Answer) -> bool:
    return (
        str(echoed.hops) in reference.MOVES[echoed.start] and Pair(echoed.start, 2) in answer.pairs
    )


def _lists(answers: list[Answer]) -> Found | None:
    example = _first_line(answers, LIST.fullmatch)
    if example is None:
        return None
    hint = f"You print a list, with its brackets: {quoted(example)}. {ONLY_NUMBERS}"
    return _rewritten(
        answers, lambda line: _numbers_in(line) if LIST.fullmatch(line) else [line]
    ), hint


def _several_on_a_line(answers: list[Answer]) -> Found | None:
    def split(line: str) -> list[str]:
        return _numbers_in(line) if SEVERAL.fullmatch(line) else [line]

    if example := _first_line(answers, lambda line: len(split(line)) > 1):
        hint = f"You print several numbers on one line: {quoted(example)}. Print one a line."
    elif example := _first_line(answers, lambda line: "," in line and split(line) != [line]):
        hint = f"You print commas between a number's digits: {quoted(example)}."
    else:
        hint = ""  # spaces between digits are a fault of format
    return _rewritten(answers, split), hint


def _numbers_in(line: str) -> list[str]:
    """`[6, 0, 4]` is one number, `[604, 606]` two, and `[[6, 0], [6, 1]]` two."""
    found: list[str] = []
    for group in re.split(r"[\])]", line):
        parts = re.findall("[0-9]+", group)
        found += ["".join(parts)] if parts and max(map(len, parts)) == 1 else parts
    return found


def _counts_alone(answers: list[Answer]) -> Found | None:
    """One figure a pair: each the true count, or at least a 0 where there is nothing to list."""
    if not all(_may_answer(len(each.numbers), each) for each in answers):
        return None
    figures = [row for each in answers for row in zip(each.pairs, each.numbers)]
    right = [figure for pair, figure in figures if figure == str(reference.count(pair))]
    if not right or (len(right) < len(figures) and "0" not in right):
        return None
    pair, figure = figures[0]
    return [], f"You print how many numbers there are, `{figure}` for `{pair}`, not the numbers."


def _counts_beside(answers: list[Answer]) -> Found | None:
    for place, step in (("above", 1), ("below", -1)):
        remains: list[Answer] = []
        counts: list[tuple[Pair, int]] = []
        for answer in answers:
            parts = _split_off_counts(answer.lines[::step])
            if parts is None or not _may_answer(len(parts[1]), answer):
                break
            remains.append(Answer(answer.pairs, parts[0][::step]))
            counts += zip(answer.pairs, parts[1][::step])
        # A 0 or a 1 could as well be a number of one digit.
        if len(remains) == len(answers) and any(count > 1 for _, count in counts):
            pair, count = counts[0]
            return (
                remains,
                f"You print a count {place} each block: `{count}` for `{pair}`. {ONLY_NUMBERS}",
            )
    return None


def _may_answer(blocks: int, answer: Answer) -> bool:
    """A second bug may answer the first pair alone, or the last one never or twice."""
    return blocks == 1 or abs(blocks - len(answer.pairs)) <= 1


def _split_off_counts(lines: list[str]) -> tuple[list[str], list[int]] | None:
    """The other lines and the counts, if each count is followed by just so many numbers."""
    kept, counts, due = [], [], 0
    for line in lines:
        if line and not due:
            if not COUNT.fullmatch(line):
                return None
            due = int(line)
            counts.append(due)
        else:
            kept.append(line)
            due -= bool(line)
    return None if due else (kept, counts)
