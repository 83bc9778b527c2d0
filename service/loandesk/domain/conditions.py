"""A condition such as `credit_score >= 750`: how it is written, and when a fact meets it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Literal, NamedTuple, cast

from loandesk.domain.applicant import ATTRIBUTE_NAME
from loandesk.domain.facts import ATTRIBUTE_PREFIX, FACT_KINDS, Fact, Unit, kind_of
from loandesk.domain.protected import protected_trait
from loandesk.domain.reasons import ReasonCode

Operator = Literal[">=", ">", "<=", "<", "=="]
Outcome = Literal["met", "not_met", "unknown"]

_RULE = re.compile(r"([\w.]+)\s*(>=|<=|==|>|<|=)\s*(-?[0-9]{1,16}(?:\.[0-9]{1,9})?)\s*(%|[a-z]+)?")
_ALIASES = {"stable_income": "stable_income_years"}
# For each unit of a fact, the units that a condition may be written in, as a multiplier and a divisor.
_WRITTEN_UNITS: Mapping[Unit, Mapping[str, tuple[int, int]]] = {
    "percent": {"%": (1, 1)},
    "years": {"year": (1, 1), "years": (1, 1), "month": (1, 12), "months": (1, 12)},
    "months": {"month": (1, 1), "months": (1, 1), "year": (12, 1), "years": (12, 1)},
    "money": {"lakh": (100_000, 1), "crore": (10_000_000, 1)},
    "times": {"x": (1, 1), "times": (1, 1)},
    "points": {"points": (1, 1)},
    "number": {"%": (1, 1)},
}


class Condition(NamedTuple):
    text: str  # word for word, as the policy has it
    fact: str
    operator: Operator
    threshold: Decimal
    reason: ReasonCode

    def outcome(self, fact: Fact | None) -> Outcome:
        """Met when the whole range satisfies it, not met when none of it does."""
        if fact is None:
            return "unknown"
        limit = self.threshold
        all_below = fact.high < limit or (fact.high_exclusive and fact.high == limit)
        match self.operator:
            case ">=":
                always, never = fact.low >= limit, all_below
            case ">":
                always, never = fact.low > limit, fact.high <= limit
            case "<=":
                always, never = fact.high <= limit, fact.low > limit
            case "<":
                always, never = all_below, fact.low >= limit
            case "==":
                always, never = fact.low == limit == fact.high, all_below or fact.low > limit
        return "met" if always else "not_met" if never else "unknown"


def parse_condition(text: str, reason: ReasonCode | None = None) -> Condition:
    """Raises ValueError, with a suggestion where there is one."""
    found = _RULE.fullmatch(text.strip())
    if not found:
        raise ValueError("write a condition as a fact, a comparison and a number: credit_score >= 750")
    name = fact_name(found[1])
    kind = kind_of(name)
    units = _WRITTEN_UNITS[kind.unit]
    if found[4] and found[4] not in units:
        raise ValueError(f"{name} can't be measured in {found[4]}; use {' or '.join(units)}")
    multiplier, divisor = units.get(found[4], (1, 1))
    operator = cast(Operator, "==" if found[2] == "=" else found[2])
    threshold = Decimal(found[3]) * multiplier / divisor
    return Condition(text.strip(), name, operator, threshold, reason or kind.reason)


def fact_name(written: str) -> str:
    """The field that a policy or reviewer file means. Raises ValueError for an unknown or protected one."""
    name = _ALIASES.get(written, written)
    if trait := protected_trait(name):
        raise ValueError(f"{trait} is a protected trait, and no rule may rest on it")
    is_attribute = name.startswith(ATTRIBUTE_PREFIX) and ATTRIBUTE_NAME.fullmatch(name.partition(".")[2])
    if name in FACT_KINDS or is_attribute:
        return name
    close = get_close_matches(name, FACT_KINDS, n=1)
    hint = f"did you mean {close[0]}?" if close else f"for a fact of your own, write attributes.{name}"
    raise ValueError(f"{name} is not a known fact; {hint}")
