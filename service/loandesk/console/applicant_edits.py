"""The form that adds or edits an applicant."""

from dataclasses import replace
from typing import NamedTuple

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData

from loandesk.console import form_inputs, merge_view
from loandesk.console.access import TheForm, TheRequester, console_router, needs
from loandesk.console.applicant_form import ApplicantForm, Texts, choices_in_fields, errors_by_input, refusal
from loandesk.console.currency import PolicyInForce, policy_in_force
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.record_merge import Edit, merge
from loandesk.console.record_view import RecordView, dated_record
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.errors import Conflict, FieldError, Invalid, LoandeskError, NotFound
from loandesk.domain.ids import new_id, sha256
from loandesk.domain.review.review import NewReview
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import StoredApplicant, already_decided, get_applicant, put_applicant
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.reviews import accept_review
from loandesk.web.state import TheServices

router = console_router()
_FORM = "applicants/form.html"


class _Editing(NamedTuple):
    """A form on its way to or from the browser."""

    typed: ApplicantForm
    version: int  # of the policy whose facts have inputs in it
    opened: Json  # the record that the editor began from, which tells their changes from anyone else's
    stored: StoredApplicant | None = None
    panel: bool = True
    change: str = ""  # to the rows of co-borrowers, if that is all that was asked for
    then_review: bool = False


@router.get("/new-applicant", dependencies=needs("write"))
def new_applicant_form(request: Request, services: TheServices) -> Response:
    active = policy_in_force(services)
    return _show(request, services, _Editing(ApplicantForm.showing(active.policy, {}), active.version, {}))


@router.post("/new-applicant", dependencies=needs("write"))
def add_applicant(
    request: Request, services: TheServices, requester: TheRequester, form: TheForm
) -> Response:
    editing = _received(services, form, None)
    if editing.change:
        return _show(request, services, editing)
    # From the form's own token, so that sending it twice names one applicant.
    made_up = f"APP-{sha256(requester.key or new_id())[:10].upper()}"
    applicant_id = editing.typed.fields["applicant_id"].strip() or made_up
    try:
        added = editing.typed.with_id(applicant_id).read({}, policy_in_force(services).policy.currency)
        return _add(request, services, requester, editing, added.record)
    except LoandeskError as error:
        return _show(request, services, editing, error)


@router.get("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant_form(request: Request, services: TheServices, applicant_id: str) -> Response:
    stored = get_applicant(services, applicant_id)
    if stored.status in DECIDED:
        raise already_decided()
    active = policy_in_force(services)
    typed = ApplicantForm.showing(active.policy, stored.record())
    return _show(request, services, _Editing(typed, active.version, stored.record(), stored))


@router.post("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str, form: TheForm
) -> Response:
    stored, active = get_applicant(services, applicant_id), policy_in_force(services)
    editing = _received(services, form, stored)
    if editing.change:
        return _show(request, services, editing)
    try:
        mine = editing.typed.read(
            editing.opened, active.currency_assumed_for(stored) or active.policy.currency
        )
        return _merge_and_save(request, services, requester, editing, mine, stored)
    except LoandeskError as error:
        return _show(request, services, editing, error)


def _received(services: Services, form: FormData, stored: StoredApplicant | None) -> _Editing:
    """It is read by the policy that laid it out, though another may have been published since."""
    named = str(form.get("policy_version", ""))
    version = int(named) if named.isdecimal() and len(named) < 10 else policy_in_force(services).version
    change = str(form.get("change_rows", ""))
    typed = ApplicantForm.sent(services.policy(version), form).with_rows_changed(change)
    typed = typed.with_id(stored.applicant_id) if stored else typed
    return _Editing(
        typed, version, _opened(form), stored, "panel" in form, change, form.get("then") == "review"
    )


def _opened(form: FormData) -> Json:
    """If the form doesn't say, every input counts as changed. It may then clash, but it reverts nothing."""
    try:
        return Applicant.model_validate_json(str(form.get("opened", ""))).record()
    except ValidationError:
        return {}


def _add(
    request: Request, services: Services, requester: Requester, editing: _Editing, record: Json
) -> Response:
    if _would_replace(services, Applicant.model_validate(record)):
        raise refusal(FieldError("/applicant_id", "belongs to another application"))
    return _save(request, services, requester, editing, record)


def _would_replace(services: Services, applicant: Applicant) -> bool:
    try:
        stored = get_applicant(services, str(applicant.applicant_id))
    except NotFound:
        return False
    return stored.record() != dated_record(applicant, stored)


def _merge_and_save(
    request: Request,
    services: Services,
    requester: Requester,
    editing: _Editing,
    mine: Edit,
    stored: StoredApplicant,
) -> Response:
    policy = editing.typed.policy
    theirs = RecordView(stored.record(), policy, policy_in_force(services).currency_of(stored))
    merged, who = merge(editing.opened, mine, theirs.record), lambda path: stored.updated_by
    clashes = merge_view.clashes_by_input(merged, theirs, who)
    if not clashes:
        also_kept = merge_view.their_changes(mine.record, replace(theirs, record=merged.record), who)
        return _save(request, services, requester, editing, merged.record, also_kept)
    if stored.status in DECIDED:
        raise already_decided()
    # From here on the form is an edit of their record, so saving it again keeps the rest of their changes.
    typed = ApplicantForm.showing(policy, merged.record, merged.origins)
    detail = (
        "Nothing was saved, because someone else has changed what is marked below. Settle each one, "
        "and save again. The form now holds their other changes, as well as yours."
    )
    rebased = editing._replace(typed=typed, opened=theirs.record, stored=stored)
    return _show(request, services, rebased, Conflict("record_changed", detail), clashes)


def _save(
    request: Request,
    services: Services,
    requester: Requester,
    editing: _Editing,
    record: Json,
    also_kept: str | None = None,
) -> Response:
    applicant_id, applicant = record["applicant_id"], Applicant.model_validate(record)
    notice = f"The record is saved. {also_kept or ''}".strip()
    if editing.then_review:
        new = NewReview(applicant_id=applicant_id, applicant=applicant, panel=editing.panel)
        review = accept_review(services, requester, new)
        return redirect(request, f"/console/reviews/{review.id}", also_kept and notice)
    put_applicant(services, requester.caller, applicant_id, applicant)
    return redirect(request, f"/console/applicants/{applicant_id}", notice)


def _show(
    request: Request,
    services: Services,
    editing: _Editing,
    error: LoandeskError | None = None,
    clashes: Texts | None = None,
) -> Response:
    typed = editing.typed
    context: Json = editing._asdict() | {
        "groups": form_inputs.sections(typed, _hints(editing, policy_in_force(services))),
        "co_borrowers": form_inputs.co_borrowers(typed),
        "own_facts": form_inputs.own_facts(typed),
        "max_co_borrowers": MAX_CO_BORROWERS,
        "errors": clashes or errors_by_input(error.errors if isinstance(error, Invalid) else ()),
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
