"""The file names in a source. They only suggest experiments, so a rough reading serves."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from harness.model.source import Source
from harness.text import split_lines

LITERAL = r""""((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'"""
FILE_NAME = r"(?:\./)?(?:\w[\w-]{0,40}/){0,3}(?:\w[\w-]{0,40}\.[A-Za-z]\w{0,5}|input|in|data)"
MAX_LINES = 2000
MAX_LINE_LENGTH = 500


def _literals(source: Source) -> list[str]:
    found = []
    for line in split_lines(source.content)[:MAX_LINES]:
        found += [
            double or single for double, single in re.findall(LITERAL, line[:MAX_LINE_LENGTH])
        ]
    return list(dict.fromkeys(found))


def file_names(source: Source) -> list[str]:
    """Those that could name a file below the program's folder."""
    names = (PurePosixPath(text) for text in _literals(source) if re.fullmatch(FILE_NAME, text))
    return [str(name) for name in names if name.parts[0] not in (source.name, source.stem)]
