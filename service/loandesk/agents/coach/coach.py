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


class CoachDraft(ModelAnswer):
    explanation: Prose
    trade_offs: Prose
    clarifying_question: Prose


class DraftOutput(AgentOutput):
    draft: str


def task(run: Run, question: Question, cited: Sequence[Passage], key_point: str) -> Task[DraftOutput]:
    def by_rules() -> DraftOutput:
        return {"draft": _quoting(question, cited)}

    def by_model(attempt: Attempt) -> DraftOutput:
        if not cited:
            return {**by_rules(), "source": "rules"}
        # Shown a request for a pick, a model repeats the name in it, and its draft is vetoed.
        asked = _IN_GENERAL if question.intent == "advice_seeking" else question.text
        data = delimited(material=as_text(cited), key_point=key_point, question=asked)
        parts = attempt.ask(data, CoachDraft)
        return {"draft": "\n\n".join(dict.fromkeys(parts.model_dump().values()))}

    return Task(NAME, run.prompts[NAME], by_rules, by_model)


def _quoting(question: Question, cited: Sequence[Passage]) -> str:
    if not cited:
        return fixed_wording.NO_MATERIAL
    paragraphs = [paragraph for passage in cited[:2] for paragraph in allowed_paragraphs(passage)]
    # A packaged article ends in a question of its own.
    asked = [paragraph for paragraph in paragraphs if paragraph.endswith("?")][:1]
    told = [paragraph for paragraph in paragraphs if not paragraph.endswith("?")]
    opening = fixed_wording.SYMPATHY if question.in_difficulty else fixed_wording.LEAD_IN
    return "\n\n".join([opening, *told, *(asked or [fixed_wording.FURTHER_QUESTION])])
