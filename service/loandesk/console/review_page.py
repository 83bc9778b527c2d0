"""Gathers all that the review page shows."""

from fastapi import Request, Response

from loandesk.agents.review.members import MEMBERS
from loandesk.console import checks_view, facts_view, notes_view, review_view
from loandesk.console.currency import currency_as_reviewed, policy_in_force
from loandesk.console.decision_form import DecisionForm
from loandesk.console.documents_view import documents_of, unreviewed
from loandesk.console.pages import render, render_refusal
from loandesk.console.papers_view import papers_of
from loandesk.console.record_view import RecordView, changes, dated_record
from loandesk.console.report_view import report_view
from loandesk.console.scenario_form import ScenarioForm
from loandesk.domain.access.roles import Caller, person_named
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.errors import Conflict, LoandeskError
from loandesk.domain.policy.evaluator import Evaluation, evaluate
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.review.decisions import OFFER_CREDIT
from loandesk.domain.review.offers import counteroffer
from loandesk.domain.review.result import Result, policy_summary
from loandesk.domain.review.review import Review, self_report_in
from loandesk.domain.values import MAX_NOTE, Json, now
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.usecases import audit, decisions
from loandesk.usecases.applicants import get_applicant
from loandesk.usecases.jobs import JobAddress, steps_since
from loandesk.usecases.reviews import get_review
from loandesk.usecases.scenarios import as_reviewed

_PAGE = "reviews/page.html"


def show_review(request: Request, services: Services, caller: Caller, review_id: str) -> Response:
    return render(request, _PAGE, **_page(services, caller, review_id))


def show_refusal(
    request: Request,
    services: Services,
    caller: Caller,
    review_id: str,
    error: LoandeskError,
    **context: object,
) -> Response:
    """`refused` names which of the page's forms it was."""
    return render_refusal(request, _PAGE, error, **_page(services, caller, review_id) | context)


def _page(services: Services, caller: Caller, review_id: str) -> Json:
    address = JobAddress(REVIEW, review_id)
    # The applicant is read first, so that the page never carries a newer version than what it shows.
    applicant = get_applicant(services, get_review(services, review_id).applicant_id)
    review, chain_fault = get_review(services, review_id), audit.chain_fault(services, address)
    try:
        steps = list(steps_since(services, caller, address, 0)[1].values())
        accepted = REVIEW.input_in(steps[0])
        snapshot = Applicant.model_validate(accepted["applicant"])
    except (ValueError, LookupError):
        raise Conflict("chain_broken", f"This review's record is damaged: {chain_fault}.") from None
    reviewers = [] if review.ended else [each.name for each in services.prompts_in_force().reviewers]
    cards, result = review_view.agent_cards(review, steps, reviewers), review.result
    policy = services.policy(review.policy_version)
    loan = policy.for_loan_type(snapshot.loan_type)
    reviewed = RecordView(dated_record(snapshot, applicant), policy, currency_as_reviewed(accepted, policy))
    present = RecordView(applicant.record(), policy, policy_in_force(services).currency_of(applicant))
    notes = result and notes_view.notes_of(result, steps, snapshot.notes or "", loan, reviewed.currency)
    evaluation = (
        as_reviewed(services, caller, review_id)
        if result and not chain_fault and caller.may("decide")
        else None
    )
    pending, documents = review.pending_decision, documents_of(services, caller, review.applicant_id)
    readings = {each["id"]: each["reading_id"] for each in accepted.get("documents", ())}
    is_current = applicant.latest_review_id == review.id and (result or not review.ended)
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
        "typed": result
        and evaluation
        and DecisionForm.suggested(evaluation, result, pending or review.decision),
        "has_a_counteroffer": result and evaluation and counteroffer(evaluation, result),
        "today": now().date(),
        "typed_note": "",  # in one of the smaller forms
        "is_first_approver": pending and person_named(pending.decided_by) == person_named(caller.name),
        "is_anothers": person_named(review.assigned_to or caller.name) != person_named(caller.name),
        "under_newer_policy": evaluation and _under_newer_policy(services, review, evaluation),
        "refused": None,  # which of the page's forms
        "notes": notes,
        "papers": result and papers_of(review.id, result, loan, reviewed.currency),
        "documents": documents,
        "unreviewed": unreviewed(applicant, documents, readings) if is_current else [],
        "awaited": [
            each for each in documents if readings.get(each.id) == each.reading_id and not each.ended
        ],
        "offer_credit": OFFER_CREDIT,
        "holds_on_findings": policy.approval.hold_on_findings,
        "why_not_confirmable": notes_view.why_not_confirmable(review, applicant),
        "model_sentences": notes_view.model_sentences(review),
        "what_if": evaluation and ScenarioForm(evaluation),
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


def _under_newer_policy(services: Services, review: Review, reviewed: Evaluation) -> str | None:
    if review.newer_policy_version is None:
        return None
    values = reviewed.values
    newer = evaluate(
        services.policy(review.newer_policy_version),
        reviewed.applicant,
        values.evidence,
        values.circumstances,
    )
    return policy_summary(newer)
