"""What an import needs to know of stored applicants, and the answers that it has given."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, not_, select

from loandesk.domain.application.stored_record import Status
from loandesk.store.database import upsert
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import applicants, imports, jobs


class ApplicantState(NamedTuple):
    id: str
    status: Status
    record_hash: str
    # Of the record whose review under this policy is under way, or awaits a decision.
    reviewed_hash: str | None
    history_count: int


_STANDING_REVIEW = and_(
    jobs.c.id == applicants.c.latest_review_id,
    jobs.c.to_decide,
    jobs.c.status.in_(("queued", "running", "completed")),
    not_(jobs.c.cancel_requested),
    jobs.c.policy_version == bindparam("policy_version"),
)
_STATES = (
    select(*columns_of(ApplicantState, applicants, reviewed_hash=jobs.c.record_hash))
    .outerjoin(jobs, _STANDING_REVIEW)
    .where(applicants.c.id.in_(bindparam("ids", expanding=True)))
)


def states(
    conn: Connection, applicant_ids: Collection[str], policy_version: int
) -> dict[str, ApplicantState]:
    given = {"ids": list(applicant_ids), "policy_version": policy_version}
    return {row.id: row for row in all_rows(ApplicantState, conn.execute(_STATES, given))}


def report_of(conn: Connection, import_id: str) -> str | None:
    report: str | None = conn.scalar(select(imports.c.report).where(imports.c.id == import_id))
    return report


def keep_report(conn: Connection, import_id: str, report: str) -> None:
    """The first one stays."""
    conn.execute(upsert(conn, imports).on_conflict_do_nothing(), {"id": import_id, "report": report})
