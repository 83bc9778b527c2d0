"""Blank rows cost little, and a small file that would cost much is refused early."""

import io
import sys
import unicodedata
import zipfile

import pytest

from loandesk.domain.errors import TooLarge
from loandesk.importing.export import inert
from tests.benchmarks.reading_growth import (
    FORMATTED_ROW,
    ROWS,
    STYLED_CELLS,
    numbered,
    workbook_ending_in,
)
from tests.support.import_files import opened, read, records, workbook

BLANKS = 20_000
LAST_ROW = b'<row r="30000"><c r="A30000" t="str"><v>home</v></c><c r="B30000" t="str"><v>x</v></c></row>'


def calls_to_read(content):
    calls = []
    sys.setprofile(lambda _, event, __: event == "call" and calls.append(event))
    try:
        read(content)
    finally:
        sys.setprofile(None)
    return len(calls)


def with_parts(content, change):
    """`change` is given the parts by name, and gives those to add or replace."""
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        parts = {name: old.read(name) for name in old.namelist()}
        for name, xml in (parts | change(parts)).items():
            new.writestr(name, xml)
    return saved.getvalue()


def with_shared_texts(texts, rows=b""):
    links = "xl/_rels/workbook.xml.rels"
    link = b'<Relationship Id="texts" Type="x/sharedStrings" Target="texts.xml"/></Relationships>'
    return with_parts(
        workbook_ending_in(rows),
        lambda parts: {
            "xl/texts.xml": b"<sst>%s</sst>" % texts,
            links: parts[links].replace(b"</Relationships>", link),
        },
    )


@pytest.mark.parametrize(
    "row",
    [
        FORMATTED_ROW,
        STYLED_CELLS,
        b'<row customHeight="1" r="#">\n <c s="1" r="A#"></c>\n</row>\n',
        b'<x:row r="#"><x:c r="A#" s="1" /></x:row>',
    ],
)
def test_formatted_blank_rows_are_passed_over_unparsed(row):
    content = workbook_ending_in(numbered(row, BLANKS) + LAST_ROW)

    good, rejected = read(content)

    assert good == records(workbook(ROWS))
    assert [one.row for one in rejected] == [30_000]
    assert calls_to_read(content) < BLANKS / 2


def test_only_blanks_that_place_nothing_are_passed_over():
    unnumbered = b'<row r="20003"/><row><c r="A20004"/><c t="str"><v>x</v></c></row>'
    quoted = b'<c t="inlineStr"><is><t><![CDATA[<c r="A1"/><c r="B1"/>]]></t></is></c><c><v>5000</v></c>'
    content = workbook_ending_in(
        numbered(FORMATTED_ROW, BLANKS - 1) + unnumbered + b" " * 70_000 + b"<row>%s</row>" % quoted
    )

    good, rejected = read(content)

    assert [one.row for one in rejected] == [20_004]
    assert good[-1]["loan_type"] == '<c r="A1"/><c r="B1"/>'
    assert calls_to_read(content) < BLANKS / 2


@pytest.mark.parametrize("blank", ["\n", ",\r\n", " , \n"])
def test_blank_lines_are_passed_over_in_bulk_and_still_counted(blank):
    many = blank * 200_000
    content = f'type,amount,notes\nhome,9000,\n{many}auto,7000,"a\n\nb"\n\nhome,x,y\n{many}'

    good, rejected = read(content)

    assert [record.get("notes") for record in good] == [None, "a\n\nb"]
    assert [one.row for one in rejected] == [200_005]
    assert calls_to_read(f"type,amount\nhome,9000\n{many}") < 100_000


COSTLY = {
    "blank rows": lambda: workbook_ending_in(b"<row/>" * 50_000),
    "blank cells": lambda: workbook_ending_in(b"<row>%s</row>" % (b"<c/>" * 50_000)),
    "far-away cells": lambda: workbook_ending_in(b'<row><c r="XFD1" t="str"><v> </v></c></row>' * 4_000),
    "long attributes": lambda: workbook_ending_in(b'<a b="%s"/>' % (b"x" * 50_000) * 200),
    "empty shared texts": lambda: with_shared_texts(b"<si/>" * 50_000),
    "one long text in every row": lambda: with_shared_texts(
        b"<si><t>%s</t></si>" % (b" " * 50_000), b'<row><c t="s"><v>0</v></c></row>' * 100
    ),
    "many sheets that are each within it": lambda: with_parts(
        workbook(ROWS, *[[["x"]]] * 9),
        lambda parts: {
            name: xml.replace(b"<sheetData>", b"<sheetData>" + b"<a/>" * 10_000)
            for name, xml in parts.items()
        },
    ),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_a_workbook_may_unpack_only_in_proportion_to_its_size(monkeypatch, kind):
    monkeypatch.setattr("loandesk.importing.workbook_allowance.BASE_ENTRIES", 0)
    monkeypatch.setattr("loandesk.importing.workbook_allowance.ENTRIES_A_BYTE", 5)
    content = COSTLY[kind]()

    with pytest.raises(TooLarge, match=f"more than {5 * len(content):,} rows, cells and other entries"):
        opened(content)


def test_a_small_workbook_of_a_million_bare_rows_is_refused_at_the_stated_limit():
    content = workbook_ending_in(b"<row/>" * 1_000_000)

    with pytest.raises(TooLarge, match=f"more than {200_000 + 10 * len(content):,} rows"):
        opened(content)


def test_sheets_cannot_share_a_part():
    links = "xl/_rels/workbook.xml.rels"
    content = with_parts(
        workbook(ROWS, [["x"]]),
        lambda parts: {links: parts[links].replace(b"sheet2.xml", b"sheet1.xml")},
    )

    with pytest.raises(TooLarge, match="repeats one"):
        opened(content)


def test_a_workbook_of_too_many_parts_is_refused():
    with pytest.raises(TooLarge, match="10,000 parts"):
        opened(with_parts(workbook(ROWS), lambda _: {str(number): b"" for number in range(10_000)}))


def test_blank_json_lines_count_as_rows(monkeypatch):
    monkeypatch.setattr("loandesk.importing.json_records.MAX_ROWS", 10)

    with pytest.raises(TooLarge, match="more than 10 rows"):
        opened('{"type": "home", "amount": 9000}\n' * 2 + "\n" * 9)


def test_endless_blank_lines_are_refused():
    with pytest.raises(TooLarge, match=r"5,000,000 rows.*empty rows"):
        opened("type,amount\nhome,9000\n" + "\n" * 5_100_000)


def test_a_cell_with_a_long_run_of_marks_is_sorted_in_short_pieces(monkeypatch):
    normalize, lengths, marks = unicodedata.normalize, [], "\u0301\u0316" * 1000
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )

    records(f"type,amount,notes\nhome,9000,{marks}")
    inert(marks)

    assert max(lengths) <= 200  # a header's length
