"""Shortens bits/stdc++.h for the explainer's builds, since the whole takes seconds to compile."""

import re
import tempfile
from pathlib import Path

from harness.languages import library
from harness.run.program import Program
from harness.text import decode

# Their functions have overloads in other headers, so the table cannot tell when they are needed.
CORE_HEADERS = ("algorithm", "cmath", "cstdio", "cstdlib", "cstring", "iostream", "string")
# The table has no namespaces, and nothing from C++20, which a pasted answer may use.
NAMED_HEADERS = ("chrono", "filesystem", "ranges", "span")


def fewer_headers(original: Program) -> dict[str, str]:
    """The variables with which a compiler finds a bits/stdc++.h that has only what is used."""
    text = decode(original.source.as_built)
    if library.ALL_HEADERS not in text:
        return {}
    headers = list(CORE_HEADERS)
    for word in dict.fromkeys(re.findall(r"\w+", text)):
        providers = library.headers_for(word)
        if word in NAMED_HEADERS:
            headers.append(word)
        elif providers and set(providers).isdisjoint(headers):
            headers.append(library.usual_header(word))
    path = Path(tempfile.mkdtemp(dir=original.scratch), library.ALL_HEADERS)
    path.parent.mkdir()
    path.write_text("".join(f"#include <{header}>\n" for header in headers))
    return {"CPATH": str(path.parents[1])}
