"""Scores the sorting of questions to the coach."""

from collections.abc import Mapping

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.coach import intent_analyst
from loandesk.agents.coach.library import library_for
from loandesk.agents.run import Run
from loandesk.importing.labelled import LabelledQuestion
from loandesk.services import Services
from loandesk.usecases.scoring.running import OnProgress, answer_each
from loandesk.usecases.scoring.scores import Miss, Score


class IntentsScore(Score):
    misses: list[Miss]
    total: int
    right: int


def score_intents(
    services: Services, questions: Mapping[int, LabelledQuestion], on_progress: OnProgress
) -> IntentsScore:
    found, score = answer_each(services, questions, _intent, on_progress)
    misses = [
        Miss(line=line, kind="wrong", expected=asked.intent, found=found[line], text=asked.text)
        for line, asked in questions.items()
        if found[line] != asked.intent
    ]
    return IntentsScore(
        **dict(score), misses=misses, total=len(questions), right=len(questions) - len(misses)
    )


def _intent(run: Run, asked: LabelledQuestion) -> str:
    library = library_for(run.settings.library_dir)
    return attempt_until_passed(run, intent_analyst.task(run, library, asked.text))["intent"]
