"""Conditions that are probably mistyped or contradict each other, and tiers that nobody can reach."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from loandesk.domain.application.ranges import UNBOUNDED, End
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.file.written import WrittenLoanType, WrittenRule, WrittenTier
from loandesk.domain.policy.limits import Limit, looks_like_a_fraction
from loandesk.domain.policy.policy import Condition, LoanPolicy
from loandesk.domain.yaml_file import Problem


class Span(NamedTuple):
    """The values that conditions allow."""

    low: End = (-UNBOUNDED, 0)
    high: End = (UNBOUNDED, 0)

    def overlap(self, other: "Span") -> "Span":
        return Span(max(self.low, other.low), min(self.high, other.high))

    def excludes(self, other: "Span") -> bool:
        return self.high < other.low or other.high < self.low


def lint_tiers(written: WrittenLoanType) -> Iterator[Problem]:
    loan = written.loan
    if (rate := written.rate_without_sign) and rate < 1:
        yield Problem(written.line_of("assumed_rate"), looks_like_a_fraction(rate))
    if loan.assumed_rate is not None and loan.prices_rate:
        detail = "assumed_rate is never used, because the output interest_rate prices the payment"
        yield Problem(written.line_of("assumed_rate"), detail, "warning")
    yield from _lint_order(written.tiers)
    for tier in written.tiers:
        if (
            tier.complete
            and not tier.rules
            and ("loan_types", written.name, "require", 0) not in written.file.lines
        ):
            yield Problem(tier.line, f"tier {tier.tier.name} would pass everyone; give it a condition")
        yield from _contradictions(written.require + tier.rules)
    for condition, line in written.require + [rule for tier in written.tiers for rule in tier.rules]:
        for each in (condition, *condition.parts):
            yield from _lint_condition(each, line, loan)


def _lint_condition(condition: Condition, line: int, loan: LoanPolicy) -> Iterator[Problem]:
    if (limit := condition.limit) is None:
        return
    text, declared, number = condition.text, loan.declaration_of(limit.fact), limit.threshold
    unit = declared.unit
    small = 0 < number <= 1 or (limit.fact.endswith("loan_to_value") and 0 < number < 2)
    if unit == "percent" and small and "%" not in text:
        yield Problem(line, looks_like_a_fraction(number))
    if unit == "money" and re.search(r"\.[0-9]{3}$", text):
        yield Problem(line, f"{text} reads as {number.normalize():f}; group thousands with commas")
    if (sign := re.search("[$€£₹]", text)) and unit not in ("money", "number"):
        yield Problem(line, f"{limit.fact} is not an amount of money; remove the {sign[0]}")


def _contradictions(rules: list[WrittenRule]) -> Iterator[Problem]:
    limits = [(condition.limit, condition.text, line) for condition, line in rules if condition.limit]
    for index, (limit, text, line) in enumerate(limits):
        for earlier, earlier_text, earlier_line in limits[:index]:
            if earlier.fact == limit.fact and _span(earlier).excludes(_span(limit)):
                clash = f"{text} contradicts {earlier_text} on line {earlier_line}"
                yield Problem(line, f"{clash}; nobody can meet both, so change or remove one")
                break


def _lint_order(tiers: list[WrittenTier]) -> Iterator[Problem]:
    earlier: list[tuple[WrittenTier, dict[str, Span]]] = []
    for written in tiers:
        name, spans = written.tier.name, spans_of(rule.condition for rule in written.rules)
        if twin := next((other for other, _ in earlier if other.tier.name == name), None):
            yield Problem(written.line, f"the tier on line {twin.line} is also named {name}; rename one")
        for other, other_spans in earlier:
            if problem := _shadowed(written, spans, other, other_spans):
                yield problem
                break
        earlier.append((written, spans))


def _shadowed(
    later: WrittenTier, spans: dict[str, Span], earlier: WrittenTier, earlier_spans: dict[str, Span]
) -> Problem | None:
    shared = [(spans[name], span) for name, span in earlier_spans.items() if name in spans]
    impossible = any(span.low > span.high for span in (*spans.values(), *earlier_spans.values()))
    if impossible or not earlier.complete or any(own.excludes(other) for own, other in shared):
        return None
    name, above = later.tier.name, f"{earlier.tier.name} on line {earlier.line}"
    within = len(shared) == len(earlier_spans) and all(own.overlap(other) == own for own, other in shared)
    if within and _other_tests(earlier) <= _other_tests(later):
        cause = f"whoever meets it has already met {above}"
        return Problem(later.line, f"tier {name} is unreachable: {cause}; put the stricter tier first")
    if (earlier.tier.risk_category, later.tier.risk_category) == ("medium", "low"):
        detail = f"whoever meets both {name} and {above} is medium risk; put the best tier first"
        return Problem(later.line, detail, "warning")
    return None


def _other_tests(written: WrittenTier) -> set[Expression]:
    return {condition.test for condition, _ in written.rules if not condition.limit}


def spans_of(conditions: Iterable[Condition]) -> dict[str, Span]:
    """What the plain limits among these allow, by fact."""
    spans: dict[str, Span] = {}
    for limit in (condition.limit for condition in conditions if condition.limit):
        spans[limit.fact] = spans.get(limit.fact, Span()).overlap(_span(limit))
    return spans


def _span(bound: Limit) -> Span:
    limit = bound.threshold
    return {
        ">=": Span(low=(limit, 0)),
        ">": Span(low=(limit, 1)),
        "<=": Span(high=(limit, 0)),
        "<": Span(high=(limit, -1)),
        "==": Span((limit, 0), (limit, 0)),
    }[bound.operator]
