"""The keys that a policy's file may have, in each format. Every value is still text here."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from loandesk.domain.application.borrowers import ScoreRule
from loandesk.domain.application.quantities import read_percent
from loandesk.domain.policy.policy import Approval, VerifiableFact
from loandesk.domain.values import Frozen

MAX_TIERS = 50
MAX_CONDITIONS = 50
MAX_NAMES = 200  # of each: facts, reasons, formulas, tables, outputs, stipulations and tests
MAX_CHOICES = 300
MAX_TABLE_INPUTS = 8
MAX_TABLE_ROWS = 1000  # where a row of a grid counts once for each column

FactType = Literal["number", "money", "percent", "years", "months", "choice", "yes_no", "date"]


def read_rate(text: str) -> Decimal:
    rate = read_percent(text.replace(",", "."))
    if not 0 <= rate <= 100:
        raise ValueError("must be between 0% and 100%")
    return rate


def _readable_rate(text: str) -> str:
    read_rate(text)
    return text


def _currency(code: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", code):
        raise ValueError("must be a three-letter ISO 4217 code, such as USD")
    return code.upper()


def _category(written: object) -> object:
    category = written.strip().lower() if isinstance(written, str) else written
    if category == "high":
        raise ValueError("must be low or medium; an application that meets no tier is high")
    return category


def _or_just(key: str) -> BeforeValidator:
    """Lets a section be written as the text of its one needed key."""
    return BeforeValidator(lambda item: {key: item} if isinstance(item, str) else item)


_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
_Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class _Rule1(Frozen):
    rule: str
    reason: str | None = None


class _Tier1(Frozen):
    name: _Name
    risk_category: Annotated[Literal["low", "medium"], BeforeValidator(_category)]
    applies_when: list[Annotated[_Rule1, _or_just("rule")]] | None = Field(None, max_length=MAX_CONDITIONS)
    conditions: list[Annotated[_Rule1, _or_just("rule")]] = Field(max_length=MAX_CONDITIONS)
    next_step: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] | None = None


class _LoanType1(Frozen):
    assumed_rate: Annotated[str, AfterValidator(_readable_rate)] | None = None
    tiers: list[_Tier1] = Field(min_length=1, max_length=MAX_TIERS)


class _Approval(Frozen):
    require_panel: bool = Approval.require_panel
    allow_degraded: bool = Approval.allow_degraded
    allow_facts_from_notes: bool = Approval.allow_facts_from_notes
    hold_on_findings: bool = Approval.hold_on_findings
    trust_model_facts: bool = Approval.trust_model_facts
    require_verified: tuple[VerifiableFact, ...] = Field(Approval.require_verified, max_length=4)


class _Heading(Frozen):
    format: str
    name: _Name
    currency: Annotated[str, AfterValidator(_currency)] | None = None
    approval: _Approval | None = None


class Format1(_Heading):
    """A part of format 2, so it is read into that shape once it has passed as this one."""

    loan_types: dict[_Name, _LoanType1] = Field(min_length=1)


class RuleShape(Frozen):
    rule: str | None = None
    at_least: int | None = Field(None, ge=1)
    of: "Rules | None" = None
    reason: str | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.rule is None) == (self.at_least is None) or (self.at_least is None) != (self.of is None):
            raise ValueError("must have either `rule`, or `at_least` and `of`")
        if self.at_least and self.at_least > len(self.of or ()):
            raise ValueError(f"wants at least {self.at_least} of only {len(self.of or ())}")
        return self


Rules = Annotated[list[Annotated[RuleShape, _or_just("rule")]], Field(max_length=MAX_CONDITIONS)]


class TierShape(_Tier1):
    applies_when: Rules | None = None  # type: ignore[assignment]
    conditions: Rules  # type: ignore[assignment]


class FactShape(Frozen):
    type: FactType
    label: _Name | None = None
    values: list[_Name] | None = Field(None, min_length=1, max_length=MAX_CHOICES)
    reason: str | None = None
    may_change: bool = False

    @model_validator(mode="after")
    def _has_values_if_a_choice(self) -> Self:
        if (self.type == "choice") != (self.values is not None):
            raise ValueError("must have `values` if, and only if, its type is choice")
        if self.may_change and self.type in ("choice", "yes_no", "date"):
            raise ValueError("must be a number of some kind to have `may_change`")
        return self


class FormulaShape(Frozen):
    formula: str
    type: FactType | None = None
    label: _Name | None = None
    reason: str | None = None


class TableShape(Frozen):
    label: _Name | None = None
    reason: str | None = None
    inputs: list[str] = Field(min_length=1, max_length=MAX_TABLE_INPUTS)
    columns: list[Any] | None = Field(None, min_length=1, max_length=MAX_TABLE_ROWS)
    rows: list[list[Any]] = Field(min_length=1, max_length=MAX_TABLE_ROWS)


class StipulationShape(Frozen):
    text: _Prose
    when: str | None = None
    id: Annotated[str, StringConstraints(pattern="^[A-Za-z0-9_-]{1,64}$")] | None = None


class TestShape(Frozen):
    name: _Name
    applicant: dict[str, Any]
    expect: dict[str, Any] = Field(min_length=1)


_Formulas = Annotated[dict[str, Annotated[FormulaShape, _or_just("formula")]], Field(max_length=MAX_NAMES)]
_Tables = Annotated[dict[str, TableShape], Field(max_length=MAX_NAMES)]


class LoanTypeShape(_LoanType1):
    credit_score: ScoreRule = "lowest"
    require: Rules | None = None
    tiers: list[TierShape] = Field(min_length=1, max_length=MAX_TIERS)  # type: ignore[assignment]
    formulas: _Formulas | None = None
    tables: _Tables | None = None
    outputs: _Formulas | None = None
    stipulations: list[Annotated[StipulationShape, _or_just("text")]] | None = Field(
        None, max_length=MAX_NAMES
    )


class Format2(_Heading):
    age_rules_lawful_because: _Prose | None = None
    facts: dict[str, Annotated[FactShape, _or_just("type")]] | None = Field(None, max_length=MAX_NAMES)
    reasons: dict[str, _Prose] | None = Field(None, max_length=MAX_NAMES)
    formulas: _Formulas | None = None
    tables: _Tables | None = None
    second_approval_when: list[str] | None = Field(None, max_length=MAX_CONDITIONS)
    loan_types: dict[_Name, LoanTypeShape] = Field(min_length=1)
    tests: list[TestShape] | None = Field(None, max_length=MAX_NAMES)


KEYS_OF_FORMAT_2 = frozenset(
    (Format2.model_fields.keys() - Format1.model_fields.keys())
    | (LoanTypeShape.model_fields.keys() - _LoanType1.model_fields.keys())
)
