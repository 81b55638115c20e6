"""Gets a challenge's page, and saves its samples beside the program."""

from __future__ import annotations

import io
import itertools
import os
import ssl
import time
import urllib.request
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urljoin

from harness.check.case_files import find_beside
from harness.check.copying import mark_as_from_a_page
from harness.check.page import SAVE_IT, Sample, samples_in
from harness.dredd.address import is_well_formed
from harness.encoding import utf8_blocks
from harness.errors import JudgeError, describe
from harness.paths import user_path
from harness.text import decode, first_few, one_line, printable, shortened
from harness.web import CERTIFICATES, Response, TooLargeError, TooSlowError, exchange

MAX_BYTES = 8 << 20
SECONDS = 20
MAX_REDIRECTS = 5
MAX_SAMPLES = 20
SHOWN_LINES, SHOWN_WIDTH = 3, 76
TOO_LARGE = f"it is larger than {MAX_BYTES >> 20} MiB"


def save_samples(page: str, folder: Path) -> str:
    """Saves the samples that the folder lacks, and gives the text that says so."""
    try:
        samples = samples_in(_html_of(page))
        if len(samples) > MAX_SAMPLES:
            raise JudgeError(f"it has over {MAX_SAMPLES} samples")
    except (JudgeError, OSError) as error:
        raise JudgeError(f"nothing was saved from the page: {describe(error)}") from None
    return "\n".join(line for sample in samples for line in _saved(sample, folder))


def _html_of(page: str) -> str:
    if "://" in page:
        data = _fetched(page.strip())
    else:
        with user_path(page).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise JudgeError(TOO_LARGE)
    return decode(b"".join(utf8_blocks(io.BytesIO(data))))


def _fetched(url: str) -> bytes:
    deadline = time.monotonic() + SECONDS
    for _ in range(MAX_REDIRECTS + 1):
        status, body, location = _response(url, deadline)
        if status == HTTPStatus.OK:
            return body
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise JudgeError(f"it needs a login (HTTP {status}). {SAVE_IT}")
        if not location or status >= HTTPStatus.BAD_REQUEST:
            raise JudgeError(f"the server answers HTTP {status}. Check the address")
        try:
            url = urljoin(url, location)
        except ValueError:
            url = ""
    raise JudgeError(f"the server redirects more than {MAX_REDIRECTS} times. {SAVE_IT}")


def _response(url: str, deadline: float) -> Response:
    if not is_well_formed(url) or "@" in url.split("/")[2]:
        raise JudgeError("the judge follows only an http or https address without a login")
    try:
        return exchange(urllib.request.Request(url), deadline - time.monotonic(), MAX_BYTES)
    except TooSlowError:
        cause = f"it did not arrive within {SECONDS} s"
    except TooLargeError:
        cause = TOO_LARGE
    except ssl.SSLCertVerificationError:
        cause = f"the server's certificate cannot be verified; {CERTIFICATES}"
    except Exception as error:
        cause = f"it cannot be fetched ({one_line(describe(error))}). Check your network"
    raise JudgeError(cause)


def _saved(sample: Sample, folder: Path) -> list[str]:
    for files in find_beside(folder).cases:
        paths = files.given_input, files.given_answer
        if paths[1] and _holds(paths[0], sample.input) and _holds(paths[1], sample.output):
            mark_as_from_a_page(paths[1])
            return [printable(f"The page's sample is already in {paths[0]} and {paths[1]}.")]
    lines = []
    question, answer = _free_names(folder, sample)
    for path, text in ((question, sample.input), (answer, sample.output)):
        if not _holds(path, text):
            with path.open("xb") as file:  # This mode never overwrites.
                file.write(text.encode())
            lines += [printable(f"Saved {path}:"), *_first_lines(text)]
    mark_as_from_a_page(answer)
    return lines


def _first_lines(text: str) -> list[str]:
    lines = first_few(text.split("\n")[:-1], SHOWN_LINES)
    return [shortened(printable(f"  {line[:SHOWN_WIDTH]}"), SHOWN_WIDTH) for line in lines]


def _free_names(folder: Path, sample: Sample) -> tuple[Path, Path]:
    """The first two names that are free. The user may have saved the input alone already."""
    # Names of a case match in any letter case.
    taken = {name.lower() for name in os.listdir(folder)}
    ending, numbers = "", itertools.count(2)
    while True:
        question, answer = folder / f"input{ending}.txt", folder / f"output{ending}.txt"
        is_usable = question.name not in taken or _holds(question, sample.input)
        if is_usable and answer.name not in taken:
            return question, answer
        ending = str(next(numbers))


def _holds(path: Path, text: str) -> bool:
    """Whether a file has this text. Git may have changed its line ends."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        return False
    return path.read_bytes().splitlines() == text.encode().splitlines()
