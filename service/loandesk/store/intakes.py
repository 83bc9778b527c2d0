"""Intakes: an applicant's own way in, by an expiring link."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from loandesk.domain.values import Json, now
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import intakes


class IntakeRow(NamedTuple):
    id: str
    applicant_id: str
    answers: str  # JSON: what it began with
    review_id: str | None
    created_at: datetime
    expires_at: datetime
    revoked_at: datetime | None
    edits: str | None  # JSON


_INTAKES = select(*columns_of(IntakeRow, intakes))


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(intakes), row)


def open_with(conn: Connection, secret_hash: str) -> IntakeRow | None:
    still_open = (intakes.c.revoked_at.is_(None), intakes.c.expires_at > now())
    return first_row(
        IntakeRow, conn.execute(_INTAKES.where(intakes.c.secret_hash == secret_hash, *still_open))
    )


def revoke_for_applicant(conn: Connection, *applicant_ids: str) -> None:
    unrevoked = (intakes.c.applicant_id.in_(applicant_ids), intakes.c.revoked_at.is_(None))
    conn.execute(update(intakes).where(*unrevoked).values(revoked_at=now()))


def get(conn: Connection, intake_id: str, lock: bool = False) -> IntakeRow | None:
    query = _INTAKES.where(intakes.c.id == intake_id)
    return first_row(IntakeRow, conn.execute(query.with_for_update(key_share=True) if lock else query))


def change(conn: Connection, intake_id: str, **values: object) -> None:
    conn.execute(update(intakes).where(intakes.c.id == intake_id).values(values))


def latest(conn: Connection, applicant_id: str) -> IntakeRow | None:
    query = _INTAKES.where(intakes.c.applicant_id == applicant_id)
    return first_row(IntakeRow, conn.execute(query.order_by(intakes.c.created_at.desc()).limit(1)))


def last_submitted(conn: Connection, applicant_id: str) -> IntakeRow | None:
    query = _INTAKES.where(intakes.c.applicant_id == applicant_id, intakes.c.review_id.is_not(None))
    return first_row(IntakeRow, conn.execute(query.order_by(intakes.c.id.desc()).limit(1)))


def newest(conn: Connection, before: str | None, limit: int) -> list[IntakeRow]:
    query = _INTAKES.order_by(intakes.c.id.desc()).limit(limit)
    return all_rows(IntakeRow, conn.execute(query.where(intakes.c.id < before) if before else query))
