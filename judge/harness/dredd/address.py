"""The address of an assignment on a dredd server."""

from __future__ import annotations

import re
from urllib.parse import quote, urlsplit

from harness.errors import JudgeError
from harness.text import encode

SHAPE = "https://HOST/code/COURSE/ASSIGNMENT"
TERM_PATH = re.compile(r"/(?:code|debug)/[^/]+/?")
NUMBERED = re.compile(r"[A-Za-z]+[-_]?[0-9]+")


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


def completed(url: str, folder: str) -> str:
    """A term's address gets the name of the program's folder as its assignment."""
    parts = urlsplit(url)
    if not TERM_PATH.fullmatch(parts.path):
        return url
    if not folder:
        raise JudgeError(f"the address names no assignment, and no folder does: use {SHAPE}")
    return parts._replace(path=f"{parts.path.rstrip('/')}/{quote(encode(folder), '')}").geturl()


def assignment(url: str) -> str:
    return urlsplit(url).path.rstrip("/").rpartition("/")[2]


def names_another(url: str, folder: str) -> bool:
    """Whether the folder and the address are each named like an assignment, but not the same."""
    names = {folder.lower(), assignment(url).lower()}
    return len(names) == 2 and all(map(NUMBERED.fullmatch, names))


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and not re.search("[^!-~]", url)
