"""An applicant's page."""

from typing import Annotated

from fastapi import Query, Request, Response

from loandesk.console import history_view, notes_view
from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.documents_view import documents_of, unreviewed_by
from loandesk.console.facts_view import FactLine
from loandesk.console.history_view import Told
from loandesk.console.pages import render
from loandesk.console.record_view import RecordView
from loandesk.console.report_view import report_view
from loandesk.domain.errors import NotFound
from loandesk.domain.review.findings import Confirmation
from loandesk.domain.review.review import Review
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import StoredApplicant, get_applicant, self_report_of
from loandesk.usecases.assignments import assignable_names
from loandesk.usecases.history import history_of
from loandesk.usecases.reviews import ReviewFilter, get_review, list_reviews
from loandesk.web.state import TheServices

router = console_router()
REVIEW_ROWS = 20
HISTORY_ROWS = 50


@router.get("/applicants/{applicant_id}", dependencies=needs("read"))
def applicant_page(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    cursor: Annotated[str, Query(max_length=64)] = "",
    up_to: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    entries = history_of(services, applicant_id)
    try:
        applicant = get_applicant(services, applicant_id)
    except NotFound:  # it has a history, so it was erased
        left = history_view.told_without_details(entries)
        return render(request, "applicants/erased.html", applicant_id=applicant_id, **_paged(left, up_to))
    active, documents = policy_in_force(services), documents_of(services, caller, applicant_id)
    latest = get_review(services, applicant.latest_review_id) if applicant.latest_review_id else None
    return render(
        request,
        "applicants/page.html",
        applicant=applicant,
        assignees=[(name, name) for name in assignable_names(services)] if caller.may("decide") else [],
        reviews=list_reviews(services, ReviewFilter(applicant_id), cursor, REVIEW_ROWS),
        record=RecordView(applicant.record(), active.policy, active.currency_of(applicant)),
        report=report_view(
            self_report_of(services, applicant_id), active.policy.for_loan_type(applicant.loan_type)
        ),
        documents=documents,
        unreviewed=unreviewed_by(latest, applicant, documents),
        confirmed=_confirmed(services, latest, applicant, active.currency_of(applicant)),
        **_paged(history_view.told(services, entries, applicant, active), up_to),
    )


def _paged(newest_first: list[Told], up_to: int | None) -> Json:
    """`up_to` counts from the oldest entry, so that a page stays the same as the history grows."""
    rest = newest_first[-up_to:] if up_to else newest_first
    return {"told": rest[:HISTORY_ROWS], "earlier": max(0, len(rest) - HISTORY_ROWS)}


def _confirmed(
    services: Services, latest: Review | None, applicant: StoredApplicant, currency: str | None
) -> list[tuple[Confirmation, FactLine]]:
    if not latest or not latest.result:
        return []
    loan = services.policy(latest.policy_version).for_loan_type(applicant.loan_type)
    return notes_view.confirmed_in(latest.result, loan, currency)
