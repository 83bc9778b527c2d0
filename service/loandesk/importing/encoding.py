"""Finds a text file's encoding, and opens it as text."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import BinaryIO, TextIO

from charset_normalizer import from_bytes

from loandesk.importing.grid import Opener, unreadable
from loandesk.importing.limits import MB

TextOpener = Callable[[], AbstractContextManager[TextIO]]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_SCRIPTS = ["cp1251", "cp932", "gb18030", "cp949", "big5", "cp1253", "cp1255", "cp1256", "cp874"]
_USUAL_IN_LATIN = frozenset("áàâäãåæçéèêëíìîïñóòôöõøúùûüßÁÉÇÖÜÄÅØłąęśżźćńřšžčěůŁ€£¥‘’“”–—…°\xa0")
_CAPITAL_IN_A_WORD = re.compile("[a-z][À-ÖØ-Þ]")
_SAMPLE_BYTES = 64 * 1024


def find_encoding(stream: BinaryIO) -> tuple[str, bool]:
    """The encoding, and whether it is only a guess."""
    head = stream.read(4096)
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, False
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 4 * min(even, odd):
        return ("utf-16-be" if even > odd else "utf-16-le"), False
    stream.seek(0)
    sample = _lines_beyond_ascii(stream)
    as_utf8 = sample.decode("utf-8", "ignore")
    stray_bytes = len(sample) - len(as_utf8.encode())
    if stray_bytes <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        return "utf-8", False  # a few stray bytes cost only their own rows
    return _guess(sample), True


def _lines_beyond_ascii(stream: BinaryIO) -> bytes:
    sample = b""
    while len(sample) < _SAMPLE_BYTES and (block := stream.read(MB) + stream.readline(MB)):
        if not block.isascii():
            sample += b"\n".join(line for line in block.splitlines() if not line.isascii()) + b"\n"
    return sample


def _guess(sample: bytes) -> str:
    # Detectors misjudge a few accented names among figures, so they get only text in other scripts.
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if sum(len(run) for run in runs if len(run) > 2) > sum(map(len, runs)) / 2:
        words = b" ".join(re.findall(rb"[\x80-\xff][\x40-\x7b\x80-\xff ]*", sample))
        if best := from_bytes(words, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    return max(_LATIN, key=lambda name: _likelihood(sample.decode(name, "ignore")))


def _likelihood(text: str) -> int:
    return sum(map(_USUAL_IN_LATIN.__contains__, text)) - len(_CAPITAL_IN_A_WORD.findall(text))


def text_opener(opener: Opener, encoding: str) -> TextOpener:
    @contextmanager
    def open_text() -> Iterator[TextIO]:
        with opener() as stream:
            codec = "utf-8-sig" if encoding == "utf-8" else encoding
            text = io.TextIOWrapper(stream, codec, errors="surrogateescape", newline=None)
            try:
                yield text
            except UnicodeError:
                raise unreadable(f"The file is not valid {encoding} text. Save it again as UTF-8.") from None
            finally:
                if not stream.closed:
                    text.detach()  # the stream may be the caller's

    return open_text
