"""What happens when a review, or a turn of a conversation, ends."""

from sqlalchemy import Connection

from loandesk.domain.cases.history import LOANDESK, Happening
from loandesk.domain.cases.standing import Advice
from loandesk.domain.events import ConversationTurnEnded, Event, ReviewCompleted, ReviewStopped
from loandesk.domain.values import Json
from loandesk.jobs.kind import EndedJob, OnEnd
from loandesk.store import applicants, case_changes, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.store.leases import JobFlags


class OnTurnEnd(OnEnd):
    def finish(self, conn: Connection, ended: EndedJob, flags: JobFlags, locked: None) -> list[Event]:
        return [ConversationTurnEnded(ended.job.kind, ended.job.id, ended.status)]


class OnReviewEnd(OnEnd):
    """A completed review awaits a decision. After any other, the case goes back to where it was."""

    def lock_first(self, conn: Connection, ended: EndedJob) -> ApplicantRow:
        [applicant] = applicants.lock(conn, [str(ended.job.applicant_id)]).values()
        return applicant

    def columns(self, ended: EndedJob) -> Json:
        result = ended.outcome["result"] if ended.outcome else {}
        return {name: result.get(name) for name in ("recommendation", "policy_status", "risk_category")}

    def finish(self, conn: Connection, ended: EndedJob, flags: JobFlags, locked: ApplicantRow) -> list[Event]:
        job, at, standing = ended.job, ended.finished_at, locked.standing
        happened: list[Event]
        if ended.outcome is not None:
            advice = Advice.of(job.id, ended.outcome["result"])
            took_ms = max(0, round((at - job.created_at).total_seconds() * 1000))
            findings = tuple(each["kind"] for each in ended.outcome["result"].get("findings", ()))
            happened = [
                ReviewCompleted(
                    job.id,
                    ended.model_calls,
                    ended.mode,
                    advice.recommendation,
                    findings,
                    took_ms,
                    flags.to_decide,
                )
            ]
            happening = Happening("review_completed", LOANDESK, at, advice.model_dump())
            standing = standing.with_review_completed(at, advice) if flags.to_decide else standing
        else:
            happened = [ReviewStopped(job.id, ended.model_calls, ended.status)]
            happening = Happening(
                "review_stopped", LOANDESK, at, {"review_id": job.id, "status": ended.status}
            )
            standing = standing.with_review_stopped(at) if flags.to_decide else standing
            if flags.to_decide and standing.advice:
                happened += [
                    *reviews.supersede(conn, [job.id]),
                    reviews.restore(conn, standing.advice.review_id),
                ]
        return [*happened, *case_changes.apply(conn, [CaseChange(locked, happening, standing)])]
