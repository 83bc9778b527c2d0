"""A result's facts and outputs in words, with the labels and units of the policy that judged it."""

from decimal import Decimal
from typing import NamedTuple

from loandesk.console.filters import money
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.borrowers import is_shared
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.describing import describe_as, in_unit
from loandesk.domain.application.facts import Fact
from loandesk.domain.policy.evaluator import Reported
from loandesk.domain.policy.policy import OUTPUT_PREFIX, LoanPolicy
from loandesk.domain.review.result import Result
from loandesk.domain.values import to_decimal

_SHORT = 4  # decimal places; a rate of 6.125% must not read as 6.12%
_ALL_PLACES = 20
_ORIGINS = {
    "notes": "from notes",
    "document": "from a document",
    "confirmed": "from notes, confirmed",
    "derived": "derived",
}


class FactLine(NamedTuple):
    label: str
    value: str
    origin: str | None = None  # in words, unless the record simply gives it
    quote: str | None = None


def facts_of(result: Result, loan: LoanPolicy, snapshot: Applicant) -> dict[str, FactLine]:
    """None is rounded onto a limit: 29.998% would then seem to fail `< 30%`."""
    traced = {shown.name: shown.value for check in result.checks for shown in check.values}
    traced |= {shown.name: shown.value for table in result.tables for shown in table.inputs}
    limits = [each.limit for each in loan.conditions_and_parts() if each.limit]
    tables, lines = {match.table for match in result.tables}, {}
    for name, known in result.facts.items():
        fact, declared = known.fact(), loan.declaration_of(name)
        if _reads_well_in_full(fact, declared, is_set=name == "interest_rate" or name in tables):
            value = _in_full(fact.low, declared)
        else:
            thresholds = [limit.threshold for limit in limits if limit.fact == name]
            value = traced.get(name) or describe_as(declared, fact.value, thresholds)
        origin = _origin(name, fact, loan, snapshot)
        if fact.source == "confirmed" and is_from_a_document(name, result):
            origin = "from a document, confirmed"
        lines[name] = FactLine(declared.label, value, origin, fact.quote)
    return lines


def is_from_a_document(name: str, result: Result) -> bool:
    confirmed = (each.fact for each in result.confirmations if each.origin == "documents")
    return result.facts[name].source == "document" or name in confirmed


def stated_line(name: str, fact: Fact, loan: LoanPolicy, currency: str | None) -> FactLine:
    """A fact that a text states, with its currency, since no record beside it gives one."""
    declared = loan.declaration_of(name)
    limits = [each.limit for each in loan.conditions_and_parts() if each.limit]
    value = describe_as(declared, fact.value, [limit.threshold for limit in limits if limit.fact == name])
    if declared.unit == "money" and fact.is_exact:
        value = money(fact.low, currency)
    elif declared.unit == "money" and currency:
        value = f"{value} ({currency})"
    return FactLine(declared.label, value, _ORIGINS.get(fact.source), fact.quote)


def to_verify_of(result: Result, loan: LoanPolicy, currency: str | None) -> list[FactLine]:
    """Those from the notes or a document that are in use, and that nobody has confirmed."""
    return [stated_line(name, result.facts[name].fact(), loan, currency) for name in result.to_verify]


def derived_of(result: Result, facts: dict[str, FactLine]) -> list[FactLine]:
    """The tables and a priced rate have places of their own, and a single borrower goes without saying."""
    elsewhere = {match.table for match in result.tables} | (result.outputs.keys() & {"interest_rate"})
    return [
        facts[name]
        for name, known in result.facts.items()
        if known.source == "derived" and name not in elsewhere and (name, known.high) != ("borrowers", 1)
    ]


def outputs_of(result: Result, loan: LoanPolicy, currency: str | None) -> list[FactLine]:
    def line(declared: Declaration, value: Reported) -> FactLine:
        if value is None or isinstance(value, bool | str):
            return FactLine(declared.title, describe_as(declared, value))
        in_words = (
            money(value, currency) if declared.unit == "money" else _in_full(to_decimal(value), declared)
        )
        return FactLine(declared.title, in_words)

    # In the policy's order, which a stored result doesn't keep.
    names = [name for name in loan.outputs if name.removeprefix(OUTPUT_PREFIX) in result.outputs]
    return [
        line(loan.declaration_of(name), result.outputs[name.removeprefix(OUTPUT_PREFIX)]) for name in names
    ]


def _reads_well_in_full(fact: Fact, declared: Declaration, is_set: bool) -> bool:
    """`is_set` by the policy, as a rate is, and not the result of a division."""
    is_short = is_set and len(f"{fact.low:f}".partition(".")[2]) <= _SHORT
    return fact.is_exact and (is_short or (fact.source == "record" and declared.unit != "years"))


def _in_full(value: Decimal, declared: Declaration) -> str:
    if declared.is_share:
        return in_unit("percent", value * 100, _ALL_PLACES)
    return in_unit(declared.unit, value, _ALL_PLACES)


def _origin(name: str, fact: Fact, loan: LoanPolicy, snapshot: Applicant) -> str | None:
    if name not in loan.declarations and is_shared(snapshot, name, loan.score_rule):
        return f"{loan.score_rule if name == 'credit_score' else 'total'} of the borrowers"
    return _ORIGINS.get(fact.source)
