"""Finding questions to the coach."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from loandesk.store.database import AnyRow
from loandesk.store.tables import jobs


def newest(conn: Connection, before: str | None, limit: int) -> Sequence[AnyRow]:
    query = select(jobs).where(jobs.c.kind == "coach").order_by(jobs.c.id.desc()).limit(limit)
    return conn.execute(query.where(jobs.c.id < before) if before else query).all()
