"""Indexes the filters of decisions, and takes the usual statuses out of the queue's index of them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.drop_index("ix_cases_status", "cases")
    unusual = _only(sa.text("status NOT IN ('intake', 'reviewing', 'approved')"))
    op.create_index("ix_cases_status", "cases", ["stage", "status", "due_on", "number"], **unusual)
    op.create_index("ix_decisions_outcome", "decisions", ["outcome", "decided_at"])
    overruling = _only(sa.column("against_advice") == sa.true())
    op.create_index("ix_decisions_against_advice", "decisions", ["decided_at"], **overruling)


def _only(rows: sa.ClauseElement) -> dict[str, Any]:
    return dict.fromkeys(["postgresql_where", "sqlite_where"], rows)
