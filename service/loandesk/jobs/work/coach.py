"""Answers one question to the coach."""

from loandesk.agents.coach.graph import answer
from loandesk.domain.conversations.coach import CoachInput, CoachOutcome
from loandesk.jobs.job_run import JobRun


def work(run: JobRun[CoachInput]) -> CoachOutcome:
    return answer(run, run.input["text"])
