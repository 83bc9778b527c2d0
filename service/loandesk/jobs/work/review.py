"""Reviews the snapshot that the job was accepted with."""

from loandesk.agents.review.case import Case
from loandesk.agents.review.graph import review
from loandesk.domain.review.review import ReviewInput, ReviewOutcome
from loandesk.jobs.job_run import JobRun


def work(run: JobRun[ReviewInput]) -> ReviewOutcome:
    policy = run.services.policy(run.input["policy"]["version"])
    case = Case.as_accepted(run.input, policy)
    return review(run, case, run.input["with_panel"])
