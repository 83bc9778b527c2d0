"""The review page, and what can be done from it."""

import json
from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import ValidationError

from loandesk.agents.review.members import MEMBERS
from loandesk.console import checks_view, facts_view, notes_view, review_view
from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.currency import currency_as_reviewed, policy_in_force
from loandesk.console.jobs import job_events
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.record_view import RecordView, changes, dated_record
from loandesk.console.report_view import report_view
from loandesk.console.scenario_form import ScenarioForm
from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.errors import Conflict, Invalid, TryLater
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.review.decisions import NewDecision
from loandesk.domain.review.findings import NewConfirmation
from loandesk.domain.review.result import Result
from loandesk.domain.review.review import self_report_in
from loandesk.domain.values import MAX_NOTE, Json
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.usecases import audit, decisions
from loandesk.usecases.applicants import get_applicant
from loandesk.usecases.confirmations import confirm_facts
from loandesk.usecases.jobs import JobAddress, cancel, steps_since
from loandesk.usecases.reviews import get_review
from loandesk.usecases.scenarios import as_reviewed
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_PAGE = "reviews/page.html"
_Text = Annotated[str, Form()]
_UNTOUCHED = {"outcome": "", "reason_codes": [], "note": ""}


@router.get("/reviews/{review_id}", dependencies=needs("read"))
def review_page(request: Request, services: TheServices, caller: TheCaller, review_id: str) -> Response:
    return render(request, _PAGE, **_page(services, caller, review_id))


@router.get("/reviews/{review_id}/events", dependencies=needs("read"))
async def review_events(request: Request, review_id: str) -> Response:
    return await job_events(request, JobAddress(REVIEW, review_id))


@router.post("/reviews/{review_id}/decisions", dependencies=needs("decide"))
def decide(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    reason_codes: Annotated[list[str], Form(default_factory=list)],
    outcome: _Text = "",
    note: _Text = "",
    supersedes: _Text = "",
) -> Response:
    # Reasons ticked before a change of mind are hidden by now, but still sent.
    codes = [] if outcome == "approved" else reason_codes
    typed = {"outcome": outcome, "reason_codes": codes, "note": note.replace("\r\n", "\n")}
    try:
        made = decisions.decide(
            services, requester, review_id, _decision(typed, supersedes), decisions.Safeguards()
        )
    except (Invalid, Conflict) as error:
        page = _page(services, requester.caller, review_id)
        return render_refusal(request, _PAGE, error, **page | {"typed": typed, "refused": "decision"})
    return redirect(request, f"/console/reviews/{review_id}", f"Your decision is recorded: {made.outcome}.")


@router.post("/reviews/{review_id}/confirmations", dependencies=needs("decide"))
def confirm(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    facts: Annotated[list[str], Form(default_factory=list)],
) -> Response:
    try:
        again = confirm_facts(services, requester, review_id, _confirmation(facts))
    except (Invalid, Conflict, TryLater) as error:
        page = _page(services, requester.caller, review_id)
        return render_refusal(request, _PAGE, error, **page | {"refused": "confirmation"})
    notice = "Your confirmation is recorded, and this new review uses it."
    return redirect(request, f"/console/reviews/{again.id}", notice)


@router.post("/reviews/{review_id}/cancel", dependencies=needs("write"))
def cancel_review(request: Request, services: TheServices, review_id: str) -> Response:
    cancel(services, JobAddress(REVIEW, review_id))
    return redirect(
        request, f"/console/reviews/{review_id}", "You have cancelled the review. No further step starts."
    )


@router.get("/reviews/{review_id}/audit", dependencies=needs("read_raw"))
def download_bundle(services: TheServices, review_id: str) -> Response:
    bundle = json.dumps(audit.export_bundle(services, review_id), indent=2)
    headers = {"Content-Disposition": f'attachment; filename="review-{review_id}.json"'}
    return Response(bundle, headers=headers, media_type="application/json")


def _decision(typed: Json, supersedes: str) -> NewDecision:
    try:
        return NewDecision(**typed, supersedes=supersedes or None)
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _confirmation(facts: list[str]) -> NewConfirmation:
    try:
        return NewConfirmation(facts=tuple(facts))
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _page(services: Services, caller: Caller, review_id: str) -> Json:
    address = JobAddress(REVIEW, review_id)
    review, chain_fault = get_review(services, review_id), audit.chain_fault(services, address)
    try:
        steps = list(steps_since(services, caller, address, 0)[1].values())
        accepted = REVIEW.input_in(steps[0])
        snapshot = Applicant.model_validate(accepted["applicant"])
    except (ValueError, LookupError):
        raise Conflict("chain_broken", f"This review's record is damaged: {chain_fault}.") from None
    reviewers = [] if review.ended else [each.name for each in services.prompts_in_force().reviewers]
    cards, result = review_view.agent_cards(review, steps, reviewers), review.result
    applicant, policy = get_applicant(services, review.applicant_id), services.policy(review.policy_version)
    loan = policy.for_loan_type(snapshot.loan_type)
    reviewed = RecordView(dated_record(snapshot, applicant), policy, currency_as_reviewed(accepted, policy))
    present = RecordView(applicant.record(), policy, policy_in_force(services).currency_of(applicant))
    notes = result and notes_view.notes_of(result, steps, snapshot.notes or "", loan, reviewed.currency)
    may_suppose = result and not chain_fault and caller.may("decide")
    return {
        "review": review,
        "report": report_view(self_report_in(accepted), loan),
        "accepted": accepted,
        "snapshot": snapshot,
        "applicant": applicant,
        "loan": loan,
        "reviewed": reviewed,
        "changes": changes(reviewed, present),
        "decisions": decisions.list_decisions(services, review_id),
        "chain_fault": chain_fault,
        "team": [card for card in cards if card.agent in MEMBERS],
        "panel": [card for card in cards if card.agent not in MEMBERS],
        "timeline": review_view.timeline_of(steps),
        "offered": review_view.offered_reasons(result, policy.reason_labels) if result else {},
        "reason_labels": dict(policy.reasons) | policy.reason_labels,  # the lender's own first
        "max_note": MAX_NOTE,
        "typed": _UNTOUCHED,
        "refused": None,  # which of the page's forms
        "notes": notes,
        "holds_on_findings": policy.approval.hold_on_findings,
        "why_not_confirmable": notes_view.why_not_confirmable(review, applicant),
        "model_sentences": notes_view.model_sentences(review),
        "what_if": ScenarioForm(as_reviewed(services, caller, review_id)) if may_suppose else None,
    } | (_findings(result, loan, snapshot, reviewed.currency) if result else {})


def _findings(result: Result, loan: LoanPolicy, snapshot: Applicant, currency: str | None) -> Json:
    facts = facts_view.facts_of(result, loan, snapshot)
    return {
        "facts": facts,
        "to_verify": facts_view.to_verify_of(result, loan, currency),
        "derived": facts_view.derived_of(result, facts),
        "outputs": facts_view.outputs_of(result, loan, currency),
        "checks": checks_view.checks_of(result, loan, facts),
    }
