from dataclasses import asdict
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.checking.report import accept_policy
from loandesk.domain.errors import Invalid
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.limits import parse_limit
from loandesk.domain.policy.shortfalls import reason_code
from loandesk.domain.yaml_file import decode_text
from tests.support.policies import check_policy, packaged_text

POLICY = """\
format: 1
name: Café lending
currency: INR
loan_types:
  home:
    assumed_rate: 8.5%
    tiers:
      - name: prime
        risk_category: low
        conditions:
          - credit_score >= 750
          - {rule: debt_to_income_ratio < 30%, reason: insufficient_income}
      - name: standard
        risk_category: medium
        conditions:
          - credit_score >= 680
"""
FIRST = "credit_score >= 750"


@pytest.mark.parametrize("name", ["sample", "us-conventional", "india-housing"])
def test_the_packaged_policies_are_clean(name):
    assert check_policy(packaged_text(name)) == []


def test_a_condition_keeps_its_words_and_has_its_own_or_a_default_reason():
    loan = accept_policy(POLICY).policy.for_loan_type("Mortgage")
    score, ratio = loan.tiers[0].conditions
    assert (score.text, reason_code(score, loan), reason_code(ratio, loan)) == (
        FIRST,
        "credit_score_below_minimum",
        "insufficient_income",
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (FIRST, "credit_scor >= 750", 11, "did you mean credit_score?"),
        (FIRST, "Credit Score >= 750", 11, "did you mean credit_score?"),
        (FIRST, "LTV <= 80%", 11, "did you mean loan_to_value?"),
        (FIRST, "bounces <= 2", 11, "write attributes.bounces"),
        (FIRST, "employer == 3", 11, "is not a number"),
        (FIRST, "credit_score >= 750 years", 11, "can't be measured in years"),
        (FIRST, "credit_score => 750", 11, "use >="),
        (FIRST, "credit_score >= 750 or loan_to_value < 50%", 11, "one comparison a line"),
        (FIRST, "loan_to_value < 0.8", 11, "write 80%"),
        (FIRST, "requested_amount <= 832.750", 11, "group thousands with commas"),
        (FIRST, "requested_amount <= 0,750", 11, "not a clear number"),
        (FIRST, "requested_amount <= $5,000", 11, "currency is INR"),
        (FIRST, "age >= 21", 11, "age is a protected trait"),
        (FIRST, "gender == female", 11, "gender is a protected trait"),
        (FIRST, "attributes.isMarried == 1", 11, "married is a protected trait"),
        (FIRST, "debt_to_income_ratio >= 30%", 12, "contradicts debt_to_income_ratio >= 30% on line 11"),
        (FIRST, '"credit_score >= 750', 11, "missing colon, quote or bracket"),
        (
            "credit_score >= 680",
            "credit_score > 750\n          - debt_to_income_ratio <= 29%",
            13,
            "unreachable",
        ),
        ("insufficient_income", "insuficient_income", 12, "did you mean insufficient_income?"),
        ("insufficient_income", "model_concern", 12, "not a reason code"),
        ("debt_to_income_ratio < 30%", "requested_amount < 500,000", 12, "in quotes"),
        ("conditions:\n          - credit_score >= 680", "conditions: []", 13, "would pass everyone"),
        ("conditions:\n          - credit_score >= 680", "conditions:", 15, "conditions is empty"),
        ("name: standard", "name: prime", 13, "also named prime"),
        ("risk_category: medium", "risk_category: high", 14, "must be low or medium"),
        ("assumed_rate: 8.5%", "asumed_rate: 8.5%", 6, "did you mean assumed_rate?"),
        ("assumed_rate: 8.5%", "assumed_rate: 0.085", 6, "write 8.5%"),
        ("assumed_rate: 8.5%", "currency: USD", 6, "check its indentation"),
        ("    assumed_rate", "\tassumed_rate", 6, "indented with a tab"),
        ("currency: INR", "name: Again", 3, "given twice; the first is on line 2"),
        ("currency: INR", "currency: rupees", 3, "three-letter"),
        ("currency: INR", "approval: {require_panel: maybe}", 3, "true or false"),
        ("currency: INR", "formulas: {spare: annual_income}", 3, "formulas needs `format: 2`"),
        ("format: 1\n", "", 1, "format is missing"),
        ("format: 1", "format: 3\nscorecards: []", 1, "needs a newer Loandesk"),
        ("Café lending", "“Retail: 2026”", 2, "straight quotes"),
        ("Café lending", '"a\\0b"', 2, "control character"),
        ("Café lending", "!!python/object/apply:os.getcwd []", 2, "tags are not supported"),
        ("680\n", "680\n---\nformat: 1\n", 18, "second document"),
        (
            "680\n",
            f"680\n  Mortgage: {{tiers: [{{name: a, risk_category: low, conditions: [{FIRST}]}}]}}",
            17,
            "same loan type",
        ),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_a_way_to_mend_it(old, new, line, words):
    text = POLICY.replace(old, new)
    (problem,) = check_policy(text)
    assert (problem.line, problem.severity) == (line, "error")
    assert words in problem.detail
    with pytest.raises(Invalid, match=f"^line {line}: ") as refused:
        accept_policy(text)
    assert refused.value.code == "invalid_policy"


def test_one_check_lists_every_bad_condition():
    text = POLICY.replace(FIRST, "score >= 750").replace("30%", "0.3").replace("680", "680 months")
    assert [problem.line for problem in check_policy(text)] == [11, 12, 16]


def test_what_is_only_doubtful_is_a_warning_and_can_be_published():
    text = POLICY.replace("680", "6800")
    assert [(problem.line, problem.severity) for problem in check_policy(text)] == [(16, "warning")]
    assert accept_policy(text).policy.name == "Café lending"


def test_a_medium_tier_above_a_low_one_is_pointed_out():
    text = POLICY.replace("low", "MEDIUM").replace("medium", "low")
    assert [(problem.line, problem.severity) for problem in check_policy(text)] == [(13, "warning")]


def test_a_stored_version_opens_even_if_lint_would_now_refuse_it():
    text = POLICY.replace(FIRST, "attributes.married == 1").replace("30%", "0.3")
    assert len(check_policy(text)) == 2
    assert parse_policy(text).for_loan_type("home").tiers[0].conditions[1].limit.threshold == Decimal("0.3")


@pytest.mark.parametrize(
    "saved",
    [
        POLICY.encode("utf-8-sig"),
        POLICY.encode("utf-16"),
        POLICY.encode("utf-16-be"),
        POLICY.encode("cp1252"),
        POLICY.replace("\n", "\r\n").encode(),
        POLICY.replace("\n", "\r").encode(),
        POLICY.replace("\n", "\t\n\t\n").replace(": ", ":\t").encode(),
        POLICY.replace(" ", "\u00a0").encode(),
        POLICY.replace(FIRST, f"“{FIRST}”").replace("prime", "‘prime’").encode(),
        f"---\n{POLICY}---\n".encode(),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert asdict(accept_policy(decode_text(saved)).policy) == asdict(parse_policy(POLICY))


@pytest.mark.parametrize(
    "amount", ["4500000", "4,500,000", "45,00,000", "4 500 000", "₹45 Lakh", "Rs. 0.45 crore", "4500000,00"]
)
def test_an_amount_may_be_written_as_people_write_it(amount):
    condition = parse_limit(f"requested_amount ≤ {amount}")
    assert (condition.operator, condition.threshold) == ("<=", 4_500_000)


def test_tiers_can_be_shared_by_alias_and_merge():
    policy, _ = accept_policy(
        POLICY.replace("  home:", "  home: &shared") + "  auto: {assumed_rate: 9%, <<: *shared}"
    )
    assert policy.loan_types["auto"].tiers == policy.loan_types["home"].tiers
    assert policy.loan_types["auto"].assumed_rate == 9


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# only a comment", "empty"),
        ("- a list", "not a policy"),
        (f"```yaml\n{POLICY}```", "remove the ``` lines"),
        (POLICY + "#" * 100_000, "longer than 100,000"),
        ("[" * 50_000, "20 levels"),
        (ALIAS_BOMB, "10,000 values"),
        ("a: &a [*a]", "alias"),
        ('a: "\\UFFFFFFFF"', "can't be read"),
        (POLICY.replace(FIRST, "1" * 5_000), "at most 200"),
    ],
    ids=range(9),
)
def test_what_is_no_policy_or_past_a_limit_is_refused(text, words):
    with pytest.raises(Invalid, match=words):
        parse_policy(text)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.integers(0, len(POLICY)), st.integers(0, 30), st.text("\n :-[]{}&*!|>'\"#,.%019a<=?", max_size=4))
def test_any_damage_gives_problems_on_real_lines_and_never_a_crash(start, length, inserted):
    text = POLICY[:start] + inserted + POLICY[start + length :]
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in check_policy(text))
