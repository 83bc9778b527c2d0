"""Reads a policy from its YAML text.

What `parse_policy` accepts may only ever grow, since a stored version must open for ever. Rules that
may get stricter belong in policy_lint.py.
"""

import re
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.quantities import read_percent
from loandesk.domain.policy.conditions import Condition, read_condition
from loandesk.domain.policy.lint import WrittenLoanType, WrittenRule, WrittenTier, lint
from loandesk.domain.policy.policy import Approval, LoanPolicy, Policy, Tier
from loandesk.domain.reasons import REASON_LABELS
from loandesk.domain.values import Frozen
from loandesk.domain.yaml_file import (
    Location,
    Problem,
    UnreadableYaml,
    YamlFile,
    load_yaml,
    refusal,
    suggestion,
)

FORMAT = 1
MAX_TIERS = 50
MAX_CONDITIONS = 50


def _rate(text: str) -> Decimal:
    rate = read_percent(text.replace(",", "."))
    if not 0 <= rate <= 100:
        raise ValueError("must be between 0% and 100%")
    return rate


def _readable_rate(text: str) -> str:
    _rate(text)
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


_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class _Rule(Frozen):
    rule: str
    reason: str | None = None


_RuleOrText = Annotated[
    _Rule, BeforeValidator(lambda item: {"rule": item} if isinstance(item, str) else item)
]


class _Tier(Frozen):
    name: _Name
    risk_category: Annotated[Literal["low", "medium"], BeforeValidator(_category)]
    applies_when: list[_RuleOrText] | None = Field(None, max_length=MAX_CONDITIONS)
    conditions: list[_RuleOrText] = Field(max_length=MAX_CONDITIONS)
    next_step: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] | None = None


class _LoanType(Frozen):
    assumed_rate: Annotated[str, AfterValidator(_readable_rate)] | None = None
    tiers: list[_Tier] = Field(min_length=1, max_length=MAX_TIERS)


class _Approval(Frozen):
    require_panel: bool = Approval.require_panel
    allow_degraded: bool = Approval.allow_degraded
    allow_facts_from_notes: bool = Approval.allow_facts_from_notes


class _PolicyFile(Frozen):
    format: str
    name: _Name
    currency: Annotated[str, AfterValidator(_currency)] | None = None
    approval: _Approval | None = None
    loan_types: dict[_Name, _LoanType] = Field(min_length=1)


class _Reading(NamedTuple):
    policy: Policy | None  # None when there are problems
    written: list[WrittenLoanType]
    problems: list[Problem]


class Accepted(NamedTuple):
    policy: Policy
    warnings: list[Problem]


def parse_policy(text: str) -> Policy:
    """For a version that was already accepted. Raises Invalid."""
    reading = _read(text)
    if reading.policy is None:
        raise refusal("invalid_policy", reading.problems, "/text")
    return reading.policy


def check_policy(text: str) -> list[Problem]:
    """Every error and warning, in the order of the file."""
    return _problems(_read(text))


def accept_policy(text: str, pointer: str = "/text") -> Accepted:
    """For a new policy: raises Invalid unless `check_policy` finds no errors."""
    reading = _read(text)
    problems = _problems(reading)
    errors = [problem for problem in problems if problem.severity == "error"]
    if errors or reading.policy is None:
        raise refusal("invalid_policy", errors, pointer)
    return Accepted(reading.policy, problems)


def _problems(reading: _Reading) -> list[Problem]:
    currency = reading.policy.currency if reading.policy else None
    return sorted({*reading.problems, *lint(reading.written, currency)})


def _read(text: str) -> _Reading:
    try:
        file = load_yaml(text)
        _check_format(file)
        document = file.read_as(_PolicyFile)
    except UnreadableYaml as error:
        return _Reading(None, [], list(error.problems))
    reader = _TierReader(file)
    written, loan_types = [], {}
    for name, part in document.loan_types.items():
        at = ("loan_types", name)
        tiers = [reader.tier(tier, (*at, "tiers", index)) for index, tier in enumerate(part.tiers)]
        rate = _rate(part.assumed_rate) if part.assumed_rate else None
        bare_rate = None if "%" in (part.assumed_rate or "") else rate
        written.append(
            WrittenLoanType(name, file.line_of(*at), tiers, bare_rate, file.line_of(*at, "assumed_rate"))
        )
        loan_types[loan_type_key(name)] = LoanPolicy(tuple(item.tier for item in tiers), rate)
    approval = Approval(**(document.approval or _Approval()).model_dump())
    policy = Policy(document.name, loan_types, document.currency, approval)
    return _Reading(None if reader.problems else policy, written, reader.problems)


def _check_format(file: YamlFile) -> None:
    """Comes first, because a newer format may have keys that this one doesn't know."""
    if not isinstance(file.value, dict):
        raise UnreadableYaml(Problem(1, f"this is not a policy; one starts with `format: {FORMAT}`"))
    given = file.value.get("format")
    if given in (str(FORMAT), f"{FORMAT}.0"):
        return
    if given is None:
        detail = f"format is missing; start the file with `format: {FORMAT}`"
    elif isinstance(given, str) and re.fullmatch("[2-9]|[1-9][0-9]{1,3}", given):
        detail = f"format {given} needs a newer Loandesk; this one reads format {FORMAT}"
    else:
        detail = f"format must be {FORMAT}"
    raise UnreadableYaml(Problem(file.line_of("format"), detail))


class _TierReader:
    """Reads on past a bad condition, so that one check lists them all."""

    def __init__(self, file: YamlFile) -> None:
        self.file = file
        self.problems: list[Problem] = []

    def tier(self, given: _Tier, at: Location) -> WrittenTier:
        problems_before = len(self.problems)
        band = self._rules(given.applies_when or [], (*at, "applies_when"))
        rules = self._rules(given.conditions, (*at, "conditions"))
        tier = Tier(
            name=given.name,
            risk_category=given.risk_category,
            conditions=tuple(rule.condition for rule in rules),
            applies_when=tuple(rule.condition for rule in band),
            next_step=given.next_step or None,
        )
        return WrittenTier(tier, self.file.line_of(*at), band + rules, len(self.problems) == problems_before)

    def _rules(self, given: list[_Rule], at: Location) -> list[WrittenRule]:
        rules = []
        for index, rule in enumerate(given):
            line = self.file.line_of(*at, index)
            try:
                rules.append(WrittenRule(_condition(rule), line))
            except ValueError as error:
                self.problems.append(Problem(line, str(error)))
        return rules


def _condition(rule: _Rule) -> Condition:
    reason = next((code for code in REASON_LABELS if code == rule.reason), None)
    if rule.reason and not reason:
        hint = suggestion(rule.reason, REASON_LABELS) or f"use one of {', '.join(REASON_LABELS)}"
        raise ValueError(f"{rule.reason[:80]} is not a reason code; {hint}")
    return read_condition(rule.rule, reason)
