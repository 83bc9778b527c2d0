"""What the coach reads and cites, and the words of a question that are worth searching for."""

import re
from collections.abc import Iterable

from loandesk.domain.values import Frozen
from loandesk.reading.wording import spelled_out, visible

MAX_PASSAGE_CHARACTERS = 1200
MAX_TITLE_CHARACTERS = 120
MAX_SEARCH_TERMS = 40


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


FUNCTION_WORDS = word_set(
    """a about after all also am an and another any anyone are as at be because been before being between
    both but by can could did do does each either even every few for from had has have he her here his how i
    if in into is it its just many may me might more most much must my neither no nor not now of on once only
    or other our out over own per she should since so some someone something such than that the their them
    then there these they this those through to too until up us very was we were what when where whether
    which while who whose why will with without would you your"""
)
_FILLER = word_set(
    """actually anything bad basically best better big day difference exactly explain get getting go going
    good got happen happens hello help hi idea know like make mean meaning means need ok okay please pls
    possible put really say says still take taking tell thanks think thing things tips true understand use
    versus vs want way work works worth"""
)
_PLACEHOLDER = re.compile(r"\[[a-z -]{1,12}\]")  # what scrubbing leaves


class Passage(Frozen):
    id: str  # an article's file name without its ending, or a page's address
    title: str
    text: str
    url: str | None = None


def as_text(passages: Iterable[Passage]) -> str:
    return "\n\n".join(f"{passage.title}: {passage.text}" for passage in passages)


def search_terms(question: str) -> list[str]:
    said = spelled_out(visible(_PLACEHOLDER.sub(" ", question))).split()
    terms = (word for word in said if word not in FUNCTION_WORDS and word not in _FILLER and len(word) > 1)
    return list(dict.fromkeys(terms))[:MAX_SEARCH_TERMS]
