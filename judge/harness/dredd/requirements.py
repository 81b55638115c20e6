"""What works here and would not on dredd, which gets one file and builds it in its own way."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from harness.dredd.file_names import usable_name
from harness.encoding import utf16_encoding
from harness.languages.languages import BY_EXTENSION, code_of, language_of
from harness.model.hint import Hint
from harness.model.language import CLASS_NAME, OtherFile
from harness.model.source import Source
from harness.text import quoted

MAX_WARNINGS = 3


def upload_warnings(source: Source) -> list[Hint]:
    if source.language:  # It is built in another way, so it is not meant for dredd.
        return []
    if source.extension not in BY_EXTENSION:
        taken = "" if source.extension else "A file without one is compiled as C#. "
        sentence = f"dredd tells the language by the extension. {taken}It takes: "
        return [Hint("extension", f"{sentence}{' '.join(BY_EXTENSION)}.")]
    other_file = language_of(source).other_file
    return list(dict.fromkeys(_needs(source, other_file)))[:MAX_WARNINGS] if other_file else []


def _needs(source: Source, other_file: OtherFile) -> Iterator[Hint]:
    if other_file.parse:
        references = other_file.parse(source)
    else:
        code = code_of(source)
        own = re.findall(CLASS_NAME, code)
        references = (x for x in re.findall(other_file.pattern, code) if x not in own)
    for reference in dict.fromkeys(references):
        if name := _beside(source, reference, other_file.endings):
            yield _not_uploaded(name)
        else:
            yield from other_file.if_absent(reference)


def _beside(source: Source, reference: str, endings: tuple[str, ...]) -> str | None:
    for name in (reference + ending for ending in endings):
        if source.path and name != source.name and os.path.isfile(source.path.parent / name):
            return name
    return None


def _not_uploaded(name: str) -> Hint:
    return Hint(
        "not-uploaded",
        f"It uses {quoted(name)}, which lies beside it, but dredd gets only the one file. Copy "
        "what it needs into that file.",
    )


def start_hints(source: Source, compiler_message: str) -> Iterator[Hint]:
    """Why a program does not compile, or crashes before it reaches its own code."""
    if utf16_encoding(source.content):
        yield Hint("utf16-source", "The source is saved as UTF-16. Save it as UTF-8.")
    elif not source.language:  # Otherwise it is built in another way than dredd's.
        yield from language_of(source).start_hints(source, usable_name(source), compiler_message)
