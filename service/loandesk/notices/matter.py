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


class Borrower(NamedTuple):
    name: str | None
    scores: tuple[int, int] | None = None  # the ends of the score that was reviewed


@dataclass(frozen=True)
class Matter:
    kind: NoticeKind
    applicant_id: str
    borrowers: tuple[Borrower, ...]
    loan_type: str
    requested_amount: float
    currency: str | None
    decided_on: date
    had_score: bool = False
    reason_labels: Mapping[str, str] = field(default_factory=dict)  # of the decider's codes, in their order
    note: str = ""
    offered: LoanTerms = field(default_factory=LoanTerms)
    conditions: tuple[str, ...] = ()
    needed: tuple[str, ...] = ()
    respond_by: date | None = None
    details: NoticeDetails = field(default_factory=NoticeDetails)

    @property
    def addressee(self) -> Borrower:
        return self.borrowers[self.details.borrower_index]

    @property
    def other_names(self) -> list[str]:
        others = (each for index, each in enumerate(self.borrowers) if index != self.details.borrower_index)
        return [one_line(each.name or "a co-applicant") for each in others]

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
