"""The ledger of model requests."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from loandesk.domain.costs import Cost, usd
from loandesk.domain.jobs import Audience
from loandesk.domain.values import Json, rfc3339
from loandesk.store.prepared import Prepared
from loandesk.store.tables import model_calls

PENDING = "pending"
LOST = "lost"  # its worker died before the reply was stored


@dataclass(frozen=True)
class Call:
    job_id: str
    number: int
    step_key: str
    agent: str
    model: str
    audience: Audience
    prompt_hash: str
    reserved_nano_usd: int
    day: str
    started_at: datetime
    outcome: str = PENDING
    reply: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    nano_usd: int | None = None
    rates: str | None = None
    finished_at: datetime | None = None

    def in_step(self) -> Json:
        """The call as its step seals it. Stored steps are compared with this, so it must not change."""
        reply = json.loads(self.reply or "{}")
        return {
            "number": self.number,
            "model": self.model,
            "outcome": self.outcome,
            "input_tokens": self.input_tokens,
            "output_tokens": self.output_tokens,
            "cached_tokens": self.cached_tokens,
            "usd": None if self.nano_usd is None else usd(self.nano_usd),
            "rates": json.loads(self.rates or "null"),
            "prompt_hash": self.prompt_hash,
            "started_at": rfc3339(self.started_at),
            "finished_at": self.finished_at and rfc3339(self.finished_at),
            "raw_reply": reply.get("text"),
            "tool_requests": reply.get("tool_requests", []),
        }


_FIELDS = [field.name for field in fields(Call)]
KNOWN_AFTERWARDS = _FIELDS[_FIELDS.index("outcome") :]
_INSERT = insert(model_calls)
_FINISH = update(model_calls).where(
    model_calls.c.job_id == bindparam("of_job"), model_calls.c.number == bindparam("of_number")
)
COST_COLUMNS: Sequence[ColumnElement[Any]] = (
    func.count(),
    func.sum(model_calls.c.input_tokens),
    func.sum(model_calls.c.output_tokens),
    func.sum(model_calls.c.nano_usd),
    func.count() - func.count(model_calls.c.nano_usd),
)
_OF_JOBS = model_calls.c.job_id.in_(bindparam("ids", expanding=True))
_COST_BY_JOB = Prepared(
    select(model_calls.c.job_id, *COST_COLUMNS).where(_OF_JOBS).group_by(model_calls.c.job_id)
)


def open_call(conn: Connection, call: Call) -> None:
    conn.execute(_INSERT, vars(call))


def finish_call(conn: Connection, call: Call) -> None:
    values = {name: getattr(call, name) for name in KNOWN_AFTERWARDS}
    conn.execute(_FINISH, values | {"of_job": call.job_id, "of_number": call.number})


def of_jobs(conn: Connection, job_ids: Collection[str]) -> list[Call]:
    query = select(model_calls).where(_OF_JOBS).order_by(model_calls.c.job_id, model_calls.c.number)
    return [Call(**row._asdict()) for row in conn.execute(query, {"ids": list(job_ids)})]


def cost_from(sums: Sequence[Any]) -> Cost:
    calls, input_tokens, output_tokens, nano_usd, unpriced = (int(value or 0) for value in sums)
    return Cost(
        model_calls=calls,
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        usd=usd(nano_usd),
        unpriced_calls=unpriced,
    )


def cost_by_job(conn: Connection, job_ids: Collection[str]) -> dict[str, Cost]:
    rows = _COST_BY_JOB.rows(conn, {"ids": list(job_ids)}) if job_ids else []
    found = {row[0]: cost_from(row[1:]) for row in rows}
    return {job_id: found.get(job_id) or Cost() for job_id in job_ids}


def cost_by_agent(conn: Connection, job_id: str) -> dict[str, Cost]:
    query = select(model_calls.c.agent, *COST_COLUMNS).where(model_calls.c.job_id == job_id)
    rows = conn.execute(query.group_by(model_calls.c.agent).order_by(func.min(model_calls.c.number)))
    return {row[0]: cost_from(row[1:]) for row in rows}


def cause_of_latest_failures(conn: Connection, count: int, since: datetime) -> str | None:
    """The newest call's cause, if the latest calls all failed. Workers keep their own state to themselves."""
    ended = model_calls.c.outcome.not_in((PENDING, LOST, "unsupported")), model_calls.c.started_at > since
    query = select(model_calls.c.reply).where(*ended).order_by(model_calls.c.started_at.desc()).limit(count)
    causes: list[str | None] = [json.loads(reply).get("cause") for reply in conn.scalars(query)]
    return causes[0] if causes and all(causes) else None
