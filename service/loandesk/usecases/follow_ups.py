"""What follows a decision: a second approval, conditions being cleared, and the applicant's silence."""

from loandesk.domain.access.roles import Caller, person_named
from loandesk.domain.cases.history import Happening
from loandesk.domain.documents.document import Document
from loandesk.domain.errors import Conflict, Forbidden, NotFound
from loandesk.domain.ids import new_id
from loandesk.domain.review.decisions import Decision, NewSecondApproval, refusal
from loandesk.domain.review.follow_ups import FollowUp, FollowUpKind, with_follow_ups
from loandesk.domain.review.scrutiny import says_something
from loandesk.domain.values import Json, now
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import decisions, policies
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import change_case, check_version
from loandesk.usecases.decisions import Safeguards, became_final
from loandesk.usecases.documents import read_document, still_being_read
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.locked_review import LockedReview, lock_review

# The history says this much of a follow-up. The rest is in the review's chain.
_FOR_THE_HISTORY = ("agree", "note", "condition", "sent_at", "method", "draft", "document_id", "name")


def add_follow_up(
    tx: Transaction,
    caller: Caller,
    locked: LockedReview,
    decision: Decision,
    kind: FollowUpKind,
    details: Json,
) -> Decision:
    """Seals it in the review's chain, and moves the case on. Gives the decision as it now stands."""
    new = FollowUp(event=kind, decision_id=decision.id, by=caller.name, at=now(), details=details)
    after = with_follow_ups(decision, [new])
    in_force = after if after.state == "final" else locked.in_force
    pending = None if kind == "second_approval" else locked.pending
    standing = (
        locked.standing if after == decision else locked.standing.with_decisions(new.at, in_force, pending)
    )
    locked.add_step(tx.conn, f"{kind}/{new_id()}", new.model_dump(mode="json"), standing.to_decide)
    decisions.follow_up(tx.conn, locked.decisions[decision.id], new, after.state)
    told = {name: details[name] for name in _FOR_THE_HISTORY if name in details}
    told |= {"review_id": locked.review.id, "decision_id": decision.id, "outcome": decision.outcome}
    change_case(tx, CaseChange(locked.applicant, Happening(kind, caller.name, new.at, told), standing))
    return after


def decision_in_force(locked: LockedReview, decision_id: str | None = None) -> Decision:
    """`decision_id` is the one that the caller means, if it named one."""
    named = locked.decision(decision_id) if decision_id else None
    locked.check_is_current()
    in_force = locked.in_force
    if in_force is None or (named and named.id != in_force.id):
        if locked.pending and (named is None or named.id == locked.pending.id):
            raise Conflict("awaiting_second_approval", "The decision still awaits a second approval.")
        detail = "That decision is not the one in force." if named else "The review has no decision in force."
        raise Conflict("decision_not_in_force", detail)
    return in_force


def second_approval(
    services: Services,
    requester: Requester,
    review_id: str,
    decision_id: str,
    new: NewSecondApproval,
    safeguards: Safeguards,
) -> Decision:
    caller = requester.caller
    caller.require("decide")
    with transaction(services) as tx:
        is_repeat = earlier_resource(tx.conn, requester, ["second_approval", decision_id, new], decision_id)
        locked = lock_review(tx.conn, review_id)
        decision = locked.decision(decision_id)
        if is_repeat:
            return decision
        if person_named(caller.name) == person_named(decision.decided_by):
            raise Forbidden("same_person", "A second approval must come from another person.")
        check_version(locked.applicant, safeguards.seen)
        locked.check_is_current()
        if decision.state != "awaiting_second_approval":
            raise Conflict(
                "no_second_approval_due", f"This decision is {decision.state}, and awaits no approval."
            )
        if new.agree:
            locked.check_record_is_unchanged("Review it again to approve.")
            safeguards.check_policy(policies.active(tx.conn).version)
        elif safeguards.strict and not says_something(new.note or ""):
            raise refusal("note_required", "/note", "Say why you don't agree.")
        details = {"agree": new.agree, "note": new.note or ""}
        decision = add_follow_up(tx, caller, locked, decision, "second_approval", details)
        if new.agree:
            tx.happened(became_final(locked, decision))
    return decision


def clear_condition(
    services: Services,
    caller: Caller,
    review_id: str,
    decision_id: str,
    condition_id: str,
    note: str,
    document_id: str | None = None,
) -> Decision:
    """Clearing one again changes nothing."""
    caller.require("decide")
    with transaction(services) as tx:
        locked = lock_review(tx.conn, review_id)
        decision = decision_in_force(locked, decision_id)
        condition = next((each for each in decision.conditions if each.id == condition_id), None)
        if condition is None:
            raise NotFound("condition_not_found", "The decision has no condition with that id.")
        if decision.outcome != "approved":
            raise Conflict(
                "not_approved", "Approve the counteroffer's terms before you clear its conditions."
            )
        if condition.cleared_at:
            return decision
        details = {"condition_id": condition.id, "condition": condition.text, "note": note}
        if document_id:
            details |= _as_proof(read_document(tx.conn, caller, locked.applicant.id, document_id))
        return add_follow_up(tx, caller, locked, decision, "condition_cleared", details)


def _as_proof(document: Document) -> Json:
    """A person judges whether it meets the condition, so it need not be of a kind that is read."""
    if not document.ended:
        raise still_being_read()
    if document.flaw:
        raise Conflict("document_unusable", f"That document {document.flaw}, so it can't clear a condition.")
    return {"document_id": document.id, "name": document.name, "sha256": document.sha256}


def close_unanswered(
    services: Services, caller: Caller, review_id: str, decision_id: str, note: str
) -> Decision:
    """Closes a file whose applicant didn't take up a counteroffer, or didn't send what was needed."""
    caller.require("decide")
    with transaction(services) as tx:
        locked = lock_review(tx.conn, review_id)
        decision = decision_in_force(locked, decision_id)
        if decision.unanswered_at:
            return decision
        if locked.standing.stage != "with_applicant":
            detail = "Only a counteroffer or an incomplete file, whose notice has gone out, can be closed so."
            raise Conflict("not_with_applicant", detail)
        if decision.respond_by and now().date() <= decision.respond_by:
            raise Conflict("still_time_to_respond", "The applicant's time to respond has not run out.")
        return add_follow_up(tx, caller, locked, decision, "unanswered", {"note": note})
