"""Reads a page's headings and its <pre> blocks, as a browser shows them."""

from __future__ import annotations

import re
from html.parser import HTMLParser
from typing import NamedTuple

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NEVER_SHOWN = ("script", "style", "svg", "template", "button")
HIDING_STYLE = r"(?i)display: *none|visibility: *hidden"
# Within a block, only these tags are known to leave its text as it is. They colour it.
KNOWN = (
    r"""<(?:br */?|b|i|em|strong|code(?: class="[\w -]*")?|span(?: class="\w{1,3}")?"""
    r"""|span style="(?:(?:color|font-style|font-weight): ?[#\w]+;? ?)+")>"""
)


class Block(NamedTuple):
    lead_in: str  # This is the last sentence before it in its section, or nothing.
    text: str
    odd_markup: str


class Section(NamedTuple):
    heading: str
    blocks: list[Block]


def sections_of(html: str) -> list[Section]:
    page = _Page()
    # A browser takes `<![` for a comment. The parser is not closed, since it would then try each
    # tag that is left open again, which can take minutes.
    page.feed(re.sub(r"\r\n?", "\n", html).replace("<![", "<!_"))
    return page.sections


def _is_hidden(tag: str, attributes: dict[str, str | None]) -> bool:
    if tag not in ("div", "section", "pre"):
        return tag in NEVER_SHOWN
    classes, style = (attributes.get("class") or "").split(), attributes.get("style") or ""
    return "hidden" in (*attributes, *classes) or bool(re.search(HIDING_STYLE, style))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sections = [Section("", [])]
        self._text: list[str] = []  # This is the heading, the block or the prose so far.
        self._lead_in = self._odd_markup = ""
        self._is_in_a_block = self._is_at_its_start = False
        self._unseen: list[str] = []  # This is a hidden tag, and those of its name within it.

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        markup = self.get_starttag_text() or ""
        if self._is_in_a_block:
            if not re.fullmatch(KNOWN, markup):
                self._odd_markup = markup
            self._text.append("\n" if tag == "br" else "")
        elif self._unseen:
            if tag in self._unseen:
                self._unseen.append(tag)
        elif _is_hidden(tag, dict(attributes)):
            self._unseen = [tag]
        elif tag == "pre":
            self._start_a_block()
        elif tag in HEADINGS:
            self._taken()
        self._is_at_its_start = tag == "pre"

    def handle_startendtag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attributes)
        if tag != "br":
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            if tag in self._unseen:
                self._unseen.pop()
        elif tag in HEADINGS:
            self.sections.append(Section(self._taken().strip("\N{PILCROW SIGN} \n"), []))
            self._lead_in = ""
        elif tag == "pre" and self._is_in_a_block:
            self._is_in_a_block = False
            text = re.sub(r"(?<=[^\n])\Z", "\n", self._taken().replace("\N{NO-BREAK SPACE}", " "))
            self.sections[-1].blocks.append(Block(self._lead_in, text, self._odd_markup))
        elif tag == "br" and self._is_in_a_block:  # A browser reads `</br>` as `<br>`.
            self._text.append("\n")
        elif tag in ("div", "p") and self._is_in_a_block:
            self._odd_markup = f"</{tag}>"
        elif tag in ("div", "p"):
            self._text.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            # A browser drops a newline that comes right after <pre>.
            self._text.append(data.removeprefix("\n") if self._is_at_its_start else data)
        self._is_at_its_start = False

    def _start_a_block(self) -> None:
        sentences = re.split(r"(?<=[.!?]) ", " ".join(self._taken().split()))
        self._lead_in = sentences[-1] or self._lead_in
        self._is_in_a_block, self._odd_markup = True, ""

    def _taken(self) -> str:
        text, self._text = "".join(self._text), []
        return text
