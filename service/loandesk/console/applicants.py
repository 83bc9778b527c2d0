"""An applicant's page, the form that adds or edits one, and sending one back for another review."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response
from starlette.datastructures import FormData

from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.applicant_form import as_typed, read_record, refusal, typed_in
from loandesk.console.currency import policy_currency
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.application.applicant import DECIDED, Applicant
from loandesk.domain.errors import Conflict, FieldError, LoandeskError, NotFound
from loandesk.domain.ids import new_id, sha256
from loandesk.domain.review.review import NewReview
from loandesk.domain.values import rfc3339
from loandesk.services import Services
from loandesk.usecases.applicants import already_decided, get_applicant, put_applicant, reopen
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.reviews import ReviewFilter, accept_review, list_reviews
from loandesk.web.state import TheServices, base_url

router = console_router()
REVIEW_ROWS = 20
_FORM = "applicants/form.html"


async def _form(request: Request) -> FormData:
    return await request.form()


_TheForm = Annotated[FormData, Depends(_form)]


@router.get("/new-applicant", dependencies=needs("write"))
def new_applicant_form(request: Request) -> Response:
    return render(request, _FORM, typed=as_typed({}), stored=None, seen="", panel=True)


@router.post("/new-applicant", dependencies=needs("write"))
def add_applicant(
    request: Request, services: TheServices, requester: TheRequester, form: _TheForm
) -> Response:
    typed = typed_in(form)
    # From the form's own token, so that sending it twice names one applicant.
    applicant_id = typed["applicant_id"].strip() or f"APP-{sha256(requester.key or new_id())[:10].upper()}"
    try:
        applicant = read_record(typed | {"applicant_id": applicant_id}, {})
        if _would_replace(services, applicant_id, applicant):
            raise refusal(FieldError("/applicant_id", "belongs to another application"))
        return _save(request, services, requester, applicant_id, applicant, form)
    except LoandeskError as error:
        return render_refusal(request, _FORM, error, typed=typed, stored=None, seen="", panel="panel" in form)


@router.get("/applicants/{applicant_id}", dependencies=needs("read"))
def applicant_page(
    request: Request,
    services: TheServices,
    applicant_id: str,
    cursor: Annotated[str, Query(max_length=64)] = "",
) -> Response:
    return render(
        request,
        "applicants/page.html",
        applicant=get_applicant(services, applicant_id),
        reviews=list_reviews(services, ReviewFilter(applicant_id), cursor, REVIEW_ROWS),
        currency=policy_currency(services),
    )


@router.get("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant_form(request: Request, services: TheServices, applicant_id: str) -> Response:
    stored = get_applicant(services, applicant_id)
    if stored.status in DECIDED:
        raise already_decided()
    seen = rfc3339(stored.updated_at)
    return render(request, _FORM, typed=as_typed(stored.record()), stored=stored, seen=seen, panel=True)


@router.post("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str, form: _TheForm
) -> Response:
    stored = get_applicant(services, applicant_id)
    typed, seen = typed_in(form) | {"applicant_id": applicant_id}, form.get("seen", "")
    try:
        applicant = read_record(typed, stored.record())
        if seen != rfc3339(stored.updated_at) and applicant.record() != stored.record():
            seen = rfc3339(stored.updated_at)
            detail = (
                f"{stored.updated_by} has changed this record meanwhile. Saving again replaces their version."
            )
            raise Conflict("record_changed", detail)
        return _save(request, services, requester, applicant_id, applicant, form)
    except LoandeskError as error:
        return render_refusal(
            request, _FORM, error, typed=typed, stored=stored, seen=seen, panel="panel" in form
        )


@router.post("/applicants/{applicant_id}/reviews", dependencies=needs("write"))
def start_review(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str
) -> Response:
    stored = get_applicant(services, applicant_id)
    review = accept_review(services, requester, NewReview(applicant_id=stored.applicant_id))
    return redirect(request, f"/console/reviews/{review.id}")


@router.post("/applicants/{applicant_id}/reopen", dependencies=needs("write"))
def reopen_applicant(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str
) -> Response:
    """No redirect: the applicant's link can't be read again later."""
    reopened = reopen(services, requester, applicant_id, base_url(request))
    return render(request, "applicants/reopened.html", applicant=reopened)


def _would_replace(services: Services, applicant_id: str, applicant: Applicant) -> bool:
    try:
        return get_applicant(services, applicant_id).record() != applicant.record()
    except NotFound:
        return False


def _save(
    request: Request,
    services: Services,
    requester: Requester,
    applicant_id: str,
    applicant: Applicant,
    form: FormData,
) -> Response:
    if form.get("then") == "review":
        new = NewReview(applicant_id=applicant_id, applicant=applicant, panel="panel" in form)
        return redirect(request, f"/console/reviews/{accept_review(services, requester, new).id}")
    put_applicant(services, requester.caller, applicant_id, applicant)
    return redirect(request, f"/console/applicants/{applicant_id}", "The record is saved.")
