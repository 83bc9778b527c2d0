"""Arranges what a review found in the documents. It judges nothing: every outcome is the review's own."""

from typing import NamedTuple

from loandesk.console.document_lines import QuotedLines
from loandesk.console.facts_view import FactLine, stated_line
from loandesk.console.filters import UNKNOWN, label, money, number
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.review.findings import FINDING_LABELS, Confirmation, Finding, ProposedFact
from loandesk.domain.review.result import Result
from loandesk.domain.review.verifications import Verification

_NET_PAY = "net_pay"  # a slip states it, and not the application


class Comparison(NamedTuple):
    title: str
    stated: str
    found: str
    verification: Verification


class PapersView(NamedTuple):
    concerns: list[tuple[str, Finding]]  # each with its label
    proposed: list[tuple[ProposedFact, FactLine]]
    confirmed: list[tuple[Confirmation, FactLine]]
    comparisons: list[Comparison]
    names: dict[str, str]  # by the document's id
    lines: QuotedLines

    @property
    def leads(self) -> bool:
        return any((self.concerns, self.proposed, self.confirmed))


def papers_of(review_id: str, result: Result, loan: LoanPolicy, currency: str | None) -> PapersView:
    def line(stated: ProposedFact | Confirmation) -> FactLine:
        return stated_line(stated.fact, stated.known(), loan, currency)

    return PapersView(
        [(FINDING_LABELS[each.kind], each) for each in result.findings if each.origin == "documents"],
        [(each, line(each)) for each in result.proposed_facts if each.origin == "documents"],
        [(each, line(each)) for each in result.confirmations if each.origin == "documents"],
        [_compared(each, loan, currency) for each in result.verifications],
        {each.id: each.name for each in result.documents},
        QuotedLines(review_id, result),
    )


def _compared(verification: Verification, loan: LoanPolicy, currency: str | None) -> Comparison:
    *whose, name = verification.fact.split(".")
    declared = None if name == _NET_PAY else loan.declaration_of(name)
    words = declared.label if declared else "net pay on the slip"

    def shown(value: float | str | None) -> str:
        if value is None or isinstance(value, str):
            return value or UNKNOWN
        return f"{number(value)}%" if declared and declared.unit == "percent" else money(value, currency)

    title = f"Co-borrower {int(whose[1]) + 1}: {words}" if whose else label(words)
    return Comparison(title, shown(verification.stated), shown(verification.found), verification)
