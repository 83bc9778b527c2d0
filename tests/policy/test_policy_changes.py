"""What changed between two policies, in words, and limits that no real value meets."""

from itertools import pairwise

import pytest

from loandesk.domain.policy.changes import changes_between
from loandesk.domain.policy.versions import EXAMPLES
from tests.support.policies import check_policy, format_2_text, packaged_text, policy_text, tier


@pytest.mark.parametrize(
    ("example", "old", "new", "change"),
    [
        ("sample", "score >= 750", "score >= 700", "home, prime: credit_score >= 750 became >= 700"),
        ("sample", "credit_score >= 650", "borrowers < 3", "personal, standard: removed credit_score >= 650"),
        ("sample", "12%", "13%", "personal: assumed_rate 12% became 13%"),
        ("sample", "name: prime", "name: best", "home: added the tier best"),
        ("sample", "  auto:", "  boat:", "added the loan type boat"),
        ("sample", "panel: false", "panel: true", "approval: require_panel false became true"),
        ("sample", "currency: INR\n", "", "removed currency: INR"),
        ("us-auto", "<= 150_000", "<= 120_000", "auto, every tier: mileage <= 150_000 became <= 120_000"),
        ("us-auto", "4.49%", "4.5%", "tables, base_rate, row 1: 4.49% became 4.5%"),
    ],
)
def test_a_change_is_told_in_words_with_its_place(example, old, new, change):
    text = packaged_text(example)
    assert change in changes_between(text, text.replace(old, new))


def test_the_order_of_tiers_is_a_change_and_a_comment_is_not():
    one, other = tier("credit_score > 700", name="A"), tier("credit_score < 700", name="B")
    text = policy_text(one, other)
    assert changes_between(text, policy_text(other, one)) == ("home: the tiers are in another order",)
    assert changes_between(text, f"# A remark\n{text}") == ()


def test_any_two_examples_differ_in_short_sentences():
    for old, new in pairwise(EXAMPLES):
        assert 0 < max(map(len, changes_between(packaged_text(old), packaged_text(new)))) < 400


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (policy_text(tier("credit_score >= 6800")), "nobody can meet credit_score >= 6800"),
        (policy_text(tier("credit_score >= 68")), "everybody meets credit_score >= 68"),
        (policy_text(tier("debt_to_income_ratio <= 430%")), "everybody meets debt_to_income_ratio <= 430%"),
        (policy_text(tier("stable_income >= 240")), "stable_income_years runs from 0 to 70 years"),
        (format_2_text("6800 <= credit_score or borrowers > 1"), "nobody can meet 6800 <= credit_score"),
        (format_2_text("not (loan_to_value > 800%)"), "nobody can meet (loan_to_value > 800%)"),
        (format_2_text("annual_income < 0"), "annual_income is never negative"),
        (format_2_text(outputs={"fee": "if(term_months > 3600, 1%, 2%)"}), "nobody can meet term_months"),
        (format_2_text(stipulations=[{"text": "Ask", "when": "credit_score < 62"}]), "nobody can meet"),
        (format_2_text(top={"second_approval_when": ["credit_score < 6200"]}), "everybody meets"),
        (
            format_2_text(tables={"fee": {"inputs": ["credit_score"], "rows": [[">= 7300", 1], ["-", 2]]}}),
            "in fee, nobody matches >= 7300",
        ),
    ],
)
def test_a_limit_that_nobody_or_everybody_meets_is_a_warning(text, warning):
    [problem] = check_policy(text)
    assert (problem.severity, warning in problem.detail) == ("warning", True), problem


def test_a_limit_that_is_only_unusual_is_no_warning():
    limits = "credit_score >= 300", "loan_to_value <= 150%", "term_months <= 480", "attributes.score > 6800"
    assert check_policy(policy_text(tier(*limits, "monthly_debt >= 0"))) == []
