"""Reads applicants' present records. `case_changes` writes them, and each review keeps its own snapshot."""

import json
from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import Connection, bindparam, func, select, update

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.self_report import NO_SELF_REPORT, SelfReport
from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.standing import Standing
from loandesk.domain.ids import sha256
from loandesk.domain.values import Json
from loandesk.store.database import is_postgres
from loandesk.store.prepared import Prepared
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import applicants


class ApplicantRow(NamedTuple):
    id: str
    record: str  # JSON
    record_hash: str
    status: Status
    self_reported: bool
    latest_review_id: str | None
    created_at: datetime
    updated_at: datetime
    updated_by: str
    customer_id: str | None
    assumed_currency: str | None
    self_report: str | None  # JSON
    standing_text: str  # JSON
    history_count: int
    history_head: str

    @property
    def standing(self) -> Standing:
        return Standing.model_validate_json(self.standing_text)

    @property
    def report(self) -> SelfReport:
        if not (self.self_reported or self.self_report):
            return NO_SELF_REPORT
        return SelfReport.about(
            json.loads(self.record), json.loads(self.self_report or "null"), self.self_reported
        )


_APPLICANTS = select(*columns_of(ApplicantRow, applicants, standing_text=applicants.c.standing))
_BY_ID = _APPLICANTS.where(applicants.c.id == bindparam("applicant_id"))
_LOCK = Prepared(
    _APPLICANTS.where(applicants.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(applicants.c.id)
    .with_for_update(key_share=True)
)
_CUSTOMER_LOCK_SPACE = 7_004
_CUSTOMER_LOCKS = 32  # customers share them, so that a large batch takes only a few
_NO_LOAN = ("denied", "withdrawn", "removed", "erased")


def record_columns(applicant_id: str, applicant: Applicant) -> Json:
    record = {"applicant_id": applicant_id} | applicant.record() | {"applicant_id": applicant_id}
    text = json.dumps(record, sort_keys=True, separators=(",", ":"))
    return {
        "record": text,
        "record_hash": sha256(text),
        "customer_id": applicant.customer_id or None,
    }


def applied_on(row: ApplicantRow, record: Json) -> date:
    given = record.get("application_date")
    return date.fromisoformat(given) if given else row.created_at.date()


def get(conn: Connection, applicant_id: str) -> ApplicantRow | None:
    return first_row(ApplicantRow, conn.execute(_BY_ID, {"applicant_id": applicant_id}))


def lock(conn: Connection, applicant_ids: Collection[str]) -> dict[str, ApplicantRow]:
    return {row.id: row for row in all_rows(ApplicantRow, _LOCK.rows(conn, {"ids": list(applicant_ids)}))}


def loans_of(conn: Connection, customer_ids: Collection[str], in_turn: bool = False) -> list[ApplicantRow]:
    """These customers' open and approved applications.

    With `in_turn`, whoever asks so about one of them next waits for this transaction, and sees what it adds.
    """
    if in_turn and is_postgres(conn):  # on SQLite all writers take turns
        for key in sorted({crc32(each.encode()) % _CUSTOMER_LOCKS for each in customer_ids}):
            conn.execute(select(func.pg_advisory_xact_lock(_CUSTOMER_LOCK_SPACE, key)))
    query = _APPLICANTS.where(
        applicants.c.customer_id.in_(customer_ids), applicants.c.status.not_in(_NO_LOAN)
    )
    return all_rows(ApplicantRow, conn.execute(query))


def by_ids(conn: Connection, applicant_ids: Collection[str]) -> dict[str, ApplicantRow]:
    found = conn.execute(_APPLICANTS.where(applicants.c.id.in_(applicant_ids)))
    return {row.id: row for row in all_rows(ApplicantRow, found)}


def after(conn: Connection, cursor: str | None, limit: int, status: str | None = None) -> list[ApplicantRow]:
    """Erased applicants are left out, and so are removed ones unless they are asked for."""
    query = _APPLICANTS.where(applicants.c.id > (cursor or "")).order_by(applicants.c.id).limit(limit)
    query = query.where(applicants.c.status.not_in(("erased",) if status else ("erased", "removed")))
    return all_rows(
        ApplicantRow, conn.execute(query.where(applicants.c.status == status) if status else query)
    )


def without_history(conn: Connection, after_id: str, limit: int) -> list[ApplicantRow]:
    query = _APPLICANTS.where(applicants.c.id > after_id, applicants.c.history_count.is_(None))
    return all_rows(ApplicantRow, conn.execute(query.order_by(applicants.c.id).limit(limit)))


def keep_self_report(conn: Connection, applicant_id: str, report: SelfReport) -> None:
    """The review that follows seals it."""
    conn.execute(
        update(applicants).where(applicants.c.id == applicant_id).values(self_report=report.model_dump_json())
    )
