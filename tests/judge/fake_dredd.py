"""A loopback server that records uploads, parsed by the email package, and replies as told."""

import contextlib
import email
import email.policy
import http.server
import threading
from typing import NamedTuple


class Upload(NamedTuple):
    method: str
    path: str
    field: str
    name: str
    content: bytes


def reply(status, body=b"", **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in {
            "Content-Type": "text/html",
            "Content-Length": len(body),
            **headers,
        }.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        (part,) = email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts()
        field = part.get_param("name", header="content-disposition")
        self.answer(field, part.get_filename(), part.get_payload(decode=True))

    def do_GET(self):
        self.answer("", "", b"")

    def answer(self, *upload):
        self.server.last_headers = self.headers
        self.server.uploads.append(Upload(self.command, self.path, *upload))
        with contextlib.suppress(OSError):  # the client may rightly hang up
            self.server.respond(self)

    def log_message(self, *_):
        pass


class FakeDredd(http.server.ThreadingHTTPServer):
    def __init__(self, respond, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond, self.uploads = respond, []
        self.stopping = threading.Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/code/course/challenge08"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()
