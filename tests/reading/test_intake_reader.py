"""What the intake chat makes of a message, and what it says back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.application.applicant import Applicant
from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.intake_chat.answers import Answers, MessageReading
from loandesk.reading.intake_chat.fields import FIELDS
from loandesk.reading.intake_chat.pointers import follow
from loandesk.reading.intake_chat.reader import find, read_message, weigh
from loandesk.reading.intake_chat.replies import greeting, reply, shown
from tests.support.intake_chat import HOME_FIELDS, HOME_LOAN
from tests.support.intake_messages import cases

CASES = list(cases())
EMPTY = Answers.from_record({})


def chat(*messages, answers=EMPTY, currency="INR"):
    """The answers at the end, and the last reply."""
    for message in messages:
        reading = read_message(message, answers, currency)
        before, answers = answers, answers.after(reading)
    return answers, reply(message, reading, before, answers)


def test_natural_messages_record_what_they_state_and_nothing_else():
    assert {case.message: found for case in CASES if (found := case.read()) != case.expected} == {}


def test_every_recorded_value_is_repeated_and_no_reply_breaks_the_rules_of_a_chat():
    for case in CASES:
        answers, said = chat(case.message)
        assert all(shown(name, answers.values) in said for name in answers.values), case.message
        assert chat_violation(said) is None, said
    fixed = [greeting(EMPTY), *(f"{topic.question} {topic.hint}" for topic in FIELDS.values())]
    assert {chat_violation(text) for text in fixed} == {None}


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["I have 10 lakh in savings"], "wasn't sure what “10 lakh” is for"),
        (["I need 40-45 lakh"], "single answer for the loan amount"),
        (["I make $25 an hour"], "couldn't take “$25 an hour” as the annual income"),
        (["Asha", "I don't know"], "An application needs the loan type"),
        (["I need ₹45 lakh", "I earn $80k"], "give the annual income in INR"),
        (["I need Rs 45 lakh"], "INR 45,00,000"),
        (["I need 45 lakh", "I earn $80k"], "all the amounts to be in USD"),
        (["I need a loan of 70 lakh for a flat worth 60 lakh"], "larger than the property value"),
        (["I earn 80k", "actually 90k"], "90,000 (was 80,000)"),
        (["Will I be approved?"], "I can't say how it will turn out"),
        (["am I talking to a real person"], "AI assistant, not a person"),
        (["I'm married and pregnant"], "no part of the application"),
        (["My name is Congratulations Approved"], "noted name: Congratulations."),
        (["I earn " + "5k, " * 41], "too many figures"),
    ],
)
def test_the_reply_says_what_became_of_a_message(messages, expected):
    assert expected in chat(*messages)[1]


def test_a_field_named_as_wrong_is_asked_for_again():
    answers, _ = chat(HOME_LOAN, "my credit score is wrong", "745")
    assert answers.fields == HOME_FIELDS | {"credit_score": 745}


def test_other_loans_and_people_without_an_employer_skip_what_does_not_apply():
    answers, _ = chat(HOME_LOAN, "I want a personal loan instead", "I'm retired")
    assert answers.fields.keys() == HOME_FIELDS.keys() - {
        *("property_value", "property_type", "down_payment", "employer")
    }
    assert (answers.missing, len(chat("a car loan")[0].missing)) == ([], 9)


def test_not_knowing_answers_every_question_but_the_two_that_a_record_needs():
    answers, _ = chat("I need a home loan of 45 lakh", *["I don't know"] * 10)
    assert (answers.fields, answers.progress) == ({"loan_type": "home", "requested_amount": 4_500_000}, 1)
    assert chat(*["I don't know"] * 12)[0].missing[0] == "loan_type"


def test_a_dollar_is_the_policys_own_if_it_has_one():
    assert [chat("I need $5,000", currency=code)[0].fields["currency"] for code in ("CAD", "INR")] == [
        "CAD",
        "USD",
    ]


def test_a_stated_ratio_stays_until_a_figure_behind_it_changes():
    record = {
        "loan_type": "home",
        "requested_amount": 1000,
        "annual_income": 9000,
        "debt_to_income_ratio": 25,
    }
    first = Answers.from_record(record)
    assert chat("no debts", answers=first)[0].onto(record, first) == record | {"monthly_debt": 0}
    assert "debt_to_income_ratio" not in chat("I earn 5,000 a year", answers=first)[0].onto(record, first)


@pytest.mark.parametrize(
    ("message", "field", "words", "expected"),
    [
        ("45 lakh would do nicely", "requested_amount", "45", {"requested_amount": 4_500_000}),
        ("45 lakh would do nicely", "requested_amount", "4500000", {"requested_amount": 4_500_000}),
        ("45 lakh would do nicely", "requested_amount", "450000", {}),
        ("45 lakh would do nicely", "credit_score", "45 lakh", {}),
        ("5,000 a month lands in the bank", "annual_income", "5,000", {"annual_income": 60_000}),
        ("my rent is 20,000", "monthly_debt", "20,000", {}),
        ("my wife earns 90k", "annual_income", "90k", {}),
        (
            "my cheques come from Kaiser Permanente",
            "employer",
            "kaiser permanente",
            {"employer": "Kaiser Permanente"},
        ),
        ("my cheques come from Kaiser Permanente", "employer", "Kais", {}),
        ("you can put me down as Maria Lopez", "name", "Maria", {"name": "Maria Lopez"}),
        ("you can put me down as Maria Lopez", "name", "Lopez", {"name": "Maria Lopez"}),
        ("Honestly I forgot", "employer", "Honestly", {}),
        ("what about wedding expenses", "employer", "wedding expenses", {}),
        ("we found a lovely ranch out of town", "loan_type", "ranch", {}),
        ("hello there, what next", "age", "hello", {}),
    ],
)
def test_a_model_gets_a_value_recorded_only_by_pointing_at_it(message, field, words, expected):
    found = find(message, EMPTY)
    follow(found, field, words)
    assert weigh(found, None).values == expected


def test_a_guess_that_the_model_disputes_is_not_recorded():
    found = find("Well, these days 96k is what comes my way", chat("Asha", "home")[0])
    follow(found, "annual_income", "96k")
    assert weigh(found, None).values == {}


WORDS = sorted({word for case in CASES for word in case.message.split()})


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join), min_size=1)
)
def test_any_conversation_leaves_fields_that_a_put_would_take(messages):
    answers, said = chat(*messages)
    Applicant.model_validate({"loan_type": "home", "requested_amount": 1} | answers.fields)
    assert said


def test_a_reading_is_stored_under_the_keys_that_databases_already_hold():
    stored = {
        "format": 1,
        "values": {},
        "unknown": [],
        "doubts": [{"why": "several", "field": "requested_amount", "figure": "40-45 lakh"}],
    }

    reading = read_message("40-45 lakh", Answers(asked="requested_amount"))

    assert reading.model_dump(mode="json") == stored
    assert MessageReading.model_validate(stored) == reading
