"""What an earlier release wrote opens for ever."""

import hashlib
import json

import pytest

from loandesk.domain.audit.bundle import verify_bundle
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.policy import Approval
from tests.support.bundles import RELEASED_HEAD, released_bundle
from tests.support.policies import CREDIT_UNION, application, car_loan
from tests.upgrade.releases import RELEASED


def test_a_format_1_bundle_still_verifies_against_its_head():
    bundle = verify_bundle(released_bundle(), RELEASED_HEAD)

    assert (bundle["format"], bundle["result"]["tier"], len(bundle["decisions"])) == (1, "standard", 2)


def test_an_auditors_own_code_can_check_a_chain_as_the_docs_describe():
    def digest(value, salt=""):
        return hashlib.sha256(
            (salt + json.dumps(value, sort_keys=True, separators=(",", ":"))).encode()
        ).hexdigest()

    bundle, previous = released_bundle(), "0" * 64
    for step in bundle["steps"]:
        content = {name: step.pop(name) for name in ("output", "tool_calls", "model_calls")}
        assert (step["content_digest"], step["prev_hash"]) == (digest(content, step.pop("salt")), previous)
        previous = step.pop("hash")
        assert previous == digest(step)
    assert previous == bundle["head"]


@pytest.mark.parametrize(
    ("changes", "status", "tier"),
    [
        ({}, "met", "prime"),
        ({"attributes": {"late_payments": 1}}, "met", "standard"),
        ({"credit_score": 679}, "not_met", None),
        ({"stable_income_years": "17 months"}, "not_met", None),
        ({"credit_score": 700, "currency": "USD"}, "insufficient_data", None),
        ({"loan_type": "car", "stable_income_years": 2}, "met", "standard"),
        ({"loan_type": "personal"}, "no_policy", None),
    ],
)
def test_a_format_1_policy_still_means_what_it_meant(changes, status, tier):
    policy = parse_policy((RELEASED / "policy-format-1.yaml").read_text("utf-8"))
    fields = {"credit_score": 750, "stable_income_years": 1.5, "attributes": {"late_payments": 0}}
    fields |= {"annual_income": 900_000, "monthly_debt": 0, "term_months": 240}
    fields |= {"property_value": 1_250_000, "down_payment": 250_000}

    evaluation = evaluate(policy, application(**fields | changes))

    assert (evaluation.status, evaluation.tier and evaluation.tier.name) == (status, tier)
    assert policy.approval == Approval(require_panel=True, allow_degraded=False)


@pytest.mark.parametrize(
    ("record", "tier", "rate"),
    [
        (car_loan(), "A", 4.75),
        (car_loan(credit_score=730, term_months=60, property_value=19_000), "A", 6.5),
        (car_loan({"use": "business"}, credit_score=679), "B", 9),
        (car_loan({"last_bankruptcy": "2022-06-02"}, application_date="2026-06-01"), None, 4.75),
        (car_loan(co_borrowers=[{"credit_score": 619}], term_months=49), None, None),
    ],
)
def test_a_format_2_policy_still_means_what_it_meant(record, tier, rate):
    evaluation = evaluate(parse_policy(CREDIT_UNION), application(**record))

    assert (evaluation.tier and evaluation.tier.name, evaluation.outputs["interest_rate"]) == (tier, rate)
