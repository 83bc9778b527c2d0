"""The words of a question that may be sent to a search server."""

from loandesk.reading.coach.material import search_terms
from loandesk.reading.coach.vocabulary import is_abbreviation, is_ordinary
from loandesk.reading.scrubbing import scrub

_MAX_TERMS = 10


def web_query(question: str) -> str:
    """Only ordinary words leave the service: no figures, and nothing that the vocabulary doesn't know."""
    terms = search_terms(scrub(question))
    return " ".join(
        [term for term in terms if is_ordinary(term) or is_abbreviation(term.upper())][:_MAX_TERMS]
    )
