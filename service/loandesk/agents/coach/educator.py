"""Finds neutral material and cites it. Code searches; the model only chooses among what was found."""

from collections.abc import Sequence

from pydantic import Field

from loandesk.agents.attempts import Fault, Task, Turn, tool_call
from loandesk.agents.coach.compliance import vetoes
from loandesk.agents.coach.library import library_for
from loandesk.agents.coach.material import Passage
from loandesk.agents.coach.question import Question
from loandesk.agents.coach.web_search import SearchFailed, search_web, web_query
from loandesk.agents.quality import ModelAnswer, Prose, check_figures
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json
from loandesk.domain.wording import sentences
from loandesk.llm.structured import schema_of, with_field
from loandesk.logs import log
from loandesk.settings import Settings

NAME = "educator"
_ON_DIFFICULTY = "debt-help"
_BY_INTENT = {
    "debt": "loan-costs",
    "savings_retirement": "saving-for-goals",
    "spending": "budgeting",
    "advice_seeking": "finding-advice",
}


class Teaching(ModelAnswer):
    cited: list[int] = Field(min_length=1)
    key_points: Prose


def task(run: Run, question: Question) -> Task:
    tool_calls: list[Json] = []
    articles = [] if question.is_off_topic else _from_library(run.settings, question, tool_calls)
    pages = [] if question.is_off_topic else _from_web(run.settings, question, tool_calls)
    found = dict(enumerate([*articles, *pages], 1))

    def by_rules() -> Json:
        cited = [*articles[:1], *pages][:2]
        return _output(cited, " ".join(sentences(passage.text)[0] for passage in cited))

    def by_model(turn: Turn) -> Json:
        if not found:
            return by_rules() | {"source": "rules"}
        listed = "\n".join(f"[{number}] {passage.title}: {passage.text}" for number, passage in found.items())
        data = delimited(passages=listed, question=question.text)
        numbers = {"type": "array", "items": {"type": "integer", "enum": list(found)}, "minItems": 1}
        schema = with_field(schema_of(Teaching), "cited", numbers | {"maxItems": 2})
        teaching = turn.ask(data, Teaching, schema=schema)
        if not found.keys() >= set(teaching.cited):
            raise Fault(f"Cite only passages 1 to {len(found)}.")
        check_figures([teaching.key_points], data)
        return _output([found[number] for number in dict.fromkeys(teaching.cited)], teaching.key_points)

    return Task(NAME, run.prompts[NAME], by_rules, by_model, tool_calls)


def _output(cited: Sequence[Passage], key_points: str) -> Json:
    return {"key_points": key_points, "cited": [passage.model_dump() for passage in cited]}


def _from_library(settings: Settings, question: Question, tool_calls: list[Json]) -> list[Passage]:
    library = library_for(settings.library_dir)
    found = library.search(question.text)
    if question.in_difficulty:
        found = [library.opening_of(_ON_DIFFICULTY), *(each for each in found if each.id != _ON_DIFFICULTY)]
    if not found and question.intent in _BY_INTENT:
        found = [library.opening_of(_BY_INTENT[question.intent])]
    tool_calls.append(tool_call("search_library", [passage.id for passage in found]))
    return found


def _from_web(settings: Settings, question: Question, tool_calls: list[Json]) -> list[Passage]:
    if not settings.search_url:
        return []
    query = web_query(question.text)
    try:
        found = search_web(settings.search_url, settings.search_domains, query)
    except SearchFailed as error:
        log.warning("search_failed", why=str(error))
        tool_calls.append(tool_call("search_web", {"error": str(error)}, query=query))
        return []
    # The applicant reads a source's title, and a page that gives advice is not neutral material.
    neutral = [page for page in found if not vetoes(f"{page.title}\n{page.text}", [page])]
    result = {"used": [page.id for page in neutral], "not_neutral": len(found) - len(neutral)}
    tool_calls.append(tool_call("search_web", result, query=query))
    return neutral
