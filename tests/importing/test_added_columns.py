"""Dates, ranges and the lender's own facts are read, and no file that imported before is harmed by it."""

import datetime
import io
import json

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.errors import Invalid
from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.import_files import opened, read, records, with_column, workbook
from tests.support.policies import CREDIT_UNION

DAY = "2026-03-04"


def own(found, name):
    """As JSON, in which true is not 1."""
    return json.dumps([record.get("attributes", {}).get(name) for record in found])


@pytest.mark.parametrize(
    "cells",
    [
        *[(DAY,), ("2026/3/4",), ("20260304",), ("2026-03-04T23:30:00-05:00",), ("4 March 2026",)],
        *[("Mar 4th, 2026",), ("04-Mar-26",), ("04MAR2026",), ("Wednesday, March 4, 2026",)],
        *[("04/03/2026", "31/03/2026"), ("3/4/2026 9:15 AM", "3/31/2026"), ("04.03.2026", "13.03.2026")],
    ],
)
def test_a_date_is_read_when_it_or_its_column_leaves_no_doubt(cells):
    assert records(with_column("Application date", *cells))[0]["application_date"] == DAY


@pytest.mark.parametrize(
    "cells",
    [
        ("04/03/2026",),
        ("04/03/2026", "31/03/2026", "03/31/2026"),
        ("26/03/31",),
        (DAY, "2026-02-30"),
        (46085,),
    ],
)
def test_an_unclear_date_leaves_its_column_unused_and_rejects_no_row(cells):
    content = with_column("Application date", *cells)

    report = opened(content).report

    assert (report.unused, len(report.warnings)) == (["Application date"], 1)
    assert '"Application date"' in report.warnings[0]
    assert [record.get("application_date") for record in records(content)] == [None] * len(cells)


def test_a_map_settles_the_order_and_is_asked_for_it():
    content = with_column("Day", "04/03/2026")
    with pytest.raises(Invalid, match="order: day_first"):
        opened(content, "columns: {application_date: Day}")

    [record] = records(content, "columns: {application_date: {column: Day, order: month_first}}")

    assert record["application_date"] == "2026-04-03"


@pytest.mark.parametrize("from_1904", [False, True])
def test_a_spreadsheets_date_and_percent_cells(policies, from_1904):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    book.active.append(["type", "amount", "Application date", "Utilisation"])
    book.active.append(["home", 9000, datetime.date(2026, 3, 4), 0.15])
    book.active["D2"].number_format = "0%"
    book.save(saved)

    [record] = records(saved.getvalue(), policies=policies)

    assert (record["application_date"], record["attributes"]) == (DAY, {"utilisation": 15})


def test_percent_ranges_are_read_as_the_api_takes_them():
    cells = {"20%-<30%": "20%-<30%", "< 20 %": "<20%", ">60%": ">60%", "30 – 36": "30%-36%", "50%+": ">=50%"}

    found, rejected = read(with_column("DTI", *cells, "30%-20%", "0.2-0.3"))

    assert [record["debt_to_income_ratio"] for record in found] == list(cells.values())
    assert [Applicant.model_validate(record).record() for record in found] == found
    assert len(rejected) == 2


def test_the_costs_and_liens_of_the_property():
    [record] = records(with_column("Housing costs per month\tOther liens ($000)", "$450/month\t12"))

    assert (record["monthly_housing_costs"], record["other_liens"]) == (450, 12000)


@pytest.mark.parametrize(
    ("header", "name", "cells"),
    [
        ("Mileage", "mileage", {"120k": 120000, "85000": 85000, "n/a": None}),
        ("Reserves ($000)", "reserves", {"12": 12000}),
        ("Utilisation (%)", "utilisation", {"15%": 15, "40": 40, ">90%": ">90%"}),
        ("YearsAtAddress", "years_at_address", {"18 months": 1.5, "4": 4, "10+ years": "10+ years"}),
        ("Seasoning", "seasoning", {"2 years": 24, "0": 0, "7": 7}),
        ("Seasoning (years)", "seasoning", {"2": 24}),
        ("GRADE", "grade", {"A1": "A1", "none": "none"}),
        ("Prior Default", "prior_default", {"Y": True, "no": False, "1": True, "FALSE": False, "-": None}),
        ("Last bankruptcy", "last_bankruptcy", {"04/03/2026": DAY, "13/01/2020": "2020-01-13", "none": None}),
    ],
)
def test_a_column_named_for_a_policys_fact_is_read_by_its_type(policies, header, name, cells):
    content = with_column(header, *cells)

    assert own(records(content, policies=policies), name) == json.dumps(list(cells.values()))
    assert (opened(content, policies=policies).report.warnings, opened(content).report.unused) == (
        [],
        [header],
    )


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("Utilisation", (0.15, 0.4), "scale: 100"),
        ("Last bankruptcy", ("04/03/2026", "05/01/2020"), "order"),
        ("Mileage\tmileage", ("1\t2",), "could each be"),
    ],
)
def test_a_doubt_about_such_a_column_stops_the_file_and_never_leaves_the_fact_out(
    policies, header, cells, cause
):
    with pytest.raises(Invalid, match=cause):
        opened(with_column(header, *cells), policies=policies)


def test_a_bad_cell_in_such_a_column_rejects_only_its_row(policies):
    good, [rejected] = read(with_column("Last bankruptcy", DAY, "some time ago", DAY), policies=policies)

    assert (own(good, "last_bankruptcy"), rejected.row) == (json.dumps([DAY, DAY]), 3)


def test_a_value_that_a_choice_doesnt_list_is_kept_with_a_warning(policies):
    content = with_column("Grade", "A1", "Quill")

    [found] = opened(content, policies=policies).report.warnings

    assert ("doesn't list, first in row 3" in found, "Quill" in found) == (True, False)
    assert own(records(content, policies=policies), "grade") == '["A1", "Quill"]'


def test_a_column_may_bear_a_facts_label():
    found = records(with_column("Cash reserves", 900), policies=[parse_policy(CREDIT_UNION)])

    assert own(found, "reserves") == "[900]"


def test_a_row_that_is_rejected_anyway_costs_no_column():
    [good], [_] = read("type,amount,other liens\nhome,9000,5\nhome,lots,many")

    assert good["other_liens"] == 5


def test_undeclared_attributes_keep_their_types():
    given = {"a": True, "b": "second home", "c": DAY, "d": 1.5, "e": "A1", "f": "007", "g": "Flat 1,234"}

    [record] = records(json.dumps([{"type": "home", "amount": 9000, "attributes": given}]))

    assert json.dumps(record["attributes"]) == json.dumps(given)


def test_true_stays_1_for_a_policy_that_compares_it_as_a_number():
    tiers = "[{name: A, risk_category: low, conditions: [attributes.owner == 1]}]"
    policy = parse_policy(f"format: 1\nname: Old\nloan_types:\n  home:\n    tiers: {tiers}")

    assert own(records(with_column("attributes.owner", "true"), policies=[policy]), "owner") == "[1]"


@pytest.mark.parametrize("name", ["gender", "isfemale", "agegroup"])
def test_a_protected_attribute_is_stored_by_no_path(name):
    as_json = json.dumps({"type": "home", "amount": 9000, "attributes": {name: 1}})
    for content in (
        as_json,
        f"[{as_json}]",
        workbook([["type", "amount", f"attributes.{name}"], ["home", 9000, 1]]),
    ):
        assert "attributes" not in records(content)[0]
        assert "protected trait" in opened(content).report.warnings[0]
    for column_map in (f"columns: {{attributes.{name}: x}}", f"set: {{attributes: {{{name}: 1}}}}"):
        with pytest.raises(Invalid, match="protected trait"):
            opened(with_column("x", 1), column_map)


PLAIN = "row-285e6cf3e0472eaadbda"


# Each id is the one that the first release gave.
@pytest.mark.parametrize(
    ("content", "first_id"),
    [
        ("type,amount,Branch,Application date,Other liens\nhome,9000,North,2026-03-04,700", PLAIN),
        ("type,amount,Co-applicant income,Mileage,Grade\nhome,9000,25000,5,A1", PLAIN),
        ("type,amount,attributes.black_book_value\nhome,9000,7000", PLAIN),
        ("Branch,Application date,Other liens\n\ntype,amount\nhome,9000", PLAIN),
        ("type,amount,score,Other liens\nhome,9000,700", "row-bb3c809e1d9b933c61f9"),
        ('type,amount,Other liens\nhome,"9,000","1,5"', PLAIN),
        ("type,amount,attributes.isfemale\nhome,9000,1", "row-ea961f5adfc1adbf55f1"),
        (
            "type,amount,attributes.prior_default,attributes.grade\nhome,9000,true,A1",
            "row-6b2f222e3892fa45babc",
        ),
        (
            "type,amount,attributes.last_bankruptcy,attributes.utilisation\nhome,9000,2019,0.5",
            "row-4eb4ae5d3dcc3a63f45b",
        ),
    ],
    ids=range(9),
)
def test_a_file_that_the_first_release_read_keeps_its_ids_under_any_policy(policies, content, first_id):
    assert [records(content, policies=each)[0]["applicant_id"] for each in ([], policies)] == [first_id] * 2


def test_rows_that_differ_only_in_an_added_column_stay_apart_and_are_marked():
    rows = list(opened("type,amount,branch\nhome,9000,North\nhome,9000,North\nhome,9000,South").rows())

    assert len({row.applicant.applicant_id for row in rows}) == 3
    assert [row.id_rests_on_order for row in rows] == [False, False, True]


def test_a_date_that_lost_its_format_is_named_as_a_count_of_days():
    [warning] = opened(with_column("Application date", 46112, 46037)).report.warnings

    assert "in row 2 it is a spreadsheet's count of days" in warning
