"""A map can be made by choosing: the outline of a file, the map's options, and the rejected rows."""

import csv
import io
import re
from decimal import Decimal

import pytest

from loandesk.domain.errors import Invalid
from loandesk.importing.applicants import Rejection
from loandesk.importing.column_map import ColumnMap, Entry, parse_map
from loandesk.importing.headers import label_of
from loandesk.importing.map_writer import map_text
from loandesk.importing.outline import outline
from loandesk.importing.rejected_rows import rejected_csv
from tests.support.import_files import opened, read, records, with_column, workbook

PERSONAL = ["loan_type=personal"]
NO_HEADER = "900001|R|6.5|150000|360|742|OH\n900002|C|6.25|210000|360|688|ID\n900003|R|7|99000|180|801|WA\n"


def outlined(content, column_map=None):
    data = content.encode() if isinstance(content, str) else content
    return outline(io.BytesIO(data), parse_map(column_map))


def download(file, rejections=None):
    rejections = rejections or [item for item in file.rows() if isinstance(item, Rejection)]
    return b"".join(rejected_csv(file, rejections)).decode("utf-8-sig")


@pytest.mark.parametrize(
    "text",
    ["null", "<<", "~", "a: b # c", '"x" \\ `y`', "“curly”", "₹ 😀", "a \x01 b", "x" * 99 + " y", "010"],
)
def test_a_written_map_reads_back_the_same(text):
    label = label_of(text)
    column_map = ColumnMap(
        {
            "loan_type": Entry((label,), values={label: label, "a\xa0b": ""}, no_value=(label,)),
            "applicant_id": Entry((label,), replace_with="-"),
            "credit_score": Entry((label, "To"), Decimal("1E+3"), decimal="comma"),
            "age": Entry(()),
        },
        {"purpose": f"a {label}"},
        label,
        "cp1250",
        (label, "1111"),
        "none",
    )

    assert map_text(column_map).startswith("format: 1\n")
    assert parse_map(map_text(column_map)) == column_map


def test_codes_and_no_value_words_are_read_as_the_map_says():
    column_map = """
no_value: [Withheld, "1111"]
columns:
  loan_type: {column: kind, values: {1: home, 2: auto}}
  credit_score: {column: score, values: {good: 700-749}, no_value: [8888]}
"""
    content = "id,kind,amount,score,dti\n1111,1.0,9000,GOOD,1111\nB,2,9000,8888,withheld\nC,boat,9000,650,30"

    found = [
        [each.get(field) for field in ("applicant_id", "loan_type", "credit_score", "debt_to_income_ratio")]
        for each in records(content, column_map)
    ]

    assert found == [["1111", "home", "700-749", None], ["B", "auto", None, None], ["C", "boat", 650, 30]]


def test_a_file_without_a_header_says_so_and_is_mapped_by_position():
    with pytest.raises(Invalid, match=r"No header row.*`header_row: none`") as stopped:
        opened(NO_HEADER, settings=PERSONAL)

    assert not re.search("9000|742|OH", stopped.value.detail)
    found = records(NO_HEADER, "header_row: none\ncolumns: {requested_amount: column 4}", PERSONAL)
    assert [each["requested_amount"] for each in found] == [150000, 210000, 99000]


def test_a_map_can_name_the_header_row():
    content = "type,amount\nloan_type,Wanted\nhome,9000"

    [record] = records(content, "header_row: 2\ncolumns: {requested_amount: Wanted}")

    assert record["requested_amount"] == 9000


def test_an_outline_shows_each_column_despite_doubts_and_hides_protected_traits():
    lines = [f"{9000 + n},0.3,{'AB'[n % 3 == 0]},F,700,704,4,1,2" for n in range(40)]

    found = outlined("\n".join(["Amount,DTI,Grade,Sex,fico_low,fico_high,YOJ,Rate,APR", *lines]))

    amount, dti, grade, sex, low, high, tenure, rate, apr = found.columns
    assert (amount.samples, amount.values) == (("9000", "9001", "9002", "9003"), None)
    assert (dti.field, rate.field, apr.field) == ("debt_to_income_ratio", None, None)
    assert list(grade.values.items()) == [("A", 26), ("B", 14)]
    assert (sex.protected, sex.samples, sex.values) == ("sex", (), None)
    assert (low.is_top_of_range, high.is_top_of_range, high.field) == (False, True, "credit_score")
    assert tenure.suggestion == "stable_income_years"


def test_an_outline_goes_by_position_without_a_header_and_takes_the_first_sheet():
    bare, book = outlined(NO_HEADER), outlined(workbook([["amount"], [9000]], [["amount"], [7000]]))

    assert not bare.has_header
    assert {column.label: column.suggestion for column in bare.columns if column.suggestion} == {
        "column 4": "requested_amount",
        "column 5": "term_months",
        "column 6": "credit_score",
    }
    assert (book.sheets, book.sheet) == (["Sheet1", "Sheet2"], "Sheet1")
    assert book.headers_hash == outlined("amount\n5").headers_hash != bare.headers_hash


def test_unknown_headers_are_listed_with_entries_that_read_them():
    content = "LOAN,VALUE,YOJ,DEBTINC,person_income\n9000,120000,4,33,48000\n14000,90000,9,41,73000"
    with pytest.raises(Invalid, match='The columns are "LOAN", "VALUE"') as stopped:
        opened(content, settings=PERSONAL)

    entries = re.findall(r"`(\w+: .*?)`", stopped.value.detail)
    record = records(content, f"columns: {{{', '.join(entries)}}}", PERSONAL)[0]

    fields = "requested_amount property_value stable_income_years debt_to_income_ratio annual_income"
    assert [record[field] for field in fields.split()] == [9000, 120000, 4, 33, 48000]


def test_a_suggestion_is_never_read_unasked():
    content = with_column("person_emp_length", 4)

    assert "stable_income_years" not in records(content)[0]
    assert '`stable_income_years: "person_emp_length"`' in opened(content).report.warnings[0]
    assert not opened(content, "columns: {stable_income_years: null}").report.warnings


def test_rejected_rows_download_with_every_bad_cell_named_and_no_protected_trait():
    file = opened("id,Race,amount,DTI\nA,x,9000,30\nB,x,lots,high\nC,x,7000,20\nD,x,1,2,3", settings=PERSONAL)
    _, bad, _, slipped = file.rows()

    rows = list(csv.reader(io.StringIO(download(file, [bad, Rejection(4, "id", "is decided"), slipped]))))

    assert rows[:3] == [
        ["id", "amount", "DTI", "Source row", "Problems"],
        ["B", "lots", "high", "3", '"amount" must be a number; "DTI" must be a number'],
        ["C", "7000", "20", "4", '"id" is decided'],
    ]
    assert rows[3][:4] == ["", "", "", "5"]


@pytest.mark.parametrize(
    ("content", "column_map"),
    [
        (
            "A,650000,700\nB,650000,bad",
            "header_row: none\ncolumns: {requested_amount: column 2, credit_score: column 3}",
        ),
        ("Loans\namount,score\n650000,700\n650000,bad", "header_row: 2\nencoding: cp1250"),
        ("amount,score\nlakh,\n6.5,700\n6.5,bad", None),
        (workbook([["amount", "score"], [650000, 700], [(650, '0"K"'), "bad"]]), None),
    ],
    ids=["no header", "a title", "a row of units", "a number format"],
)
def test_mended_rejected_rows_import_with_the_same_map(content, column_map):
    mended = download(opened(content, column_map, PERSONAL)).replace("bad", "700")

    assert records(mended, column_map, PERSONAL) == read(content, column_map, PERSONAL)[0]


@pytest.mark.parametrize(
    ("content", "sign"),
    [
        (with_column("Amount (₹)", 9000), "₹"),
        (with_column("Income EUR", 90000), "EUR"),
        (with_column("Amount", "Rs. 9000"), "rs"),
        (workbook([["type", "amount"], ["home", (9000, "#,##0 [$€-407]")]]), "€"),
        (with_column("Amount ($)", "US$9000"), None),
    ],
    ids=range(5),
)
def test_a_sign_that_cannot_be_the_policys_currency_is_a_doubt(content, sign, policies):
    report = opened(content, policies=policies).report

    found = [
        warning.partition(" is ")[2].partition(", so")[0]
        for warning in report.warnings
        if "marked" in warning
    ]
    assert found == ([f"marked {sign}, but the policy is in USD"] if sign else [])
    assert "marked" not in str(opened(content, settings=["currency=INR"], policies=policies).report.warnings)
