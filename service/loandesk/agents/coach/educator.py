"""Finds neutral material and cites it. Code searches; the model only chooses among what was found."""

from collections.abc import Sequence

from pydantic import Field

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task, tool_call
from loandesk.agents.coach.library import Library, library_for
from loandesk.agents.coach.web_search import SearchFailed, search_web
from loandesk.agents.quality import ModelAnswer, Prose, check_figures
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.logs import log
from loandesk.reading.coach.material import Passage, as_text
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.vetoes import vetoes
from loandesk.reading.coach.web_query import web_query
from loandesk.reading.sentences import sentences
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
    cited: list[str] = Field(min_length=1)
    key_point: Prose


class TeachingOutput(AgentOutput):
    key_point: str
    cited: list[Json]  # passages


def task(run: Run, question: Question) -> Task[TeachingOutput]:
    tool_calls: list[Json] = []
    library = library_for(run.settings.library_dir)
    # The library has subjects that no intent names, such as scams.
    is_covered = not question.is_off_topic or library.is_about(question.text)
    articles = _from_library(library, question, tool_calls) if is_covered else []
    pages = _from_web(run.settings, question, tool_calls) if is_covered else []
    found = {passage.id: passage for passage in (*articles, *pages)}

    def by_rules() -> TeachingOutput:
        cited = [*articles[:1], *pages][:2]
        return _output(cited, " ".join(sentences(as_text(cited))[:1]))

    def by_model(attempt: Attempt) -> TeachingOutput:
        if not found:
            return {**by_rules(), "source": "rules"}
        listed = "\n\n".join(f"id: {passage.id}\n{passage.text}" for passage in found.values())
        data = delimited(passages=listed, question=question.text)
        ids = {"type": "array", "items": one_of(*found), "minItems": 1, "maxItems": 2}
        schema = with_field(schema_of(Teaching), "cited", ids)
        teaching = attempt.ask(data, Teaching, schema=schema)
        if not found.keys() >= set(teaching.cited):
            raise Fault("It cited a passage that was not given.")
        check_figures([teaching.key_point], data)
        return _output([found[name] for name in dict.fromkeys(teaching.cited)][:2], teaching.key_point)

    return Task(NAME, run.prompts[NAME], by_rules, by_model, tool_calls)


def _output(cited: Sequence[Passage], key_point: str) -> TeachingOutput:
    return {"key_point": key_point, "cited": [passage.model_dump() for passage in cited]}


def _from_library(library: Library, question: Question, tool_calls: list[Json]) -> list[Passage]:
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
