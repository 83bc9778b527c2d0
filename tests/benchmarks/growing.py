"""Two installations, one ten times the other: filling them with copies, and timing them in turn."""

import statistics

import psycopg

from tests.benchmarks.rig import seconds_for

SIZES = (10_000, 100_000)


def add_copies(desk, table, copies, changed, where="true"):
    """Copies the table's rows once for each row of `copies`. `changed` has SQL for some of the columns."""
    columns_of = "SELECT column_name FROM information_schema.columns WHERE table_name = :name"
    columns = [column for (column,) in desk.sql(columns_of, name=table)]
    values = ", ".join(changed.get(column, f"original.{column}") for column in columns)
    desk.sql(
        "SET session_replication_role = replica; "  # checking each foreign key would take most of the time
        f"WITH original AS MATERIALIZED (SELECT * FROM {table} WHERE {where}) "
        f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM {copies}, original"
    )


def settle(desk):
    """What PostgreSQL would do by itself within minutes, and then in the middle of a measure."""
    with psycopg.connect(desk.database_url, autocommit=True) as conn:
        conn.execute("VACUUM ANALYZE")
        conn.execute("CHECKPOINT")


def in_turn(actions, times):
    """The median milliseconds of an action at each size, and their ratio."""
    pairs = [[seconds_for(action) for action in actions] for _ in range(times)]
    small, large = (statistics.median(seconds) * 1000 for seconds in zip(*pairs, strict=True))
    return {"ms": [round(small, 2), round(large, 2)], "ratio": round(large / small, 2)}
