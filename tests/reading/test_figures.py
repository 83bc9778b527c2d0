"""A number has the same value in every reader."""

import re
from decimal import Decimal

import pytest

from loandesk.reading.figures import NUMBER_IN_WORDS, value_of
from loandesk.reading.intake_chat.plain import read_plainly
from loandesk.reading.questions.figures import figures_in
from loandesk.reading.tenure import read_tenure
from loandesk.reading.tracing import untraced_figures
from tests.support.intake_messages import reached


def recorded(message, asked):
    return read_plainly(message, reached(asked)).values.get(asked)


@pytest.mark.parametrize(
    ("number", "scale", "value"),
    [
        ("45,00,000", None, "4500000"),
        ("300 000", None, "300000"),
        (".5", None, "0.5"),
        ("1.5", "Lakhs", "150000"),
        ("80", "k", "80000"),
        ("Sixty-Eight", None, "68"),
        ("twentyfive", None, "25"),
        ("seventeen", None, "17"),
        ("a dozen", None, "12"),
        ("a hundred and five", "thousand", "105000"),
        ("7 hundred", None, "700"),
        ("two point five", "crore", "25000000"),
        ("2 and a half", "lakh", "250000"),
        ("half a", "million", "500000"),
        ("a", "grand", "1000"),
    ],
)
def test_digits_words_and_scales_become_a_value(number, scale, value):
    assert value_of(number, scale) == Decimal(value)


@pytest.mark.parametrize(
    ("text", "number"), [("sixteen", "sixteen"), ("sixty six", "sixty six"), ("tenure", None)]
)
def test_a_number_in_words_is_matched_whole(text, number):
    found = re.match(NUMBER_IN_WORDS, text)

    assert (found and found[0]) == number


@pytest.mark.parametrize("amount", ["45 lakh", "4.5 million", "0.45 cr", "4500k", "45,00,000"])
def test_the_readers_agree_on_an_amount(amount):
    assert recorded(amount, "requested_amount") == 4_500_000
    assert [figure.value for figure in figures_in(amount)] == [4_500_000]
    assert untraced_figures([amount], "4,500,000") == []
    assert untraced_figures([amount], "45") == [amount]


@pytest.mark.parametrize(("words", "months"), [("eighteen", 18), ("fourty eight", 48), ("seventy-two", 72)])
def test_the_readers_agree_on_a_length_of_time(words, months):
    assert recorded(f"{words} months", "term_months") == months
    assert [figure.value for figure in figures_in(f"{words} months")] == [months]
    assert read_tenure(f"I have been at my job for {words} months.").low * 12 == months


def test_an_informal_scale_counts_only_in_the_chat():
    assert recorded("2 lacks", "requested_amount") == 200_000
    assert [figure.value for figure in figures_in("what tier 2 lacks")] == [2]
    assert untraced_figures(["Tier 2 lacks nothing."], "tier 2") == []


def test_a_comma_after_a_decimal_point_starts_another_figure():
    assert [figure.value for figure in figures_in("at 8.5,9%")] == [Decimal("8.5"), 9]
