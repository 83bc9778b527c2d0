"""A co-borrower's columns go to that co-borrower, and never to the first borrower."""

import json

import pytest

from loandesk.domain.errors import Invalid
from tests.support.import_files import opened, read, records, with_column

LOAN = {"applicant_id": "A0", "loan_type": "home", "requested_amount": 20000}


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Co-applicant income", "25,000", "1.annual_income", 25000),
        ("CoapplicantIncome", "25000", "1.annual_income", 25000),
        ("COBORROWERINCOME", "25000", "1.annual_income", 25000),
        ("Co-borrower's monthly income", "2000", "1.annual_income", 24000),
        ("Annual income (joint applicant)", "3 lakh", "1.annual_income", 300000),
        ("Coborrower 2 credit score", "735-739", "2.credit_score", "735-739"),
        ("Co-borrower FICO 3", "700", "3.credit_score", 700),
        ("Borrower 2 Name", "Bo Chen", "1.name", "Bo Chen"),
        ("Second applicant age", "41", "1.age", 41),
        ("co_app_emp_length", "18 months", "1.stable_income_years", 1.5),
        ("co_borrowers.4.monthly_debt", "300", "4.monthly_debt", 300),
    ],
)
def test_a_co_borrowers_column_is_recognised(header, cell, field, value):
    content = with_column(header, cell)

    assert opened(content).report.columns[header] == f"co_borrowers.{field}"
    assert records(content) == [LOAN | {"co_borrowers": [{field[2:]: value}]}]


@pytest.mark.parametrize("header", ["Co-borrower 5 income", "Co-applicant DTI", "Co-borrower credit scroe"])
def test_one_that_cannot_be_read_is_told_and_not_offered_to_the_first_borrower(header):
    [warning] = opened(with_column(header, 700)).report.warnings

    assert warning.startswith(f'Not read, though about a co-borrower: "{header}"')
    assert records(with_column(header, 700)) == [LOAN]


def test_blanks_and_zeros_alone_make_no_co_borrower():
    header = "Co-applicant name\tCo-applicant annual income\tCo-applicant monthly debt"

    found = records(with_column(header, "\t\t", "\t0\t0", "n/a\t0.00\t", "Bo\t0\t0", "\t0\t50"))

    assert [record.get("co_borrowers") for record in found] == [
        *[None] * 3,
        [{"name": "Bo", "annual_income": 0, "monthly_debt": 0}],
        [{"annual_income": 0, "monthly_debt": 50}],
    ]


@pytest.mark.parametrize("wrap", ["{}", "[{}]", "{0}\n{{}}", '{{"loans": [{}]}}'])
def test_json_lists_them(wrap):
    record = LOAN | {"co_borrowers": [{"name": "Bo", "age": 40}, {"credit_score": 700, "monthly_debt": 10.5}]}

    assert read(wrap.format(json.dumps(record)))[0] == [record]


@pytest.mark.parametrize("nobody", [None, []])
def test_json_with_none_has_no_warning(nobody):
    assert opened(json.dumps([LOAN | {"co_borrowers": nobody}])).report.warnings == []


def test_a_map_names_their_columns_and_then_a_bad_cell_rejects_its_row():
    column_map = "columns:\n  co_borrowers.1.annual_income: {column: Other pay, scale: 12}"

    good, [bad] = read(with_column("Other pay", 2000, "lots"), column_map)

    assert (good, bad.row) == ([LOAN | {"co_borrowers": [{"annual_income": 24000}]}], 3)


@pytest.mark.parametrize("field", ["co_borrowers.0.age", "co_borrowers.5.age", "co_borrowers.1.dti"])
def test_a_map_counts_them_from_one_to_four(field):
    with pytest.raises(Invalid, match="from 1 to 4"):
        opened(with_column("x", 1), f"columns:\n  {field}: x")


def test_a_second_income_is_not_read_as_annual_beside_a_monthly_one():
    content = with_column("Monthly income\tCo-applicant income", "50000\t40000")

    [warning] = opened(content).report.warnings

    assert '`co_borrowers.1.annual_income: {column: "Co-applicant income", scale: 12}`' in warning
    assert records(content) == [LOAN | {"annual_income": 600000}]
