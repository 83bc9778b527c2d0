"""Nothing is misread in silence: a doubtful column stops the file, and a bad row is named."""

import datetime
import re

import pytest

from loandesk.domain.errors import Invalid
from tests.support.import_files import opened, read, records, with_column, workbook

# The file, the column in doubt, its field, and the first row's value under each entry that is offered.
DOUBTS = [
    (with_column("DTI", 0.33, 0.25, 0.4), "DTI", "debt_to_income_ratio", [33, 0.33]),
    (with_column("LTV", 0.8, 1.05, 0.95), "LTV", "loan_to_value", [80, 0.8]),
    (with_column("apr", 180, 175, 145), "apr", "interest_rate", [None]),
    (with_column("FICO\tBureau score", "700\t710"), "Bureau score", "credit_score", [700, 710]),
    (with_column("Annual income\tMonthly income", "50000\t4000"), "Monthly", "annual_income", [50000, 48000]),
    (with_column("fico_low", 700), "fico_low", "credit_score", [700, None]),
    (with_column("Score", 62, 71, 88), "Score", "credit_score", [None, 62]),
    (with_column("DTI", "2500%", "3100%"), "DTI", "debt_to_income_ratio", [None, 2500]),
    (with_column("Down payment", 20, 10), "Down payment", "down_payment", [None, 20]),
    (with_column("Term", 20, 15, 30), "Term", "term_months", [240, 20]),
    (with_column("Emp length", 84, 60, 96), "Emp length", "stable_income_years", [None, 7, 84]),
    (with_column("empLength", 12, 24, 36, 48), "Months or years?", "stable_income_years", [1, 12]),
    (with_column("empLength", *range(48, 0, -1)), "Months or years?", "stable_income_years", [4, 48]),
    (with_column("empLength", 6, 18, 30, 12), "Months or years?", "stable_income_years", [0.5, 6]),
    (with_column("Income", 4200, 5100), "Income", "annual_income", [50400, 4200]),
    (with_column("Amount", 128, 89), "Amount", "requested_amount", [128_000, 12_800_000, 128]),
    (with_column("Amount", "12.500", "8.000"), "Amount", "requested_amount", [12.5, 12500]),
    ("Figures in thousands\n" + with_column("Amount", 900), "Amount", "requested_amount", [900000, 900]),
]


@pytest.mark.parametrize(("content", "column", "field", "values"), DOUBTS, ids=[case[1] for case in DOUBTS])
def test_a_doubt_names_the_column_and_map_entries_that_settle_it(content, column, field, values):
    with pytest.raises(Invalid) as stopped:
        opened(content)

    assert stopped.value.code == "ambiguous_columns"
    assert column in stopped.value.detail
    entries = re.findall(rf"`({field}: .*?)`", stopped.value.detail)
    settled = [records(content, f"columns:\n  {entry}")[0].get(field) for entry in entries]
    assert settled == values


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("amount\n9000", "--set loan_type=personal"),
        ("type,Wanted\nhome,9000", 'No column holds requested_amount. The columns are "type", "Wanted"'),
        ("Ann Roy,home,9000\nBo Chen,auto,7000", "No header row was recognised"),
        ("Ann Roy,Principal,9000\nBo Chen,Nurse,7000", "No header row was recognised"),
        ("Ann Roy,home,n/a\nBo Chen,auto,7000", "No header row was recognised"),
        ("Printed,2026-03-01\nSum,Why\n9000,car\n7000,boat", 'The columns are "Sum", "Why"'),
        ("name   type  amount\nAnn    home  9000", "not with spaces, colons or fixed widths"),
        ("", "is empty"),
        (b"%PDF-1.7", "a PDF document"),
        (b"\xd0\xcf\x11\xe0", "an old XLS workbook"),
        (bytes(range(256)) * 4, "not CSV, TSV, XLSX, JSON or JSON Lines"),
        (workbook([["type", "amount"]])[:200], "damaged"),
        (workbook([["type", "amount"]], [["type", "amount"]]), '`sheet: "Sheet1"` or `sheet: "Sheet2"`'),
        ('[{"type": "home", "amount": 9000},\n{"type": ', "not valid JSON at line 2"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(15),
)
def test_a_file_that_cannot_be_read_says_why_without_quoting_an_applicant(content, cause):
    with pytest.raises(Invalid) as stopped:
        opened(content)

    assert cause in stopped.value.detail
    assert "Ann" not in stopped.value.detail


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [
        ("B,home,lots,700", "amount", "must be a number"),
        ("B,home,-5,700", "amount", "more than zero"),
        ("B,home,(5000),700", "amount", "more than zero"),
        ("B,home,,700", "amount", "must not be empty"),
        ("B,home,#REF!,700", "amount", "spreadsheet error"),
        ("B,home,1e999,700", "amount", "must be a number"),
        ("B,home,25%,700", "amount", "must be an amount"),
        ("B,,9000,700", "type", "must not be empty"),
        ("B,ho\x00me,9000,700", "type", "NUL"),
        ("B,home,9000,good", "score", "a number, or a range"),
        ("B,home,9000,739-735", "score", "from low to high"),
        ("B/2,home,9000,700", "id", "letters, digits"),
        ("A,home,9000,700", "id", "repeats the id of row 2"),
        ("B,home,12,000,700", None, "5 cells where the header has 4"),
        ("B,9000,700", None, "3 cells where the header has 4"),
        ('B,"home,9000,700', None, "never closed"),
    ],
)
def test_a_bad_row_is_named_with_its_column_and_cause_and_the_others_go_in(line, column, cause):
    good, [bad] = read(f"id,type,amount,score\nA,home,9000,700\n{line}\nC,auto,7000,650\n")

    assert [record["applicant_id"] for record in good] == ["A", "C"]
    assert (bad.row, bad.column) == (3, column)
    assert cause in bad.detail


def test_a_last_applicant_without_an_amount_is_rejected_and_not_taken_for_a_footer():
    _, [bad] = read("id,amount,score\nA,9000,700\n\nB,,650", settings=["loan_type=auto"])

    assert (bad.row, bad.column) == (4, "amount")


def test_a_broken_json_line_costs_only_itself():
    good, [bad] = read('{"type": "home", "amount": 9000}\n{"type": \n{"type": "auto", "amount": 7000}')

    assert (len(good), bad.row) == (2, 2)


@pytest.mark.parametrize("cell", [datetime.date(2026, 3, 5), "=1+1"])
def test_a_date_or_an_uncalculated_formula_does_not_pass_for_a_number(cell):
    header, cell = ["type", "amount", "years employed"], (cell, "d-mmm")

    good, [bad] = read(workbook([header, ["home", 9000, 4], ["home", 9000, cell]]))

    assert (len(good), bad.row, bad.column) == (1, 3, "years employed")


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (with_column("Score", 700, 9999), "codes for no value"),
        (with_column("DTI", 25, 31, 0.4), "a few numbers below 1"),
        (with_column("Emp length", 14, 22, 31), "was read as years"),
        (with_column("Income", 60000), "read as annual income"),
        (with_column("Amount", "$9,000"), "signs don't set the currency"),
        ("id,loan_type,amount,currency\nA1,home,$9000,\n", "signs don't set the currency"),
        (with_column("Credit scroe", 700), 'add `credit_score: "Credit scroe"`'),
        (with_column("Name", "José").encode("cp1252"), "read as cp1252"),
    ],
    ids=range(8),
)
def test_a_lesser_doubt_is_a_warning(content, warning):
    [found] = opened(content).report.warnings

    assert warning in found


def test_a_map_names_scales_and_sets_and_set_wins():
    column_map = """
columns:
  requested_amount: {column: Wanted, scale: 1000}
  annual_income: {column: Monthly.Income, scale: 12}
  credit_score: {low: from, high: to}
  attributes.arrears: Late
set: {loan_type: auto, currency: usd}
"""

    [record] = records(
        "id,Wanted,Monthly.Income,from,to,Late\nA,12,5000,700,704,2", column_map, ["loan_type=home"]
    )

    assert record == {
        "applicant_id": "A",
        "loan_type": "home",
        "requested_amount": 12000,
        "credit_score": "700-704",
        "annual_income": 60000,
        "currency": "USD",
        "attributes": {"arrears": 2},
    }


@pytest.mark.parametrize(
    ("column_map", "settings", "cause"),
    [
        ("columns:\n  credit_scor: x", [], "line 2: .*did you mean credit_score"),
        ("columns:\n  name: brnch", [], 'no column "brnch". Did you mean "branch"'),
        ("columns:\n  annual_income: {column: x, scale: 0}", [], "positive number"),
        ("colums: {}", [], "not known here"),
        ("format: 2", [], "format: 1"),
        ("columns:\n  attributes.race: branch", [], "protected trait"),
        ("columns:\n  attributes.group: male", [], "protected trait"),
        ("columns:\n  notes: married", [], "protected trait"),
        ("columns:\n  attributes.years: age", [], "protected trait"),
        (None, ["attributes.sex=1"], "protected trait"),
        (None, ["loan_type"], "FIELD=VALUE"),
        (None, ["applicant_id=A"], "each row needs its own"),
        (None, ["term_months=soon"], "must be a number"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(column_map, settings, cause):
    with pytest.raises(Invalid, match=cause):
        opened("type,amount,branch,male,married,age\nhome,9000,4,1,1,40", column_map, settings)


@pytest.mark.parametrize(
    "years", [range(42), (6, 12), (5, 10, 15, 20), (3, 8, 45), (*range(12), *range(12), 123)], ids=range(5)
)
def test_an_honest_column_of_years_is_read_without_a_question(years):
    file = opened(with_column("Emp length", *years))

    assert next(file.rows()).applicant.stable_income_years == years[0]


@pytest.mark.parametrize(
    ("header", "usual", "odd"), [("Score", 720, 7200), ("DTI", 31, 0.48), ("DTI", 31, 480)]
)
def test_an_outlier_is_named_by_its_row_and_not_by_its_value(header, usual, odd):
    cells = [usual] * 4_500
    cells[4_001] = odd

    [warning] = opened(with_column(header, *cells)).report.warnings

    assert warning.endswith(": row 4003.")
    assert str(odd) not in warning


def test_ids_that_cannot_be_stored_get_one_warning_with_a_way_out():
    content = "id,type,amount\nPL/2026/001,home,9000\nPL/2026/002,home,9000\nPL 2026 002,home,9000"
    [warning] = opened(content).report.warnings

    [entry] = re.findall("`(applicant_id: .*?)`", warning)
    good, [bad] = read(content, f"columns: {{{entry}}}")

    assert [record["applicant_id"] for record in good] == ["PL-2026-001", "PL-2026-002"]
    assert bad.detail == "repeats the id of row 3"


def test_loan_types_that_the_policy_does_not_cover_get_a_warning(policies):
    content = "type,amount\n1,9000\nMortgage,9000\n2,9000"

    def warnings(column_map=None, settings=()):
        return opened(content, column_map, settings, policies).report.warnings

    assert '`loan_type: {column: "type", values: {1: TYPE, 2: TYPE}}`' in warnings()[0]
    assert not warnings("columns: {loan_type: {column: type, values: {1: home, 2: home}}}")
    assert "Every row is set to a loan type that" in warnings(settings=["loan_type=boat"])[-1]


def test_yes_or_no_and_grades_can_be_mapped_as_facts():
    column_map = """
columns:
  attributes.defaulted: {column: Prior Default, values: {Y: true, N: false}}
  attributes.grade: Grade
"""

    [record] = records("type,amount,Prior Default,Grade\nhome,9000,N,A", column_map)

    assert record["attributes"] == {"defaulted": False, "grade": "A"}


def test_an_amount_written_in_full_among_thousands_is_named_by_row():
    content = with_column("Amount", 650, "45 lakh", "₹7,50,000", "800k")

    warnings = opened(content, "columns: {requested_amount: {column: Amount, scale: 1000}}").report.warnings

    assert warnings[0].endswith("were still multiplied by 1,000: row 4.")


def test_a_code_at_one_end_of_a_score_range_counts_as_unknown_as_the_warning_says():
    content = with_column("fico_low\tfico_high", "700\t704", "9999\t704", "710\t714", "720\t724", "72o\t724")

    good, [bad] = read(content)

    assert ([record["credit_score"] for record in good[:2]], bad.row) == (["700-704", 9999], 6)
    assert [warning[-24:] for warning in opened(content).report.warnings] == ["count as unknown: row 3."]
