"""The write before and after each model call, as one PostgreSQL statement instead of five round trips.

It covers only the usual case. When it writes nothing, the caller's ordinary transaction finds out why.
"""

import json
from collections.abc import Sequence

from sqlalchemy import Connection

from loandesk.domain.audit.chain import Head, SealedStep
from loandesk.store import totals, usage
from loandesk.store.calls import KNOWN_AFTERWARDS, PENDING, Call
from loandesk.store.jobs import JobRow
from loandesk.store.tables import usage_totals


def _insert(table: str) -> str:
    """Joined to `fenced`, so that it runs after the fence is passed or not at all."""
    rows = f"json_populate_recordset(NULL::{table}, %({table})s::json)"
    return f"INSERT INTO {table} SELECT given.* FROM fenced, {rows} AS given"


_STATEMENT = f"""
    WITH fenced AS (
        UPDATE jobs SET writes = writes + 1, step_count = %(step_count)s, head = %(head)s
        WHERE id = %(job_id)s AND fence = %(fence)s AND writes = %(writes)s AND NOT cancel_requested
        RETURNING id
    ),
    new_steps AS ({_insert("steps")}),
    ledger AS (
        {_insert("model_calls")} ON CONFLICT (job_id, number)
        DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in KNOWN_AFTERWARDS)}
    ),
    running_totals AS ({_insert("usage_totals")} {totals.on_conflict_add(usage_totals)})
    SELECT id FROM fenced
"""
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_USAGE_COLUMNS = [column.name for column in usage_totals.c]


def write(
    conn: Connection, job: JobRow, writes: int, head: Head, steps: Sequence[SealedStep], call: Call
) -> bool:
    """Opens or finishes the call, with the steps before it. False if the job has moved on or is cancelled."""
    added = totals.sharded(conn, usage.amounts_of([] if call.outcome == PENDING else [call]))
    given = {
        "job_id": job.id,
        "fence": job.fence,
        "writes": writes,
        "step_count": head.seq,
        "head": head.hash,
        "steps": _to_json([step._asdict() for step in steps]),
        "model_calls": _to_json([vars(call)]),
        "usage_totals": _to_json([dict(zip(_USAGE_COLUMNS, row, strict=True)) for row in added]),
    }
    return conn.exec_driver_sql(_STATEMENT, given).first() is not None
