"""Answers from the review's record as it stood when the question was asked."""

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.graph import answer
from loandesk.domain.audit.steps import Step
from loandesk.domain.conversations.questions import QuestionInput, QuestionOutcome
from loandesk.jobs.job_run import JobRun
from loandesk.store import steps


def work(run: JobRun[QuestionInput]) -> QuestionOutcome:
    review = run.input["review"]
    with run.services.db.read() as conn:
        recorded = [Step.opened(step) for step in steps.of_job(conn, review["id"], limit=review["steps"])]
    assert run.job.policy_version is not None
    case = ReviewedCase(review["id"], run.services.policy(run.job.policy_version), recorded)
    return answer(run, case, run.input["text"])
