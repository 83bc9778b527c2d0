"""The checks on a model's answer catch what is false and let through what is fair."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.agents.attempts import Fault
from loandesk.agents.quality import check_figures
from loandesk.agents.review.case import Case
from loandesk.agents.review.consistency import check_agrees_with
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.llm.prose import ProseFilter
from tests.support.desk import sample
from tests.support.policies import packaged_text

GIVEN = "amount: INR 4,512,000\nratio: 38%\nstable income: 5 years"


def evaluation(which):
    return Case(Applicant(**sample(which)), parse_policy(packaged_text())).read_by_rules().evaluation


@pytest.mark.parametrize(
    "text", ["45,12,000", "about 4.5 million", "45 lakh", "five years", "1. Ratio 38.0%"]
)
def test_a_figure_may_be_respelt_or_fairly_rounded(text):
    assert check_figures([text], GIVEN) is None


@pytest.mark.parametrize("text", ["4,600,000", "5 million", "six years", "39%", "a score of 700"])
def test_a_figure_that_was_not_given_is_a_fault(text):
    with pytest.raises(Fault, match="not given"):
        check_figures([text], GIVEN)


@pytest.mark.parametrize(
    ("which", "text"),
    [
        ("A103", "I recommend approval."),
        ("A103", "The score is low, but the loan is approved."),
        ("A103", "The applicant meets all the requirements."),
        ("A103", "Proceed with the loan."),
        ("A101", "The application should be declined."),
        ("A101", "It does not meet the policy."),
    ],
)
def test_contradicting_the_policy_result_is_a_fault(which, text):
    with pytest.raises(Fault):
        check_agrees_with([text], evaluation(which))


@pytest.mark.parametrize(
    ("which", "text"),
    [
        ("A103", "The loan cannot be approved."),
        ("A103", "It could be approved if the score rose."),
        ("A102", "It does not meet the prime policy, but meets the standard tier."),
        ("A101", "There is no reason to decline the application."),
    ],
)
def test_a_denial_or_a_supposition_is_no_contradiction(which, text):
    assert check_agrees_with([text], evaluation(which)) is None


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])), st.integers(1, 7), st.booleans())
def test_streamed_prose_is_the_fields_text_however_the_reply_is_cut(text, size, ascii_only):
    reply = json.dumps({"hidden": "no", "shown": [text], "other": {"x": "no"}}, ensure_ascii=ascii_only)
    prose = ProseFilter(["shown"])

    pieces = [prose.feed(reply[start : start + size]) for start in range(0, len(reply), size)]

    assert "".join(pieces) == text + "\n"
