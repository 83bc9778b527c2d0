"""The notice for a review's decision. It is written afresh each time, until its sending seals it."""

import json
from collections.abc import Mapping
from decimal import Decimal

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.borrowers import given_by_each
from loandesk.domain.application.given import field_converter, is_no_score_code
from loandesk.domain.application.quantities import read_percent_range
from loandesk.domain.application.ranges import Range, ends
from loandesk.domain.errors import Conflict, NotFound, Stale
from loandesk.domain.ids import new_id
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.review.decisions import Decision, refusal
from loandesk.domain.review.follow_ups import FollowUp, FollowUpKind
from loandesk.domain.values import now, rfc3339
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.notices.details import NoticeDetails
from loandesk.notices.folder import read_folder
from loandesk.notices.letter import write_letter
from loandesk.notices.matter import Borrower, LoanTerms, Matter, NoticeKind
from loandesk.notices.notice import NewSending, Notice, Sending
from loandesk.services import Services
from loandesk.store import applicants, decisions
from loandesk.usecases.applicants import Seen, require_applicant
from loandesk.usecases.follow_ups import add_follow_up, decision_in_force
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.jobs import JobAddress, require_job
from loandesk.usecases.locked_review import LockedReview, lock_review
from loandesk.usecases.scenarios import evaluation_of

_KINDS: Mapping[str, NoticeKind] = {
    "denied": "denial",
    "counteroffered": "counteroffer",
    "incomplete": "incomplete",
}


def get_notice(services: Services, review_id: str, decision_id: str | None = None) -> Notice:
    """One that was sent can still be read after its case has moved on, or its decision was changed."""
    with services.db.read() as conn:
        case = _read_review(conn, review_id)
        final = [row.id for row in case.decisions.values() if row.state == "final"]
        for sending in _follow_ups(case, "notice_sent"):
            if sending.decision_id == (decision_id or final[-1]):
                return _as_sent(sending)
        return _written(services, conn, case, _decision_to_tell(case, decision_id))


def borrowers_of(services: Services, review_id: str) -> tuple[Borrower, ...]:
    with services.db.read() as conn:
        return _borrowers(evaluation_of(services, conn, require_job(conn, JobAddress(REVIEW, review_id))))


def give_details(
    services: Services, caller: Caller, review_id: str, details: NoticeDetails, seen: Seen = None
) -> Notice:
    caller.require("write")
    with transaction(services) as tx:
        locked = lock_review(tx.conn, review_id)
        decision = _decision_to_tell(locked)
        notice = _written(services, tx.conn, locked, decision)
        if details == notice.details:
            return notice
        _check_version(notice, seen)
        index = details.borrower_index
        if index and index >= len(_borrowers(evaluation_of(services, tx.conn, locked.review))):
            raise refusal("invalid_request", "/borrower", "The application has no such borrower.")
        add_follow_up(tx, caller, locked, decision, "notice_details", details.model_dump(mode="json"))
        return _written(services, tx.conn, lock_review(tx.conn, review_id), decision)


def record_sent(
    services: Services, requester: Requester, review_id: str, new: NewSending, seen: Seen = None
) -> Notice:
    requester.caller.require("write")
    sending_id = new_id()
    with transaction(services) as tx:
        earlier = earlier_resource(tx.conn, requester, ["notice_sent", review_id, new], sending_id)
        locked = lock_review(tx.conn, review_id)
        if not earlier:
            decision = _decision_to_tell(locked, new.decision_id)
            notice = _written(services, tx.conn, locked, decision)
            _check_version(notice, seen)
            details = {
                "id": sending_id,
                "sent_at": rfc3339(new.moment(decision.decided_at, now())),
                "method": new.method,
                "draft": notice.draft,
                "notice": notice.model_dump(mode="json", exclude={"due_on", "sent"}),
            }
            add_follow_up(tx, requester.caller, locked, decision, "notice_sent", details)
            locked = lock_review(tx.conn, review_id)
    sendings = {each.details["id"]: each for each in _follow_ups(locked, "notice_sent")}
    return _as_sent(sendings[earlier or sending_id])


def _read_review(conn: Connection, review_id: str) -> LockedReview:
    """As `lock_review` gives it, but with no lock, so nothing may be added to it."""
    review = require_job(conn, JobAddress(REVIEW, review_id))
    applicant = require_applicant(applicants.get(conn, str(review.applicant_id)))
    made = {row.id: row for row in decisions.of_reviews(conn, [review_id])}
    return LockedReview(applicant, applicant.standing, review, made)


def _decision_to_tell(case: LockedReview, decision_id: str | None = None) -> Decision:
    """The one in force, if its notice has yet to be sent."""
    if not case.decisions:
        raise NotFound("no_decision", "The review has no decision yet, so it has no notice.")
    if decision_id is not None and decision_id not in case.decisions:
        raise Conflict("decision_not_in_force", "That decision is not the one in force.")
    decision = decision_in_force(case, decision_id)
    if decision.outcome not in _KINDS:
        detail = "Only a denial, a counteroffer or an incomplete file has a notice"
        raise Conflict("no_notice", f"{detail}, and this application is {decision.outcome}.")
    if decision.notice_sent_at:
        raise Conflict("notice_already_sent", "The notice has already been recorded as sent.")
    return decision


def _check_version(notice: Notice, seen: Seen) -> None:
    if seen is not None and notice.version not in seen:
        raise Stale("notice_changed", "The notice has changed since it was read. Read it again first.")


def _follow_ups(case: LockedReview, kind: FollowUpKind) -> list[FollowUp]:
    """Oldest first, whichever decision they followed."""
    return [each for row in case.decisions.values() for each in row.followed_by if each.event == kind]


def _as_sent(sending: FollowUp) -> Notice:
    told = {name: sending.details[name] for name in ("sent_at", "method", "draft")}
    sent = Sending(**told, recorded_by=sending.by, recorded_at=sending.at)
    return Notice(**sending.details["notice"], sent=sent)


def _details_for(case: LockedReview, decision: Decision) -> NoticeDetails:
    """An address and a credit report outlast a change of decision. The words for its reason don't."""
    given = _follow_ups(case, "notice_details")
    if not given:
        return NoticeDetails()
    outdated = {} if given[-1].decision_id == decision.id else {"other_reason": None}
    return NoticeDetails.model_validate(given[-1].details | outdated)


def _written(services: Services, conn: Connection, case: LockedReview, decision: Decision) -> Notice:
    reviewed = evaluation_of(services, conn, case.review)
    matter = _matter(case.applicant.id, reviewed, decision, _details_for(case, decision))
    letter = write_letter(matter, read_folder(services.settings.notices_dir))
    applied_on = applicants.applied_on(case.applicant, json.loads(case.applicant.record))
    return Notice(
        review_id=case.review.id,
        applicant_id=matter.applicant_id,
        decision_id=decision.id,
        kind=matter.kind,
        country=letter.country,
        draft=bool(letter.lacks),
        lacks=letter.lacks,
        reasons=matter.reasons,
        terms=decision.terms,
        conditions=matter.conditions,
        needed=matter.needed,
        respond_by=matter.respond_by,
        details=matter.details,
        text=letter.text,
        due_on=case.standing.due_on(applied_on),
    )


def _matter(applicant_id: str, reviewed: Evaluation, decision: Decision, details: NoticeDetails) -> Matter:
    record, labels, kind = reviewed.applicant, reviewed.policy.reason_labels, _KINDS[decision.outcome]
    borrowers = _borrowers(reviewed)
    return Matter(
        kind=kind,
        applicant_id=applicant_id,
        borrowers=borrowers,
        loan_type=record.loan_type,
        requested_amount=record.requested_amount,
        currency=reviewed.currency,
        decided_on=decision.decided_at.date(),
        had_score="credit_score" in reviewed.facts or any(each.scores for each in borrowers),
        reason_labels={code: labels[code] for code in decision.reason_codes if kind != "incomplete"},
        note=decision.note,
        offered=_offered(reviewed, decision),
        conditions=tuple(each.text for each in decision.conditions),
        needed=decision.needed or (),
        respond_by=decision.respond_by,
        details=details,
    )


def _borrowers(reviewed: Evaluation) -> tuple[Borrower, ...]:
    def ends_of(given: object) -> tuple[int, int] | None:
        score = None if given is None or is_no_score_code(given) else field_converter("points")(given)
        if not isinstance(score, Decimal | Range):
            return None
        (low, _), (high, _) = ends(score)
        return int(low), int(high)

    names, scores = (given_by_each(reviewed.applicant, name) for name in ("name", "credit_score"))
    return tuple(map(Borrower, names, map(ends_of, scores)))


def _offered(reviewed: Evaluation, decision: Decision) -> LoanTerms:
    """What a counteroffer leaves out is as it was asked for."""
    if decision.terms is None:
        return LoanTerms()
    loan = reviewed.applicant.model_copy(update=decision.terms.as_fields())
    rate = loan.interest_rate
    if isinstance(rate, str):
        asked = read_percent_range(rate)
        rate = float(asked.low) if asked.is_exact else None
    return LoanTerms(loan.requested_amount, rate, loan.term_months)
