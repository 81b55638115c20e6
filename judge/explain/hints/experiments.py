"""Tells what came of running the same program in other ways."""

from collections.abc import Iterator

from explain.model.diagnosis import Experiments
from explain.model.failure import Failure
from harness.model.hint import Hint, Strength
from harness.text import quoted, quoted_input

ONLY_STANDARD_INPUT = "dredd gives the input only on standard input"
ONLY_STANDARD_OUTPUT = "dredd reads only standard output"
MISSED_END = "The usual cause is a read loop that misses the end of the input."


def other_channel(experiments: Experiments) -> Iterator[Hint]:
    channels = experiments.channels
    if way_in := channels.way_in:
        sentence = f"It finds the answer when {way_in.words}, but {ONLY_STANDARD_INPUT}."
        yield Hint(way_in.kind, sentence)
    if channels.answer_file:
        sentence = f"It writes the answer to the file {quoted(channels.answer_file)}"
        yield Hint("writes-a-file", f"{sentence}, but {ONLY_STANDARD_OUTPUT}.")
    if channels.answers_on_stderr:
        sentence = f"It prints the answer on standard error, but {ONLY_STANDARD_OUTPUT}."
        yield Hint("answers-on-stderr", sentence)


def changed_input(experiments: Experiments) -> Iterator[Hint]:
    for change in (experiments.tidying, experiments.layout):
        if change:
            hint = Hint(change.kind, f"It is right when {change.words}. {change.conclusion}.")
            yield hint.at_most(Strength.GUESS) if change.is_guess else hint


def endless_read_loop(experiments: Experiments) -> Iterator[Hint]:
    if query := experiments.repeated_query:
        sentence = f"It answers the last line, {quoted_input(query)}, again and again."
        yield Hint("endless-read-loop", f"{sentence} {MISSED_END}")


def endless_on_empty_input(experiments: Experiments) -> Iterator[Hint]:
    if run := experiments.hang_on_empty_input:
        sentence = f"Even on empty input it is still running after {run.own_seconds:.1f} s."
        yield Hint("endless-read-loop", f"{sentence} {MISSED_END}")


def early_stop(experiments: Experiments) -> Iterator[Hint]:
    if inputs := experiments.silenced:
        yield Hint(
            "stops-early",
            f"It stops at {quoted_input(inputs.first)}, and answers nothing from there on: "
            f"{quoted_input(inputs.second)} is right alone, but gets no answer after that line.",
        )


def variation(failure: Failure) -> Iterator[Hint]:
    if failure.variation:
        yield Hint(
            "varies",
            f"The same input gives different results: on a second run, {failure.variation}. So it "
            "depends on something besides its input, such as memory that it never set, the order "
            "of a set or hash table, or the clock.",
        )
