"""Running totals, so that metrics and dashboards never scan the tables that grow."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Literal

from sqlalchemy import Connection, Table, bindparam, func, select, text

from loandesk.store.database import is_postgres
from loandesk.store.prepared import MOST_AT_ONCE, Prepared
from loandesk.store.tables import counters

# Writers pick a row at random, so that they seldom wait for each other's commits.
SHARDS = 8

CounterName = Literal[
    "applicants",  # now in each status
    "cases",  # now in each "stage risk_category"
    "loan_types",  # cases of each
    "branches",
    "open_jobs",  # queued or running, by kind
    "awaiting_decision",
    "reviews",  # ended, by status
    "chat_jobs",  # ended, by "kind status"
    "recommendations",
    "modes",
    "findings",  # in completed reviews, by kind
    "delivery_attempts",  # by outcome
    "corrections",  # by the supervisor: a route replaced, or an answer sent back
    "calls_per_review",  # a histogram: one label for each bucket, and "sum"
    "review_ms",  # likewise
    "followed",  # decisions that went with the advice, by day
    "overruled",
]
Amounts = Mapping[tuple[str, ...], Sequence[int]]  # what to add to each row, by its key without the shard

CALLS_PER_REVIEW_BUCKETS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24)
LATENCY_BUCKETS_MS = (100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000, 1_800_000)

_SHARDS_OF_ONE = Prepared(
    select(counters.c.value).where(
        counters.c.name == bindparam("of_name"), counters.c.label == bindparam("of_label")
    )
)


def bucket_of(value: float, bounds: Sequence[int]) -> str:
    return next((str(bound) for bound in bounds if value <= bound), "+Inf")


def read(conn: Connection, *names: CounterName) -> dict[str, dict[str, int]]:
    """Name, then label, then value. An unknown name gives an empty mapping."""
    query = select(counters.c.name, counters.c.label, func.sum(counters.c.value)).where(
        counters.c.name.in_(names)
    )
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for name, label, value in conn.execute(query.group_by(counters.c.name, counters.c.label)):
        found[name][label] = int(value)
    return found


def value_of(conn: Connection, name: CounterName, label: str) -> int:
    return sum(value for (value,) in _SHARDS_OF_ONE.rows(conn, {"of_name": name, "of_label": label}))


def add_to(conn: Connection, table: Table, rows: Amounts) -> None:
    whole_rows = iter(sharded(conn, rows))
    while some := list(islice(whole_rows, MOST_AT_ONCE)):
        values = (value for row in some for value in row)
        _adding(table, len(some)).send(conn, {f"v{index}": value for index, value in enumerate(values)})


def sharded(conn: Connection, rows: Amounts) -> list[tuple[str | int, ...]]:
    """Whole rows, in the order of the table's columns. Sorting them rules out deadlock."""
    shard = random.randrange(SHARDS) if is_postgres(conn) else 0
    return [(*key, shard, *rows[key]) for key in sorted(rows)]


def on_conflict_add(table: Table) -> str:
    keys = ", ".join(column.name for column in table.primary_key)
    amounts = [column.name for column in table.c if not column.primary_key]
    sums = ", ".join(f"{name} = {table.name}.{name} + excluded.{name}" for name in amounts)
    return f"ON CONFLICT ({keys}) DO UPDATE SET {sums}"


@cache
def _adding(table: Table, count: int) -> Prepared:
    names, width = ", ".join(column.name for column in table.c), len(table.c)
    rows = ", ".join(f"({', '.join(f':v{row * width + at}' for at in range(width))})" for row in range(count))
    return Prepared(text(f"INSERT INTO {table.name} ({names}) VALUES {rows} {on_conflict_add(table)}"))
