"""GCC 13 refuses a constant that is narrowed in braces, as in `int a[] = {1e9}`, and only warns
about a variable. clang has one flag for both, so its warnings are read here."""

from __future__ import annotations

import re

WARNING = r"(?m)^(\S+?:(\d+):(\d+): )warning: (.* cannot be narrowed .*)"
CONSTANT = r"(?m)#\s*define\s+(\w+)\s+[-+*/()\d.eE ]+$|\bconstexpr\b[\w\s]+?(\w+)\s*="


def refusal(message: str, source: str) -> str:
    """The first warning that GCC 13 gives as an error, and what follows it. It may be empty."""
    lines = source.split("\n")
    constants = {"std", "pow", *map("".join, re.findall(CONSTANT, source))}
    for found in re.finditer(WARNING, message):
        place, line, column, words = found.groups()
        rest = "".join(lines[int(line) - 1 : int(line)])[int(column) - 1 :]
        value = re.match(r"(?:\([^()]*\)|[^,}])*", rest)
        names = re.findall(r"(?<![\w.])[^\W\d]\w*", value[0] if value else "")
        is_a_constant = words.startswith("type") and rest and constants.issuperset(names)
        if is_a_constant or words.startswith("constant expression"):
            return f"{place}error: {words}{message[found.end() :]}"
    return ""
