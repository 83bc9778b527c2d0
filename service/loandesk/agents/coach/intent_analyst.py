"""Labels a question. The label adds fixed lines to the answer, and never decides whether it is answered."""

from loandesk.agents.attempts import AgentOutput, Attempt, Task
from loandesk.agents.coach.library import Library
from loandesk.agents.coach.matching import Matcher
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.conversations.coach import Intent
from loandesk.reading.coach.question import Question
from loandesk.reading.intents import classify_intent
from loandesk.reading.scrubbing import scrub

NAME = "intent_analyst"


class QuestionIntent(ModelAnswer):
    intent: Intent


class IntentOutput(AgentOutput):
    intent: Intent


def task(run: Run, library: Library, text: str) -> Task[IntentOutput]:
    scrubbed = scrub(text)
    titled = library.titled(scrubbed)

    def by_rules() -> IntentOutput:
        intent = classify_intent(text)
        if titled or intent == "off_topic":  # the word lists know fewer subjects than the library does
            article = Matcher(library, Question(scrubbed, intent)).good_match()
            intent = (article and article.intent) or intent
        return {"intent": intent}

    def by_model(attempt: Attempt) -> IntentOutput:
        return {"intent": attempt.ask(delimited(question=scrubbed), QuestionIntent).intent}

    return Task(NAME, run.prompts[NAME], by_rules, None if titled else by_model)
