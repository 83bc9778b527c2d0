"""Identifiers and secrets."""

import hashlib
import hmac
import secrets
import threading
import time
from datetime import datetime

_lock = threading.Lock()
_last_tick = 0


def new_id() -> str:
    """32 hex digits that sort by time of creation, so that a list needs no other cursor."""
    global _last_tick
    with _lock:
        _last_tick = tick = max(_last_tick + 1, time.time_ns() // 1000)
    return f"{tick:014x}{secrets.token_hex(9)}"


def first_id_at(moment: datetime) -> str:
    """Sorts after every id made before that moment."""
    return f"{round(moment.timestamp() * 1_000_000):014x}"


def new_secret(prefix: str) -> str:
    return f"{prefix}{secrets.token_hex(24)}"


def derived_secret(prefix: str, seed: str, resource_id: str) -> str:
    """The same again for the same caller and resource, though only its hash is ever stored."""
    if not seed:
        return new_secret(prefix)
    return prefix + hmac.new(seed.encode(), resource_id.encode(), "sha256").hexdigest()[:48]


def sha256(text: str) -> str:
    """Enough for secrets too: ours are random and long, so they need no slow hash."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
