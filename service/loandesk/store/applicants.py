"""Applicants' present records. Each review keeps its own snapshot."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import Connection, bindparam, func, select, tuple_, update

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.self_report import NO_SELF_REPORT, SelfReport
from loandesk.domain.application.stored_record import Status
from loandesk.domain.events import ApplicantStatusChanged
from loandesk.domain.ids import sha256
from loandesk.domain.values import Json
from loandesk.store.database import is_postgres, upsert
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

    @property
    def report(self) -> SelfReport:
        if not (self.self_reported or self.self_report):
            return NO_SELF_REPORT
        return SelfReport.about(
            json.loads(self.record), json.loads(self.self_report or "null"), self.self_reported
        )


_APPLICANTS = select(*columns_of(ApplicantRow, applicants))
_BY_ID = _APPLICANTS.where(applicants.c.id == bindparam("applicant_id"))
_LOCK = (
    _APPLICANTS.where(applicants.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(applicants.c.id)
    .with_for_update(key_share=True)
)
_CUSTOMER_LOCK_SPACE = 7_004
_CUSTOMER_LOCKS = 32  # customers share them, so that a large batch takes only a few
_UPDATE = update(applicants).where(applicants.c.id == bindparam("applicant_id"))


def record_columns(applicant_id: str, applicant: Applicant) -> Json:
    record = {"applicant_id": applicant_id} | applicant.record() | {"applicant_id": applicant_id}
    text = json.dumps(record, sort_keys=True, separators=(",", ":"))
    searched = (applicant_id, applicant.name, applicant.customer_id, applicant.loan_type)
    return {
        "record": text,
        "record_hash": sha256(text),
        "customer_id": applicant.customer_id or None,
        "search_text": " ".join(filter(None, searched)).casefold(),
    }


def get(conn: Connection, applicant_id: str) -> ApplicantRow | None:
    return first_row(ApplicantRow, conn.execute(_BY_ID, {"applicant_id": applicant_id}))


def lock(conn: Connection, applicant_ids: Collection[str]) -> dict[str, ApplicantRow]:
    return {row.id: row for row in all_rows(ApplicantRow, conn.execute(_LOCK, {"ids": list(applicant_ids)}))}


def not_denied(conn: Connection, customer_ids: Collection[str], in_turn: bool = False) -> list[ApplicantRow]:
    """These customers' open and approved applications.

    With `in_turn`, whoever asks so about one of them next waits for this transaction, and sees what it adds.
    """
    if in_turn and is_postgres(conn):  # on SQLite all writers take turns
        for key in sorted({crc32(each.encode()) % _CUSTOMER_LOCKS for each in customer_ids}):
            conn.execute(select(func.pg_advisory_xact_lock(_CUSTOMER_LOCK_SPACE, key)))
    query = _APPLICANTS.where(applicants.c.customer_id.in_(customer_ids), applicants.c.status != "denied")
    return all_rows(ApplicantRow, conn.execute(query))


def add_new(conn: Connection, rows: Sequence[Json]) -> set[str]:
    """Gives the ids that were new. The others are left as they are."""
    if not rows:
        return set()
    statement = upsert(conn, applicants).on_conflict_do_nothing()
    if conn.dialect.insert_returning:  # SQLite before 3.35 can't
        return set(
            conn.scalars(statement.returning(applicants.c.id), sorted(rows, key=lambda row: row["id"]))
        )
    return {row["id"] for row in rows if conn.execute(statement, row).rowcount}


def change(conn: Connection, changes: Sequence[Json]) -> None:
    """Each has `applicant_id`, and the same columns as the others."""
    if changes:
        conn.execute(_UPDATE, changes)


def set_status(conn: Connection, locked: ApplicantRow, status: Status) -> ApplicantStatusChanged:
    change(conn, [{"applicant_id": locked.id, "status": status}])
    return ApplicantStatusChanged(locked.id, locked.status, status)


def after(conn: Connection, cursor: str | None, limit: int, status: str | None = None) -> list[ApplicantRow]:
    query = _APPLICANTS.where(applicants.c.id > (cursor or "")).order_by(applicants.c.id).limit(limit)
    return all_rows(
        ApplicantRow, conn.execute(query.where(applicants.c.status == status) if status else query)
    )


def recently_updated(
    conn: Connection,
    words: Sequence[str],
    status: str | None,
    before: tuple[datetime, str] | None,
    limit: int,
) -> list[ApplicantRow]:
    query = _APPLICANTS.order_by(applicants.c.updated_at.desc(), applicants.c.id.desc()).limit(limit)
    for word in words:
        query = query.where(applicants.c.search_text.contains(word.casefold(), autoescape=True))
    if status:
        query = query.where(applicants.c.status == status)
    if before:
        query = query.where(tuple_(applicants.c.updated_at, applicants.c.id) < before)
    return all_rows(ApplicantRow, conn.execute(query))
