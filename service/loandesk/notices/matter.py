"""What one notice is about, in plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from loandesk.domain.reasons import Reason
from loandesk.notices.details import CreditReport, NoticeDetails
from loandesk.notices.texts import one_line

NoticeKind = Literal["denial", "counteroffer", "incomplete"]


class LoanTerms(NamedTuple):
    amount: float | None = None
    interest_rate: float | None = None
    term_months: int | None = None


@dataclass(frozen=True)
class Matter:
    kind: NoticeKind
    applicant_id: str
    applicant_name: str | None
    loan_type: str
    requested_amount: float
    currency: str | None
    decided_on: date
    had_score: bool = False
    reason_labels: Mapping[str, str] = field(default_factory=dict)  # of the decider's codes, in their order
    note: str = ""
    offered: LoanTerms = field(default_factory=LoanTerms)
    needed: tuple[str, ...] = ()
    respond_by: date | None = None
    details: NoticeDetails = field(default_factory=NoticeDetails)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        words = dict(self.reason_labels)
        if "other" in words:
            words["other"] = self.details.other_reason or self.note
        return tuple(Reason(code=code, text=one_line(text)) for code, text in words.items())

    @property
    def report(self) -> CreditReport:
        return self.details.credit_report or CreditReport()

    @property
    def is_for_low_score(self) -> bool:
        return "credit_score_below_minimum" in self.reason_labels

    @property
    def rests_on_a_score(self) -> bool:
        return self.had_score or self.is_for_low_score or self.report.describes_a_score

    def discloses_report(self, is_required: bool) -> bool:
        """Where the law requires it, a score is taken to have come from a report until someone says not."""
        if self.kind == "incomplete" or self.report.used is False:
            return False
        is_given = self.report.used or self.report.bureau or self.report.describes_a_score
        return bool(is_given or (is_required and self.rests_on_a_score))
