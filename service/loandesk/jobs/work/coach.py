"""Answers one question to the coach."""

from loandesk.agents.coach.graph import answer
from loandesk.domain.conversations.coach import CoachInput, CoachOutcome
from loandesk.jobs.intake_history import known_person
from loandesk.jobs.job_run import JobRun


def work(run: JobRun[CoachInput]) -> CoachOutcome:
    text = run.input["text"]
    if run.job.parent_id:  # it was asked with an intake's link
        with run.services.db.read() as conn:
            person = known_person(conn, run.job.parent_id.removeprefix("coach:"))
        text = person.hidden_in(text)
    return answer(run, text)
