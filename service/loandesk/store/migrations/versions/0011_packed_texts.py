"""Lets PostgreSQL keep steps, results and replies packed, and leaves nulls out of the jobs' indexes.

The rows that are there keep their text, as plain UTF-8.
"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_PACKED = {
    "steps": ("header", "salt", "content", "hash"),
    "history": ("salt", "content", "hash"),
    "jobs": ("outcome",),
    "model_calls": ("reply",),
}
_OFTEN_NULL = {
    "ix_jobs_parent": "parent_id",
    "ix_jobs_reference": "reference",
    "ix_jobs_recommendation": "recommendation",
    "ix_jobs_risk_category": "risk_category",
    "ix_jobs_branch": "branch",
}


def upgrade() -> None:
    for name in _OFTEN_NULL:
        op.drop_index(name, "jobs")
    if op.get_bind().dialect.name == "postgresql":
        for table, columns in _PACKED.items():
            changes = (f"ALTER {name} TYPE bytea USING convert_to({name}, 'UTF8')" for name in columns)
            op.execute(f"ALTER TABLE {table} {', '.join(changes)}")
    for name, column in _OFTEN_NULL.items():
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(name, "jobs", [column, "id"], postgresql_where=is_set, sqlite_where=is_set)
