"""A limit on one fact, such as `credit_score >= 750`.

It is the only kind of rule in a policy of format 1 and in a reviewer's file, and this is how they write it.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import FACT_KINDS, declaration_of
from loandesk.domain.application.declaration import Unit
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact
from loandesk.domain.application.field_types import ATTRIBUTE_NAME, MAX_NUMBER
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.application.ranges import compare
from loandesk.domain.yaml_file import suggestion

Operator = Literal[">=", ">", "<=", "<", "=="]
Outcome = Literal["met", "not_met", "unknown"]
OUTCOMES: Mapping[bool | None, Outcome] = {True: "met", False: "not_met", None: "unknown"}

MAX_CONDITION_CHARACTERS = 200

_RULE = re.compile(
    r"(?P<fact>[\w.][\w. -]*?) ?(?P<operator>[<>=!≥≤≠]{1,2}) ?(?P<sign>[-−]?)(?:(?:[$€£₹]|Rs\.?) ?)?"
    r"(?P<number>\.?[0-9](?:[0-9.,_' ]*[0-9])?) ?(?P<unit>%|[A-Za-z]+)?"
)
_OPERATORS: Mapping[str, Operator] = {
    ">=": ">=", "≥": ">=", ">": ">", "<=": "<=", "≤": "<=", "<": "<", "==": "==", "=": "==",
}  # fmt: skip
# 4500000, 4,500,000, 45,00,000 or 4 500 000, and then any decimals.
_GROUPED = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,_' ][0-9]{2,3})*[,_' ][0-9]{3})(?:\.[0-9]{1,9})?")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}")
ALIASES = {"stable_income": "stable_income_years"}
JARGON = {word: name for name, declared in FACT_KINDS.items() for word in declared.also_called}
# For each unit of a fact, the units that a condition may be written in, as a multiplier and a divisor.
_WRITTEN_UNITS: Mapping[Unit, Mapping[str, tuple[int, int]]] = {
    "percent": {"%": (1, 1)},
    "years": {"year": (1, 1), "years": (1, 1), "month": (1, 12), "months": (1, 12)},
    "months": {"month": (1, 1), "months": (1, 1), "year": (12, 1), "years": (12, 1)},
    "money": {"lakh": (10**5, 1), "lakhs": (10**5, 1), "crore": (10**7, 1), "crores": (10**7, 1)},
    "times": {"x": (1, 1), "times": (1, 1)},
    "points": {"points": (1, 1)},
    "number": {"%": (1, 1)},
}


class Limit(NamedTuple):
    fact: str
    operator: Operator
    threshold: Decimal

    def outcome(self, fact: Fact | None) -> Outcome:
        """Met when the whole range satisfies it, not met when none of it does."""
        return OUTCOMES[None if fact is None else compare(fact.value, self.operator, self.threshold)]


def parse_limit(text: str) -> Limit:
    """Raises ValueError, with a suggestion where there is one."""
    limit = read_limit(text)
    refuse_protected(limit.fact)
    return limit


def read_limit(text: str) -> Limit:
    """Syntax only, so that a stored policy still opens after the list of protected traits has grown."""
    if len(text) > MAX_CONDITION_CHARACTERS:
        raise ValueError(f"a condition may be at most {MAX_CONDITION_CHARACTERS} characters long")
    found = _RULE.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError(_why_unreadable(text.strip()))
    name = _known_fact(found["fact"])
    if found["operator"] not in _OPERATORS:
        raise ValueError(f"{found['operator']} is not a comparison; use >=, >, <=, < or ==")
    units, unit = _WRITTEN_UNITS[declaration_of(name).unit], (found["unit"] or "").lower()
    if unit and unit not in units:
        raise ValueError(f"{name} can't be measured in {unit}; use {', '.join(units)} or no unit")
    multiplier, divisor = units.get(unit, (1, 1))
    threshold = read_digits(found["number"]) * (-multiplier if found["sign"] else multiplier) / divisor
    return Limit(name, _OPERATORS[found["operator"]], threshold)


def looks_like_a_fraction(number: Decimal) -> str:
    likely = (number * 100).normalize()
    return f"{number:f} looks like a fraction; write {likely:f}%, or {number:f}% if you do mean that"


def fact_name(written: str) -> str:
    """The field that a policy or reviewer file means. Raises ValueError for an unknown or protected one."""
    refuse_protected(written)
    return _known_fact(written)


def refuse_protected(name: str) -> None:
    if trait := protected_trait(name):
        raise ValueError(f"{trait} is a protected trait, and no rule may rest on it")


def _known_fact(written: str) -> str:
    name = ALIASES.get(written, written)
    is_attribute = name.startswith(ATTRIBUTE_PREFIX) and ATTRIBUTE_NAME.fullmatch(name.partition(".")[2])
    if name in FACT_KINDS or is_attribute:
        return name
    refuse_protected(name)
    if name in Applicant.model_fields:
        raise ValueError(f"{name} is not a number, and a condition can compare only numbers")
    hint = suggestion(JARGON.get(name.lower(), name), FACT_KINDS)
    if "." in name or not hint:
        own = re.sub(r"\W", "_", name.rpartition(".")[2])
        hint = f"for a fact of your own, write attributes.{own}"
    raise ValueError(f"{name} is not a known fact; {hint}")


def read_digits(written: str) -> Decimal:
    if _DECIMAL_COMMA.fullmatch(written):
        written = written.replace(",", ".")
    if not _GROUPED.fullmatch(written):
        raise ValueError(f"{written} is not a clear number; write it as 1500000, 1,500,000 or 36.5")
    number = Decimal(re.sub("[,_' ]", "", written))
    if number > MAX_NUMBER:
        raise ValueError(f"{written} is more than the largest number allowed, {MAX_NUMBER:,}")
    return number


def _why_unreadable(text: str) -> str:
    if text[:1].isdigit() and not re.search("[<>=≥≤]", text):
        return f"{text} is not a condition; inside [ ], put a condition with commas in quotes"
    if trait := protected_trait(re.split("[<>=!≥≤]", text)[0]):
        return f"{trait} is a protected trait, and no rule may rest on it"
    if re.search(r"\b(and|or|between)\b", text, re.IGNORECASE) or len(re.findall("[<>≥≤]", text)) > 1:
        return "write one comparison a line; `and` and `or` need a policy of `format: 2`"
    return "write a condition as a fact, a comparison and a number: credit_score >= 750"
