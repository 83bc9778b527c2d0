"""Jobs, with their steps and calls, and the running totals."""

from datetime import datetime

from sqlalchemy import Column, Double, Index, Integer, text
from sqlmodel import Field, SQLModel

from loandesk.store.tables.columns import big, packed


class PromptTable(SQLModel, table=True):
    __tablename__ = "prompts"

    name: str = Field(primary_key=True)
    hash: str = Field(primary_key=True, index=True)
    text: str
    last_loaded_at: datetime


_QUEUED = text("status = 'queued'")


def _index_where_set(name: str, column: str) -> Index:
    is_set = text(f"{column} IS NOT NULL")
    return Index(name, column, "id", postgresql_where=is_set, sqlite_where=is_set)


class JobTable(SQLModel, table=True):
    __tablename__ = "jobs"
    __table_args__ = (
        Index("ix_jobs_status", "status", "id"),
        Index("ix_jobs_kind", "kind", "id"),
        Index("ix_jobs_applicant", "applicant_id", "id"),
        _index_where_set("ix_jobs_parent", "parent_id"),
        _index_where_set("ix_jobs_reference", "reference"),
        _index_where_set("ix_jobs_recommendation", "recommendation"),
        _index_where_set("ix_jobs_risk_category", "risk_category"),
        _index_where_set("ix_jobs_branch", "branch"),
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
    turn: int | None = big(default=None)
    trace_context: str | None = None  # only while traces are on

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
    outcome: str | None = packed(default=None)
    mode: str | None = None
    error_code: str | None = None
    audit_head: str | None = None
    finished_at: datetime | None = None

    erased_at: datetime | None = None  # once this is set, the triggers let its steps be emptied


class StepTable(SQLModel, table=True):
    __tablename__ = "steps"

    job_id: str = Field(primary_key=True, foreign_key="jobs.id")
    seq: int = Field(primary_key=True)
    header: str = packed()
    salt: str = packed()
    content: str = packed()
    hash: str = packed()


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
    reserved_nano_usd: int = big()
    day: str
    started_at: datetime = Field(index=True)
    outcome: str
    reply: str | None = packed(default=None)
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    nano_usd: int | None = big(default=None)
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
    calls: int = big()
    unpriced_calls: int = big()
    input_tokens: int = big()
    output_tokens: int = big()
    cached_tokens: int = big()
    nano_usd: int = big()
    budgeted_nano_usd: int = big()  # with an estimate for each call that may have been billed unseen
    latency_ms: int = big()


class CounterTable(SQLModel, table=True):
    __tablename__ = "counters"

    name: str = Field(primary_key=True)
    label: str = Field(primary_key=True)
    shard: int = Field(primary_key=True)
    value: int = big()
