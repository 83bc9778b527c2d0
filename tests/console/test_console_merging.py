"""Saving from a form that is older than the record."""

import pytest

from tests.console.lender import SAM, car_loan, publish
from tests.console.reading import form_on, marked, words
from tests.support.desk import fresh_id

KIM = {"name": "Kim Lee", "credit_score": 640, "annual_income": 10_000}
LOU = {"name": "Lou Park", "age": 50}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module", autouse=True)
def _policy(desk):
    publish(desk)


class Editing:
    """The underwriter's form, opened before the admin saved `theirs`."""

    def __init__(self, desk, underwriter, theirs, opened=None):
        self.desk, self.visitor, self.path = desk, underwriter, f"/applicants/{fresh_id()}"
        desk.api.put(self.path, json=opened or car_loan(co_borrowers=[SAM, KIM])).raise_for_status()
        self.page = underwriter.get(f"/console{self.path}/edit")
        desk.api.put(self.path, json=theirs).raise_for_status()

    def send(self, typed=None):
        self.page = self.visitor.post(f"/console{self.path}/edit", data=form_on(self.page) | (typed or {}))
        return self.page

    @property
    def stored(self):
        return self.desk.get(self.path)

    @property
    def borrowers(self):
        return [{k: v for k, v in each.items() if v is not None} for each in self.stored["co_borrowers"]]


def test_changes_to_different_facts_and_co_borrowers_are_all_kept(desk, underwriter):
    theirs = car_loan({"mileage": 5, "zip": "02134"}, co_borrowers=[KIM | {"name": "Kim Li"}], age=None)
    editing = Editing(desk, underwriter, theirs)

    page = editing.send({"facts.reserves": "1", "attributes": "vip = true", "co_borrowers.1.age": "41"})

    assert "What admin-key changed meanwhile is kept too: age, co-borrowers, mileage and zip." in words(page)
    assert (
        editing.stored["attributes"].items()
        >= {"mileage": 5, "zip": "02134", "reserves": 1, "vip": True}.items()
    )
    assert (editing.borrowers, editing.stored["age"]) == ([KIM | {"name": "Kim Li", "age": 41}], None)


def test_each_clash_is_beside_its_input_and_saving_again_reverts_nothing_else(desk, underwriter):
    theirs = car_loan(
        {"mileage": 5, "zip": "A"}, co_borrowers=[KIM | {"credit_score": 700}], age=35, employer="X"
    )
    editing = Editing(desk, underwriter, theirs)
    before = editing.stored

    typed = {"facts.mileage": "6", "attributes": "zip = B", "co_borrowers.1.credit_score": "710", "age": ""}
    page = editing.send(typed | {"branch": "North"})

    assert (page.status_code, editing.stored) == (409, before)
    assert marked(page) == {"facts.mileage", "attributes", "co_borrowers.0.credit_score", "age"}
    assert "Meanwhile, admin-key changed this to “35”. Yours is “unknown”." in words(page)
    assert "changed zip to “A”. Yours is “B”." in words(page)
    editing.send({"facts.mileage": "5"})
    assert [editing.stored[name] for name in ("age", "employer", "branch")] == [None, "X", "North"]
    assert [editing.stored["attributes"][name] for name in ("mileage", "zip")] == [5, "B"]
    assert editing.borrowers == [KIM | {"credit_score": 710}]


def test_the_same_change_by_both_is_no_clash(desk, underwriter):
    editing = Editing(desk, underwriter, car_loan(age=35, co_borrowers=[SAM, KIM, LOU]))
    page = editing.send({"age": "35", "co_borrowers.2.name": "Lou Park", "co_borrowers.2.age": "50"})
    assert ("The record is saved." in page.text, "meanwhile" in page.text) == (True, False)
    assert editing.borrowers == [SAM, KIM, LOU]


def test_a_co_borrower_whom_one_removed_and_the_other_changed_is_a_clash(desk, underwriter):
    they_removed = Editing(desk, underwriter, car_loan(co_borrowers=[KIM]))
    assert "admin-key removed this co-borrower" in words(they_removed.send({"co_borrowers.0.age": "40"}))
    they_removed.send()
    assert they_removed.borrowers == [KIM, SAM | {"age": 40}]

    i_removed = Editing(desk, underwriter, car_loan(co_borrowers=[SAM | {"age": 40}, KIM]))
    i_removed.send({"change_rows": "0"})
    assert marked(i_removed.send()) == {"co_borrowers.0.name"}
    i_removed.send({"change_rows": "0"})
    i_removed.send()
    assert i_removed.borrowers == [KIM]


def test_two_additions_that_make_too_many_co_borrowers_lose_neither(desk, underwriter):
    editing = Editing(desk, underwriter, car_loan(co_borrowers=[SAM, KIM, LOU, {"name": "Fourth"}]))
    assert "There are now 5." in words(editing.send({"co_borrowers.2.name": "Fifth"}))
    editing.send({"change_rows": "0"})
    editing.send()
    assert [each["name"] for each in editing.borrowers] == ["Kim Lee", "Lou Park", "Fourth", "Fifth"]


def test_a_form_that_doesnt_say_what_it_began_from_reverts_nothing(desk, underwriter):
    editing = Editing(desk, underwriter, car_loan(age=35, co_borrowers=[SAM, KIM]))
    assert marked(editing.send({"opened": "{"})) == {"age"}


def test_a_decision_made_meanwhile_leaves_what_was_typed_on_the_page(desk, underwriter):
    editing = Editing(desk, underwriter, car_loan())
    review = desk.review(car_loan(), editing.stored["applicant_id"])
    decision = {"outcome": "flagged", "note": "Odd."}
    desk.api.post(f"/reviews/{review['id']}/decisions", json=decision).raise_for_status()

    page = editing.send({"notes": "Half an hour's work"})

    assert (page.status_code, form_on(page)["notes"]) == (409, "Half an hour's work")
    assert "the application became flagged" in words(page)
