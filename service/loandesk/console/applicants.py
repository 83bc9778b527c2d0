"""An applicant's page, and starting a review."""

from typing import Annotated

from fastapi import Query, Request, Response

from loandesk.console import notes_view
from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.facts_view import FactLine
from loandesk.console.pages import redirect, render
from loandesk.console.record_view import RecordView
from loandesk.console.report_view import report_view
from loandesk.domain.review.findings import Confirmation
from loandesk.domain.review.review import NewReview
from loandesk.services import Services
from loandesk.usecases.applicants import (
    StoredApplicant,
    get_applicant,
    self_report_of,
)
from loandesk.usecases.reviews import ReviewFilter, accept_review, get_review, list_reviews
from loandesk.web.state import TheServices

router = console_router()
REVIEW_ROWS = 20


@router.get("/applicants/{applicant_id}", dependencies=needs("read"))
def applicant_page(
    request: Request,
    services: TheServices,
    applicant_id: str,
    cursor: Annotated[str, Query(max_length=64)] = "",
) -> Response:
    applicant, active = get_applicant(services, applicant_id), policy_in_force(services)
    return render(
        request,
        "applicants/page.html",
        applicant=applicant,
        reviews=list_reviews(services, ReviewFilter(applicant_id), cursor, REVIEW_ROWS),
        record=RecordView(applicant.record(), active.policy, active.currency_of(applicant)),
        report=report_view(
            self_report_of(services, applicant_id), active.policy.for_loan_type(applicant.loan_type)
        ),
        confirmed=_confirmed(services, applicant, active.currency_of(applicant)),
    )


@router.post("/applicants/{applicant_id}/reviews", dependencies=needs("write"))
def start_review(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str
) -> Response:
    stored = get_applicant(services, applicant_id)
    review = accept_review(services, requester, NewReview(applicant_id=stored.applicant_id))
    return redirect(request, f"/console/reviews/{review.id}")


def _confirmed(
    services: Services, applicant: StoredApplicant, currency: str | None
) -> list[tuple[Confirmation, FactLine]]:
    latest = get_review(services, applicant.latest_review_id) if applicant.latest_review_id else None
    if not latest or not latest.result:
        return []
    loan = services.policy(latest.policy_version).for_loan_type(applicant.loan_type)
    return notes_view.confirmed_in(latest.result, loan, currency)
