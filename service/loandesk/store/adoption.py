"""Gives each applicant from before schema 0005 a standing, sealed in the first entry of its history."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection

from loandesk.domain.application.stored_record import Status
from loandesk.domain.audit.chain import GENESIS
from loandesk.domain.cases.history import LOANDESK, Happening
from loandesk.domain.cases.standing import Advice, Stage, Standing
from loandesk.domain.events import CaseChanged
from loandesk.domain.values import now
from loandesk.store import applicants, case_changes, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange, arrival_number
from loandesk.store.events import record_events
from loandesk.store.reviews import ReviewRow
from loandesk.store.tables import counters

# Notices were sent outside Loandesk then, so a denial is taken to have had its own.
_STAGES: Mapping[Status, Stage] = {
    "intake": "intake",
    "reviewing": "in_review",
    "flagged": "flagged",
    "approved": "closed",
    "denied": "closed",
}


def adopt_older_applicants(conn: Connection, days_allowed: int) -> None:
    carried_over = Happening("carried_over", LOANDESK, now(), {})
    adopted: list[CaseChanged] = []
    while rows := applicants.without_history(conn, adopted[-1].applicant_id if adopted else "", 1000):
        latest = {
            each.job.id: each for each in reviews.by_ids(conn, [row.latest_review_id or "" for row in rows])
        }
        changes = [
            CaseChange(
                row._replace(history_count=0, history_head=GENESIS),
                carried_over,
                _standing(row, latest.get(row.latest_review_id or ""), place, days_allowed),
            )
            for place, row in enumerate(rows, len(adopted))
        ]
        adopted += case_changes.apply(conn, changes)
    if adopted:  # they are all counted afresh
        conn.execute(counters.delete().where(counters.c.name == "applicants"))
        record_events(conn, adopted)


def _standing(row: ApplicantRow, review: ReviewRow | None, place: int, days_allowed: int) -> Standing:
    is_current = review and row.status != "intake"
    outcome, decision = (review.job.outcome, review.decision) if review and is_current else (None, None)
    advice = Advice.of(review.job.id, json.loads(outcome)["result"]) if review and outcome else None
    times = (row.updated_at, review and review.job.finished_at, decision and decision.decided_at)
    return Standing(
        number=arrival_number(row.created_at, place),
        record_hash=row.record_hash,
        days_allowed=days_allowed,
        changed_at=max(moment for moment in times if moment),
        status=row.status,
        stage="to_decide" if advice and row.status == "reviewing" else _STAGES[row.status],
        review_id=row.latest_review_id,
        to_decide=bool(review and review.job.to_decide),
        advice=advice,
        decision_id=decision.id if decision else None,
    )
