"""Exports a review's record, and checks the whole database against its chains."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import cast

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.bundle import build_bundle, opened_step, prompt_hashes
from loandesk.domain.audit.chain import ENDED, BrokenChain, SealedStep, canonical, verify_chain
from loandesk.domain.audit.recheck import NewerResult, check_result
from loandesk.domain.errors import Invalid
from loandesk.domain.ids import sha256
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.review import ReviewInput
from loandesk.domain.values import Json
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import audit, calls, decisions, jobs, policies, prompts, steps
from loandesk.store.calls import Call
from loandesk.store.jobs import JobRow
from loandesk.usecases.access_log import log_access
from loandesk.usecases.jobs import JobAddress, require_job

_BATCH = 200


@dataclass
class AuditReport:
    jobs: int = 0
    steps: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass
class _Stored:
    job: JobRow
    steps: list[SealedStep]
    calls: list[Call]
    decisions: list[str]

    @cached_property
    def opened(self) -> list[Json]:
        return [opened_step(step) for step in self.steps]


def export_bundle(services: Services, caller: Caller, review_id: str) -> Json:
    with services.db.read() as conn:
        review = require_job(conn, JobAddress(REVIEW, review_id))
        chain = steps.of_job(conn, review_id)
        policy = policies.get(conn, review.policy_version)
        used = prompts.by_hashes(conn, prompt_hashes([opened_step(step) for step in chain]))
    assert policy is not None
    log_access(services, caller, "bundle_read", {"review_id": review_id})
    return build_bundle(chain, policy.text, {row.hash: row.text for row in used})


def chain_fault(services: Services, address: JobAddress) -> str | None:
    """What is wrong with one job's record, if anything."""
    with services.db.read() as conn:
        [stored] = _load(conn, [require_job(conn, address)])
    return _fault(stored, partial(_policy_text_if_intact, services))


def verify_database(
    services: Services, head: str | None = None, on_progress: Callable[[int], None] = lambda jobs: None
) -> AuditReport:
    report, head_found = AuditReport(), head is None
    policy_text = cache(partial(_policy_text_if_intact, services))
    used_prompts: set[str] = set()
    for stored in _every_job(services):
        report.jobs += 1
        report.steps += len(stored.steps)
        head_found = head_found or any(step.hash == head for step in stored.steps)
        if fault := _fault(stored, policy_text):
            report.faults.append(f"{stored.job.kind} {stored.job.id}: {fault}")
        else:
            used_prompts |= prompt_hashes(stored.opened)
        on_progress(report.jobs)
    with services.db.read() as conn:
        report.faults += _changed_texts(conn, used_prompts)
        report.faults += [f"job {lost} is gone, though other rows name it" for lost in audit.lost_jobs(conn)]
    report.faults += _unfounded_statuses(services)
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


def _load(conn: Connection, rows: Sequence[JobRow]) -> list[_Stored]:
    found = {row.id: _Stored(row, [], [], []) for row in rows}
    for step in steps.of_jobs(conn, found):
        found[step.job_id].steps.append(step)
    for call in calls.of_jobs(conn, found):
        found[call.job_id].calls.append(call)
    for row in decisions.of_reviews(conn, found):
        found[row.review_id].decisions.append(row.decision)
    return list(found.values())


def _fault(stored: _Stored, policy_text: Callable[[int, str], str | None]) -> str | None:
    try:
        verify_chain(stored.job.id, stored.steps, stored.job.head)
        _check_copies(stored)
        if stored.job.kind == REVIEW.name:
            _check_review(stored, policy_text)
    except BrokenChain as broken:
        return str(broken)
    except NewerResult:
        return "this release can't check its result; verify it with a newer release"
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, Invalid):
        return "its record is malformed"
    return None


def _check_copies(stored: _Stored) -> None:
    """Callers read the result, the cost and the decisions from rows beside the chain."""
    job, opened = stored.job, stored.opened
    ended = next((step for step in opened if step["key"] == ENDED), None)
    if (ended is None) == (job.status in ENDED_STATUSES):
        raise BrokenChain("its status doesn't match its steps")
    if (job.policy_version, job.step_count) != (opened[0]["policy_version"], len(opened)):
        raise BrokenChain("its policy version or its number of steps differs from its chain")
    if not ended and (job.outcome or job.recommendation):
        raise BrokenChain("it has a result that no step holds")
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
    if stored.decisions != [
        canonical(step["output"]) for step in opened if step["key"].startswith("decision/")
    ]:
        raise BrokenChain("its decisions differ from its steps")


def _check_review(stored: _Stored, policy_text: Callable[[int, str], str | None]) -> None:
    job, given = stored.job, cast(ReviewInput, stored.opened[0]["output"])
    record, version = given["applicant"], given["policy"]["version"]
    sealed = (record["applicant_id"], sha256(canonical(record)), given["reference"])
    if (job.applicant_id, job.record_hash, job.reference) != sealed:
        raise BrokenChain("its applicant or its reference differs from step 1")
    policy = policy_text(version, given["policy"]["hash"])
    if policy is None:
        raise BrokenChain(f"policy version {version} is not the one that it used")
    if job.status == "completed":
        check_result(json.loads(job.outcome or "{}")["result"], given, policy)


def _policy_text_if_intact(services: Services, version: int, sealed_hash: str) -> str | None:
    with services.db.read() as conn:
        row = policies.get(conn, version)
    return row.text if row and sha256(row.text) == sealed_hash else None


def _changed_texts(conn: Connection, used_prompts: set[str]) -> Iterator[str]:
    for version, row in enumerate(policies.every(conn), 1):
        if row.version != version:
            yield f"policy version {version} is missing"
            break
        if sha256(row.text) != row.hash:
            yield f"policy version {version} was changed"
    intact = {row.hash for row in prompts.by_hashes(conn, used_prompts) if sha256(row.text) == row.hash}
    yield from (f"the prompt {lost[:12]} is missing or was changed" for lost in sorted(used_prompts - intact))


def _unfounded_statuses(services: Services) -> Iterator[str]:
    """A decided applicant must have a decision that says so, and an approval covers one record only."""
    last = ""
    while True:
        with services.db.read() as conn:
            batch = audit.decided_applicants(conn, last, _BATCH)
        for row in batch:
            if _outcome_of(row.decision) != row.status:
                yield f"applicant {row.id}: no decision makes it {row.status}"
            elif row.status == "approved" and sha256(row.record) != row.reviewed_hash:
                yield f"applicant {row.id}: its record is not the one that was approved"
        if len(batch) < _BATCH:
            return
        last = batch[-1].id


def _outcome_of(decision: str | None) -> str | None:
    try:
        return Decision.model_validate_json(decision or "").outcome
    except ValueError:
        return None
