"""What the applicant said themselves, as the pages of an applicant and of a review show it."""

from typing import NamedTuple

from loandesk.domain.application.self_report import Explanation, SelfReport
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.review.self_reported import fact_name


class ReportView(NamedTuple):
    labels: list[str]
    explanations: tuple[Explanation, ...]


def report_view(report: SelfReport, loan: LoanPolicy) -> ReportView:
    labels = [
        "co-borrowers" if key == "co_borrowers" else loan.declaration_of(fact_name(key, loan)).label
        for key in report.names
    ]
    return ReportView(labels, report.explanations)
