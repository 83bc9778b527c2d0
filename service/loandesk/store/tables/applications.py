"""Applicants, with all that is kept about them outside a job."""

from datetime import datetime

from sqlalchemy import Column, Double, Index, String, column, text, true
from sqlmodel import Field, SQLModel

from loandesk.store.tables.columns import big, packed


class ApplicantTable(SQLModel, table=True):
    __tablename__ = "applicants"
    __table_args__ = (
        Index("ix_applicants_status", "status", "id"),
        Index("ix_applicants_customer", "customer_id"),
    )

    id: str = Field(primary_key=True)
    record: str
    record_hash: str
    standing: str  # a `Standing`, as the newest entry of its history seals it
    status: str
    self_reported: bool
    latest_review_id: str | None = None
    created_at: datetime
    updated_at: datetime
    updated_by: str
    customer_id: str | None = None  # copied from the record
    assumed_currency: str | None = None  # for a record that names none: that of its first review's policy
    self_report: str | None = None  # a `SelfReport`, once a chat has been submitted
    history_count: int | None = None
    history_head: str | None = None


# What the queue can be sorted by. The same index serves the filter.
CASE_ORDERS = ("risk", "advice", "concerns", "loan_type", "amount", "branch", "assigned_to", "changed")
# Most cases in their stages have these, so they are soon found without an index.
USUAL_STATUSES = ("intake", "reviewing", "approved")
HAS_UNUSUAL_STATUS = text(f"status NOT IN {USUAL_STATUSES}")
# Compared byte by byte on both databases, so that a prefix is a range.
_BYTEWISE = String().with_variant(String(collation="C"), "postgresql")


class CaseTable(SQLModel, table=True):
    """A narrow copy of each applicant that isn't erased. `store.cases.CaseRow` explains the columns."""

    __tablename__ = "cases"
    __table_args__ = (
        Index("ix_cases_due_on", "stage", "due_on", "number"),
        *(Index(f"ix_cases_{name}", "stage", name, "due_on", "number") for name in CASE_ORDERS),
        Index(
            "ix_cases_status",
            *("stage", "status", "due_on", "number"),
            postgresql_where=HAS_UNUSUAL_STATUS,
            sqlite_where=HAS_UNUSUAL_STATUS,
        ),
    )

    id: str = Field(primary_key=True)
    number: int = big()
    stage: str
    status: str
    risk: int
    advice: int
    concerns: int
    loan_type: str = Field(sa_column=Column(_BYTEWISE, nullable=False))
    amount: float = Field(sa_type=Double)
    branch: str = Field(sa_column=Column(_BYTEWISE, nullable=False))
    assigned_to: str = Field(sa_column=Column(_BYTEWISE, nullable=False))
    due_on: int
    changed: int = big()
    words: str


class CaseWordTable(SQLModel, table=True):
    __tablename__ = "case_words"
    __table_args__ = ({"sqlite_with_rowid": False},)

    word: str = Field(sa_column=Column(_BYTEWISE, primary_key=True))
    applicant_id: str = Field(primary_key=True)


class HistoryTable(SQLModel, table=True):
    """Hash chains like those of the steps: one for each applicant, and the access log."""

    __tablename__ = "history"

    subject: str = Field(primary_key=True)
    seq: int = Field(primary_key=True)
    header: str  # the access log is searched by it
    salt: str = packed()
    content: str = packed()
    hash: str = packed()


_OVERRULES = column("against_advice") == true()


class DecisionTable(SQLModel, table=True):
    __tablename__ = "decisions"
    __table_args__ = (
        Index("ix_decisions_id", "id", unique=True),
        Index("ix_decisions_outcome", "outcome", "decided_at"),
        Index(
            "ix_decisions_against_advice", "decided_at", postgresql_where=_OVERRULES, sqlite_where=_OVERRULES
        ),
    )

    review_id: str = Field(primary_key=True, foreign_key="jobs.id")
    seq: int = Field(primary_key=True)  # of its step
    decision: str  # as its step seals it
    follow_ups: str | None = None  # a list of `FollowUp`, as the later steps seal them

    # For the filters. None is ever null.
    id: str | None = None
    outcome: str | None = None
    state: str | None = None  # never "lapsed", which follows from the case's standing
    against_advice: bool | None = None
    decided_at: datetime | None = Field(None, index=True)


class IntakeTable(SQLModel, table=True):
    __tablename__ = "intakes"

    id: str = Field(primary_key=True)
    applicant_id: str = Field(index=True)  # the application that it will store, or was reopened from
    secret_hash: str = Field(unique=True)
    answers: str  # what it began with
    review_id: str | None = Field(None, foreign_key="jobs.id")  # set on submitting
    created_by: str
    created_at: datetime
    expires_at: datetime
    revoked_at: datetime | None = None
    edits: str | None = None  # a list of `Edit`


class DocumentTable(SQLModel, table=True):
    __tablename__ = "documents"

    id: str = Field(primary_key=True)
    applicant_id: str = Field(index=True)  # which may still be only a chat's
    name: str
    sha256: str
    media_type: str
    added_by: str
    size: int
    from_applicant: bool
    content: bytes  # last, so that SQLite can read the others without it
