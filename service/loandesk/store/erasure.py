"""Finds and empties the rows that hold one person."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, text, update

from loandesk.domain.audit.chain import canonical
from loandesk.domain.values import Json, rfc3339
from loandesk.store import calls, documents
from loandesk.store.calls import Call
from loandesk.store.database import is_postgres
from loandesk.store.decisions import DecisionRow
from loandesk.store.jobs import JOB_COLUMNS, JobRow
from loandesk.store.rows import all_rows
from loandesk.store.tables import (
    applicants,
    backtest_applicants,
    cases,
    counters,
    decisions,
    history,
    idempotency_keys,
    imported_rows,
    intakes,
    jobs,
    steps,
)

EMPTIED_JOB: Json = {"to_decide": False} | dict.fromkeys(
    [
        *("outcome", "reference", "record_hash", "loan_type", "branch"),
        *("recommendation", "policy_status", "risk_category"),
    ]
)
_EMPTIED = {"salt": "", "content": ""}
# How a call went, without a word of it. The budget and the causes of an outage are read from these.
_KEPT_OF_A_REPLY = ("outcome", "usage", "cause", "http_status", "never_ran")
_LABELLED_FROM_RECORDS = counters.c.name.in_(("branches", "loan_types"))


def hold_back_applicants(conn: Connection) -> None:
    """For an id with no row to lock. Whoever would store it, or open a chat for it, has to wait."""
    if is_postgres(conn):
        conn.execute(text("LOCK TABLE applicants IN EXCLUSIVE MODE"))


def intakes_of(conn: Connection, applicant_id: str, lock: bool = False) -> dict[str, datetime]:
    """When each one's link expires."""
    query = select(intakes.c.id, intakes.c.expires_at).where(intakes.c.applicant_id == applicant_id)
    found = conn.execute(query.order_by(intakes.c.id).with_for_update() if lock else query)
    return {row.id: row.expires_at for row in found}


def jobs_of(
    conn: Connection, applicant_id: str, intake_ids: Collection[str], lock: bool = False
) -> list[JobRow]:
    """Reviews, questions, and the jobs of chats and documents. A new one waits for its parent's lock."""

    def find(which: ColumnElement[bool]) -> list[JobRow]:
        query = select(*JOB_COLUMNS).where(which).order_by(jobs.c.id)
        return all_rows(JobRow, conn.execute(query.with_for_update(key_share=True) if lock else query))

    reviews = find(jobs.c.applicant_id == applicant_id)
    parents = [*(review.id for review in reviews), *intake_ids, *(f"coach:{id_}" for id_ in intake_ids)]
    parents += [documents.as_parent(row.id) for row in documents.of_applicants(conn, [applicant_id])]
    return reviews + find(jobs.c.parent_id.in_(parents))


def empty_call(conn: Connection, call: Call) -> Call:
    if call.reply is not None:
        reply = _object_in(call.reply)
        call = replace(
            call, reply=canonical({name: reply[name] for name in _KEPT_OF_A_REPLY if name in reply})
        )
        calls.finish_call(conn, call)
    return call


def emptied_decision(row: DecisionRow) -> DecisionRow:
    kept = {name: getattr(row, name) for name in ("id", "outcome", "state", "against_advice")}
    made = _object_in(row.decision)
    kept |= {"decided_by": made.get("decided_by", ""), "decided_at": rfc3339(row.decided_at)}
    return row._replace(decision=canonical(kept | {"supersedes": made.get("supersedes")}), follow_ups=None)


def _object_in(stored: str) -> Json:
    """A damaged value must not stand in an erasure's way."""
    try:
        return dict(json.loads(stored))
    except (ValueError, TypeError, RecursionError):
        return {}


def empty_job(conn: Connection, job_id: str, before_seq: int, emptied: Sequence[DecisionRow]) -> None:
    """The triggers allow it once the job has its `erased_at`."""
    conn.execute(update(steps).where(steps.c.job_id == job_id, steps.c.seq < before_seq).values(_EMPTIED))
    for row in emptied:
        this_one = (decisions.c.review_id == job_id, decisions.c.seq == row.seq)
        conn.execute(update(decisions).where(*this_one).values(decision=row.decision, follow_ups=None))


def empty_history(conn: Connection, applicant_id: str, entries: int) -> None:
    """The triggers allow it once the applicant's status is `erased`."""
    earlier = (history.c.subject == applicant_id, history.c.seq <= entries)
    conn.execute(update(history).where(*earlier).values(_EMPTIED))


def remove_intakes(conn: Connection, applicant_id: str) -> None:
    conn.execute(delete(intakes).where(intakes.c.applicant_id == applicant_id))


def remove_mentions(conn: Connection, applicant_id: str) -> None:
    """In imports and in saved backtests."""
    for table in (imported_rows, backtest_applicants):
        conn.execute(delete(table).where(table.c.applicant_id == applicant_id))


def forget_requests(conn: Connection, resource_ids: Collection[str]) -> None:
    """A fingerprint is a hash of what was sent, and a caller may have put anything in a key."""
    conn.execute(delete(idempotency_keys).where(idempotency_keys.c.resource_id.in_(resource_ids)))


def remove_unused_labels(conn: Connection) -> None:
    """A branch or loan type that no case has any more may be one person's text."""
    label = (counters.c.name, counters.c.label)
    unused = (
        select(*label).where(_LABELLED_FROM_RECORDS).group_by(*label).having(func.sum(counters.c.value) == 0)
    )
    for name, value in conn.execute(unused).all():
        this_one = (counters.c.name == name, counters.c.label == value)
        query = select(counters.c.shard, counters.c.value).where(*this_one).with_for_update(skip_locked=True)
        # Removing only locked rows that add up to nothing can't change a total, whoever else is counting.
        shards: Mapping[int, int] = {row.shard: row.value for row in conn.execute(query)}
        if sum(shards.values()) == 0:
            conn.execute(delete(counters).where(*this_one, counters.c.shard.in_(shards)))


def unchanged_since(conn: Connection, moment: datetime, after: str, limit: int) -> list[str]:
    """The cases, to the second."""
    query = select(cases.c.id).where(cases.c.changed >= -int(moment.timestamp()), cases.c.id > after)
    return list(conn.scalars(query.order_by(cases.c.id).limit(limit)))


def chats_expired_before(conn: Connection, moment: datetime, after: str, limit: int) -> list[str]:
    """The ids that have only chats, and no stored application."""
    id_ = intakes.c.applicant_id
    query = select(id_).where(id_ > after, ~exists().where(applicants.c.id == id_)).group_by(id_)
    return list(
        conn.scalars(query.having(func.max(intakes.c.expires_at) < moment).order_by(id_).limit(limit))
    )
