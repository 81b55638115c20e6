"""Finds the samples in a challenge's page, and refuses a page that would need a guess.

A sample is a <pre> block under a heading such as "Example Input". Without such a heading, it is the
only block of the "Input" section that does not merely show the format. The same goes for output.
"""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from harness.errors import JudgeError
from harness.sample.blocks import Block, Section, sections_of
from harness.text import BAD_BYTES, counted, escape, listed, quoted

# The words "for example" may lead to any illustration.
EXAMPLE = r"(?i)(?<!\bfor )\b(?:example|sample)s?\b"
FORMAT = r"(?i)\b(?:form|formats?|formatted)\b"
DOTS = r"(?m)(?:^| )(?:\.\.\.|\N{HORIZONTAL ELLIPSIS}) *$|^(?:\.\.\.|\N{HORIZONTAL ELLIPSIS}) "
PLACEHOLDER = r"\{[A-Za-z][\w #]*\}|\$[A-Z]{2}"
SPECIAL_CASE = r"(?:If|Otherwise)\b"  # As in "If there is no answer, print:".
REMARK = r"(?m)\S  +(# [A-Za-z]{2}.*)"
SAVE_IT = "Save the page in your browser as HTML only, and give that file"
# If a page has no sample, each of these patterns shows why.
NO_PAGE = {
    r"type=.?password": "it asks for a login",
    r"&lt;(?:<[^<>]*>)*pre\b": "it is a view of the page's source",
    r"[\x00-\x08]": "it is compressed, or is no HTML",
}


class Sample(NamedTuple):
    input: str
    output: str


class Side(NamedTuple):
    """One half of a sample."""

    number: str  # Its heading may have one.
    text: str


def samples_in(html: str) -> list[Sample]:
    """The page's samples. Raises JudgeError unless they are certain."""
    if re.search("(?i)^Content-Type: multipart/", html[:4096], re.MULTILINE):
        raise JudgeError(f"it is saved as a single file (MHTML). {SAVE_IT}")
    sections = sections_of(html)
    inputs, outputs = (_sides(sections, name) for name in ("input", "output"))
    if not inputs and not outputs:
        for pattern, cause in NO_PAGE.items():
            if re.search(pattern, html):
                raise JudgeError(f"{cause}. {SAVE_IT}")
        raise _unclear("it has no sample under a heading such as Input or Example Input")
    return _paired(inputs, outputs)


def _unclear(cause: str) -> JudgeError:
    return JudgeError(f"{cause}. Copy the sample by hand, into input.txt and output.txt")


def _paired(inputs: dict[int, Side], outputs: dict[int, Side]) -> list[Sample]:
    """Each input, with the output that comes next or has its number. Their keys are places."""
    if len(inputs) != len(outputs):
        counts = counted(len(inputs), "input"), counted(len(outputs), "output")
        raise _unclear(f"it has {counts[0]} and {counts[1]}, but each input needs one output")
    numbers = [[side.number for side in sides.values()] for sides in (inputs, outputs)]
    are_numbered = all(numbers[0]) and len(set(numbers[0])) == len(inputs)
    take_turns = sorted([*inputs, *outputs])[::2] == list(inputs)
    if numbers[0] != numbers[1] or not (are_numbered or take_turns):
        raise _unclear("it does not show which output belongs to which input")
    # A page cannot show blank lines at the end of an answer.
    answers = (re.sub(r"\A\n+\Z|(?<=[^\n]\n)\n+\Z", "", side.text) for side in outputs.values())
    return list(dict.fromkeys(map(Sample, (side.text for side in inputs.values()), answers)))


def _sides(sections: list[Section], name: str) -> dict[int, Side]:
    examples, plain, other_examples = dict[int, Section](), dict[int, Section](), list[Section]()
    for place, section in enumerate(sections):
        words = re.findall("[a-z]+", re.sub(EXAMPLE, "", section.heading).lower())
        is_an_example = re.search(EXAMPLE, section.heading)
        if words in ([name], [f"{name}s"]) and section.blocks:
            (examples if is_an_example else plain)[place] = section
        elif is_an_example and not words and section.blocks:
            other_examples.append(section)
    if plain and other_examples and not examples:
        headings = (quoted(each.heading) for each in (*plain.values(), other_examples[0]))
        raise _unclear(f"blocks under {listed(list(headings))} could each be the sample")
    sides = {}
    for place, section in (examples or plain).items():
        if block := _the_sample(section):
            number = "".join(re.findall("[0-9]", section.heading))
            sides[place] = Side(number, _plain_data(block))
    return sides


def _the_sample(section: Section) -> Block | None:
    """The section's one block that can be the sample."""
    blocks = [block for block in section.blocks if not _shows_a_format(block)]
    if called := [x for x in section.blocks if re.search(EXAMPLE, x.lead_in or section.heading)]:
        # A block right under the heading is a rival, since nothing says that it is anything else.
        blocks = called + [block for block in blocks if not block.lead_in and block not in called]
    if len(blocks) > 1:
        raise _unclear(f"{len(blocks)} blocks under {quoted(section.heading)} could be the sample")
    return next((block for block in blocks if not re.match(SPECIAL_CASE, block.lead_in)), None)


def _shows_a_format(block: Block) -> bool:
    has_names_and_dots = re.search(DOTS, block.text) and re.search("[A-Za-z]", block.text)
    has_placeholders = has_names_and_dots or re.search(PLACEHOLDER, block.text)
    return bool(has_placeholders or re.search(FORMAT, block.lead_in))


def _plain_data(block: Block) -> str:
    if block.odd_markup:
        markup = quoted(block.odd_markup)
        raise _unclear(f"its sample has the markup {markup}, which may add or hide text")
    if remark := re.search(REMARK, block.text):
        raise _unclear(f"its sample has {quoted(remark[1])}, which may be a remark")
    if re.search(DOTS, block.text):
        raise _unclear("its sample has `...`, so it may be cut short")
    for character in dict.fromkeys(block.text):
        if ord(character) in BAD_BYTES:
            raise _unclear("its sample is not UTF-8")
        if unicodedata.category(character) == "Cf":
            raise _unclear(f"its sample has the invisible character {escape(character)}")
    return block.text
