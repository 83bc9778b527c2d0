"""A case's stage and clock follow from what happens to it."""

from datetime import UTC, date, datetime, timedelta

import pytest

from loandesk.console.decision_list import quarters
from loandesk.domain.cases.standing import Advice, Standing
from loandesk.domain.review.decisions import Decision

APPLIED = date(2026, 3, 1)


def day(number):
    return datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(days=number)


def decision(outcome, **fields):
    return Decision(id=outcome, outcome=outcome, decided_by="someone", decided_at=day(5), **fields)


def days_to_due(standing):
    due_on = standing.due_on(APPLIED)
    return due_on and (due_on - APPLIED).days


ADVICE = Advice(review_id="first", recommendation="approve", risk_category="low", concerns=0)
STORED = Standing(number=1, record_hash="", days_allowed=30, changed_at=day(0))
REVIEWED = STORED.with_review_started(day(1), "first").with_review_completed(day(1), ADVICE)
OFFERED = decision("counteroffered", notice_sent_at=day(10))


@pytest.mark.parametrize(
    ("made", "stage", "due", "due_if_reopened_on_day_50"),
    [
        (decision("approved"), "closed", None, 30),
        (decision("flagged"), "flagged", 30, 30),
        (decision("denied"), "notice_due", 30, 30),
        (decision("denied", notice_sent_at=day(10)), "closed", None, 80),
        (decision("counteroffered"), "notice_due", 30, 30),
        (OFFERED, "with_applicant", 100, 80),
        (decision("counteroffered", notice_sent_at=day(10), unanswered_at=day(40)), "closed", None, 80),
        (decision("incomplete", notice_sent_at=day(10), respond_by=day(24).date()), "with_applicant", 24, 80),
    ],
)
def test_the_clock_runs_until_a_notice_is_sent_and_starts_again_only_after_one(
    made, stage, due, due_if_reopened_on_day_50
):
    standing = REVIEWED.with_decisions(day(10), made, None)

    assert (standing.stage, days_to_due(standing)) == (stage, due)
    assert days_to_due(standing.reopened(day(50))) == due_if_reopened_on_day_50


def test_a_denial_after_a_counteroffer_is_due_within_the_offers_90_days():
    offered = REVIEWED.with_decisions(day(10), OFFERED, None)

    assert days_to_due(offered.with_decisions(day(95), decision("denied"), None)) == 100


def test_an_application_dated_at_the_end_of_time_still_has_a_due_date():
    assert STORED.due_on(date.max) == date.max


def test_last_quarter_reaches_into_the_year_before():
    assert quarters(date(2027, 2, 14))["Last quarter"] == (date(2026, 10, 1), date(2026, 12, 31))
