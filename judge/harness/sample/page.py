"""Finds the samples in a challenge's page.

A sample is a <pre> block under a heading such as "Example Input". Without such a heading, it is the
last block of the "Input" section that does not merely show the format. The same goes for output.
"""

from __future__ import annotations

import re
from html.parser import HTMLParser
from typing import NamedTuple

from harness.errors import JudgeError
from harness.text import BAD_BYTES, counted, quoted

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
UNSEEN = ("script", "style", "svg", "template", "button")
# The words "for example" may lead to any illustration.
EXAMPLE = r"(?i)(?<!\bfor )\b(?:example|sample)s?\b"
FORMAT = r"(?i)\b(?:form|formats?|formatted)\b"
PLACEHOLDER = r"(?m)(?:^| )(?:\.\.\.|\N{HORIZONTAL ELLIPSIS})$|\{[A-Za-z][\w #]*\}|\$[A-Z]{2}"
REMARK = r"(?m)\S  +(# [A-Za-z]{2}.*)"
SAVE_IT = "Save the page in your browser, and give that file"


class Sample(NamedTuple):
    input: str
    output: str


class Block(NamedTuple):
    lead_in: str  # This is the last sentence before it, or nothing.
    text: str

    @property
    def is_called_an_example(self) -> bool:
        return bool(re.search(EXAMPLE, self.lead_in))

    @property
    def shows_a_format(self) -> bool:
        if self.is_called_an_example:
            return False
        return bool(re.search(FORMAT, self.lead_in) or re.search(PLACEHOLDER, self.text))


class Section(NamedTuple):
    heading: str
    blocks: list[Block]


def samples_in(html: str) -> list[Sample]:
    """The page's samples. Raises JudgeError unless they are certain."""
    page = _Page()
    page.feed(re.sub(r"\r\n?", "\n", html))
    page.close()
    inputs, outputs = (_sample_texts(page.sections, side) for side in ("input", "output"))
    if not inputs and not outputs:
        if page.asks_for_a_password:
            raise JudgeError(f"it asks for a login. {SAVE_IT}")
        raise JudgeError("it has no sample under a heading such as Input or Example Input")
    if len(inputs) != len(outputs):
        counts = counted(len(inputs), "input"), counted(len(outputs), "output")
        raise JudgeError(f"it has {counts[0]} and {counts[1]}, but each input needs one output")
    for text in (*inputs, *outputs):
        _require_plain_data(text)
    return list(dict.fromkeys(map(Sample, inputs, outputs)))


def _require_plain_data(text: str) -> None:
    if remark := re.search(REMARK, text):
        raise JudgeError(
            f"its sample has {quoted(remark[1])}, which may be a remark. Copy the sample by hand"
        )
    if any(ord(each) in BAD_BYTES for each in set(text)):
        raise JudgeError("its sample is not UTF-8")


def _sample_texts(sections: list[Section], side: str) -> list[str]:
    examples, plain = list[Block](), list[Block]()
    for heading, blocks in sections:
        words = re.findall("[a-z]+", re.sub(EXAMPLE, "", heading).lower())
        if words not in ([side], [f"{side}s"]):
            continue
        if re.search(EXAMPLE, heading):
            examples += _under_an_example_heading(blocks)
        else:
            plain += _under_a_plain_heading(blocks)
    return [block.text for block in examples or plain]


def _under_an_example_heading(blocks: list[Block]) -> list[Block]:
    """The first block, and any that follow it directly or are called examples too."""
    if len(blocks) > 1:
        blocks = [block for block in blocks if not block.shows_a_format]
    return blocks[:1] + [x for x in blocks[1:] if not x.lead_in or x.is_called_an_example]


def _under_a_plain_heading(blocks: list[Block]) -> list[Block]:
    called_examples = [block for block in blocks if block.is_called_an_example]
    return called_examples or [block for block in blocks if not block.shows_a_format][-1:]


class _Page(HTMLParser):
    """The page's headings, each with the blocks up to the next one."""

    def __init__(self) -> None:
        super().__init__()
        self.sections = [Section("", [])]
        self.asks_for_a_password = False
        self._text: list[str] = []  # This is the heading, the block or the prose so far.
        self._lead_in = ""
        self._is_in_a_block = self._is_at_its_start = self._is_unseen = False

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        if tag in UNSEEN:
            self._is_unseen = True
        elif tag == "br":
            self._text.append("\n")
        elif tag == "pre":
            sentences = re.split(r"(?<=[.!?]) ", " ".join(self._taken().split()))
            self._lead_in, self._is_in_a_block = sentences[-1], True
        elif tag in HEADINGS:
            self._taken()
        elif ("type", "password") in attributes:
            self.asks_for_a_password = True
        self._is_at_its_start = tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if tag in UNSEEN:
            self._is_unseen = False
        elif tag in HEADINGS:
            self.sections.append(Section(self._taken(), []))
        elif tag == "pre" and self._is_in_a_block:
            self._is_in_a_block = False
            text = self._taken().replace("\N{NO-BREAK SPACE}", " ").rstrip("\n")
            if text.strip():
                self.sections[-1].blocks.append(Block(self._lead_in, f"{text}\n"))
        elif tag in ("div", "p") and not "".join(self._text[-1:]).endswith("\n"):
            self._text.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            # A browser drops a newline that comes right after <pre>.
            self._text.append(data.removeprefix("\n") if self._is_at_its_start else data)
        self._is_at_its_start = False

    def _taken(self) -> str:
        text, self._text = "".join(self._text), []
        return text
