"""The one view of an applicant that a model may see: allow-listed fields, with free text scrubbed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS, declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Facts
from loandesk.reading.scrubbing import scrub

# The currency is shown with each amount instead.
TEXT_FIELDS = tuple(
    name
    for name, declared in RECORD_FIELDS.items()
    if declared.unit == "text" and not declared.identifies and name != "currency"
)
_IDENTIFIERS = tuple(
    name
    for name, declared in RECORD_FIELDS.items()
    if declared.unit == "text" and declared.identifies and name != "name"
)
# The prompts were scored with the facts in this order. Any other fact follows these.
_SHOWN_FIRST = (
    *("credit_score", "stable_income_years", "debt_to_income_ratio", "loan_to_value", "interest_rate"),
    *("requested_amount", "annual_income", "monthly_debt", "property_value", "down_payment", "term_months"),
)
_LIKE_A_TAG = re.compile(r"<(?=\s*/|[A-Za-z])")


@dataclass(frozen=True)
class ApplicantView:
    fields: Mapping[str, str]  # by field name; no name, age or id

    def lines(self, names: Collection[str] | None = None) -> str:
        """`label: value` for each named field, or each built-in one. The notes get a section of their own."""
        # A lender's attribute may be an id, so a model sees only those that a policy or reviewer names.
        built_in = [name for name in self.fields if not name.startswith(ATTRIBUTE_PREFIX)]
        shown = [name for name in (built_in if names is None else names) if name != "notes"]
        return "\n".join(
            f"{declaration_of(name).label}: {self.fields.get(name, 'unknown')}" for name in shown
        )


def view_of(applicant: Applicant, facts: Facts, policy_currency: str | None) -> ApplicantView:
    currency = applicant.currency or policy_currency
    fields = {
        name: " ".join(scrubbed(applicant, text).split())
        for name in TEXT_FIELDS
        if (text := getattr(applicant, name))
    }
    in_order = dict.fromkeys([*(name for name in _SHOWN_FIRST if name in facts), *facts])
    for name in sorted(in_order, key=lambda name: facts[name].is_evidenced):
        fact = facts[name]
        in_currency = currency and declaration_of(name).unit == "money"
        fields[name] = f"{currency} {describe(name, fact)}" if in_currency else describe(name, fact)
    return ApplicantView(fields)


def scrubbed(applicant: Applicant, text: str) -> str:
    """For any other text about the applicant on its way to a model."""
    return scrub(text, applicant.name, [getattr(applicant, name) for name in _IDENTIFIERS], applicant.age)


def delimited(**sections: str | None) -> str:
    """Each section between tags, which the text inside can't close. Empty sections are left out."""
    return "\n".join(
        f"<{name}>\n{_LIKE_A_TAG.sub('‹', text)}\n</{name}>" for name, text in sections.items() if text
    )
