"""Posts a source once, with the user's headers. A value may be a token, so no message holds one."""

from __future__ import annotations

import http.client
import json
import re
import secrets
import socket
import ssl
import urllib.request

from harness.dredd import file_names
from harness.errors import JudgeError, describe
from harness.model.source import Source
from harness.web import CERTIFICATES, Response, TooLargeError, TooSlowError, exchange

LARGEST_REPLY = 16 << 20
NOT_REPEATED = "the upload may have arrived, and was not sent again"
HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
HEADER_VALUE = re.compile(r"[ -~\t]+")
FRAMING = ("content-type", "content-length", "transfer-encoding", "connection", "host", "expect")
SHORTEST_SECRET = 4  # Hiding a shorter value would garble the reply.


def upload(url: str, source: Source, headers: dict[str, str], timeout: float) -> Response:
    request = _request(url, source, headers)
    try:
        return exchange(request, timeout, LARGEST_REPLY)
    except TooSlowError:
        cause = f"no whole reply within {timeout:g} s (--timeout); {NOT_REPEATED}"
    except TooLargeError:
        cause = f"the reply is larger than {LARGEST_REPLY >> 20} MiB; {NOT_REPEATED}"
    except Exception as error:
        cause = _cause(error, request.host)
    raise JudgeError(cause)


def _request(url: str, source: Source, headers: dict[str, str]) -> urllib.request.Request:
    # A name that passes has no quote, backslash or line end to break the header with.
    if problem := file_names.refusal(source):
        raise JudgeError(problem)
    boundary = secrets.token_hex(20)
    head = (
        f"--{boundary}\r\n"
        f'Content-Disposition: form-data; name="source"; filename="{source.name}"\r\n'
        "Content-Type: application/octet-stream\r\n\r\n"
    )
    body = head.encode() + source.content + f"\r\n--{boundary}--\r\n".encode()
    own = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    return urllib.request.Request(url, body, {**own, **headers}, method="POST")


def _cause(reason: Exception, host: str) -> str:
    """Why the upload failed. `host` is the proxy's, if one was used."""
    if isinstance(reason, ssl.SSLCertVerificationError):
        return (
            f"the server's certificate cannot be verified ({reason.verify_message}), so nothing "
            f"was sent; {CERTIFICATES}"
        )
    if isinstance(reason, ConnectionRefusedError):
        return f"{host} refused the connection, so nothing was sent; check the address and port"
    if isinstance(reason, socket.gaierror):
        return f"cannot find {host} ({reason.strerror}), so nothing was sent"
    if isinstance(reason, (ConnectionError, http.client.IncompleteRead)):
        return f"{host} closed the connection before its reply was whole; {NOT_REPEATED}"
    if isinstance(reason, http.client.HTTPException):
        return f"{host} did not answer in HTTP ({type(reason).__name__}); {NOT_REPEATED}"
    return f"the exchange with {host} failed ({describe(reason)}); {NOT_REPEATED}"


def parse_header(header: str) -> tuple[str, str]:
    name, _, value = header.partition(":")
    value = value.strip(" \t")
    if not HEADER_NAME.fullmatch(name) or not value:
        raise JudgeError("a header is written 'NAME: VALUE', in quotes")
    if not HEADER_VALUE.fullmatch(value):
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
