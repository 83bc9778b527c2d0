"""Finds each fact: in the record, else in the evidence, else by its formula.

A fact is worked out when a rule first asks for it, so a backtest pays only for those that its policy names.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from operator import attrgetter

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.borrowers import ScoreRule, is_shared, shared_value
from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS, declaration_of
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.declaration import Declaration, Formula
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact, Facts, Value
from loandesk.domain.application.field_types import AttributeValue
from loandesk.domain.application.given import day_number, field_converter, own_converter
from loandesk.domain.application.ranges import UNBOUNDED, ZERO, Quantity, Range
from loandesk.domain.values import to_decimal

# The rate at which the payment is worked out. Unlike `interest_rate`, it may be the policy's assumed one.
RATE_IN_FORCE = "rate in force"


class Values(dict[str, Value]):
    """One application's values by name. Each is worked out once, when it is first asked for."""

    __slots__ = ("applicant", "circumstances", "evidence", "readers")

    def __init__(
        self, readers: "Readers", applicant: Applicant, evidence: Facts, circumstances: Circumstances
    ) -> None:
        self.readers = readers
        self.applicant = applicant
        self.evidence = evidence
        self.circumstances = circumstances

    def __missing__(self, name: str) -> Value:
        value = self[name] = self.readers[name](self)
        return value


Reader = Callable[[Values], Value]
Readers = Mapping[str, Reader]


def built_in_readers(rule: ScoreRule, assumed_rate: Decimal | None, priced_rate: Reader | None) -> Readers:
    """`priced_rate` gives the policy's own rate, for an application that has none."""
    readers: dict[str, Reader] = {}
    for name in (*RECORD_FIELDS, *FACT_KINDS):
        formula = declaration_of(name).formula
        derive = priced_rate if name == "interest_rate" else formula and _formula_reader(formula)
        if name in RECORD_FIELDS:
            readers[name] = _field_reader(name, rule, derive)
        elif derive:
            readers[name] = derive

    def rate_in_force(values: Values) -> Value:
        rate = values["interest_rate"]
        return assumed_rate if rate is None and not priced_rate else rate

    return readers | {
        RATE_IN_FORCE: rate_in_force,
        "application_date": _application_date,
        "borrowers": lambda values: Decimal(1 + len(values.applicant.co_borrowers or ())),
        "customer_exposure": _customer_exposure,
    }


def own_reader(name: str, declared: Declaration) -> Reader:
    """For one of the lender's facts, or an attribute that the policy doesn't declare."""
    convert = own_converter(name, declared)

    def read(values: Values) -> Value:
        given = own_given(values.applicant, name)
        return None if given is None else convert(given)

    return read


def own_given(applicant: Applicant, name: str) -> AttributeValue | None:
    """A policy may declare a built-in text field, such as `purpose`, as a choice."""
    given = applicant.attributes.get(name.removeprefix(ATTRIBUTE_PREFIX)) if applicant.attributes else None
    if given is None and name in RECORD_FIELDS and RECORD_FIELDS[name].unit == "text":
        text: str | None = getattr(applicant, name)
        return text
    return given


def built_in_fact(values: Values, name: str, rule: ScoreRule) -> Fact | None:
    value, applicant = values[name], values.applicant
    if not isinstance(value, Quantity):
        return None
    if is_shared(applicant, name, rule):
        return Fact.of(value, "derived")
    given = getattr(applicant, name) if name in RECORD_FIELDS else None
    if given is not None and field_converter(RECORD_FIELDS[name].unit)(given) is not None:
        return Fact.of(value)
    return values.evidence.get(name) or Fact.of(value, "derived")


def _field_reader(name: str, rule: ScoreRule, derive: Reader | None) -> Reader:
    given_in, convert = attrgetter(name), field_converter(RECORD_FIELDS[name].unit)

    def read(values: Values) -> Value:
        applicant = values.applicant
        if applicant.co_borrowers and is_shared(applicant, name, rule):
            return shared_value(applicant, name, rule)
        if (given := given_in(applicant)) is not None and (value := convert(given)) is not None:
            return value
        if name in values.evidence:
            return values.evidence[name].value
        return derive(values) if derive else None

    return read


def _formula_reader(formula: Formula) -> Reader:
    inputs = [(RATE_IN_FORCE if name == "interest_rate" else name) for name in formula.inputs]

    def derive(values: Values) -> Value:
        known = []
        for name in inputs:
            if (value := values[name]) is None and name not in formula.optional:
                return None
            known.append(ZERO if value is None else value)
        return formula.compute(*known)

    return derive


def _application_date(values: Values) -> Value:
    if given := values.applicant.application_date:
        return day_number(given)
    stored = values.circumstances.first_stored
    return Decimal(stored.toordinal()) if stored else None


def _customer_exposure(values: Values) -> Value:
    amount, others = to_decimal(values.applicant.requested_amount), values.circumstances.other_loans
    if others is not None:
        return amount + to_decimal(others)
    return Range(amount, UNBOUNDED) if values.applicant.customer_id else amount
