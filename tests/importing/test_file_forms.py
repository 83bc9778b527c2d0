"""A file as people really save it reads like a clean one."""

import json

import pytest

from loandesk.domain.application.applicant import Applicant
from tests.support.import_files import opened, records, with_column, workbook

HEADER = "name,loan_type,requested_amount,credit_score,debt_to_income_ratio,stable_income_years,annual_income"
LINES = [
    "José Müller,home,4500000,735-739,25.5,10+ years,1200000",
    "Zoë Lee,auto,12000.5,690,31,2,60000",
    "Ann Roy,personal,8000,640,42.25,< 1 year,48000",
]
CLEAN = "\n".join([HEADER, *LINES]) + "\n"
FIELDS = HEADER.split(",")
VALUES = [
    ["José Müller", "home", 4500000, "735-739", 25.5, "10+ years", 1200000],
    ["Zoë Lee", "auto", 12000.5, 690, 31, 2, 60000],
    ["Ann Roy", "personal", 8000, 640, 42.25, "< 1 year", 48000],
]
OBJECTS = [dict(zip(FIELDS, values, strict=True)) for values in VALUES]
BODY = "\n".join(LINES)

FORMS = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "pipes": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "a declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "every cell quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in [HEADER, *LINES]),
    "apostrophes for quotes": "\n".join("'" + line.replace(",", "','") + "'" for line in [HEADER, *LINES]),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    **{name: CLEAN.encode(name) for name in ("cp1252", "mac_roman", "cp850")},
    "title rows": "Loan applications; March, 2026\nBranch: Pune,,\n\n" + CLEAN,
    "a footer": CLEAN + "\nExported on 3 March 2026\nPage 1 of 1\n",
    "a row of totals": CLEAN + "Total,,4520000.5,,,,1308000\n",
    "totals with an unusual label": CLEAN + "Total requested,,4520000.5,,,,\n",
    "subtotals": "\n".join(
        [HEADER, LINES[0], "North Total,,4500000,,,,", *LINES[1:], "South Total,,20000.5,,,,"]
    ),
    "totals with no label": CLEAN + ",,4520000.5,,,,\n",
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n,,,,,,\n"),
    "a repeated header": "\n".join([HEADER, LINES[0], HEADER, *LINES[1:]]),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on the rows alone": HEADER + "\n" + BODY.replace("\n", ",\n") + ",",
    "an unnamed index column": "\n".join([f",{HEADER}", *(f"{n},{line}" for n, line in enumerate(LINES))]),
    "upper-case headers": HEADER.upper() + "\n" + BODY,
    "spelt-out headers": "Full Name,Loan Type,Loan Amount,CIBIL Score,DTI (%),Years Employed,Annual Income\n"
    + BODY,
    "dotted headers": "Name,Loan.Type,Amount.Requested,FICO.Range,Debt.To.Income.Ratio,Employment.Length,"
    "Yearly.Income\n" + BODY,
    "camel-case headers": "name,loanType,loanAmt,creditScore,dtiRatio,empLength,annualInc\n" + BODY,
    "units and signs": f"""{HEADER}
José Müller,home,"45,00,000",735 - 739,25.5%,10+ Years,12 lakh
Zoë Lee,auto,"$12,000.50",690.0,31 %,24 months,"60,000"
Ann Roy,personal,8k,640,42.25%,<1 year,"₹48,000/-"
""",
    "a score in two columns, and monthly income": """
name,type,amount,fico_low,fico_high,dti,emp_length,Monthly Income
José Müller,home,4500000,735,739,25.5,10+ years,100000
Zoë Lee,auto,12000.5,690,690,31,2 years,5000
Ann Roy,personal,8000,640,640,42.25,< 1 year,4000
""",
    "JSON": json.dumps(OBJECTS, indent=2),
    "JSON in a wrapper": json.dumps({"exported": "today", "applicants": OBJECTS}),
    "JSON Lines": "\n".join(map(json.dumps, OBJECTS)) + "\n\n",
    "JSON Lines in UTF-16": "\r\n".join(map(json.dumps, OBJECTS)).encode("utf-16"),
    "a workbook": workbook([FIELDS, *VALUES]),
    "a workbook with percent and currency cells": workbook(
        [FIELDS, *([*v[:2], (v[2], '"$"#,##0.00'), v[3], (v[4] / 100, "0.00%"), *v[5:]] for v in VALUES)]
    ),
    "a workbook with a cover sheet, a title and a margin": workbook(
        [["Read me"], ["Prepared for the board"]],
        [
            ["Applications"],
            [],
            *([None, *row] for row in [FIELDS, *VALUES]),
            [],
            [None, "Total", None, 4520000.5],
        ],
    ),
}


def test_a_clean_file_gives_its_own_values():
    found = records(CLEAN)

    assert [{name: record[name] for name in FIELDS} for record in found] == OBJECTS


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_applicants_with_the_same_ids(form):
    assert records(FORMS[form]) == records(CLEAN)


CELLS = [
    ("Amount", "requested_amount", {"45 lakh": 4500000, "Rs. 1.2 crore": 12000000, "USD 12 000": 12000}),
    ("Amount", "requested_amount", {"1.234,50 €": 1234.5, "12.000": 12000, "900": 900}),
    ("Amount", "requested_amount", {"12'000": 12000, "1.5E+06": 1500000, "１２０００": 12000}),
    ("Loan amount (₹ lakh)", "requested_amount", {"45": 4500000, "7.5": 750000, "2 crore": 20000000}),
    ("Amount ($000)", "requested_amount", {"128": 128000}),
    ("Income per month", "annual_income", {"4583.33": 54999.96, "60000 per year": 60000, "n/a": None}),
    ("Annual income", "annual_income", {"5,000/month": 60000, "12 LPA": 1200000, "0": 0, "-": None}),
    (
        "DTI",
        "debt_to_income_ratio",
        {"25%": 25, "0.5%": 0.5, "130": 130, "33": 33, "NULL": None, "Exempt": None},
    ),
    ("DTI", "debt_to_income_ratio", {"20%-<30%": "20%-<30%", "<20%": "<20%", ">60%": ">60%", "41": 41}),
    ("Score", "credit_score", {"700 to 749": "700-749", "735–739": "735-739", "800+": "800+", "NH": "NH"}),
    ("Employment length", "stable_income_years", {"18 months": 1.5, "7 months": "7 months", "1 yr": 1}),
    ("Months employed", "stable_income_years", {"18": 1.5, "60": 5, "3 years": 3}),
    ("Term", "term_months", {" 36 months": 36, "20 years": 240, "60": 60, "999999.4": None}),
    ("Term (years)", "term_months", {"20": 240, "2.5": 30}),
    ("Interest rate", "interest_rate", {"8.90%": 8.9, "12% p.a.": 12}),
    ("Customer ID", "customer_id", {"00123": "00123", '="007"': "007"}),
]


@pytest.mark.parametrize(("header", "field", "expected"), CELLS)
def test_cells_are_read_with_their_units_as_the_api_would_take_them(header, field, expected):
    found = records(with_column(header, *expected))

    assert [record.get(field) for record in found] == list(expected.values())
    assert [Applicant.model_validate(record).record() for record in found] == found


def test_what_is_skipped_or_unused_is_listed_and_not_kept():
    content = "Report\nid,type,amount,Race,Officer\nA1,home,9000,x,y\nTotal,,9000,,\n\nPrinted on Monday\n"

    report = opened(content).report

    assert report.columns == {"id": "applicant_id", "type": "loan_type", "amount": "requested_amount"}
    assert report.unused == ["Race", "Officer"]
    assert report.warnings == [
        "Skipped above the header: row 1.",
        "Skipped as totals: row 4.",
        "Skipped as a footer: row 6.",
    ]
    assert records(content) == [{"applicant_id": "A1", "loan_type": "home", "requested_amount": 9000}]


@pytest.mark.parametrize(
    "content",
    [
        "id,amount,score,rating\nA1,5000,,Average\nA2,6000,700,Good",
        "employer,amount,score,purpose\nTotal,5000,,car\nAcme,6000,700,car",
        "name,amount,score\nAnn Roy,5000,700\nTotal Plumbing,6000,",
        "employer,amount,score\nTotal,5000,710\nAcme,6000,700",
    ],
)
def test_an_applicant_is_not_taken_for_a_row_of_totals(content):
    found = records(content, settings=["loan_type=auto"])

    assert [record["requested_amount"] for record in found] == [5000, 6000]


def test_a_column_of_remarks_gives_way_to_one_of_notes():
    [record] = records("type,amount,Remarks,notes\nhome,9000,checked,Nurse for 4 years")

    assert record["notes"] == "Nurse for 4 years"


def test_json_keeps_the_lenders_attributes():
    record = {"applicant_id": "A1", "loan_type": "home", "requested_amount": 90, "attributes": {"arrears": 0}}

    assert records(json.dumps([record])) == [record]


def test_identical_rows_stay_distinct_and_keep_their_ids_when_the_file_grows():
    before = records("type,amount\nhome,9000\nhome,9000")
    after = records("type,amount\nauto,7000\nhome,9000\nhome,9000")

    assert len({record["applicant_id"] for record in after}) == 3
    assert after[1:] == before


def test_the_recipe_for_ids_never_changes():
    assert records("type,amount\nhome,9000")[0]["applicant_id"] == "row-285e6cf3e0472eaadbda"
