"""The work of each kind of job. Each gives the fields that its finished job holds."""

from collections.abc import Callable, Mapping

from loandesk.domain.jobs import Kind
from loandesk.domain.values import Json
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.work import coach, intake_message, question, review

WORK: Mapping[Kind, Callable[[JobRun], Json]] = {
    "review": review.work,
    "question": question.work,
    "intake_message": intake_message.work,
    "coach": coach.work,
}
