"""What a backtest says of the facts that a file lacks, of its rejected rows and of how it was read."""

from io import BytesIO

import pytest

from loandesk.console.backtest_warnings import for_a_report
from loandesk.domain.backtest.cautions import cautions_about
from loandesk.domain.backtest.needs import facts_lacking
from loandesk.domain.backtest.saved import NamedPolicy
from loandesk.importing.applicants import open_applicants
from loandesk.usecases.backtest_policies import ChosenPolicy
from loandesk.usecases.backtest_reports import OpenedFile, Trial, report_on_file
from loandesk.usecases.backtest_rows import look_over
from tests.support.policies import format_2


def trial_of(*conditions):
    named = (NamedPolicy(kind="version", key=key, name="Test", hash="") for key in "12")
    return Trial(*(ChosenPolicy(format_2(rule), next(named), []) for rule in conditions))


def report_on(text, trial):
    file = open_applicants(BytesIO(text.encode()))
    report = report_on_file(trial, OpenedFile("a.csv", file, "", {}, []))
    before = look_over(file)
    assert (before.gaps(trial.chosen), before.rejections.report()) == (report.file.gaps, report.file.rejected)
    return report


@pytest.mark.parametrize(
    ("condition", "fields", "lacking"),
    [
        ("credit_score >= 700", [], ["credit_score"]),
        ("requested_amount <= 3 * annual_income", [], ["annual_income"]),
        ("loan_to_value <= 80%", [], ["loan_to_value"]),
        ("loan_to_value <= 80%", ["property_value"], []),
        ("housing_ratio <= 30%", ["annual_income"], ["term_months"]),
        ("interest_rate <= 30%", [], ["interest_rate"]),
        ("customer_exposure <= 9000 and borrowers < 3", [], []),
        ("cushion >= 3", [], ["reserves"]),
        ("cushion >= 3", ["attributes.reserves"], []),
    ],
)
def test_a_fact_is_lacking_unless_a_column_holds_it_or_leads_to_it(condition, fields, lacking):
    own = {"facts": {"reserves": "money"}, "formulas": {"cushion": "reserves / requested_amount"}}
    policy = format_2(condition, top=own, assumed_rate="8%")

    assert facts_lacking(policy, ["Home loan"], ["requested_amount", *fields]) == lacking
    assert facts_lacking(policy, ["boat"], []) == []


def test_a_report_opens_with_what_each_policy_lacks_even_if_every_row_is_declined():
    trial = trial_of("credit_score >= 700 and requested_amount < 5", "annual_income >= 40000")

    report = report_on("loan_type,amount\nhome,9000\n", trial)

    first, second, *_ = cautions_about(report)
    assert report.approvals.policy.places[0].place.label == "home, standard"  # though nobody meets it
    assert first.startswith("Version 1 uses credit_score, which no column supplies.")
    assert second.startswith("Version 2 uses annual_income, which no column supplies.")


def test_years_of_income_in_the_notes_count_as_supplied():
    text = "loan_type,amount,notes\nhome,9000,With the same employer for 5 years.\n"

    assert report_on(text, trial_of("stable_income >= 2 years")).file.gaps == ()


def test_another_currency_is_a_cause_only_where_a_policys_amount_is_in_the_way():
    text = "loan_type,amount,currency,credit_score\nhome,9000,EUR,\nhome,9000,USD,\n"

    score, amount = cautions_about(
        report_on(text, trial_of("credit_score >= 700", "requested_amount < 9500"))
    )

    assert ("unclear in: credit_score >= 700 (2)" in score, "currency" in score) == (True, False)
    assert ("another currency than the policy's (1)" in amount, "missing" in amount) == (True, False)


def test_rejected_rows_are_counted_by_column_and_cause():
    rows = (
        ["A,home,9000,700"] * 2
        + ["B,home,9000,700"] * 2
        + ["C,home,tbc,good", "D,home,tbc,700", "E,,9000,700"]
    )
    text = "\n".join(["id,loan_type,amount,credit_score", *rows])

    causes = report_on(text, trial_of("credit_score >= 700")).file.rejected.causes

    assert list(map(str, causes)) == [
        "“id” repeats the id of an earlier row (2)",
        "“amount” must be a number (2)",
        "“loan_type” must not be empty (1)",
    ]


@pytest.mark.parametrize(
    ("advice", "shown"),
    [
        ("Give the column a `scale` or a `unit` in the map.", ""),
        (
            "If it is not, add `annual_income: null` under `columns` in the map.",
            " If it is not, choose [Leave out annual income] on the form.",
        ),
    ],
)
def test_a_reports_warning_sends_nobody_to_edit_a_map(advice, shown):
    finding = '"Inc. of the map" was read as annual income.'

    assert for_a_report(f"{finding} {advice}") == finding + shown
