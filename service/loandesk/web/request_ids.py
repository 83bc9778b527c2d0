"""X-Request-ID: the caller's, if it is safe to log and to send back, or else one of our own."""

import os
import re

from starlette.types import Scope

HEADER = b"x-request-id"
_SANE = re.compile(rb"[A-Za-z0-9._:+/=@-]{1,128}")


def request_id_of(scope: Scope) -> str:
    given = first_header(scope, HEADER)
    return given.decode() if given and _SANE.fullmatch(given) else os.urandom(16).hex()


def first_header(scope: Scope, wanted: bytes) -> bytes:
    headers: list[tuple[bytes, bytes]] = scope["headers"]
    for name, value in headers:
        if name == wanted:
            return value.strip()
    return b""
