"""Keeps which facts an applicant gave, and the answers that were set without a message."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("applicants", sa.Column("self_report", sa.String()))
    op.add_column("intakes", sa.Column("edits", sa.String()))
