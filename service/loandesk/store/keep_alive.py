"""Tells PostgreSQL a slow process from a frozen one.

The server ends a transaction that it hears nothing from, so that a frozen process can't keep its row locks.
Python may take as long between two statements, on a busy host. A thread speaks for it meanwhile.
"""

import threading
import time
from contextlib import suppress
from typing import Any

IDLE_LIMIT = "idle_in_transaction_session_timeout = '5s'"
_EVERY_S = 1.0
_LONGEST_S = 120  # after this, the thread that holds the transaction counts as hung


class KeepAlive:
    def __init__(self) -> None:
        self._began_at: dict[Any, float] = {}  # by psycopg's connection
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="keep-alive", daemon=True).start()

    def keep(self, connection: Any) -> None:
        self._began_at[connection] = time.monotonic()

    def release(self, connection: Any) -> None:
        self._began_at.pop(connection, None)

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.wait(_EVERY_S):
            for connection, began_at in self._began_at.copy().items():
                if _EVERY_S < time.monotonic() - began_at < _LONGEST_S:
                    _ping(connection)


def _ping(connection: Any) -> None:
    from psycopg import Error, pq  # SQLite's users are spared the import

    # Waiting for a connection that runs a statement would neglect the one whose lock it may be waiting for.
    if not connection.lock.acquire(blocking=False):
        return
    try:
        with suppress(Error):  # its own thread will find the connection lost
            is_idle = connection.pgconn.transaction_status == pq.TransactionStatus.INTRANS
            if is_idle and connection.pgconn.exec_(b"").status != pq.ExecStatus.EMPTY_QUERY:
                connection.close()  # or the COMMIT of an aborted transaction would seem to succeed
    finally:
        connection.lock.release()
