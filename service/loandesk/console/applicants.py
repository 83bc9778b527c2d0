"""An applicant's page, the form that adds or edits one, and starting a review."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Query, Request, Response
from starlette.datastructures import FormData

from loandesk.console import form_inputs, notes_view
from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.applicant_form import ApplicantForm, choices_in_fields, errors_by_input, refusal
from loandesk.console.currency import PolicyInForce, policy_in_force
from loandesk.console.facts_view import FactLine
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.record_view import RecordView, dated_record
from loandesk.console.report_view import report_view
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.errors import Conflict, FieldError, Invalid, LoandeskError, NotFound
from loandesk.domain.ids import new_id, sha256
from loandesk.domain.review.findings import Confirmation
from loandesk.domain.review.review import NewReview
from loandesk.domain.values import Json, rfc3339
from loandesk.services import Services
from loandesk.usecases.applicants import (
    StoredApplicant,
    already_decided,
    get_applicant,
    put_applicant,
    self_report_of,
)
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.reviews import ReviewFilter, accept_review, get_review, list_reviews
from loandesk.web.state import TheServices

router = console_router()
REVIEW_ROWS = 20
_FORM = "applicants/form.html"


async def _form(request: Request) -> FormData:
    return await request.form()


_TheForm = Annotated[FormData, Depends(_form)]


class _Editing(NamedTuple):
    """A form on its way to or from the browser."""

    typed: ApplicantForm
    version: int  # of the policy whose facts have inputs in it
    stored: StoredApplicant | None = None
    seen: str = ""  # when the record was last saved, as far as its editor knows
    panel: bool = True
    change: str = ""  # to the rows of co-borrowers, if that is all that was asked for


@router.get("/new-applicant", dependencies=needs("write"))
def new_applicant_form(request: Request, services: TheServices) -> Response:
    active = policy_in_force(services)
    return _show(request, services, _Editing(ApplicantForm.showing(active.policy, {}), active.version))


@router.post("/new-applicant", dependencies=needs("write"))
def add_applicant(
    request: Request, services: TheServices, requester: TheRequester, form: _TheForm
) -> Response:
    editing = _received(services, form, None)
    if editing.change:
        return _show(request, services, editing)
    # From the form's own token, so that sending it twice names one applicant.
    made_up = f"APP-{sha256(requester.key or new_id())[:10].upper()}"
    applicant_id = editing.typed.fields["applicant_id"].strip() or made_up
    try:
        applicant = editing.typed.with_id(applicant_id).read({})
        if _would_replace(services, applicant_id, applicant):
            raise refusal(FieldError("/applicant_id", "belongs to another application"))
        return _save(request, services, requester, applicant_id, applicant, form)
    except LoandeskError as error:
        return _show(request, services, editing, error)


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


@router.get("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant_form(request: Request, services: TheServices, applicant_id: str) -> Response:
    stored = get_applicant(services, applicant_id)
    if stored.status in DECIDED:
        raise already_decided(stored.status)
    active = policy_in_force(services)
    typed = ApplicantForm.showing(active.policy, stored.record())
    return _show(request, services, _Editing(typed, active.version, stored, rfc3339(stored.updated_at)))


@router.post("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str, form: _TheForm
) -> Response:
    stored = get_applicant(services, applicant_id)
    editing, saved_at = _received(services, form, stored), rfc3339(stored.updated_at)
    if editing.change:
        return _show(request, services, editing)
    try:
        applicant = editing.typed.read(stored.record())
        if editing.seen != saved_at and dated_record(applicant, stored) != stored.record():
            editing = editing._replace(seen=saved_at)
            detail = (
                f"{stored.updated_by} has changed this record meanwhile. Saving again replaces their version."
            )
            raise Conflict("record_changed", detail)
        return _save(request, services, requester, applicant_id, applicant, form)
    except LoandeskError as error:
        return _show(request, services, editing, error)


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


def _received(services: Services, form: FormData, stored: StoredApplicant | None) -> _Editing:
    """It is read by the policy that laid it out, though another may have been published since."""
    named = str(form.get("policy_version", ""))
    version = int(named) if named.isdecimal() and len(named) < 10 else policy_in_force(services).version
    change = str(form.get("change_rows", ""))
    typed = ApplicantForm.sent(services.policy(version), form).with_rows_changed(change)
    typed = typed.with_id(stored.applicant_id) if stored else typed
    return _Editing(typed, version, stored, str(form.get("seen", "")), "panel" in form, change)


def _show(
    request: Request, services: Services, editing: _Editing, error: LoandeskError | None = None
) -> Response:
    typed = editing.typed
    context: Json = editing._asdict() | {
        "groups": form_inputs.sections(typed, _hints(editing, policy_in_force(services))),
        "co_borrowers": form_inputs.co_borrowers(typed),
        "own_facts": form_inputs.own_facts(typed),
        "max_co_borrowers": MAX_CO_BORROWERS,
        "errors": errors_by_input(error.errors if isinstance(error, Invalid) else ()),
    }
    return render_refusal(request, _FORM, error, **context) if error else render(request, _FORM, **context)


def _hints(editing: _Editing, active: PolicyInForce) -> dict[str, str | None]:
    stored = editing.stored
    assumed = active.currency_assumed_for(stored) if stored else active.policy.currency
    # Where a record has both, the policy reads the attribute.
    outranked = choices_in_fields(editing.typed.policy).keys() & ((stored and stored.attributes) or {}).keys()
    return {
        "applicant_id": None if stored else "Leave empty to have one made.",
        "application_date": "The day that it was complete. Empty means the day that it was first saved.",
        "currency": f"Empty means {assumed or 'that of the policy at its next review'}.",
    } | {name: f"The policy reads {name} under Other facts in its place." for name in outranked}


def _would_replace(services: Services, applicant_id: str, applicant: Applicant) -> bool:
    try:
        stored = get_applicant(services, applicant_id)
    except NotFound:
        return False
    return stored.record() != dated_record(applicant, stored)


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
