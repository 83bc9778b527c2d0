"""What a model finds in the notes reaches the result, if its quote is there and is lawful."""

import pytest

from loandesk.domain.audit.bundle import verify_bundle
from loandesk.domain.audit.chain import BrokenChain
from loandesk.domain.review.notes_effect import NOT_READ, PARTLY_READ
from tests.support.bundles import forged
from tests.support.desk import sample
from tests.support.model_server import Answer
from tests.support.policies import format_2_text, sample_policy_with, stored_version
from tests.support.review_script import ADVICE, INTAKE, except_for, fact, finding, reading, sensible

ENDS = finding("income_at_risk", "my contract finishes next month", "The job ends next month.")
ENDS_NOTES = "Good payer. My contract finishes next month."
SIX_YEARS = "With the firm for 6 years. P45 received."


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def approvable(notes):
    return sample(notes=notes, stable_income_years=5)


def in_turn(*answers):
    """The intake's first answer, and then its second."""
    left = iter(answers)

    def answer(asked):
        given = next(left)
        return given if isinstance(given, Answer) else sensible(asked) | {"findings": given}

    return except_for(INTAKE, answer)


def test_a_finding_holds_an_approval_at_three_calls_and_the_decision_agent_is_told(model_desk, model):
    model.script = reading(findings=[ENDS])

    review = model_desk.review(approvable(ENDS_NOTES))

    result = review["result"]
    assert result["findings"] == [
        ENDS | {"quote": "My contract finishes next month", "source": "notes", "page": None}
    ]
    assert (result["recommendation"], result["policy_status"]) == ("needs_review", "met")
    assert result["reasons"] == [{"code": "model_concern", "text": ENDS["text"]}]
    assert "Fast track" not in result["next_step"]
    assert (review["mode"], review["cost"]["model_calls"], result["notes_read"]) == ("model", 3, True)
    [advice] = [asked for asked in model.requests if asked.shape == ADVICE]
    assert "The job ends next month. “My contract finishes next month”" in advice.said
    assert "proceed:" not in advice.said


def test_each_concern_gets_a_finding_whatever_its_wording(model_desk, model):
    notes = "The deposit is a gift that must be repaid. I pay a private lender 950 a month. I bet a lot."
    model.script = reading(
        financial_summary="",
        findings=[
            finding("borrowed_funds", "a gift that must be repaid", ""),
            finding("undisclosed_debt", "a private lender 950 a month", "It costs 11,400 a year"),
            finding("gambling", "I bet a lot", "Gambles."),
        ],
    )

    review = model_desk.review(approvable(notes))

    assert [(each["kind"], each["text"]) for each in review["result"]["findings"]] == [
        ("borrowed_funds", "Funds that must be repaid."),
        ("undisclosed_debt", "It costs 11,400 a year. (Not traced to the application: 11,400.)"),
        ("other_concern", "Gambles."),
    ]
    assert (review["mode"], review["cost"]["model_calls"]) == ("model", 3)


def test_a_strength_holds_nothing_and_clears_nothing(model_desk, model):
    model.script = reading(findings=[finding("strength", "Good payer")])

    results = [
        model_desk.review(sample(which, notes="Good payer.", stable_income_years=5))["result"]
        for which in ("A101", "A103")
    ]

    assert [(each["recommendation"], len(each["findings"])) for each in results] == [
        ("approve", 1),
        ("needs_review", 1),
    ]


def test_a_policy_may_list_findings_without_holding_on_them(model_desk, model):
    model.script = reading(findings=[ENDS])
    version = sample_policy_with(model_desk, hold_on_findings=False)

    result = model_desk.review(approvable(ENDS_NOTES), policy_version=version)["result"]

    assert (result["recommendation"], len(result["findings"]), result["reasons"]) == ("approve", 1, [])
    model_desk.cli("audit", "verify")


@pytest.mark.parametrize(
    ("notes", "said"),
    [
        ("I go on maternity leave in March.", finding("income_at_risk", "maternity leave in March")),
        ("Lives on disability benefit.", finding("other_concern", "Lives on disability benefit")),
        (
            "I get 1,180 a month from a pension.",
            finding("income_at_risk", "1,180 a month", "Only a pension."),
        ),
        ("I am 30 years old.", finding("other_concern", "I am [age]")),
        ("A married man.", finding("strength", "A married man")),
    ],
)
def test_a_finding_about_a_protected_trait_holds_nothing(model_desk, model, notes, said):
    unremarked = model_desk.review(approvable(notes))["result"]
    model.script = in_turn([said], [])
    taken_back = model_desk.review(approvable(notes))
    model.script = reading(findings=[said])

    insisted = model_desk.review(approvable(notes))

    assert taken_back["result"] == unremarked == insisted["result"] | {"warnings": []}
    assert (unremarked["recommendation"], insisted["mode"]) == ("approve", "model")
    assert insisted["result"]["warnings"] == [PARTLY_READ] * (said["kind"] != "strength")
    [step] = model_desk.steps(taken_back, "case_intake")
    assert step["output"]["set_aside"] == [{"what": said["kind"], "why": "protected_trait"}]


def test_a_lost_job_is_not_taken_for_a_protected_trait(model_desk, model):
    notes = "Was fired from his part-time job on Friday."
    model.script = in_turn([finding("income_at_risk", notes)], [finding("income_at_risk", "Was fired")])

    result = model_desk.review(approvable(notes))["result"]

    assert ([each["quote"] for each in result["findings"]], result["warnings"]) == (["Was fired"], [])


def test_a_debt_stands_even_if_it_is_never_quoted_apart_from_a_trait(model_desk, model):
    notes = "Since my divorce I am behind on rent"
    model.script = reading(findings=[finding("arrears", notes, notes)])

    result = model_desk.review(approvable(notes))["result"]

    assert result["reasons"] == [{"code": "model_concern", "text": "Behind on payments."}]
    assert result["warnings"] == []


def test_reviewing_the_same_notes_again_loses_no_concern_in_silence(model_desk, model):
    model.script = reading(findings=[ENDS])
    first = model_desk.review(approvable(ENDS_NOTES))
    model.script = except_for(INTAKE, "Not JSON")
    unread = model_desk.review(approvable(ENDS_NOTES), first["applicant_id"])["result"]
    model.reset()

    missed = model_desk.review(approvable(ENDS_NOTES), first["applicant_id"])["result"]

    assert (unread["recommendation"], unread["findings"]) == ("needs_review", first["result"]["findings"])
    assert missed["findings"] == []
    assert ["“My contract finishes next month”" in warning for warning in missed["warnings"]] == [True]
    model_desk.cli("audit", "verify")


def test_a_concern_is_not_handed_on_to_other_notes(model_desk, model):
    model.script = reading(findings=[ENDS])
    first = model_desk.review(approvable(ENDS_NOTES))
    model.script = except_for(INTAKE, "Not JSON")

    result = model_desk.review(approvable("Renewed for good."), first["applicant_id"])["result"]

    assert (result["findings"], result["warnings"]) == ([], [NOT_READ])


def test_a_trait_in_another_language_is_caught_by_the_models_own_words(model_desk, model):
    model.script = reading(findings=[finding("income_at_risk", "Estoy embarazada", "She is pregnant.")])

    result = model_desk.review(approvable("Estoy embarazada."))["result"]

    assert (result["recommendation"], result["findings"]) == ("approve", [])


def test_a_real_trouble_beside_a_protected_trait_is_kept_without_the_trait(model_desk, model):
    notes = "Since my divorce I am two months behind on rent."
    model.script = in_turn(
        [finding("arrears", notes)],
        [finding("arrears", "two months behind on rent", "Behind since a divorce.")],
    )

    result = model_desk.review(approvable(notes))["result"]

    assert [(each["quote"], each["text"]) for each in result["findings"]] == [
        ("two months behind on rent", "Behind on payments.")
    ]
    assert (result["recommendation"], result["warnings"]) == ("needs_review", [])


@pytest.mark.parametrize(
    ("second", "warnings"),
    [
        ([], []),
        ([finding("arrears", "Owes the bank")], [PARTLY_READ]),
        (Answer("No.", status=400), [PARTLY_READ]),
    ],
)
def test_a_made_up_quote_is_no_finding_and_costs_no_other(model_desk, model, second, warnings):
    model.script = in_turn([ENDS, finding("arrears", "Owes the bank")], *[second] * 20)

    result = model_desk.review(approvable(ENDS_NOTES))["result"]

    assert ([each["kind"] for each in result["findings"]], result["warnings"]) == (
        ["income_at_risk"],
        warnings,
    )
    assert "“Owes the bank” is not in the notes" in model.requests[1].said


def test_a_result_says_when_nobody_read_the_notes(desk, model_desk, model):
    model.script = except_for(INTAKE, {"financial_summary": "It says nothing of any findings."})

    unread = [each.review()["result"] for each in (desk, model_desk)]
    without_notes = desk.review(approvable(None))["result"]

    assert [(each["notes_read"], each["warnings"]) for each in unread] == [(False, [NOT_READ])] * 2
    assert (without_notes["notes_read"], without_notes["warnings"]) == (None, [])


def test_a_dismissal_leaves_no_tenure_without_a_model(desk):
    result = desk.review(sample(notes="Six years at a firm; dismissed last week."))["result"]

    assert (result["recommendation"], result["missing"]) == ("needs_review", ["stable_income_years"])


@pytest.mark.parametrize(
    "said",
    [
        {"contrary_quote": "P45 received"},
        {"findings": [finding("income_at_risk", "P45 received")]},
    ],
)
def test_a_model_can_make_what_the_rules_misread_unknown(model_desk, model, said):
    assert model_desk.review(sample(notes=SIX_YEARS))["result"]["recommendation"] == "approve"
    model.script = reading(facts=[fact("for 6 years", "6")], **said)

    result = model_desk.review(sample(notes=SIX_YEARS))["result"]

    assert "stable_income_years" not in result["facts"]
    assert (result["recommendation"], result["proposed_facts"]) == ("needs_review", [])


def test_making_a_fact_unknown_cannot_clear_a_case(model_desk, model):
    kind_to_the_unknown = format_2_text("stable_income_years is missing or stable_income_years >= 10")
    version = stored_version(model_desk, kind_to_the_unknown)
    model.script = reading(contrary_quote="P45 received")

    result = model_desk.review(sample(notes=SIX_YEARS), policy_version=version)["result"]

    assert result["recommendation"] == "needs_review"
    assert "“P45 received”" in result["summary"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"recommendation": "approve"}, "has a finding"),
        ({"findings": [ENDS | {"quote": "Never said", "source": "notes"}]}, "not in the notes"),
    ],
)
def test_an_audit_catches_a_finding_that_was_passed_over_or_made_up(model_desk, model, change, fault):
    model.script = reading(findings=[ENDS])
    bundle = verify_bundle(
        model_desk.get(f"/reviews/{model_desk.review(approvable(ENDS_NOTES))['id']}/audit")
    )
    bundle["steps"][-1]["output"]["result"] |= change

    with pytest.raises(BrokenChain, match=fault):
        verify_bundle(forged(bundle))


def test_the_narrow_name_that_a_model_is_offered_is_stored_as_other_concern(model_desk, model):
    model.script = reading(findings=[finding("fraud_or_gambling", "to cover my bets")])

    result = model_desk.review(approvable("A loan to cover my bets."))["result"]

    assert "fraud_or_gambling" in model.requests[0].field("findings")["items"]["properties"]["kind"]["enum"]
    assert [each["kind"] for each in result["findings"]] == ["other_concern"]
