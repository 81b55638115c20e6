"""The address of an assignment on a dredd server."""

import re
from urllib.parse import quote, urlsplit

from harness.errors import JudgeError
from harness.text import encode

SHAPE = "https://HOST/code/COURSE/ASSIGNMENT"
# The server's prefix, and what follows it: nothing, a course, an assignment, or both.
PATH = re.compile(r"(?P<prefix>.*?)/(?P<mode>code|debug)(?:/(?P<rest>.*?))?/?")
# Like challenge08, exercise03a or dredd's own test-echo, and unlike cs50, fa21 or cse30872.
ASSIGNMENT = re.compile(r"(?i)test-.+|(?!(?:cse?|fa|sp|su)[-_]?\d)[a-z]+[-_]?\d{1,2}[a-z]?")


def checked(url: str) -> str:
    """The address, if it is one. Another word is not repeated, since it may be a token."""
    url = url.strip()
    if not url:
        raise JudgeError(f"no address: give one like {SHAPE}, or put it in DREDD_URL")
    if "@" in url.partition("://")[2].partition("/")[0]:
        raise JudgeError(f"the address holds a login, but dredd has none: it looks like {SHAPE}")
    if not is_well_formed(url):
        raise JudgeError(f"the URL is not an address: an address looks like {SHAPE}")
    return url


def completed(url: str, folder: str) -> str:
    """The address, with the name of the program's folder if it lacks an assignment."""
    parts, name = urlsplit(url), quote(encode(folder), "")
    if not (path := PATH.fullmatch(parts.path)):
        return url
    rest = path["rest"] or ""
    if "/" in rest or ASSIGNMENT.fullmatch(rest) or (rest and rest == name):
        return url
    if folder:
        return parts._replace(path=f"{parts.path.rstrip('/')}/{name}").geturl()
    if rest and not parts.path.endswith("/"):
        return url
    raise JudgeError(f"the address names no assignment, and no folder does: use {SHAPE}")


def for_debugging(url: str) -> tuple[str, dict[str, str]]:
    """The address and the headers. A server whose addresses name no course takes a header."""
    parts = urlsplit(url)
    if not (path := PATH.fullmatch(parts.path)):
        raise JudgeError(f"--debug needs an address with /code/ in it, like {SHAPE}")
    if path["mode"] == "code" and "/" not in path["rest"] and not path["rest"].startswith("test-"):
        return url, {"X-Dredd-Code-Slug": "debug"}
    return parts._replace(
        path=f"{path['prefix']}/debug{parts.path[path.end('mode') :]}"
    ).geturl(), {}


def assignment(url: str) -> str:
    return urlsplit(url).path.rstrip("/").rpartition("/")[2]


def names_another(url: str, folder: str) -> bool:
    """Whether the folder and the address are each named like an assignment, but not the same."""
    names = {folder.lower(), assignment(url).lower()}
    return len(names) == 2 and all(map(ASSIGNMENT.fullmatch, names))


def is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and not re.search("[^!-~]", url)
