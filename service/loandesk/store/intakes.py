"""Intakes: an applicant's own way in, by an expiring link."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select, update

from loandesk.domain.values import Json, now
from loandesk.store.database import AnyRow
from loandesk.store.tables import intakes


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(intakes), row)


def open_with(conn: Connection, secret_hash: str) -> AnyRow | None:
    still_open = (intakes.c.revoked_at.is_(None), intakes.c.expires_at > now())
    return conn.execute(select(intakes).where(intakes.c.secret_hash == secret_hash, *still_open)).first()


def revoke_for_applicant(conn: Connection, applicant_id: str) -> None:
    unrevoked = (intakes.c.applicant_id == applicant_id, intakes.c.revoked_at.is_(None))
    conn.execute(update(intakes).where(*unrevoked).values(revoked_at=now()))


def get(conn: Connection, intake_id: str, lock: bool = False) -> AnyRow | None:
    query = select(intakes).where(intakes.c.id == intake_id)
    return conn.execute(query.with_for_update(key_share=True) if lock else query).first()


def change(conn: Connection, intake_id: str, **values: object) -> None:
    conn.execute(update(intakes).where(intakes.c.id == intake_id).values(values))


def last_submitted(conn: Connection, applicant_id: str) -> AnyRow | None:
    query = select(intakes).where(intakes.c.applicant_id == applicant_id, intakes.c.review_id.is_not(None))
    return conn.execute(query.order_by(intakes.c.id.desc()).limit(1)).first()


def newest(conn: Connection, before: str | None, limit: int) -> Sequence[AnyRow]:
    query = select(intakes).order_by(intakes.c.id.desc()).limit(limit)
    return conn.execute(query.where(intakes.c.id < before) if before else query).all()
