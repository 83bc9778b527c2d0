"""Long texts as PostgreSQL keeps them. By itself it compresses no row under 2 KB, and most steps are smaller.

The first byte names the form. Anything else is plain UTF-8, as in rows that were stored before a migration.
"""

import re
import zlib
from contextlib import suppress
from importlib.resources import files
from typing import Any

from sqlalchemy import Dialect, LargeBinary, String, TypeDecorator
from sqlalchemy.types import TypeEngine

_DEFLATED, _HEXADECIMAL = b"\x01", b"\x02"
# Stored rows can't be read without it, so it must never change. Another would need another first byte.
_DICTIONARY = files(__package__).joinpath("packing_dictionary_1.txt").read_bytes()
_WINDOW_BITS, _MEMORY_LEVEL = 13, 5  # small, since setting up takes longer than compressing
_IS_HEXADECIMAL = re.compile(r"(?:[0-9a-f]{2})+").fullmatch


def pack(text: str) -> bytes:
    if not text:
        return b""  # the triggers know an erased step by this
    if _IS_HEXADECIMAL(text):
        return _HEXADECIMAL + bytes.fromhex(text)
    deflating = zlib.compressobj(wbits=-_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_DICTIONARY)
    return _DEFLATED + deflating.compress(text.encode()) + deflating.flush()


def unpack(stored: bytes) -> str:
    """A damaged value gives a text that matches no hash. An audit names its step, and an erasure goes on."""
    form, rest = stored[:1], stored[1:]
    if form == _HEXADECIMAL:
        return rest.hex()
    if form == _DEFLATED:
        inflating = zlib.decompressobj(-_WINDOW_BITS, _DICTIONARY)
        with suppress(zlib.error):
            text = inflating.decompress(rest)
            if inflating.eof and not inflating.unused_data:
                stored = text
    return stored.decode(errors="replace")


class Packed(TypeDecorator[str]):
    """A text that no query looks into. SQLite keeps it as it is."""

    impl = String
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return LargeBinary() if dialect.name == "postgresql" else String()

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | bytes | None:
        return pack(value) if value is not None and dialect.name == "postgresql" else value

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return unpack(value) if value is not None and dialect.name == "postgresql" else value
