"""The work of each kind of job. It gives the fields that the finished job holds."""

from collections.abc import Callable, Mapping

from loandesk.agents.review.case import Case
from loandesk.agents.review.graph import review
from loandesk.domain.applicant import Applicant
from loandesk.domain.jobs import Kind
from loandesk.domain.values import Json
from loandesk.usecases.policies import policy_at
from loandesk.usecases.running.job_run import JobRun


def _review(run: JobRun) -> Json:
    policy = policy_at(run.services, run.job.policy_version)
    return review(
        run, Case(Applicant.model_validate(run.given["applicant"]), policy), run.given["with_panel"]
    )


WORK: Mapping[Kind, Callable[[JobRun], Json]] = {
    "review": _review,
}
