"""Cuts a question into clauses that each ask or suppose one thing."""

import re

from loandesk.reading.sentences import QUESTION, split_sentences
from loandesk.reading.wording import visible

_CLAUSE_END = re.compile(
    r",? (?:and|also|then|plus|but),? (?=(?:what|how|why|which|who|would|will|can|could|do|does|did)\b"
    r"|(?:is|are|was|has) (?:the|it|they|there|he|she|any\w*)\b)"
)
_PER_PERIOD = re.compile(r"\bp\.([am])\b\.?")  # its stops end no sentence
_ASKS_AGAIN = re.compile(r"\W*(?:and |(?:what|how) about|at |over |with )")


def clauses_of(question: str) -> list[str]:
    """In lower case."""
    plain = _PER_PERIOD.sub(r"p\1", " ".join(visible(question).lower().split()))
    parts = (part for sentence in split_sentences(plain, QUESTION) for part in _CLAUSE_END.split(sentence))
    return [part.strip() for part in parts if part.strip()]


def asks_again(clause: str) -> bool:
    """Whether it repeats the last question with other figures, as "and at 10%?" does."""
    return bool(_ASKS_AGAIN.match(clause))


def asks_what_if(clause: str) -> bool:
    return "what if" in clause
