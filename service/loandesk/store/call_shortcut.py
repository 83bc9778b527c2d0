"""The write before and after each model call, in one round trip to PostgreSQL.

It covers only the usual case, and writes nothing if the job is cancelled, has changed hands or is near the
budget. The caller then uses an ordinary transaction, which tells those apart.
"""

import json
from collections.abc import Sequence
from functools import cache

from sqlalchemy import Connection, Table, text

from loandesk.domain.audit.chain import Head, SealedStep
from loandesk.domain.values import Json
from loandesk.store import tables, totals, usage
from loandesk.store.calls import KNOWN_AFTERWARDS, PENDING, Call
from loandesk.store.jobs import JobRow
from loandesk.store.packing import Packed, pack
from loandesk.store.prepared import Prepared
from loandesk.store.usage import BUDGET_LOCK, Budget


def _insert(table: str) -> str:
    """Joined to `fenced`, so that it runs after the fence is passed or not at all."""
    rows = f"json_populate_recordset(CAST(NULL AS {table}), CAST(:{table} AS json))"
    return f"INSERT INTO {table} SELECT given.* FROM fenced, {rows} AS given"


def _statement(condition: str) -> Prepared:
    sql = f"""
        WITH fenced AS (
            UPDATE jobs SET writes = writes + 1, step_count = :step_count, head = :head
            WHERE id = :job_id AND fence = :fence AND writes = :writes AND NOT cancel_requested
            AND {condition} RETURNING id
        ),
        new_steps AS ({_insert("steps")}),
        ledger AS (
            {_insert("model_calls")} ON CONFLICT (job_id, number)
            DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in KNOWN_AFTERWARDS)}
        ),
        running_totals AS ({_insert("usage_totals")} {totals.on_conflict_add(tables.usage_totals)})
        SELECT id FROM fenced
    """
    return Prepared(text(sql))


_MONEY_IS_SURELY_LEFT = f"""(
    SELECT coalesce(sum(amount), 0) < :for_all AND (
        :audience <> 'applicant'
        OR coalesce(sum(amount) FILTER (WHERE audience = 'applicant'), 0) < :for_applicants
    ) FROM (
        SELECT audience, budgeted_nano_usd AS amount FROM usage_totals WHERE period = :day UNION ALL
        SELECT audience, reserved_nano_usd FROM model_calls WHERE outcome = '{PENDING}' AND day = :day
    ) AS spending
)"""
_WRITE, _WRITE_WITHIN_BUDGET = _statement("true"), _statement(_MONEY_IS_SURELY_LEFT)
# The job comes first, as in the ordinary transaction. Nobody then waits for a row with the budget's lock.
_LOCK_BUDGET = Prepared(
    text(
        f"SELECT pg_advisory_xact_lock({BUDGET_LOCK}) "
        "FROM (SELECT 1 FROM jobs WHERE id = :job_id FOR NO KEY UPDATE) AS job"
    )
)
_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_USAGE_COLUMNS = [column.name for column in tables.usage_totals.c]


def write(
    conn: Connection,
    job: JobRow,
    writes: int,
    head: Head,
    steps: Sequence[SealedStep],
    call: Call,
    budget: Budget | None,
) -> bool:
    """Opens or finishes the call, with the steps before it. False if it wrote nothing."""
    added = totals.sharded(conn, usage.amounts_of([] if call.outcome == PENDING else [call]))
    given = {
        "job_id": job.id,
        "fence": job.fence,
        "writes": writes,
        "step_count": head.seq,
        "head": head.hash,
        "steps": _stored(tables.steps, [step._asdict() for step in steps]),
        "model_calls": _stored(tables.model_calls, [vars(call)]),
        "usage_totals": _to_json([dict(zip(_USAGE_COLUMNS, row, strict=True)) for row in added]),
    }
    if budget is None:
        return bool(_WRITE.rows(conn, given))
    # Two statements, so that the sums are taken after the lock. One round trip is one transaction.
    _LOCK_BUDGET.send(conn, {"job_id": job.id})
    given |= budget._asdict() | {"day": call.day, "audience": call.audience}
    return bool(_WRITE_WITHIN_BUDGET.rows(conn, given))


def _stored(table: Table, rows: Sequence[Json]) -> str:
    """As JSON, in which PostgreSQL takes bytes in hexadecimal."""
    names = _packed_columns(table)
    return _to_json(
        [
            row | {name: rf"\x{pack(row[name]).hex()}" for name in names if row[name] is not None}
            for row in rows
        ]
    )


@cache
def _packed_columns(table: Table) -> list[str]:
    return [column.name for column in table.c if isinstance(column.type, Packed)]
