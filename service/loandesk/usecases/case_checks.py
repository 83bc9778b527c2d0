"""Checks an applicant's history, and the rows that must follow from it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from typing import cast

from sqlalchemy import Connection

from loandesk.domain.application.self_report import SelfReport
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.audit.bundle import opened_step
from loandesk.domain.audit.chain import BrokenChain, SealedStep, is_erased, verify_chain
from loandesk.domain.audit.erasure import damaged_before
from loandesk.domain.cases.history import EDITS, fingerprint_by_hash
from loandesk.domain.cases.standing import Standing
from loandesk.domain.ids import sha256
from loandesk.domain.review.review import ReviewInput
from loandesk.domain.values import Json
from loandesk.store import audit, cases, decisions, history, jobs, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import arrival_number
from loandesk.store.cases import CaseRow
from loandesk.store.decisions import DecisionRow
from loandesk.store.jobs import JobRow
from loandesk.usecases.job_checks import check_columns, fault_of

NEVER_REVIEWED: Json = {"self_reported": False, "self_report": None, "assumed_currency": None}
_CHANGE_THE_RECORD = ("stored", *EDITS, "erased")


@dataclass
class StoredCase:
    row: ApplicantRow
    case: CaseRow | None
    entries: list[SealedStep] = field(default_factory=list)
    reviews: dict[str, JobRow] = field(default_factory=dict)
    first_steps: dict[str, SealedStep] = field(default_factory=dict)  # of those reviews
    decisions: list[DecisionRow] = field(default_factory=list)  # on the latest of them
    erased_heads: dict[str, str] = field(default_factory=dict)  # of the jobs that its erasure lists


def load_cases(conn: Connection, rows: Sequence[ApplicantRow]) -> list[StoredCase]:
    listed = audit.cases_of(conn, [row.id for row in rows])
    found = {row.id: StoredCase(row, listed.get(row.id)) for row in rows}
    for entry in history.of_subjects(conn, found):
        found[entry.job_id].entries.append(entry)
    owners: dict[str, StoredCase] = {}
    for job in audit.jobs_of(conn, found):
        owners[job.id] = found[str(job.applicant_id)]
        owners[job.id].reviews[job.id] = job
    for step in steps.of_jobs(conn, owners, seq=1):
        owners[step.job_id].first_steps[step.job_id] = step
    for decision in decisions.of_reviews(conn, owners.keys() & {str(row.latest_review_id) for row in rows}):
        owners[decision.review_id].decisions.append(decision)
    for stored in found.values():
        if is_erased(stored.entries):
            stored.erased_heads = {
                job.id: job.head for job in jobs.get_many(conn, _listed(stored.entries[-1]))
            }
    return list(found.values())


def _listed(erasure: SealedStep) -> list[str]:
    try:
        return [str(job_id) for job_id in json.loads(erasure.content)["details"]["jobs"]]
    except (ValueError, LookupError, TypeError, RecursionError):  # its chain's check says what is wrong
        return []


def case_fault(stored: StoredCase) -> str | None:
    return fault_of(lambda: _check(stored))


def _check(stored: StoredCase) -> None:
    row = stored.row
    try:
        verify_chain(row.id, stored.entries, row.history_head, is_erased(stored.entries))
    except BrokenChain as broken:
        raise BrokenChain(f"in its history, {broken}") from None
    entries = [opened_step(entry) for entry in stored.entries]
    standing = Standing.model_validate_json(entries[-1]["standing"])
    _check_row(row, entries, standing)
    _check_reviews(stored, entries, standing)
    if is_erased(stored.entries):
        return _check_erased(stored, entries[-1]["details"])
    _check_nothing_came_between(entries)
    _check_status_is_founded(stored, standing)
    _check_self_report(stored, entries)
    if stored.case is None:
        raise BrokenChain("it is missing from the queue")
    return check_columns(stored.case, cases.case_of(row, standing)._asdict(), "its history, in the queue")


def _check_row(row: ApplicantRow, entries: Sequence[Json], standing: Standing) -> None:
    if sha256(row.record) != standing.record_hash:
        raise BrokenChain("its record is not the one that its history seals")
    if row.standing_text != entries[-1]["standing"]:
        raise BrokenChain("its standing differs from its history")
    expected: Json = {
        "status": standing.status,
        "latest_review_id": standing.review_id,
        "record_hash": standing.record_hash,
        "customer_id": json.loads(row.record).get("customer_id") or None,
        "history_count": len(entries),
    }
    if edits := [entry for entry in entries if entry["agent"] in _CHANGE_THE_RECORD]:
        expected |= {"updated_at": datetime.fromisoformat(edits[-1]["at"]), "updated_by": edits[-1]["by"]}
    check_columns(row, expected, "its history")
    if not arrival_number(row.created_at, 0) <= standing.number <= arrival_number(row.created_at, -1):
        raise BrokenChain("its created_at differs from its history")


def _check_nothing_came_between(entries: Sequence[Json]) -> None:
    """Or an honest change would seal whatever it found."""
    for before, entry in pairwise(entries):
        left = Standing.model_validate_json(before["standing"])
        if entry["found"] != fingerprint_by_hash(
            left.status, left.review_id, left.record_hash, before["standing"]
        ):
            raise BrokenChain(f"it was changed outside Loandesk before entry {entry['seq']} of its history")


def _check_reviews(stored: StoredCase, entries: Sequence[Json], standing: Standing) -> None:
    named = {standing.review_id, *(entry.get("details", {}).get("review_id") for entry in entries)} - {None}
    if lost := named - stored.reviews.keys():
        raise BrokenChain(f"its review {min(map(str, lost))} is gone, or is another applicant's")
    for review in stored.reviews.values():
        if review.to_decide != (standing.to_decide and review.id == standing.review_id):
            raise BrokenChain(f"`to_decide` of its review {review.id} differs from its history")


def _check_status_is_founded(stored: StoredCase, standing: Standing) -> None:
    """This reaches back to before a history was kept. An approval covers one record only."""
    if standing.status not in DECIDED - {"withdrawn", "removed"}:
        return
    final = [(each.id, each.outcome) for each in stored.decisions if each.state == "final"]
    if final[-1:] != [(standing.decision_id, standing.status)]:
        raise BrokenChain(f"no decision makes it {standing.status}")
    reviewed = stored.reviews[str(standing.review_id)].record_hash
    if standing.status == "approved" and reviewed != standing.record_hash:
        raise BrokenChain("its record is not the one that was approved")


def _check_self_report(stored: StoredCase, entries: Sequence[Json]) -> None:
    """These columns change only as a review starts, and that review seals them."""
    row = stored.row
    started = [entry["details"]["review_id"] for entry in entries if entry["agent"] == "review_started"]
    if not started:
        if entries[0]["agent"] == "stored":
            check_columns(row, NEVER_REVIEWED, "its history")
        return
    given = cast(ReviewInput, json.loads(stored.first_steps[started[-1]].content)["output"])
    currency = given["circumstances"].get("assumed_currency")
    check_columns(row, {"self_reported": given["self_reported"], "assumed_currency": currency}, "its review")
    report = row.self_report and SelfReport.about(given["applicant"], json.loads(row.self_report), True)
    if report != (SelfReport.model_validate(given["self_report"]) if "self_report" in given else None):
        raise BrokenChain("its self_report differs from its review")


def _check_erased(stored: StoredCase, details: Json) -> None:
    if details["fault"]:
        raise BrokenChain(damaged_before(details["fault"]))
    check_columns(stored.row, NEVER_REVIEWED, "its erasure")
    if stored.case:
        raise BrokenChain("it was erased, and is in the queue")
    if stored.erased_heads != details["jobs"] or stored.reviews.keys() - details["jobs"].keys():
        raise BrokenChain("its jobs are not those that its erasure lists")
