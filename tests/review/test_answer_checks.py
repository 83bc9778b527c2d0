"""The checks on a model's answer catch what is false and let through what is fair."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.agents.attempts import Fault
from loandesk.agents.quality import check_figures
from loandesk.llm.prose import ProseFilter
from loandesk.reading.tracing import doubtful_figures
from tests.support.desk import sample
from tests.support.review_script import ADVICE, POLICY, except_for, sensible

GIVEN = "amount: INR 4,512,000\nratio: 38%\nstable income: 5 years"


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.mark.parametrize(
    "text", ["45,12,000", "about 4.5 million", "45 lakh", "five years", "1. Ratio 38.0%"]
)
def test_a_figure_may_be_respelt_or_fairly_rounded(text):
    assert check_figures([text], GIVEN) is None


@pytest.mark.parametrize("text", ["4,600,000", "5 million", "six years", "39%", "a score of 700"])
def test_a_figure_that_was_not_given_is_a_fault(text):
    with pytest.raises(Fault, match="not given"):
        check_figures([text], GIVEN)


CHECKS = """needs credit_score >= 650; credit score is 600: not met
monthly debt: 12,000
monthly payment: 26,035
term: 25 years"""


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Ask for a W-2 and Form 1040.", []),
        ("The score of 600 is 50 points short of 650.", []),
        ("The credit score is 50 points short.", []),
        ("The payments come to 38,035 a month.", []),
        ("The term is twenty-five years.", []),
        ("The minimum credit score is 650.", []),
        ("The credit score is 650, which satisfies the minimum.", ["650"]),
        ("The applicant's credit score is 700.", ["700"]),
        ("Ask for 2 months of statements.", ["2"]),
        ("It would take 625 points.", ["625"]),
    ],
)
def test_a_figure_is_doubtful_unless_it_was_given_or_follows_from_two_that_were(text, doubtful):
    assert doubtful_figures([text], CHECKS, {"credit score": "600"}) == doubtful


@pytest.mark.parametrize(
    "text",
    [
        "Ask for a W-2, Form 1040 and 2 months of bank statements.",
        "The applicant was denied a credit card last year.",
        "Only a senior underwriter can approve an exception.",
    ],
)
@pytest.mark.parametrize("which", ["A101", "A103"])
def test_prose_with_the_right_stance_is_accepted_first_time(model_desk, model, which, text):
    written = dict.fromkeys(("financial_summary", "justification", "rationale", "analysis"), text)
    model.script = lambda asked: sensible(asked) | written

    review = model_desk.review(sample(which), panel=True)

    assert (review["mode"], review["cost"]["model_calls"]) == ("model", 5)
    [advice] = model_desk.steps(review, "lending_decision")
    assert advice["output"]["rationale"] == text


@pytest.mark.parametrize(
    "wrong",
    [
        {"rationale": "Lend the full amount today.", "recommendation": "approve"},
        {"recommendations": [{"kind": "proceed", "text": "It should be approved after a quick call."}]},
    ],
)
def test_advice_whose_stance_is_not_the_result_is_never_shown(model_desk, model, wrong):
    model.script = except_for(ADVICE, lambda asked: sensible(asked) | wrong)

    review = model_desk.review(sample("A103"))

    outputs = [step["output"] for step in model_desk.steps(review, "lending_decision")]
    assert ["fault" in output for output in outputs] == [True, True, False]
    assert (outputs[-1]["source"], review["result"]["recommendation"]) == ("rules", "needs_review")


def test_a_limit_given_as_the_applicants_own_figure_is_marked(model_desk, model):
    false = {"justification": "The credit score is 650, which satisfies the minimum."}
    model.script = except_for(POLICY, lambda asked: sensible(asked) | false)

    [step] = model_desk.steps(model_desk.review(sample("A103", credit_score=600)), "risk_policy_checker")

    assert step["output"]["untraced_figures"] == ["650"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])), st.integers(1, 7), st.booleans())
def test_streamed_prose_is_the_fields_text_however_the_reply_is_cut(text, size, ascii_only):
    reply = json.dumps({"hidden": "no", "shown": [text], "other": {"x": "no"}}, ensure_ascii=ascii_only)
    prose = ProseFilter(["shown"])

    pieces = [prose.feed(reply[start : start + size]) for start in range(0, len(reply), size)]

    assert "".join(pieces) == text + "\n"
