"""All that has happened to an application, with who did it, when and why."""

import json
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection

from loandesk.domain.audit.chain import SealedStep
from loandesk.domain.cases.history import LOANDESK, Happening, HistoryEntry
from loandesk.domain.cases.standing import Advice
from loandesk.domain.pages import MAX_LIMIT
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import applicants, history, reviews, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.reviews import ReviewFilter
from loandesk.usecases.applicants import require_applicant
from loandesk.usecases.decisions import decided


def history_of(services: Services, applicant_id: str) -> list[HistoryEntry]:
    """Oldest first. An erased applicant has one too, without the details."""
    with services.db.read() as conn:
        row = applicants.get(conn, applicant_id) or require_applicant(None)
        entries = [_opened(sealed) for sealed in history.of_subjects(conn, [applicant_id])]
        is_older = entries and entries[0].kind == "carried_over" and row.status != "erased"
        earlier = sorted(_before(conn, row, entries[0].at), key=lambda each: each.at) if is_older else []
    return [*(_entry(each, None) for each in earlier), *entries]


def _opened(sealed: SealedStep) -> HistoryEntry:
    header, details = json.loads(sealed.header), json.loads(sealed.content or "{}").get("details", {})
    at = datetime.fromisoformat(header["at"])
    return _entry(Happening(header["agent"], header["by"], at, details), sealed.hash)


def _entry(happening: Happening, hash_: str | None) -> HistoryEntry:
    details = dict(happening.details)
    reason, review_id = details.pop("note", None) or None, details.pop("review_id", None)
    return HistoryEntry(
        kind=happening.kind,
        by=happening.by,
        at=happening.at,
        reason=reason,
        review_id=review_id,
        details=details,
        hash=hash_,
    )


def _before(conn: Connection, row: ApplicantRow, carried_over_at: datetime) -> Iterator[Happening]:
    """The reviews and decisions from before a history was kept."""
    found = reviews.find(conn, ReviewFilter(row.id, until=carried_over_at), None, MAX_LIMIT)
    firsts = {step.job_id: step for step in steps.of_jobs(conn, [each.job.id for each in found], seq=1)}
    for review in found:
        job = review.job
        started = {"review_id": job.id, "policy_version": job.policy_version}
        yield Happening(
            "review_started", REVIEW.input_in(firsts[job.id])["requested_by"], job.created_at, started
        )
        if job.finished_at and job.finished_at < carried_over_at:
            if job.outcome:
                advice = Advice.of(job.id, json.loads(job.outcome)["result"])
                yield Happening("review_completed", LOANDESK, job.finished_at, advice.model_dump())
            else:
                yield Happening(
                    "review_stopped", LOANDESK, job.finished_at, {"review_id": job.id, "status": job.status}
                )
        made = (each.as_it_stands(None) for each in review.decisions if each.decided_at < carried_over_at)
        yield from (decided(job.id, decision) for decision in made)
