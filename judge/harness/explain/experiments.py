"""Changes one thing about the run. If the program is then right, that thing is the cause."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from harness.explain.exits import is_runaway
from harness.explain.literals import file_names
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.verdict import OUTPUT_FORMAT_ERROR
from harness.run.program import AS_ON_DREDD, Setup
from harness.text import quoted, quoted_input

MAX_ARGUMENTS = 20
MAX_FILE_NAMES = 4
SMALL_BYTES = 4 << 10
STANDARD_INPUT = "dredd gives the input only on standard input"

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


class Experiment(NamedTuple):
    kind: str
    change: str  # completes "It is right when ..."
    moral: str
    input: bytes
    setup: Setup = AS_ON_DREDD


def untidy_input_hint(failed: Trial, trials: TrialRunner) -> Hint | None:
    tried = {failed.input}
    for flaw, tidy in UNTIDINESS.items():
        if (data := tidy(failed.input)) not in tried:
            tried.add(data)
            if (trial := trials.vary(failed, data)) and trial.passed:
                return Hint("untidy-input", f"This case's input {flaw}. Without that, it is right.")
    return None


def experiment_hints(base: Trial, trials: TrialRunner) -> list[Hint]:
    """`base` is a run that failed. The first experiment that works ends the search."""
    if misplaced := _misplaced_answer(trials.cases[0]) or _misplaced_answer(base):
        return [misplaced]
    for experiment in (*_other_channels(base, trials), *_other_layouts(base, trials)):
        trial = trials.vary(base, experiment.input, experiment.setup)
        misplaced = _misplaced_answer(trial) if trial else None
        if trial and (misplaced or (_is_right(trial) and _is_borne_out(experiment, base, trials))):
            verb = "finds the answer" if misplaced else "is right"
            verb += " but for white space" if trial.outcome.verdict == OUTPUT_FORMAT_ERROR else ""
            given = quoted_input(base.input)
            sentence = f"On {given}, it {verb} when {experiment.change}. {experiment.moral}."
            return [Hint(experiment.kind, sentence), *([misplaced] if misplaced else [])]
    return []


def final_newline_hints(base: Trial, trials: TrialRunner) -> list[Hint]:
    """Tried last, since a read loop's own slip says more."""
    if not base.input.endswith(b"\n") or any(case.passed for case in trials.cases):
        return []
    trial = trials.vary(base, base.input[:-1])
    if not trial or not _is_right(trial):
        return []
    sentence = (
        f"On {quoted_input(base.input)}, it is right when the input lacks its final newline. So it "
        "trips on that newline, or takes the nothing after it for one more line."
    )
    return [Hint("trips-on-final-newline", sentence)]


def _is_borne_out(experiment: Experiment, base: Trial, trials: TrialRunner) -> bool:
    """One input can come right by chance, so the same change must work on a second case.

    Without one, an answer like `YES` or `6` proves nothing.
    """
    small = (case for case in trials.cases if case.is_whole and len(case.expected) < SMALL_BYTES)
    others = [case for case in small if case.input != base.input and case.expected.strip()]
    other = max(others, key=lambda case: case.input.count(b"\n"), default=None)
    for same in _other_layouts(other, trials) if other else ():
        if other and same.change == experiment.change:
            trial = trials.vary(other, same.input)
            return bool(trial and _is_right(trial))
    words = base.expected.split()
    is_guessable = len(words) < 6 and len(set(words)) <= 2
    is_guessable = is_guessable and all(word.isalpha() or len(word) == 1 for word in words)
    return experiment.input == base.input or not (is_guessable and base.ended_normally)


def _is_right(trial: Trial) -> bool:
    """Printing nothing is right too easily to prove anything."""
    is_near = trial.passed or trial.outcome.verdict == OUTPUT_FORMAT_ERROR
    return is_near and bool(trial.expected.strip())


def _misplaced_answer(trial: Trial) -> Hint | None:
    answer = trial.expected.split()
    if not answer or trial.printed.split() == answer:
        return None
    for name, content in trial.run.files:
        if content.split() == answer:
            where = f"It writes the answer to the file {quoted(name)}"
            return Hint("writes-a-file", f"{where}, but dredd reads only standard output.")
    if not trial.printed.strip() and trial.run.errors.split() == answer:
        where = "It prints the answer on standard error"
        return Hint("answers-on-stderr", f"{where}, but dredd reads only standard output.")
    return None


def _other_channels(base: Trial, trials: TrialRunner) -> Iterator[Experiment]:
    """For a program that left its standard input alone."""
    if base.run.input_offset or not base.input or not trials.program:
        return
    for name in file_names(trials.program.source)[:MAX_FILE_NAMES]:
        change, setup = f"the input is in a file {quoted(name)}", Setup(files={name: base.input})
        yield Experiment("reads-a-file", change, STANDARD_INPUT, base.input, setup)
    words = base.input.decode("ascii", "replace").split()
    if len(words) <= MAX_ARGUMENTS and "".join(words).isprintable():
        change, setup = "the input is given as arguments", Setup(tuple(words))
        yield Experiment("reads-arguments", change, STANDARD_INPUT, base.input, setup)
    change = "an argument names a file that holds the input"
    setup = Setup(("input.txt",), {"input.txt": base.input})
    yield Experiment("reads-a-file", change, STANDARD_INPUT, base.input, setup)


def _other_layouts(base: Trial, trials: TrialRunner) -> Iterator[Experiment]:
    lines = base.input.splitlines()
    if not lines or _reads_rightly(trials):
        return

    def of(kind: str, change: str, moral: str, new_lines: list[bytes]) -> Experiment:
        return Experiment(kind, change, moral, b"".join(line + b"\n" for line in new_lines))

    if not _starts_well(trials):
        swapped = [b" ".join(reversed(line.split())) for line in lines]
        if swapped != lines:
            moral = "So it reads them in the wrong order"
            yield of("fields-swapped", "the fields of each line are swapped", moral, swapped)
        moral = "The real input has no such line"
        count = b"%d" % len(lines)
        skips = "So it skips the first line, but the real input has no header"
        yield of("header-first", "a header line comes first", skips, [b"START HOPS", *lines])
        yield of("count-first", "a count of the lines comes first", moral, [count, *lines])
        moral = "So it takes two lines for each answer"
        doubled = [line for line in lines for _ in range(2)]
        yield of("two-lines-each", "every line is given twice", moral, doubled)
        if (fields := base.input.split()) != lines:
            moral = "The real input has several on a line"
            yield of("one-field-a-line", "each field is on a line of its own", moral, fields)
            commas = [b",".join(line.split()) for line in lines]
            yield of("commas", "commas part the fields", "The real input has spaces", commas)
        if not trials.problem.queries(base.input) and lines[1:]:
            moral = "So it takes that line for data"
            yield of("first-line-as-data", "the first line is left out", moral, lines[1:])
    never_ends_well = not any(case.ended_normally for case in trials.cases)
    if never_ends_well and base.run.input_offset == len(base.input):
        for last in (b"", b" ".join(b"0" for _ in lines[-1].split())):
            change = f"{quoted_input(last) if last else 'a blank line'} ends the input"
            moral = "The real input just ends, so stop at end of file"
            yield of("waits-for-a-last-line", change, moral, [*lines, last])


def _reads_rightly(trials: TrialRunner) -> bool:
    """A pass on several queries shows it. A runaway was not shrunk, so it gets one try here."""
    failed, problem = trials.cases[0], trials.problem
    if is_runaway(failed.run) and not any(case.passed for case in trials.cases):
        for data in islice(problem.smaller(failed.input), 1):
            trials.run(data)
    passed = (trial for trial in trials.seen if trial.passed and trial.expected.strip())
    return any(len(set(problem.queries(trial.input[:SMALL_BYTES]))) > 1 for trial in passed)


def _starts_well(trials: TrialRunner) -> bool:
    """Whether most cases show that it understands the input's layout."""

    def shows_it(case: Trial) -> bool:
        starts_right = case.printed.split()[:1] == case.expected.split()[:1]
        return case.passed or (
            starts_right and bool(trials.problem.queries(case.input[:SMALL_BYTES]))
        )

    return 2 * sum(map(shows_it, trials.cases)) >= len(trials.cases)
