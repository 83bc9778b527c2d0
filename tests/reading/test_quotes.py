"""A model's quote is found in the text, and the value that it read is found in the quote."""

from datetime import date
from decimal import Decimal

import pytest

from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.reading.protected_traits import mentions_protected_trait
from loandesk.reading.quotes import Quotable
from loandesk.reading.scrubbing import scrub
from loandesk.reading.stated_values import stated_fact

NOTES = "Unemployed for 1.5 years once.<br/>I&#39;ve been at my\n  job for 14 years &amp; owe $950."
TENURE, TODAY = "stable_income_years", date(2026, 12, 25)


def found(notes, quote):
    return Quotable(notes).find(quote)


@pytest.mark.parametrize(
    ("notes", "quote", "words"),
    [
        (NOTES, "“i’ve been at my JOB for 14 years”", "I&#39;ve been at my\n  job for 14 years"),
        (NOTES, "once. I've been", "once.<br/>I&#39;ve been"),
        (NOTES, "14 years & owe $950.", "14 years &amp; owe $950"),
        (NOTES, "$950", "$950"),
        ("I am not, so far, behind.", "I am ... behind", "I am not, so far, behind"),
        ("Llevo seis an\u0303os aqui\u0301.", "seis años aquí", "seis an\u0303os aqui\u0301"),
        ("मैं छह साल से यहाँ हूँ।", "छह साल से", "छह साल से"),
        ("我下个月就要失业了", "就要失业", "就要失业"),
    ],
)
def test_a_quote_is_found_however_it_is_typed_and_comes_back_as_written(notes, quote, words):
    assert found(notes, quote) == words


@pytest.mark.parametrize(
    "quote",
    ["job for 20 years", "4 years", "5 years", "employed for", "owe $95", "[name]", "", "job ... once"],
)
def test_a_quote_that_is_made_up_or_cut_out_of_a_word_is_not_found(quote):
    assert found(NOTES, quote) is None


@pytest.mark.parametrize("quote", ["मेरी नौकर", "नौकरी छट"])
def test_a_vowel_sign_is_part_of_its_word(quote):
    assert found("मेरी नौकरी छूट गई", quote) is None


def test_a_quote_from_scrubbed_notes_is_found_with_the_real_words():
    notes = "I owe Okafor Freight 950 a month, call 555-201-7788 to check"

    assert found(notes, scrub(notes, "Ada Okafor")) == notes != scrub(notes, "Ada Okafor")


@pytest.mark.parametrize(
    ("quote", "value", "unit", "low", "high"),
    [
        ("at the mill since March 2017", "2017-03", "since", "9.75", "9.75"),
        ("desde marzo de 2017", "2017-03", "since", "9.75", "9.75"),
        ("मार्च २०१७ से", "2017-03-01", "since", "9.75", "9.75"),
        ("since 03/2017", "2017-03", "since", "9.75", "9.75"),
        ("since 2017", "2017-01", "since", "9", "9.92"),
        ("since November 2017", "2017-01", "since", "9", "9.92"),
        ("llevo seis años", "6", "years", "6", "6"),
        ("depuis dix-huit mois", "18", "months", "1.5", "1.5"),
        ("seit 2,5 Jahren", "2.5", "years", "2.5", "2.5"),
        ("छह साल से", "6", "years", "6", "6"),
        ("डेढ़ साल से", "1.5", "years", "1.5", "1.5"),
        ("६ साल से", "6", "years", "6", "6"),
        ("2 years and 6 months", "2.5", "years", "2.5", "2.5"),
        ("lleva año y medio", "1.5", "years", "1.5", "1.5"),
        ("साढ़े तीन साल से", "3.5", "years", "3.5", "3.5"),
        ("Emp 4y 6m at DHL", "4.5", "years", "4.5", "4.5"),
        ("w/ Tesco since 03/17", "2017-03", "since", "9.75", "9.75"),
        ("menos de dos años", "<2", "years", "0", "2"),
        ("almost 3 years", "3", "years", "2.96", "3"),
        ("over 5 years", "5", "years", "5", UNBOUNDED),
    ],
)
def test_code_works_out_a_tenure_that_the_quote_bears_out(quote, value, unit, low, high):
    fact = stated_fact(TENURE, value, unit, quote, TODAY)

    assert [round(end, 2) if end.is_finite() else end for end in fact[:2]] == [Decimal(low), Decimal(high)]
    assert (fact.source, fact.quote) == ("notes", quote)


@pytest.mark.parametrize(
    ("name", "quote", "value", "unit", "expected"),
    [
        ("annual_income", "I make $4,500 a month", "4,500", "a_month", 54_000),
        ("annual_income", "12 lakh a year", "1200000", "a_year", 1_200_000),
        ("annual_income", "gano 1.500 al mes", "1500", "a_month", 18_000),
        ("annual_income", "sixty thousand", "60000", "a_year", 60_000),
        ("annual_income", "2,000 every two weeks", "2000", "every_two_weeks", 52_000),
        ("monthly_debt", "loans cost 6,000 a year", "6000", "a_year", 500),
        ("credit_score", "my score is 742", "742", "plain", 742),
    ],
)
def test_code_works_out_an_amount_that_the_quote_bears_out(name, quote, value, unit, expected):
    assert stated_fact(name, value, unit, quote, TODAY).value == expected


@pytest.mark.parametrize(
    ("name", "quote", "value", "unit"),
    [
        (TENURE, "for 6 months", "6", "years"),
        (TENURE, "llevo seis años", "16", "years"),
        (TENURE, "for a long time", "10", "years"),
        (TENURE, "since March 2017", "2007-03", "since"),
        (TENURE, "from March 2027", "2027-03", "since"),
        (TENURE, "since 1917", "1917", "since"),
        (TENURE, "since 2017", "2017", "years"),
        (TENURE, "6 años", "NaN", "years"),
        (TENURE, "6 años", "6", "a_month"),
        ("annual_income", "4,500 a month", "54000", "a_year"),
        ("annual_income", "4,500 a month", "4500", "plain"),
        ("annual_income", "60,000 a year", "60000", "a_month"),
        ("annual_income", "2,000 every two weeks", "2000", "a_week"),
        ("annual_income", "450 thousand a year", "450", "a_year"),
        ("credit_score", "a score of 7420", "7420", "plain"),
    ],
)
def test_a_value_that_the_quote_does_not_bear_out_is_refused(name, quote, value, unit):
    assert stated_fact(name, value, unit, quote, TODAY) is None


@pytest.mark.parametrize(
    ("text", "is_protected"),
    [
        ("On Maternity leave from March", True),
        ("lives on disability benefit", True),
        ("works part-time", True),
        ("as a 65-year-old", True),
        ("I am [age] and slowing down", True),
        ("My wife and I are behind on the mortgage", False),
        ("loses 800 a week at the race track", False),
        ("a job with good benefits", False),
        ("arrears on child support", False),
        ("a loan against my retirement account", False),
    ],
)
def test_a_protected_trait_is_told_from_a_word_that_only_looks_like_one(text, is_protected):
    assert mentions_protected_trait(text) is is_protected
