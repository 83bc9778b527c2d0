"""A person decides. Nothing else approves or denies an applicant."""

from typing import NamedTuple

from loandesk.domain.cases.history import Happening
from loandesk.domain.cases.standing import Standing
from loandesk.domain.errors import Conflict
from loandesk.domain.events import DecisionRecorded
from loandesk.domain.ids import new_id
from loandesk.domain.review.decisions import OFFER_CREDIT, Decision, NewDecision
from loandesk.domain.review.scrutiny import Scrutiny
from loandesk.domain.review.terms import conditions_from
from loandesk.domain.values import now
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import decisions, policies, reviews
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import Seen, change_case, check_version
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.jobs import no_such
from loandesk.usecases.locked_review import LockedReview, lock_review
from loandesk.usecases.scenarios import evaluation_of


class Safeguards(NamedTuple):
    """The console uses them all. Over the API, each is asked for."""

    seen: Seen = None
    strict: bool = False
    policy_seen: int | None = None  # the version that the person was told is in force

    def check_policy(self, active_version: int) -> None:
        if self.policy_seen not in (None, active_version):
            raise Conflict(
                "policy_changed", f"Version {active_version} of the policy has been published meanwhile."
            )


def decide(
    services: Services, requester: Requester, review_id: str, new: NewDecision, safeguards: Safeguards
) -> Decision:
    requester.caller.require("decide")
    decision_id = new_id()
    with transaction(services) as tx:
        conn = tx.conn
        earlier = earlier_resource(conn, requester, ["decision", review_id, new], decision_id)
        locked = lock_review(conn, review_id)
        if earlier:
            return locked.decision(earlier)
        new.check_codes_are_among(services.policy(locked.review.policy_version or 0, conn).reason_labels)
        check_version(locked.applicant, safeguards.seen)
        _check_is_open(locked, new, safeguards.strict)
        active_version = policies.active(conn).version
        safeguards.check_policy(active_version)
        new.check_is_whole(now().date())
        scrutiny = Scrutiny(new, locked.result, evaluation_of(services, conn, locked.review), locked.in_force)
        scrutiny.check_is_explained(safeguards.strict)

        because, before = scrutiny.second_approval_because(), locked.in_force
        decision = Decision(
            **dict(new)
            | {"conditions": conditions_from(new.conditions or (), before.conditions if before else ())},
            id=decision_id,
            decided_by=requester.caller.name,
            decided_at=now(),
            state="awaiting_second_approval" if because else "final",
            against_advice=scrutiny.is_against_advice,
            reasons_not_found=scrutiny.reasons_not_found,
            newer_policy_version=None if active_version == locked.review.policy_version else active_version,
            second_approval_because=because,
        )
        _record(tx, locked, decision)
    return decision


def _check_is_open(locked: LockedReview, new: NewDecision, strict: bool) -> None:
    locked.check_is_current()
    standing, newest = locked.standing, next(reversed(locked.decisions), None)
    if new.supersedes not in (standing.pending_decision_id or standing.decision_id, newest):
        which = "that awaits a second approval" if standing.pending_decision_id else "in force"
        detail = f"To change a decision, `supersedes` must name the one {which}. Read the review again."
        raise Conflict("decision_conflict", detail)
    if new.outcome in OFFER_CREDIT or (strict and new.outcome == "denied"):
        verb = {"approved": "approve", "denied": "deny"}.get(new.outcome, "make an offer")
        locked.check_record_is_unchanged(f"Review it again to {verb}.")


def _record(tx: Transaction, locked: LockedReview, decision: Decision) -> None:
    review, is_final = locked.review, decision.state == "final"
    in_force, pending = (decision, None) if is_final else (locked.in_force, decision)
    standing = locked.standing.with_decisions(decision.decided_at, in_force, pending)
    seq = locked.add_step(
        tx.conn, f"decision/{decision.id}", decision.model_dump(mode="json"), standing.to_decide
    )
    decisions.add(tx.conn, review.id, seq, decision)
    happening = decided(review.id, decision)
    change_case(tx, CaseChange(locked.applicant, happening, standing))
    if is_final:
        tx.happened(became_final(locked, decision))


def decided(review_id: str, decision: Decision) -> Happening:
    told = {"outcome", "state", "reason_codes", "note", "terms", "against_advice"}
    details = decision.model_dump(mode="json", include=told) | {
        "review_id": review_id,
        "decision_id": decision.id,
    }
    return Happening("decided", decision.decided_by, decision.decided_at, details)


def became_final(locked: LockedReview, decision: Decision) -> DecisionRecorded:
    review = locked.review
    return DecisionRecorded(
        review.id, decision.id, decision.decided_at, decision.against_advice, review.to_decide
    )


def list_decisions(services: Services, review_id: str) -> list[Decision]:
    """Oldest first. The last that is final is in force."""
    with services.db.read() as conn:
        row = reviews.get(conn, review_id)
    if row is None:
        raise no_such(REVIEW)
    pending_id = Standing.model_validate_json(row.standing_text).pending_decision_id
    return [each.as_it_stands(pending_id) for each in row.decisions]
