"""Exports a review's record, and checks the whole database against its chains."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from loandesk.domain.bundle import build_bundle, opened_step, prompt_hashes
from loandesk.domain.chain import ENDED, BrokenChain, SealedStep, verify_chain
from loandesk.domain.ids import sha256
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.domain.values import Json
from loandesk.store import calls, jobs, policies, prompts, reviews, steps
from loandesk.store.calls import Call
from loandesk.store.database import AnyRow
from loandesk.usecases.jobs import JobAddress, require_job
from loandesk.usecases.services import Services

_BATCH = 200


@dataclass
class AuditReport:
    jobs: int = 0
    steps: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass
class _Stored:
    job: AnyRow
    steps: list[SealedStep]
    calls: list[Call]
    decisions: list[Json]


def export_bundle(services: Services, review_id: str) -> Json:
    with services.db.read() as conn:
        review = require_job(conn, JobAddress("review", review_id))
        chain = steps.of_job(conn, review_id)
        policy = policies.get(conn, review.policy_version)
        used = prompts.by_hashes(conn, prompt_hashes([opened_step(step) for step in chain]))
    assert policy is not None
    return build_bundle(chain, policy.text, {row.hash: row.text for row in used})


def chain_fault(services: Services, address: JobAddress) -> str | None:
    """What is wrong with one job's record, if anything."""
    with services.db.read() as conn:
        return _fault(_load(conn, [require_job(conn, address)])[0])


def verify_database(
    services: Services, head: str | None = None, on_progress: Callable[[int], None] = lambda jobs: None
) -> AuditReport:
    report, head_found = AuditReport(), head is None
    policy_hashes: set[tuple[int, str]] = set()
    used_prompts: set[str] = set()
    for stored in _every_job(services):
        report.jobs += 1
        report.steps += len(stored.steps)
        head_found = head_found or any(step.hash == head for step in stored.steps)
        if fault := _fault(stored):
            report.faults.append(f"{stored.job.kind} {stored.job.id}: {fault}")
            continue
        opened = [opened_step(step) for step in stored.steps]
        used_prompts |= prompt_hashes(opened)
        if policy := opened[0]["output"].get("policy"):
            policy_hashes.add((policy["version"], policy["hash"]))
        on_progress(report.jobs)
    with services.db.read() as conn:
        report.faults += _changed_texts(conn, policy_hashes, used_prompts)
    if not head_found:
        report.faults.append("the given head is in no chain: steps were dropped or rewritten")
    return report


def _every_job(services: Services) -> Iterator[_Stored]:
    last = ""
    while True:
        with services.db.read() as conn:
            batch = _load(conn, jobs.after(conn, last, _BATCH))
        if not batch:
            return
        yield from batch
        last = batch[-1].job.id


def _load(conn: Connection, rows: Sequence[AnyRow]) -> list[_Stored]:
    found = {row.id: _Stored(row, [], [], []) for row in rows}
    for step in steps.of_jobs(conn, found):
        found[step.job_id].steps.append(step)
    for call in calls.of_jobs(conn, found):
        found[call.job_id].calls.append(call)
    for row in reviews.decisions_of(conn, found):
        found[row.review_id].decisions.append(json.loads(row.decision))
    return list(found.values())


def _fault(stored: _Stored) -> str | None:
    try:
        verify_chain(stored.job.id, stored.steps, stored.job.head)
        _check_copies(stored)
    except BrokenChain as broken:
        return str(broken)
    except (ValueError, LookupError, TypeError):
        return "its record is malformed"
    return None


def _check_copies(stored: _Stored) -> None:
    """Callers read the result, the cost and the decisions from rows beside the chain."""
    job, opened = stored.job, [opened_step(step) for step in stored.steps]
    ended = next((step for step in opened if step["key"] == ENDED), None)
    if (ended is None) == (job.status in ENDED_STATUSES):
        raise BrokenChain("its status doesn't match its steps")
    if ended:
        outcome = json.loads(job.outcome or "{}")
        copied = outcome | {"event": ENDED, "status": job.status, "mode": job.mode, "error": job.error_code}
        advice = outcome.get("result", {}).get("recommendation")
        if (ended["output"], ended["hash"], advice) != (copied, job.audit_head, job.recommendation):
            raise BrokenChain(f"its result differs from step {ended['seq']}")
    ledger = {call.number: call.in_step() for call in stored.calls}
    sealed = [(step["seq"], call) for step in opened for call in step["model_calls"]]
    for seq, call in sealed:
        if ledger.get(call["number"]) != call:
            raise BrokenChain(f"call {call['number']} in the ledger differs from step {seq}")
    if ended and len(sealed) != len(stored.calls):
        raise BrokenChain("the ledger has a call that no step holds")
    if stored.decisions != [step["output"] for step in opened if step["agent"] == "human"]:
        raise BrokenChain("its decisions differ from its steps")


def _changed_texts(
    conn: Connection, policy_hashes: set[tuple[int, str]], used_prompts: set[str]
) -> list[str]:
    faults = []
    for version, sealed in sorted(policy_hashes):
        policy = policies.get(conn, version)
        if policy is None or sha256(policy.text) != sealed:
            faults.append(f"policy version {version} is not the one that its reviews used")
    intact = {row.hash for row in prompts.by_hashes(conn, used_prompts) if sha256(row.text) == row.hash}
    return faults + [
        f"the prompt {lost[:12]} is missing or was changed" for lost in sorted(used_prompts - intact)
    ]
