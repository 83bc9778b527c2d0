from loandesk.domain.values import Json
from loandesk.usecases.running.job_run import JobRun


def work(run: JobRun) -> Json:
    raise NotImplementedError
