"""The what-if form: its inputs, and the scenario that what was typed into them stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from loandesk.console.filters import label
from loandesk.console.form_inputs import Input
from loandesk.console.typed_values import read_field
from loandesk.domain.application.borrowers import SHARED_FACTS
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import TIER
from loandesk.domain.review.scenarios.borrowers import with_whose
from loandesk.domain.review.scenarios.changes import BORROWERS, present_value
from loandesk.domain.review.scenarios.names import NUMBERS, is_number, own_facts
from loandesk.domain.review.scenarios.scenario import Impossible, Scenario, pointer_to
from loandesk.domain.review.scenarios.wording import shown
from loandesk.domain.values import Json, to_decimal, to_number
from loandesk.reading.questions.figures import figures_in
from loandesk.reading.questions.values import in_unit_of

Options = tuple[tuple[str, str], ...]

_ALWAYS = (
    "requested_amount",
    "term_months",
    "interest_rate",
    "annual_income",
    "monthly_debt",
    "down_payment",
)
_LIMITS = ("debt_to_income_ratio", "monthly_payment", "loan_to_value", "loan_to_income")
_CHANGE, _JOINING = "change.", "joining."
_LONGEST = 40


@dataclass(frozen=True)
class ScenarioForm:
    reviewed: Evaluation
    typed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def facts(self) -> dict[str, Declaration]:
        """The terms of the deal, and whatever else the policy uses. A ratio only if the record states it."""
        loan, applicant = self.reviewed.loan, self.reviewed.applicant
        used = (
            name
            for name in NUMBERS
            if getattr(applicant, name) is not None or (name in loan.used and not RECORD_FIELDS[name].formula)
        )
        names = (*_ALWAYS, "property_value", *used, *own_facts(loan))
        return {name: loan.declaration_of(name) for name in names if name not in loan.definitions}

    @property
    def changes(self) -> list[Input]:
        return [self._change(name, declared) for name, declared in self.facts.items()]

    @property
    def joining(self) -> list[Input]:
        return [
            Input(_JOINING + name, f"Their {RECORD_FIELDS[name].label}", self.text(_JOINING + name), None)
            for name in SHARED_FACTS
        ]

    @property
    def solvable(self) -> Options:
        numbers = (name for name in self.facts if is_number(self.reviewed.loan, name))
        return (("", "Nothing"), *((name, self._title(name)) for name in numbers))

    @property
    def goals(self) -> Options:
        loan = self.reviewed.loan
        tiers = (
            (f"{TIER} {place}", f"The {tier.name} tier is reached") for place, tier in enumerate(loan.tiers)
        )
        limits = ((name, f"The {loan.declaration_of(name).label} is under the limit") for name in _LIMITS)
        return (("", "The policy is met"), *tiers, *limits)

    def text(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    def scenario(self) -> Scenario:
        """Raises Impossible."""
        parts: dict[str, Json] = {"set": {}, "add": {}}
        for name, declared in self.facts.items():
            if text := self.text(_CHANGE + name).replace("−", "-"):
                is_added = text[0] in "+-" and is_number(self.reviewed.loan, name)
                value = _value(declared, text.removeprefix("+") if is_added else text)
                parts["add" if is_added else "set"][name] = value
        given = {name: text for name in SHARED_FACTS if (text := self.text(_JOINING + name))}
        if given:
            parts["add"][BORROWERS] = {
                name: _value(RECORD_FIELDS[name], text) for name, text in given.items()
            }
        solve_for = self.text("solve_for") or None
        if solve_for and solve_for not in self.facts:
            raise Impossible("/solve_for", "Choose what to solve for from the list.")
        return Scenario(set=parts["set"], add=parts["add"], solve_for=solve_for, until=self._until())

    def input_at_fault(self, refusal: Impossible) -> str:
        pointer = refusal.errors[0].pointer
        inputs = {pointer_to(part, name): _CHANGE + name for name in self.facts for part in ("set", "add")}
        inputs |= {f"/add/{BORROWERS}/{name}": _JOINING + name for name in SHARED_FACTS}
        inputs |= {"/solve_for": "solve_for", "/until": "limit"}
        return inputs.get(pointer, _JOINING + SHARED_FACTS[0])

    def _until(self) -> str | None:
        goal, loan = self.text("goal"), self.reviewed.loan
        if goal not in _LIMITS:
            if self.text("limit"):
                raise Impossible("/until", "Choose which figure this is a limit on, or leave it empty.")
            tier = {f"{TIER} {place}": each.name for place, each in enumerate(loan.tiers)}.get(goal)
            return tier and (f"{TIER} == '{tier}'" if '"' in tier else f'{TIER} == "{tier}"')
        declared = loan.declaration_of(goal)
        limit = _value(declared, self.text("limit"))
        if isinstance(limit, str):
            raise Impossible("/until", "Give the limit as a number.")
        return f"{goal} < {to_decimal(limit):f}{'%' * (declared.unit == 'percent')}"

    def _change(self, name: str, declared: Declaration) -> Input:
        is_known = name == "interest_rate" or self.reviewed.values[name] is not None
        now = shown(self.reviewed, name, present_value(self.reviewed, name) if is_known else None)
        is_assumed = (
            name == "interest_rate"
            and self.reviewed.values[name] is None
            and self.reviewed.loan.assumed_rate is not None
        )
        hint = f"The policy assumes {now}" if is_assumed else f"Now {now}"
        made = Input(_CHANGE + name, self._title(name), self.text(_CHANGE + name), hint)
        if declared.unit in ("choice", "yes_no"):
            values = declared.choices or ("yes", "no")
            return made._replace(
                type="select", options=(("", "Unchanged"), *((each, label(each)) for each in values))
            )
        return made._replace(type="date") if declared.unit == "date" else made

    def _title(self, name: str) -> str:
        unit = self.reviewed.loan.declaration_of(name).unit
        words = with_whose(self.reviewed, name)
        return words[:1].upper() + words[1:] + (f" in {unit}" if unit in ("months", "years") else "")


def _value(declared: Declaration, text: str) -> int | float | str:
    """A number if it is one. Other text is left to the scenario, which takes a range and refuses the rest."""
    if len(text) > _LONGEST:
        return text
    number = read_field(declared, text.removesuffix("%") if declared.unit == "percent" else text)
    if not isinstance(number, str):
        return number
    alone = [
        each for each in figures_in(text) if each.text == text and each.measure != "bare" and not each.per
    ]  # "50 lakh", "25 years"
    value = in_unit_of("", declared.unit, alone[0]) if alone and text.lstrip("-")[:1].isdigit() else None
    return text if value is None else to_number(round(value, 4))
