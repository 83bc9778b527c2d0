"""Answers one question to the coach."""

from loandesk.agents.coach.graph import answer
from loandesk.domain.values import Json
from loandesk.jobs.job_run import JobRun


def work(run: JobRun) -> Json:
    return answer(run, run.given["text"])
