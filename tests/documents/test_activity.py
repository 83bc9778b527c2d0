from datetime import date
from decimal import Decimal

import pytest

from loandesk.documents.activity import activity_of
from loandesk.domain.documents.joining import join
from loandesk.domain.documents.statements import Statement, Transaction

MONTHLY = "01-05 02-05 03-05"


def paid(days, amounts, description):
    amounts = amounts if isinstance(amounts, list) else [amounts] * len(days.split())
    return [
        Transaction(day=f"2026-{day}", amount=amount, description=description.format(day.replace("-", "")))
        for day, amount in zip(days.split(), amounts, strict=True)
    ]


def activity(*payments, until="03-31", income=None):
    transactions = [each for some in payments for each in some]
    statement = Statement(period_start="2026-01-01", period_end=f"2026-{until}", transactions=transactions)
    return activity_of(join([("doc", statement)])[0], income)


def summary(series):
    return [(each.frequency, each.a_month, each.count) for each in series]


@pytest.mark.parametrize(
    ("days", "frequency", "a_month"),
    [
        ("03-06 03-13 03-19 03-27", "weekly", 5200),
        ("01-02 01-16 01-30 02-12 02-27 03-13 03-27", "every_two_weeks", 2600),
        ("01-15 01-30 02-13 02-27 03-13 03-31", "twice_a_month", 2400),
        ("01-02 01-15 01-30 02-13 02-27 03-16", "twice_a_month", 2400),
        ("01-30 02-27 03-31", "monthly", 1200),
    ],
)
def test_regular_money_from_one_payer_is_pay_though_weekends_move_it(days, frequency, a_month):
    [pay] = activity(paid(days, 1200, "NEFT CR-N{}X-ACME TOOLS")).regular_pay
    assert (pay.frequency, pay.a_month, pay.usual_amount, pay.is_named) == (frequency, a_month, 1200, False)


@pytest.mark.parametrize("description", ["ACME TOOLS", "ACME PAYROLL"])
def test_a_bonus_month_neither_raises_pay_nor_is_a_large_deposit(description):
    found = activity(paid(MONTHLY, [3000, 9000, 3010], description))
    assert (summary(found.regular_pay), found.large_deposits) == ([("monthly", 3010, 3)], ())


def test_a_salary_counts_when_seen_once():
    [pay] = activity(paid("01-30", "85000.50", "SALARY JAN"), until="01-31").regular_pay
    assert (pay.frequency, pay.a_month, pay.is_named) == (None, Decimal("85000.50"), True)
    assert pay.entries[0].model_dump() == {
        "day": date(2026, 1, 30),
        "amount": Decimal("85000.50"),
        "source": "doc",
        "page": None,
        "quote": "2026-01-30 SALARY JAN 85,000.50",
    }


@pytest.mark.parametrize("days", [MONTHLY, "03-05"])
def test_a_pension_or_benefit_counts_exactly_as_pay_does(days):
    def found(description):
        shown = activity(paid(days, 1800, description), income=Decimal(1800))
        return [each.model_dump(exclude={"entries"}) for each in shown.regular_pay], shown.large_deposits

    assert found("STATE PENSION") == found("SSA TREAS 310 SOC SEC") == found("ACME PAYROLL")


def test_pay_is_not_doubled_by_a_new_wording_or_a_new_job():
    reworded = paid("01-05 02-05", 3000, "ACME PAYROLL"), paid("03-05", 3100, "ACME TOOLS DES:PAYROLL")
    new_job = paid("01-05", 3000, "ACME PAYROLL"), paid("02-20 03-20", 4000, "GLOBEX PAYROLL")
    assert summary(activity(*reworded).regular_pay) == [("monthly", 3000, 3)]
    assert summary(activity(*new_job).regular_pay) == [("monthly", 4000, 2)]


@pytest.mark.parametrize(
    "description", ["Transfer from savings", "SHOP REFUND", "Interest paid", "SALARY ADVANCE LOAN", "DEPOSIT"]
)
def test_own_money_refunds_interest_and_loans_are_not_pay(description):
    assert activity(paid(MONTHLY, 500, description)).regular_pay == ()


@pytest.mark.parametrize(
    ("description", "loans"),
    [
        ("ACH D- NORTHBANK EMI{}", 1),
        ("LAKESIDE AUTO FINANCE", 1),
        ("HOMEWARD MORTGAGE PMT", 1),
        ("NACH DR 00{}", 0),
        ("ELM COURT RENT", 0),
        ("HARBOR FINANCIAL INSURANCE", 0),
        ("ECS BLUE FINANCE SIP", 0),
        ("PREMIER ENERGY", 0),
        ("NORTH FINANCIAL CREDIT CARD PAYMENT", 0),
    ],
)
def test_only_a_payment_that_names_a_lender_is_a_loan_payment(description, loans):
    assert summary(activity(paid(MONTHLY, -400, description)).loan_payments) == [("monthly", 400, 3)] * loans


@pytest.mark.parametrize(("days", "amount"), [("01-20 02-20 03-20", 380), (MONTHLY, 400)])
def test_two_loans_from_one_lender_count_apart(days, amount):
    found = activity(paid(MONTHLY, [-400, -400, -410], "NORTH LOAN 11"), paid(days, -amount, "NORTH LOAN 22"))
    assert summary(found.loan_payments) == [("monthly", 400, 3), ("monthly", amount, 3)]


def test_a_payment_that_was_returned_and_made_again_counts_once():
    found = activity(
        paid("01-05 02-05 02-12 03-05", -4000, "NORTH LOAN"),
        paid("02-06", 4000, "ACH RETURN NORTH LOAN"),
        paid("02-06", -35, "RETURNED ITEM FEE"),
        paid("02-07", -30, "OVERDRAFT FEE"),
        income=Decimal(5000),
    )
    assert summary(found.loan_payments) == [("monthly", 4000, 3)]
    assert [each.amount for each in found.returned_payments] == [4000, 35]
    assert ([each.amount for each in found.overdraft_fees], found.large_deposits) == ([30], ())


@pytest.mark.parametrize(
    ("days", "until", "loans"),
    [("01-05", "01-31", [(None, 400, 1)]), ("02-05", "03-31", []), ("01-05 02-05", "05-31", [])],
)
def test_a_loan_counts_only_while_it_is_being_paid(days, until, loans):
    assert summary(activity(paid(days, -400, "NORTH LOAN"), until=until).loan_payments) == loans


@pytest.mark.parametrize(
    "description",
    ["DEBIT CARD RETURN SHOE SHOP", "ACH IRS TAX RETURN", "BOUNCE PARK", "TRANSFER", "NSF FEE REFUND"],
)
def test_a_refund_or_a_tax_return_is_not_a_returned_payment(description):
    assert activity(paid("01-05", 60, description)).returned_payments == ()


@pytest.mark.parametrize(("income", "large"), [(None, [2600, 1501]), (Decimal(5000), [2600])])
def test_a_large_deposit_is_above_half_of_a_months_income(income, large):
    deposits = paid("01-09 01-12 03-20", [1500, 1501, 2600], "WIRE J SMITH")
    found = activity(paid(MONTHLY, 3000, "ACME PAYROLL"), deposits, income=income)
    assert [each.amount for each in found.large_deposits] == large


def test_lists_are_capped():
    days = " ".join(f"03-{day:02}" for day in range(1, 26))
    found = activity(paid(days, -35, "NSF FEE"), paid(days, 100, "WAGES"))
    assert [each.day.day for each in found.returned_payments] == list(range(6, 26))
    assert (found.regular_pay[0].count, len(found.regular_pay[0].entries)) == (25, 12)
