"""Seeded policies and records for property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.policies import policy_text, tier

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def rule(fact, signs, limits, unit=""):
    return st.builds(f"{fact} {{}} {{}}{unit}".format, st.sampled_from(signs), st.sampled_from(limits))


AT_LEAST, AT_MOST = (">=", ">"), ("<=", "<")
rules = st.one_of(
    rule("credit_score", AT_LEAST, (650, 700, 750)),
    rule("stable_income", AT_LEAST, (7, 24, 36), " months"),
    rule("debt_to_income_ratio", AT_MOST, (30, 36.5, 45), "%"),
    rule("loan_to_value", AT_MOST, (60, 80, 90), "%"),
    rule("down_payment_ratio", AT_LEAST, (10, 25), "%"),
    rule("loan_to_income", AT_MOST, (2, 4.5)),
    rule("monthly_payment", AT_MOST, (15_000, 40_000)),
    rule("requested_amount", AT_MOST, (20, 50), " lakh"),
    rule("attributes.late_payments", AT_MOST, (1, 3)),
)
bands = st.lists(rule("requested_amount", AT_LEAST + AT_MOST, (30, 75), " lakh"), max_size=1)


@st.composite
def policy_texts(draw, bands=bands):
    return policy_text(
        *(
            tier(*draw(st.lists(rules, min_size=1, max_size=3)), name=f"t{at}", risk=risk, band=draw(bands))
            for at, risk in enumerate(["low", "medium", "medium"][: draw(st.integers(1, 3))])
        )
    )


def policies(bands=bands):
    return policy_texts(bands).map(parse_policy)


def usually(values):
    return st.sampled_from([*values, *values, None])


records = st.fixed_dictionaries(
    {
        "requested_amount": st.sampled_from([900_000.5, 2_000_000, 3_000_000, 5_000_000, 8_000_000]),
        "credit_score": usually([600, 650, 700, 749, 800, "695-705", "745-749", "760+"]),
        "stable_income_years": usually([0, 2, 2.5, 3, "< 1 year", "10+ years", "1-3 years"]),
        "debt_to_income_ratio": st.sampled_from([None, None, None, 30, 36.5, "44.99%", 60]),
        "annual_income": usually([600_000, 1_500_000]),
        "monthly_debt": usually([0, 5_000, 60_000]),
        "property_value": usually([4_000_000, 9_000_000]),
        "down_payment": usually([0, 1_000_000]),
        "term_months": usually([60, 180, 360]),
        "attributes": usually([{"late_payments": 0}, {"late_payments": 3}]),
    }
)
