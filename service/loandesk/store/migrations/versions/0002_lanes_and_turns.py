"""Gives each open job a lane and a turn."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_OPEN = "status IN ('queued', 'running')"
# Schema 0001 didn't mark an import's reviews, but only they share their time of acceptance.
_PLACE_OPEN_JOBS = f"""
    UPDATE jobs SET lane = placed.lane, turn = placed.turn
    FROM (
        SELECT id, lane, row_number() OVER (PARTITION BY lane, caller_id ORDER BY id) AS turn
        FROM (
            SELECT id, caller_id, CASE
                WHEN kind <> 'review' THEN 'chats'
                WHEN count(*) OVER (PARTITION BY caller_id, created_at) > 1 THEN 'backlog'
                ELSE 'reviews'
            END AS lane
            FROM jobs WHERE {_OPEN}
        ) AS sorted
    ) AS placed
    WHERE jobs.id = placed.id
"""


def upgrade() -> None:
    op.add_column("jobs", sa.Column("lane", sa.String()))
    op.add_column("jobs", sa.Column("turn", sa.BigInteger()))
    op.execute(_PLACE_OPEN_JOBS)
    queued = sa.text("status = 'queued'")
    for name, columns in (
        ("ix_jobs_turn", ["lane", "turn", "id"]),
        ("ix_jobs_last_turn", ["lane", "caller_id", "turn"]),
    ):
        op.create_index(name, "jobs", columns, postgresql_where=queued, sqlite_where=queued)
