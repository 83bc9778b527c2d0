"""Tells a file's format from its content, since names and extensions often lie."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from loandesk.importing.column_map import ColumnMap
from loandesk.importing.delimited import delimited_grid
from loandesk.importing.encoding import find_encoding, text_opener
from loandesk.importing.grid import Grid, Opener, unreadable
from loandesk.importing.header_row import fields_named
from loandesk.importing.headers import label_of
from loandesk.importing.json_records import json_grids, looks_like_json
from loandesk.importing.limits import MAX_FILE_BYTES, MAX_ROW_CHARACTERS, MAX_WORKBOOK_BYTES, MB, too_large
from loandesk.importing.other_formats import refuse_other_binary, refuse_other_text
from loandesk.importing.row_lists import MAX_LISTED
from loandesk.importing.table import quoted
from loandesk.importing.workbook import workbook_grids

_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")


def read_grids(source: Path | BinaryIO, column_map: ColumnMap) -> tuple[list[Grid], list[str]]:
    """The file's sheets, and warnings about how it was opened."""
    opener = _opener(source)
    with opener() as stream:
        magic, size = stream.read(4), stream.seek(0, io.SEEK_END)
    is_workbook = magic == b"PK\x03\x04"
    if size > (limit := MAX_WORKBOOK_BYTES if is_workbook else MAX_FILE_BYTES):
        advice = "Save it as CSV." if is_workbook else "Split it."
        raise too_large(f"The file is larger than {limit // MB:,} MB. {advice}")
    with opener() as stream:
        refuse_other_binary(stream)
    if is_workbook:
        grids, hidden = workbook_grids(opener, size)
        names = ", ".join(quoted(label_of(name)) for name in hidden[:MAX_LISTED])
        if hidden and (not grids or (column_map.sheet or "").casefold() in map(str.casefold, hidden)):
            raise unreadable(f"Hidden sheets are not read: {names}. Unhide the one with the applicants.")
        return grids, [f"Hidden sheets were not read: {names}."] if hidden else []
    warnings = []
    # The mark is proof, and rejected rows are downloaded with it, whatever their file's map says.
    encoding = None if magic.startswith(codecs.BOM_UTF8) else column_map.encoding
    if encoding is None:
        with opener() as stream:
            encoding, guessed = find_encoding(stream)
        if guessed:
            warnings.append(
                f"The file is not UTF-8 and was read as {encoding}. If names look wrong, "
                "give its encoding in the map, such as `encoding: cp1250`."
            )
    open_text = text_opener(opener, encoding)
    with open_text() as text:
        head = text.read(MAX_ROW_CHARACTERS)
    if not head.strip():
        raise unreadable("The file is empty.")
    if len(_CONTROL.findall(head)) > len(head) / 50:
        raise unreadable("The file is not CSV, TSV, XLSX, JSON or JSON Lines.")
    refuse_other_text(head)
    if looks_like_json(head):
        return json_grids(open_text, head), warnings
    return [delimited_grid(open_text, head, lambda cells: len(fields_named(cells, column_map)))], warnings


def _opener(source: Path | BinaryIO) -> Opener:
    @contextmanager
    def from_start() -> Iterator[BinaryIO]:
        if not isinstance(source, Path):
            source.seek(0)
            yield source
            return
        try:
            if source.exists() and not source.is_file():
                raise unreadable(f"{source} is a folder or a pipe. Name a saved file.")
            stream = source.open("rb")
        except OSError as error:
            raise unreadable(f"{source} can't be read: {error.strerror}.") from None
        with stream:
            yield stream

    return from_start
