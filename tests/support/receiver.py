"""A lender's own system on loopback, which takes webhooks and keeps them."""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.support.processes import wait_until


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    status: int | None = None  # once it has been answered

    @property
    def event(self):
        return json.loads(self.body)

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    """`answer` gives a status, or a status and headers. Each runs on its own thread, and may wait."""

    def __init__(self, tls=None):
        self.received, self.answer = [], lambda received: 204
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def at(self, path, count):
        """Waits for that many."""

        def arrived():
            found = [each for each in self.received if each.path == path]
            return len(found) >= count and found

        return wait_until(arrived, f"{count} deliveries to {path}")


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers["Content-Length"])
        received = Received(self.path, dict(self.headers), self.rfile.read(length))
        if len(received.body) < length:  # its sender was killed
            return
        self.server.receiver.received.append(received)
        answer = self.server.receiver.answer(received)
        received.status, headers = answer if isinstance(answer, tuple) else (answer, {})
        with contextlib.suppress(OSError):
            self.send_response(received.status)
            for name, value in ({"Content-Length": "0"} | headers).items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


def feed_after(desk, cursor=None):
    """The events up to now, and the cursor to go on from."""
    found = []
    while (page := desk.get("/events", cursor=cursor or "", limit=500))["items"]:
        found += page["items"]
        cursor = page["next_cursor"]
    return found, page["next_cursor"]
