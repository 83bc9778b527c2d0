"""Results as CSV: one row for each applicant, with its newest review and the decision on it."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import MAX_ATTRIBUTES
from loandesk.domain.application.stored_record import Status
from loandesk.domain.policy.policy import OUTPUT_PREFIX
from loandesk.domain.review.review import Review
from loandesk.domain.values import rfc3339
from loandesk.importing.co_borrowers import CO_BORROWERS, CO_FIELDS
from loandesk.importing.export import ExportCell, attribute_cell, csv_chunks
from loandesk.services import Services
from loandesk.store import applicants, named_imports, policies, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.usecases.access_log import log_access
from loandesk.usecases.export_cells import (
    DECISION_COLUMNS,
    FIGURE_COLUMNS,
    about_decision,
    figures_of,
    yes_or_no,
)
from loandesk.usecases.named_imports import get_import
from loandesk.usecases.reviews import reviews_from

_PAGE_ROWS = 500
_FROM_RECORD = (
    *("applicant_id", "customer_id", "name", "loan_type", "requested_amount", "currency"),
    *("credit_score", "debt_to_income_ratio", "stable_income_years", "annual_income"),
)
_ADDED_FROM_RECORD = ("branch", "application_date", "monthly_housing_costs", "other_liens")
_WITHOUT_A_COLUMN = "other_values"
COLUMNS = (
    *_FROM_RECORD,
    *("status", "review_id", "reference", "review_status", "record_changed", "mode", "policy_version"),
    *("recommendation", "policy_status", "risk_category", "tier", "reason_codes", "reasons", "missing"),
    *("to_verify", "panel", "next_step", "summary", "usd", "unpriced_calls", "reviewed_at"),
    *("decision", "decision_reason_codes", "decision_note", "decided_by", "decided_at"),
    *(*_ADDED_FROM_RECORD, "stipulations", *CO_FIELDS, _WITHOUT_A_COLUMN),
    *(*FIGURE_COLUMNS, *DECISION_COLUMNS),
)
_SOURCE_COLUMNS = ("source_row", "imported_as")


class _Found(NamedTuple):
    row: ApplicantRow
    source: dict[str, ExportCell]  # where in a file it came from


_Finder = Callable[[Connection, _Found | None], list[_Found]]  # gives the page after that applicant


def results_csv(
    services: Services,
    caller: Caller,
    status: Status | None = None,
    on_progress: Callable[[int], None] = lambda rows: None,
) -> Iterator[bytes]:
    """The first page is read at once, so that a fault can be reported before anything is sent."""
    log_access(services, caller, "exported", {"export": "results", "status": status})
    return _csv(services, partial(_every_applicant, status), (), on_progress)


def import_csv(services: Services, caller: Caller, import_id: str) -> Iterator[bytes]:
    """The results of one import's rows, in the order of its file."""
    get_import(services, import_id)
    log_access(services, caller, "exported", {"export": "results", "import_id": import_id})
    return _csv(services, partial(_imported, import_id), _SOURCE_COLUMNS)


def _csv(
    services: Services,
    find: _Finder,
    first: Sequence[str],
    on_progress: Callable[[int], None] = lambda rows: None,
) -> Iterator[bytes]:
    header = [*first, *COLUMNS, *_outputs(services), *_attributes(services, find)]
    pages = _pages(services, find, on_progress)
    return csv_chunks(header, _in_columns(chain(next(pages), chain.from_iterable(pages)), header))


def _every_applicant(status: Status | None, conn: Connection, last: _Found | None) -> list[_Found]:
    return [
        _Found(row, {}) for row in applicants.after(conn, last.row.id if last else None, _PAGE_ROWS, status)
    ]


def _imported(import_id: str, conn: Connection, last: _Found | None) -> list[_Found]:
    after = int(last.source["source_row"] or 0) if last else 0
    rows = named_imports.rows_after(conn, import_id, after, _PAGE_ROWS)
    stored = applicants.by_ids(conn, [row.applicant_id for row in rows])
    return [
        _Found(stored[row.applicant_id], {"source_row": row.source_row, "imported_as": row.saved})
        for row in rows
    ]


def _in_columns(rows: Iterator[dict[str, ExportCell]], header: Sequence[str]) -> Iterator[list[ExportCell]]:
    """A name can lack a column because there are too many, or because it came after the header was sent."""
    known = set(header)
    for cells in rows:
        if others := sorted(cells.keys() - known):
            cells[_WITHOUT_A_COLUMN] = " | ".join(f"{name}: {cells[name]}" for name in others)
        yield list(map(cells.get, header))


def _outputs(services: Services) -> list[str]:
    """Those of every policy, since a result may come from any."""
    with services.db.read() as conn:
        published = [services.policy(stored.version, conn) for stored in policies.every(conn)]
    return sorted({name for each in published for loan in each.loan_types.values() for name in loan.outputs})


def _attributes(services: Services, find: _Finder) -> list[str]:
    """The commonest, up to as many as an import takes."""
    counts: Counter[str] = Counter()
    last = None
    while True:
        with services.db.read() as conn:
            page = find(conn, last)
        for row, _ in page:
            if '"attributes"' in row.record:
                counts.update(json.loads(row.record).get("attributes", {}).keys())
        if len(page) < _PAGE_ROWS:
            return sorted(ATTRIBUTE_PREFIX + name for name, _ in counts.most_common(MAX_ATTRIBUTES))
        last = page[-1]


def _pages(
    services: Services, find: _Finder, on_progress: Callable[[int], None]
) -> Iterator[list[dict[str, ExportCell]]]:
    """A transaction for each page, so that a slow reader holds no connection."""
    last, done = None, 0
    while True:
        with services.db.read() as conn:
            page = find(conn, last)
            newest = reviews.by_ids(conn, [row.latest_review_id for row, _ in page if row.latest_review_id])
            by_applicant = {review.applicant_id: review for review in reviews_from(conn, newest)}
        yield [
            source | _about_applicant(row) | _about_review(by_applicant.get(row.id)) for row, source in page
        ]
        if len(page) < _PAGE_ROWS:
            return
        last, done = page[-1], done + len(page)
        on_progress(done)


def _about_applicant(row: ApplicantRow) -> dict[str, ExportCell]:
    record = json.loads(row.record)
    cells = {name: record.get(name) for name in (*_FROM_RECORD, *_ADDED_FROM_RECORD)}
    cells |= {"currency": record.get("currency") or row.assumed_currency, "status": row.status}
    for number, person in enumerate(record.get("co_borrowers", ()), 1):
        cells |= {f"{CO_BORROWERS}.{number}.{name}": value for name, value in person.items()}
    own = record.get("attributes", {})
    return cells | {ATTRIBUTE_PREFIX + name: attribute_cell(value) for name, value in own.items()}


def _about_review(review: Review | None) -> dict[str, ExportCell]:
    if review is None:
        return {}
    cells: dict[str, ExportCell] = {
        "review_id": review.id,
        "reference": review.reference,
        "review_status": review.status,
        "record_changed": yes_or_no(review.record_changed),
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
            "stipulations": " | ".join(each.text for each in result.stipulations),
        }
        cells |= figures_of(result)
        for name, value in result.outputs.items():
            cells[OUTPUT_PREFIX + name] = yes_or_no(value) if isinstance(value, bool) else value
    if decision := review.decision:
        cells |= about_decision(decision) | {
            "decision": decision.outcome,
            "decision_reason_codes": " ".join(decision.reason_codes),
            "decision_note": decision.note,
            "decided_by": decision.decided_by,
            "decided_at": rfc3339(decision.decided_at),
        }
    return cells
