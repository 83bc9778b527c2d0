"""Checks the whole database against its chains. Each batch is one snapshot, so the service can stay up."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from loandesk.domain.audit.access import SUBJECT
from loandesk.domain.audit.bundle import prompt_hashes
from loandesk.domain.audit.chain import Head, SealedStep, head_after, verify_steps
from loandesk.domain.ids import sha256
from loandesk.services import Services
from loandesk.store import access_log, applicants, audit, jobs, policies, prompts
from loandesk.store.audit import Unreadable, reading_anything
from loandesk.usecases.case_checks import StoredCase, case_fault, load_cases
from loandesk.usecases.job_checks import StoredJob, fault_of, job_fault, load_jobs

_BATCH = 200
_UNREADABLE = "holds a value that can't be read"

Stored = TypeVar("Stored")


@dataclass
class AuditReport:
    jobs: int = 0
    steps: int = 0
    applicants: int = 0
    history_entries: int = 0
    access_entries: int = 0
    faults: list[str] = field(default_factory=list)


def verify_database(
    services: Services, head: str | None = None, on_progress: Callable[[int], None] = lambda checked: None
) -> AuditReport:
    run = _Run(services, head, on_progress)
    for name, check in (
        ("a job's id", run.check_jobs),
        ("an applicant's id", run.check_cases),
        ("the access log", run.check_access_log),
        ("a policy or a prompt", run.check_texts),
        ("a row that names a job or an applicant", run.check_strays),
    ):
        try:
            check()
        except Unreadable:
            run.report.faults.append(f"{name} {_UNREADABLE}, so the rest of them were not checked")
    if run.sought:
        run.report.faults.append("the given head is in no chain: steps were dropped or rewritten")
    return run.report


@dataclass
class _Run:
    services: Services
    sought: str | None  # the given head, until it is found
    on_progress: Callable[[int], None]
    report: AuditReport = field(default_factory=AuditReport)
    used_prompts: set[str] = field(default_factory=set)

    def check_jobs(self) -> None:
        def load(conn: Connection, ids: Sequence[str]) -> list[StoredJob]:
            return load_jobs(conn, jobs.get_many(conn, ids))

        for stored in self._every("job", audit.job_ids, load):
            self.report.jobs += 1
            self.report.steps += self._seen(stored.steps)
            if fault := job_fault(stored):
                self.report.faults.append(f"{stored.job.kind} {stored.job.id}: {fault}")
            else:
                self.used_prompts |= prompt_hashes(stored.opened)

    def check_cases(self) -> None:
        def load(conn: Connection, ids: Sequence[str]) -> list[StoredCase]:
            return load_cases(conn, list(applicants.by_ids(conn, ids).values()))

        for stored in self._every("applicant", audit.applicant_ids, load):
            self.report.applicants += 1
            self.report.history_entries += self._seen(stored.entries)
            if fault := case_fault(stored):
                self.report.faults.append(f"applicant {stored.row.id}: {fault}")

    def check_access_log(self) -> None:
        head = Head(SUBJECT)
        while True:
            with self._snapshot() as conn:
                batch = access_log.after(conn, head.seq or None, _BATCH)
            if not batch:
                return None
            self.report.access_entries += self._seen(batch)
            if fault := fault_of(partial(verify_steps, head, batch)):
                return self.report.faults.append(f"the access log: {fault}")
            head = head_after(batch[-1])

    def check_texts(self) -> None:
        with self._snapshot() as conn:
            self.report.faults += _changed_texts(conn, self.used_prompts)

    def check_strays(self) -> None:
        for find, fault in (
            (audit.lost_jobs, "job {} is gone, though other rows name it"),
            (audit.lost_applicants, "applicant {} is gone, though a history or other rows name it"),
            (audit.with_wrong_words, "applicant {}: the words by which it is found differ from its case"),
            (audit.with_odd_flags, "a row of {} has a flag that is neither true nor false"),
        ):
            with self._snapshot() as conn:
                self.report.faults += map(fault.format, find(conn))

    def _every(
        self,
        noun: str,
        ids_after: Callable[[Connection, str | None, int], list[str]],
        load: Callable[[Connection, Sequence[str]], list[Stored]],
    ) -> Iterator[Stored]:
        def loaded(ids: Sequence[str]) -> list[Stored]:
            try:
                with self._snapshot() as conn:
                    return load(conn, ids)
            except Unreadable:
                if len(ids) > 1:  # one at a time, to name it and to check the others
                    return [stored for id_ in ids for stored in loaded([id_])]
                self.report.faults.append(f"{noun} {ids[0]}: one of its rows {_UNREADABLE}")
                return []

        last = None
        while True:
            with self._snapshot() as conn:
                ids = ids_after(conn, last, _BATCH)
            if not ids:
                return
            for stored in loaded(ids):
                yield stored
                self.on_progress(self.report.jobs + self.report.applicants)
            last = ids[-1]

    def _seen(self, chain: Sequence[SealedStep]) -> int:
        if any(step.hash == self.sought for step in chain):
            self.sought = None
        return len(chain)

    @contextmanager
    def _snapshot(self) -> Iterator[Connection]:
        with self.services.db.read() as conn, reading_anything():
            yield conn


def _changed_texts(conn: Connection, used_prompts: set[str]) -> Iterator[str]:
    for version, row in enumerate(policies.every(conn), 1):
        if row.version != version:
            yield f"policy version {version} is missing"
            break
        if sha256(row.text) != row.hash:
            yield f"policy version {version} was changed"
    intact = {row.hash for row in prompts.by_hashes(conn, used_prompts) if sha256(str(row.text)) == row.hash}
    yield from (f"the prompt {lost[:12]} is missing or was changed" for lost in sorted(used_prompts - intact))
