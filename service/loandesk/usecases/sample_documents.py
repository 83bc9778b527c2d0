"""Invented documents for the three samples. They end with last month, so they are always recent."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal

from loandesk.domain.documents.entered import EnteredFigures
from loandesk.usecases.document_changes import NewDocument
from loandesk.usecases.sample_pay_slip import pay_slip_pdf

_MONTHS = 3
_LAST = 31  # as a day of the month, whichever is its last

# The day of the month, the description, and the amount in each month, oldest first. 0 is no payment.
_Payments = Sequence[tuple[int, str, tuple[int, int, int]]]
_A101: _Payments = (
    (2, "RENT SAMPLE APARTMENTS", (-22_000, -22_000, -22_000)),
    (5, "CAR LOAN EMI SAMPLE FINANCE", (-14_500, -14_500, -14_500)),
    (11, "UPI SAMPLE GROCERS", (-9_340, -11_125, -8_760)),
    (18, "ELECTRICITY BILL", (-2_410, -2_875, -2_190)),
    (23, "ATM CASH WITHDRAWAL", (-10_000, -6_000, -12_000)),
    (_LAST, "SALARY SAMPLE SOFTWARE PVT LTD", (82_300, 82_300, 82_300)),
)
_A102: _Payments = (
    (3, "NEFT EXAMPLE RETAIL INVOICE", (31_200, 0, 24_800)),
    (7, "BUSINESS LOAN EMI SAMPLE FINANCE", (-21_000, -21_000, -21_000)),
    (9, "NEFT SPECIMEN HOTELS INVOICE", (0, 64_000, 0)),
    (12, "NEFT PLACEHOLDER FOODS INVOICE", (36_500, 0, 0)),
    (15, "SHOP RENT", (-15_000, -15_000, -15_000)),
    (17, "NEFT MOCK INTERIORS INVOICE", (0, 0, 35_400)),
    (20, "UPI SAMPLE WHOLESALE", (-27_650, -33_900, -19_480)),
    (26, "UPI COUNTER SALES", (8_900, 19_300, 0)),
)
_A103: _Payments = (
    (3, "RENT SAMPLE APARTMENTS", (-13_000, -13_000, -13_000)),
    (6, "PERSONAL LOAN EMI SAMPLE FINANCE", (-9_800, -9_800, -9_800)),
    (14, "UPI SAMPLE GROCERS", (-7_420, -9_960, -8_115)),
    (21, "ATM CASH WITHDRAWAL", (-9_000, -17_000, -6_000)),
    (24, "OVERDRAFT FEE", (0, -500, 0)),
    (_LAST, "SALARY EXAMPLE STORES PVT LTD", (41_200, 41_200, 0)),
    (_LAST, "SALARY SAMPLE LOGISTICS PVT LTD", (0, 0, 46_000)),
)


def sample_documents(today: date) -> dict[str, list[NewDocument]]:
    """By applicant. A slip comes with its figures and code reads a statement, so no model is called."""
    month_ends = [today.replace(day=1) - timedelta(days=1)]
    while len(month_ends) < _MONTHS:
        month_ends.insert(0, month_ends[0].replace(day=1) - timedelta(days=1))
    paid_on = month_ends[-1]
    return {
        "A101": [
            _pay_slip(
                "Sample Software Pvt Ltd",
                paid_on,
                {"Basic pay": 50_000, "House rent allowance": 25_000, "Special allowance": 25_000},
                {"Provident fund": 6_000, "Professional tax": 200, "Income tax": 11_500},
                months_worked=(paid_on.month - 4) % 12 + 1,  # India's tax year starts in April
            ),
            _statement(month_ends, 640_000, _A101),
        ],
        "A102": [_statement(month_ends, 212_000, _A102)],
        "A103": [
            _pay_slip(
                "Sample Logistics Pvt Ltd",
                paid_on,
                {"Basic pay": 30_000, "House rent allowance": 12_000, "Special allowance": 8_000},
                {"Provident fund": 3_600, "Professional tax": 200, "Income tax": 200},
                months_worked=1,  # the job is new
            ),
            _statement(month_ends, 44_000, _A103),
        ],
    }


def _pay_slip(
    employer: str,
    paid_on: date,
    earnings: Mapping[str, int],
    deductions: Mapping[str, int],
    months_worked: int,
) -> NewDocument:
    gross, deducted = Decimal(sum(earnings.values())), Decimal(sum(deductions.values()))
    figures = EnteredFigures(
        kind="pay_slip",
        currency="INR",
        employer=employer,
        pay_date=paid_on,
        period_start=paid_on.replace(day=1),
        period_end=paid_on,
        frequency="monthly",
        gross_pay=gross,
        total_deductions=deducted,
        net_pay=gross - deducted,
        year_to_date_gross=gross * months_worked,
    )
    return NewDocument(
        "sample-pay-slip.pdf", pay_slip_pdf(figures, earnings, deductions), "pay_slip", figures
    )


def _statement(month_ends: Sequence[date], balance: int, payments: _Payments) -> NewDocument:
    lines = ["Date,Description,Amount,Balance"]
    for day, description, amount in _dated(month_ends, payments):
        balance += amount
        lines.append(f"{day},{description},{amount}.00,{balance}.00")
    return NewDocument("sample-statement.csv", "\n".join([*lines, ""]).encode(), "bank_statement")


def _dated(month_ends: Sequence[date], payments: _Payments) -> Iterator[tuple[date, str, int]]:
    for month, end in enumerate(month_ends):
        for day, description, amounts in payments:
            if amounts[month]:
                yield end.replace(day=min(day, end.day)), description, amounts[month]
