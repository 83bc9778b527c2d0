"""A loan-origination system's main job, in rules mode."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.desk import WAIT, fresh_id, sample


@pytest.mark.parametrize(
    ("name", "recommendation", "status", "category"),
    [
        ("A101", "approve", "met", "low"),
        ("A102", "approve", "met", "medium"),
        ("A103", "needs_review", "not_met", "high"),
    ],
)
@pytest.mark.parametrize("panel", [False, True])
def test_the_samples_get_their_known_results(desk, name, recommendation, status, category, panel):
    review = desk.review(sample(name), panel=panel)

    result = review["result"]
    assert (review["status"], review["mode"], review["error"]) == ("completed", "rules", None)
    assert (result["recommendation"], result["policy_status"]) == (recommendation, status)
    assert result["risk_category"] == category
    assert (review["panel"] is not None) == panel
    assert review["cost"]["model_calls"] == 0


def test_a_post_answers_202_with_the_address_to_poll(desk):
    applicant_id = fresh_id()
    client = desk.as_role("client")
    assert client.put(f"/applicants/{applicant_id}", json=sample()).status_code == 201

    answer = client.post("/reviews", json={"applicant_id": applicant_id, "reference": "LOS-1"})

    assert (answer.status_code, answer.json()["status"], answer.json()["result"]) == (202, "queued", None)
    assert int(answer.headers["Retry-After"]) >= 1
    polled = client.get(answer.headers["Location"], headers=WAIT)
    assert (polled.json()["status"], polled.json()["reference"]) == ("completed", "LOS-1")
    assert "Retry-After" not in polled.headers
    assert client.get(f"/applicants/{applicant_id}").json()["status"] == "reviewing"


def test_a_post_that_waits_still_answers_202(desk):
    answer = desk.api.post("/reviews", json={"applicant_id": fresh_id(), "applicant": sample()}, headers=WAIT)

    assert (answer.status_code, answer.json()["status"]) == (202, "completed")


def test_a_fact_from_the_notes_comes_with_its_quote(desk):
    record = sample("A102")
    result = desk.review(record)["result"]

    fact = result["facts"]["stable_income_years"]
    assert (fact["low"], fact["high"], fact["source"]) == (2, 2, "notes")
    assert fact["quote"] in record["notes"]
    assert result["to_verify"] == ["stable_income_years"]
    assert result["path_to_approval"][0]["tier"] == "prime"


def test_an_unknown_fact_is_asked_for_and_never_fails_the_policy(desk):
    result = desk.review(sample(notes=None))["result"]

    assert (result["policy_status"], result["risk_category"]) == ("insufficient_data", "unknown")
    assert (result["recommendation"], result["missing"]) == ("needs_review", ["stable_income_years"])


def test_a_loan_type_without_a_policy_goes_to_a_person(desk):
    result = desk.review(sample(loan_type="Boat"))["result"]

    assert (result["policy_status"], result["recommendation"]) == ("no_policy", "needs_review")


def test_the_agents_work_in_order_and_each_move_is_a_chained_step(desk):
    review = desk.review()

    steps = desk.steps(review)
    workers = [step for step in steps if step["agent"] != "supervisor"]
    assert [(step["agent"], [call["name"] for call in step["tool_calls"]]) for step in workers] == [
        ("case_intake", ["fetch_applicant_record"]),
        ("risk_policy_checker", ["match_risk_policy", "check_policy_validity"]),
        ("lending_decision", ["recommend_loan_action"]),
    ]
    moves = [step["output"]["next"] for step in steps if "next" in step["output"]]
    assert moves == ["case_intake", "risk_policy_checker", "lending_decision", "finish"]
    assert [step["seq"] for step in steps] == list(range(1, len(steps) + 1))
    assert [step["prev_hash"] for step in steps[1:]] == [step["hash"] for step in steps[:-1]]
    assert steps[-1]["hash"] == review["audit_head"]
    assert all(step["output"]["source"] == "rules" for step in workers)


def test_a_review_keeps_its_snapshot_when_the_record_changes(desk):
    review = desk.review()
    desk.api.put(f"/applicants/{review['applicant_id']}", json=sample(credit_score=500)).raise_for_status()

    again = desk.ended(review)

    assert again["result"] == review["result"]
    assert (review["record_changed"], again["record_changed"]) == (False, True)


def test_an_unknown_applicant_is_a_422(desk):
    answer = desk.api.post("/reviews", json={"applicant_id": "NOBODY"})

    assert (answer.status_code, answer.json()["code"]) == (422, "applicant_not_found")
    assert answer.headers["content-type"] == "application/problem+json"


def test_the_same_idempotency_key_gives_one_review_even_at_the_same_moment(desk):
    body, headers = {"applicant_id": fresh_id(), "applicant": sample()}, {"Idempotency-Key": fresh_id()}
    api = desk.api

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: api.post("/reviews", json=body, headers=headers), range(8)))

    assert {answer.status_code for answer in answers} == {202}
    assert len({answer.json()["id"] for answer in answers}) == 1
    desk.ended(answers[0].json())
    assert api.post("/reviews", json=body, headers=headers).json()["status"] == "completed"
    assert api.post("/reviews", json=body | {"panel": False}, headers=headers).status_code == 422
    assert len(desk.get("/reviews", applicant_id=body["applicant_id"])["items"]) == 1


def test_an_idempotency_key_belongs_to_its_caller(desk):
    body, headers = {"applicant_id": fresh_id(), "applicant": sample()}, {"Idempotency-Key": "shared"}

    made = [desk.as_role(role).post("/reviews", json=body, headers=headers) for role in ("client", "admin")]

    assert made[0].json()["id"] != made[1].json()["id"]


def test_reviews_are_listed_newest_first_in_pages(desk):
    reference = fresh_id()
    made = [desk.review(sample(name), reference=reference)["id"] for name in ("A101", "A102", "A103")]

    first = desk.get("/reviews", reference=reference, limit=2)
    rest = desk.get("/reviews", reference=reference, limit=2, cursor=first["next_cursor"])

    assert [review["id"] for review in first["items"] + rest["items"]] == made[::-1]
    assert rest["next_cursor"] is None
    doubtful = desk.get("/reviews", reference=reference, recommendation="needs_review", status="completed")
    assert [review["id"] for review in doubtful["items"]] == made[2:]


def test_a_record_that_was_read_can_be_sent_back(desk):
    path = f"/applicants/{fresh_id()}"
    stored = desk.api.put(path, json=sample(credit_score="735-739", stable_income_years="10+ years")).json()

    answer = desk.api.put(path, json=stored)

    assert (answer.status_code, answer.json()) == (200, stored)
    assert desk.api.put(path, json=stored | {"status": "approved"}).status_code == 422
    assert desk.submit(stored, stored["applicant_id"])["mode"] == "rules"
