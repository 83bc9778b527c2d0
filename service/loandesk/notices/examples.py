"""Invented cases, for trying a lender's folder before any applicant depends on it."""

from dataclasses import replace
from datetime import timedelta

from loandesk.domain.reasons import REASON_LABELS
from loandesk.domain.values import now
from loandesk.notices.details import CreditReport, NoticeDetails, ScoreRange
from loandesk.notices.lender import Country, Lender
from loandesk.notices.matter import Borrower, LoanTerms, Matter, NoticeKind
from loandesk.notices.texts import Contact

_BUREAU = Contact(name="Example Credit Bureau", address="3 Example Street, Anytown", phone="555-0103")


def examples_of(kind: NoticeKind, country: Country, lender: Lender) -> list[Matter]:
    """The first has every detail, and the second as few as may be."""
    today, amount = now().date(), 4_500_000 if country == "IN" else 30_000
    currency = "INR" if country == "IN" else "USD"
    bare = Matter(kind, "EXAMPLE-1", (Borrower(None),), "Auto Loan", amount, currency, today)
    if kind == "incomplete":
        needed = ("Your two latest pay slips", "Proof of your address")
        bare = replace(bare, needed=needed, respond_by=today + timedelta(30))
    else:
        bare = replace(bare, reason_labels={"excessive_obligations": REASON_LABELS["excessive_obligations"]})
    if kind == "counteroffer":
        bare = replace(bare, offered=LoanTerms(amount * 4 // 5))
    report = CreditReport(
        bureau=None if lender.bureau else _BUREAU,
        score=570,
        score_date=today - timedelta(3),
        score_range=ScoreRange(low=300, high=900 if country == "IN" else 850),
        key_factors=("Serious delinquency", "Too many recent inquiries"),
    )
    details = NoticeDetails(applicant_address="12 Example Road\nAnytown", credit_report=report)
    full = replace(
        bare,
        borrowers=(Borrower("Example Applicant"), Borrower("Example Co-applicant")),
        had_score=True,
        details=details,
    )
    if kind != "incomplete":
        low_score = {"credit_score_below_minimum": REASON_LABELS["credit_score_below_minimum"]}
        full = replace(full, reason_labels={**bare.reason_labels, **low_score})
    if kind == "counteroffer":
        full = replace(
            full, offered=LoanTerms(bare.offered.amount, 9.25, 48), conditions=("Proof of insurance",)
        )
    return [full, bare]
