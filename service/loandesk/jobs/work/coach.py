"""Answers one question to the coach."""

from loandesk.agents.coach.graph import answer
from loandesk.agents.view import scrubbed
from loandesk.domain.conversations.coach import CoachInput, CoachOutcome
from loandesk.jobs.intake_history import stored_applicant
from loandesk.jobs.job_run import JobRun


def work(run: JobRun[CoachInput]) -> CoachOutcome:
    text, stored = run.input["text"], None
    if run.job.parent_id:  # it was asked with an intake's link
        with run.services.db.read() as conn:
            stored = stored_applicant(conn, run.job.parent_id.removeprefix("coach:"))
    return answer(run, scrubbed(stored, text) if stored else text)
