"""Results as CSV: one row for each applicant, with its newest review and the decision on it."""

import json
from collections.abc import Callable, Iterator
from itertools import chain

from loandesk.domain.application.applicant import Status
from loandesk.domain.review.review import Review
from loandesk.domain.values import rfc3339
from loandesk.importing.export import ExportCell, csv_chunks
from loandesk.services import Services
from loandesk.store import applicants, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.usecases.reviews import reviews_from

_PAGE_ROWS = 500
_FROM_RECORD = (
    *("applicant_id", "customer_id", "name", "loan_type", "requested_amount", "currency"),
    *("credit_score", "debt_to_income_ratio", "stable_income_years", "annual_income"),
)
COLUMNS = (
    *_FROM_RECORD,
    *("status", "review_id", "reference", "review_status", "record_changed", "mode", "policy_version"),
    *("recommendation", "policy_status", "risk_category", "tier", "reason_codes", "reasons", "missing"),
    *("to_verify", "panel", "next_step", "summary", "usd", "unpriced_calls", "reviewed_at"),
    *("decision", "decision_reason_codes", "decision_note", "decided_by", "decided_at"),
)


def results_csv(
    services: Services, status: Status | None = None, on_progress: Callable[[int], None] = lambda rows: None
) -> Iterator[bytes]:
    """The first page is read at once, so that a fault can be reported before anything is sent."""
    pages = _pages(services, status, on_progress)
    rows = chain(next(pages), chain.from_iterable(pages))
    return csv_chunks(COLUMNS, ([cells.get(name) for name in COLUMNS] for cells in rows))


def _pages(
    services: Services, status: Status | None, on_progress: Callable[[int], None]
) -> Iterator[list[dict[str, ExportCell]]]:
    """A transaction for each page, so that a slow reader holds no connection."""
    cursor, done = None, 0
    while True:
        with services.db.read() as conn:
            page = applicants.after(conn, cursor, _PAGE_ROWS, status)
            newest = reviews.by_ids(conn, [row.latest_review_id for row in page if row.latest_review_id])
            by_applicant = {review.applicant_id: review for review in reviews_from(conn, newest)}
        yield [_about_applicant(row) | _about_review(by_applicant.get(row.id)) for row in page]
        if len(page) < _PAGE_ROWS:
            return
        cursor, done = page[-1].id, done + len(page)
        on_progress(done)


def _about_applicant(row: ApplicantRow) -> dict[str, ExportCell]:
    record = json.loads(row.record)
    return {name: record.get(name) for name in _FROM_RECORD} | {"status": row.status}


def _about_review(review: Review | None) -> dict[str, ExportCell]:
    if review is None:
        return {}
    cells: dict[str, ExportCell] = {
        "review_id": review.id,
        "reference": review.reference,
        "review_status": review.status,
        "record_changed": str(review.record_changed).lower(),
        "mode": review.mode,
        "policy_version": review.policy_version,
        "panel": review.panel.recommendation if review.panel else None,
        "usd": review.cost.usd,
        "unpriced_calls": review.cost.unpriced_calls,
        "reviewed_at": rfc3339(review.finished_at) if review.finished_at else None,
    }
    if result := review.result:
        cells |= {
            "recommendation": result.recommendation,
            "policy_status": result.policy_status,
            "risk_category": result.risk_category,
            "tier": result.tier,
            "reason_codes": " ".join(dict.fromkeys(reason.code for reason in result.reasons)),
            "reasons": " | ".join(reason.text for reason in result.reasons),
            "missing": " ".join(result.missing),
            "to_verify": " ".join(result.to_verify),
            "next_step": result.next_step,
            "summary": result.summary,
        }
    if decision := review.decision:
        cells |= {
            "decision": decision.outcome,
            "decision_reason_codes": " ".join(decision.reason_codes),
            "decision_note": decision.note,
            "decided_by": decision.decided_by,
            "decided_at": rfc3339(decision.decided_at),
        }
    return cells
