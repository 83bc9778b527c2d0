"""The schema. JSON is kept as text, so that it reads back byte for byte on either database."""

from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, Column, Double, Index, Integer, String, Table, text
from sqlmodel import Field, SQLModel


def _big(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


class KeyTable(SQLModel, table=True):
    __tablename__ = "api_keys"

    id: str = Field(primary_key=True)
    name: str
    role: str
    secret_hash: str = Field(unique=True)
    created_at: datetime
    revoked_at: datetime | None = None


class SessionTable(SQLModel, table=True):
    """A console session, or a one-time link that can be traded for one."""

    __tablename__ = "sessions"

    secret_hash: str = Field(primary_key=True)
    key_id: str = Field(foreign_key="api_keys.id")
    one_time: bool
    expires_at: datetime = Field(index=True)


class IdempotencyTable(SQLModel, table=True):
    __tablename__ = "idempotency_keys"

    caller_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    fingerprint: str
    resource_id: str = Field(index=True)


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


# What the queue can be filtered or sorted by. One index serves both.
CASE_ORDERS = (
    *("status", "risk", "advice", "concerns", "loan_type"),
    *("amount", "branch", "assigned_to", "changed"),
)
# Compared byte by byte on both databases, so that a prefix is a range.
_BYTEWISE = String().with_variant(String(collation="C"), "postgresql")


class CaseTable(SQLModel, table=True):
    """A narrow copy of each applicant that isn't erased. `store.cases.CaseRow` explains the columns."""

    __tablename__ = "cases"
    __table_args__ = (
        Index("ix_cases_due_on", "stage", "due_on", "number"),
        *(Index(f"ix_cases_{name}", "stage", name, "due_on", "number") for name in CASE_ORDERS),
    )

    id: str = Field(primary_key=True)
    number: int = _big()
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
    changed: int = _big()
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
    header: str
    salt: str
    content: str
    hash: str


class PolicyTable(SQLModel, table=True):
    __tablename__ = "policies"

    version: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    name: str
    text: str
    hash: str
    published_by: str
    published_at: datetime


class PromptTable(SQLModel, table=True):
    __tablename__ = "prompts"

    name: str = Field(primary_key=True)
    hash: str = Field(primary_key=True, index=True)
    text: str
    last_loaded_at: datetime


_QUEUED = text("status = 'queued'")


class JobTable(SQLModel, table=True):
    __tablename__ = "jobs"
    __table_args__ = (
        Index("ix_jobs_status", "status", "id"),
        Index("ix_jobs_kind", "kind", "id"),
        Index("ix_jobs_applicant", "applicant_id", "id"),
        Index("ix_jobs_parent", "parent_id", "id"),
        Index("ix_jobs_reference", "reference", "id"),
        Index("ix_jobs_recommendation", "recommendation", "id"),
        Index("ix_jobs_risk_category", "risk_category", "id"),
        Index("ix_jobs_branch", "branch", "id"),
        Index("ix_jobs_to_decide", "to_decide", "status", "id"),
        Index("ix_jobs_turn", "lane", "turn", "id", postgresql_where=_QUEUED, sqlite_where=_QUEUED),
        Index(
            "ix_jobs_last_turn", "lane", "caller_id", "turn", postgresql_where=_QUEUED, sqlite_where=_QUEUED
        ),
    )

    id: str = Field(primary_key=True)
    kind: str
    status: str
    caller_id: str
    parent_id: str | None = None  # a question's review, a message's intake, or a reading's document
    policy_version: int | None = Field(None, foreign_key="policies.version")
    created_at: datetime

    # Reviews only.
    applicant_id: str | None = Field(None, foreign_key="applicants.id")
    record_hash: str | None = None
    reference: str | None = None
    recommendation: str | None = None
    to_decide: bool  # the applicant's newest review, with no decision or reopening since
    loan_type: str | None = None  # as a policy names it
    branch: str | None = None
    policy_status: str | None = None
    risk_category: str | None = None

    # Its place in the queue. Both are null for a job that ended under schema 0001.
    lane: str | None = None
    turn: int | None = _big(default=None)

    # The lease. Its times are seconds by the database's clock.
    claims: int = Field(sa_column=Column("attempts", Integer, key="claims", nullable=False))
    fence: int
    writes: int  # lets a worker tell whether a commit that it never heard back from went through
    lease_until: float | None = Field(None, sa_type=Double)
    due_at: float = Field(sa_type=Double)  # when it may next be started, or offered by a sweeper
    cancel_requested: bool

    step_count: int
    head: str

    # Copied from the step that ended it.
    outcome: str | None = None
    mode: str | None = None
    error_code: str | None = None
    audit_head: str | None = None
    finished_at: datetime | None = None

    erased_at: datetime | None = None  # once this is set, the triggers let its steps be emptied


class StepTable(SQLModel, table=True):
    __tablename__ = "steps"

    job_id: str = Field(primary_key=True, foreign_key="jobs.id")
    seq: int = Field(primary_key=True)
    header: str
    salt: str
    content: str
    hash: str


_PENDING = text("outcome = 'pending'")


class CallTable(SQLModel, table=True):
    """The ledger: one row for each HTTP request to a model, written before the request is sent."""

    __tablename__ = "model_calls"
    __table_args__ = (
        Index("ix_model_calls_pending", "day", postgresql_where=_PENDING, sqlite_where=_PENDING),
    )

    job_id: str = Field(primary_key=True, foreign_key="jobs.id")
    number: int = Field(primary_key=True)
    step_key: str
    agent: str
    model: str
    audience: str  # "staff" or "applicant", which has its own share of the budget
    prompt_hash: str
    reserved_nano_usd: int = _big()
    day: str
    started_at: datetime = Field(index=True)
    outcome: str
    reply: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    nano_usd: int | None = _big(default=None)
    rates: str | None = None
    finished_at: datetime | None = None


class UsageTable(SQLModel, table=True):
    """Running totals of the ledger, written in the same transactions."""

    __tablename__ = "usage_totals"

    period: str = Field(primary_key=True)  # a UTC day, or "all"
    agent: str = Field(primary_key=True)
    model: str = Field(primary_key=True)
    outcome: str = Field(primary_key=True)
    audience: str = Field(primary_key=True)
    latency_bucket: str = Field(primary_key=True)
    shard: int = Field(primary_key=True)
    calls: int = _big()
    unpriced_calls: int = _big()
    input_tokens: int = _big()
    output_tokens: int = _big()
    cached_tokens: int = _big()
    nano_usd: int = _big()
    budgeted_nano_usd: int = _big()  # with an estimate for each call that may have been billed unseen
    latency_ms: int = _big()


class CounterTable(SQLModel, table=True):
    __tablename__ = "counters"

    name: str = Field(primary_key=True)
    label: str = Field(primary_key=True)
    shard: int = Field(primary_key=True)
    value: int = _big()


class DecisionTable(SQLModel, table=True):
    __tablename__ = "decisions"
    __table_args__ = (Index("ix_decisions_id", "id", unique=True),)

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


def _table(name: str) -> Table:
    return SQLModel.metadata.tables[name]


api_keys = _table("api_keys")
sessions = _table("sessions")
idempotency_keys = _table("idempotency_keys")
applicants = _table("applicants")
cases = _table("cases")
case_words = _table("case_words")
history = _table("history")
policies = _table("policies")
prompts = _table("prompts")
jobs = _table("jobs")
steps = _table("steps")
model_calls = _table("model_calls")
usage_totals = _table("usage_totals")
counters = _table("counters")
decisions = _table("decisions")
intakes = _table("intakes")
documents = _table("documents")
imports = _table("imports")
named_imports = _table("named_imports")
imported_rows = _table("imported_rows")
column_maps = _table("column_maps")
policy_drafts = _table("policy_drafts")
backtests = _table("backtests")
backtest_applicants = _table("backtest_applicants")
