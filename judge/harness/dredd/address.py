"""Checks the address of an assignment on a dredd server."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from harness.cli.script import JudgeError

SHAPE = "https://HOST/code/COURSE/ASSIGNMENT"


def checked(url: str, *, debug: bool) -> str:
    """The address to post to. `debug` swaps its /code/ for /debug/."""
    url = url.strip()
    if not url:
        raise JudgeError(f"no address: give one like {SHAPE}, or put it in DREDD_URL")
    if "@" in url.partition("://")[2].partition("/")[0]:
        raise JudgeError(f"the address holds a login, but dredd has none: it looks like {SHAPE}")
    if not _is_well_formed(url):
        raise JudgeError(f"`{url}` is not an address: it looks like {SHAPE}")
    parts = urlsplit(url)
    if not debug or "/debug/" in parts.path:
        return url
    if "/code/" not in parts.path:
        raise JudgeError(f"--debug needs an address with /code/ in it, like {SHAPE}")
    return parts._replace(path=parts.path.replace("/code/", "/debug/", 1)).geturl()


def assignment(url: str) -> str:
    return urlsplit(url).path.rstrip("/").rpartition("/")[2]


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and not re.search("[^!-~]", url)
