"""Posts a source once, and brings back the server's answer whatever its status."""

from __future__ import annotations

import http.client
import queue
import secrets
import socket
import ssl
import threading
import urllib.error
import urllib.request
from typing import NamedTuple

from harness.dredd import file_names
from harness.errors import JudgeError, describe
from harness.model.source import Source

LARGEST_REPLY = 16 << 20
NOT_REPEATED = "the upload may have arrived, and was not sent again"


class Response(NamedTuple):
    status: int
    body: bytes
    location: str


def upload(url: str, source: Source, headers: dict[str, str], timeout: float) -> Response:
    """The server's answer.

    A socket's timeout starts again with every byte, so this waits for a thread instead.
    """
    request = _request(url, source, headers)
    results: queue.Queue[Response | Exception] = queue.Queue()

    def exchange() -> None:
        try:
            results.put(_exchange(request))
        except Exception as error:
            results.put(error)

    threading.Thread(target=exchange, daemon=True).start()
    try:
        result = results.get(timeout=timeout)
    except queue.Empty:
        raise JudgeError(
            f"no whole reply within {timeout:g} s (--timeout); {NOT_REPEATED}"
        ) from None
    if isinstance(result, Exception):
        raise JudgeError(_cause(result, request.host))
    return result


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
    own = {
        "Content-Type": f"multipart/form-data; boundary={boundary}",
        "User-Agent": "knight-dialer",
    }
    return urllib.request.Request(url, body, {**own, **headers}, method="POST")


def _exchange(request: urllib.request.Request) -> Response:
    # Built by hand, so that nothing follows a redirect or raises on a status.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
    opener.add_handler(urllib.request.UnknownHandler())
    with opener.open(request) as response:
        body = response.read(LARGEST_REPLY + 1) if (response.length or 0) <= LARGEST_REPLY else None
        if body is None or len(body) > LARGEST_REPLY:
            raise JudgeError(f"the reply is larger than {LARGEST_REPLY >> 20} MiB; {NOT_REPEATED}")
        if response.length:
            raise http.client.IncompleteRead(body)
        return Response(response.status, body, response.headers.get("Location", ""))


def _cause(error: Exception, host: str) -> str:
    """Why the upload failed. `host` is the proxy's, if one was used."""
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, JudgeError):
        return str(reason)
    if isinstance(reason, ssl.SSLCertVerificationError):
        return (
            f"the server's certificate cannot be verified ({reason.verify_message}), so nothing "
            "was sent; with python.org's Python on macOS, run its Install Certificates.command"
        )
    if isinstance(reason, ConnectionRefusedError):
        return f"{host} refused the connection, so nothing was sent; check the address and port"
    if isinstance(reason, socket.gaierror):
        return f"cannot find {host} ({reason.strerror}), so nothing was sent"
    if isinstance(reason, (ConnectionError, http.client.IncompleteRead)):
        return f"{host} closed the connection before its reply was whole; {NOT_REPEATED}"
    if isinstance(reason, http.client.HTTPException):
        return f"{host} did not answer in HTTP ({type(reason).__name__}); {NOT_REPEATED}"
    said = describe(reason) if isinstance(reason, BaseException) else reason
    return f"the exchange with {host} failed ({said}); {NOT_REPEATED}"
