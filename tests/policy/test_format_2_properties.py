"""What holds for any policy of format 2, tried on seeded ones."""

import random
import re
from collections import Counter
from decimal import Decimal

import pytest

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import NO_CIRCUMSTANCES
from loandesk.domain.application.facts import exactly
from loandesk.domain.policy.batch import Judged, batches_of
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.policy.paths.path_to_approval import paths_to_approval
from loandesk.domain.policy.shortfalls import policy_reasons
from loandesk.domain.policy.trace import Trace
from tests.support.generated_format_2 import TOP, filled, loan_type, open_record, text_of, tiers
from tests.support.policies import format_2, tier

POLICIES, RECORDS, POINTS = 60, 15, 5


@pytest.fixture(scope="module")
def cases():
    """Each policy with its tiers in two orders, and its records."""
    draw, found = random.Random(12), []
    for _ in range(POLICIES):
        listed, rest = tiers(draw), loan_type(draw)
        policies = [
            parse_policy(text_of(order, rest)) for order in (listed, draw.sample(listed, len(listed))[::-1])
        ]
        found += [(*policies, open_record(draw)) for _ in range(RECORDS)]
    return found


def as_written(record):
    return filled(record, lambda value: value.written)


def judged(policy, record):
    return evaluate(policy, Applicant.model_validate(record))


def test_a_result_on_ranges_agrees_with_every_point_inside_them_or_is_unknown(cases):
    draw, seen = random.Random(1), Counter()
    for policy, _, record in cases:
        wide = judged(policy, as_written(record))
        seen[wide.status] += 1
        for _ in range(POINTS):
            point = judged(policy, filled(record, lambda value: draw.choice(value.points)))

            assert wide.status in (point.status, "insufficient_data")
            if wide.tier:  # a better tier may still be open, and then `missing` says what would settle it
                assert point.tier is wide.tier or (point.tier.name < wide.tier.name and missing_facts(wide))
            for on_range, on_point in zip(Trace(wide).checks, Trace(point).checks, strict=True):
                assert on_range.outcome in (on_point.outcome, "unknown")
            assert all(value in (point.outputs[name], None) for name, value in wide.outputs.items())
            assert set(point.stipulations) <= set(wide.stipulations)
            for name, fact in wide.facts.items():
                assert fact.low <= point.facts[name].low <= fact.high
    assert min(seen[status] for status in ("met", "not_met", "insufficient_data")) > 100


@pytest.mark.parametrize("with_ranges", [True, False])
def test_a_batch_gives_each_application_what_its_review_would(cases, with_ranges):
    draw = random.Random(3)
    tenure = {"stable_income_years": exactly(Decimal(3), "notes")}
    for policy, _, _ in cases[::RECORDS]:
        applications = []
        for _ in range(draw.choice([1, 3, 40])):
            record = filled(
                open_record(draw), lambda value: value.written if with_ranges else value.points[0]
            )
            record |= draw.choice([{}] * 8 + [{"currency": "EUR"}, {"loan_type": "boat"}])
            applications.append(
                (Applicant.model_validate(record), draw.choice([{}, tenure]), NO_CIRCUMSTANCES)
            )
        singly = [evaluate(policy, *each) for each in applications]

        assert [(each.status, each.tiers) for each in Judged(policy, applications).judgements] == [
            (each.status, each.tiers) for each in singly
        ]
        for places, batch in batches_of(policy, applications):
            for name in batch.loan.used:
                assert batch[name] == [singly[place].values[name] for place in places], name


def test_shuffling_the_tiers_changes_no_reason(cases):
    with_a_choice = 0
    for policy, shuffled, record in cases:
        reasons = policy_reasons(Trace(judged(policy, as_written(record))))

        assert policy_reasons(Trace(judged(shuffled, as_written(record)))) == reasons
        with_a_choice += any("would do" in reason.text for reason in reasons)
    assert with_a_choice > 20


def test_each_path_to_approval_applied_reaches_its_tier(cases):
    changed = Counter()
    for policy, _, record in cases:
        for path in paths_to_approval(judged(policy, as_written(record))):
            applied = as_written(record)
            for change in path.changes:
                (applied["attributes"] if change.fact in TOP["facts"] else applied)[change.fact] = change.to
                changed[change.fact] += 1

            assert judged(policy, applied).tier.name == path.tier
    assert min(changed[name] for name in ("requested_amount", "term_months", "credit_score", "reserves")) > 3
    assert not changed.keys() & {"use", "new", "property_value"}


def test_mending_what_the_reasons_ask_for_reaches_a_tier():
    draw, mended = random.Random(2), 0
    limits = {
        "credit_score": (">=", [600, 650, 700, 750]),
        "loan_to_value": ("<=", [70, 80, 90]),
        "debt_to_income_ratio": ("<=", [30, 36, 43]),
    }
    for _ in range(150):
        rules = [
            [f"{name} {sign} {draw.choice(at)}" for name, (sign, at) in limits.items()] for _ in range(4)
        ]
        policy = format_2(*(tier(*draw.sample(each, 2), name=f"t{n}") for n, each in enumerate(rules)))
        record = {"loan_type": "home", "requested_amount": 1, "credit_score": draw.randint(550, 720)}
        record |= {"loan_to_value": draw.randint(75, 99), "debt_to_income_ratio": draw.randint(32, 50)}
        asked = [
            re.search(r"and the (policy|t\d)(?: tier)? requires (\w+) .. (\d+)", each.text).groups()
            for each in policy_reasons(Trace(judged(policy, record)))
        ]
        for way in {who for who, _, _ in asked if who != "policy"} or {who for who, _, _ in asked}:
            changes = {name: int(limit) for who, name, limit in asked if who in ("policy", way)}

            assert judged(policy, record | changes).status == "met"
            mended += 1
    assert mended > 100
