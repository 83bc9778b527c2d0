"""A link never overwrites a lender's fact in silence, and an underwriter can ask through one."""

import pytest

from tests.support.browser import signed_in
from tests.support.desk import fresh_id
from tests.support.intake_chat import HOME_FIELDS, HOME_LOAN, Chat
from tests.support.questions_format_2 import ALONE, AUTO_POLICY, JOINT
from tests.support.questions_script import ask

RECORD = HOME_FIELDS | {"credit_score": 590}
QUESTION = "Where does the <b>down payment</b> come from?"


def refusal(response):
    return response.status_code, response.json()["code"]


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


def reopened(desk, record, **wanted):
    applicant_id = fresh_id()
    desk.review(record, applicant_id)
    return Chat(desk, desk.api.post(f"/applicants/{applicant_id}/reopen", json=wanted or None).json())


def reviewed(desk, chat):
    chat.submit().raise_for_status()
    return desk.ended({"id": desk.get(chat.path)["review_id"]})


def reviewed_again(desk, chat):
    return desk.ended(desk.api.post("/reviews", json={"applicant_id": chat.applicant_id}).json())


def test_an_old_link_cannot_replace_a_review_that_staff_have_made_since(desk):
    chat = Chat(desk, applicant_id=fresh_id())
    chat.say(HOME_LOAN)
    review = desk.review(RECORD, chat.applicant_id)
    chat.say("my credit score is 800")

    assert refusal(chat.submit()) == (409, "intake_closed")
    assert refusal(desk.api.post(f"{chat.path}/submit")) == (409, "applicant_in_review")
    stored = desk.get(f"/applicants/{chat.applicant_id}")
    assert (stored["credit_score"], stored["latest_review_id"]) == (590, review["id"])


def test_a_fact_that_staff_stored_meanwhile_stands_and_a_new_link_keeps_the_other_answers(desk):
    chat = Chat(desk, applicant_id=fresh_id())
    chat.say(HOME_LOAN)
    lenders = {"loan_type": "home", "requested_amount": 4_500_000, "credit_score": 590}
    desk.api.put(f"/applicants/{chat.applicant_id}", json=lenders).raise_for_status()

    assert refusal(chat.submit()) == (409, "intake_closed")
    assert "credit_score" in desk.api.post(f"{chat.path}/submit").json()["detail"]
    renewed = Chat(desk, applicant_id=chat.applicant_id)
    assert renewed.state()["fields"] == RECORD
    assert set(reviewed(desk, renewed)["result"]["self_reported"]) == RECORD.keys() - lenders.keys()


def test_a_replaced_fact_is_listed_and_holds_a_result_that_it_lifted(desk):
    chat = reopened(desk, RECORD)
    chat.say("my credit score is 800")

    review = reviewed(desk, chat)

    result = review["result"]
    assert (result["tier"], result["recommendation"]) == ("prime", "needs_review")
    assert result["self_reported"] == ["credit_score"]
    assert "The applicant changed the credit score from 590 to 800." in result["warnings"]
    assert "With the lender's, the policy is not met." in result["summary"]
    assert reviewed_again(desk, chat)["result"]["recommendation"] == "needs_review"

    address = f"/applicants/{chat.applicant_id}"
    desk.api.put(address, json=desk.get(address) | {"credit_score": 790}).raise_for_status()
    result = reviewed_again(desk, chat)["result"]
    assert (result["recommendation"], result["self_reported"]) == ("approve", [])


def test_the_lenders_value_is_remembered_through_a_second_change_and_survives_not_knowing(desk):
    chat = reopened(desk, RECORD, ask=["credit_score"])
    assert "kept what is on file" in chat.say("I don't know")["answer"]
    assert reviewed(desk, chat)["result"]["facts"]["credit_score"]["low"] == 590
    for score in (700, 800):
        chat = Chat(desk, desk.api.post(f"/applicants/{chat.applicant_id}/reopen").json())
        chat.edit(credit_score=score).raise_for_status()
        warnings = reviewed(desk, chat)["result"]["warnings"]
    assert "The applicant changed the credit score from 590 to 800." in warnings


def test_a_smaller_loan_is_the_applicants_to_ask_for(desk):
    chat = reopened(desk, HOME_FIELDS | {"annual_income": 1_300_000})
    chat.say("Change the amount to 25 lakh")
    result = reviewed(desk, chat)["result"]
    assert (result["tier"], result["recommendation"]) == ("prime", "approve")


def test_a_debt_that_the_stated_ratio_cannot_have_counted_changes_the_review(desk):
    record = without(HOME_FIELDS, "monthly_debt") | {"annual_income": 1_200_000, "debt_to_income_ratio": 25}
    chat = reopened(desk, record)
    chat.say("30,000 a month")
    assert chat.state()["details"][-1]["text"] == "69.1%"

    result = reviewed(desk, chat)["result"]

    assert (round(result["facts"]["debt_to_income_ratio"]["low"], 1), result["policy_status"]) == (
        69.1,
        "not_met",
    )


def test_a_ratio_that_the_lender_stated_is_not_washed_away_by_a_new_term(desk):
    chat = reopened(desk, HOME_FIELDS | {"debt_to_income_ratio": 55})
    chat.say("The term is 21 years")
    result = reviewed(desk, chat)["result"]
    assert (result["tier"], result["recommendation"]) == ("prime", "needs_review")


def test_a_new_link_ends_the_last_and_takes_over_its_answers_unless_told_not_to(desk):
    first = Chat(desk, applicant_id=fresh_id())
    first.say(HOME_LOAN)
    second = Chat(desk, applicant_id=first.applicant_id)

    assert (first.submit().status_code, second.state()["fields"]) == (401, HOME_FIELDS)
    assert refusal(desk.api.post(f"{first.path}/submit")) == (409, "intake_replaced")
    assert Chat(desk, applicant_id=first.applicant_id, keep_answers=False).state()["fields"] == {}


def test_the_console_opens_no_second_intake_for_an_id_by_accident(desk):
    chat = Chat(desk, applicant_id=fresh_id())
    refused = signed_in(desk).submit("/console/intakes", applicant_id=chat.applicant_id)
    assert (refused.status_code, f"/console{chat.path}" in refused.text) == (409, True)
    assert chat.client.get(chat.path).status_code == 200


def test_reopening_asks_first_for_what_the_review_lacked_and_a_program_may_still_submit_at_once(desk):
    first = Chat(desk)
    first.edit(**HOME_FIELDS | {"credit_score": None, "employer": None})
    assert reviewed(desk, first)["result"]["missing"] == ["credit_score"]
    chat = Chat(desk, desk.api.post(f"/applicants/{first.applicant_id}/reopen").json())

    assert chat.state()["missing"] == ["credit_score"]
    assert chat.state()["greeting"].endswith("What is your credit score? A range will do.")
    assert chat.submit().status_code == 202


def test_the_facts_and_the_question_that_were_asked_reach_the_record_and_the_review_page(desk):
    record = without(HOME_FIELDS, "credit_score", "employer", "name")
    chat = reopened(desk, record, ask=["credit_score"], question=QUESTION, reason="Large deposit")
    assert (chat.state()["missing"], QUESTION in chat.state()["greeting"]) == (
        ["credit_score", "explanation"],
        True,
    )
    assert refusal(chat.submit()) == (409, "fields_missing")
    assert QUESTION in chat.say("765")["answer"]
    chat = Chat(desk, applicant_id=chat.applicant_id)  # the link was lost
    answer = "A <i>gift</i> of 15 lakh from my uncle."
    chat.say(answer)
    assert "Large deposit" not in str(chat.state())

    review = reviewed(desk, chat)

    stored = desk.get(f"/applicants/{chat.applicant_id}")
    [explained] = stored["explanations"]
    assert [explained[name] for name in ("question", "answer", "reason")] == [
        QUESTION,
        answer,
        "Large deposit",
    ]
    assert (stored["credit_score"], stored["requested_amount"]) == (765, 4_500_000)
    assert review["result"]["self_reported"] == ["credit_score"]
    for path in (f"/reviews/{review['id']}", f"/applicants/{chat.applicant_id}"):
        page = signed_in(desk).get(f"/console{path}").text
        assert "A &lt;i&gt;gift&lt;/i&gt; of 15 lakh" in page
        assert "rely on them: credit score." in page
    assert desk.api.put(f"/applicants/{chat.applicant_id}", json=stored).status_code == 200


def test_an_answer_to_the_question_is_not_taken_for_a_detail_unless_it_corrects_one(desk):
    chat = reopened(desk, RECORD, ask=["credit_score"], question="Where do you work now?")
    for text in ("756", "Sorry, my score is 765", "I work at Acme"):
        fields = chat.say(text)["fields"]
    assert (fields["credit_score"], fields["employer"], chat.state()["missing"]) == (765, "Infosys", [])
    assert chat.edit(currency="USD").status_code == 422


def test_a_ratio_is_asked_for_as_the_figures_behind_it(desk):
    chat = reopened(desk, without(HOME_FIELDS, "annual_income", "monthly_debt"))
    assert chat.state()["missing"] == ["annual_income", "monthly_debt"]


@pytest.mark.parametrize(
    ("wanted", "pointer"),
    [
        ({"ask": ["credit_score", "age"]}, "/ask/1"),
        ({"ask": ["credit_scor"]}, "/ask/0"),
        ({"ask": ["attributes.religion"]}, "/ask/0"),
        ({"question": "Are you married"}, "/question"),
        ({"question": "x" * 1001}, "/question"),
    ],
)
def test_what_cannot_be_asked_is_refused_and_nothing_is_reopened(desk, wanted, pointer):
    address = f"/applicants/{desk.review(RECORD)['applicant_id']}"
    assert desk.api.post(f"{address}/reopen", json=wanted).json()["errors"][0]["pointer"] == pointer
    assert desk.get(address)["status"] == "reviewing"


def test_the_lenders_own_facts_can_be_asked_for_and_its_co_borrower_is_not_counted_twice(new_desk):
    desk = new_desk()
    desk.api.post("/policies", json={"text": AUTO_POLICY}).raise_for_status()
    chat = reopened(desk, ALONE | {"attributes": None}, ask=["mileage", "occupancy", "first_time_buyer"])
    for text in ("42,000", "second home", "yes"):
        chat.say(text)
    assert reviewed(desk, chat)["result"]["self_reported"] == ["first_time_buyer", "mileage", "occupancy"]
    own = desk.get(f"/applicants/{chat.applicant_id}")["attributes"]
    assert own == {"mileage": 42_000, "occupancy": "second_home", "first_time_buyer": True}

    chat = reopened(desk, JOINT, ask=["credit_score"])
    same = {"name": "zenobia quill", "annual_income": 50_000, "monthly_debt": 0, "credit_score": 700}
    chat.edit(credit_score=720, co_borrowers=[same]).raise_for_status()
    assert reviewed(desk, chat)["result"]["facts"]["borrowers"]["low"] == 2


def asked_again(desk, chat, **wanted):
    return Chat(desk, desk.api.post(f"/applicants/{chat.applicant_id}/reopen", json=wanted or None).json())


def explained(desk, chat):
    found = desk.get(f"/applicants/{chat.applicant_id}")["explanations"]
    return [(each["question"], each["answer"]) for each in found]


def test_answers_outlast_a_review_that_staff_start_before_they_are_submitted(desk):
    chat = reopened(desk, RECORD, ask=["credit_score"], question="Why the gap?")
    chat.edit(credit_score=760, explanation="I was a carer.").raise_for_status()
    reviewed_again(desk, chat)

    chat = asked_again(desk, chat)

    assert reviewed(desk, chat)["result"]["facts"]["credit_score"]["low"] == 760
    assert explained(desk, chat) == [("Why the gap?", "I was a carer.")]


def test_a_second_question_keeps_the_answers_to_the_first_and_warns_of_one_that_is_open(desk):
    chat = reopened(desk, RECORD, ask=["other_liens"], question="Why the gap?")
    assert (
        "yet to answer “Why the gap?”"
        in signed_in(desk).get(f"/console/applicants/{chat.applicant_id}/ask").text
    )
    chat.edit(other_liens=50_000, explanation="I was a carer.").raise_for_status()

    chat = asked_again(desk, chat, question="Any other loans?")
    chat.say("None at all.")

    assert reviewed(desk, chat)["result"]["self_reported"] == ["other_liens"]
    assert explained(desk, chat) == [("Why the gap?", "I was a carer."), ("Any other loans?", "None at all.")]


def test_a_co_borrowers_missing_score_is_never_asked_of_the_first_borrower(desk):
    other = {"name": "Arun Nair", "annual_income": 600_000, "monthly_debt": 0, "credit_score": None}
    first = Chat(desk)
    first.edit(**HOME_FIELDS, co_borrowers=[other]).raise_for_status()
    assert reviewed(desk, first)["result"]["missing"] == ["credit_score"]
    key = "co_borrowers.0.credit_score"

    assert asked_again(desk, first).state()["missing"] == [key]
    assert asked_again(desk, first, ask=[key]).state()["missing"] == [key]

    of_the_lender = reopened(desk, HOME_FIELDS | {"co_borrowers": [other]})
    assert of_the_lender.state()["missing"] == []
    refused = desk.api.post(f"/applicants/{of_the_lender.applicant_id}/reopen", json={"ask": [key]})
    assert refused.status_code == 422


def test_a_question_about_the_notes_quotes_what_the_applicant_explained(desk):
    chat = reopened(desk, RECORD, question="Why the gap?")
    chat.say("Asha Rao was a carer.")

    answer = ask(desk, reviewed(desk, chat), "What do the notes say?")["answer"]

    assert 'Asked "Why the gap?", the applicant said: "[name] [name] was a carer."' in answer
