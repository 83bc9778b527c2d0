"""What `policy check` says about a policy of format 2."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.checking.report import accept_policy, report_on
from loandesk.domain.errors import Invalid
from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.generated import seeded
from tests.support.policies import CREDIT_UNION, check_policy, format_2_text, packaged_text, tier

MILEAGE = "mileage <= 150_000"
UNTESTED = CREDIT_UNION.partition("tests:")[0]


def line_with(words, text):
    return text[: text.index(words)].count("\n") + 1


def test_the_example_is_clean_and_passes_its_test():
    assert report_on(CREDIT_UNION)[1:] == ([], 1)


@pytest.mark.parametrize("name", ["sample", "us-conventional", "india-housing"])
def test_a_format_1_file_reads_alike_as_format_2(name):
    def limits(text):
        return [
            [each.limit for each in loan.conditions]
            for loan in accept_policy(text).policy.loan_types.values()
        ]

    assert limits(packaged_text(name).replace("format: 1", "format: 2")) == limits(packaged_text(name))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            MILEAGE,
            "reserves + 5% > 0",
            "reserves is an amount of money and 5% is a percentage, so they can't be added",
        ),
        (MILEAGE, "credit_score >= annual_income", "can't be compared"),
        (MILEAGE, "mileage <= requested_amount", "can't be compared"),
        (MILEAGE, "term_months <= 5%", "can't be compared"),
        (MILEAGE, "reserves * annual_income > 0", "can't be multiplied"),
        (MILEAGE, "loan_to_value + 2 < 90%", "write its numbers with a % sign"),
        (MILEAGE, "loan_to_value / 100 < 0.9", "already counts as hundredths"),
        (MILEAGE, "loan_to_value <= 0.8", "write 80%"),
        (MILEAGE, "last_bankruptcy + 1 > 0", "use years_since"),
        (MILEAGE, "years_since(mileage) > 1", "where a date is needed"),
        (MILEAGE, "use > private", "compare it with =="),
        (MILEAGE, "use == privat", "privat is not a value of use; did you mean private?"),
        (MILEAGE, 'use in [private, "taxi"]', "it can be private, business"),
        (MILEAGE, "new_member == 3", "can't be compared"),
        (MILEAGE, "mileage and new_member", "where true or false is needed"),
        (MILEAGE, "mileage + 1", "not a condition"),
        (MILEAGE, "1 < 2", "names no fact"),
        (MILEAGE, "milage <= 5", "did you mean mileage?"),
        (MILEAGE, "dti <= 40%", "did you mean debt_to_income_ratio?"),
        (MILEAGE, "wheels == 4", "declare a fact of your own under `facts`"),
        (MILEAGE, "branch == north", "no rule may rest on branch"),
        (MILEAGE, "gender == female", "protected trait"),
        (MILEAGE, "attributes.is_married == 1", "protected trait"),
        (MILEAGE, "0 < mileage < 5", "join two comparisons with `and`"),
        (MILEAGE, "mileage => 5", "compare with >="),
        (MILEAGE, "mileage <=", "ends too soon"),
        (MILEAGE, "min(mileage, 5 > 1", "don't pair up"),
        (MILEAGE, "use in (private)", "square brackets"),
        (MILEAGE, "use is private", "`is` goes only with `missing`"),
        (MILEAGE, "mileage ^ 2 < 5", "`^` can't be read after `mileage`"),
        (MILEAGE, "__import__('os') == 1", "is not a function"),
        (MILEAGE, "min(mileage) > 1", "write min as min(a, b)"),
        (MILEAGE, "min(reserves, 75,000) > 1", "write 75_000"),
        (MILEAGE, "mileage / 0 > 1", "divided by zero"),
        (MILEAGE, "last_bankruptcy < 2026-02-30", "a date that exists"),
        (MILEAGE, "reserves >= €5", "currency is USD"),
        (MILEAGE, "tier == A", "cycle"),
        (MILEAGE, "mileage > " + "(" * 70 + "1" + ")" * 70, "more than 60 steps deep"),
        (MILEAGE, "mileage > " + "1" * 1000, "at most 1,000 characters"),
        ("reserves / housing_payment", "reserve_months + 1", "reserve_months needs reserve_months"),
        ("reserves / housing_payment", "purpose", "can't be free text"),
        ("reserves / housing_payment", "reserves / housing", "housing is not a known fact"),
        (
            "loan_to_value > 100%",
            "debt_to_income_ratio > 40%",
            "interest_rate needs debt_to_income_ratio needs",
        ),
        (
            "min(base_rate + if(loan_to_value > 100%, 2%, 0%), 18%)",
            "reserves",
            "where a percentage is needed",
        ),
        ("reason: bankruptcy", "reason: bankrupcy", "did you mean bankruptcy?"),
        ("at_least: 2", "at_least: 4", "wants at least 4 of only 3"),
        ("mileage: number", "mileage: integer", "should be 'number'"),
        ("mileage: number", "mileage: number\n  is_female: yes_no", "protected trait"),
        ("mileage: number", "mileage: number\n  credit_score: number", "is built in"),
        ("mileage: number", "mileage: number\n  in: number", "choose another name"),
        ("[private, business]", "[private, NA]", "NA means unknown"),
        ("[private, business]", "[private, married]", "protected trait"),
        ("{type: choice, values: [private, business]}", "choice", "must have `values`"),
        ("formulas:", "formulas:\n  mileage: 5", "also named on line"),
        ("currency: USD", "currency: ZZZ", "ZZZ is not a currency"),
        ("credit_score: lowest", "credit_score: middle", "should be 'lowest'"),
        ('"680..729", 4.75%, 5%', '"680..729", 4.75%', "has 2 items and needs 3"),
        ('"680..729"', '"680 to 729"', "is not a cell"),
        ("9%, unknown", "9%, n/a", "write `unknown`"),
        (MILEAGE, "reserves >= 400k", "write a number in full"),
        ('"680..729"', '"729..680"', "from low to high"),
        ('"680..729"', '"5%"', "credit_score is a score, but 5% is a percentage"),
        ('[">= 730"', "[>= 730", "in quotes"),
        ("9%, unknown", "9%, $5", "can't be values of one table"),
    ],
)
def test_a_mistake_is_reported_with_a_way_to_mend_it(old, new, words):
    text = UNTESTED.replace(old, new)

    errors = [problem for problem in check_policy(text) if problem.severity == "error"]

    assert any(words in error.detail for error in errors), errors
    assert old != MILEAGE or [error.line for error in errors] == [line_with(old, UNTESTED)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (MILEAGE, "(requested_amount + reserves) / property_value <= 85", "did you mean 85%?"),
        (MILEAGE, "reserve_months <= 40", "did you mean 40%?"),
        ("125% * property_value", "125 * property_value", "did you mean 125%?"),
        ("      interest_rate: min", "      intrest_rate: min", "only an output named interest_rate"),
        (MILEAGE, "requested_amount / property_value * 100 <= 85", None),
        (MILEAGE, "requested_amount / property_value <= 1.25", None),
        (MILEAGE, "reserve_months >= 12", None),
    ],
)
def test_what_is_probably_a_slip_gets_a_warning(old, new, words):
    problems = check_policy(UNTESTED.replace(old, new))

    assert [(each.severity, words in each.detail) for each in problems] == (
        [("warning", True)] if words else []
    )


def test_a_rule_on_age_needs_its_reason_in_law():
    [problem] = check_policy(UNTESTED.replace("age_rules_lawful_because", "# "))

    assert "age_rules_lawful_because" in problem.detail


@pytest.mark.parametrize(
    ("name", "meant"),
    [("atuo", "auto"), ("Persnal loan", "personal"), ("morgage", "mortgage"), ("solar", None), ("rv", None)],
)
def test_a_misspelt_loan_type_gets_a_warning(name, meant):
    problems = check_policy(UNTESTED.replace("  auto:", f"  {name}:"))

    assert [(each.severity, each.detail.split()[-1]) for each in problems] == (
        [("warning", f"{meant}?")] if meant else []
    )


def test_an_unknown_currency_is_only_a_warning_in_format_1():
    [problem] = check_policy(packaged_text().replace("INR", "ZZZ"))

    assert (problem.severity, problem.detail.startswith("ZZZ is not a currency")) == ("warning", True)


def test_a_shared_formula_may_name_a_table_of_the_one_loan_type_that_uses_it():
    shared = UNTESTED.replace("formulas:", "formulas:\n  margin: base_rate - 2%")
    other = "  personal: {tiers: [{name: a, risk_category: low, conditions: [%s]}]}"

    assert check_policy(shared + other % "credit_score > 700") == []
    assert "base_rate is not a known fact" in check_policy(shared + other % "margin > 1%")[0].detail


def test_depth_counts_through_formulas_in_whichever_order_they_are_written():
    chain = [("f0", "annual_income"), *((f"f{n + 1}", f"f{n} + 1") for n in range(199))]

    for formulas in (chain, chain[::-1]):
        assert "steps deep" in check_policy(format_2_text(formulas=dict(formulas)))[0].detail


def test_a_policy_with_too_many_steps_is_refused():
    formulas = "".join(f"  f{n}: min({', '.join(['1'] * 100)})\n" for n in range(100))
    types = "".join(
        f"  t{n}: {{tiers: [{{name: a, risk_category: low, conditions: [f0 > 0]}}]}}\n" for n in range(20)
    )

    with pytest.raises(Invalid, match="more than 100,000 steps"):
        parse_policy(f"format: 2\nname: Large\nformulas:\n{formulas}loan_types:\n{types}")


def test_a_policy_whose_tests_would_take_too_long_is_refused():
    test = {"name": "a", "applicant": {"requested_amount": 1}, "expect": {"tier": "none"}}
    tiers = [tier(f"credit_score > {800 - n}", name=f"t{n}") for n in range(10)]
    knock_outs = [f"annual_income > {n}" for n in range(30)]

    [problem] = check_policy(format_2_text(*tiers, require=knock_outs, top={"tests": [test] * 200}))

    assert "more than 50,000 checks" in problem.detail


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("tier: A,", "tier: B,", "tier should be B, and is A"),
        ("interest_rate: 4.25%", "interest_rate: 4.5", "interest_rate should be 4.5, and is 4.25"),
        (
            "[Proof of insurance]",
            "[pay_slips]",
            "stipulations should be [pay_slips], and is [proof_of_insurance]",
        ),
        ("tier: A,", "reasons: [bankruptcy],", "reasons should be [bankruptcy], and is []"),
        ("tier: A,", "facts: {loan_to_value: 81%},", "loan_to_value should be 81%, and is 80"),
        ("tier: A,", "teir: A,", "did you mean tier?"),
        ("max_amount: 31_250", "most: 1", "most is not an output"),
        ("age: 30", "mileage: 30", "put mileage under `attributes`"),
        ("{mileage: 40_000", "{milage: 40_000", "did you mean mileage?"),
        ("term_months: 48", "term_months: four", "term_months must be a number"),
    ],
)
def test_a_policy_that_fails_its_own_test_is_refused_but_a_stored_one_opens(old, new, words):
    text = CREDIT_UNION.replace(old, new)

    with pytest.raises(Invalid, match="A strong borrower gets the best rate") as refused:
        accept_policy(text)

    assert words in refused.value.detail
    assert parse_policy(text).name == "Invented credit union"


@settings(seeded, max_examples=300)
@given(
    st.integers(0, len(CREDIT_UNION)),
    st.integers(0, 12),
    st.lists(
        st.sampled_from([*"\n :-[]{}()'\",.%019a<=/*", " or ", "unknown", "tier", "missing", "if("]),
        max_size=3,
    ),
)
def test_any_damage_gives_problems_on_real_lines_and_never_a_crash(start, length, inserted):
    text = CREDIT_UNION[:start] + "".join(inserted) + CREDIT_UNION[start + length :]

    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in check_policy(text))
