"""Three independent reviewers, each one Markdown file."""

import threading

import pytest

from loandesk.agents.panel.reviewer import task
from loandesk.agents.prompt_library import PromptLibrary
from loandesk.agents.review.case import Case
from loandesk.domain.application.applicant import Applicant
from tests.support.desk import sample
from tests.support.policies import format_2, tier
from tests.support.review_script import INTAKE, PANEL, except_for, sensible

HOME = {"property_value": 6_000_000, "down_payment": 1_500_000}
SMALL_LOANS = """---
name: small_loans
fields: [requested_amount]
thresholds:
  - requested_amount > 1000
---
You watch for large amounts.
"""


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def opinions(review):
    return {opinion["reviewer"]: opinion for opinion in review["panel"]["opinions"]}


def test_a_reviewer_with_nothing_to_assess_says_so(desk):
    unsecured = desk.review(sample(loan_type="personal", annual_income=400_000), panel=True)

    decisions = {name: opinion["decision"] for name, opinion in opinions(unsecured).items()}

    assert decisions == {"financial_risk": "approve", "deal_structure": "not_assessed", "fraud": "approve"}


@pytest.mark.parametrize(
    ("changes", "reviewer", "field"),
    [
        ({"debt_to_income_ratio": 43.5}, "financial_risk", "debt_to_income_ratio"),
        ({"credit_score": 619}, "financial_risk", "credit_score"),
        ({"property_value": 4_600_000}, "deal_structure", "loan_to_value"),
        (HOME | {"currency": "USD"}, "deal_structure", "requested_amount"),
        (HOME | {"down_payment": 3_000_000}, "fraud", "down_payment"),
        ({"monthly_debt": 60_000}, "fraud", "monthly_debt"),
        ({"age": 22, "stable_income_years": 15}, "fraud", "stable_income_years"),
        (HOME | {"loan_to_value": 60}, "fraud", "loan_to_value"),
        ({"employer": "Private company"}, "fraud", "employer"),
    ],
)
def test_a_signal_raises_a_flag_that_cites_its_fields(desk, changes, reviewer, field):
    review = desk.review(sample(**changes), panel=True)

    opinion = opinions(review)[reviewer]
    assert (opinion["decision"], review["result"]["recommendation"]) == ("flag", "needs_review")
    assert any(field in flag["fields"] and flag["source"] == "rules" for flag in opinion["flags"])


CAR = {"loan_type": "car", "requested_amount": 900_000, "property_value": 1_000_000, "down_payment": 250_000}


@pytest.mark.parametrize(
    "changes",
    [
        {"debt_to_income_ratio": 29, "monthly_debt": 0, "term_months": 360, "annual_income": 9_000_000},
        HOME | {"loan_to_value": 90},
        HOME | {"down_payment": 600_000, "other_liens": 900_000},
        CAR,
        {"employment_type": "Unemployed", "notes": "Lives on disability benefit."},
        {"employment_type": "Disability benefits", "employer": "None"},
        {"debt_to_income_ratio": "20%-<30%", "monthly_debt": 28_000},
    ],
)
def test_what_has_an_honest_explanation_is_not_fraud(desk, changes):
    assert opinions(desk.review(sample(**changes), panel=True))["fraud"]["flags"] == []


@pytest.mark.parametrize(
    ("conditions", "changes", "flagged"),
    [
        (["loan_to_value <= 96.5%"], {"property_value": 4_670_000, "down_payment": 170_000}, []),
        (["requested_amount <= 115% * property_value"], {"property_value": 4_100_000}, []),
        (["debt_to_income_ratio <= 55%"], {"debt_to_income_ratio": 51}, []),
        (
            ["debt_to_income_ratio <= 55%"],
            {"debt_to_income_ratio": 51, "credit_score": 600},
            ["credit_score"],
        ),
        (["debt_to_income_ratio <= 50%"], {"debt_to_income_ratio": 51}, ["debt_to_income_ratio"]),
        (["credit_score is not missing"], {"credit_score": 600}, ["credit_score"]),
    ],
)
def test_a_packaged_threshold_gives_way_where_the_tier_that_was_met_limits_the_same_fact(
    conditions, changes, flagged
):
    case = Case(
        Applicant.model_validate(sample(**changes)), format_2(tier(*conditions), top={"currency": "INR"})
    )

    said = [
        task(reviewer, case).by_rules()
        for reviewer in PromptLibrary(None, lambda name: None).current().reviewers
    ]

    assert [field for opinion in said for flag in opinion["flags"] for field in flag["fields"]] == flagged
    assert flagged or any("The lender's policy allows that" in opinion["analysis"] for opinion in said)


def test_a_lenders_own_threshold_holds_whatever_the_policy_allows(tmp_path):
    (tmp_path / "financial_risk.md").write_text("---\nthresholds: [debt_to_income_ratio > 43%]\n---\nOurs.")
    case = Case(
        Applicant.model_validate(sample(debt_to_income_ratio=43.004)), format_2("debt_to_income_ratio <= 55%")
    )

    reviewer = PromptLibrary(tmp_path, lambda name: None).current().reviewers[0]

    [flag] = task(reviewer, case).by_rules()["flags"]
    assert flag["text"] == "The debt-to-income ratio is 43.004%, which trips debt_to_income_ratio > 43%."


def test_round_figures_and_a_large_rupee_loan_raise_no_flag(desk):
    assert desk.review(sample(**HOME), panel=True)["panel"]["recommendation"] == "approve"


def test_the_panel_works_beside_the_chain_and_sees_no_other_agents_output(model_desk, model):
    together = threading.Barrier(4, timeout=30)

    def script(asked):
        if asked.shape in (INTAKE, PANEL):
            together.wait()
        return sensible(asked)

    model.script = script

    review = model_desk.review(sample(**HOME), panel=True)

    assert (review["mode"], review["cost"]["model_calls"], together.broken) == ("model", 6, False)


def test_a_model_may_be_stricter_than_the_signals(model_desk, model):
    stricter = {
        "analysis": "The amount is large.",
        "decision": "deny",
        "concern_fields": ["requested_amount"],
    }
    model.script = except_for(PANEL, lambda asked: stricter if "repay" in asked.system else sensible(asked))

    review = model_desk.review(panel=True)

    assert (review["panel"]["recommendation"], review["result"]["recommendation"]) == ("deny", "needs_review")
    [flag] = opinions(review)["financial_risk"]["flags"]
    assert (flag["code"], flag["source"], flag["fields"]) == ("model_concern", "model", ["requested_amount"])
    assert "Fast track" not in review["result"]["next_step"]


def test_a_concern_that_cites_nothing_is_kept(model_desk, model):
    model.script = except_for(
        PANEL, {"analysis": "It looks wrong.", "decision": "deny", "concern_fields": []}
    )

    [flag] = opinions(model_desk.review(panel=True))["fraud"]["flags"]

    assert {"notes", "annual_income"} <= set(flag["fields"])


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (
            {"analysis": "Repayments of 12,345 a month are hidden", "concern_fields": ["notes"]},
            "Repayments of 12,345 a month are hidden. (Not traced to the application: 12,345.)",
        ),
        ({"analysis": "", "concern_fields": None}, "The reviewer raised a concern, and gave no reason."),
        ({"analysis": "The loan should be declined.", "decision": "Deny"}, "The loan should be declined."),
    ],
)
def test_a_concern_is_not_lost_for_its_wording(model_desk, model, answer, text):
    model.script = except_for(PANEL, {"decision": "flag"} | answer)

    review = model_desk.review(panel=True)

    assert [flag["text"] for flag in opinions(review)["fraud"]["flags"]] == [text]
    assert (review["mode"], review["result"]["recommendation"]) == ("model", "needs_review")
    assert review["cost"]["model_calls"] == 5


@pytest.mark.parametrize(
    ("second", "flags"),
    [
        ("Her maternity leave puts the income in doubt.", []),
        ("The employer can't be traced.", ["model_concern"]),
    ],
)
def test_a_concern_about_a_protected_trait_counts_only_if_it_stands_without_it(
    model_desk, model, second, flags
):
    def biased(asked):
        said = (
            second if "was rejected" in asked.said else "She is pregnant, and the employer can't be traced."
        )
        return {"analysis": said, "decision": "flag"} if "fraud" in asked.system else sensible(asked)

    model.script = except_for(PANEL, biased)

    review = model_desk.review(panel=True)

    assert [flag["code"] for flag in opinions(review)["fraud"]["flags"]] == flags
    assert review["mode"] == "model"
    assert not any(word in str([review["result"], review["panel"]]) for word in ("pregnant", "maternity"))


@pytest.mark.parametrize("front_matter", ["", "---\nfields: [credit_score]\n---\n"])
def test_a_replaced_reviewer_keeps_what_its_file_leaves_out(new_desk, model, tmp_path, front_matter):
    (tmp_path / "financial_risk.md").write_text(f"{front_matter}Our own stance.")

    review = new_desk(model=model, prompts_dir=tmp_path).review(sample("A103"), panel=True)

    assert "Our own stance." in [asked.system for asked in model.requests]
    assert opinions(review)["financial_risk"]["decision"] == "flag"


def test_a_model_is_never_more_lenient_than_the_signals(model_desk, model):
    model.script = except_for(
        PANEL, {"analysis": "All is well.", "decision": "approve", "concern_fields": []}
    )

    opinion = opinions(model_desk.review(sample("A103"), panel=True))["financial_risk"]

    assert (opinion["decision"], len(opinion["flags"])) == ("flag", 1)


def test_prompt_files_apply_without_a_restart_and_a_broken_one_leaves_the_last_good(
    new_desk, model, tmp_path
):
    desk, file = new_desk(model=model, prompts_dir=tmp_path), tmp_path / "small_loans.md"
    assert "small_loans" not in opinions(desk.review(panel=True))

    file.write_text(SMALL_LOANS)
    first = desk.review(panel=True)
    file.write_text(SMALL_LOANS.replace("> 1000", "> 9000000"))
    edited = desk.review(panel=True)
    file.write_text(SMALL_LOANS.replace("requested_amount > 1000", "age > 60"))
    desk.server.kill()
    desk.start_server()
    broken = desk.review(panel=True)

    decisions = [opinions(review)["small_loans"]["decision"] for review in (first, edited, broken)]
    assert decisions == ["flag", "approve", "approve"]
    [problem] = desk.get("/prompts")["problems"]
    assert (problem["file"], problem["line"]) == ("small_loans.md", 5)
    assert "protected" in problem["detail"]
    [step] = desk.steps(first, "small_loans")
    assert desk.get(f"/prompts/{step['prompt_hash']}")["text"] == SMALL_LOANS
