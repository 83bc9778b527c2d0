"""Answers from the review's record as it stood when the question was asked."""

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.team import answer
from loandesk.domain.audit.steps import Step
from loandesk.domain.values import Json
from loandesk.jobs.job_run import JobRun
from loandesk.store import steps
from loandesk.usecases.policies import policy_at


def work(run: JobRun) -> Json:
    review = run.given["review"]
    with run.services.db.read() as conn:
        recorded = [Step.opened(step) for step in steps.of_job(conn, review["id"], limit=review["steps"])]
    case = ReviewedCase(review["id"], policy_at(run.services, run.job.policy_version), recorded)
    return answer(run, case, run.given["text"])
