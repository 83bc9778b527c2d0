"""Totals of the ledger: for metrics, cost reports and the daily budget."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    cast,
    func,
    literal,
    literal_column,
    select,
    text,
    union_all,
)

from loandesk.domain.costs import Cost
from loandesk.domain.jobs import Audience
from loandesk.store import totals
from loandesk.store.calls import COST_COLUMNS, LOST, PENDING, Call, cost_from
from loandesk.store.database import is_postgres
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import model_calls, usage_totals

ALL_TIME = "all"
Grouping = Literal["day", "agent", "model"]
BUDGET_LOCK = 7_003
_total = usage_totals.c


class UsageRow(NamedTuple):
    """The sums for one agent, model, outcome and latency bucket."""

    agent: str
    model: str
    outcome: str
    latency_bucket: str
    calls: int
    unpriced_calls: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    nano_usd: int
    latency_ms: int


class Budget(NamedTuple):
    """Nano-dollars a day."""

    for_all: Decimal
    for_applicants: Decimal


class Spending(NamedTuple):
    spent: int
    in_flight: int


def add(conn: Connection, finished: Iterable[Call]) -> None:
    """Call once in a transaction, before its events are recorded."""
    totals.add_to(conn, usage_totals, amounts_of(finished))


def amounts_of(finished: Iterable[Call]) -> totals.Amounts:
    rows: dict[tuple[str, ...], list[int]] = {}
    for call in finished:
        waited = (call.finished_at or call.started_at) - call.started_at
        latency_ms = max(0, round(waited.total_seconds() * 1000))
        bucket = "" if call.outcome == LOST else totals.bucket_of(latency_ms, totals.LATENCY_BUCKETS_MS)
        tokens = [count or 0 for count in (call.input_tokens, call.output_tokens, call.cached_tokens)]
        amounts = [1, int(call.nano_usd is None), *tokens, call.nano_usd or 0, _budgeted(call), latency_ms]
        labels = (call.agent, call.model, call.outcome, call.audience)
        for key in ((ALL_TIME, *labels, bucket), (call.day, *labels, "")):
            rows[key] = [sum(pair) for pair in zip(rows.get(key, [0] * len(amounts)), amounts, strict=True)]
    return rows


def _budgeted(call: Call) -> int:
    if call.nano_usd is not None:
        return call.nano_usd
    never_ran = json.loads(call.reply or "{}").get("never_ran")
    return 0 if never_ran else call.reserved_nano_usd


def lock_budget(conn: Connection) -> None:
    """Makes workers take turns to reserve. SQLite's writers already do."""
    if is_postgres(conn):
        conn.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": BUDGET_LOCK})


def spending(conn: Connection, day: str) -> dict[Audience, Spending]:
    spent = select(_total.audience, func.sum(_total.budgeted_nano_usd), literal(0)).where(
        _total.period == day
    )
    # The outcome is written out so that the partial index applies.
    pending = select(model_calls.c.audience, literal(0), func.sum(model_calls.c.reserved_nano_usd)).where(
        model_calls.c.outcome == literal_column(f"'{PENDING}'"), model_calls.c.day == day
    )
    found: dict[Audience, Spending] = {"staff": Spending(0, 0), "applicant": Spending(0, 0)}
    # One statement, so that a call which finishes meanwhile is counted exactly once.
    for audience, finished, reserved in conn.execute(
        union_all(spent.group_by(_total.audience), pending.group_by(model_calls.c.audience))
    ):
        so_far = found[audience]
        found[audience] = Spending(so_far.spent + int(finished), so_far.in_flight + int(reserved))
    return found


def all_time(conn: Connection) -> list[UsageRow]:
    labels = (_total.agent, _total.model, _total.outcome, _total.latency_bucket)
    sums = {column.name: cast(func.sum(column), BigInteger) for column in _total if not column.primary_key}
    query = select(*columns_of(UsageRow, usage_totals, **sums)).where(_total.period == ALL_TIME)
    return all_rows(UsageRow, conn.execute(query.group_by(*labels)))


def costs(
    conn: Connection, group_by: Grouping, since: datetime | None, until: datetime | None
) -> dict[str, Cost]:
    """Of finished calls that began from `since` and before `until`, both in UTC."""
    where: list[ColumnElement[bool]]
    sums: Sequence[ColumnElement[Any]]
    if all(bound is None or bound.time() == time() for bound in (since, until)):
        group = _total.period if group_by == "day" else _total[group_by]
        names = ("calls", "input_tokens", "output_tokens", "nano_usd", "unpriced_calls")
        sums = [func.sum(_total[name]) for name in names]
        where = [_total.period != ALL_TIME]
        where += [_total.period >= since.date().isoformat()] if since else []
        where += [_total.period < until.date().isoformat()] if until else []
    else:
        group, sums, where = model_calls.c[group_by], COST_COLUMNS, [model_calls.c.outcome != PENDING]
        where += [model_calls.c.started_at >= since] if since else []
        where += [model_calls.c.started_at < until] if until else []
    rows = conn.execute(select(group, *sums).where(*where).group_by(group).order_by(group))
    return {row[0]: cost_from(row[1:]) for row in rows}
