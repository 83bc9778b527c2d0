"""A policy of format 2 through the API: from publishing to the decision and the audit."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from loandesk.domain.audit.bundle import verify_bundle
from loandesk.domain.audit.chain import BrokenChain
from tests.support.bundles import forged
from tests.support.desk import fresh_id, sample
from tests.support.policies import CREDIT_UNION, car_loan, packaged_text


def publish(desk, text):
    return desk.api.post("/policies", json={"text": text}).raise_for_status().json()["version"]


@pytest.fixture(autouse=True)
def version(desk):
    return publish(desk, CREDIT_UNION)


def decide(desk, review, outcome, *codes):
    body = {"outcome": outcome, "reason_codes": codes, "note": "Looked at."}
    return desk.api.post(f"/reviews/{review['id']}/decisions", json=body)


def exposure(review):
    return review["result"]["facts"]["customer_exposure"]


def test_a_result_has_the_outputs_the_stipulations_and_a_payment_at_the_policys_price(desk):
    result = desk.review(car_loan())["result"]

    assert (result["recommendation"], result["tier"]) == ("approve", "A")
    assert result["outputs"] == {"interest_rate": 4.75, "max_amount": 31250}
    assert result["stipulations"] == [
        {"id": "proof_of_insurance", "text": "Proof of insurance"},
        {"id": "pay_slips", "text": "Two recent pay slips"},
    ]
    assert result["facts"]["monthly_payment"]["low"] == 458.32
    assert (result["tables"][0]["row"], result["tables"][0]["cells"]) == (2, ["680..729", "<= 48"])
    assert desk.review(car_loan(interest_rate=0))["result"]["facts"]["monthly_payment"]["low"] == 416.67


def test_publishing_refuses_a_policy_that_fails_its_own_test(desk, version):
    refused = desk.api.post("/policies", json={"text": CREDIT_UNION.replace("{tier: A", "{tier: B")})

    assert (refused.status_code, desk.get("/policies/active")["version"]) == (422, version)


def test_a_denial_may_give_the_policys_own_reason_and_no_made_up_one(desk):
    last_year = (datetime.now(UTC) - timedelta(days=365)).date().isoformat()
    review = desk.review(car_loan({"last_bankruptcy": last_year}))

    refused = decide(desk, review, "denied", "bankruptcy", "model_concern")

    assert [reason["code"] for reason in review["result"]["reasons"]] == ["bankruptcy"]
    assert (refused.status_code, refused.json()["errors"][0]["pointer"]) == (422, "/reason_codes/1")
    assert decide(desk, review, "denied", "bankruptcy").json()["reason_codes"] == ["bankruptcy"]


def test_the_date_is_by_default_the_day_first_stored_and_sending_it_back_changes_nothing(desk):
    review = desk.review(car_loan(co_borrowers=[{"name": "B", "credit_score": 700}]))
    path = f"/applicants/{review['applicant_id']}"
    stored = desk.get(path)

    again = desk.api.put(path, json=stored).raise_for_status().json()

    assert (
        stored["application_date"]
        == stored["created_at"][:10]
        == review["result"]["other_facts"]["application_date"]
    )
    assert (again, desk.ended(review)["record_changed"]) == (stored, False)


def test_exposure_adds_the_customers_open_and_approved_loans_as_they_stood(desk):
    record = car_loan(customer_id=fresh_id("C"))
    approved, denied = desk.review(record), desk.review(record | {"requested_amount": 1})
    decide(desk, approved, "approved").raise_for_status()
    decide(desk, denied, "denied", "other").raise_for_status()
    desk.api.put(f"/applicants/{fresh_id()}", json=record | {"requested_amount": 300.5}).raise_for_status()

    review = desk.review(record | {"requested_amount": 5_000})
    abroad = desk.review(record | {"currency": "EUR"})

    assert (exposure(approved)["low"], exposure(review)["low"]) == (20_000, 25_300.5)
    assert exposure(abroad) == {"low": 20_000, "high": None, "source": "derived"}
    assert verify_bundle(desk.get(f"/reviews/{review['id']}/audit"))["result"] == review["result"]


def test_applications_that_arrive_together_count_each_other(desk):
    record = car_loan(customer_id=fresh_id("C"))
    desk.key()

    with ThreadPoolExecutor(6) as pool:
        reviews = list(pool.map(desk.review, [record] * 6))

    assert sorted(exposure(review)["low"] for review in reviews) == [20_000 * n for n in range(1, 7)]


def test_a_backtest_of_stored_applicants_judges_as_a_review_does_and_counts_a_knock_out_once(desk):
    marked = {"mileage": 200_000, "batch": fresh_id()}
    desk.review(car_loan(marked, customer_id=fresh_id("C")))

    report = desk.api.post("/backtests", json={"outcome": "attributes.batch"}).raise_for_status().json()

    assert report["outcomes"]["high"][marked["batch"]] == 1
    assert [
        (each["tier"], each["not_met"]) for each in report["conditions"] if "mileage" in each["condition"]
    ] == [("(every tier)", 1)]


def test_an_amended_application_can_stay_on_the_policy_that_it_began_under(desk, version):
    first = desk.review(car_loan())
    publish(desk, CREDIT_UNION.replace("4.75%", "6%"))

    kept = desk.review(car_loan(requested_amount=19_000), first["applicant_id"], policy_version=version)
    refused = desk.api.post("/reviews", json={"applicant_id": first["applicant_id"], "policy_version": 999})

    assert (kept["policy_version"], kept["result"]["outputs"]["interest_rate"]) == (version, 4.75)
    assert (refused.status_code, refused.json()["code"]) == (422, "policy_not_found")


def test_a_record_keeps_the_currency_of_its_first_review(desk):
    publish(desk, packaged_text())
    record = sample(requested_amount=450_000, loan_to_value=80)
    applicant_id = desk.review(record)["applicant_id"]
    publish(desk, packaged_text("us-conventional"))

    again = desk.review(record, applicant_id)["result"]

    assert desk.get(f"/applicants/{applicant_id}")["assumed_currency"] == "INR"
    assert (again["policy_status"], "first reviewed in INR" in again["warnings"][0]) == (
        "insufficient_data",
        True,
    )
    assert desk.review(record | {"currency": "USD"}, applicant_id)["result"]["recommendation"] == "approve"


def test_a_protected_attribute_is_refused_but_a_stored_one_opens_and_can_be_edited(desk):
    applicant_id, record = fresh_id(), car_loan({"gender": "f"})
    path = f"/applicants/{applicant_id}"
    refused = desk.api.put(path, json=record)
    desk.api.put(path, json=car_loan()).raise_for_status()
    stored = json.dumps(record | {"applicant_id": applicant_id})
    desk.sql("UPDATE applicants SET record = :record WHERE id = :id", record=stored, id=applicant_id)

    assert (refused.status_code, refused.json()["errors"][0]["pointer"]) == (422, "/attributes")
    assert desk.api.put(path, json=desk.get(path) | {"credit_score": 700}).status_code == 200


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("outputs", lambda result: result["outputs"].update(interest_rate=3)),
        ("stipulations", lambda result: result["stipulations"].pop()),
        ("tables", lambda result: result["tables"][0].update(row=1)),
        ("other_facts", lambda result: result["other_facts"].update(use="business")),
        ("reserves", lambda result: result["facts"]["reserves"].update(low=9_000)),
    ],
)
def test_the_audit_works_the_policy_out_again_even_in_a_chain_made_anew(desk, part, change):
    bundle = desk.get(f"/reviews/{desk.review(car_loan())['id']}/audit")
    verify_bundle(forged(bundle))

    change(next(step for step in bundle["steps"] if step["key"] == "ended")["output"]["result"])

    with pytest.raises(BrokenChain, match=f"`{part}` is not what"):
        verify_bundle(forged(bundle))
