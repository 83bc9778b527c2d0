"""Adds the feed of events, webhooks and their deliveries, and the trace that a job belongs to."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("jobs", sa.Column("trace_context", sa.String()))
    op.create_table(
        "events",
        sa.Column("arrival", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("place", sa.BigInteger()),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("id", "type", "data")),
        sa.Column("timestamp", _TIME, nullable=False),
    )
    op.create_index("ix_events_id", "events", ["id"], unique=True)
    op.create_index("ix_events_place", "events", ["place"], unique=True, **_only("place IS NOT NULL"))
    op.create_index("ix_events_unplaced", "events", ["arrival"], **_only("place IS NULL"))
    op.create_table(
        "webhooks",
        sa.Column("id", sa.String(), primary_key=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("url", "types", "secret", "created_by")),
        sa.Column("old_secret", sa.String()),
        sa.Column("old_secret_expires_at", _TIME),
        sa.Column("after_arrival", sa.BigInteger(), nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("webhook_id", sa.String(), sa.ForeignKey("webhooks.id"), nullable=False),
        sa.Column("event_id", sa.String()),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("attempts", "failures")),
        sa.Column("last_attempt_at", _TIME),
        sa.Column("response_status", sa.Integer()),
        sa.Column("cause", sa.String()),
    )
    op.create_index("ix_deliveries_webhook", "deliveries", ["webhook_id", "id"])
    op.create_index("ix_deliveries_status", "deliveries", ["status", "webhook_id", "id"])
    op.create_index(
        "ix_deliveries_due", "deliveries", ["webhook_id", "due_at"], **_only("status = 'pending'")
    )


def _only(rows: str) -> dict[str, Any]:
    return {"postgresql_where": sa.text(rows), "sqlite_where": sa.text(rows)}
