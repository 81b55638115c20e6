"""Picks out the compiler's warnings that tend to be the bug.

The kinds are ranked by how often, in real students' programs, the warning stood on a line that the
student then changed. docs/benchmark.md has the figures.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from explain.facts import Facts
from harness.dredd.file_names import usable_name
from harness.model.hint import Hint, Strength
from harness.model.source import Source
from harness.text import one_line

# Each is the name of a flag, as in -Wformat. Some exist only in GCC, and some only in clang.
STRONG = (
    *("format", "format-insufficient-args", "absolute-value", "int-conversion", "bool-compare"),
    *("unused-value", "unused-comparison", "empty-body", "format-extra-args", "uninitialized"),
)
WEAK = (
    *("parentheses", "sequence-point", "unsequenced", "misleading-indentation", "type-limits"),
    *("maybe-uninitialized", "sometimes-uninitialized", "array-bounds", "sign-compare"),
)
ONLY_STYLE = r"&&.*within"  # -Wparentheses also objects to `a && b || c`, which is mostly meant.
RANKS = {flag: rank for rank, flag in enumerate(STRONG + WEAK)}


class CompilerWarning(NamedTuple):
    flag: str
    line: int
    words: str


def warnings_in(message: str, source: Source) -> list[CompilerWarning]:
    """The warnings of those kinds about the source's own lines, the likeliest first."""
    pattern = rf"(?m)^{re.escape(usable_name(source))}:(\d+):\d+: warning: (.*) \[-W([a-z-]+)"
    found = [
        CompilerWarning(flag, int(line), one_line(re.sub(r" [{(]aka .*?['’][})]", "", words)))  # noqa: RUF001
        for line, words, flag in re.findall(pattern, message)
        if flag in RANKS and source.own_line(int(line)) and not re.search(ONLY_STYLE, words)
    ]
    return sorted(found, key=lambda warning: (RANKS[warning.flag], warning.line))


def compiler_warnings(facts: Facts) -> Iterator[Hint]:
    if not (source := facts.source):
        return
    by_line: dict[int, CompilerWarning] = {}
    for warning in warnings_in(facts.compiler_warnings, source):
        by_line.setdefault(warning.line, warning)
    for flag, line, words in by_line.values():
        strength = Strength.WARNING if flag in STRONG else Strength.WEAK_WARNING
        # A number that is passed as a pointer causes a crash further on, where it is used.
        if flag == "int-conversion" and facts.diagnostic and facts.diagnostic.kind == "bad-address":
            strength = Strength.RUNTIME
        sentence = f"{source.place(line)}: the compiler warns: {words}."
        yield Hint("compiler-warning", sentence, (), line, source.quotes(line), strength=strength)
