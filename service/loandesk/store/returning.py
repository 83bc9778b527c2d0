"""An UPDATE that gives back its rows. SQLite has RETURNING only from 3.35, and RHEL 9 has 3.34."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Update, bindparam, select

from loandesk.domain.values import Json
from loandesk.store.prepared import Prepared


class Returning:
    """For a table whose key is `id`."""

    def __init__(
        self, change: Update, where: ColumnElement[bool], columns: Sequence[ColumnElement[Any]]
    ) -> None:
        self._at_once = Prepared(change.where(where).returning(*columns))
        key = change.table.c.id
        found = key.in_(bindparam("found", expanding=True))
        self._find = select(key).where(where)
        self._change = change.where(found)
        self._read = select(*columns).where(found)

    def run(self, conn: Connection, for_where: Json, for_change: Json) -> Sequence[Sequence[Any]]:
        if conn.dialect.update_returning:
            return self._at_once.rows(conn, for_where | for_change)
        # SQLite has one writer at a time, so nothing changes between these.
        found = {"found": conn.scalars(self._find, for_where).all()}
        conn.execute(self._change, found | for_change)
        return conn.execute(self._read, found).all()
