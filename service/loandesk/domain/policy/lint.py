"""Finds what is wrong with a policy that can be read. Only new versions are held to these rules."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.derivation import MIN_SCORE
from loandesk.domain.application.facts import UNBOUNDED, Fact
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.quantities import MAX_SCORE
from loandesk.domain.policy.conditions import Condition, refuse_protected
from loandesk.domain.policy.policy import Tier
from loandesk.domain.yaml_file import Problem

_CURRENCY_OF_SIGN = {"₹": "INR", "€": "EUR", "£": "GBP"}


class WrittenRule(NamedTuple):
    condition: Condition
    line: int


class WrittenTier(NamedTuple):
    tier: Tier
    line: int
    rules: list[WrittenRule]  # its band and its conditions
    complete: bool  # False when one of them couldn't be read


class WrittenLoanType(NamedTuple):
    name: str
    line: int
    tiers: list[WrittenTier]
    rate_without_sign: Decimal | None
    rate_line: int


class _Span(NamedTuple):
    """The values that conditions allow. An end is a number, nudged by 1 or -1 when it is left out."""

    low: tuple[Decimal, int] = (-UNBOUNDED, 0)
    high: tuple[Decimal, int] = (UNBOUNDED, 0)

    def overlap(self, other: "_Span") -> "_Span":
        return _Span(max(self.low, other.low), min(self.high, other.high))

    def excludes(self, other: "_Span") -> bool:
        return self.high < other.low or other.high < self.low


def lint(loan_types: list[WrittenLoanType], currency: str | None) -> Iterator[Problem]:
    seen: dict[str, WrittenLoanType] = {}
    for loan_type in loan_types:
        first = seen.setdefault(loan_type_key(loan_type.name), loan_type)
        if first is not loan_type:
            detail = f"{loan_type.name} is the same loan type as {first.name} on line {first.line}; keep one"
            yield Problem(loan_type.line, detail)
        if (rate := loan_type.rate_without_sign) and rate < 1:
            yield Problem(loan_type.rate_line, _fraction(rate))
        yield from _lint_order(loan_type.tiers)
        for written in loan_type.tiers:
            if written.complete and not written.rules:
                yield Problem(
                    written.line, f"tier {written.tier.name} would pass everyone; give it a condition"
                )
            yield from _contradictions(written.rules)
            for rule in written.rules:
                yield from _lint_rule(rule, currency)


def _lint_rule(rule: WrittenRule, currency: str | None) -> Iterator[Problem]:
    condition, line = rule
    try:
        refuse_protected(condition.fact)
    except ValueError as error:
        yield Problem(line, str(error))
    unit, limit = declaration_of(condition.fact).unit, condition.threshold
    small = 0 < limit <= 1 or (condition.fact == "loan_to_value" and 0 < limit < 2)
    if unit == "percent" and small and "%" not in condition.text:
        yield Problem(line, _fraction(limit))
    if unit == "money" and re.search(r"\.[0-9]{3}$", condition.text):
        yield Problem(line, f"{condition.text} reads as {limit.normalize():f}; group thousands with commas")
    if sign := re.search("[$€£₹]", condition.text):
        named = _CURRENCY_OF_SIGN.get(sign[0])
        if unit not in ("money", "number"):
            yield Problem(line, f"{condition.fact} is not an amount of money; remove the {sign[0]}")
        elif currency and (named != currency if named else currency in _CURRENCY_OF_SIGN.values()):
            yield Problem(line, f"the policy's currency is {currency}, but this amount is in {sign[0]}")
    low, high = (MIN_SCORE, MAX_SCORE) if unit == "points" else (Decimal(0), UNBOUNDED)
    if unit != "number" and condition.outcome(Fact(low, high)) == "not_met":
        possible = f"runs from {low} to {high}" if unit == "points" else "is never negative"
        yield Problem(line, f"nobody can meet {condition.text}: {condition.fact} {possible}", "warning")


def _fraction(number: Decimal) -> str:
    likely = (number * 100).normalize()
    return f"{number:f} looks like a fraction; write {likely:f}%, or {number:f}% if you do mean that"


def _contradictions(rules: list[WrittenRule]) -> Iterator[Problem]:
    for index, (condition, line) in enumerate(rules):
        for earlier in rules[:index]:
            if earlier.condition.fact == condition.fact and _span(earlier.condition).excludes(
                _span(condition)
            ):
                clash = f"{condition.text} contradicts {earlier.condition.text} on line {earlier.line}"
                yield Problem(line, f"{clash}; nobody can meet both, so change or remove one")
                break


def _lint_order(tiers: list[WrittenTier]) -> Iterator[Problem]:
    earlier: list[tuple[WrittenTier, dict[str, _Span]]] = []
    for written in tiers:
        name, spans = written.tier.name, _spans(written)
        if twin := next((other for other, _ in earlier if other.tier.name == name), None):
            yield Problem(written.line, f"the tier on line {twin.line} is also named {name}; rename one")
        for other, other_spans in earlier:
            if problem := _shadowed(written, spans, other, other_spans):
                yield problem
                break
        earlier.append((written, spans))


def _shadowed(
    later: WrittenTier, spans: dict[str, _Span], earlier: WrittenTier, earlier_spans: dict[str, _Span]
) -> Problem | None:
    shared = [(spans[name], span) for name, span in earlier_spans.items() if name in spans]
    impossible = any(span.low > span.high for span in (*spans.values(), *earlier_spans.values()))
    if impossible or not earlier.complete or any(own.excludes(other) for own, other in shared):
        return None
    name, above = later.tier.name, f"{earlier.tier.name} on line {earlier.line}"
    if len(shared) == len(earlier_spans) and all(own.overlap(other) == own for own, other in shared):
        cause = f"whoever meets it has already met {above}"
        return Problem(later.line, f"tier {name} is unreachable: {cause}; put the stricter tier first")
    if (earlier.tier.risk_category, later.tier.risk_category) == ("medium", "low"):
        detail = f"whoever meets both {name} and {above} is medium risk; put the best tier first"
        return Problem(later.line, detail, "warning")
    return None


def _spans(written: WrittenTier) -> dict[str, _Span]:
    spans: dict[str, _Span] = {}
    for condition, _ in written.rules:
        spans[condition.fact] = spans.get(condition.fact, _Span()).overlap(_span(condition))
    return spans


def _span(condition: Condition) -> _Span:
    limit = condition.threshold
    return {
        ">=": _Span(low=(limit, 0)),
        ">": _Span(low=(limit, 1)),
        "<=": _Span(high=(limit, 0)),
        "<": _Span(high=(limit, -1)),
        "==": _Span((limit, 0), (limit, 0)),
    }[condition.operator]
