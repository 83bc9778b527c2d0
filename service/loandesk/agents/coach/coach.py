"""Drafts a kind answer with trade-offs and a clarifying question. Only staff ever read the draft as it is."""

from collections.abc import Sequence

from loandesk.agents.attempts import AgentOutput, Attempt, Task
from loandesk.agents.coach import fixed_wording
from loandesk.agents.quality import ModelAnswer, Prose
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.reading.coach.material import Passage, as_text
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.vetoes import allowed_paragraphs

NAME = "coach"
_IN_GENERAL = "What do people weigh up when they choose, according to the material?"
_ON_DIFFICULTY = "debt-help"


class CoachDraft(ModelAnswer):
    explanation: Prose
    trade_offs: Prose
    clarifying_question: Prose


class DraftOutput(AgentOutput):
    draft: str


def task(
    run: Run, question: Question, cited: Sequence[Passage], plain: str, drafts: bool
) -> Task[DraftOutput]:
    """`plain` is the answer in words that no model wrote. A model writes another only if `drafts`."""

    def by_model(attempt: Attempt) -> DraftOutput:
        # Shown a request for a pick, a model repeats the name in it, and its draft is vetoed.
        asked = _IN_GENERAL if question.intent == "advice_seeking" else question.text
        parts = attempt.ask(delimited(material=as_text(cited), question=asked), CoachDraft)
        return {"draft": "\n\n".join(dict.fromkeys(parts.model_dump().values()))}

    return Task(NAME, run.prompts[NAME], lambda: {"draft": plain}, by_model if drafts else None)


def quotation(question: Question, cited: Sequence[Passage]) -> str:
    paragraphs = [paragraph for passage in cited for paragraph in allowed_paragraphs(passage)]
    # A packaged article ends in a question of its own.
    asked = [paragraph for paragraph in paragraphs if paragraph.endswith("?")][:1]
    told = [paragraph for paragraph in paragraphs if not paragraph.endswith("?")]
    is_hard = question.in_difficulty and cited[0].id == _ON_DIFFICULTY
    opening = fixed_wording.SYMPATHY if is_hard else fixed_wording.LEAD_IN
    return "\n\n".join([opening, *told, *(asked or [fixed_wording.FURTHER_QUESTION])])
