"""Files past the stated limits are refused, and exported text stays text."""

import csv
import io
import zipfile

import pytest

from loandesk.domain.errors import Invalid, TooLarge
from loandesk.importing import limits
from loandesk.importing.applicants import open_applicants
from loandesk.importing.export import csv_chunks
from tests.support.import_files import opened, records, workbook

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["type", "amount"], ["home", 9000]]


def repacked(part, change=lambda xml: xml, declared_size=None):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(ROWS))) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
        if declared_size:
            new.getinfo(part).file_size = declared_size
    return saved.getvalue()


@pytest.mark.parametrize(
    ("start", "limit", "stated"),
    [(b"type", limits.MAX_FILE_BYTES, "1,024 MB"), (b"PK\x03\x04", limits.MAX_WORKBOOK_BYTES, "50 MB")],
)
def test_a_file_past_its_size_is_refused_unread(tmp_path, start, limit, stated):
    with (path := tmp_path / "large").open("wb") as file:
        file.write(start)
        file.truncate(limit + 1)  # sparse, so it takes no room

    with pytest.raises(TooLarge, match=stated):
        open_applicants(path)


TOO_LARGE = {
    "unpacks to more than 250 MB": lambda: repacked(SHEET, declared_size=limits.MAX_UNPACKED_BYTES + 1),
    "unpack to more than 50 MB": lambda: repacked(
        "xl/styles.xml", declared_size=limits.MAX_HELD_PART_BYTES + 1
    ),
    "nested too deeply": lambda: repacked(SHEET, lambda xml: b"<a>" * 50_000),
    "more than 1,000 columns": lambda: "type,amount," + ",".join(f"c{n}" for n in range(limits.MAX_COLUMNS)),
    "Row 2 is longer": lambda: "type,amount\n" + "x," * limits.MAX_ROW_CHARACTERS,
    "Row 1 is longer": lambda: '[{"notes": "' + "x" * 4 * limits.MAX_ROW_CHARACTERS + '"}]',
}


@pytest.mark.parametrize("stated", TOO_LARGE)
def test_a_refusal_states_the_limit(stated):
    with pytest.raises(TooLarge, match=stated):
        opened(TOO_LARGE[stated]())


def test_too_many_rows_are_refused_before_any_is_given(monkeypatch):
    monkeypatch.setattr("loandesk.importing.body.MAX_ROWS", 3)

    assert len(records("type,amount\n" + "home,9000\n" * 3)) == 3
    with pytest.raises(TooLarge, match="more than 3 rows"):
        opened("type,amount\n" + "home,9000\n" * 4)


def test_a_map_past_its_size_is_refused():
    with pytest.raises(TooLarge, match="64 KB"):
        opened("type,amount", "#" * (limits.MAX_MAP_BYTES + 1))


def test_a_workbook_cannot_declare_entities():
    with pytest.raises(Invalid, match="damaged"):
        opened(
            repacked(SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml[xml.index(b"<worksheet") :])
        )


def test_a_cell_in_the_far_corner_of_a_sheet_costs_nothing():
    corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'

    file = opened(repacked(SHEET, lambda xml: xml.replace(b"</sheetData>", corner)))

    assert file.row_count == 1


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((f"{sign}SUM(A1)", f"'{sign}SUM(A1)") for sign in "=+-@＝"),
        ("  =1+1", "'  =1+1"),
        ("\r=1+1", "' =1+1"),
        ("\t=1+1", "\t'=1+1"),
        ("x;=1+1", "x;'=1+1"),
        ("x\n=1+1", "x\n'=1+1"),
        ('José, "Pepe" a=b', 'José, "Pepe" a=b'),
        (-1, "-1"),
        (None, ""),
    ],
)
def test_exported_text_cannot_become_a_formula(cell, written):
    text = b"".join(csv_chunks(["id", "name"], [["A", cell]])).decode("utf-8-sig")

    assert list(csv.reader(io.StringIO(text))) == [["id", "name"], ["A", written]]
