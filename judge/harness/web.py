"""Makes one HTTP request, and brings back the answer whatever its status."""

from __future__ import annotations

import http.client
import queue
import ssl
import threading
import urllib.error
import urllib.request
from typing import NamedTuple

USER_AGENT = "knight-dialer"
CERTIFICATES = "with python.org's Python on macOS, run its Install Certificates.command"


class Response(NamedTuple):
    status: int
    body: bytes
    location: str


class TooLargeError(Exception):
    pass


class TooSlowError(Exception):
    pass


def exchange(request: urllib.request.Request, seconds: float, max_bytes: int) -> Response:
    """The server's answer.

    A socket's timeout starts again with every byte, so this waits for a thread instead.
    """
    results: queue.Queue[Response | Exception] = queue.Queue()

    def work() -> None:
        try:
            results.put(_exchange(request, max_bytes))
        except Exception as error:
            results.put(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        result = results.get(timeout=max(0, seconds))
    except queue.Empty:
        raise TooSlowError from None
    if isinstance(result, urllib.error.URLError) and isinstance(result.reason, Exception):
        raise result.reason
    if isinstance(result, Exception):
        raise result
    return result


def _exchange(request: urllib.request.Request, max_bytes: int) -> Response:
    # Built by hand, so that nothing follows a redirect or raises on a status.
    opener = urllib.request.OpenerDirector()
    opener.addheaders = [("User-Agent", USER_AGENT)]
    opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
    opener.add_handler(urllib.request.UnknownHandler())
    with opener.open(request) as response:
        body = response.read(max_bytes + 1) if (response.length or 0) <= max_bytes else None
        if body is None or len(body) > max_bytes:
            raise TooLargeError
        if response.length:
            raise http.client.IncompleteRead(body)
        return Response(response.status, body, response.headers.get("Location", ""))
