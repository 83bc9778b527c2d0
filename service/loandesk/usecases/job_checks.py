"""Checks a job's chain, and every row beside it that callers read."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import cast

from sqlalchemy import Connection

from loandesk.domain.access.roles import COMMAND_LINE
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.audit.bundle import opened_step
from loandesk.domain.audit.chain import ENDED, BrokenChain, SealedStep, canonical, is_erased, verify_chain
from loandesk.domain.audit.erasure import Erasure, Kept, damaged_before
from loandesk.domain.audit.recheck import NewerResult, check_result
from loandesk.domain.audit.steps import is_decision, is_follow_up
from loandesk.domain.ids import sha256
from loandesk.domain.review.decisions import overrules
from loandesk.domain.review.follow_ups import decisions_among
from loandesk.domain.review.review import ReviewInput
from loandesk.domain.values import Json, rfc3339
from loandesk.jobs.kinds import COACH, INTAKE_MESSAGE, KINDS, QUESTION, REVIEW
from loandesk.store import audit, calls, decisions, documents, history, policies, steps
from loandesk.store.calls import LOST, PENDING, Call
from loandesk.store.decisions import DecisionRow
from loandesk.store.documents import DocumentRow
from loandesk.store.erasure import EMPTIED_JOB
from loandesk.store.jobs import JobRow

# The first release read the clock once for a job's row, and again for its step.
_OLD_TIMES_WITHIN = timedelta(seconds=10)
_KEPT_OF_A_JOB = (
    *("kind", "status", "caller_id", "lane", "parent_id", "policy_version", "applicant_id"),
    *("mode", "error_code", "audit_head", "created_at", "finished_at"),
)
_KEPT_OF_A_CALL = ("number", "step_key", "agent", "audience", "day", "reply")
_FROM_THE_INPUT = ("applicant_id", "record_hash", "reference", "loan_type", "branch")
_FROM_THE_RESULT = ("recommendation", "policy_status", "risk_category")


@dataclass
class StoredJob:
    job: JobRow
    steps: list[SealedStep] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    decisions: list[DecisionRow] = field(default_factory=list)
    policy: Json | None = None  # its `version`, and the `hash` that its text has now
    policy_text: str = ""
    caller_name: str | None = None
    intakes: Collection[str] = ()  # its caller and its parent are among them, if they are intakes
    case_history: Sequence[SealedStep] = ()  # only if it was erased
    document: DocumentRow | None = None  # the one that it reads
    content_hash: str | None = None  # of that document's bytes, if this is its first job

    @cached_property
    def opened(self) -> list[Json]:
        return [opened_step(step) for step in self.steps]

    @property
    def kept(self) -> Kept:
        """An erasure's step is compared with this, so it must not change."""
        return Kept(
            job=_values(self.job, _KEPT_OF_A_JOB),
            ledger=[_values(call, _KEPT_OF_A_CALL) for call in self.calls],
            decisions=[_values(row, DecisionRow._fields) for row in self.decisions],
        )


def load_jobs(conn: Connection, rows: Sequence[JobRow]) -> list[StoredJob]:
    found = {row.id: StoredJob(row) for row in rows}
    for step in steps.of_jobs(conn, found):
        found[step.job_id].steps.append(step)
    for call in calls.of_jobs(conn, found):
        found[call.job_id].calls.append(call)
    for decision in decisions.of_reviews(conn, found):
        found[decision.review_id].decisions.append(decision)
    versions = {row.policy_version for row in rows if row.policy_version is not None}
    texts = {each.version: each.text for version in versions if (each := policies.get(conn, version))}
    hashes = {version: sha256(text) for version, text in texts.items()}
    callers = {row.caller_id for row in rows}
    intakes = audit.intakes_among(conn, callers | {row.parent_id for row in rows if row.parent_id})
    names = audit.key_names(conn, callers) | dict.fromkeys(intakes, "applicant")
    for stored in found.values():
        job = stored.job
        stored.caller_name, stored.intakes = names.get(job.caller_id), intakes
        if (version := job.policy_version) is not None and version in texts:
            stored.policy, stored.policy_text = {"version": version, "hash": hashes[version]}, texts[version]
        if document_id := documents.named_by(job.parent_id):
            stored.document = documents.get(conn, document_id)
            if stored.document and job.id == document_id:
                stored.content_hash = documents.hash_of(documents.content_of(conn, document_id))
        if is_erased(stored.steps):
            stored.case_history = history.of_subjects(conn, _erased_with(stored.steps[-1]))
    return list(found.values())


def _erased_with(last: SealedStep) -> list[str]:
    try:
        return [str(json.loads(last.content)["output"]["applicant_id"])]
    except (ValueError, LookupError, TypeError, RecursionError):  # its chain's check says what is wrong
        return []


def job_fault(stored: StoredJob) -> str | None:
    return fault_of(lambda: _check(stored))


def fault_of(check: Callable[[], None]) -> str | None:
    """`check` must not use the database, or an outage would be called a fault."""
    try:
        check()
    except BrokenChain as broken:
        return str(broken)
    except NewerResult:
        return "this release can't check its result; verify it with a newer release"
    except Exception:  # a changed value may have any shape
        return "its record is malformed"
    return None


def check_columns(row: object, expected: Mapping[str, object], source: str) -> None:
    """It names the column but not its value, which may be personal."""
    for name, value in expected.items():
        if getattr(row, name) != value:
            raise BrokenChain(f"its {name} differs from {source}")


def _check(stored: StoredJob) -> None:
    job = stored.job
    verify_chain(job.id, stored.steps, job.head, is_erased(stored.steps))
    if (job.policy_version, job.step_count) != (stored.opened[0]["policy_version"], len(stored.steps)):
        raise BrokenChain("its policy version or its number of steps differs from its chain")
    if is_erased(stored.steps):
        return _check_erased(stored)
    check_columns(job, {"erased_at": None}, "its chain")
    _check_acceptance(stored)
    _check_ending(stored)
    _check_ledger(stored)
    _check_decisions(stored)
    if job.kind == REVIEW.name:
        return _check_review(stored)
    if documents.named_by(job.parent_id):
        _check_document(stored)
    return check_columns(job, dict.fromkeys(_FROM_THE_INPUT) | {"to_decide": False}, "its chain")


def _check_acceptance(stored: StoredJob) -> None:
    first = stored.opened[0]
    check_columns(stored.job, first.get("job") or _as_first_released(stored), "step 1")
    _check_time(stored, "created_at", first)


def _as_first_released(stored: StoredJob) -> Json:
    """That release didn't seal a job's kind, parent or caller, so they are inferred from its input."""
    job, given = stored.job, stored.opened[0]["output"]
    by = given["requested_by"]
    if not (by.endswith("(command line)") if job.caller_id == COMMAND_LINE else by == stored.caller_name):
        raise BrokenChain("its caller_id differs from step 1")
    if "applicant" in given:
        return {"kind": REVIEW.name, "parent_id": None}
    if "review" in given:
        return {"kind": QUESTION.name, "parent_id": given["review"]["id"]}
    if "turn" in given:
        if job.parent_id not in stored.intakes:
            raise BrokenChain("its parent_id names no intake")
        return {"kind": INTAKE_MESSAGE.name}
    by_link = job.caller_id in stored.intakes
    return {"kind": COACH.name, "parent_id": f"coach:{job.caller_id}" if by_link else None}


def _check_time(stored: StoredJob, column: str, step: Json) -> None:
    allowed = timedelta() if "job" in stored.opened[0] else _OLD_TIMES_WITHIN
    moment = getattr(stored.job, column)
    if moment is None or abs(moment - datetime.fromisoformat(step["finished_at"])) > allowed:
        raise BrokenChain(f"its {column} differs from step {step['seq']}")


def _check_ending(stored: StoredJob) -> None:
    job, ended = stored.job, next((step for step in stored.opened if step["key"] == ENDED), None)
    if ended is None:
        if job.status not in ("queued", "running") or job.mode not in ("model", "rules"):
            raise BrokenChain("its status or its mode doesn't match its steps")
        unset = ("outcome", "error_code", "audit_head", "finished_at", *_FROM_THE_RESULT)
        return check_columns(job, dict.fromkeys(unset), "its chain, which has not ended")
    outcome, source = dict(ended["output"]), f"step {ended['seq']}"
    _, status, mode, error = (outcome.pop(name) for name in ("event", "status", "mode", "error"))
    if canonical(json.loads(job.outcome or "null")) != canonical(outcome or None):
        raise BrokenChain(f"its result differs from {source}")
    copied = {"status": status, "mode": mode, "error_code": error, "audit_head": ended["hash"]}
    result = outcome.get("result", {}) if job.kind == REVIEW.name else {}
    check_columns(job, copied | {name: result.get(name) for name in _FROM_THE_RESULT}, source)
    return _check_time(stored, "finished_at", ended)


def _check_ledger(stored: StoredJob) -> None:
    ledger, keys = {call.number: call for call in stored.calls}, {step["key"] for step in stored.opened}
    for step in stored.opened:
        for place, sealed in enumerate(step["model_calls"]):
            call = ledger.pop(sealed["number"], None)
            if call is None or call.in_step() != sealed or not _belongs_to(call, step, place, keys):
                raise BrokenChain(f"call {sealed['number']} in the ledger differs from step {step['seq']}")
    if any(ENDED in keys or call.step_key in keys for call in ledger.values()):
        raise BrokenChain("the ledger has a call that no step holds")
    for number, call in enumerate(stored.calls, 1):
        # A step's key begins with its agent's name.
        agent, audience = call.step_key.partition("/")[0], KINDS[stored.job.kind].audience
        outcome = json.loads(call.reply)["outcome"] if call.reply is not None else None
        follows = (number, agent, audience, call.started_at.date().isoformat())
        answered = None if call.outcome in (PENDING, LOST) else call.outcome
        if (call.number, call.agent, call.audience, call.day) != follows or outcome != answered:
            raise BrokenChain(
                f"call {number} in the ledger has another number, agent, audience, day or reply"
            )


def _belongs_to(call: Call, step: Json, place: int, keys: set[str]) -> bool:
    """The closing step takes in the calls that no step came of. The first release didn't seal their keys."""
    if step["key"] != ENDED:
        return bool(call.step_key == step["key"])
    return call.step_key == step["call_keys"][place] if "call_keys" in step else call.step_key not in keys


def _check_decisions(stored: StoredJob) -> None:
    follow_ups = [step["output"] for step in stored.opened if is_follow_up(step)]
    made = [step for step in stored.opened if is_decision(step)]
    as_they_stand = decisions_among([*(step["output"] for step in made), *follow_ups])
    advice, expected = stored.job.recommendation or "needs_review", []
    for step, decision in zip(made, as_they_stand, strict=True):
        followed_by = [each for each in follow_ups if each["decision_id"] == decision.id]
        expected.append(
            DecisionRow(
                review_id=stored.job.id,
                seq=step["seq"],
                decision=canonical(step["output"]),
                follow_ups=canonical(followed_by) if followed_by else None,
                id=decision.id,
                outcome=decision.outcome,
                state=decision.state,
                against_advice=step["output"].get("against_advice", overrules(decision.outcome, advice)),
                decided_at=decision.decided_at,
            )
        )
    if stored.decisions != expected:
        raise BrokenChain("its decisions differ from its steps")


def _check_review(stored: StoredJob) -> None:
    job, given = stored.job, cast(ReviewInput, stored.opened[0]["output"])
    record = given["applicant"]
    sealed = (
        *(record["applicant_id"], sha256(canonical(record)), given["reference"]),
        *(loan_type_key(record["loan_type"]), record.get("branch")),
    )
    check_columns(job, dict(zip(_FROM_THE_INPUT, sealed, strict=True)), "step 1")
    if stored.policy != given["policy"]:
        raise BrokenChain(f"policy version {given['policy']['version']} is not the one that it used")
    if job.status == "completed":
        check_result(json.loads(job.outcome or "{}")["result"], given, stored.policy_text)


def _check_document(stored: StoredJob) -> None:
    sealed = stored.opened[0]["output"]["document"]
    if stored.document is None:
        raise BrokenChain("its document is gone")
    check_columns(stored.document, sealed, "step 1")
    if stored.job.id == sealed["id"] and stored.content_hash != sealed["sha256"]:
        raise BrokenChain("its file is not the one that was added")


def _check_erased(stored: StoredJob) -> None:
    last = stored.opened[-1]
    erasure, source = cast(Erasure, last["output"]), f"step {last['seq']}"
    if erasure["fault"]:
        raise BrokenChain(damaged_before(erasure["fault"]))
    erased_at = datetime.fromisoformat(last["finished_at"])
    check_columns(stored.job, EMPTIED_JOB | {"erased_at": erased_at}, source)
    if stored.document:
        raise BrokenChain("it was erased, and its document is still there")
    if stored.kept != erasure["kept"] or [call.in_step() for call in stored.calls] != last["model_calls"]:
        raise BrokenChain(f"its row, its ledger or its decisions differ from what {source} kept")
    if stored.policy != erasure["policy"]:
        raise BrokenChain(f"policy version {stored.job.policy_version} is not the one that it used")
    details = json.loads(stored.case_history[-1].content)["details"] if stored.case_history else {}
    if details.get("jobs", {}).get(stored.job.id) != stored.job.head:
        raise BrokenChain("it was emptied, and no applicant's erasure lists it")


def _values(row: object, names: Sequence[str]) -> Json:
    found = {name: getattr(row, name) for name in names}
    return {name: rfc3339(value) if isinstance(value, datetime) else value for name, value in found.items()}
