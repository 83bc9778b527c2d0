"""What the intake chat makes of a message, by rules or from a model's claims, and what it says back."""

from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.domain.conversations.intake.records import fields_of
from loandesk.domain.conversations.intake.topics import TOPICS
from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.intake_chat.claimed_figures import Claim
from loandesk.reading.intake_chat.claims import UNITS, Exchange, fields_for
from loandesk.reading.intake_chat.plain import NOT_UNDERSTOOD, read_plainly
from loandesk.reading.intake_chat.replies import greeting, reply, shown
from tests.support.intake_chat import HOME_FIELDS, HOME_LOAN, stated
from tests.support.intake_messages import cases, knowing, reached

CASES = list(cases())
EMPTY = knowing({})
DEBT = reached("employment_type", monthly_debt=12_000)
END = reached("end", monthly_debt=12_000)


def answered(setting, message, reading):
    after = setting.answers.after(reading)
    return after, reply(message, reading, setting.answers, after, setting.currency)


def chat(*messages, setting=EMPTY):
    """By rules. Gives the answers at the end, and the last reply."""
    for message in messages:
        answers, said = answered(setting, message, read_plainly(message, setting) or NOT_UNDERSTOOD)
        setting = replace(setting, answers=answers)
    return answers, said


def interpreted(setting, message, *claims, earlier=()):
    """What changes when a model makes these claims, and the reply."""
    reading, _ = Exchange(message, earlier, ["Sunita Devi"], setting).reading(
        [Claim(**one) for one in claims]
    )
    answers, said = answered(setting, message, reading)
    before = setting.answers.values
    keys = [
        key for key in {*before, *answers.values} - {"currency"} if before.get(key) != answers.values.get(key)
    ]
    return {key: answers.values.get(key) for key in keys}, said


def test_rules_record_what_a_message_states_or_else_nothing():
    read = [(case, found) for case in CASES if (found := case.read()) is not None]
    assert [(case.message, found) for case, found in read if found != case.expected] == []
    assert len(read) > 150


def test_every_recorded_value_is_repeated_and_no_reply_breaks_the_rules_of_a_chat():
    for case in CASES:
        answers, said = chat(case.message)
        assert all(shown(name, answers, "INR") in said for name in answers.values), case.message
        assert chat_violation(said) is None, said
    fixed = [greeting(EMPTY.answers), *(f"{topic.question} {topic.hint}" for topic in TOPICS.values())]
    assert {chat_violation(text) for text in fixed} == {None}


CAR = "The car is $28,000 and I'll put $5,000 down"
ORDINARY = [
    (END, "the car loan is 14,000 not 12,000", [stated("monthly_debt", "14,000")], {"monthly_debt": 14_000}),
    (
        reached("end", monthly_debt=15_000),
        "the car loan is 14,000 not 12,000",
        [stated("monthly_debt", "12,000", change="subtract"), stated("monthly_debt", "14,000", change="add")],
        {"monthly_debt": 17_000},
    ),
    (
        DEBT,
        "I forgot my student loan, it's 3,000",
        [stated("monthly_debt", "3,000", change="add")],
        {"monthly_debt": 15_000},
    ),
    (
        reached("monthly_debt", annual_income=55_000),
        "no no 55000 is my monthly salary",
        [stated("annual_income", "55000", "a_month")],
        {"annual_income": 660_000},
    ),
    (END, "my name is spelled Suneeta Devi", [stated("name", "Suneeta [name]")], {"name": "Suneeta Devi"}),
    (END, "my name is spelled Suneeta Devi", [stated("name", "Suneeta")], {"name": "Suneeta Devi"}),
    (
        reached("requested_amount", loan_type="auto"),
        CAR,
        [stated("property_value", "$28,000"), stated("down_payment", "$5,000")],
        {"property_value": 28_000, "down_payment": 5_000, "requested_amount": 23_000},
    ),
    (END, "make it 25 years", [stated("term_months", "25", "years")], {"term_months": 300}),
    (END, "since 2019", [stated("stable_income_years", "2019", "since")], {"stable_income_years": 7}),
    (
        END,
        "joined in March 2024",
        [stated("stable_income_years", "March 2024", "since")],
        {"stable_income_years": 2.75},
    ),
    (
        reached("annual_income"),
        "$25 an hour, 40 hours a week",
        [stated("annual_income", "$25", "an_hour"), stated("hours_a_week", "40")],
        {"annual_income": 52_000},
    ),
    (
        reached("employment_type"),
        "I'm a nurse",
        [stated("employment_type", "salaried", words="nurse")],
        {"employment_type": "salaried"},
    ),
    (
        END,
        "make the loan 50 instead",
        [stated("requested_amount", "50 lakh", words="50")],
        {"requested_amount": 5e6},
    ),
    (END, "I paid it all off", [stated("monthly_debt", "0", words="paid it all off")], {"monthly_debt": 0}),
    (
        END,
        "I got a 10% raise",
        [stated("annual_income", "10", "percent", "add")],
        {"annual_income": 1_980_000},
    ),
    (END, "I can put 20% down", [stated("down_payment", "20%")], {"down_payment": 1_200_000}),
    (
        END,
        "gano 3.500 al mes",
        [stated("annual_income", "3500", "a_month", words="3.500")],
        {"annual_income": 42_000},
    ),
    (
        END,
        "it's in the mid 700s",
        [stated("credit_score", "730-770", words="mid 700s")],
        {"credit_score": "730-770"},
    ),
    (
        END,
        "my wife Meera is on the loan too, on 9 lakh",
        [stated("co_borrower_name", "Meera"), stated("co_borrower_annual_income", "9 lakh")],
        {"co_borrowers.0.name": "Meera", "co_borrowers.0.annual_income": 900_000},
    ),
]


@pytest.mark.parametrize(("setting", "message", "claims", "changed"), ORDINARY)
def test_a_model_that_understands_is_followed_where_rules_say_that_they_do_not(
    setting, message, claims, changed
):
    assert interpreted(setting, message, *claims)[0] == changed
    answers, said = chat(message, setting=setting)
    assert (answers.values, "I didn't understand that" in said) == (setting.answers.values, True)


def test_a_figure_may_come_from_the_message_that_this_one_corrects():
    claim = stated("annual_income", "55000", "a_month", words="per month")
    setting = reached("monthly_debt", annual_income=55_000)
    changed, said = interpreted(setting, "that's per month", claim, earlier=["55000"])
    assert changed == {"annual_income": 660_000}
    assert "annual income: INR 6,60,000 (55000 a month; was INR 55,000)" in said


@pytest.mark.parametrize(
    ("message", "claim", "expected"),
    [
        (
            "50 lakh or so, over 20 years",
            stated("requested_amount", "700000", words="so, over"),
            "have not used",
        ),
        ("and 3,000 on a card", stated("monthly_debt", "15000", words="3,000"), "couldn't be sure"),
        ("62k a month in hand", stated("annual_income", "62k", "a_month"), "I need the income before tax"),
        ("I pay 1,400 rent", stated("rent", "1,400"), "I have not used “1,400”"),
        ("I can afford 2,000 a month", stated("requested_amount", "2,000"), "couldn't take “2,000 a month”"),
        ("we said 25 years", stated("annual_income", "25"), "couldn't take “25 years”"),
        ("I could do with 50 lakh", stated("credit_score", "50 lakh"), "couldn't take “50 lakh”"),
        (
            "I take home 62k a month",
            stated("take_home_pay", "62k", "a_month"),
            "I need the income before tax",
        ),
        ("they pay 25 an hour", stated("annual_income", "25", "an_hour"), "how much you work in a week"),
        ("I stopped paying 20,000", stated("monthly_debt", "20,000", change="subtract"), "one whole figure"),
        ("I have 10 lakh in savings", stated("age", "10 lakh"), "I have not used “10 lakh”"),
        ("I'm at Kaiser now", stated("employer", "Kais"), "recorded nothing"),
        ("I joined in 2031", stated("stable_income_years", "2031", "since"), "couldn't take"),
    ],
)
def test_a_value_that_the_message_does_not_bear_out_is_left_out_and_the_reply_says_so(
    message, claim, expected
):
    changed, said = interpreted(END, message, claim)
    assert (changed, expected in said) == ({}, True), said


@pytest.mark.parametrize("miscopied", ["450", "45000000"])
def test_a_figure_counts_as_it_was_typed_though_a_model_miscopies_it(miscopied):
    claim = stated("requested_amount", miscopied, words="with 450 thousand")
    assert interpreted(END, "I could do with 450 thousand", claim)[0] == {"requested_amount": 450_000}


def test_a_payment_that_a_model_lists_twice_counts_once():
    claim = stated("monthly_debt", "3,000", change="add")
    assert interpreted(END, "and 3,000 on a card", claim, claim)[0] == {"monthly_debt": 15_000}


JOINT = reached("end", **{"co_borrowers.0.name": "Meera Rao", "co_borrowers.1.name": "Ravi Rao"})


def test_a_co_borrower_can_be_taken_off_by_name_and_the_reply_says_so():
    changed, said = interpreted(
        JOINT, "take Meera off", stated("co_borrower_name", "Meera", change="subtract")
    )

    assert changed == {"co_borrowers.0.name": None}
    assert said.startswith("I have taken Meera Rao off the application. ")


def test_nobody_is_taken_off_when_it_is_unclear_who_is_meant():
    claim = stated("co_borrower_name", "my wife", change="subtract")

    assert interpreted(JOINT, "take my wife off", claim)[0] == {}


def test_a_first_name_picks_a_co_borrower_and_leaves_their_name_whole():
    claims = stated("co_borrower_name", "Meera"), stated("co_borrower_annual_income", "9 lakh")

    assert interpreted(JOINT, "Meera is on 9 lakh", *claims)[0] == {"co_borrowers.0.annual_income": 900_000}


@pytest.mark.parametrize(
    ("field", "old", "new"), [("employer", "Meera", "Mira"), ("credit_score", "780", 698)]
)
def test_a_value_that_is_denied_is_never_recorded(field, old, new):
    claims = stated(field, old, change="subtract"), stated(field, str(new), change="add")

    assert interpreted(END, f"{new}, not {old}", *claims)[0] == {field: new}


@pytest.mark.parametrize(("total", "changed"), [(12_000, {"monthly_debt": 14_000}), (15_000, {})])
def test_the_old_value_never_comes_off_the_new_one(total, changed):
    claims = stated("monthly_debt", "14,000"), stated("monthly_debt", "12,000", change="subtract")

    assert interpreted(reached("end", monthly_debt=total), "it's 14,000 not 12,000", *claims)[0] == changed


def test_an_addition_replaces_a_value_that_is_said_to_be_past():
    claims = stated("monthly_debt", "14,000", change="add"), stated("in_the_past", "12,000")

    assert interpreted(END, "the car loan is 14,000 not 12,000", *claims)[0] == {"monthly_debt": 14_000}


def test_each_figure_goes_to_the_co_borrower_who_was_last_spoken_of():
    known = {
        "co_borrowers.0.name": "Rohan",
        "co_borrowers.0.annual_income": 0,
        "co_borrowers.0.monthly_debt": 0,
    }
    claims = [
        stated("co_borrower_credit_score", "790"),
        stated("co_borrower_name", "Isha", change="add"),
        stated("co_borrower_annual_income", "6 lakh"),
        stated("co_borrower_name", "Dev"),
    ]

    changed, _ = interpreted(
        reached("end", **known), "He has 790. Isha joins on 6 lakh, and Dev too", *claims
    )

    assert changed == {
        "co_borrowers.0.credit_score": 790,
        "co_borrowers.1.name": "Isha",
        "co_borrowers.1.annual_income": 600_000,
        "co_borrowers.2.name": "Dev",
    }


@pytest.mark.parametrize("value", ["mid 700s", "700", "750"])
def test_a_band_of_scores_is_never_one_score(value):
    claim = stated("credit_score", value, words="mid 700s")

    assert interpreted(END, "it's in the mid 700s", claim)[0] == {"credit_score": "700-799"}


@pytest.mark.parametrize(
    ("message", "claim", "changed"),
    [
        (
            "i run my own buisness",
            stated("employment_type", "self-employed", words="run my own business"),
            "self-employed",
        ),
        ("it's Elm College", stated("employer", "Elm College", words="Elm Council"), "Elm College"),
        ("two cards at 35 each", stated("monthly_debt", "70", words="two cards at 35 each"), 70),
        ("car 415, card 190", stated("monthly_debt", "605", words="car 415, card 190"), 605),
        ("so 30 years", stated("term_months", "30 * 12 = 360", "months", words="30 years"), 360),
    ],
)
def test_a_model_that_mends_the_spelling_or_does_the_sum_rightly_is_followed(message, claim, changed):
    assert interpreted(END, message, claim)[0] == {claim["field"]: changed}


def test_the_period_that_is_written_on_a_figure_counts():
    claim = stated("annual_income", "90k", "a_year")
    assert interpreted(END, "they give me 90k a month", claim)[0] == {"annual_income": 1_080_000}


def test_a_year_without_its_month_is_a_range_where_the_month_would_matter():
    in_spring = replace(END, today=date(2026, 3, 1))
    changed, _ = interpreted(in_spring, "since 2023", stated("stable_income_years", "2023", "since"))
    assert changed == {"stable_income_years": "2.2-3.2 years"}


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (
            ["I have 10 lakh in savings"],
            "I didn't understand that, so I have recorded nothing. You can also fill in",
        ),
        (["I earn 80k. Well, I did until May."], "I didn't understand"),
        (["The amount is 40-45 lakh"], "single answer for the loan amount"),
        (["Asha", "I don't know"], "An application needs the loan type"),
        (["The amount is ₹45 lakh", "I earn $80k"], "give the annual income in INR"),
        (["The amount is 45 lakh"], "INR 45,00,000"),
        (["The amount is 4,500,000", "I earn 1800000"], "INR 1,800,000"),
        (["The amount is $450k"], "USD 450,000"),
        (["The amount is 45 lakh", "I earn $80k"], "give the annual income in INR"),
        (["The amount is 450,000", "I earn $80k"], "all the amounts to be in USD"),
        (["I need a loan of 70 lakh. It's a flat worth 60 lakh"], "larger than the property value"),
        (["I earn 80k", "actually I earn 90k"], "90,000 (was INR 80,000)"),
        ([HOME_LOAN, "I want a personal loan"], "taken out the property value, the property type"),
        (["Will I be approved?"], "I can't say how it will turn out"),
        (["am I talking to a real person"], "AI assistant, not a person"),
        (["I'm married and pregnant"], "no part of the application"),
        (["My name is Congratulations Approved"], "I didn't understand"),
    ],
)
def test_the_reply_says_what_became_of_a_message(messages, expected):
    assert expected in chat(*messages)[1]


def test_another_loan_is_a_debt_only_as_the_answer_about_debts():
    said = "Just a car loan, 12,000 a month"
    assert chat(said, setting=reached("monthly_debt"))[0].values == DEBT.answers.values
    assert read_plainly(said, END) is None


def test_other_loans_and_people_without_an_employer_skip_what_does_not_apply():
    answers, _ = chat(HOME_LOAN, "I want a personal loan", "I'm retired")
    assert fields_of(answers).keys() == HOME_FIELDS.keys() - {
        *("property_value", "property_type", "down_payment", "employer")
    }
    assert (answers.missing, len(chat("I need a car loan")[0].missing)) == ([], 9)


def test_not_knowing_answers_every_question_but_the_two_that_a_record_needs():
    answers, _ = chat("I need a home loan of 45 lakh", *["I don't know"] * 10)
    assert (fields_of(answers), answers.progress) == ({"loan_type": "home", "requested_amount": 4_500_000}, 1)
    assert chat(*["I don't know"] * 12)[0].missing[0] == "loan_type"


def test_a_dollar_is_the_policys_own_if_it_has_one():
    chats = [chat("I need a loan of $5,000", setting=knowing({}, code))[0] for code in ("CAD", "INR")]
    assert [answers.values["currency"] for answers in chats] == ["CAD", "USD"]


WORDS = sorted({word for case in CASES for word in case.message.split()})
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join)
CLAIMS = st.builds(
    stated,
    st.sampled_from(fields_for(EMPTY.answers)),
    TEXTS | st.sampled_from(["0", "5", "720", "2019", "20%", "45 lakh", "3-4 years", "9" * 15]),
    st.none() | st.sampled_from(UNITS),
    st.sampled_from(["set", "add", "subtract", "unknown"]),
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from([EMPTY, END]), st.lists(st.lists(CLAIMS, max_size=4), min_size=1, max_size=4))
def test_whatever_is_said_or_claimed_leaves_fields_that_a_put_would_take(setting, turns):
    for claims in turns:
        message = ", ".join(claim["words"] for claim in claims)
        claimed = Exchange(message, [], [], setting).reading([Claim(**one) for one in claims])[0]
        answers, said = answered(setting, message, read_plainly(message, setting) or claimed)
        setting = replace(setting, answers=answers)
        Applicant.model_validate({"loan_type": "home", "requested_amount": 1} | fields_of(answers))
        assert said


def test_a_reading_that_a_release_stored_still_opens():
    doubts = [{"why": "to_change", "field": "credit_score", "figure": None}]
    reading = MessageReading.model_validate(
        {"format": 1, "values": {"name": "A B"}, "unknown": [], "doubts": doubts}
    )
    assert (EMPTY.answers.after(reading).values, EMPTY.answers.after(reading).asked) == (
        {"name": "A B"},
        "credit_score",
    )
