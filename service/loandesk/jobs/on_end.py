"""What happens when a review, or a turn of a conversation, ends."""

from sqlalchemy import Connection

from loandesk.domain.events import ConversationTurnEnded, Event, ReviewCompleted, ReviewStopped
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import Json
from loandesk.jobs.kind import EndedJob, OnEnd
from loandesk.store import applicants
from loandesk.store.applicants import ApplicantRow
from loandesk.store.leases import JobFlags


class OnTurnEnd(OnEnd):
    def finish(self, conn: Connection, ended: EndedJob, flags: JobFlags) -> list[Event]:
        return [ConversationTurnEnded(ended.job.kind, ended.job.id, ended.status)]


class OnReviewEnd(OnEnd):
    """A completed review awaits a decision. Any other sends its applicant back to `intake`."""

    def lock_first(self, conn: Connection, ended: EndedJob) -> None:
        if ended.outcome is None:
            _locked_applicant(conn, ended)

    def columns(self, ended: EndedJob) -> Json:
        return {"recommendation": ended.outcome and _recommendation(ended.outcome)}

    def finish(self, conn: Connection, ended: EndedJob, flags: JobFlags) -> list[Event]:
        job = ended.job
        if ended.outcome is not None:
            took_ms = max(0, round((ended.finished_at - job.created_at).total_seconds() * 1000))
            advice = _recommendation(ended.outcome)
            return [ReviewCompleted(job.id, ended.model_calls, ended.mode, advice, took_ms, flags.to_decide)]
        happened: list[Event] = [ReviewStopped(job.id, ended.model_calls, ended.status)]
        applicant = _locked_applicant(conn, ended)
        if (applicant.status, applicant.latest_review_id) == ("reviewing", job.id):
            happened.append(applicants.set_status(conn, applicant, "intake"))
        return happened


def _locked_applicant(conn: Connection, ended: EndedJob) -> ApplicantRow:
    [applicant] = applicants.lock(conn, [str(ended.job.applicant_id)]).values()
    return applicant


def _recommendation(outcome: Json) -> Recommendation:
    advice: Recommendation = outcome["result"]["recommendation"]
    return advice
