"""A workbook is read as it is shown: number formats, merged and hidden cells, and headers of two rows."""

import io
import zipfile

import openpyxl
import pytest

from loandesk.domain.errors import Invalid
from tests.support.import_files import opened, read, records, workbook

PERSONAL = ["loan_type=personal"]


def laid_out(*sheets, merged=(), change=lambda sheet: None):
    book = openpyxl.load_workbook(io.BytesIO(workbook(*sheets)))
    for span in merged:
        book.active.merge_cells(span)
    change(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def one_cell(header, cell):
    return workbook([[header], [cell]] if "Amount" in header else [["Amount", header], [9000, cell]])


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Employment length", (6, '0 "months"'), "stable_income_years", 0.5),
        ("Employment length", (18, r"General\ \m\o\s"), "stable_income_years", 1.5),
        ("Employment length", (1, '[=1]0" year";0" months"'), "stable_income_years", 1),
        ("Employment length", (6, '[=1]0" year";0" months"'), "stable_income_years", 0.5),
        ("Employment length", (6, '0"m"'), "stable_income_years", 0.5),
        ("Monthly debt", (500, '0"/m"'), "monthly_debt", 500),
        ("Amount", (9000, "#,##0 [$L-418]"), "requested_amount", 9000),
        ("Term", (5, '0" yrs"'), "term_months", 60),
        ("Amount", (650, '#,##0"K"'), "requested_amount", 650_000),
        ("Amount", (650_000, '#,##0,"K"'), "requested_amount", 650_000),
        ("Amount ($000)", (650_000, "#,##0,"), "requested_amount", 650_000),
        ("Amount", (1500, '0.0,"M"'), "requested_amount", 1_500_000),
        ("Amount", (1.5, '"€"0.0" Mio."'), "requested_amount", 1_500_000),
        ("Amount", (2_500_000, '[>=1000000]0.0,,"M";[>=1000]0,"K";0'), "requested_amount", 2_500_000),
        ("Amount", (900, '[>=1000000]0.0,,"M";[>=1000]0,"K";0'), "requested_amount", 900),
        ("Amount", (45, '[$₹-4009] 0.00" lakh"'), "requested_amount", 4_500_000),
        ("Amount", (4_500_000, r'0\.00,"L"'), "requested_amount", 4_500_000),
        ("Amount", (4_500_000, r"[>=100000]##\,##\,##0;##,##0"), "requested_amount", 4_500_000),
        (
            "Amount",
            (9000, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)'),
            "requested_amount",
            9000,
        ),
        ("Annual income", (5000, '"$"#,##0"/mo"'), "annual_income", 60_000),
        ("DTI", (25, '0"%"'), "debt_to_income_ratio", 25),
        ("Rate", (0.089, '0.0%" p.a."'), "interest_rate", 8.9),
        ("id", (12, '"LN-"0'), "applicant_id", "12"),
    ],
)
def test_the_words_of_a_number_format_count(header, cell, field, value):
    content = one_cell(header, cell)

    assert records(content, settings=PERSONAL)[0][field] == value
    assert not opened(content, settings=PERSONAL).report.warnings


@pytest.mark.parametrize(("code", "word"), [('0" weeks"', "weeks"), ('0"K"', "k"), ('[>5]"long";0', "long")])
def test_a_word_in_a_format_that_is_not_understood_is_named(code, word):
    [warning] = opened(one_cell("Employment length", (8, code)), settings=PERSONAL).report.warnings

    assert f'shows "{word}"' in warning


@pytest.mark.parametrize("code", ['"K"#,##0', '0.00" Cr"'])
def test_a_currency_or_a_ledgers_mark_is_not_taken_for_a_size(code):
    content = one_cell("Amount", (9000, code))

    assert records(content, settings=PERSONAL)[0]["requested_amount"] == 9000
    assert "not understood" in opened(content, settings=PERSONAL).report.warnings[0]


def test_a_merged_value_is_on_each_of_its_rows_and_a_tall_row_is_one_applicant():
    rows = [["id", "amount", "score"], ["A", 5000, 720], ["B", 6000], ["C", 7000, 650], [], ["D", 8000]]
    content = laid_out(rows, merged=["C2:C3", "A4:A5", "B4:B5", "C4:C5", "B6:C6"])

    assert [each.get("credit_score") for each in records(content, settings=PERSONAL)] == [720, 720, 650, None]
    down, across = opened(content, settings=PERSONAL).report.warnings
    assert down.endswith("from rows 2, 4.")
    assert across.endswith("row 6.")


def test_what_is_hidden_gets_a_warning():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
        sheet.parent["Sheet2"].sheet_state = "hidden"

    rows = [["amount", "score"], [5000, 700], [6000, 710]]
    content = laid_out(rows, rows, change=hide)

    sheets, hidden_rows, columns = opened(content, settings=PERSONAL).report.warnings
    assert ('"Sheet2"' in sheets, "row 3" in hidden_rows, '"score"' in columns) == (True, True, True)
    assert len(records(content, settings=PERSONAL)) == 2
    with pytest.raises(Invalid, match="Unhide"):
        opened(content, "sheet: Sheet2", PERSONAL)


GROUPS = [None, None, "Co-applicant", None, "Applicant details", None]
HEADERS = ["id", "Loan Amount", "Income", "Score", "Income", "Score"]
FIGURES = ["W1", 9000, 21000, 610, 64000, 745]
LOW_START = [[*HEADERS[:2], *GROUPS[2:]], [None, None, *HEADERS[2:]], FIGURES]


def as_csv(rows):
    return "\n".join(",".join(str(cell or "") for cell in row) for row in rows)


@pytest.mark.parametrize(
    "content",
    [
        laid_out([GROUPS, HEADERS, FIGURES], merged=["C1:D1", "E1:F1"]),
        laid_out(LOW_START, merged=["A1:A2", "B1:B2", "C1:D1", "E1:F1"]),
        laid_out([GROUPS[:3], HEADERS, FIGURES], merged=["C1:D1"]),
        workbook([["Loans"], GROUPS, HEADERS, FIGURES]),
        as_csv([GROUPS, HEADERS, FIGURES]),
        as_csv(LOW_START),
        as_csv([[*GROUPS[:3], "Co-applicant", "Applicant", "Applicant"], HEADERS, FIGURES]),
    ],
    ids=range(7),
)
def test_a_header_of_two_rows_says_whose_figures_are_whose(content):
    [record] = records(content, settings=PERSONAL)

    assert (record["applicant_id"], record["credit_score"], record["annual_income"]) == ("W1", 745, 64000)
    assert record["co_borrowers"] == [{"credit_score": 610, "annual_income": 21000}]


def test_the_applicants_own_score_is_asked_about_when_only_the_co_applicants_is_known():
    content = as_csv([GROUPS, [*HEADERS[:5], "Bureau"], FIGURES])

    assert records(content, settings=PERSONAL)[0]["credit_score"] == 745
    assert '"Bureau" holds scores' in opened(content, settings=PERSONAL).report.warnings[0]
    with pytest.raises(Invalid, match='`annual_income: "Earnings"`'):
        opened(as_csv([GROUPS, [*HEADERS[:4], "Earnings", "Score"], FIGURES]), settings=PERSONAL)


def test_a_map_that_was_written_for_the_lower_row_alone_still_reads():
    column_map = 'columns: {annual_income: "Income (column 5)", credit_score: "Score (column 6)"}'

    [record] = records(as_csv([GROUPS, HEADERS, FIGURES]), column_map, PERSONAL)

    assert (record["credit_score"], record["annual_income"]) == (745, 64000)


def test_a_guarantors_figures_are_not_the_applicants_and_a_unit_above_a_header_counts():
    content = ",Monthly,Guarantor\namount,Income,Score\n9000,5000,610"

    [record] = records(content, settings=PERSONAL)

    assert (record["annual_income"], record.get("credit_score")) == (60000, None)


@pytest.mark.parametrize("header", ["id", "Customer id"])
def test_a_long_id_that_a_spreadsheet_rounded_is_rejected_as_such(header):
    rounded = [[header, "amount"], [4100230000000010, 9000]]

    for content in (workbook(rounded), f"{header},amount\n4.10023E+15,9000"):
        _, [bad] = read(
            content, f"columns: {{applicant_id: {{column: {header}, replace_with: _}}}}", PERSONAL
        )
        assert "rounded by a spreadsheet" in bad.detail
        assert read(content, settings=PERSONAL)[1] == [bad]
    assert len(records(workbook([*rounded, [4100230000000011, 9000]]), settings=PERSONAL)) == 2


def archive(*parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as file:
        for part in parts:
            file.writestr(part, "")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old XLS"),
        (b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
        (archive("mimetype", "content.xml"), "ODS"),
        (archive("_rels/.rels", "xl/workbook.bin"), "XLSB"),
        (archive("Index/Document.iwa"), "Numbers"),
        ("\n<TABLE><tr><td>amount</td></tr>", "HTML"),
        ('<?xml version="1.0"?>\n<Workbook xmlns="urn:x">'.encode("utf-16"), "XML Spreadsheet"),
    ],
    ids=range(7),
)
def test_another_kind_of_spreadsheet_is_refused_by_name(content, cause):
    with pytest.raises(Invalid, match=rf"{cause}.* save it as \.xlsx"):
        opened(content)
