"""Runs each example as a job of its own, and says what the run cost."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from loandesk.agents.run import Run
from loandesk.domain.access.roles import Caller
from loandesk.domain.costs import Cost
from loandesk.domain.ids import new_id
from loandesk.domain.jobs import JobInput
from loandesk.jobs.adding import NewJob, add_jobs
from loandesk.jobs.claimed_job import ClaimedJob
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.kinds import KINDS
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.usecases.costs import report_costs
from loandesk.usecases.scoring.scores import Score

_AT_A_TIME = 4
_SCORER = Caller("eval", "eval", "admin")

_Key = TypeVar("_Key")
_Example = TypeVar("_Example")
_Answer = TypeVar("_Answer")

OnProgress = Callable[[int, int], None]  # how many are done, and of how many


def answer_each(
    services: Services,
    examples: Mapping[_Key, _Example],
    work: Callable[[Run, _Example], _Answer],
    on_progress: OnProgress,
) -> tuple[dict[_Key, _Answer], Score]:
    """`services` must be throwaway: each example leaves a job that never ends, and all its calls count."""
    prompts, stopping = services.prompts_in_force(), threading.Event()

    def as_a_job(example: _Example) -> tuple[_Answer, set[str]]:
        job = NewJob[JobInput](new_id(), {})
        with services.db.write() as conn:  # it records no event, so the job is neither counted nor published
            add_jobs(Transaction(services, conn), _SCORER, KINDS["question"], [job])
        claimed = ClaimedJob.claim(services, job.id, stopping)
        assert claimed is not None
        answer = work(JobRun[JobInput](claimed, prompts), example)
        return answer, {output["fallback"] for output in claimed.outputs.values() if "fallback" in output}

    answers, fell_back = {}, Counter[str]()
    with ThreadPoolExecutor(_AT_A_TIME) as pool:
        try:
            for key, (answer, causes) in zip(examples, pool.map(as_a_job, examples.values()), strict=True):
                answers[key] = answer
                fell_back.update(causes)
                on_progress(len(answers), len(examples))
        finally:
            stopping.set()
    spent = report_costs(services, "model", None, None)
    cost = Cost(**{name: getattr(spent, name) for name in Cost.model_fields})
    return answers, Score(model=services.settings.model, fell_back=dict(sorted(fell_back.items())), cost=cost)
