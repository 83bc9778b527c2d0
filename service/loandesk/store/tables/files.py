"""What a lender brings as files: policies and imports, and the backtests made from them."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class PolicyTable(SQLModel, table=True):
    __tablename__ = "policies"

    version: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    name: str
    text: str
    hash: str
    published_by: str
    published_at: datetime


class ImportTable(SQLModel, table=True):
    """What an import or a redo with an Idempotency-Key answered."""

    __tablename__ = "imports"

    id: str = Field(primary_key=True)
    report: str


class NamedImportTable(SQLModel, table=True):
    """One run over a file. `store.named_imports.ImportRow` explains the columns."""

    __tablename__ = "named_imports"

    id: str = Field(primary_key=True)
    name: str
    made_by: str
    made_at: datetime
    column_map: str
    report: str | None = None
    undone_by: str | None = None
    undone_at: datetime | None = None


class ImportedRowTable(SQLModel, table=True):
    __tablename__ = "imported_rows"
    __table_args__ = (Index("ix_imported_rows_applicant", "applicant_id"), {"sqlite_with_rowid": False})

    import_id: str = Field(primary_key=True, foreign_key="named_imports.id")
    source_row: int = Field(primary_key=True)
    applicant_id: str
    saved: str  # created, updated or unchanged
    seq: int  # the newest entry of the applicant's history, once the row was stored
    undone: bool


class ColumnMapTable(SQLModel, table=True):
    """The map that was last used in the console for files with these headers."""

    __tablename__ = "column_maps"

    headers_hash: str = Field(primary_key=True)
    text: str
    saved_by: str
    saved_at: datetime


class DraftTable(SQLModel, table=True):
    """A policy's text, saved so that it has an address. It never changes."""

    __tablename__ = "policy_drafts"

    id: str = Field(primary_key=True)
    name: str
    text: str
    based_on: int = Field(foreign_key="policies.version")  # the version that was active then
    saved_by: str
    saved_at: datetime


class BacktestTable(SQLModel, table=True):
    """A report made in the console. It holds counts, and nothing about any one applicant."""

    __tablename__ = "backtests"

    id: str = Field(primary_key=True)
    title: str
    report: str  # JSON, with a `format`
    made_by: str
    made_at: datetime


class BacktestApplicantTable(SQLModel, table=True):
    """What a report says of a stored applicant. It is kept apart so that an erasure can remove it."""

    __tablename__ = "backtest_applicants"

    backtest_id: str = Field(primary_key=True, foreign_key="backtests.id")
    applicant_id: str = Field(primary_key=True, index=True)
    entry: str  # JSON
