"""The form that adds or edits an applicant."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData

from loandesk.console import form_inputs, merge_view
from loandesk.console.access import TheForm, TheRequester, console_router, needs
from loandesk.console.applicant_form import ApplicantForm, Texts, choices_in_fields, errors_by_input, refusal
from loandesk.console.currency import PolicyInForce, policy_in_force
from loandesk.console.history_view import who_last_changed
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.record_merge import Edit, Path, merge
from loandesk.console.record_view import RecordView, dated_record
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.errors import Conflict, FieldError, Invalid, LoandeskError, NotFound, Stale
from loandesk.domain.ids import new_id, sha256
from loandesk.domain.review.review import NewReview
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import (
    ABSENT,
    StoredApplicant,
    already_decided,
    get_applicant,
    put_applicant,
)
from loandesk.usecases.history import history_of
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.reviews import accept_review, like_the_last_review
from loandesk.web.state import TheServices

router = console_router()
_FORM = "applicants/form.html"
_ATTEMPTS = 10
_CLASH = (
    "Nothing was saved, because someone else has changed what is marked below. Settle each one, "
    "and save again. The form now holds their other changes, as well as yours."
)
_PENDING = (
    "Nothing was saved, because someone has made a decision that now awaits a second approval. "
    "A changed record or a new review would set it aside. Save again if you mean that."
)


class _Editing(NamedTuple):
    """A form on its way to or from the browser."""

    typed: ApplicantForm
    version: int  # of the policy whose facts have inputs in it
    opened: Json  # the record that the editor began from, which tells their changes from anyone else's
    stored: StoredApplicant | None = None
    seen: str = ""  # the version of the case that the editor knows of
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
        return _until_current(partial(_add, request, services, requester, editing, added.record))
    except LoandeskError as error:
        return _show(request, services, editing, error)


@router.get("/applicants/{applicant_id}/edit", dependencies=needs("write"))
def edit_applicant_form(request: Request, services: TheServices, applicant_id: str) -> Response:
    stored = get_applicant(services, applicant_id)
    if stored.status in DECIDED:
        raise already_decided(stored.status)
    active = policy_in_force(services)
    typed = ApplicantForm.showing(active.policy, stored.record())
    panel = like_the_last_review(services, applicant_id).panel
    return _show(
        request, services, _Editing(typed, active.version, stored.record(), stored, stored.version, panel)
    )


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
        return _until_current(partial(_merge_and_save, request, services, requester, editing, mine))
    except LoandeskError as error:
        return _show(request, services, editing, error)


def _received(services: Services, form: FormData, stored: StoredApplicant | None) -> _Editing:
    """It is read by the policy that laid it out, though another may have been published since."""
    named = str(form.get("policy_version", ""))
    version = int(named) if named.isdecimal() and len(named) < 10 else policy_in_force(services).version
    change = str(form.get("change_rows", ""))
    typed = ApplicantForm.sent(services.policy(version), form).with_rows_changed(change)
    typed = typed.with_id(stored.applicant_id) if stored else typed
    seen, then_review = str(form.get("seen", "")), form.get("then") == "review"
    return _Editing(typed, version, _opened(form), stored, seen, "panel" in form, change, then_review)


def _opened(form: FormData) -> Json:
    """If the form doesn't say, every input counts as changed. It may then clash, but it reverts nothing."""
    try:
        return Applicant.model_validate_json(str(form.get("opened", ""))).record()
    except ValidationError:
        return {}


def _until_current(attempt: Callable[[], Response]) -> Response:
    """An attempt writes only over the version that it read. One that lost the race reads again."""
    for _ in range(_ATTEMPTS):
        with suppress(Stale):
            return attempt()
    raise Conflict("record_changed", "Nothing was saved, because others keep saving this record. Save again.")


def _add(
    request: Request, services: Services, requester: Requester, editing: _Editing, record: Json
) -> Response:
    try:
        stored = get_applicant(services, record["applicant_id"])
    except NotFound as error:
        if error.code == "applicant_erased":
            raise refusal(FieldError("/applicant_id", "belonged to an application that was erased")) from None
        return _save(request, services, requester, editing, record, ABSENT)
    if stored.record() != dated_record(Applicant.model_validate(record), stored):
        raise refusal(FieldError("/applicant_id", "belongs to another application"))
    return _save(request, services, requester, editing, record, stored.version)


def _merge_and_save(
    request: Request, services: Services, requester: Requester, editing: _Editing, mine: Edit
) -> Response:
    stored, policy = get_applicant(services, mine.record["applicant_id"]), editing.typed.policy
    editing = editing._replace(stored=stored)
    theirs = RecordView(stored.record(), policy, policy_in_force(services).currency_of(stored))
    if stored.status in DECIDED:
        return _show(request, services, editing, already_decided(stored.status))
    if stored.stage == "second_approval" and editing.seen != stored.version:
        return _show(
            request, services, editing._replace(seen=stored.version), Conflict("decision_pending", _PENDING)
        )
    merged = merge(editing.opened, mine, theirs.record)
    history = cache(partial(history_of, services, stored.applicant_id))

    def who(path: Path) -> str:
        return who_last_changed(history(), path)

    if clashes := merge_view.clashes_by_input(merged, theirs, who):
        # From here on the form is an edit of their record, so saving again keeps their other changes.
        typed = ApplicantForm.showing(policy, merged.record, merged.origins)
        rebased = editing._replace(typed=typed, opened=theirs.record)
        return _show(request, services, rebased, Conflict("record_changed", _CLASH), clashes)
    also_kept = merge_view.their_changes(mine.record, replace(theirs, record=merged.record), who)
    return _save(request, services, requester, editing, merged.record, stored.version, also_kept)


def _save(
    request: Request,
    services: Services,
    requester: Requester,
    editing: _Editing,
    record: Json,
    over_version: str,
    also_kept: str | None = None,
) -> Response:
    applicant_id, applicant = record["applicant_id"], Applicant.model_validate(record)
    notice = f"The record is saved. {also_kept or ''}".strip()
    if editing.then_review:
        reference = like_the_last_review(services, applicant_id).reference if editing.stored else None
        new = NewReview(
            applicant_id=applicant_id, applicant=applicant, panel=editing.panel, reference=reference
        )
        review = accept_review(services, requester, new, [over_version])
        return redirect(request, f"/console/reviews/{review.id}", also_kept and notice)
    put_applicant(services, requester.caller, applicant_id, applicant, seen=[over_version])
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
