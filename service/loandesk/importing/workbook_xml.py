"""Streams the XML parts of a workbook within fixed bounds of memory and work."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from loandesk.importing.grid import Opener, unreadable
from loandesk.importing.limits import MAX_PARTS, MAX_ROW_CHARACTERS, MAX_UNPACKED_BYTES, MB, too_large
from loandesk.importing.workbook_allowance import Allowance
from loandesk.importing.workbook_blanks import without_blanks

Element = tuple[str, dict[str, str], str, str]  # name, attributes, text, the parent's name

_MAX_DEPTH = 50
_DAMAGE = (BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError)
_MALFORMED = (LookupError, StopIteration, ValueError, RuntimeError)


class Archive(NamedTuple):
    parts: ZipFile
    allowance: Allowance


@contextmanager
def open_archive(opener: Opener, allowance: Allowance) -> Iterator[Archive]:
    with opener() as stream:
        try:
            with ZipFile(stream) as archive:
                # zipfile never unpacks more than a part declares.
                if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise too_large(
                        f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MB} MB. Save it as CSV."
                    )
                if len(archive.infolist()) > MAX_PARTS:
                    raise too_large(f"The workbook has more than {MAX_PARTS:,} parts. Save it as CSV.")
                yield Archive(archive, allowance)
        except (*_DAMAGE, *_MALFORMED):
            raise unreadable(
                "The file is not an XLSX workbook, or it is damaged. Save it as XLSX or CSV."
            ) from None


def elements(archive: Archive, part: str, wanted: frozenset[str]) -> Iterator[Element]:
    """The wanted elements, each as it ends, without namespace prefixes. Most empty cells are left out."""
    ended: list[Element] = []
    open_elements: list[tuple[str, dict[str, str]]] = [("", {})]
    text = ""

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal text
        text = ""
        open_elements.append((name.rpartition(":")[2] if ":" in name else name, attributes))

    def end(_: str) -> None:
        name, attributes = open_elements.pop()
        if name in wanted:
            ended.append((name, attributes, text, open_elements[-1][0]))

    def characters(more: str) -> None:
        nonlocal text
        text += more

    def refuse_entities(*_: object) -> None:
        raise ValueError("a workbook has no document type")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, refuse_entities
    count = size = 0
    with archive.parts.open(part) as stream:
        for block in without_blanks(iter(partial(stream.read, 64 * 1024), b"")):
            count, size = count + block.count(b"<") - block.count(b"</"), size + len(block)
            archive.allowance.reach(part, count, size)
            parser.Parse(block)
            unfinished = max(len(text), size - parser.CurrentByteIndex)
            if unfinished > MAX_ROW_CHARACTERS or len(open_elements) > _MAX_DEPTH:
                raise too_large("The workbook holds a cell that is too long, or is nested too deeply.")
            yield from ended
            ended.clear()
        parser.Parse(b"", True)
        yield from ended
