"""A re-review that gives no result doesn't drop the case from the queue."""

import threading

import pytest

from tests.support.closing import decide, where
from tests.support.review_script import INTAKE, except_for, sensible


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture
def held(model):
    """Call it, and reviews wait at their first call until the event that it gives is set."""
    release = threading.Event()

    def hold():
        model.script = except_for(INTAKE, lambda asked: release.wait(60) and sensible(asked))
        return release

    yield hold
    release.set()


def awaiting(desk):
    return next(
        line
        for line in desk.api.get("/metrics").text.splitlines()
        if line.startswith("loandesk_awaiting_decision")
    )


def test_cancelling_re_reviews_puts_the_last_completed_review_back(model_desk, held):
    desk, first = model_desk, model_desk.review()
    counted, release = awaiting(desk), held()
    passed_over, newest = (desk.submit(applicant_id=first["applicant_id"]) for _ in range(2))

    desk.api.post(f"/reviews/{newest['id']}/cancel").raise_for_status()
    release.set()

    assert [desk.ended(each)["awaiting_decision"] for each in (newest, passed_over, first)] == [
        False,
        False,
        True,
    ]
    assert (where(desk, first), awaiting(desk)) == (("reviewing", "to_decide"), counted)
    assert decide(desk.api, first, "approved").status_code == 201
    desk.cli("audit", "verify")


def test_a_review_from_before_a_reopening_does_not_come_back(model_desk, held):
    desk, first = model_desk, model_desk.review()
    desk.api.post(f"/applicants/{first['applicant_id']}/reopen").raise_for_status()
    release = held()
    again = desk.submit(applicant_id=first["applicant_id"])

    desk.api.post(f"/reviews/{again['id']}/cancel").raise_for_status()
    release.set()

    assert (desk.ended(again)["status"], where(desk, first)) == ("cancelled", ("intake", "intake"))


def test_withdrawing_stops_the_review_that_is_running(model_desk, held):
    release = held()
    review = model_desk.submit()

    model_desk.api.post(f"/applicants/{review['applicant_id']}/withdraw").raise_for_status()
    release.set()

    assert (model_desk.ended(review)["status"], where(model_desk, review)) == (
        "cancelled",
        ("withdrawn", "closed"),
    )
