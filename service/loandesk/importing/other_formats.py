"""Names the formats that can't be read, so that a refusal says what the file is."""

import re
from contextlib import suppress
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from loandesk.domain.errors import Invalid
from loandesk.importing.grid import unreadable
from loandesk.importing.limits import MAX_WORKBOOK_BYTES

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_OLD_XLS = "an old XLS workbook"
_BY_START = {
    _COMPOUND_FILE: _OLD_XLS,
    **{bytes([9, version, size, 0]): _OLD_XLS for version, size in ((0, 4), (2, 6), (4, 6))},
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "compressed with gzip",
    b"PAR1": "in Parquet format",
}
_DBASE = re.compile(rb"[\x03\x30\x83\x8b].[\x01-\x0c][\x01-\x1f].{8}\0\0", re.DOTALL)
_BY_PART = {
    "xl/workbook.bin": "a binary XLSB workbook",
    "content.xml": "an OpenDocument file, such as ODS",
    "Index/Document.iwa": "an Apple Numbers document",
    "Index.zip": "an Apple Numbers document",
    "word/document.xml": "a Word document",
}
_BY_TEXT = {
    r"<(?=.{0,2000}?<(?:\w+:)?Workbook\b)(?!html|!doctype html)": "an XML Spreadsheet 2003 file",
    r"<(?=.{0,2000}?office:document)": "a flat OpenDocument file",
    r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|table|meta|style|div)\b": "a web page (HTML)",
    r"MIME-Version:": "a web page (MHTML)",
    r"<\?xml": "an XML document",
    r"ID;P[^\n]*\n(?:[A-Z]{1,2};[^\n]*\n){2}": "in SYLK format",
    r"TABLE\n0,1\n": "in DIF format",
    r"\{\\rtf": "an RTF document",
}


def _refusal(kind: str) -> Invalid:
    return unreadable(f"The file is {kind}. Open it in a spreadsheet, and save it as .xlsx or CSV.")


def refuse_other_binary(stream: BinaryIO) -> None:
    stream.seek(0)
    start = stream.read(16)
    if start.startswith(_COMPOUND_FILE) and _ENCRYPTED in stream.read(MAX_WORKBOOK_BYTES):
        raise unreadable("The workbook is protected by a password. Remove it, and save it as .xlsx.")
    for mark, kind in _BY_START.items():
        if start.startswith(mark):
            raise _refusal(kind)
    if _DBASE.match(start):
        raise _refusal("a dBASE table")
    if start.startswith(b"PK\x03\x04"):
        _refuse_other_archive(stream)


def _refuse_other_archive(stream: BinaryIO) -> None:
    # The workbook's reader reports damage.
    with suppress(BadZipFile, OSError, ValueError, RuntimeError), ZipFile(stream) as archive:
        parts = set(archive.namelist())
        for part, kind in _BY_PART.items():
            if part in parts:
                raise _refusal(kind)
        if "_rels/.rels" not in parts:
            raise unreadable(
                "The file is a ZIP archive, not a workbook. Unpack it, and import what it holds."
            )


def refuse_other_text(head: str) -> None:
    """Reporting tools often give such a file the name .xls."""
    for pattern, kind in _BY_TEXT.items():
        if re.match(pattern, head[:4000].lstrip(), re.IGNORECASE | re.DOTALL):
            raise _refusal(f"{kind}, whatever its name says")
