"""Finds a policy's own words in a question: a fact's name or label, and the values of a choice."""

import re

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.given import choice_key
from loandesk.domain.policy.policy import OUTPUT_PREFIX
from loandesk.reading.wordlists import finder


def spellings(name: str, declared: Declaration) -> str:
    """Its name and its label, as `any_of` takes them. A space, a hyphen and `_` are all alike."""
    bare = name.removeprefix(ATTRIBUTE_PREFIX).removeprefix(OUTPUT_PREFIX)
    words = (re.findall(r"[^\W_]+", each.lower()) for each in (bare, declared.label))
    patterns = dict.fromkeys(r"[\W\x5f]{1,3}".join(each) for each in words if each)
    return " ".join(sorted(patterns, key=len, reverse=True))


def is_named(name: str, declared: Declaration, question: str) -> bool:
    return bool(finder(spellings(name, declared)).search(question.lower()))


def choices_in(declared: Declaration, question: str) -> list[str]:
    text = choice_key(question) if declared.choices else ""
    return [
        choice
        for choice in declared.choices
        if re.search(rf"(?<![^\W_]){re.escape(choice_key(choice))}(?![^\W_])", text)
    ]
