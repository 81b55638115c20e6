"""Finds and removes what a program prints besides its numbers.

Each step names one kind, or changes nothing. What is left can then be searched for a second bug.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Optional

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import Answer
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import MOVES
from harness.text import quoted, quoted_input

Found = tuple[list[Answer], Optional[Hint]]

LIST = re.compile(r"""[\[({][\s0-9,'"\[\]()]*[\])}]""")
SEVERAL = re.compile(r"[0-9]+(?:[\s,]+[0-9]+)+,?")
WORDS = re.compile(r"[^\W\d]{2}|[ :=]")
COUNT = re.compile(r"0|[1-9][0-9]{0,8}")
ONLY_NUMBERS = "Print only the numbers, one a line."


def remove_extras(answers: list[Answer]) -> tuple[list[Answer], list[Hint]]:
    """What is left of the answers, and a hint for each kind removed."""
    hints = []
    for step in (_echo, _lists, _several_on_a_line):
        if found := step(answers):
            answers = found[0]
            hints += [found[1]] if found[1] else []
    return answers, hints


def remove_doubtful(answers: list[Answer]) -> Found | None:
    """These could be wrong numbers instead, so they count only if the rest then makes sense."""
    return _other_lines(answers) or _counts_alone(answers) or _counts_beside(answers)


def _other_lines(answers: list[Answer]) -> Found | None:
    """Lines with words, such as debug prints and headings."""
    if not (example := _example(answers, WORDS.search)):
        return None
    sentence = f"It prints other lines besides its numbers, such as {example}."
    moral = "dredd takes them for answers; debug prints belong on standard error."
    hint = Hint("extra-lines", f"{sentence} {moral}")
    return _rewritten(answers, lambda line: [] if WORDS.search(line) else [line]), hint


def _rewritten(answers: list[Answer], rewrite: Callable[[str], list[str]]) -> list[Answer]:
    return [
        Answer(answer.pairs, [new for line in answer.lines for new in rewrite(line)])
        for answer in answers
    ]


def _example(answers: list[Answer], wanted: Callable[[str], object]) -> str | None:
    """The first such line, quoted, with the input that it came from."""
    for answer in answers:
        for line in filter(wanted, answer.lines):
            return f"{quoted(line)} for {quoted_input(reference.input_of(answer.pairs))}"
    return None


def _echo(answers: list[Answer]) -> Found | None:
    printing = [answer for answer in answers if answer.numbers]
    if not all(str(answer.pairs[0]) in answer.lines for answer in printing):
        return None
    # The line `6 1` is also the number 61, printed with a space in it.
    if all(_could_be_number(answer.pairs[0], answer) for answer in printing):
        return None
    echoes = {str(pair) for answer in answers for pair in answer.pairs}
    hint = Hint(
        "echo", f"It echoes the input: `{printing[0].pairs[0]}` is in its output. {ONLY_NUMBERS}"
    )
    return _rewritten(answers, lambda line: [] if line in echoes else [line]), hint


def _could_be_number(echoed: Pair, answer: Answer) -> bool:
    return str(echoed.hops) in MOVES[echoed.start] and Pair(echoed.start, 2) in answer.pairs


def _lists(answers: list[Answer]) -> Found | None:
    example = _example(answers, LIST.fullmatch)
    if example is None:
        return None
    hint = Hint("list", f"It prints a list, with its brackets: {example}. {ONLY_NUMBERS}")
    return _rewritten(
        answers, lambda line: _numbers_in(line) if LIST.fullmatch(line) else [line]
    ), hint


def _several_on_a_line(answers: list[Answer]) -> Found | None:
    def split(line: str) -> list[str]:
        return _numbers_in(line) if SEVERAL.fullmatch(line) else [line]

    if example := _example(answers, lambda line: len(split(line)) > 1):
        hint = Hint("one-line", f"It prints several numbers on one line: {example}.")
    elif example := _example(answers, lambda line: "," in line and split(line) != [line]):
        hint = Hint("decorated", f"It prints commas between a number's digits: {example}.")
    else:
        hint = None  # spaces between digits are a fault of format
    return _rewritten(answers, split), hint


def _numbers_in(line: str) -> list[str]:
    """`[6, 0, 4]` is one number, `[604, 606]` two, and `[[6, 0], [6, 1]]` two."""
    found: list[str] = []
    for group in re.split(r"[\])]", line):
        parts = re.findall("[0-9]+", group)
        found += ["".join(parts)] if parts and max(map(len, parts)) == 1 else parts
    return found


def _counts_alone(answers: list[Answer]) -> Found | None:
    figures = [row for each in answers for row in zip(each.pairs, each.numbers)]
    if not all(len(each.numbers) == len(each.pairs) for each in answers):
        return None
    if any(figure != str(reference.count(pair)) for pair, figure in figures):
        return None
    pair, figure = max(figures, key=lambda row: int(row[1]) > 2)
    sentence = f"It prints how many numbers there are, `{figure}` for `{pair}`, not the numbers."
    return [], Hint("count-alone", sentence)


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
            sentence = f"It prints a count {place} each block: `{count}` for `{pair}`."
            return remains, Hint(f"count-{place}", f"{sentence} {ONLY_NUMBERS}")
    return None


def _may_answer(blocks: int, answer: Answer) -> bool:
    """A second bug may answer the first pair alone, or the last one never or twice."""
    return blocks == 1 or abs(blocks - len(answer.pairs)) <= 1


def _split_off_counts(lines: list[str]) -> tuple[list[str], list[int]] | None:
    """The other lines and the counts, if each count is followed by just so many numbers."""
    kept, counts, awaited = [], [], 0
    for line in lines:
        if line and not awaited:
            if not COUNT.fullmatch(line):
                return None
            awaited = int(line)
            counts.append(awaited)
        else:
            kept.append(line)
            awaited -= bool(line)
    return None if awaited else (kept, counts)
