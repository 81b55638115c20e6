"""Reads a verdict out of the server's answer, or says why there is none."""

from __future__ import annotations

import json
from http import HTTPStatus
from typing import NamedTuple

from harness.dredd.address import SHAPE
from harness.dredd.upload import NOT_REPEATED, hidden
from harness.errors import JudgeError
from harness.model.results import COMPILATION_ERROR, ORDER
from harness.text import decode, encode, one_line
from harness.web import Response

NUMBERS = ("time", "score", "value")
DEBUG_KEYS = ("diff", "stdout", "stderr")
RESULTS = [verdict.result for verdict in (COMPILATION_ERROR, *ORDER)]
OWN_WORDS = ("result", "status", "error", *NUMBERS, *DEBUG_KEYS, *RESULTS)
LARGEST_NUMBER = 1e15


class Reply(NamedTuple):
    result: str
    time: float
    score: float
    value: float
    whole: dict[str, object]


def read_reply(response: Response, headers: dict[str, str]) -> Reply:
    """The verdict in a response.

    dredd labels every reply text/html, so only the body tells whether it is JSON.
    """
    fields = _json_object(response.body, headers)
    response = response._replace(
        body=encode(hidden(decode(response.body), headers)),
        location=hidden(response.location, headers),
    )
    if response.status != HTTPStatus.OK:
        raise JudgeError(_status_message(response, fields))
    if not response.body.strip():
        raise JudgeError(
            "the reply is empty: dredd's runner crashed, as it does on output that is not UTF-8, "
            "and on a file named `run.py` or after a Python module, such as `json.py`. A local "
            "check finds these"
        )
    if fields is None:
        raise JudgeError(f"the reply is not a JSON object: {_gist(decode(response.body))}")
    result = fields.get("result")
    numbers = {key: number for key in NUMBERS if (number := _number(fields.get(key))) is not None}
    lacking = [] if isinstance(result, str) else ["result"]
    lacking += [key for key in NUMBERS if key not in numbers]
    if lacking:
        raise JudgeError(
            f"the reply has no usable {', '.join(lacking)}: {_gist(decode(response.body))}"
        )
    return Reply(str(result), **numbers, whole=fields)


def _status_message(response: Response, fields: dict[str, object] | None) -> str:
    status = response.status
    said = f": {_gist(str(fields['error']))}" if fields and "error" in fields else ""
    if status == HTTPStatus.NOT_FOUND:
        return f"unknown course or assignment (HTTP 404); their names change each term{said}"
    if status == HTTPStatus.METHOD_NOT_ALLOWED:
        return f"wrong path (HTTP 405): the address looks like {SHAPE}"
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return (
            f"the server redirects (HTTP {status}) to {_gist(response.location)}, which was not "
            "followed; submit to that address if you trust it"
        )
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return f"the server or a proxy before it failed (HTTP {status}); {NOT_REPEATED}"
    return f"the server did not grade the upload (HTTP {status}){said}"


def _json_object(body: bytes, headers: dict[str, str]) -> dict[str, object] | None:
    try:
        parsed = _without_secrets(json.loads(body.decode("utf-8-sig", "backslashreplace")), headers)
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None


def _without_secrets(value: object, headers: dict[str, str]) -> object:
    """The value with the headers' words hidden, but not in dredd's own keys and verdicts."""
    if isinstance(value, dict):
        return {
            _without_secrets(key, headers): _without_secrets(item, headers)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_without_secrets(item, headers) for item in value]
    return hidden(value, headers) if isinstance(value, str) and value not in OWN_WORDS else value


def _number(field: object) -> float | None:
    if isinstance(field, (int, float)) and not isinstance(field, bool):
        return field if abs(field) < LARGEST_NUMBER else None
    return None


def _gist(text: str) -> str:
    return f"`{one_line(text[:1000])}`"
