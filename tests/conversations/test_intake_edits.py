"""Setting an intake's answers directly, and who is shown to have said what."""

import pytest

from tests.support.desk import WAIT
from tests.support.intake_chat import HOME_FIELDS, HOME_LOAN, Chat


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def texts(intake):
    return {each["field"]: each["text"] for each in intake["details"]}


def test_a_whole_application_can_be_filled_in_without_a_message(desk):
    chat = Chat(desk)
    intake = chat.edit(**HOME_FIELDS).raise_for_status().json()

    assert (intake["fields"], intake["missing"], intake["transcript"]) == (HOME_FIELDS, [], [])
    chat.submit().raise_for_status()
    assert desk.get(f"/applicants/{chat.applicant_id}").items() >= HOME_FIELDS.items()
    assert chat.edit(credit_score=800).json()["code"] == "intake_submitted"


def test_each_detail_takes_its_own_text_back_and_what_a_person_would_type(desk):
    chat = Chat(desk)
    chat.say(HOME_LOAN)
    shown = {each["field"]: each["text"] for each in chat.state()["details"] if each["editable"]}
    assert chat.edit(**shown).json()["fields"] == HOME_FIELDS

    typed = {"annual_income": "55,000 a month", "term_months": "25 years", "monthly_debt": "none"}
    intake = chat.edit(**typed, credit_score=None).json()

    assert [intake["fields"].get(name) for name in (*typed, "credit_score")] == [660_000, 300, 0, None]
    assert (intake["missing"], texts(intake)["credit_score"]) == ([], "Not given")


@pytest.mark.parametrize(
    ("fields", "pointer", "cause"),
    [
        ({"notes": "Verified by the branch."}, "/fields/notes", "not a detail"),
        ({"debt_to_income_ratio": 5}, "/fields/debt_to_income_ratio", "not a detail"),
        ({"attributes": {"late_payments": 0}}, "/fields/attributes/late_payments", "not a detail"),
        ({"annual_income": -5}, "/fields/annual_income", "between"),
        ({"annual_income": "lots"}, "/fields/annual_income", "could not be read"),
        ({"annual_income": "$80,000"}, "/fields/annual_income", "must be in INR"),
        ({"credit_score": 9000}, "/fields/credit_score", "300 to 900"),
        ({"loan_type": None}, "/fields/loan_type", "needed"),
        ({"employer": "a\0b"}, "/fields/employer", "NUL"),
        ({"employer": ["Acme"]}, "/fields/employer", "string"),
        ({"co_borrowers": [{"age": 30}]}, "/fields/co_borrowers/0/age", "not a detail"),
        ({"co_borrowers": [{}] * 5}, "/fields/co_borrowers", "at most 4"),
    ],
)
def test_one_field_that_cannot_be_used_is_named_and_nothing_changes(desk, fields, pointer, cause):
    chat = Chat(desk)
    chat.edit(requested_amount="Rs 45 lakh").raise_for_status()

    [error] = chat.edit(name="Asha Rao", **fields).json()["errors"]

    assert (error["pointer"], cause in error["detail"]) == (pointer, True)
    assert chat.state()["fields"] == {"requested_amount": 4_500_000, "currency": "INR"}


def test_edits_and_messages_count_in_their_order_and_a_repeat_adds_nothing(desk):
    chat = Chat(desk)
    chat.edit(name="Asha Rao", loan_type="home")
    chat.say("45 lakh")
    for _ in range(2):
        intake = chat.edit(requested_amount=5_000_000).json()

    assert intake["fields"]["requested_amount"] == 5_000_000
    assert [change["after_turn"] for change in intake["changes"]] == [0, 1]
    assert chat.say("20 years")["fields"] == intake["fields"] | {"term_months": 240}
    assert Chat(desk).client.patch(chat.path, json={"fields": {"name": "X Y"}}).status_code == 403


def test_a_co_borrower_is_asked_about_and_counts_in_the_review(desk):
    chat = Chat(desk)
    chat.say(HOME_LOAN)
    assert len(chat.edit(co_borrowers=[{"name": "Ravi Rao"}]).json()["missing"]) == 3
    for text in ("50k a month", "none", "760"):
        chat.say(text)
    chat.submit().raise_for_status()

    ravi = {"name": "Ravi Rao", "annual_income": 600_000, "monthly_debt": 0, "credit_score": 760}
    assert chat.state()["fields"]["co_borrowers"] == [ravi]
    result = desk.ended({"id": desk.get(chat.path)["review_id"]})["result"]
    assert (result["facts"]["annual_income"]["low"], "co_borrowers" in result["self_reported"]) == (3e6, True)

    again = Chat(desk, desk.api.post(f"/applicants/{chat.applicant_id}/reopen").json())
    assert again.state()["fields"]["co_borrowers"] == [ravi]
    assert again.edit(co_borrowers=[]).json()["missing"] == []
    again.submit().raise_for_status()
    assert desk.get(f"/applicants/{chat.applicant_id}")["co_borrowers"] is None


def test_what_staff_change_after_the_applicant_has_checked_it_is_not_submitted_unseen(desk):
    chat = Chat(desk)
    chat.say(HOME_LOAN)
    seen = {"If-Match": chat.client.get(chat.path).headers["etag"]}
    desk.api.post(f"{chat.path}/messages", json={"text": "The amount is 55 lakh"}, headers=WAIT)
    desk.api.patch(chat.path, json={"fields": {"term_months": 300}})

    assert (chat.submit(seen).status_code, chat.submit(seen).json()["code"]) == (412, "intake_changed")
    for intake, name in ((chat.state(), None), (desk.get(chat.path), "admin-key")):
        authors = [(each["by"], each["by_name"]) for each in intake["transcript"] + intake["changes"]]
        assert authors == [("applicant", None), ("staff", name), ("staff", name)]
    assert chat.submit({"If-Match": f'W/"{chat.state()["version"]}"'}).status_code == 202
