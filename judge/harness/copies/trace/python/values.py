"""Writes a Python value as text of a bounded length. tracer.py uses it."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Any

MAX_TEXT = 1200
MAX_ITEMS = MAX_TEXT // 2  # This many never fit.
MAX_DEPTH = 4
MAX_BITS = 4000
CUT = "..."


def text_of(value: object) -> str:
    """It is empty for a value that cannot be shown, such as a file."""
    text = ""
    for piece in _pieces(value, MAX_DEPTH):
        text += piece
        if len(text) > MAX_TEXT:
            return text[:MAX_TEXT] + CUT
    return "" if text == "?" else text


def is_cut(text: str) -> bool:
    return text.endswith(CUT)


def _pieces(value: Any, depth: int) -> Iterator[str]:
    is_a_usual_int = type(value) is int and value.bit_length() < MAX_BITS
    if is_a_usual_int or type(value) in (bool, float, range, type(None)):
        yield repr(value)
    elif type(value) in (str, bytes):
        yield repr(value[:MAX_TEXT])
    elif depth:
        yield from _container(value, depth - 1)
    else:
        yield "?"


def _container(value: Any, depth: int) -> Iterable[str]:
    if isinstance(value, dict):
        entries = ((f"{text_of(key)}: ", item) for key, item in value.items())
        return _listed("{", entries, "}", depth)
    if isinstance(value, (list, collections.deque)):
        return _listed("[", zip(repeat(""), value), "]", depth)
    if isinstance(value, tuple):
        return _listed("(", zip(repeat(""), value), ",)" if len(value) == 1 else ")", depth)
    if isinstance(value, (set, frozenset)):
        items = list(islice(value, MAX_ITEMS))
        with contextlib.suppress(TypeError):  # Some items have no order.
            items.sort()
        return _listed("{", zip(repeat(""), items), "}", depth)
    if type(value).__module__ == "__main__" and hasattr(value, "__dict__"):
        fields = ((f"{name}=", item) for name, item in vars(value).items())
        return _listed(f"{type(value).__name__}(", fields, ")", depth)
    return ["?"]


def _listed(
    opening: str, entries: Iterable[tuple[str, object]], closing: str, depth: int
) -> Iterator[str]:
    yield opening
    for index, (label, item) in enumerate(entries):
        yield f", {label}" if index else label
        yield from _pieces(item, depth)
    yield closing
