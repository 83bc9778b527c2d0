from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.documents.figures import AmountFigure
from loandesk.domain.documents.joining import join
from loandesk.domain.documents.statements import Statement, Transaction

JANUARY = [(2, 3000), (5, -40), (5, -40), (20, -900)]


def day(number):
    return date(2025, 12, 31) + timedelta(number)


def statement(first, last, payments, opening=None, wording="Shop", **more):
    closing = None if opening is None else opening + sum(amount for _, amount in payments)
    return Statement(
        period_start=day(first),
        period_end=day(last),
        opening_balance=None if opening is None else AmountFigure(value=opening),
        closing_balance=None if closing is None else AmountFigure(value=closing),
        transactions=[
            Transaction(day=day(number), amount=amount, description=wording, reference="1")
            for number, amount in payments
        ],
        **more,
    )


def joined(*statements):
    return join([(f"doc{number}", each) for number, each in enumerate(statements, 1)])


def payments(account):
    return [((each.item.day - day(0)).days, each.item.amount) for each in account.transactions]


def test_the_same_month_in_two_formats_counts_once_and_identical_payments_stay_two():
    [account] = joined(
        statement(1, 31, JANUARY, account="00123456", currency="USD"),
        statement(1, 31, JANUARY, 100, wording="SHOP 22 MAIN ST"),
    )
    assert payments(account) == JANUARY
    assert (account.sources, account.currency) == (("doc1", "doc2"), "USD")
    assert account.closing_balance == ("doc2", AmountFigure(value=2120))


def test_a_format_that_gives_the_day_of_posting_counts_once():
    made = [(2, 3000), (5, -40), (9, -75), (20, -900)]
    [account] = joined(statement(1, 31, made), statement(1, 31, [(day + 2, size) for day, size in made]))
    assert payments(account) == made


def test_a_second_page_of_one_day_keeps_a_payment_that_the_first_also_has():
    pages = statement(5, 5, [(5, -40)], 100), statement(5, 5, [(5, -40)], 60)
    [account] = joined(*pages, *pages)
    assert (payments(account), account.breaks) == ([(5, -40), (5, -40)], ())


@pytest.mark.parametrize(
    ("one", "other", "accounts"),
    [
        ({"account": "11112222"}, {"account": "11113333"}, 2),
        ({"currency": "USD"}, {"currency": "EUR"}, 2),
        ({"account": "XXXX-2222"}, {"account": "11112222"}, 1),
        ({"account": "DE02 1203 0000 0000 2020 51"}, {"account": "202051"}, 1),
    ],
)
def test_different_accounts_and_currencies_stay_apart(one, other, accounts):
    assert len(joined(statement(1, 31, JANUARY, **one), statement(1, 31, JANUARY, **other))) == accounts


def test_an_unnamed_statement_does_not_tie_two_accounts_together():
    names = ["11112222", None, "11113333"]
    assert len(joined(*(statement(1, 31, JANUARY, account=name) for name in names))) == 2


def test_two_accounts_that_pay_the_same_fee_stay_apart():
    assert len(joined(statement(1, 31, [(31, -5)], 100), statement(1, 31, [(31, -5)], 7000))) == 2


def test_unnamed_statements_join_where_their_balances_meet():
    [account] = joined(statement(35, 59, [(40, -20)], 2120), statement(1, 31, JANUARY, 100))
    assert (account.first_day, account.last_day, account.gaps) == (day(1), day(59), ())
    assert account.opening_balance == ("doc2", AmountFigure(value=100))
    assert account.closing_balance == ("doc1", AmountFigure(value=2100))


def test_a_missing_month_is_a_gap_and_not_a_break():
    [account] = joined(statement(1, 31, JANUARY, 100, account="1"), statement(60, 90, [], 5, account="1"))
    assert (account.gaps, account.breaks) == (((day(32), day(59)),), ())


def test_a_balance_that_jumps_is_a_break_only_in_what_is_surely_one_account():
    def months(name):
        return joined(statement(1, 31, JANUARY, 100, account=name), statement(32, 59, [], 9120, account=name))

    assert [each.breaks for each in months("123456")] == [(("doc2", AmountFigure(value=9120)),)]
    assert [each.breaks for each in months(None)] == [(), ()]


def test_a_statement_with_no_dates_keeps_its_balance():
    bare = Statement(closing_balance=AmountFigure(value=Decimal("12.50")))
    [account] = joined(bare, bare)
    assert (account.first_day, account.closing_balance.item.value) == (None, Decimal("12.50"))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    history=st.lists(st.tuples(st.integers(1, 12), st.sampled_from([-40, -5, 5, 40])), max_size=25),
    cuts=st.lists(st.tuples(st.integers(1, 12), st.integers(0, 6)), max_size=4),
    middle=st.integers(1, 11),
    name=st.sampled_from(["123456", None]),
)
def test_overlapping_cuts_of_a_history_join_back_to_it(history, cuts, middle, name):
    history.sort(key=lambda each: each[0])

    def cut(first, last):
        opening = 5000 + sum(amount for number, amount in history if number < first)
        within = [each for each in history if first <= each[0] <= last]
        return statement(first, last, within, opening, wording=f"From {first}", account=name)

    extra = [cut(first, min(12, first + length)) for first, length in cuts]
    [account] = joined(*extra, cut(middle + 1, 12), cut(1, middle))
    assert sorted(payments(account)) == sorted(history)
    assert (account.gaps, account.breaks) == ((), ())
