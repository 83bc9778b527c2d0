"""Reviews the snapshot that the job was accepted with."""

from loandesk.agents.review.case import Case
from loandesk.agents.review.graph import review
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.values import Json
from loandesk.jobs.job_run import JobRun
from loandesk.usecases.policies import policy_at


def work(run: JobRun) -> Json:
    policy = policy_at(run.services, run.job.policy_version)
    case = Case(Applicant.model_validate(run.given["applicant"]), policy)
    return review(run, case, run.given["with_panel"])
