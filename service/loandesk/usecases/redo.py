"""Reviews many applicants again, as a batch. Each part commits alone, and a second run finishes the rest."""

from collections.abc import Iterator, Sequence

from loandesk.domain.access.roles import Caller
from loandesk.domain.cases.standing import Standing
from loandesk.domain.ids import new_id
from loandesk.domain.review.redo import Redo, RedoReport
from loandesk.jobs.adding import add_jobs, room_in_queue
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, reviews, steps
from loandesk.usecases.idempotency import Requester, reported_once
from loandesk.usecases.reviews import ReviewToAdd, prepare_reviews

_AT_A_TIME = 500


def redo_reviews(services: Services, requester: Requester, redo: Redo) -> RedoReport:
    if redo.policy_version:
        services.policy(redo.policy_version)
    if redo.dry_run:
        matched = sum(map(len, _matching(services, redo, new_id())))
        with services.db.read() as conn:
            return _report(
                redo, matched, min(matched, room_in_queue(conn, services.settings, REVIEW, "batch"))
            )

    def work(asked_at_id: str) -> RedoReport:
        counts = [_queue(services, requester.caller, part) for part in _matching(services, redo, asked_at_id)]
        return _report(redo, sum(due for due, _ in counts), sum(queued for _, queued in counts))

    return reported_once(services, requester, ["redo", redo], RedoReport, work)


def _matching(services: Services, redo: Redo, before: str) -> Iterator[list[reviews.StandingReview]]:
    """`before` leaves out the reviews that this very request adds."""
    after = ""
    while True:
        with services.db.read() as conn:
            found = reviews.to_redo(conn, redo, after, before, _AT_A_TIME)
        if not found:
            return
        yield found
        after = found[-1].id


def _queue(services: Services, caller: Caller, found: Sequence[reviews.StandingReview]) -> tuple[int, int]:
    """Gives how many still need a review, and how many of those the queue had room for."""
    with services.db.read() as conn:
        inputs = {
            step.job_id: REVIEW.input_in(step)
            for step in steps.of_jobs(conn, [old.id for old in found], seq=1)
        }
    with transaction(services) as tx:
        locked = applicants.lock(tx.conn, [old.applicant_id for old in found])
        # Someone may have decided, reopened or reviewed one of them since it was found.
        due = [old for old in found if _is_untouched(locked[old.applicant_id].standing, old.id)]
        to_add = [
            ReviewToAdd(
                new_id(), locked[old.applicant_id], inputs[old.id]["with_panel"], inputs[old.id]["reference"]
            )
            for old in due[: room_in_queue(tx.conn, services.settings, REVIEW, "batch")]
        ]
        if to_add:
            add_jobs(tx, caller, REVIEW, prepare_reviews(tx, caller, to_add), "batch")
    return len(due), len(to_add)


def _is_untouched(standing: Standing, review_id: str) -> bool:
    return standing.review_id == review_id and standing.to_decide and not standing.pending_decision_id


def _report(redo: Redo, matched: int, queued: int) -> RedoReport:
    return RedoReport(
        matched=matched, reviews_queued=queued, reviews_not_queued=matched - queued, dry_run=redo.dry_run
    )
