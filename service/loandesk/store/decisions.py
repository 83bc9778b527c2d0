"""Decisions, each with what has followed it."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, insert, or_, select, update

from loandesk.domain.audit.chain import canonical
from loandesk.domain.review.decisions import Decision, DecisionOutcome, DecisionState
from loandesk.domain.review.follow_ups import FollowUp, with_follow_ups
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import decisions, jobs


class DecisionRow(NamedTuple):
    review_id: str
    seq: int
    decision: str  # JSON
    follow_ups: str | None  # JSON
    id: str
    outcome: DecisionOutcome
    state: DecisionState
    against_advice: bool
    decided_at: datetime

    @property
    def followed_by(self) -> list[FollowUp]:
        return [FollowUp.model_validate(each) for each in json.loads(self.follow_ups or "[]")]

    def as_it_stands(self, pending_decision_id: str | None) -> Decision:
        """`pending_decision_id` is from its case's standing."""
        # The first release didn't seal whether a decision went against the advice.
        sealed = {"against_advice": self.against_advice} | json.loads(self.decision)
        decision = with_follow_ups(Decision.model_validate(sealed), self.followed_by)
        has_lapsed = decision.state == "awaiting_second_approval" and decision.id != pending_decision_id
        return decision.model_copy(update={"state": "lapsed"}) if has_lapsed else decision


@dataclass(frozen=True)
class DecisionFilter:
    since: datetime | None = None
    until: datetime | None = None
    outcome: DecisionOutcome | None = None
    against_advice: bool | None = None
    branch: str | None = None
    id: str | None = None


_DECISIONS = select(*columns_of(DecisionRow, decisions))


def add(conn: Connection, review_id: str, seq: int, decision: Decision) -> None:
    copied = {
        name: getattr(decision, name) for name in ("id", "outcome", "state", "against_advice", "decided_at")
    }
    text = canonical(decision.model_dump(mode="json"))
    conn.execute(insert(decisions), {"review_id": review_id, "seq": seq, "decision": text} | copied)


def follow_up(conn: Connection, row: DecisionRow, new: FollowUp, state: DecisionState) -> None:
    listed = canonical([*json.loads(row.follow_ups or "[]"), new.model_dump(mode="json")])
    conn.execute(update(decisions).where(decisions.c.id == row.id).values(follow_ups=listed, state=state))


def of_reviews(conn: Connection, review_ids: Collection[str]) -> list[DecisionRow]:
    """Oldest first."""
    query = _DECISIONS.where(decisions.c.review_id.in_(review_ids))
    return all_rows(DecisionRow, conn.execute(query.order_by(decisions.c.review_id, decisions.c.seq)))


def final_by_applicant(conn: Connection, applicant_ids: Collection[str]) -> dict[str, list[DecisionRow]]:
    """Oldest first, over all of an applicant's reviews."""
    query = _DECISIONS.add_columns(jobs.c.applicant_id).join(jobs, jobs.c.id == decisions.c.review_id)
    query = query.where(jobs.c.applicant_id.in_(applicant_ids), decisions.c.state == "final")
    found: dict[str, list[DecisionRow]] = {}
    for *row, applicant_id in conn.execute(query.order_by(decisions.c.review_id, decisions.c.seq)):
        found.setdefault(applicant_id, []).append(DecisionRow(*row))
    return found


def find(conn: Connection, wanted: DecisionFilter, cursor: str | None, limit: int) -> list[DecisionRow]:
    """Newest first. That goes by the time and not the id, so that one index serves the order and a period."""
    query = _DECISIONS.order_by(decisions.c.decided_at.desc(), decisions.c.id.desc()).limit(limit)
    for name in ("id", "outcome", "against_advice"):
        if (value := getattr(wanted, name)) is not None:
            query = query.where(decisions.c[name] == value)
    if wanted.since:
        query = query.where(decisions.c.decided_at >= wanted.since)
    if wanted.until:
        query = query.where(decisions.c.decided_at < wanted.until)
    if wanted.branch is not None:
        query = query.join(jobs, jobs.c.id == decisions.c.review_id).where(jobs.c.branch == wanted.branch)
    return all_rows(DecisionRow, conn.execute(query.where(_older(conn, cursor)) if cursor else query))


def _older(conn: Connection, cursor: str) -> ColumnElement[bool]:
    at, id_ = decisions.c.decided_at, decisions.c.id
    then = conn.scalar(select(at).where(id_ == cursor))
    return and_(at <= then, or_(at < then, id_ < cursor)) if then else id_ < cursor
