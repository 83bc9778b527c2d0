"""The one view of an applicant that a model may see: allow-listed fields, with free text scrubbed."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from loandesk.agents.withheld import Withheld
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.policy.trace import Trace
from loandesk.reading.scrubbing import scrub
from loandesk.reading.tracing import doubtful_figures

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
    usual: tuple[str, ...]  # a lender's attribute may be an id, so these have only those that it declares
    loan: LoanPolicy
    withheld: Withheld
    replacements: Mapping[str, str]  # the longest first, since one may hold another

    def lines(self, names: Collection[str] | None = None) -> str:
        """`label: value` for each named field, or each usual one. The notes get a section of their own."""
        shown = [
            name
            for name in (self.usual if names is None else names)
            if name != "notes" and not self.withheld.value([name])
        ]
        return "\n".join(
            f"{self.loan.declaration_of(name).label}: {self.fields.get(name, 'unknown')}" for name in shown
        )

    def doubtful_figures(self, texts: Iterable[str], given: str) -> list[str]:
        values = {self.loan.declaration_of(name).label: value for name, value in self.fields.items()}
        return doubtful_figures(texts, given, values)

    def censored(self, text: str) -> str:
        """For the policy's own prose, which may quote a rule on age or a field of free text."""
        for secret, shown in self.replacements.items():
            text = text.replace(secret, shown)
        return text


def view_of(trace: Trace) -> ApplicantView:
    evaluation = trace.evaluation
    applicant, facts, loan = evaluation.applicant, evaluation.facts, evaluation.loan
    fields = {
        name: " ".join(scrubbed(applicant, text).split())
        for name in TEXT_FIELDS
        if (text := getattr(applicant, name))
    }
    quoted = {
        given: fields[name]
        for name in TEXT_FIELDS
        if name in loan.used and (given := getattr(applicant, name)) and given != fields[name]
    }
    in_order = dict.fromkeys([*(name for name in _SHOWN_FIRST if name in facts), *facts])
    for name in (*sorted(in_order, key=lambda name: facts[name].is_evidenced), *evaluation.other_facts):
        in_currency = evaluation.currency and loan.declaration_of(name).unit == "money"
        fields[name] = (
            f"{evaluation.currency} {trace.describe(name)}" if in_currency else trace.describe(name)
        )
    usual = tuple(name for name in fields if _is_usual(name, applicant, loan))
    withheld = Withheld(trace)
    replacements = sorted((withheld.replacements() | quoted).items(), key=lambda pair: -len(pair[0]))
    return ApplicantView(fields, usual, loan, withheld, dict(replacements))


def _is_usual(name: str, applicant: Applicant, loan: LoanPolicy) -> bool:
    if name in loan.declarations:
        return name in loan.own_facts or name in TEXT_FIELDS
    if field := loan.declaration_of(name).adds_nothing_without:
        return getattr(applicant, field) is not None
    return not name.startswith(ATTRIBUTE_PREFIX)


def scrubbed(applicant: Applicant, text: str) -> str:
    """For any other text about the applicant on its way to a model."""
    text = scrub(text, applicant.name, [getattr(applicant, name) for name in _IDENTIFIERS], applicant.age)
    for other in applicant.co_borrowers or ():
        text = scrub(text, other.name, age=other.age)
    return text


def delimited(**sections: str | None) -> str:
    """Each section between tags, which the text inside can't close. Empty sections are left out."""
    return "\n".join(
        f"<{name}>\n{_LIKE_A_TAG.sub('‹', text)}\n</{name}>" for name, text in sections.items() if text
    )
