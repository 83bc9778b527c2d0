"""Says what a question is about. The intent shapes the answer; no check relies on it."""

from loandesk.agents.attempts import AgentOutput, Attempt, Task
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.conversations.coach import Intent
from loandesk.reading.intents import classify_intent
from loandesk.reading.scrubbing import scrub

NAME = "intent_analyst"


class QuestionIntent(ModelAnswer):
    intent: Intent


class IntentOutput(AgentOutput):
    intent: Intent


def task(run: Run, text: str) -> Task[IntentOutput]:
    def by_model(attempt: Attempt) -> IntentOutput:
        return {"intent": attempt.ask(delimited(question=scrub(text)), QuestionIntent).intent}

    return Task(NAME, run.prompts[NAME], lambda: {"intent": classify_intent(text)}, by_model)
