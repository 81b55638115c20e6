"""Changes one thing about the run. If the program is then right, that thing is the cause."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from harness.explain.literals import file_names
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.model.verdict import OUTPUT_FORMAT_ERROR
from harness.run.program import Setup
from harness.text import quoted, quoted_input

MAX_ARGUMENTS = 20
MAX_FILE_NAMES = 4
MAX_BASES = 8
SMALL_BYTES = 4 << 10
ONLY_STANDARD_INPUT = "dredd gives the input only on standard input"

# What makes an input untidy, and the same input without it.
UNTIDINESS: dict[str, Callable[[bytes], bytes]] = {
    "has a carriage return before each newline (CRLF)": lambda data: data.replace(b"\r\n", b"\n"),
    "ends its lines with a carriage return alone": lambda data: re.sub(rb"\r(?!\n)", b"\n", data),
    "has a blank last line": lambda data: re.sub(rb"\n\s*\n\Z", b"\n", data),
    "has blank lines": lambda data: re.sub(rb"(?m)^[ \t\r]*\n", b"", data),
    "lacks its final newline": lambda data: data.removesuffix(b"\n") + b"\n" if data else data,
    "has extra white space": lambda data: b"".join(
        b" ".join(line.split()) + b"\n" for line in data.splitlines() if line.strip()
    ),
}


class Layout(NamedTuple):
    kind: str
    change: str  # completes "It is right when ..."
    conclusion: str
    lines: Callable[[list[bytes]], list[bytes]]


NO_SUCH_LINE = "The real input has no such line"
LAYOUTS = (
    Layout(
        "fields-swapped",
        "the fields of each line are swapped",
        "Check the order in which it reads them",
        lambda lines: [b" ".join(reversed(line.split())) for line in lines],
    ),
    Layout("header-first", "a header line comes first", NO_SUCH_LINE, lambda x: [b"header", *x]),
    Layout(
        "count-first", "a count of lines comes first", NO_SUCH_LINE, lambda x: [b"%d" % len(x), *x]
    ),
    Layout(
        "two-lines-each",
        "every line is given twice",
        "Check whether it reads two lines for each answer",
        lambda lines: [line for line in lines for _ in range(2)],
    ),
    Layout(
        "one-field-a-line",
        "each field is on a line of its own",
        "The real input has several on a line",
        lambda lines: b" ".join(lines).split(),
    ),
    Layout(
        "commas",
        "the fields are separated by commas",
        "The real input has spaces",
        lambda lines: [b",".join(line.split()) for line in lines],
    ),
    Layout(
        "first-line-as-data",
        "the first line is left out",
        "Check whether it takes that line for data",
        lambda lines: lines[1:] or lines,
    ),
)
JUST_ENDS = "The real input just ends, so stop at the end of the file"
LAST_LINES = (
    Layout("waits-for-a-last-line", "a blank line ends the input", JUST_ENDS, lambda x: [*x, b""]),
    Layout(
        "waits-for-a-last-line",
        "a line of zeros ends the input",
        JUST_ENDS,
        lambda lines: [*lines, b" ".join(b"0" for _ in lines[-1].split())],
    ),
)


def untidy_input(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    failed = failure.smallest
    tried = {failed.input}
    for flaw, tidy in UNTIDINESS.items():
        if (data := tidy(failed.input)) not in tried:
            tried.add(data)
            if (trial := trials.vary(failed, data)) and trial.passed:
                yield Hint("untidy-input", f"This input {flaw}. Without that, it is right.")
                return


def other_input_or_output(failure: Failure, trials: TrialRunner) -> list[Hint]:
    failed = failure.smallest
    if failed.outcome.verdict == OUTPUT_FORMAT_ERROR:
        return []
    if misplaced := _misplaced_answer(failed) or _misplaced_answer(failure.case):
        return misplaced
    for kind, change, setup in _other_channels(failed, trials):
        trial = trials.vary(failed, failed.input, setup)
        if trial and trial.expected.strip() and (_is_right(trial) or _misplaced_answer(trial)):
            sentence = f"It finds the answer when {change}, but {ONLY_STANDARD_INPUT}."
            return [Hint(kind, sentence), *_misplaced_answer(trial)]
    bases = _small_cases(failed, trials)
    for layout in _layouts(failed, trials) if bases else ():
        if all(_is_right_with(layout, base, trials) for base in bases):
            return [Hint(layout.kind, f"It is right when {layout.change}. {layout.conclusion}.")]
    return []


def final_newline(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    failed = failure.smallest
    if failed.input.endswith(b"\n") and not any(case.passed for case in trials.cases):
        trial = trials.vary(failed, failed.input[:-1])
        if trial and trial.passed and trial.expected.strip():
            yield Hint(
                "trips-on-final-newline",
                f"It is right on {quoted_input(failed.input)} without the final newline. A usual "
                "cause is treating the empty text after the last newline as a line.",
            )


def _small_cases(failed: Trial, trials: TrialRunner) -> list[Trial]:
    """One input can come right by chance, so a change must work on these too. Nothing, if all the
    answers are as short as `YES`."""
    small = [case for case in trials.cases if case.size < SMALL_BYTES and case.input.strip()]
    bases = [failed, *(case for case in small if case.input != failed.input)][:MAX_BASES]
    words = [word for base in bases for word in base.expected.split()]
    is_guessable = len(words) < 6 and len(set(words)) <= 2 and failed.ended_normally
    is_guessable = is_guessable and all(word.isalpha() or len(word) == 1 for word in words)
    return bases if words and failed.input.strip() and not is_guessable else []


def _is_right_with(layout: Layout, base: Trial, trials: TrialRunner) -> bool:
    data = b"".join(line + b"\n" for line in layout.lines(base.input.splitlines()))
    trial = base if data == base.input else trials.vary(base, data)
    return bool(trial and _is_right(trial))


def _is_right(trial: Trial) -> bool:
    return trial.passed or trial.outcome.verdict == OUTPUT_FORMAT_ERROR


def _misplaced_answer(trial: Trial) -> list[Hint]:
    answer, only = trial.expected.split(), "but dredd reads only standard output"
    if not answer or trial.printed.split() == answer:
        return []
    for name, content in trial.run.files:
        if content.split() == answer:
            sentence = f"It writes the answer to the file {quoted(name)}, {only}."
            return [Hint("writes-a-file", sentence)]
    if not trial.printed.strip() and trial.run.errors.split() == answer:
        return [Hint("answers-on-stderr", f"It prints the answer on standard error, {only}.")]
    return []


def _other_channels(failed: Trial, trials: TrialRunner) -> Iterator[tuple[str, str, Setup]]:
    """For a program that left its standard input alone."""
    if failed.run.input_offset or not failed.input or not trials.program:
        return
    for name in file_names(trials.program.source)[:MAX_FILE_NAMES]:
        setup = Setup(files={name: failed.input})
        yield "reads-a-file", f"the input is in a file {quoted(name)}", setup
    words = failed.input.decode("ascii", "replace").split()
    if len(words) <= MAX_ARGUMENTS and "".join(words).isprintable():
        yield "reads-arguments", "the input is given as arguments", Setup(tuple(words))
    setup = Setup(("input.txt",), {"input.txt": failed.input})
    yield "reads-a-file", "an argument names a file that holds the input", setup


def _layouts(failed: Trial, trials: TrialRunner) -> Iterator[Layout]:
    """None are tried on a program that starts most cases well, or passes several queries."""
    problem = trials.problem
    if failed.run.is_runaway:  # it has not been shrunk, so it gets one small input here
        for data in islice(problem.smaller(failed.input), 1):
            trials.run(data)
    passed = [each for each in trials.seen if each.passed and each.size < SMALL_BYTES]
    if any(each.expected.strip() and len({*problem.queries(each.input)}) > 1 for each in passed):
        return

    def starts_well(case: Trial) -> bool:
        is_right = case.printed.split(None, 1)[:1] == case.expected.split(None, 1)[:1]
        return case.passed or (is_right and case.ended_normally and problem.has_blocks)

    if 2 * sum(map(starts_well, trials.cases)) < len(trials.cases):
        never_ends_well = not any(case.ended_normally for case in trials.cases)
        if never_ends_well and failed.run.input_offset == len(failed.input):
            yield from LAST_LINES
        yield from LAYOUTS
