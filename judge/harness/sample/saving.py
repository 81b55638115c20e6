"""Saves a page's samples beside the program."""

from __future__ import annotations

import itertools
import os
from pathlib import Path

from harness.errors import JudgeError, describe
from harness.sample.fetching import MAX_BYTES, html_of
from harness.sample.page import Sample, samples_in
from harness.text import a_few, first_few, printable, shortened

MAX_SAMPLES = 20
SHOWN_LINES, SHOWN_WIDTH = 3, 76


def save_samples(page: str, folder: Path) -> str:
    """Saves the samples that the folder lacks, and gives the text that says so."""
    try:
        samples = samples_in(html_of(page))
        if len(samples) > MAX_SAMPLES:
            raise JudgeError(f"it has over {MAX_SAMPLES} samples")
    except (JudgeError, OSError) as error:
        raise JudgeError(
            f"nothing was saved from the page: {describe(error)}", "bad-page"
        ) from None
    others = _other_inputs(samples, folder)
    lines = [line for sample in samples for line in _saved(sample, folder)]
    if others:
        note = f"Also here, and not from this page: {a_few(others)}. Every case here is checked,"
        lines += [note, "so remove any that belongs to another challenge."]
    return "\n".join(lines)


def _other_inputs(samples: list[Sample], folder: Path) -> list[str]:
    """The names of the inputs in the folder that, with their answers, are none of the samples."""

    def is_a_sample(question: Path, answer: Path) -> bool:
        return any(
            _holds(question, sample.input)
            and (_holds(answer, sample.output) or not answer.exists())
            for sample in samples
        )

    inputs = sorted(folder.glob("input*.txt"))
    pairs = ((path, path.with_name(path.name.replace("input", "output", 1))) for path in inputs)
    return [question.name for question, answer in pairs if not is_a_sample(question, answer)]


def _saved(sample: Sample, folder: Path) -> list[str]:
    question, answer = _names_for(sample, folder)
    if answer.exists():
        return [printable(f"The page's sample is already in {question} and {answer}.")]
    lines = []
    for path, text in ((question, sample.input), (answer, sample.output)):
        if not _holds(path, text):
            with path.open("xb") as file:  # This mode never overwrites.
                file.write(text.encode())
            lines.append(printable(f"Saved {path}:"))
            for line in first_few(text.split("\n")[:-1], SHOWN_LINES):
                lines.append(shortened(printable(f"  {line[:SHOWN_WIDTH]}"), SHOWN_WIDTH))
    return lines


def _names_for(sample: Sample, folder: Path) -> tuple[Path, Path]:
    """The first two names that are free, or that hold the sample already."""
    # Names of a case match in any letter case.
    taken = {name.lower() for name in os.listdir(folder)}
    ending, numbers = "", itertools.count(2)
    while True:
        question, answer = folder / f"input{ending}.txt", folder / f"output{ending}.txt"
        if _holds(question, sample.input) and _holds(answer, sample.output):
            return question, answer
        is_usable = question.name not in taken or _holds(question, sample.input)
        if is_usable and answer.name not in taken:
            return question, answer
        ending = str(next(numbers))


def _holds(path: Path, text: str) -> bool:
    """Whether a file has this text. Its line ends, and blank lines at its end, may differ."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        return False
    return (
        path.read_bytes().rstrip(b"\r\n").splitlines() == text.encode().rstrip(b"\n").splitlines()
    )
