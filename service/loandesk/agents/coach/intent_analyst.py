"""Says what a question is about. The intent shapes the answer; no check relies on it."""

from loandesk.agents.attempts import Attempt, Task
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.conversations.coach import Intent
from loandesk.domain.values import Json
from loandesk.reading.intents import classify_intent
from loandesk.reading.scrubbing import scrub

NAME = "intent_analyst"


class QuestionIntent(ModelAnswer):
    intent: Intent


def task(run: Run, text: str) -> Task:
    def by_model(attempt: Attempt) -> Json:
        return attempt.ask(delimited(question=scrub(text)), QuestionIntent).model_dump()

    return Task(NAME, run.prompts[NAME], lambda: {"intent": classify_intent(text)}, by_model)
