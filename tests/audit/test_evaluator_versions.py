"""A result is checked by the evaluator that gave it, whatever has been corrected since."""

import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.agents.review.case import Case
from loandesk.domain.application import formulas
from loandesk.domain.audit.bundle import verify_bundle
from loandesk.domain.audit.chain import BrokenChain
from loandesk.domain.audit.recheck import EVALUATORS, NewerResult, check_result
from loandesk.domain.errors import Invalid
from loandesk.domain.policy.evaluator import VERSION
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.review.result import FORMAT, Result, build_result
from tests.support.bundles import RELEASED_HEAD, forged, released_bundle
from tests.support.generated import policy_texts, records, seeded
from tests.support.policies import application, policy_text, tier
from tests.upgrade.answers import no_longer_said

POLICY = policy_text(tier("debt_to_income_ratio <= 40%", "stable_income >= 8 months", "credit_score >= 700"))
APPLICANT = application(
    annual_income=900_000, monthly_debt=4_000, term_months=240, notes="Has worked there for 8 months."
)


def result_today():
    case = Case(APPLICANT, parse_policy(POLICY)).read_by_rules()
    result = build_result(case.trace, case.paths, case.notes, None, False)
    return json.loads(result.model_dump_json())


def released_bundle_saying(**fields):
    bundle = released_bundle()
    [ended] = [step for step in bundle["steps"] if step["key"] == "ended"]
    ended["output"]["result"] |= fields
    return forged(bundle)


def test_a_new_result_names_its_versions_and_one_stored_without_them_is_of_version_1():
    new, old = result_today(), Result.model_validate(released_bundle()["result"])

    assert (new["format"], new["evaluator_version"]) == (FORMAT, VERSION)
    assert (old.format, old.evaluator_version) == (1, 1)


def test_every_version_has_its_evaluator():
    assert sorted(EVALUATORS) == list(range(1, VERSION + 1))


def test_a_released_review_still_verifies_once_a_formula_is_corrected(monkeypatch):
    relabelled = released_bundle_saying(evaluator_version=VERSION)
    verify_bundle(relabelled)

    monkeypatch.setattr(formulas, "monthly_payment", lambda amount, rate, months: amount / months)

    assert verify_bundle(released_bundle(), RELEASED_HEAD)["result"]["tier"] == "standard"
    with pytest.raises(BrokenChain, match="is not what"):  # so the correction does bear on this review
        verify_bundle(relabelled)


def test_reasons_are_sealed_but_not_worked_out_again():
    reworded = released_bundle_saying(reasons=[{"code": "other", "text": "Worded another way."}])

    assert verify_bundle(reworded)["result"]["reasons"][0]["text"] == "Worded another way."
    with pytest.raises(BrokenChain, match="the given head is not in the chain"):
        verify_bundle(reworded, RELEASED_HEAD)


@pytest.mark.parametrize("newer", [{"evaluator_version": VERSION + 1}, {"format": FORMAT + 1}])
def test_a_later_releases_result_is_neither_passed_nor_called_false(newer):
    with pytest.raises(Invalid, match="newer release"):
        verify_bundle(released_bundle_saying(**newer))


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (APPLICANT.record() | {"fact_of_a_later_release": 1}, POLICY),
        (APPLICANT.record(), POLICY.replace("credit_score", "fact_of_a_later_release")),
    ],
)
def test_a_fact_that_a_later_release_added_is_not_taken_for_tampering(record, text):
    with pytest.raises(NewerResult):
        check_result(result_today(), {"applicant": record}, text)


@pytest.mark.parametrize("version", [0, "1", None])
def test_a_version_that_never_was_fails(version):
    with pytest.raises(BrokenChain, match="malformed"):
        verify_bundle(released_bundle_saying(evaluator_version=version))


def from_notes(value, quote="8 months"):
    return {"low": value, "high": value, "source": "notes", "quote": quote}


@pytest.mark.parametrize("version", EVALUATORS)
@pytest.mark.parametrize(
    ("fields", "facts", "named"),
    [
        ({"policy_status": "met"}, {}, "policy_status"),
        ({"risk_category": "low"}, {}, "risk_category"),
        ({"checks": []}, {}, "checks"),
        ({"recommendation": "approve"}, {}, "recommends approval"),
        ({}, {"debt_to_income_ratio": {"low": 1, "high": 1, "source": "derived"}}, "debt_to_income_ratio"),
        ({}, {"stable_income_years": from_notes(9, "nine years")}, "not in the notes"),
        ({}, {"credit_score": from_notes(800)}, "credit_score"),
    ],
)
def test_every_evaluator_catches_a_false_result(version, fields, facts, named):
    true = result_today() | {"evaluator_version": version}
    check_result(true, {"applicant": APPLICANT.record()}, POLICY)

    with pytest.raises(BrokenChain, match=named):
        check_result(
            true | fields | {"facts": true["facts"] | facts}, {"applicant": APPLICANT.record()}, POLICY
        )


@settings(seeded, max_examples=300)
@given(
    policy_texts(),
    records,
    st.sampled_from([None, "INR", "USD"]),
    st.sampled_from([{}, {"stable_income_years": from_notes(float(Decimal(7) / 12))}]),
)
def test_todays_evaluator_judges_as_the_one_before_it_did(text, record, currency, claimed):
    """A deliberate correction is left out of this comparison, and gets a test of its own."""
    stored = application(**record, currency=currency).record()

    then, now = (EVALUATORS[version](text, stored, claimed, {}) for version in (VERSION - 1, VERSION))

    assert no_longer_said(then, now) == []
