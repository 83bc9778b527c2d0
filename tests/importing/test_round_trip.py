"""A policy's own facts and co-borrowers, through the commands, the console and the export."""

import csv
import io
import json
from contextlib import closing

import pytest

from tests.support.browser import signed_in
from tests.support.desk import fresh_id

FILE = "id,type,amount,Annual income,Co-applicant annual income,Prior default\nJ1,home,9000,40000,25000,N\n"
LOAN = {"loan_type": "home", "requested_amount": 9000}
RELEASED_COLUMNS = """applicant_id customer_id name loan_type requested_amount currency credit_score
debt_to_income_ratio stable_income_years annual_income status review_id reference review_status record_changed
mode policy_version recommendation policy_status risk_category tier reason_codes reasons missing to_verify
panel next_step summary usd unpriced_calls reviewed_at decision decision_reason_codes decision_note decided_by
decided_at"""


@pytest.fixture(scope="module")
def lender(new_shared_desk, own_facts_text):
    desk = new_shared_desk("embedded")
    (desk.folder / "policy.yaml").write_text(own_facts_text)
    (desk.folder / "loans.csv").write_text(FILE)
    desk.cli("policy", "publish", "policy.yaml")
    return desk


def imported(desk, content, **fields):
    files = {"file": ("loans.csv", content)}
    return desk.api.post("/applicants/imports", files=files, data=fields).raise_for_status().json()


def test_a_backtest_reads_the_facts_of_the_policy_that_it_tests(lender):
    ran = lender.cli("backtest", "loans.csv", "--policy", "policy.yaml", "--against", "1", "--json")

    report = json.loads(ran.stdout)
    assert (report["columns"]["Prior default"], report["conditions"]) == ("attributes.prior_default", [])


def test_the_command_and_the_console_read_the_facts_of_the_active_policy(lender):
    [record] = json.loads(lender.cli("import", "loans.csv", "--dry-run", "--json").stdout)["preview"]
    with closing(signed_in(lender)) as visitor:
        page = visitor.submit("/console/import", {"file": ("loans.csv", FILE)}).text

    assert record["attributes"]["prior_default"] is False
    assert all(part in page for part in ("Co-borrower 1: annual income", ">25,000<", ">No<"))


def test_a_decided_applicant_is_not_rejected_for_a_column_that_was_not_read_before(lender):
    review = lender.review(LOAN | {"annual_income": 70000, "attributes": {"prior_default": 0}})
    lender.api.post(f"/reviews/{review['id']}/decisions", json={"outcome": "approved"}).raise_for_status()
    header = "id,type,amount,annual_income,attributes.prior_default,Branch\n"

    same, other = (f"{header}{review['applicant_id']},home,{n},70000,false,North" for n in (9000, 9500))

    assert (imported(lender, same)["unchanged"], imported(lender, other)["rejected_count"]) == (1, 1)


def test_an_export_holds_the_new_fields_as_text_and_imports_as_it_was(lender):
    texts = {"a": "=1+1", "b": "007", "c": "true", "d": "none", "e": "'tis", "f": "1,200", "g": "two words"}
    record = LOAN | {
        "branch": "North",
        "application_date": "2026-03-04",
        "monthly_housing_costs": 300,
        "other_liens": 0,
        "debt_to_income_ratio": "20%-<30%",
        "annual_income": 50000,
        "co_borrowers": [{"name": "Bo", "age": 40, "annual_income": 11000}, {"credit_score": "700-704"}],
        "attributes": texts | {"prior_default": False, "h": 1.234, "i": "2020-01-31", "j": -5},
    }
    applicant_id = lender.review(record, fresh_id())["applicant_id"]
    (lender.folder / "inr.yaml").write_text((lender.folder / "policy.yaml").read_text().replace("USD", "INR"))
    lender.cli("policy", "publish", "inr.yaml")

    export = lender.api.get("/exports/results", params={"status": "reviewing"}).content

    [row] = csv.DictReader(io.StringIO(export.decode("utf-8-sig")))
    assert list(row)[:36] == RELEASED_COLUMNS.split()
    expected = {
        "applicant_id": applicant_id,
        "currency": "USD",
        "co_borrowers.2.credit_score": "700-704",
        "attributes.a": "'=1+1",
        "attributes.g": "two words",
        "outputs.interest_rate": "5",
        "stipulations": "Proof of insurance",
    }
    assert {name: row[name] for name in expected} == expected
    for dry_run in (True, False):
        report = imported(lender, export, dry_run=dry_run)
        assert (report["unchanged"], report["warnings"]) == (1, [])
    assert imported(lender, export.replace(b",USD,", b",EUR,"), dry_run=True)["updated"] == 1
