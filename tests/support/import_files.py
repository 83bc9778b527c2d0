"""Small files of applicants, made in memory."""

import io

import openpyxl

from loandesk.importing.applicants import Rejection, Row, open_applicants
from loandesk.importing.column_map import parse_map


def opened(content, column_map=None, settings=(), policies=()):
    data = content.encode() if isinstance(content, str) else content
    return open_applicants(io.BytesIO(data), parse_map(column_map, settings), policies=policies)


def read(content, column_map=None, settings=(), policies=()):
    """The records, and the rejections."""
    file = opened(content, column_map, settings, policies)
    items = list(file.rows())
    assert len(items) == file.row_count
    good = [item.applicant.record() for item in items if isinstance(item, Row)]
    return good, [item for item in items if isinstance(item, Rejection)]


def records(content, column_map=None, settings=(), policies=()):
    """Of a file in which every row must be good."""
    good, rejected = read(content, column_map, settings, policies)
    assert not rejected
    return good


def with_column(header, *cells):
    """A file whose other columns are beyond doubt."""
    own = "amount" in header.lower()
    lines = [f"id\tloan_type\t{'' if own else 'requested_amount'}\t{header}"]
    lines += [f"A{number}\thome\t{'' if own else 20000}\t{cell}" for number, cell in enumerate(cells)]
    return "\n".join(lines)


def workbook(*sheets):
    """Each sheet is a list of rows. A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(row, column, value).number_format = number_format
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
