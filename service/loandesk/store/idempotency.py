"""Idempotency keys. They never expire, since nothing that they create does."""

from sqlalchemy import Connection, select

from loandesk.store.database import AnyRow, upsert
from loandesk.store.tables import idempotency_keys

_row = idempotency_keys.c


def reserve(conn: Connection, caller_id: str, key: str, fingerprint: str, resource_id: str) -> AnyRow | None:
    """None if the key is new, else its first use. A simultaneous use waits here for the other's commit."""
    row = {"caller_id": caller_id, "key": key, "fingerprint": fingerprint, "resource_id": resource_id}
    if conn.execute(upsert(conn, idempotency_keys).on_conflict_do_nothing().returning(_row.key), row).first():
        return None
    return conn.execute(select(idempotency_keys).where(_row.caller_id == caller_id, _row.key == key)).one()
