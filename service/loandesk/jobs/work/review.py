"""Reviews the snapshot that the job was accepted with."""

from dataclasses import replace

from loandesk.agents.review.case import Case
from loandesk.agents.review.graph import review
from loandesk.domain.review.review import ReviewInput, ReviewOutcome
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.work.review_documents import evidence_for


def work(run: JobRun[ReviewInput]) -> ReviewOutcome:
    policy = run.services.policy(run.input["policy"]["version"])
    case = Case.as_accepted(run.input, policy)
    if "documents" in run.input:
        case = replace(case, papers=evidence_for(run, case))
    return review(run, case, run.input["with_panel"])
