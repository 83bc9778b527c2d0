"""The map that was last used in the console for each set of headers."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from loandesk.store.database import upsert
from loandesk.store.rows import columns_of, first_row
from loandesk.store.tables import column_maps


class MapRow(NamedTuple):
    headers_hash: str
    text: str
    saved_by: str
    saved_at: datetime


def get(conn: Connection, headers_hash: str) -> MapRow | None:
    query = select(*columns_of(MapRow, column_maps)).where(column_maps.c.headers_hash == headers_hash)
    return first_row(MapRow, conn.execute(query))


def keep(conn: Connection, row: MapRow) -> None:
    statement = upsert(conn, column_maps).values(row._asdict())
    conn.execute(statement.on_conflict_do_update(index_elements=["headers_hash"], set_=row._asdict()))
