"""Scores an agent on labelled examples, through the same job record, gateway and checks as in service."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from loandesk.agents.attempts import AgentOutput, Output, Task, attempt_until_passed
from loandesk.agents.coach import intent_analyst
from loandesk.agents.review import case_intake
from loandesk.agents.review.case import Case
from loandesk.agents.run import Run
from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.costs import Cost
from loandesk.domain.ids import new_id
from loandesk.domain.jobs import JobInput
from loandesk.domain.values import Frozen, Json
from loandesk.importing.labelled import Example, LabelledNote, LabelledQuestion
from loandesk.jobs.adding import NewJob, add_jobs
from loandesk.jobs.claimed_job import ClaimedJob
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.kinds import KINDS
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.usecases.costs import report_costs

TOLERANCE_YEARS = 0.05
_AT_A_TIME = 4
_SCORER = Caller("eval", "eval", "admin")


class Miss(Frozen):
    line: int
    kind: Literal["missed", "wrong", "invented"]
    expected: float | str | None
    found: float | str | None
    text: str


class Score(Frozen):
    model: str | None
    fell_back: dict[str, int]  # examples that the rules had to answer, by reason
    cost: Cost
    misses: list[Miss]


class NotesScore(Score):
    stated: int
    right: int
    unstated: int
    invented: int
    wrong: int
    quoted_by_model: int


class IntentsScore(Score):
    total: int
    right: int


def score_notes(
    services: Services, notes: Mapping[int, LabelledNote], on_progress: Callable[[], None]
) -> NotesScore:
    policy = services.policy(1)

    def task(run: Run, note: LabelledNote) -> Task[case_intake.CaseIntakeOutput]:
        applicant = Applicant(loan_type="personal", requested_amount=10_000, notes=note.text)
        return case_intake.task(run, Case(applicant, policy), {})

    outputs, misses = _outputs(services, notes, task, on_progress), []
    for line, note in notes.items():
        expected, found = (
            note.stable_income_years,
            (outputs[line]["stable_income_from_notes"] or {}).get("low"),
        )
        if kind := _kind_of_miss(expected, found):
            misses.append(Miss(line=line, kind=kind, expected=expected, found=found, text=note.text))
    kinds = [miss.kind for miss in misses]
    stated = sum(note.stable_income_years is not None for note in notes.values())
    return NotesScore(
        **_common(services, outputs, misses),
        stated=stated,
        right=stated - kinds.count("missed") - kinds.count("wrong"),
        unstated=len(notes) - stated,
        invented=kinds.count("invented"),
        wrong=kinds.count("wrong"),
        quoted_by_model=sum(bool(output.get("reading", {}).get("stated")) for output in outputs.values()),
    )


def score_intents(
    services: Services, questions: Mapping[int, LabelledQuestion], on_progress: Callable[[], None]
) -> IntentsScore:
    outputs = _outputs(
        services, questions, lambda run, asked: intent_analyst.task(run, asked.text), on_progress
    )
    misses = [
        Miss(line=line, kind="wrong", expected=asked.intent, found=outputs[line]["intent"], text=asked.text)
        for line, asked in questions.items()
        if outputs[line]["intent"] != asked.intent
    ]
    total = len(questions)
    return IntentsScore(**_common(services, outputs, misses), total=total, right=total - len(misses))


def _kind_of_miss(
    expected: float | None, found: float | None
) -> Literal["missed", "wrong", "invented"] | None:
    if expected is None:
        return None if found is None else "invented"
    if found is None:
        return "missed"
    return "wrong" if abs(found - expected) > TOLERANCE_YEARS + 1e-9 else None


def _outputs(
    services: Services,
    examples: Mapping[int, Example],
    task: Callable[[Run, Example], Task[Output]],
    on_progress: Callable[[], None],
) -> dict[int, Output]:
    """`services` must be throwaway: each example leaves a job that never ends."""
    prompts, stopping = services.prompts_in_force(), threading.Event()

    def answer(example: Example) -> Output:
        job = NewJob[JobInput](new_id(), {})
        with services.db.write() as conn:  # it records no event, so the job is neither counted nor published
            add_jobs(Transaction(services, conn), _SCORER, KINDS["question"], [job])
        claimed = ClaimedJob.claim(services, job.id, stopping)
        assert claimed is not None
        run = JobRun[JobInput](claimed, prompts)
        output = attempt_until_passed(run, task(run, example))
        on_progress()
        return output

    with ThreadPoolExecutor(_AT_A_TIME) as pool:
        try:
            return dict(zip(examples, pool.map(answer, examples.values()), strict=True))
        finally:
            stopping.set()


def _common(services: Services, outputs: Mapping[int, AgentOutput], misses: list[Miss]) -> Json:
    reasons = [output["fallback"] for output in outputs.values() if "fallback" in output]
    spent = report_costs(services, "model", None, None)
    return {
        "model": services.settings.model,
        "fell_back": {reason: reasons.count(reason) for reason in sorted(set(reasons))},
        "cost": Cost(**{name: getattr(spent, name) for name in Cost.model_fields}),
        "misses": misses,
    }
