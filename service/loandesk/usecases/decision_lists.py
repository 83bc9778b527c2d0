"""Every decision ever made, as a list or as CSV."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, pairwise
from typing import NamedTuple

from pydantic import Field
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.standing import Standing
from loandesk.domain.errors import NotFound
from loandesk.domain.pages import Page, page_of
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.result import Result
from loandesk.domain.values import Json
from loandesk.importing.export import ExportCell, csv_chunks
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import decisions, reviews, steps
from loandesk.store.decisions import DecisionFilter as DecisionFilter
from loandesk.store.jobs import JobRow
from loandesk.usecases.access_log import log_access
from loandesk.usecases.export_cells import (
    DECISION_COLUMNS,
    FIGURE_COLUMNS,
    about_decision,
    figures_of,
    yes_or_no,
)

_PAGE_ROWS = 200
_FROM_RECORD = ("customer_id", "name", "branch", "loan_type", "requested_amount", "application_date")
_FROM_RESULT = ("recommendation", "policy_status", "risk_category", "tier")
_OF_THE_NEXT = ("outcome", "decided_by", "decided_at", "note")
COLUMNS = (
    *("decision_id", "decided_at", "decided_by", "outcome", "in_force", "applicant_status", "supersedes"),
    *("reason_codes", "reasons", "note", *DECISION_COLUMNS),
    *(f"next_{name}" for name in (*_OF_THE_NEXT, "against_advice")),
    *("applicant_id", *_FROM_RECORD, "currency", "review_id", "reference", "policy_version"),
    *(*_FROM_RESULT, "review_reason_codes", *FIGURE_COLUMNS),
)


class ListedDecision(Decision):
    review_id: str
    applicant_id: str
    branch: str | None = Field(description="As it was reviewed.")
    in_force: bool = Field(
        description="False once it has been changed, or the application reopened or withdrawn."
    )
    applicant_status: Status = Field(description="As it is now.")


class DecidedCase(NamedTuple):
    decision: ListedDecision
    review: JobRow
    record: Json  # as it was reviewed, with its currency and date filled in; empty once it is erased
    reasons: list[str]  # in the words of the review's policy
    next: Decision | None  # the one that took its place


def find_decisions(
    services: Services, wanted: DecisionFilter, cursor: str | None, limit: int
) -> Page[DecidedCase]:
    """Newest first."""
    with services.db.read() as conn:
        found = _cases(services, conn, wanted, cursor, limit + 1)
    return page_of(found, limit, lambda each: each.decision.id)


def list_decisions(
    services: Services, wanted: DecisionFilter, cursor: str | None, limit: int
) -> Page[ListedDecision]:
    page = find_decisions(services, wanted, cursor, limit)
    return Page(items=[each.decision for each in page.items], next_cursor=page.next_cursor)


def get_decision(services: Services, decision_id: str) -> ListedDecision:
    if not (found := list_decisions(services, DecisionFilter(id=decision_id), None, 1).items):
        raise NotFound("decision_not_found", "There is no decision with that id.")
    return found[0]


def decisions_csv(services: Services, caller: Caller, wanted: DecisionFilter) -> Iterator[bytes]:
    """The first page is read at once, so that a fault can be reported before anything is sent."""
    log_access(services, caller, "exported", {"export": "decisions"} | asdict(wanted))
    pages = _pages(services, wanted)
    cases = chain(next(pages), chain.from_iterable(pages))
    return csv_chunks(COLUMNS, (list(map(_cells(each).get, COLUMNS)) for each in cases))


def _pages(services: Services, wanted: DecisionFilter) -> Iterator[list[DecidedCase]]:
    page = find_decisions(services, wanted, None, _PAGE_ROWS)
    yield page.items
    while page.next_cursor:
        page = find_decisions(services, wanted, page.next_cursor, _PAGE_ROWS)
        yield page.items


def _cases(
    services: Services, conn: Connection, wanted: DecisionFilter, cursor: str | None, limit: int
) -> list[DecidedCase]:
    rows = decisions.find(conn, wanted, cursor, limit)
    by_id = {each.job.id: each for each in reviews.by_ids(conn, {row.review_id for row in rows})}
    firsts = {step.job_id: step for step in steps.of_jobs(conn, by_id, seq=1)}
    finals = decisions.final_by_applicant(conn, {str(each.job.applicant_id) for each in by_id.values()})
    replaced_by = {old.id: new.as_it_stands(None) for made in finals.values() for old, new in pairwise(made)}
    found = []
    for row in rows:
        job, standing = (
            by_id[row.review_id].job,
            Standing.model_validate_json(by_id[row.review_id].standing_text),
        )
        decision = ListedDecision(
            **dict(row.as_it_stands(standing.pending_decision_id)),
            review_id=job.id,
            applicant_id=str(job.applicant_id),
            branch=job.branch,
            in_force=standing.decision_id == row.id,
            applicant_status=standing.status,
        )
        policy, record = services.policy(job.policy_version or 0, conn), {}
        if not job.erased_at:
            accepted = REVIEW.input_in(firsts[job.id])
            around = accepted.get("circumstances", {})
            assumed = {
                "currency": around.get("assumed_currency") or policy.currency,
                "application_date": around.get("first_stored"),
            }
            record = assumed | accepted["applicant"]
        reasons = [policy.reason_labels.get(code, code) for code in decision.reason_codes]
        found.append(DecidedCase(decision, job, record, reasons, replaced_by.get(row.id)))
    return found


def _cells(case: DecidedCase) -> dict[str, ExportCell]:
    decision, review = case.decision, case.review
    plain = decision.model_dump(mode="json")
    cells = about_decision(decision) | {name: case.record.get(name) for name in (*_FROM_RECORD, "currency")}
    cells |= {
        name: plain[name]
        for name in ("decided_at", "decided_by", "outcome", "applicant_status", "supersedes")
    }
    cells |= {name: plain[name] for name in ("note", "applicant_id", "review_id")}
    cells |= {
        "decision_id": decision.id,
        "in_force": yes_or_no(decision.in_force),
        "reason_codes": " ".join(decision.reason_codes),
        "reasons": " | ".join(case.reasons),
        "reference": review.reference,
        "policy_version": review.policy_version,
    }
    if case.next:
        cells |= {
            f"next_{name}": value
            for name, value in case.next.model_dump(mode="json", include=set(_OF_THE_NEXT)).items()
        }
        cells["next_against_advice"] = yes_or_no(case.next.against_advice)
    if given := json.loads(review.outcome or "{}").get("result"):
        result = Result.model_validate(given)
        cells |= {name: getattr(result, name) for name in _FROM_RESULT} | figures_of(result)
        cells["review_reason_codes"] = " ".join(dict.fromkeys(reason.code for reason in result.reasons))
    return cells
