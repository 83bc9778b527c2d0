"""Lays out the applicant form: which input each field and each of the policy's facts gets."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from loandesk.console.applicant_form import ApplicantForm, choices_in_fields, facts_in_attributes
from loandesk.console.filters import label
from loandesk.console.record_view import BORROWER_FIELDS, FIELDS
from loandesk.domain.application.catalogue import REQUIRED
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.given import own_value
from loandesk.domain.application.quantities import read_date

_UNIT_HINTS = {
    "percent": "Percent, or a range: 20%-<30%.",
    "years": "Years, 10+ years or 18 months.",
    "months": "Months.",
}
_BLANK_OR_ZERO = "Blank means unknown, and 0 means none."
_BORROWER_HINTS = {"annual_income": _BLANK_OR_ZERO, "monthly_debt": _BLANK_OR_ZERO}


class Input(NamedTuple):
    name: str
    title: str
    text: str
    hint: str | None
    type: str = "text"
    options: tuple[tuple[str, str], ...] = ()
    inputmode: str | None = None
    required: bool = False


def sections(form: ApplicantForm, hints: dict[str, str | None]) -> dict[str, list[Input]]:
    """`hints` take the place of the fields' own."""
    choices, found = choices_in_fields(form.policy), defaultdict(list)
    for name, field in FIELDS.items():
        hint = hints.get(name, _UNIT_HINTS["percent"] if field.hint == "Percent." else field.hint)
        made = _input(name, choices.get(name, field), form.fields[name], hint, _keyboard(name, field))
        found[str(field.section)].append(made._replace(required=name in REQUIRED))
    return found


def co_borrowers(form: ApplicantForm) -> list[list[Input]]:
    return [
        [
            _input(
                f"co_borrowers.{place}.{name}",
                field,
                row[name],
                _BORROWER_HINTS.get(name, field.hint),
                _keyboard(name, field),
            )
            for name, field in BORROWER_FIELDS.items()
        ]
        for place, row in enumerate(form.co_borrowers)
    ]


def own_facts(form: ApplicantForm) -> dict[str, list[Input]]:
    """Under the loan types that use them, so that nobody looks for the mileage of a house."""
    loans, found = form.policy.loan_types, defaultdict(list)
    for name, fact in facts_in_attributes(form.policy).items():
        users = tuple(key for key, loan in loans.items() if name in loan.own_facts)
        found[users].append(_input(f"facts.{name}", fact, form.facts[name], _UNIT_HINTS.get(fact.unit)))
    return {
        f"Used for: {', '.join(map(label, users))}" if users else "Also declared": found[users]
        for users in sorted(found, key=len, reverse=True)
    }


def _keyboard(name: str, field: Declaration) -> str | None:
    """An amount needs the letters, for "12 lakh"."""
    return "numeric" if name == "age" or field.unit == "months" else None


def _input(name: str, declared: Declaration, text: str, hint: str | None, mode: str | None = None) -> Input:
    if declared.unit in ("choice", "yes_no"):
        return Input(name, declared.title, text, hint, "select", _options(declared, text))
    if declared.unit == "date":
        # A date input would drop any other text, and saving would then erase it.
        with suppress(ValueError):
            if not text or read_date(text).isoformat() == text:
                return Input(name, declared.title, text, hint, "date")
        hint = "This is not a date. Write one as 2026-03-31."
    return Input(name, declared.title, text, hint, inputmode=mode)


def _options(declared: Declaration, text: str) -> tuple[tuple[str, str], ...]:
    """The present text is always among them, in its own spelling, so that an untouched form sends it back."""
    offered: dict[bool | str, tuple[str, str]] = {each: (each, label(each)) for each in declared.choices}
    if declared.unit == "yes_no":
        offered = {True: ("true", "Yes"), False: ("false", "No")}
    meant = own_value(declared, text)
    if isinstance(meant, bool | str):
        offered[meant] = (text, offered[meant][1])
    elif text:
        offered[text] = (text, f"{text} (not one of the policy's values)")
    return (("", "Unknown"), *offered.values())
