"""A field is declared once, and the rest follows from its declaration."""

from dataclasses import replace
from decimal import Decimal

import pytest

from loandesk.agents.review.case import Case
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS
from loandesk.domain.application.facts import exactly
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.policy import Approval
from loandesk.domain.policy.shortfalls import reason_code
from loandesk.importing.headers import recognise
from loandesk.reading.questions.plain import read_plainly
from tests.support.policies import application, policy_of, result_of, tier

IDENTIFYING = {
    name: f"quill{'x' * at}"
    for at, (name, declared) in enumerate(RECORD_FIELDS.items())
    if declared.identifies
} | {"age": 47}


def test_no_field_lacks_a_declaration_or_a_place_on_the_form():
    assert Applicant.model_fields.keys() - RECORD_FIELDS.keys() == {"attributes", "co_borrowers"}
    assert [name for name, declared in RECORD_FIELDS.items() if not declared.section] == ["notes"]


@pytest.mark.parametrize("name", RECORD_FIELDS)
def test_a_column_that_bears_a_fields_name_is_read_as_that_field(name):
    assert recognise(name).field == name


@pytest.mark.parametrize("name", FACT_KINDS)
def test_a_policy_may_name_any_declared_fact_and_fails_it_with_the_declared_reason(name):
    declared = FACT_KINDS[name]
    wanted, unwanted = (">=", "<=") if declared.higher_is_better else ("<=", ">=")
    loan = policy_of(tier(f"{name} {wanted} 5", f"{name} {unwanted} 5")).loan_types["home"]

    assert [reason_code(each, loan) for each in loan.conditions] == [declared.reason, "other"]


@pytest.mark.parametrize("name", sorted(FACT_KINDS.keys() - {"down_payment_ratio"}))
def test_a_what_if_that_names_a_fact_by_its_label_changes_no_other(name):
    declared = FACT_KINDS[name]
    figure = {"money": "9 lakh", "percent": "20%", "points": "700", "years": "3 years", "months": "36 months"}
    clause = f"what if the {declared.label} were {figure.get(declared.unit, '6000')}"

    [ask] = read_plainly(clause, FACT_KINDS)

    assert [each.fact for each in ask.changes] == [name]


def test_what_identifies_a_person_is_no_fact_and_reaches_no_model():
    notes = ", ".join(map(str, IDENTIFYING.values()))
    view = Case(application(**IDENTIFYING, notes=notes), policy_of(tier("credit_score >= 700"))).view

    assert all(RECORD_FIELDS[name].identifies for name in ("name", "applicant_id", "customer_id", "age"))
    assert view.fields.keys() == {"loan_type", "requested_amount", "notes", "borrowers"}
    assert view.fields["notes"].count("[") == len(IDENTIFYING)
    assert not IDENTIFYING.keys() & FACT_KINDS.keys()


def test_a_fact_derived_from_evidence_is_held_to_the_rule_on_evidence():
    applicant, policy = application(requested_amount=900_000), policy_of(tier("loan_to_income <= 3"))
    evidence = {"annual_income": exactly(Decimal(450_000), "notes")}
    evaluation = evaluate(policy, applicant, evidence)

    def result(allowed):
        return result_of(
            replace(policy, approval=Approval(allow_facts_from_notes=allowed)), applicant, evidence=evidence
        )

    assert evaluation.facts["loan_to_income"] == exactly(Decimal(2), "derived")
    assert (result(True).recommendation, result(True).to_verify) == ("approve", ("annual_income",))
    assert result(False).recommendation == "needs_review"
