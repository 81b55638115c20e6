"""Extra headers for an upload. A value may be a token, so no message holds one."""

import json
import re

from harness.errors import JudgeError

NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
VALUE = re.compile(r"[ -~\t]+")
FRAMING = ("content-type", "content-length", "transfer-encoding", "connection", "host", "expect")
SHORTEST_SECRET = 4  # Hiding a shorter value would garble the reply.


def parse(header: str) -> tuple[str, str]:
    name, _, value = header.partition(":")
    value = value.strip(" \t")
    if not NAME.fullmatch(name) or not value:
        raise JudgeError("a header is written 'NAME: VALUE', in quotes")
    if not VALUE.fullmatch(value):
        raise JudgeError(f"the value of the header {name} holds a line end, or is not plain ASCII")
    if name.lower() in FRAMING:
        raise JudgeError(f"the header {name} is the upload's own, and cannot be set")
    return name, value


def hidden(text: str, headers: dict[str, str]) -> str:
    """The text without the headers' values, or their last words, as of `Bearer TOKEN`."""
    for value in headers.values():
        for secret in (value, json.dumps(value)[1:-1], value.split()[-1]):
            if len(secret) >= SHORTEST_SECRET:
                text = text.replace(secret, "***")
    return text
