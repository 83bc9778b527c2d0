import operator
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import Fact, exactly
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.limits import parse_limit
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.policy.paths.path_to_approval import paths_to_approval
from tests.support.generated import policies, records, seeded
from tests.support.policies import application, policy_of, tier

COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "==": operator.eq}
operators = st.sampled_from(sorted(COMPARE))


def tier_rank(evaluation):
    return evaluation.tier.name if evaluation.tier else "unmet"


@seeded
@given(operators, st.integers(2, 9_000), st.integers(-1, 1))
def test_a_value_at_or_next_to_a_limit_is_compared_exactly(sign, hundredths, nudge):
    policy = policy_of(tier(f"debt_to_income_ratio {sign} {Decimal(hundredths) / 100}%"))
    status = evaluate(policy, application(debt_to_income_ratio=(hundredths + nudge) / 100)).status
    assert status == ("met" if COMPARE[sign](nudge, 0) else "not_met")


def test_a_range_is_met_when_all_of_it_is_and_fails_when_none_of_it_is():
    halves = [Decimal(half) / 2 for half in range(12)]
    ranges = [Fact(Decimal(low), Decimal(high)) for low in range(5) for high in range(low, 5)]
    ranges += [fact._replace(high_exclusive=True) for fact in ranges if not fact.is_exact]
    ranges += [Fact(Decimal(low), UNBOUNDED) for low in range(5)]
    for fact in ranges:
        values = [
            x for x in halves if fact.low <= x <= fact.high and not (fact.high_exclusive and x == fact.high)
        ]
        for sign, compare in COMPARE.items():
            for limit in range(5):
                holds = [compare(value, limit) for value in values]
                expected = "met" if all(holds) else "unknown" if any(holds) else "not_met"
                assert parse_limit(f"stable_income_years {sign} {limit}").outcome(fact) == expected


@seeded
@given(policies(), records)
def test_the_result_follows_from_the_facts_that_it_shows(policy, record):
    evaluation = evaluate(policy, application(**record))

    def outcomes(conditions):
        return {condition.limit.outcome(evaluation.facts.get(condition.fact)) for condition in conditions}

    applying = [
        each for each in policy.loan_types["home"].tiers if "not_met" not in outcomes(each.applies_when)
    ]
    met = [each for each in applying if outcomes(each.conditions + each.applies_when) == {"met"}]
    if met:
        expected = ("met", met[0].risk_category, met[0])
    elif not applying:
        expected = ("no_policy", "unknown", None)
    elif all("not_met" in outcomes(each.conditions) for each in applying):
        expected = ("not_met", "high", None)
    else:
        expected = ("insufficient_data", "unknown", None)
        assert missing_facts(evaluation)
    assert (evaluation.status, evaluation.risk_category, evaluation.tier) == expected
    assert [result.tier for result in evaluation.tiers] == applying


@seeded
@given(policies(), records, st.sampled_from(["credit_score", "stable_income_years", "annual_income"]))
def test_forgetting_a_fact_never_improves_the_tier_and_never_causes_a_refusal(policy, record, field):
    known = evaluate(policy, application(**record))
    forgotten = evaluate(policy, application(**record | {field: None}))
    assert tier_rank(forgotten) >= tier_rank(known)
    assert forgotten.status != "not_met" or known.status == "not_met"


BETTER = {
    "credit_score": 850,
    "stable_income_years": 20,
    "debt_to_income_ratio": 0,
    "annual_income": 9_000_000,
    "monthly_debt": 0,
    "requested_amount": 500_000,
    "down_payment": 3_000_000,
    "term_months": 360,
}


@seeded
@given(policies(bands=st.just(())), records)
def test_a_better_fact_never_gives_a_worse_tier(policy, record):
    before = tier_rank(evaluate(policy, application(**record)))
    for field, value in BETTER.items():
        assert tier_rank(evaluate(policy, application(**record | {field: value}))) <= before


@seeded
@given(policies(), records)
def test_another_currency_makes_amounts_unknown_and_leaves_ratios_alone(policy, record):
    for result in evaluate(policy, application(**record, currency="USD")).tiers:
        facts = evaluate(policy, application(**record, currency="INR")).facts
        for condition, outcome, _ in result.checks:
            on_money = condition.fact in ("requested_amount", "monthly_payment")
            assert outcome == ("unknown" if on_money else condition.limit.outcome(facts.get(condition.fact)))


def changed(record, changes):
    record = dict(record)
    for change in changes:
        group, _, name = change.fact.rpartition(".")
        record |= {group: (record[group] or {}) | {name: change.to}} if group else {name: change.to}
    return Applicant.model_validate({"loan_type": "home"} | record)


@settings(seeded, max_examples=200)
@given(policies(), records, st.sampled_from([{}, {"stable_income_years": exactly(Decimal(2), "notes")}]))
def test_every_path_reaches_its_tier_and_asks_for_no_more_than_it_must(policy, record, tenure):
    applicant = application(**record)
    evaluation = evaluate(policy, applicant, tenure)
    for path in paths_to_approval(evaluation):
        assert tier_rank(evaluate(policy, changed(record, path.changes), tenure)) == path.tier
        assert path.tier < tier_rank(evaluation)
        assert all(change.from_ != change.to for change in path.changes)
        # A stated ratio has to be borne out by the amounts, which may ask for more than the tier alone.
        for lever, towards in ("requested_amount", 1), ("term_months", -1), ("credit_score", -1):
            steps = {lever: towards} | ({"down_payment": -1} if lever == "requested_amount" else {})
            if any(change.fact == lever for change in path.changes) and not record["debt_to_income_ratio"]:
                smaller = [
                    item.model_copy(update={"to": item.to + steps.get(item.fact, 0)}) for item in path.changes
                ]
                assert tier_rank(evaluate(policy, changed(record, smaller), tenure)) != path.tier
