"""Erases one person from every table, in one transaction. The hashes and the cost stay."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import ERASED, Head, canonical
from loandesk.domain.audit.erasure import AGENT, WHAT_GOES, Erasure
from loandesk.domain.audit.steps import seal_step
from loandesk.domain.cases.history import Happening
from loandesk.domain.errors import Conflict, NotFound
from loandesk.domain.ids import sha256
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.domain.values import Json, now
from loandesk.jobs.kinds import KINDS
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.logs import log
from loandesk.services import Services
from loandesk.store import applicants, case_changes, documents, erasure, jobs, reviews, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.store.jobs import JobRow
from loandesk.usecases.access_log import log_access_in
from loandesk.usecases.applicants import change_case, require_applicant
from loandesk.usecases.case_checks import NEVER_REVIEWED, case_fault, load_cases
from loandesk.usecases.job_checks import StoredJob, job_fault, load_jobs
from loandesk.usecases.jobs import JobAddress, cancel


class Holdings(NamedTuple):
    """All that is stored under one applicant's id."""

    applicant_id: str
    row: ApplicantRow | None  # a chat that was never submitted has none
    intakes: dict[str, datetime]  # when each one's link expires
    jobs: list[JobRow]

    @property
    def is_erased(self) -> bool:
        return self.row is not None and self.row.status == "erased"

    @property
    def is_held(self) -> bool:
        return self.row is not None and self.row.standing.legal_hold

    @property
    def open_jobs(self) -> list[JobRow]:
        return [job for job in self.jobs if job.status not in ENDED_STATUSES]


def holdings_of(services: Services, applicant_id: str) -> Holdings:
    with services.db.read() as conn:
        return _holdings(conn, applicant_id, applicants.get(conn, applicant_id), lock=False)


def erase_applicant(services: Services, caller: Caller, applicant_id: str) -> None:
    """Erasing again only clears the files again."""
    erase_if(services, caller, applicant_id, lambda holdings: True, {})
    clear_traces(services)


def erase_if(
    services: Services, caller: Caller, applicant_id: str, is_due: Callable[[Holdings], bool], why: Json
) -> bool:
    """Whether it erased. `is_due` is asked again under the locks. Call `clear_traces` afterwards."""

    def may_go(holdings: Holdings) -> bool:
        if holdings.is_held:
            raise Conflict("legal_hold", "The application is under a legal hold. Lift the hold to erase it.")
        return not holdings.is_erased and is_due(holdings)

    caller.require("erase")
    if not may_go(found := holdings_of(services, applicant_id)):
        return False
    for job in found.open_jobs:
        with suppress(Conflict, NotFound):  # it has just ended, or been erased
            cancel(services, JobAddress(KINDS[job.kind], job.id))
    with transaction(services) as tx:
        if found.row is None:
            erasure.hold_back_applicants(tx.conn)
        row = applicants.lock(tx.conn, [applicant_id]).get(applicant_id)
        if not may_go(locked := _holdings(tx.conn, applicant_id, row, lock=True)):
            return False
        if locked.open_jobs:
            detail = "A worker still holds one of its jobs, so nothing was erased. Try again in a moment."
            raise Conflict("job_running", detail)
        _erase(tx, caller, locked, why)
    return True


def clear_traces(services: Services) -> bool:
    """False if a long reader kept SQLite's log from being emptied."""
    with services.db.write() as conn:
        erasure.remove_unused_labels(conn)
    if not (is_clear := services.db.empty_the_log()):
        log.warning("erased_data_still_in_log", detail="The database was busy. Repeat the erasure.")
    return is_clear


def _holdings(conn: Connection, applicant_id: str, row: ApplicantRow | None, lock: bool) -> Holdings:
    intakes = erasure.intakes_of(conn, applicant_id, lock)
    if row is None and not intakes:
        require_applicant(None)
    return Holdings(applicant_id, row, intakes, erasure.jobs_of(conn, applicant_id, intakes, lock))


def _erase(tx: Transaction, caller: Caller, holdings: Holdings, why: Json) -> None:
    conn, applicant_id, at = tx.conn, holdings.applicant_id, now()
    record = canonical({"applicant_id": applicant_id})
    blank = {"record": record, "record_hash": sha256(record), "customer_id": None}
    row = holdings.row or _stand_in(tx, applicant_id, blank, Happening("stored", caller.name, at, {}))
    fault, stored = case_fault(load_cases(conn, [row])[0]), load_jobs(conn, holdings.jobs)
    tx.happened(*reviews.supersede(conn, [job.id for job in holdings.jobs]))
    heads = {each.job.id: _erase_job(conn, each, caller, applicant_id, at) for each in stored}

    documents.remove_all(conn, applicant_id)
    erasure.remove_intakes(conn, applicant_id)
    erasure.remove_mentions(conn, applicant_id)
    erasure.forget_requests(conn, [*heads, *holdings.intakes, *_decision_ids(stored)])
    details = why | {"jobs": heads, "intakes": sorted(holdings.intakes), "fault": fault}
    columns = blank | NEVER_REVIEWED | {"updated_at": at, "updated_by": caller.name}
    standing = row.standing.erased(at, sha256(record))
    change_case(tx, CaseChange(row, Happening("erased", caller.name, at, details), standing, columns))
    erasure.empty_history(conn, applicant_id, row.history_count)
    log_access_in(conn, caller, "erased", {"applicant_id": applicant_id} | why)


def _stand_in(tx: Transaction, applicant_id: str, blank: Json, stored: Happening) -> ApplicantRow:
    """A row for an id that had only chats. It carries the history, and keeps the id from being used again."""
    days_allowed = tx.services.settings.notice_within_days
    tx.happened(*case_changes.add_new(tx.conn, {applicant_id: blank}, stored, days_allowed))
    return applicants.lock(tx.conn, [applicant_id])[applicant_id]


def _erase_job(conn: Connection, stored: StoredJob, caller: Caller, applicant_id: str, at: datetime) -> str:
    """Gives its new head."""
    job, fault = stored.job, job_fault(stored)
    left = replace(
        stored,
        calls=[erasure.empty_call(conn, call) for call in stored.calls],
        decisions=[erasure.emptied_decision(row) for row in stored.decisions],
    )
    output = Erasure(
        event=ERASED,
        by=caller.name,
        applicant_id=applicant_id,
        erased=list(WHAT_GOES),
        policy=stored.policy,
        kept=left.kept,
        fault=fault,
    )
    step = seal_step(
        Head(job.id, job.step_count, job.head),
        ERASED,
        AGENT,
        dict(output),
        policy_version=job.policy_version,
        model_calls=[call.in_step() for call in left.calls],
        finished_at=at,
    )
    steps.append(conn, [step])
    jobs.change(conn, job.id, **erasure.EMPTIED_JOB, erased_at=at, step_count=step.seq, head=step.hash)
    erasure.empty_job(conn, job.id, step.seq, left.decisions)
    return step.hash


def _decision_ids(stored: Sequence[StoredJob]) -> list[str]:
    return [decision.id for each in stored for decision in each.decisions]
