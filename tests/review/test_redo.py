"""Many applicants can be reviewed again at once."""

import json

import pytest

from tests.support.desk import sample
from tests.support.review_script import POLICY, except_for, sensible


def redo(desk, headers=None, **body):
    answer = desk.api.post("/reviews/redo", json=body, headers=headers)
    assert answer.status_code == 202, answer.text
    return answer.json()


def newest(desk, review):
    return desk.get("/reviews", applicant_id=review["applicant_id"])["items"][0]


def test_only_undecided_applicants_whose_newest_review_matches_are_redone(new_desk, layout, model):
    desk = new_desk(layout, model=model)
    sound = desk.review()
    model.script = except_for(POLICY, "Bananas.")
    plain, with_panel = desk.review(reference="LOS-1"), desk.review(panel=True)
    decided, reopened, superseded = desk.review(), desk.review(), desk.review()
    desk.api.post(f"/reviews/{decided['id']}/decisions", json={"outcome": "approved"}).raise_for_status()
    desk.api.post(f"/applicants/{reopened['applicant_id']}/reopen").raise_for_status()
    model.script = sensible
    later = desk.review(applicant_id=superseded["applicant_id"])

    foreseen, done = redo(desk, mode="degraded", dry_run=True), redo(desk, mode="degraded")

    assert done == {"matched": 2, "reviews_queued": 2, "reviews_not_queued": 0, "dry_run": False}
    assert foreseen == done | {"dry_run": True}
    again = [desk.ended(newest(desk, old)) for old in (plain, with_panel)]
    assert [(new["mode"], new["priority"], new["reference"], bool(new["panel"])) for new in again] == [
        ("model", "batch", "LOS-1", False),
        ("model", "batch", None, True),
    ]
    assert all(newest(desk, old)["id"] == old["id"] for old in (sound, decided, reopened, later))
    assert not desk.get(f"/reviews/{plain['id']}")["awaiting_decision"]
    assert redo(desk, mode="degraded")["matched"] == 0
    desk.cli("audit", "verify")


def test_a_repeated_request_redoes_nothing_twice(new_desk):
    desk = new_desk()
    review, key = desk.review(), {"Idempotency-Key": "once"}
    first = redo(desk, key, policy_version=1)
    desk.ended(newest(desk, review))

    assert (redo(desk, key, policy_version=1), first["matched"]) == (first, 1)
    desk.sql("DELETE FROM imports")  # as if the first had broken off before its answer was kept
    redo(desk, key, policy_version=1)
    assert len(desk.get("/reviews")["items"]) == 2


def test_the_command_fills_the_queue_and_says_what_is_left(new_desk):
    desk = new_desk("split", start=False)
    desk.cli("db", "upgrade")
    desk.start_server()
    for review in [desk.submit(sample()) for _ in range(3)]:
        desk.api.post(f"/reviews/{review['id']}/cancel")

    first = desk.cli("reviews", "redo", "--status", "cancelled", "--json", max_queue_depth=2, check=False)
    second = desk.cli("reviews", "redo", "--status", "cancelled")

    assert (first.returncode, json.loads(first.stdout)["reviews_not_queued"]) == (1, 1)
    assert second.stdout == "Matched: 1. Queued as a batch: 1.\n"
    assert desk.cli("reviews", "redo", check=False).returncode == 2


@pytest.mark.parametrize("body", [{}, {"dry_run": True}, {"status": "running"}, {"policy_version": 7}])
def test_a_redo_needs_a_filter_that_can_match(desk, body):
    assert desk.api.post("/reviews/redo", json=body).status_code in (404, 422)


def test_an_auditor_may_not_redo(desk):
    assert desk.as_role("auditor").post("/reviews/redo", json={"mode": "rules"}).status_code == 403


def test_a_dry_run_in_the_query_is_refused_and_not_taken_for_a_real_one(desk):
    review = desk.review()

    assert desk.api.post("/reviews/redo?dry_run=true", json={"mode": "rules"}).status_code == 422
    assert newest(desk, review)["id"] == review["id"]
