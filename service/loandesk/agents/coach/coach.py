"""Drafts a kind answer with trade-offs and a clarifying question. Only staff ever read the draft as it is."""

from collections.abc import Sequence

from loandesk.agents.attempts import Task, Turn
from loandesk.agents.coach import fixed_wording
from loandesk.agents.coach.compliance import allowed_paragraphs
from loandesk.agents.coach.material import Passage, as_text
from loandesk.agents.coach.question import Question
from loandesk.agents.quality import ModelAnswer, Prose
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json

NAME = "coach"


class CoachDraft(ModelAnswer):
    explanation: Prose
    trade_offs: Prose
    clarifying_question: Prose


def task(run: Run, question: Question, cited: Sequence[Passage], key_point: str) -> Task:
    def by_rules() -> Json:
        return {"draft": _quoting(question, cited)}

    def by_model(turn: Turn) -> Json:
        if not cited:
            return by_rules() | {"source": "rules"}
        data = delimited(material=as_text(cited), key_point=key_point, question=question.text)
        parts = turn.ask(data, CoachDraft)
        return {"draft": "\n\n".join(dict.fromkeys(parts.model_dump().values()))}

    return Task(NAME, run.prompts[NAME], by_rules, by_model)


def _quoting(question: Question, cited: Sequence[Passage]) -> str:
    if not cited:
        return fixed_wording.NO_MATERIAL
    paragraphs = [paragraph for passage in cited[:2] for paragraph in allowed_paragraphs(passage)]
    # A packaged article ends in a question of its own.
    asked = [paragraph for paragraph in paragraphs if paragraph.endswith("?")][:1]
    told = [paragraph for paragraph in paragraphs if not paragraph.endswith("?")]
    return "\n\n".join([_opening(question), *told, *(asked or [fixed_wording.FURTHER_QUESTION])])


def _opening(question: Question) -> str:
    if question.in_difficulty:
        return fixed_wording.SYMPATHY
    return fixed_wording.NO_PICKS if question.intent == "advice_seeking" else fixed_wording.LEAD_IN
