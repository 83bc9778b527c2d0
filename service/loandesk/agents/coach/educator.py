"""Chooses the material. A model chooses from the library's contents, and rules take only a good match."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NotRequired

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task, tool_call
from loandesk.agents.coach.article_files import Article
from loandesk.agents.coach.library import Library
from loandesk.agents.coach.matching import Matcher
from loandesk.agents.coach.web_search import SearchFailed, search_web
from loandesk.agents.quality import LooseProse, ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.logs import log
from loandesk.reading.coach.material import Passage
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.subjects import phrase_of
from loandesk.reading.coach.vetoes import vetoes
from loandesk.reading.coach.web_query import web_query
from loandesk.settings import Settings

NAME = "educator"
MAX_CITED = 2
MAX_TOPICS = 3
MAX_IDS_IN_SCHEMA = 200  # providers refuse a longer list of choices; code checks the ids in any case
_KEYWORDS_SHOWN = 4
_MOST_HINTED = 4
_LONGEST_LINE = 160


class Teaching(ModelAnswer):
    subject: LooseProse = ""  # first: a model chooses better once it has said what is asked
    cited: list[str] | None
    fit: Literal["same subject", "different subject"] = "same subject"


class TeachingOutput(AgentOutput):
    cited: list[Json]  # passages
    subject: NotRequired[str]  # in the model's words, for staff
    topics: NotRequired[list[Json]]  # the nearest, when nothing is cited


def task(run: Run, library: Library, question: Question) -> Task[TeachingOutput]:
    matcher, is_title = Matcher(library, question), bool(library.titled(question.text))
    match, nearest = matcher.good_match(), matcher.nearest()
    tool_calls = [tool_call("search_library", {"match": match and match.id, "nearest": nearest})]
    # Words that have nothing to do with money are not sent to the search server.
    is_searched = not is_title and (match or question.intent != "off_topic")
    pages = {page.id: page for page in _from_web(run.settings, question, tool_calls)} if is_searched else {}

    def citing(names: Sequence[str]) -> TeachingOutput:
        cited = [pages.get(name) or library.passage_for(name, question.text) for name in names[:MAX_CITED]]
        return {"cited": [passage.model_dump() for passage in cited]}

    def by_rules() -> TeachingOutput:
        found = [*([match.id] if match else []), *(name for name in pages if matcher.covers(pages[name]))]
        return citing(found) if found else _offering(library, nearest)

    def by_model(attempt: Attempt) -> TeachingOutput:
        offered = {name: _about(article) for name, article in library.articles.items()}
        offered |= {name: f"{page.title}. {page.text}" for name, page in pages.items()}
        listed = "\n".join(f"{name}: {about}" for name, about in offered.items())
        hinted = "\n".join(f"{name}: {library.articles[name].title}" for name in nearest[:_MOST_HINTED])
        data = delimited(passages=listed, found_by_keywords=hinted, question=question.text)
        teaching = attempt.ask(data, Teaching, schema=_schema(list(offered)))
        names = list(dict.fromkeys(teaching.cited or ()))
        if not offered.keys() >= set(names):
            raise Fault("It cited an id that is not listed.")
        if names and teaching.fit == "same subject":
            return {**citing(names), "subject": teaching.subject}
        related = [] if question.intent == "off_topic" else [*names, *nearest]
        return {**_offering(library, related), "subject": teaching.subject}

    # Someone who sends a title has chosen already.
    return Task(NAME, run.prompts[NAME], by_rules, None if is_title else by_model, tool_calls)


def _about(article: Article) -> str:
    """Its line in the contents, with the first few keywords that add to its title."""
    title = set(phrase_of(article.title))
    others = [keyword for keyword in article.keywords if not title.issuperset(phrase_of(keyword))]
    line = f"{article.title} ({', '.join(others[:_KEYWORDS_SHOWN])})" if others else article.title
    return line[:_LONGEST_LINE]


def _offering(library: Library, names: Sequence[str]) -> TeachingOutput:
    """A title is shown as it is, so it must pass the vetoes."""
    articles = (library.articles[name] for name in dict.fromkeys(names) if name in library.articles)
    neutral = (article for article in articles if not vetoes(article.title, article.passages[:1]))
    return {
        "cited": [],
        "topics": [{"id": each.id, "title": each.title} for each in islice(neutral, MAX_TOPICS)],
    }


def _schema(ids: Sequence[str]) -> Json:
    one = one_of(*ids) if len(ids) <= MAX_IDS_IN_SCHEMA else {"type": "string"}
    return with_field(schema_of(Teaching), "cited", {"type": "array", "items": one, "maxItems": MAX_CITED})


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
