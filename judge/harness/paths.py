"""Where the project's files are, in a checkout or in an installed copy."""

import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
CRATE = PROJECT / "src"  # An installed copy has none.
CASE_FOLDERS = (PROJECT / "fixtures", PROJECT / "judge" / "expected")
EXAMPLE = PROJECT / "fixtures" / "example"


def user_path(text: str) -> Path:
    """A path with its ~ expanded, which zsh does not do in `SRC=~/program.c`."""
    return Path(os.path.expanduser(text) if text.startswith("~/") else text)
