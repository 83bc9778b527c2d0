"""Idempotency keys. Each is kept until what it created is erased."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from loandesk.store.database import upsert
from loandesk.store.rows import columns_of, first_row
from loandesk.store.tables import idempotency_keys


class FirstUse(NamedTuple):
    fingerprint: str
    resource_id: str


_row = idempotency_keys.c
_FIRST_USE = select(*columns_of(FirstUse, idempotency_keys))


def reserve(
    conn: Connection, caller_id: str, key: str, fingerprint: str, resource_id: str
) -> FirstUse | None:
    """None if the key is new, else its first use. A simultaneous use waits here for the other's commit."""
    row = {"caller_id": caller_id, "key": key, "fingerprint": fingerprint, "resource_id": resource_id}
    statement = upsert(conn, idempotency_keys).on_conflict_do_nothing()
    if conn.execute(statement, row, execution_options={"preserve_rowcount": True}).rowcount:
        return None
    first = first_row(FirstUse, conn.execute(_FIRST_USE.where(_row.caller_id == caller_id, _row.key == key)))
    return first or reserve(conn, caller_id, key, fingerprint, resource_id)  # it has just been erased
