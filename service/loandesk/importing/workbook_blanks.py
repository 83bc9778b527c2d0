"""Drops a sheet's empty rows and cells before they are parsed, which would cost ten times as much.

Formatting a whole column can leave a million of them below the last applicant.
"""

import re
from collections.abc import Iterable, Iterator

_PREFIX = rb"(?:\w{1,8}:|)"
_ATTRIBUTES = rb"(?: [^>]{0,400}+|/|)"


def _empty(name: bytes, content: bytes) -> bytes:
    closing = rb"%s</%s%s>" % (content, _PREFIX, name)
    return rb"<%s%s%s(?:(?<=/)>|(?<!/)>\s*+%s)\s*+" % (_PREFIX, name, _ATTRIBUTES, closing)


def _before_a_numbered(name: bytes) -> bytes:
    """One with no number of its own is placed by counting those before it, which must therefore stay."""
    return rb'(?=<%s%s(?: r="| [^>]{0,400}? r="))' % (_PREFIX, name)


_CELL = _empty(b"c", b"")
_SPARE_ROW = re.compile(_empty(b"row", rb"(?:%s)*" % _CELL) + _before_a_numbered(b"row"))
_SPARE_CELL = re.compile(_CELL + _before_a_numbered(b"c"))
_DECLARATION = re.compile(rb"\A(?:\xef\xbb\xbf)?<\?xml[^>]*\?>")
_QUOTING = re.compile(rb"<[!?]")


def without_blanks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The few that straddle two blocks stay."""
    rest, last = iter(blocks), b""
    for block in rest:
        if _QUOTING.search(last + block if last else _DECLARATION.sub(b"", block)):
            # From a comment or a CDATA section on, what looks like a row may be text.
            yield block
            yield from rest
            return
        yield _SPARE_CELL.sub(b"", _SPARE_ROW.sub(b"", block))
        last = block[-1:]
