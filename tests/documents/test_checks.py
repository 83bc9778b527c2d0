"""Code compares an application with its documents, and verifies only what they prove."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from loandesk.documents.checks import Paper, Stated, check_documents
from loandesk.documents.entering import with_entered
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.documents.entered import EnteredFigures
from loandesk.domain.documents.figures import AmountFigure
from loandesk.domain.documents.pages import Line, PageText
from loandesk.domain.documents.pay_slips import frequency_of
from loandesk.domain.documents.reading import Reading
from loandesk.domain.documents.statements import Statement, Transaction
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.policy import Policy
from loandesk.store.documents import DocumentRow
from tests.support.desk import fresh_id

TODAY = date(2026, 12, 5)
PAY = "ACME PAYROLL"
PRINTED = "Gross  5,000.00\nNet  4,000.00\n"


def paper(reading, pages=()):
    row = DocumentRow(fresh_id(), "A", "paper.pdf", 1, "", False, "application/pdf", "clerk")
    return Paper(row, TODAY, row.id, None, reading, pages)


def entered(text="", **figures):
    lines = [Line(text=line, box=(0, 0, 1, 1)) for line in text.splitlines()]
    pages = [PageText(number=1, lines=lines)] if lines else []
    return paper(with_entered(Reading(), pages, EnteredFigures(**figures), "clerk"), pages)


def slip(gross=5000, **changes):
    figures = {"kind": "pay_slip", "name": "Mira Example", "pay_date": "2026-11-30", "frequency": "monthly"}
    return entered(
        **figures | {"gross_pay": gross, "total_deductions": 1000, "net_pay": gross - 1000} | changes
    )


def bank(*rows, off_by=0, read_by="code", month=11):
    lines = [
        Transaction(day=date(2026, month, day), description=text, amount=amount) for day, text, amount in rows
    ]
    statement = Statement(
        period_start=date(2026, month, 1),
        period_end=date(2026, month, 30),
        opening_balance=AmountFigure(value=9000),
        closing_balance=AmountFigure(value=9000 + sum(row[2] for row in rows) + off_by),
        transactions=lines,
    )
    return paper(Reading(kind="bank_statement", read_by=read_by, statements=[statement]))


def checked(*papers, **record):
    usual = {"name": "Mira Example", "loan_type": "home", "requested_amount": 1, "annual_income": 60_000}
    evaluation = evaluate(Policy("Any", {}, "USD"), Applicant(**usual | record))
    return check_documents(Stated(evaluation, TODAY), papers)


def row(evidence, fact="annual_income"):
    [found] = [each for each in evidence.verifications if each.fact == fact]
    return found.outcome, found.found


def kinds(evidence):
    return [each.kind for each in evidence.findings]


@pytest.mark.parametrize(
    ("frequency", "a_year"),
    [("weekly", 104_000), ("every_two_weeks", 52_000), ("twice_a_month", 48_000), ("monthly", 24_000)],
)
def test_annual_pay_is_gross_pay_times_the_periods_in_a_year(frequency, a_year):
    evidence = checked(slip(2000, frequency=frequency), annual_income=a_year)
    assert (row(evidence), kinds(evidence)) == (("verified", a_year), [])


@pytest.mark.parametrize(
    ("start", "days", "expected"),
    [
        (date(2026, 2, 16), 13, "twice_a_month"),
        (date(2026, 2, 2), 14, "every_two_weeks"),
        (date(2026, 10, 26), 31, "monthly"),
        (date(2026, 10, 5), 28, None),
    ],
)
def test_a_pay_period_gives_the_frequency(start, days, expected):
    assert frequency_of(start, start + timedelta(days=days - 1)) == expected


@pytest.mark.parametrize(
    ("stated", "outcome"),
    [(63_000, "verified"), (63_500, "contradicted"), (55_000, "verified"), (54_000, "contradicted")],
)
def test_an_income_may_be_five_percent_short_or_ten_percent_over(stated, outcome):
    evidence = checked(slip(), annual_income=stated)
    assert row(evidence) == (outcome, 60_000)
    assert kinds(evidence) == ["inconsistent_information"] * (outcome == "contradicted")


@pytest.mark.parametrize(
    ("changes", "is_a_finding"),
    [
        ({"net_pay": 2500}, True),
        ({"name": "Someone Else"}, True),
        ({"net_pay": None}, False),
        ({"pay_date": "2026-10-05"}, False),
        ({"pay_date": "2027-03-31"}, False),
        ({"currency": "EUR"}, False),
        ({"year_to_date_gross": 33_000}, False),
    ],
    ids=str,
)
def test_a_doubtful_slip_neither_verifies_nor_proposes_an_income(changes, is_a_finding):
    evidence = checked(slip(**changes))
    assert (row(evidence), bool(evidence.findings)) == (("unverified", 60_000), is_a_finding)
    assert checked(slip(**changes), annual_income=None).stated == ()


def test_the_year_to_date_counts_from_april_in_india():
    eight_months = slip(year_to_date_gross=40_000, period_end="2026-11-30")
    assert row(checked(eight_months, currency="INR")) == ("verified", 60_000)
    assert row(checked(eight_months)) == ("unverified", 60_000)


def test_a_month_with_a_bonus_contradicts_nothing_when_the_year_to_date_agrees():
    evidence = checked(slip(7000, year_to_date_gross=57_000))
    assert (row(evidence), kinds(evidence)) == (("unverified", 84_000), [])


def test_two_slips_add_up_only_for_two_jobs_held_at_once():
    november = {"period_start": "2026-11-01", "period_end": "2026-11-30"}
    first = slip(3000, employer="Acme Ltd", **november)
    assert row(checked(first, slip(2000, employer="Other Co", **november))) == ("verified", 60_000)
    assert row(checked(first, slip(2000, employer="ACME", **november)))[0] == "contradicted"


def test_each_borrowers_income_is_compared_with_their_own_slip():
    other = {"name": "Noor Sample", "annual_income": 48_000}
    evidence = checked(slip(4000, name="SAMPLE, NOOR"), co_borrowers=[other])
    assert row(evidence) == ("unverified", None)
    assert row(evidence, "co_borrowers.0.annual_income") == ("verified", 48_000)


@pytest.mark.parametrize("label", ["Father's Name  ", "Beneficiary: ", "S/o "])
def test_a_relatives_name_on_a_slip_does_not_make_it_theirs(label):
    theirs = slip(name=None, text=f"{PRINTED}Employee Name  Noor Example\n{label}Mira Example")
    evidence = checked(theirs)
    assert (row(evidence)[0], evidence.findings[0].quote) == ("unverified", "Employee Name Noor Example")
    joint = checked(theirs, co_borrowers=[{"name": "Noor Example", "annual_income": 60_000}])
    assert (row(joint)[0], row(joint, "co_borrowers.0.annual_income")[0]) == ("unverified", "verified")


def test_entered_figures_that_the_text_layer_lacks_verify_nothing():
    assert row(checked(slip(text=PRINTED))) == ("verified", 60_000)
    assert row(checked(slip(7000, text=PRINTED), annual_income=84_000)) == ("unverified", 84_000)


def test_no_finding_rests_on_income_being_a_pension_or_from_part_time_work():
    wages_and_pension = checked(
        slip(), bank((30, PAY, 4000), (3, "STATE PENSION", 1500)), annual_income=78_000
    )
    cheques_and_a_wage = checked(bank((3, "CHECK DEPOSIT", 3500), (28, "SHOP PAYROLL PART TIME", 600)))
    assert (row(wages_and_pension)[0], row(cheques_and_a_wage)[0]) == ("unverified", "unverified")
    assert kinds(wages_and_pension) == kinds(cheques_and_a_wage) == []


def test_too_little_net_pay_unverifies_the_income_with_a_co_borrower_too():
    for income, outcome in ((0, "contradicted"), (30_000, "unverified")):
        other = {"name": "Noor Sample", "annual_income": income}
        evidence = checked(slip(), bank((30, PAY, 2600)), co_borrowers=[other])
        assert (row(evidence, "net_pay")[0], row(evidence)[0]) == (outcome, "unverified")


def test_pay_that_the_slip_splits_between_accounts_is_no_finding():
    evidence = checked(slip(text=f"{PRINTED}Checking  2,600.00\nSavings  1,400.00"), bank((30, PAY, 2600)))
    assert (row(evidence)[0], row(evidence, "net_pay")[0], kinds(evidence)) == ("verified", "unverified", [])


def test_a_new_loan_counts_from_its_first_payment_and_its_proceeds_verify_no_down_payment():
    october = bank((5, "AUTO LOAN", -400), (6, "GIFT", 400), month=10)
    november = bank(
        (1, "EXAMPLE LOAN PROCEEDS", 20_000), (5, "AUTO LOAN", -400), (21, "EXAMPLE LOAN PMT", -610)
    )
    evidence = checked(october, november, monthly_debt=400, down_payment=20_000)
    assert (row(evidence, "monthly_debt"), row(evidence, "down_payment")[0]) == (
        ("contradicted", 1010),
        "unverified",
    )
    assert "EXAMPLE LOAN PMT" in evidence.findings[0].quote


def test_a_refund_or_a_name_is_no_returned_payment():
    assert kinds(checked(bank((9, "RETURN PAYMENT SHOP", 32), (10, "NSF INTERNATIONAL TRAINING", -90)))) == []


def test_another_employers_name_is_unverified_and_no_finding():
    assert row(checked(slip(employer="ACME TOOLS INC"), employer="Acme Tools"), "employer")[0] == "verified"
    evidence = checked(slip(employer="Holdings Inc"), employer="Acme Tools")
    assert (row(evidence, "employer"), kinds(evidence)) == (("unverified", "Holdings Inc"), [])


def test_deposits_support_or_contradict_a_gross_income_but_never_verify_it():
    assert row(checked(bank((28, PAY, 5000)))) == ("unverified", 60_000)
    assert row(checked(bank((28, PAY, 2000)))) == ("contradicted", 24_333)


def test_a_slip_forged_to_add_up_is_caught_by_the_pay_that_reached_the_bank():
    assert row(checked(slip(), bank((30, PAY, 4000))), "net_pay") == ("verified", 4000)
    evidence = checked(slip(), bank((30, PAY, 2600)))
    assert (row(evidence, "net_pay"), kinds(evidence)) == (
        ("contradicted", 2600),
        ["inconsistent_information"],
    )


@pytest.mark.parametrize(
    ("record", "fact", "outcome", "is_omitted"),
    [
        ({"monthly_debt": 500}, "monthly_debt", "verified", False),
        ({"monthly_debt": 900}, "monthly_debt", "unverified", False),
        ({"monthly_debt": 0}, "monthly_debt", "contradicted", True),
        ({"debt_to_income_ratio": 30}, "debt_to_income_ratio", "unverified", False),
        ({"debt_to_income_ratio": 5}, "debt_to_income_ratio", "contradicted", True),
        ({}, "monthly_debt", "unverified", True),
    ],
    ids=str,
)
def test_a_loan_payment_that_the_application_omits_is_a_finding(record, fact, outcome, is_omitted):
    evidence = checked(bank((5, "AUTO LOAN PAYMENT", -500)), **record)
    assert (row(evidence, fact)[0], kinds(evidence)) == (outcome, ["undisclosed_debt"] * is_omitted)
    assert [each.value for each in evidence.stated] == [500] * (not record)


def test_the_same_statement_twice_doubles_neither_debt_nor_funds():
    twice = [bank((5, "AUTO LOAN PAYMENT", -500)) for _ in range(2)]
    evidence = checked(*twice, monthly_debt=500, down_payment=12_000)
    assert (row(evidence, "monthly_debt"), row(evidence, "down_payment")) == (
        ("verified", 500),
        ("unverified", 8500),
    )


def test_two_months_that_do_not_join_are_not_taken_for_two_accounts():
    rows = [(5, "AUTO LOAN PAYMENT", -500), (28, PAY, 4000)]
    evidence = checked(
        bank(*rows, (29, "GIFT", 900), month=10), bank(*rows), monthly_debt=500, down_payment=13_000
    )
    assert [each.found for each in evidence.verifications] == [48_000, 500, 12_500]


def test_two_accounts_add_up():
    one, other = (
        bank((5, "AUTO LOAN", -500), (25, "SHOP", -1)),
        bank((9, "HOME LOAN", -800), (20, "FUEL", -2)),
    )
    assert row(checked(one, other, monthly_debt=500), "monthly_debt") == ("contradicted", 1300)


def test_a_statement_that_does_not_add_up_counts_against_an_application_and_never_for_it():
    evidence = checked(bank((5, "AUTO LOAN PAYMENT", -500), off_by=5000), monthly_debt=0, down_payment=12_000)
    assert kinds(evidence) == ["inconsistent_information", "undisclosed_debt"]
    assert row(evidence, "down_payment") == ("unverified", 13_500)


def test_what_a_model_read_can_be_no_reason_for_denial():
    def codes(read_by):
        return [each.code for each in checked(bank((5, "SHOP", -5), off_by=1, read_by=read_by)).reasons]

    assert (codes("model"), codes("code")) == (["model_concern"], ["inconsistent_information"])


def test_a_returned_payment_is_a_finding_and_a_large_deposit_a_warning():
    evidence = checked(bank((9, "RETURNED ITEM FEE", -30), (12, "WIRE FROM A FRIEND", 2501)))
    assert (kinds(evidence), evidence.findings[0].quote) == (
        ["arrears"],
        "2026-11-09 RETURNED ITEM FEE -30.00",
    )
    assert any("A deposit of 2,501" in warning for warning in evidence.warnings)


def test_old_statements_verify_nothing():
    evidence = checked(bank((5, "SHOP", -5), month=9), down_payment=100)
    assert [(each.fact, each.found) for each in evidence.verifications] == [("annual_income", None)]


def test_a_statement_that_a_person_entered_is_checked_like_one_that_was_read():
    figures = {"kind": "bank_statement", "period_end": "2026-11-30", "opening_balance": 100, "money_in": 4000}
    figures |= {"money_out": Decimal("900.50"), "loan_payments": 700, "regular_pay": 4000}
    evidence = checked(entered(**figures, closing_balance=3199.5), monthly_debt=200, down_payment=3000)
    assert [(each.outcome, each.found) for each in evidence.verifications] == [
        ("unverified", 48_000),
        ("contradicted", 700),
        ("verified", 3199.5),
    ]
    assert kinds(checked(entered(**figures, closing_balance=9199.5), monthly_debt=700)) == [
        "inconsistent_information"
    ]
