"""Finds each fact: in the record, else in the evidence, else by its formula.

Each fact has its own reader, so that a backtest pays only for the facts that its policy names.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS, declaration_of
from loandesk.domain.application.declaration import Formula, Unit
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, NO_EVIDENCE, Fact, Facts, exactly
from loandesk.domain.application.quantities import MAX_SCORE, read_percent, read_score, read_years
from loandesk.domain.values import to_decimal

MIN_SCORE = Decimal(250)
NO_VALUE_RATIO = Decimal(999)

# Takes the application, the policy's assumed rate and the evidence. None means unknown.
FactReader = Callable[[Applicant, Decimal | None, Facts], Fact | None]


def facts_of(
    applicant: Applicant, assumed_rate: Decimal | None = None, evidence: Facts = NO_EVIDENCE
) -> dict[str, Fact]:
    """Every known fact. A ratio that the record gives is used as given."""
    read = ((name, _declared_reader(name)(applicant, assumed_rate, evidence)) for name in FACT_KINDS)
    own = {ATTRIBUTE_PREFIX + name: _number(value) for name, value in (applicant.attributes or {}).items()}
    return {name: fact for name, fact in read if fact} | own


def reader_of(name: str) -> FactReader:
    return _declared_reader(name) if name in FACT_KINDS else _attribute_reader(name)


def rests_on_evidence(name: str, facts: Facts) -> bool:
    """Whether a fact was read from a text, or was worked out from one that was."""
    fact, formula = facts.get(name), declaration_of(name).formula
    if fact and formula and fact.source == "derived":
        return any(rests_on_evidence(each, facts) for each in formula.inputs)
    return fact is not None and fact.is_evidenced


def warnings_of(applicant: Applicant) -> list[str]:
    """Names the fields that hold a code for "no value"."""
    given = ((declared, getattr(applicant, name)) for name, declared in RECORD_FIELDS.items())
    return [
        f"The {declared.label} is a code for no value, or out of range, so it counts as unknown."
        for declared, value in given
        if value is not None and declared.unit in _CONVERTERS and _CONVERTERS[declared.unit](value) is None
    ]


@cache
def _declared_reader(name: str) -> FactReader:
    declared, in_record = FACT_KINDS[name], name in RECORD_FIELDS
    convert = _CONVERTERS.get(declared.unit, _number)
    derive = declared.formula and _formula_reader(declared.formula)

    def read(applicant: Applicant, assumed_rate: Decimal | None, evidence: Facts) -> Fact | None:
        if in_record and (given := getattr(applicant, name)) is not None and (fact := convert(given)):
            return fact
        return evidence.get(name) or (derive(applicant, assumed_rate, evidence) if derive else None)

    return read


def _attribute_reader(name: str) -> FactReader:
    own = name.removeprefix(ATTRIBUTE_PREFIX)

    def read(applicant: Applicant, assumed_rate: Decimal | None, evidence: Facts) -> Fact | None:
        given = (applicant.attributes or {}).get(own)
        return None if given is None else _number(given)

    return read


def _formula_reader(formula: Formula) -> FactReader:
    inputs = [(name, _declared_reader(name)) for name in formula.inputs]

    def derive(applicant: Applicant, assumed_rate: Decimal | None, evidence: Facts) -> Fact | None:
        values = []
        for name, read in inputs:
            fact = read(applicant, assumed_rate, evidence)
            if fact and fact.is_exact:
                values.append(fact.low)
            elif fact is None and name == "interest_rate" and assumed_rate is not None:
                values.append(assumed_rate)
            else:
                return None
        value = formula.compute(*values)
        return None if value is None else exactly(value, "derived")

    return derive


# Scores and tenures take a few hundred values at most, so each is converted once.
@lru_cache(maxsize=1024)
def _score(given: float | str) -> Fact | None:
    fact = read_score(given) if isinstance(given, str) else _number(given)
    return fact if fact and fact.low >= MIN_SCORE and fact.high <= MAX_SCORE else None


@lru_cache(maxsize=1024)
def _years(given: float | str) -> Fact:
    return read_years(given) if isinstance(given, str) else _number(given)


# Ratios come with two decimals, so a large file repeats them too.
@lru_cache(maxsize=8192)
def _percent(given: float | str) -> Fact | None:
    percent = read_percent(given) if isinstance(given, str) else to_decimal(given)
    return exactly(percent) if 0 <= percent < NO_VALUE_RATIO else None


def _number(given: float) -> Fact:
    return exactly(to_decimal(given))


# For the units whose values may be text, or a code for "no value".
_CONVERTERS: Mapping[Unit, Callable[[Any], Fact | None]] = {
    "points": _score,
    "years": _years,
    "percent": _percent,
}
