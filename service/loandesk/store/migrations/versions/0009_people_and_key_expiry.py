"""Adds people who sign in through a provider, their sessions, and a key's expiry and last use."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    for name in ("expires_at", "last_used_at"):
        op.add_column("api_keys", sa.Column(name, _TIME))
    op.create_table(
        "people",
        sa.Column("id", sa.String(), primary_key=True),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("issuer", "subject", "name")),
        sa.Column("plain_name", sa.String(), nullable=False, unique=True),
        sa.Column("role", sa.String()),
        *(sa.Column(name, _TIME, nullable=False) for name in ("created_at", "signed_in_at")),
    )
    op.create_table(
        "sign_on_marks",
        sa.Column("hash", sa.String(), primary_key=True),
        sa.Column("expires_at", _TIME, nullable=False),
    )
    # SQLite can't drop a NOT NULL, so there Alembic copies the table.
    with op.batch_alter_table("sessions") as sessions:
        sessions.alter_column("key_id", existing_type=sa.String(), nullable=True)
        sessions.add_column(sa.Column("person_id", sa.String()))
        sessions.create_foreign_key("sessions_person_id_fkey", "people", ["person_id"], ["id"])
