"""Adds named imports with their rows, remembered column maps, saved drafts and saved backtests."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_TIME = sa.DateTime(timezone=True)


def _texts(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.String(), nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "named_imports",
        sa.Column("id", sa.String(), primary_key=True),
        *_texts("name", "made_by", "column_map"),
        sa.Column("made_at", _TIME, nullable=False),
        sa.Column("report", sa.String()),
        sa.Column("undone_by", sa.String()),
        sa.Column("undone_at", _TIME),
    )
    op.create_table(
        "imported_rows",
        sa.Column("import_id", sa.String(), sa.ForeignKey("named_imports.id"), primary_key=True),
        sa.Column("source_row", sa.Integer(), primary_key=True),
        *_texts("applicant_id", "saved"),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_imported_rows_applicant", "imported_rows", ["applicant_id"])
    op.create_table(
        "column_maps",
        sa.Column("headers_hash", sa.String(), primary_key=True),
        *_texts("text", "saved_by"),
        sa.Column("saved_at", _TIME, nullable=False),
    )
    op.create_table(
        "policy_drafts",
        sa.Column("id", sa.String(), primary_key=True),
        *_texts("name", "text", "saved_by"),
        sa.Column("based_on", sa.Integer(), sa.ForeignKey("policies.version"), nullable=False),
        sa.Column("saved_at", _TIME, nullable=False),
    )
    op.create_table(
        "backtests",
        sa.Column("id", sa.String(), primary_key=True),
        *_texts("title", "report", "made_by"),
        sa.Column("made_at", _TIME, nullable=False),
    )
    op.create_table(
        "backtest_applicants",
        sa.Column("backtest_id", sa.String(), sa.ForeignKey("backtests.id"), primary_key=True),
        sa.Column("applicant_id", sa.String(), primary_key=True, index=True),
        *_texts("entry"),
    )
