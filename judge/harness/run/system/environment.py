"""The variables and limits that a program gets: dredd's, not those of the user's shell."""

from __future__ import annotations

import contextlib
import os
import resource
import signal
from pathlib import Path

STACK_BYTES = 8 << 20
INCLUDE = Path(__file__).parents[1] / "include"

# Only what finds a toolchain passes. A list of what to drop could never be complete.
KEPT = frozenset(
    (
        *("PATH", "HOME", "USER", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "SDKROOT", "TOOLCHAINS"),
        *("RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME", "JAVA_HOME", "GOROOT", "GOCACHE"),
        *("PYENV_ROOT", "PYENV_VERSION", "RBENV_ROOT", "RBENV_VERSION", "VOLTA_HOME", "NVM_DIR"),
        *("OCAMLLIB", "CAML_LD_LIBRARY_PATH", "SBCL_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
    )
)
KEPT_PREFIXES = ("CONDA_", "ASDF_", "MISE_", "NIX_", "GHCUP_")
FIXED = {
    "LANG": "C.UTF-8",  # Older Javas then read and write as dredd's does.
    "PYTHONNOUSERSITE": "1",  # These two would be found through HOME.
    "GOENV": "off",
    "C_INCLUDE_PATH": str(INCLUDE),
    "CPLUS_INCLUDE_PATH": str(INCLUDE),
}

# The limits that dredd lacks, or has at STACK_BYTES, by their flag in `ulimit`.
LIMITS = {
    "-s": resource.RLIMIT_STACK,
    "-f": resource.RLIMIT_FSIZE,
    "-t": resource.RLIMIT_CPU,
    "-v": resource.RLIMIT_AS,
    "-d": resource.RLIMIT_DATA,
}
ENDING_SIGNALS: dict[str, tuple[int, ...]] = {
    "-s": (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT),
    "-f": (signal.SIGXFSZ,),
    "-t": (signal.SIGXCPU, signal.SIGKILL),
}


def variables() -> dict[str, str]:
    kept = (name for name in os.environ if name in KEPT or name.startswith(KEPT_PREFIXES))
    # `go run` needs what `go build` has left, though it gets another HOME.
    cache = {"GOCACHE": os.path.expanduser("~/.cache/go-build")}
    return {**cache, **{name: os.environ[name] for name in kept}, **FIXED}


def set_limits() -> None:
    """Sets the judge's own limits, which each program inherits."""
    for kind in LIMITS.values():
        _set_soft(kind, resource.getrlimit(kind)[1])
    _set_soft(resource.RLIMIT_STACK, STACK_BYTES)
    _set_soft(resource.RLIMIT_CORE, 0)


def with_dredds_stack(words: list[str]) -> list[str]:
    """The command, under a shell that sets the stack where macOS's Python cannot."""
    if resource.getrlimit(resource.RLIMIT_STACK)[0] == STACK_BYTES or "-s" in caps_in_force():
        return words
    return ["/bin/sh", "-c", f'ulimit -S -s {STACK_BYTES >> 10}; exec "$@"', "sh", *words]


def caps_in_force() -> list[str]:
    """The flags of the limits that the shell has capped for good."""
    caps = {flag: resource.getrlimit(kind)[0] for flag, kind in LIMITS.items()}
    caps["-s"] = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if caps["-s"] >= STACK_BYTES:
        del caps["-s"]
    return [flag for flag, cap in caps.items() if cap != resource.RLIM_INFINITY]


def cap_behind(exit_code: int, output_bytes: int) -> str | None:
    """The flag of a cap that may be why a run failed."""
    number = exit_code - 128 if exit_code > 0 else -exit_code
    for flag in caps_in_force():
        # Some runtimes ignore the signal, and fail or fall silent instead.
        is_cut = flag == "-f" and output_bytes >= resource.getrlimit(LIMITS[flag])[0]
        if is_cut or number in ENDING_SIGNALS.get(flag, ()):
            return flag
    return None


def _set_soft(kind: int, soft: int) -> None:
    hard = resource.getrlimit(kind)[1]
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(
            kind, (soft, hard if hard == resource.RLIM_INFINITY else max(soft, hard))
        )
