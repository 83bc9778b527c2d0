import json
from itertools import product

import pytest

from loandesk.domain.backtest.counts import Backtest
from loandesk.reading.notes import read_notes
from tests.support.policies import application, format_2, format_2_text, policy_of, tier


def two_tiers(prime=750, standard=680, extra=()):
    return policy_of(
        tier(f"credit_score >= {prime}", name="prime"),
        tier(f"credit_score >= {standard}", *extra, risk="medium"),
    )


def report_of(policy, applicants, against=None):
    backtest = Backtest(policy, against)
    for applicant in applicants:
        backtest.add(applicant, evidence=read_notes(applicant))
    return backtest.report().model_dump(mode="json")


def test_a_backtest_counts_results_and_ranks_the_conditions_that_fail():
    applicants = [application(credit_score=score) for score in (800, 700, 700, 600, None)]
    report = report_of(two_tiers(), [*applicants, application(loan_type="boat")])
    assert report["rows"] == 6
    assert report["policy_status"] == {"met": 3, "not_met": 1, "insufficient_data": 1, "no_policy": 1}
    assert report["risk_category"] == {"low": 1, "medium": 2, "high": 1, "unknown": 2}
    assert [tuple(item.values()) for item in report["conditions"]] == [
        ("home", "prime", "credit_score >= 750", 3, 1),
        ("home", "standard", "credit_score >= 680", 1, 1),
    ]
    assert (report["against"], report["outcomes"]) == (None, None)


def test_tenure_is_read_from_the_notes_only_when_the_record_has_none():
    notes = "Employed at a shipping firm for 6 years."
    applicants = [application(notes=notes), application(notes=notes, stable_income_years=1)]
    report = report_of(policy_of(tier("stable_income >= 3 years")), applicants)
    assert (
        report["policy_status"]["met"],
        report["policy_status"]["not_met"],
        report["tenure_from_notes"],
    ) == (1, 1, 1)


@pytest.mark.parametrize(
    ("policy", "score", "change"),
    [
        (two_tiers(prime=780), 760, ("low", "medium", "now fails credit_score >= 780")),
        (two_tiers(prime=720), 730, ("medium", "low", "no longer fails credit_score >= 750")),
        (two_tiers(standard=700), 690, ("medium", "high", "now fails credit_score >= 700")),
        (two_tiers(standard=600), 650, ("high", "medium", "no longer fails credit_score >= 680")),
        (two_tiers(extra=["loan_to_value < 80%"]), 700, ("medium", "unknown", "now needs loan_to_value")),
        (
            policy_of(tier("credit_score > 600")),
            700,
            ("medium", "low", "no longer fails credit_score >= 750"),
        ),
        (
            policy_of(tier("credit_score > 600", risk="medium")),
            800,
            ("low", "medium", "now meets standard, a medium-risk tier"),
        ),
        (
            policy_of(tier("credit_score > 600", band=["requested_amount < 9"])),
            800,
            ("low", "unknown", "no tier applies now"),
        ),
    ],
)
def test_a_comparison_says_who_changes_category_and_why(policy, score, change):
    against = report_of(policy, [application(applicant_id="B7", credit_score=score)], two_tiers())["against"]
    expected = dict(zip(("from", "to", "why"), change, strict=True))
    assert against["applicants"] == [expected | {"applicant_id": "B7"}]
    assert against["moves"] == [expected | {"count": 1}]
    assert against["risk_category"][change[0]] == 1


def test_every_change_is_counted_but_only_the_first_are_listed():
    applicants = [application(credit_score=score) for score in [760, 800] * 150]
    against = report_of(two_tiers(prime=780), applicants, two_tiers())["against"]
    assert (against["changed"], against["moves"][0]["count"], len(against["applicants"])) == (150, 150, 100)


def test_outcomes_are_counted_within_each_category_and_their_number_is_bounded():
    backtest = Backtest(two_tiers())
    for score, outcome in (800, "Paid"), (800, " Paid "), (600, "Lost"), (600, ""):
        backtest.add(application(credit_score=score), outcome)
    outcomes = backtest.report().outcomes
    assert outcomes["low"] == {"Paid": 2, "Lost": 0, "(blank)": 0}
    assert outcomes["high"] == {"Paid": 0, "Lost": 1, "(blank)": 1}
    for number in range(100):
        backtest.add(application(credit_score=700), str(number))
    medium = backtest.report().outcomes["medium"]
    assert (len(medium), medium["(other)"], sum(medium.values())) == (51, 53, 100)


def test_counts_stay_right_when_a_policy_comes_out_in_thousands_of_ways():
    names = [f"a{number}" for number in range(8)]
    applicants = (
        application(attributes=dict(zip(names, row, strict=True))) for row in product((0, 1, None), repeat=8)
    )
    report = report_of(policy_of(tier(*(f"attributes.{name} > 0" for name in names))), applicants)
    assert report["risk_category"] == {"low": 1, "medium": 0, "unknown": 2**8 - 1, "high": 3**8 - 2**8}
    assert {(item["not_met"], item["unknown"]) for item in report["conditions"]} == {(3**7, 3**7)}


def test_a_range_times_an_unknown_is_unknown_in_a_backtest_too():
    tally = Backtest(format_2("stable_income * attributes.weight <= 5"))

    tally.add(application(stable_income_years="10+ years"))

    assert tally.report().policy_status["insufficient_data"] == 1


def test_a_file_backtest_counts_each_loan_alone_as_the_customers_exposure_and_says_so(new_desk):
    desk = new_desk(start=False)
    (desk.folder / "policy.yaml").write_text(format_2_text("customer_exposure <= 9_000"))
    (desk.folder / "loans.csv").write_text("customer id,type,amount\nC1,home,9000\nC1,home,9001\n")

    report = json.loads(desk.cli("backtest", "loans.csv", "--policy", "policy.yaml", "--json").stdout)

    assert (report["policy_status"]["met"], report["policy_status"]["not_met"]) == (1, 1)
    assert "counts each row's amount alone" in report["warnings"][0]
