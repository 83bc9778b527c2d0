"""A person decides, and every decision stays on record."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.desk import sample

LOW_SCORE = ["credit_score_below_minimum"]


def decide(desk, review, outcome, **fields):
    body = {"outcome": outcome} | fields
    return desk.as_role("underwriter").post(f"/reviews/{review['id']}/decisions", json=body)


def status_of(desk, review):
    return desk.get(f"/applicants/{review['applicant_id']}")["status"]


def test_only_a_person_approves_and_the_decision_extends_the_chain(desk):
    review = desk.review(panel=True)
    awaiting = {"applicant_id": review["applicant_id"], "awaiting_decision": True}
    assert (review["result"]["recommendation"], status_of(desk, review)) == ("approve", "reviewing")
    assert len(desk.get("/reviews", **awaiting)["items"]) == 1

    answer = decide(desk, review, "approved", note=None, reason_codes=None, supersedes=None)

    assert (answer.status_code, answer.json()["decided_by"]) == (201, "underwriter-key")
    assert (status_of(desk, review), desk.ended(review)["decision"]) == ("approved", answer.json())
    last = desk.steps(review)[-1]
    assert (last["agent"], last["prev_hash"], last["output"]) == (
        "human",
        review["audit_head"],
        answer.json(),
    )
    assert desk.get("/reviews", **awaiting)["items"] == []


@pytest.mark.parametrize(
    ("name", "outcome", "fields", "pointer"),
    [
        ("A103", "denied", {}, "/reason_codes"),
        ("A103", "denied", {"reason_codes": ["model_concern"]}, "/reason_codes/0"),
        ("A103", "denied", {"reason_codes": ["other"]}, "/note"),
        ("A103", "approved", {"note": " "}, "/note"),
        ("A101", "denied", {"reason_codes": LOW_SCORE}, "/note"),
    ],
)
def test_a_denial_needs_reasons_and_overruling_needs_a_note(desk, name, outcome, fields, pointer):
    review = desk.review(sample(name))

    answer = decide(desk, review, outcome, **fields)

    assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (422, pointer)
    assert status_of(desk, review) == "reviewing"


def test_a_decision_is_changed_only_by_naming_the_one_in_force(desk):
    review = desk.review(sample("A103"))
    first = decide(desk, review, "denied", reason_codes=LOW_SCORE).json()

    assert decide(desk, review, "flagged").status_code == 409
    second = decide(desk, review, "approved", note="A guarantor signed.", supersedes=first["id"]).json()

    assert decide(desk, review, "flagged", supersedes=first["id"]).status_code == 409
    assert desk.get(f"/reviews/{review['id']}/decisions")["items"] == [first, second]
    assert status_of(desk, review) == "approved"


def test_of_simultaneous_decisions_exactly_one_stands(desk):
    review = desk.review()
    desk.as_role("underwriter")

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: decide(desk, review, "approved"), range(6)))

    assert sorted(answer.status_code for answer in answers) == [201, *[409] * 5]
    assert len(desk.steps(review, "human")) == 1


def test_only_the_latest_review_can_be_decided(desk):
    earlier = desk.review()
    later = desk.review(applicant_id=earlier["applicant_id"])

    assert decide(desk, earlier, "approved").json()["code"] == "review_superseded"
    assert decide(desk, later, "approved").status_code == 201


def test_a_changed_record_blocks_approval(desk):
    review = desk.review()
    desk.api.put(f"/applicants/{review['applicant_id']}", json=sample(requested_amount=9_000_000))

    assert decide(desk, review, "approved").json()["code"] == "record_changed"
    assert decide(desk, review, "flagged", note="The amount has doubled.").status_code == 201


def test_a_decided_applicant_is_fixed_until_reopened_and_keeps_its_history(desk):
    review = desk.review(sample("A103"))
    path = f"/applicants/{review['applicant_id']}"
    denial = decide(desk, review, "denied", reason_codes=LOW_SCORE).json()

    assert desk.api.put(path, json=sample()).json()["code"] == "applicant_decided"
    again = {"applicant_id": review["applicant_id"]}
    assert desk.api.post("/reviews", json=again).json()["code"] == "applicant_decided"
    assert desk.as_role("client").post(f"{path}/reopen").status_code == 403
    reopened = desk.as_role("underwriter").post(f"{path}/reopen").json()

    assert (reopened["status"], reopened["credit_score"]) == ("intake", 640)
    assert reopened["applicant_url"].startswith(desk.url)
    assert desk.review(sample(), review["applicant_id"])["result"]["recommendation"] == "approve"
    assert desk.ended(review)["decision"] == denial


def test_a_client_may_reopen_a_flagged_applicant(desk):
    review = desk.review(sample("A103"))
    decide(desk, review, "flagged").raise_for_status()

    reopened = desk.as_role("client").post(f"/applicants/{review['applicant_id']}/reopen")

    assert reopened.json()["status"] == "intake"
