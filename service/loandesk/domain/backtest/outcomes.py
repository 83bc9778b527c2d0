"""What became of the loans: which values of an outcome count as bad, and which as good."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from loandesk.domain.application.protected import protected_trait
from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.values import escape_unstorable

MAX_VALUES = 20
MAX_VALUE_CHARACTERS = 100

Ending = Literal["good", "bad", "left_out"]  # a loan that is left out is in no bad rate

_BAD = re.compile(
    r"charge.?off|charged.?off|chgoff|default|writ(e|ten).?off|foreclos|reposs|bankrupt|\b(npa|bad|loss|lost)\b"
    r"|\b(not|un).?(fully.)?(re)?paid"
)
_GOOD = re.compile(r"paid|\b(p ?i ?f|good|closed|settled|matured)\b")
_NEGATED = re.compile(r"\b(no|non|not|never)\b")
_YES, _NO = ("1", "1.0", "true", "yes", "y"), ("0", "0.0", "false", "no", "n")
_NAMES_AN_OUTCOME = re.compile(r"outcome|result|status|perform")


class OutcomeRule(NamedTuple):
    column: str
    bad: Collection[str]
    good: Collection[str] | None = None  # None for every value that is neither bad nor left out
    left_out: Collection[str] = ()

    def ending_of(self, value: str) -> Ending:
        if means_no_value(value) or value in self.left_out:
            return "left_out"
        if value in self.bad:
            return "bad"
        return "good" if self.good is None or value in self.good else "left_out"


class OutcomeColumn(NamedTuple):
    """One that a person may choose."""

    name: str
    values: tuple[str, ...]  # without the blanks

    def guess(self) -> OutcomeRule:
        """A value that isn't recognised is left out."""
        endings = {value: _guessed(_words(self.name), _words(value)) for value in self.values}
        bad, good = ([value for value in endings if endings[value] == kind] for kind in ("bad", "good"))
        return OutcomeRule(self.name, bad, good)


def can_be_an_outcome(name: str, values: Collection[str], rows: int) -> bool:
    """Its values are few, short and repeated, as names and ids never are. A report keeps them."""
    return 0 < len(values) <= rows // 2 and are_few(values) and not protected_trait(name)


def are_few(values: Collection[str]) -> bool:
    """And each is short text that can be stored."""
    return len(values) <= MAX_VALUES and all(
        value == escape_unstorable(value)[:MAX_VALUE_CHARACTERS] for value in values
    )


def likeliest(columns: Collection[OutcomeColumn]) -> OutcomeColumn | None:
    """Of those with both a bad and a good value. Words are surer than a 1 and a 0."""
    rules = [(column, rule) for column in columns if (rule := column.guess()).bad and rule.good]

    def sureness(found: tuple[OutcomeColumn, OutcomeRule]) -> tuple[bool, bool]:
        column, rule = found
        in_words = any(_words(value) not in _YES + _NO for value in rule.bad)
        return in_words, bool(_NAMES_AN_OUTCOME.search(_words(column.name)))

    return max(rules, key=sureness)[0] if rules else None


def _guessed(column: str, value: str) -> Ending:
    if value in _YES + _NO:
        meaning = _meaning(column)
        if meaning == "left_out" or value in _YES:
            return meaning
        return "good" if meaning == "bad" else "bad"
    return _meaning(value)


def _meaning(words: str) -> Ending:
    """The last part counts, as in `Does not meet the credit policy. Status:Fully Paid`."""
    words = words.rpartition(":")[2]
    if found := _BAD.search(words):
        return "good" if _NEGATED.search(words[: found.start()]) else "bad"
    return "good" if _GOOD.search(words) and not _NEGATED.search(words) else "left_out"


def _words(text: str) -> str:
    return text.lower().replace("_", " ").strip()
