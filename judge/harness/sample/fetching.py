"""Gets a challenge's page, from an address or a file."""

from __future__ import annotations

import io
import ssl
import time
import urllib.request
from http import HTTPStatus
from urllib.parse import quote, unquote, urljoin, urlsplit

from harness.dredd.address import is_well_formed
from harness.encoding import utf8_blocks
from harness.errors import JudgeError, describe
from harness.paths import user_path
from harness.sample.page import SAVE_IT
from harness.text import decode, one_line
from harness.web import CERTIFICATES, Response, TooLargeError, TooSlowError, exchange

MAX_BYTES = 8 << 20
SECONDS = 20
MAX_REDIRECTS = 5
TOO_LARGE = f"it is larger than {MAX_BYTES >> 20} MiB"


def html_of(page: str) -> str:
    if page.startswith("file:///"):  # A browser shows this address for a saved page.
        page = unquote(urlsplit(page).path, errors="surrogateescape")
    if "://" in page:
        data = _fetched(_quoted(page.strip(), "utf-8"))
    else:
        with user_path(page).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise JudgeError(TOO_LARGE)
    return decode(b"".join(utf8_blocks(io.BytesIO(data))))


def _fetched(url: str) -> bytes:
    deadline = time.monotonic() + SECONDS
    for _ in range(MAX_REDIRECTS + 1):
        status, body, location = _response(url, deadline)
        if status == HTTPStatus.OK:
            return body
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise JudgeError(f"it needs a login (HTTP {status}). {SAVE_IT}")
        if not location or status >= HTTPStatus.BAD_REQUEST:
            raise JudgeError(f"the server answers HTTP {status}. Check the address")
        try:
            url = urljoin(url, _quoted(location, "latin-1"))
        except ValueError:
            url = ""
    raise JudgeError(f"the server redirects more than {MAX_REDIRECTS} times. {SAVE_IT}")


def _quoted(url: str, encoding: str) -> str:
    """The address as a browser sends it, with each space or accent written with `%`."""
    return quote(url, "%/:?#[]@!$&'()*+,;=", encoding, "surrogateescape")


def _response(url: str, deadline: float) -> Response:
    if not is_well_formed(url) or "@" in url.split("/")[2]:
        raise JudgeError("the judge follows only an http or https address without a login")
    try:
        return exchange(urllib.request.Request(url), deadline - time.monotonic(), MAX_BYTES)
    except TooSlowError:
        cause = f"it did not arrive within {SECONDS} s"
    except TooLargeError:
        cause = TOO_LARGE
    except ssl.SSLCertVerificationError:
        cause = f"the server's certificate cannot be verified; {CERTIFICATES}"
    except Exception as error:
        cause = f"it cannot be fetched ({one_line(describe(error))}). Check your network"
    raise JudgeError(cause)
