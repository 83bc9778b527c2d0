"""Adds the queue's tables, each case's history, the filters of reviews and decisions, and erasure.

`store.adoption` then gives each applicant its standing and its first entry.
"""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from loandesk.domain.application.loans import loan_type_key

revision = "0005"
down_revision = "0004"

_BYTEWISE = sa.String().with_variant(sa.String(collation="C"), "postgresql")
_TIME = sa.DateTime(timezone=True)
_ORDERS = ("status", "risk", "advice", "concerns", "loan_type", "amount", "branch", "assigned_to", "changed")

_ONLY_EMPTIED = (
    "NEW.seq = OLD.seq AND NEW.header = OLD.header AND NEW.hash = OLD.hash AND NEW.salt || NEW.content = ''"
)
_JOB_IS_ERASED = "EXISTS (SELECT 1 FROM jobs WHERE jobs.id = OLD.{} AND jobs.erased_at IS NOT NULL)"
_ALLOWED_UPDATES = {
    "steps": f"NEW.job_id = OLD.job_id AND {_ONLY_EMPTIED} AND {_JOB_IS_ERASED.format('job_id')}",
    "decisions": "NEW.review_id = OLD.review_id AND NEW.seq = OLD.seq AND "
    f"(NEW.decision = OLD.decision OR {_JOB_IS_ERASED.format('review_id')})",
    "history": f"NEW.subject = OLD.subject AND {_ONLY_EMPTIED} AND "
    "EXISTS (SELECT 1 FROM applicants WHERE applicants.id = OLD.subject AND applicants.status = 'erased')",
}

_REVIEWS = sa.text(
    """SELECT jobs.id, jobs.outcome, steps.content FROM jobs
    JOIN steps ON steps.job_id = jobs.id AND steps.seq = 1
    WHERE jobs.kind = 'review' AND jobs.id > :after ORDER BY jobs.id LIMIT 1000"""
)
_SET_REVIEW = sa.text(
    """UPDATE jobs SET loan_type = :loan_type, branch = :branch, policy_status = :policy_status,
    risk_category = :risk_category WHERE id = :id"""
)
_DECISIONS = sa.text(
    """SELECT review_id, seq, decision, jobs.recommendation FROM decisions JOIN jobs ON jobs.id = review_id
    WHERE review_id IN :ids"""
).bindparams(sa.bindparam("ids", expanding=True))
_SET_DECISION = sa.text(
    """UPDATE decisions SET id = :id, outcome = :outcome, state = 'final', against_advice = :against_advice,
    decided_at = :decided_at WHERE review_id = :review_id AND seq = :seq"""
).bindparams(sa.bindparam("decided_at", type_=_TIME))


def upgrade() -> None:
    _add_tables()
    _add_columns()
    if op.get_bind().dialect.name == "postgresql":
        _guard_postgres()
    else:
        _guard_sqlite()
    for reviews in _pages_of_reviews():
        _fill_in(reviews)
    op.create_index("ix_jobs_risk_category", "jobs", ["risk_category", "id"])
    op.create_index("ix_jobs_branch", "jobs", ["branch", "id"])
    op.create_index("ix_decisions_id", "decisions", ["id"], unique=True)
    op.create_index("ix_decisions_decided_at", "decisions", ["decided_at"])
    op.create_index("ix_idempotency_keys_resource_id", "idempotency_keys", ["resource_id"])


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name, type_ in types.items()]


def _add_tables() -> None:
    text, small, big = sa.String, sa.Integer, sa.BigInteger
    op.create_table(
        "cases",
        *_required(id=text, number=big, stage=text, status=text, risk=small, advice=small, concerns=small),
        *_required(loan_type=_BYTEWISE, amount=sa.Double, branch=_BYTEWISE, assigned_to=_BYTEWISE),
        *_required(due_on=small, changed=big, words=text),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_cases_due_on", "cases", ["stage", "due_on", "number"])
    for name in _ORDERS:
        op.create_index(f"ix_cases_{name}", "cases", ["stage", name, "due_on", "number"])
    op.create_table(
        "case_words",
        *_required(word=_BYTEWISE, applicant_id=text),
        sa.PrimaryKeyConstraint("word", "applicant_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "history",
        *_required(subject=text, seq=small, header=text, salt=text, content=text, hash=text),
        sa.PrimaryKeyConstraint("subject", "seq"),
    )


def _add_columns() -> None:
    op.drop_index("ix_applicants_status_updated", "applicants")
    op.drop_index("ix_applicants_updated", "applicants")
    # SQLite 3.34 can't drop a column, so the one that is no longer needed becomes one that is.
    op.execute("ALTER TABLE applicants RENAME COLUMN search_text TO standing")
    text = sa.String()
    added: dict[str, dict[str, Any]] = {
        "applicants": {"history_count": sa.Integer(), "history_head": text},
        "jobs": dict.fromkeys(["loan_type", "branch", "policy_status", "risk_category"], text)
        | {"erased_at": _TIME},
        "decisions": dict.fromkeys(["follow_ups", "id", "outcome", "state"], text)
        | {"against_advice": sa.Boolean(), "decided_at": _TIME},
    }
    for table, columns in added.items():
        for name, type_ in columns.items():
            op.add_column(table, sa.Column(name, type_))


def _guard_postgres() -> None:
    for table, allowed in _ALLOWED_UPDATES.items():
        op.execute(f"DROP TRIGGER IF EXISTS {table}_append_only ON {table}")
        op.execute(
            f"CREATE TRIGGER {table}_append_only BEFORE DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
        op.execute(
            f"CREATE FUNCTION guard_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            f"IF {allowed} THEN RETURN NEW; END IF; RAISE EXCEPTION '{table} are append-only'; END $$"
        )
        op.execute(
            f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} "
            f"FOR EACH ROW EXECUTE FUNCTION guard_{table}()"
        )


def _guard_sqlite() -> None:
    refuse = "BEGIN SELECT RAISE(ABORT, '{} are append-only'); END".format
    for table, allowed in _ALLOWED_UPDATES.items():
        op.execute(f"DROP TRIGGER IF EXISTS {table}_no_update")
        op.execute(
            f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} WHEN NOT ({allowed}) {refuse(table)}"
        )
    op.execute(f"CREATE TRIGGER history_no_delete BEFORE DELETE ON history {refuse('history')}")
    op.execute(
        "CREATE TRIGGER history_no_replace BEFORE INSERT ON history WHEN EXISTS "
        f"(SELECT 1 FROM history WHERE subject = NEW.subject AND seq = NEW.seq) {refuse('history')}"
    )


def _pages_of_reviews() -> Iterator[Sequence[sa.Row[Any]]]:
    after = ""
    while rows := op.get_bind().execute(_REVIEWS, {"after": after}).all():
        yield rows
        after = rows[-1].id


def _fill_in(reviews: Sequence[sa.Row[Any]]) -> None:
    conn = op.get_bind()
    conn.execute(_SET_REVIEW, [_review_columns(row.id, row.outcome, row.content) for row in reviews])
    if decided := conn.execute(_DECISIONS, {"ids": [row.id for row in reviews]}).all():
        conn.execute(_SET_DECISION, [_decision_columns(*row) for row in decided])


def _review_columns(review_id: str, outcome: str | None, first_step: str) -> dict[str, Any]:
    try:
        record = json.loads(first_step)["output"]["applicant"]
        result = json.loads(outcome or "{}").get("result", {})
    except (ValueError, LookupError):  # the audit reports a damaged review, which must not block an upgrade
        record, result = {}, {}
    return {
        "id": review_id,
        "loan_type": loan_type_key(record.get("loan_type", "")),
        "branch": record.get("branch"),
        "policy_status": result.get("policy_status"),
        "risk_category": result.get("risk_category"),
    }


def _decision_columns(review_id: str, seq: int, text: str, recommendation: str) -> dict[str, Any]:
    decision = json.loads(text)
    return {
        "review_id": review_id,
        "seq": seq,
        "id": decision["id"],
        "outcome": decision["outcome"],
        "against_advice": (decision["outcome"] == "approved") != (recommendation == "approve"),
        "decided_at": datetime.fromisoformat(decision["decided_at"]),
    }
