"""Co-borrowers and the lender's own facts in the applicant form, over plain HTTP."""

from contextlib import suppress

import pytest
from babel.numbers import list_currencies

from loandesk.console.typed_money import Amounts
from loandesk.importing.numbers import CURRENCIES
from tests.console.lender import POLICY, SAM, car_loan, publish
from tests.console.reading import NEW, form_on, marked, words
from tests.support.desk import fresh_id

LEAST = {"loan_type": "auto", "requested_amount": "24,000"}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(autouse=True)
def _policy(desk):
    publish(desk)


def stored_and_form(desk, underwriter, record):
    path = f"/applicants/{fresh_id()}"
    desk.api.put(path, json=record).raise_for_status()
    return path, form_on(underwriter.get(f"/console{path}/edit"))


def test_each_input_is_stored_as_its_type(desk, underwriter):
    typed = LEAST | {"purpose": "refinance", "loan_to_value": "80%-<90%", "application_date": "2026-03-31"}
    typed |= {
        "facts.reserves": "9,000.50",
        "facts.first_time_buyer": "false",
        "facts.occupancy": "second_home",
    }
    typed |= {
        "facts.last_bankruptcy": "2019-02-28",
        "co_borrowers.0.name": "",
        "co_borrowers.1.monthly_debt": "0",
    }
    typed["attributes"] = (
        'dealer = Main St = Motors\r\nzip=02134\r\nref = "12"\r\nvip = True\r\nseen = 2026-01-02'
    )

    stored = desk.get(underwriter.submit(NEW, **typed).url.path.removeprefix("/console"))

    assert [stored[name] for name in ("purpose", "loan_to_value", "application_date")] == [
        *("refinance", "80%-<90%", "2026-03-31")
    ]
    assert [(each["monthly_debt"], each["annual_income"]) for each in stored["co_borrowers"]] == [(0, None)]
    assert stored["attributes"] == {
        **{"reserves": 9000.5, "first_time_buyer": False, "occupancy": "second_home"},
        **{"last_bankruptcy": "2019-02-28", "dealer": "Main St = Motors", "zip": "02134", "ref": "12"},
        **{"vip": True, "seen": "2026-01-02"},
    }


def test_each_error_stands_beside_its_own_input(underwriter):
    bad = {"facts.mileage": "a lot", "facts.reserves": "9" * 20, "facts.last_bankruptcy": "2019-02-30"}
    bad |= {"purpose": "boat", "co_borrowers.1.credit_score": "good"}
    refused = underwriter.submit(NEW, **LEAST, **bad, **{"co_borrowers.0.name": ""})
    assert (refused.status_code, marked(refused)) == (422, bad.keys())
    assert form_on(refused).items() >= bad.items()


@pytest.mark.parametrize("then", ["save", "review"])
@pytest.mark.parametrize("line", ["gender = f", "mileage = 5", "late = 1,5"])
def test_a_protected_declared_or_unclear_entry_is_refused_beside_the_list(underwriter, line, then):
    assert marked(underwriter.submit(NEW, **LEAST, attributes=line, then=then)) == {"attributes"}


def test_rows_are_added_up_to_four_and_nothing_is_saved_meanwhile(desk, underwriter):
    form = form_on(underwriter.get(NEW)) | LEAST | {"applicant_id": fresh_id()}
    for _ in range(5):
        page = underwriter.post(NEW, data=form | {"change_rows": "add"})
        form = form_on(page)
    assert (page.text.count(">Remove<"), "Add a co-borrower" in page.text) == (4, False)
    assert "Blank means unknown, and 0 means none." in words(page, "co-borrowers")
    assert form["requested_amount"] == "24,000"
    assert desk.api.get(f"/applicants/{form['applicant_id']}").status_code == 404


def test_removing_a_co_borrower_leaves_the_next_exactly_as_stored(desk, underwriter):
    path, form = stored_and_form(desk, underwriter, car_loan(co_borrowers=[SAM, {"credit_score": "700"}]))
    shorter = underwriter.post(f"/console{path}/edit", data=form | {"change_rows": "0"})
    underwriter.post(f"/console{path}/edit", data=form_on(shorter)).raise_for_status()
    assert [(each["name"], each["credit_score"]) for each in desk.get(path)["co_borrowers"]] == [
        (None, "700")
    ]


@pytest.mark.parametrize(
    "facts",
    [
        {
            "occupancy": "houseboat",
            "first_time_buyer": "perhaps",
            "last_bankruptcy": "long ago",
            "mileage": "9",
        },
        {"occupancy": "Second Home", "first_time_buyer": 1, "last_bankruptcy": 2019, "mileage": True},
        {"occupancy": "two\nlines", "purpose": "refinance", "zip": "02134", "code": "12", "word": "true"},
        {
            "said": '"so"',
            "lines": "a\r\nb = c\u2028d",
            "odd": "1,5",
            "tiny": 0.000001,
            "no": False,
            "big": 1e15,
        },
    ],
)
def test_an_untouched_form_changes_nothing_even_under_a_newer_policy(desk, underwriter, facts):
    record = car_loan(facts, purpose="A yacht", co_borrowers=[{}, {"name": " a\nb", "credit_score": "700"}])
    path, form = stored_and_form(desk, underwriter, record)
    before = desk.get(path)
    publish(desk, POLICY.replace("mileage", "zip"))
    assert "The record is saved." in underwriter.post(f"/console{path}/edit", data=form).text
    assert desk.get(path) == before


def test_every_money_input_takes_amounts_as_the_import_does(desk, underwriter):
    typed = {"currency": "inr", "requested_amount": "₹45,00,000", "annual_income": "12 lakh"}
    typed |= {"property_value": "Rs. 1.2 crore", "facts.reserves": "80k", "monthly_debt": "n/a"}
    typed |= {"co_borrowers.0.annual_income": "50,000/- "}
    stored = desk.get(underwriter.submit(NEW, **LEAST | typed).url.path.removeprefix("/console"))
    names = ("requested_amount", "annual_income", "property_value", "monthly_debt")
    assert [stored[name] for name in names] == [4_500_000, 1_200_000, 12_000_000, None]
    assert (stored["attributes"]["reserves"], stored["co_borrowers"][0]["annual_income"]) == (80_000, 50_000)


def test_a_sign_that_contradicts_the_currency_is_refused_beside_its_input(underwriter):
    wrong = {"annual_income": "₹12,00,000", "facts.reserves": "5k EUR", "co_borrowers.0.monthly_debt": "£5"}
    page = underwriter.submit(NEW, **LEAST | {"requested_amount": "$250,000"} | wrong)
    assert marked(page) == wrong.keys()
    assert "Is in ₹, but the record's currency is USD." in words(page)


def test_every_sign_that_an_import_takes_stands_for_some_currency():
    def fits(sign, currency):
        with suppress(ValueError):
            return Amounts(currency).read("", f"{sign} 5") == 5

    for sign in CURRENCIES:
        assert any(fits(sign, currency) for currency in list_currencies()), sign
        assert not fits(sign, "XAU")


def test_with_no_currency_the_signs_must_agree_with_each_other():
    amounts = Amounts(None)
    assert [amounts.read("", text) for text in ("$5", "6 USD")] == [5, 6]
    with pytest.raises(ValueError, match="a different currency"):
        amounts.read("", "C$7")
