"""Runs the web application on a socket, with the worker inside it when there is no broker."""

import signal
import socket
import threading
from types import FrameType

import uvicorn

from loandesk.app import create_app
from loandesk.cli.loading import hidden, kept_for_ever
from loandesk.domain.errors import Invalid
from loandesk.services import Services
from loandesk.web.state import WebState

_GRACE_S = 10


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Invalid("cannot_listen", f"Can't listen on {host} port {port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(uvicorn.Server):
    def __init__(self, services: Services) -> None:
        self._state = WebState.around(services)
        self._stopping = threading.Event()
        config = uvicorn.Config(
            create_app(self._state),
            log_config=None,
            access_log=False,  # paths hold applicants' ids
            server_header=False,
            ws="none",  # no route takes a WebSocket, so its library need not be loaded
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_S,
        )
        super().__init__(config)

    def run_on(self, listener: socket.socket) -> None:
        services = self._state.services
        if services.settings.broker_url:
            return self.run([listener])
        with kept_for_ever(), hidden("rich"):  # httpx would load it for a command of its own
            from loandesk_worker.worker import embedded_worker

        with embedded_worker(services, self._stopping):
            return self.run([listener])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's own, it doesn't raise the signal again, which would cut the worker short."""
        self._state.watchers.closing = self.should_exit = True
        self._stopping.set()
        signal.signal(sig, signal.SIG_DFL)
