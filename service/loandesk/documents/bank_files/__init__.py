"""Reads OFX, CAMT.053, MT940 and a bank's CSV export, by code alone."""

import io

from loandesk.documents.bank_files.daily import fewer_statements
from loandesk.documents.bank_files.refusals import check_count
from loandesk.domain.documents.statements import Statement
from loandesk.importing.encoding import find_encoding

_HEAD = 64 * 1024
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff")


def read_bank_file(content: bytes) -> list[Statement] | None:
    """None if it is no bank file. Raises Unreadable for one that can't be read exactly."""
    # A worker only hands this function to a child process, so it need not load the parsers.
    from loandesk.documents.bank_files import camt, csv_export, ofx, swift

    if content.startswith(_NOT_TEXT):
        return None
    encoding, _ = find_encoding(io.BytesIO(content))
    text = content.decode(encoding, "replace").lstrip("\ufeff").rstrip("\x00\x1a")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    head = text[:_HEAD]
    if ofx.is_ofx(head):
        statements = ofx.read(text)
    elif camt.is_camt(head):
        statements = camt.read(text)
    elif swift.is_mt940(head):
        statements = swift.read(text)
    elif not (statements := csv_export.read(text, head)):
        return None
    check_count(sum(len(each.transactions) for each in statements))
    return fewer_statements(statements)
