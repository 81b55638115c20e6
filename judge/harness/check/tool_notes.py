"""Says how the compiler or interpreter that is used differs from dredd's."""

from __future__ import annotations

from harness.dredd.tools import (
    GCC_ACCEPTS,
    LEANER_HEADERS,
    NOT_A_TYPO,
    ONLY_CLANG_REFUSES,
    TOOLS,
    Tool,
)
from harness.model.findings import Toolchain
from harness.run.installed import Installed, dotted, is_dredds
from harness.run.program import Program


def toolchain_of(program: Program) -> Toolchain:
    """A pasted function never goes to dredd, so it gets no notes."""
    tool, installed = TOOLS.get(program.language.name), program.tool
    if not tool or not installed.version or is_dredds(installed, tool) or program.source.wrap:
        return Toolchain()
    advice = f" To grade with dredd's version, {tool.install}." if tool.install else ""
    if installed.is_clang:
        return _clang(installed.stranger, advice)
    return _other_version(tool, installed, advice)


def _other_version(tool: Tool, installed: Installed, advice: str) -> Toolchain:
    here = installed.stranger or f"{tool.name} {dotted(installed.version)}"
    both = f"{here}, but dredd has {tool.name} {dotted(tool.dredds)}"
    summary = f"run with {both}" if tool.name == "Python" else ""
    if installed.version < tool.dredds:
        older = f"this machine has {both}. A program that uses a newer feature may pass there."
        return Toolchain(summary, on_an_error=((tool.version_errors, older + advice),))
    newer = f"this machine has {both}. A newer one {tool.newer}.{advice}" if tool.newer else ""
    leaner = f"this machine has {both}, which needs fewer #include lines and may accept this."
    on_an_error = ((LEANER_HEADERS, leaner + advice),) if tool.newer == GCC_ACCEPTS else ()
    return Toolchain(summary, newer, on_an_error)


def _clang(name: str, advice: str) -> Toolchain:
    both = f"built with {name}, but dredd has GCC 13"
    return Toolchain(
        f"{both}, which may need more #include lines",
        on_a_pass=f"{both}. Check that each library name has its #include line.{advice}",
        on_an_error=(
            ("cannot be narrowed", ""),  # The judge gives this error only where GCC 13 does.
            (ONLY_CLANG_REFUSES, f"{both}, and GCC 13 accepts what this error is about.{advice}"),
            (NOT_A_TYPO, f"{both}. The two do not accept exactly the same programs.{advice}"),
        ),
    )
