"""Approval and bad rates, swaps, and limits that move."""

import random

import pytest

from loandesk.domain.backtest import sweeps
from loandesk.domain.backtest.approvals import ApprovalTally
from loandesk.domain.backtest.counts import Backtest
from loandesk.domain.backtest.outcomes import OutcomeColumn, OutcomeRule, can_be_an_outcome, likeliest
from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.policies import (
    application,
    format_2,
    format_2_text,
    policy_of,
    policy_text,
    result_of,
    tier,
)

RULE = OutcomeRule("result", bad={"Lost"}, left_out={"Current"})


def tally_of(policy, loans, against=None, with_sweeps=False):
    tally = ApprovalTally(policy, against, RULE, with_sweeps)
    backtest = Backtest(policy, against, tally)
    for row, (applicant, outcome) in enumerate(loans, 2):
        backtest.add(applicant, outcome, row=row)
    backtest.report()
    return tally


def scored(*loans):
    return [(application(credit_score=score), outcome) for score, outcome in loans]


def counts(group):
    return group.count, group.good, group.bad


def test_a_blank_or_unfinished_loan_is_approved_but_in_no_bad_rate():
    loans = scored(*((700, outcome) for outcome in ("Paid", " Lost ", "Paid", "Current", "", "N/A")))

    approved = tally_of(policy_of(tier("credit_score >= 700")), loans).report().policy.approved

    assert (counts(approved), approved.bad_rate) == ((6, 2, 1), 1 / 3)


def test_approved_is_what_a_review_recommends_and_the_undetermined_are_not_declined():
    policy = policy_of(tier("credit_score >= 700"))
    loans = [*scored((700, ""), (699, ""), (None, ""), ("695-704", "")), (application(loan_type="boat"), "")]

    side = tally_of(policy, loans).report().policy

    recommended = [result_of(policy, applicant).recommendation for applicant, _ in loans]
    assert side.approved.count == recommended.count("approve") == 1
    assert {each.place.label: each.group.count for each in side.places} == {
        "home, standard": 1,
        "Declined": 1,
        "Undetermined": 2,
        "No policy": 1,
    }


def test_swaps_have_their_causes_bad_rates_and_rows():
    live = policy_of(tier("credit_score >= 700", "loan_to_value <= 90%"))
    draft = policy_of(tier("credit_score >= 680", "loan_to_value <= 80%"))
    rows = [
        (690, 70, "Paid"),
        (690, 70, "Lost"),
        (720, 85, "Lost"),
        (720, "75%-85%", "Paid"),
        (720, 70, "Paid"),
    ]
    loans = [(application(credit_score=score, loan_to_value=ratio), end) for score, ratio, end in rows]

    found = tally_of(draft, loans, live).report().differences

    assert (counts(found.swapped_in.group), found.swapped_in.undecided) == ((2, 1, 1), 0)
    assert (counts(found.swapped_out.group), found.swapped_out.undecided) == ((2, 1, 1), 1)
    assert [(each.name, each.why) for each in found.swapped_in.first + found.swapped_out.first] == [
        (2, "no longer fails credit_score >= 700"),
        (3, "no longer fails credit_score >= 700"),
        (4, "now fails loan_to_value <= 80%"),
        (5, "now needs loan_to_value"),
    ]
    assert [counts(cause.group) for cause in found.swapped_out.causes] == [(1, 0, 1), (1, 1, 0)]


def test_tiers_and_rates_are_compared_among_those_whom_both_approve():
    def priced(prime, rate):
        tiers = tier(f"credit_score >= {prime}", name="A"), tier("credit_score >= 600", name="B")
        return format_2(*tiers, outputs={"interest_rate": f"if(tier == A, {rate}%, 9%)"})

    loans = scored((800, "Paid"), (720, "Lost"), (650, "Paid"), (500, "Lost"))

    report = tally_of(priced(700, 6.5), loans, priced(750, 6)).report()

    [change] = report.differences.tier_changes
    assert (change.before.tier, change.after.tier, counts(change.group)) == ("B", "A", (1, 0, 1))
    assert dict(report.differences.rate_change) == {
        "higher": 1,
        "lower": 1,
        "same": 1,
        "mean_change": -0.6667,
    }
    assert (report.policy.mean_rate, report.differences.against.mean_rate) == (7.3333, 8)


def varied_loans(count):
    pick = random.Random(16).choice
    scores = [*range(590, 810, 10), "675-679", "678-702", "740+", None]
    return [
        (
            application(
                loan_type=pick(["home"] * 9 + ["boat"]),
                currency=pick([None] * 9 + ["EUR"]),
                requested_amount=pick(range(10_000, 60_000, 2500)),
                annual_income=pick([30_000, 60_000, 90_000, 90_000, None]),
                credit_score=pick(scores),
                debt_to_income_ratio=pick([*range(10, 50, 2), "20%-<30%", ">60%", None]),
                stable_income_years=pick([0, 1, 2, 3, 5, "10+ years", "< 1 year", None]),
                attributes={"late": pick([0, 0, 0, 1, 2])},
            ),
            pick(["Paid", "Paid", "Lost", "Current", ""]),
        )
        for _ in range(count)
    ]


def in_format_1(limits):
    return policy_text(tier(*limits[:3], name="A"), tier(*limits[3:], name="B"))


def in_format_2(limits):
    return format_2_text(
        tier(*limits[2:4], name="A"),
        tier(*limits[4:], name="B", band=["requested_amount < 40_000"]),
        require=limits[:2],
        top={"formulas": {"burden": "requested_amount / annual_income"}},
    )


@pytest.mark.parametrize(
    ("write", "limits"),
    [
        (
            in_format_1,
            "credit_score >= 720; debt_to_income_ratio < 30%; stable_income >= 30 months; "
            "credit_score > 680; debt_to_income_ratio < 30%; requested_amount <= 30000",
        ),
        (
            in_format_2,
            "attributes.late <= 0; requested_amount <= 50000; credit_score >= 720; burden <= 50%; "
            "credit_score >= 655; stable_income > 1",
        ),
    ],
)
def test_each_point_of_a_sweep_is_the_backtest_of_the_policy_edited_to_that_value(write, limits):
    limits, loans = limits.split("; "), varied_loans(300)

    found = tally_of(parse_policy(write(limits)), loans, with_sweeps=True).sweeps()

    assert [sweep.condition for sweep in found] == limits
    for place, sweep in enumerate(found):
        assert (sweep.reach > 0, sum(point.is_present for point in sweep.points)) == (True, 1)
        for point in sweep.points:
            edited = [
                *limits[:place],
                " ".join([*limits[place].split()[:2], point.label]),
                *limits[place + 1 :],
            ]
            assert tally_of(parse_policy(write(edited)), loans).report().policy.approved == point.approved


def test_sweeps_are_limited_in_number_and_in_time(monkeypatch):
    policy = policy_of(tier(*(f"attributes.a{number} > 0" for number in range(45))))
    assert len(tally_of(policy, scored((700, "")), with_sweeps=True).sweeps()) == 40

    monkeypatch.setattr(sweeps, "MAX_SECONDS", -1)
    slow = tally_of(policy, scored((700, "")), with_sweeps=True)
    assert (slow.sweeps(), slow.report().everyone.count) == (None, 1)


@pytest.mark.parametrize(
    ("column", "bad", "good", "left_out"),
    [
        (
            "loan_status",
            ["Charged Off", "Default", "Does not meet the credit policy. Status:Charged Off"],
            ["Fully Paid", "Does not meet the credit policy. Status:Fully Paid"],
            ["Current", "In Grace Period", "Late (31-120 days)"],
        ),
        (
            "Result",
            ["Unpaid", "Not paid", "written_off", "CHGOFF"],
            ["Repaid", "No default", "P I F"],
            ["Open"],
        ),
        ("attributes.defaulted", ["1", "true"], ["0", "false"], ["2"]),
        ("not.fully.paid", ["1"], ["0"], []),
        ("repaid", ["No"], ["Yes"], []),
        ("flag", [], [], ["0", "1"]),
    ],
)
def test_the_guess_at_bad_values_leaves_out_what_it_does_not_know(column, bad, good, left_out):
    guess = OutcomeColumn(column, (*bad, *good, *left_out)).guess()
    assert (guess.bad, guess.good, {guess.ending_of(value) for value in [*left_out, "new"]}) == (
        bad,
        good,
        {"left_out"},
    )


def test_the_likeliest_outcome_is_one_in_words():
    columns = [OutcomeColumn("bankruptcies", ("0", "1")), OutcomeColumn("end", ("Paid", "Charged off"))]
    assert likeliest([OutcomeColumn("grade", ("A", "B")), *columns]).name == "end"


def test_names_and_protected_traits_are_never_an_outcome():
    assert can_be_an_outcome("result", ["Paid", "Lost"], rows=4)
    assert not can_be_an_outcome("who", ["Ann", "Bo", "Cy"], rows=4)
    assert not can_be_an_outcome("code", [str(number) for number in range(21)], rows=1000)
    assert not can_be_an_outcome("result", ["Paid\ud800", "Lost"], rows=4)
    assert not can_be_an_outcome("gender", ["F", "M"], rows=1000)
