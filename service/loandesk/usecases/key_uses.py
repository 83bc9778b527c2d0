"""Records when each key was last used, in the background, so that no request waits for that or fails."""

import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta

from loandesk.domain.access.roles import Caller
from loandesk.domain.errors import Unavailable
from loandesk.domain.values import now
from loandesk.logs import log
from loandesk.services import Services
from loandesk.store import keys

_EVERY = timedelta(minutes=1)


class KeyUses:
    def __init__(self, services: Services) -> None:
        self._db = services.db
        self._lock = threading.Lock()
        self._quiet_until: dict[str, float] = {}
        self._unwritten: dict[str, datetime] = {}
        self._is_writing = False

    def note(self, caller: Caller) -> None:
        with self._lock:
            if not caller.has_key or time.monotonic() < self._quiet_until.get(caller.id, 0):
                return
            self._quiet_until[caller.id] = time.monotonic() + _EVERY.total_seconds()
            self._unwritten[caller.id] = now()
            if not self._is_writing:
                with suppress(RuntimeError):  # the process is short of threads; a later use will try again
                    threading.Thread(target=self._write, name="key-uses", daemon=True).start()
                    self._is_writing = True

    def _write(self) -> None:
        while use := self._take():
            key_id, moment = use
            try:
                with self._db.write() as conn:
                    keys.record_use(conn, key_id, moment, unless_since=moment - _EVERY)
            except Unavailable:
                pass  # the database has logged why
            except Exception:
                log.exception("key_use_not_recorded")

    def _take(self) -> tuple[str, datetime] | None:
        with self._lock:
            self._is_writing = bool(self._unwritten)
            return self._unwritten.popitem() if self._unwritten else None
