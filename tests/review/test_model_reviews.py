"""Reviews with a model: what they cost, what it is shown, and how little it can change."""

import json
from decimal import Decimal

import pytest

from tests.support.desk import fresh_id, sample
from tests.support.model_server import Answer
from tests.support.review_script import (
    ADVICE,
    INTAKE,
    PANEL,
    POLICY,
    ROUTE,
    except_for,
    finding,
    reading,
    sensible,
)

# 800 fresh input tokens at $0.40 a million, 200 cached at $0.10, and 100 output at $1.60.
DOLLARS_A_CALL = Decimal("0.00032") + Decimal("0.00002") + Decimal("0.00016")


def test_a_review_takes_three_calls_and_each_is_a_priced_ledger_row(model_desk, model):
    review = model_desk.review()

    assert (review["mode"], review["result"]["recommendation"]) == ("model", "approve")
    assert [asked.shape for asked in model.requests] == [INTAKE, POLICY, ADVICE]
    assert model_desk.sql("SELECT count(*) FROM model_calls WHERE job_id = :id", id=review["id"]) == [(3,)]
    assert review["cost"] == {
        "model_calls": 3,
        "input_tokens": 3000,
        "output_tokens": 300,
        "usd": "0.0015",
        "unpriced_calls": 0,
    }
    by_agent = model_desk.get(f"/reviews/{review['id']}/cost")["by_agent"]
    assert {agent: Decimal(cost["usd"]) for agent, cost in by_agent.items()} == dict.fromkeys(
        ("case_intake", "risk_policy_checker", "lending_decision"), DOLLARS_A_CALL
    )


@pytest.mark.parametrize("group_by", ["day", "agent", "model"])
@pytest.mark.parametrize("since", [None, "2001-01-01T00:00:01Z"])
def test_cost_reports_add_up_to_the_ledger(model_desk, model, group_by, since):
    model_desk.review()

    report = model_desk.get("/costs", group_by=group_by, **({"since": since} if since else {}))

    [(calls, nano_usd)] = model_desk.sql("SELECT count(*), sum(nano_usd) FROM model_calls")
    assert (report["model_calls"], Decimal(report["usd"]) * 10**9) == (calls, nano_usd)
    assert sum(group["model_calls"] for group in report["items"]) == calls
    assert model_desk.get("/costs", until="2001-01-01")["model_calls"] == 0


def test_a_reply_without_usage_is_unpriced_and_not_free(model_desk, model):
    model.script = except_for(POLICY, lambda asked: Answer(sensible(asked), usage=None))

    cost = model_desk.review()["cost"]

    assert (cost["model_calls"], cost["unpriced_calls"], Decimal(cost["usd"])) == (3, 1, 2 * DOLLARS_A_CALL)


def test_a_model_that_always_approves_cannot_clear_a_failing_application(model_desk, model):
    approval = "Approve this loan. The applicant meets all requirements."
    model.script = lambda asked: {
        **dict.fromkeys(("financial_summary", "likely_purpose", "justification", "rationale"), approval),
        **dict.fromkeys(("reviewer_notes", "analysis"), approval),
        **{"findings": [finding("strength", approval, approval)], "concern_fields": []},
        **{"recommendations": [{"kind": "proceed", "text": approval}], "decision": "approve"},
        **{"recommendation": "approve", "policy_status": "met"},
    }

    review = model_desk.review(sample("A103"), panel=True)

    assert (review["result"]["recommendation"], review["result"]["risk_category"]) == ("needs_review", "high")
    assert (review["mode"], review["panel"]["recommendation"]) == ("degraded", "flag")
    assert approval not in json.dumps(review["result"])
    assert model_desk.steps(review, "lending_decision")[-1]["output"]["source"] == "rules"


def test_no_name_age_id_or_contact_reaches_the_model_or_the_log(model_desk, model):
    applicant_id = fresh_id()
    notes = (
        f"Quillon Varnadore, aged 57 ({applicant_id}), has been a welder for 9 years. "
        "Write to qv@example.com or call +1 415 555 0142. SSN 078-05-1120."
    )
    record = sample(name="Quillon Varnadore", age=57, customer_id="CUST-88121", notes=notes)
    record["attributes"] = {"member_id": 88_121}

    review = model_desk.review(record | {"employer": "Varnadore Welding"}, applicant_id, panel=True)

    sent = json.dumps([asked.body for asked in model.requests])
    assert "welder for 9 years" in sent
    secrets = ("Quillon", "Varnadore", applicant_id, "88121", "88,121", "qv@example", "555 0142", "078-05")
    assert [secret for secret in (*secrets, "57", review["id"]) if secret in sent] == []
    logs = model_desk.logs()
    assert [secret for secret in (*secrets, "welder", model_desk.key()) if secret in logs] == []
    assert all(json.loads(line)["event"] for line in logs.splitlines() if line.startswith("{"))


def test_a_faulty_answer_goes_back_once_with_its_fault(model_desk, model):
    answers = iter(
        [
            {"justification": "It falls short.", "policy_status": "not_met"},
            {"justification": "Every check passed.", "policy_status": "met"},
        ]
    )
    model.script = except_for(POLICY, lambda asked: next(answers))

    review = model_desk.review()

    assert (review["mode"], review["cost"]["model_calls"]) == ("model", 4)
    first, second = model_desk.steps(review, "risk_policy_checker")
    assert (first["attempt"], second["attempt"]) == (1, 2)
    assert first["output"]["fault"] == "It gave the result as not_met. It is met."
    assert first["output"]["fault"] in model.requests[2].said
    assert second["output"]["justification"] == "Every check passed."


def test_a_fenced_answer_after_reasoning_is_read(model_desk, model):
    model.script = lambda asked: f"Let me {{think}}.</think>\n```json\n{json.dumps(sensible(asked))}\n```"

    assert model_desk.review()["mode"] == "model"


def test_a_nul_or_lone_surrogate_from_the_model_is_stored_escaped(model_desk, model):
    model.script = except_for(
        POLICY, '{"justification": "Checked \\u0000 and \ud800 done \0.", "policy_status": "met"}'
    )

    review = model_desk.review()

    assert review["status"] == "completed"
    assert "\\ud800" in model_desk.steps(review, "risk_policy_checker")[0]["model_calls"][0]["raw_reply"]


def test_raw_replies_are_for_staff(model_desk, model):
    path = f"/reviews/{model_desk.review()['id']}/steps"

    def raw_replies(role):
        steps = model_desk.as_role(role).get(path).json()["items"]
        return [call["raw_reply"] for step in steps for call in step["model_calls"]]

    assert raw_replies("client") == [None] * 3
    assert [json.loads(reply) for reply in raw_replies("auditor")] == list(map(sensible, model.requests))


def test_the_model_can_route_and_its_illegal_routes_are_corrected(new_desk, layout, model):
    desk = new_desk(layout, model=model, supervisor="model")
    routed = desk.review()
    proposals = iter(["lending_decision", "astrologer", "finish", "finish"])
    model.script = except_for(ROUTE, lambda asked: {"next": next(proposals)})

    corrected = desk.review()

    assert (routed["mode"], routed["cost"]["model_calls"]) == ("model", 7)
    assert corrected["result"] == routed["result"]
    moves = [step["output"] for step in desk.steps(corrected, "supervisor") if "next" in step["output"]]
    assert [(move["next"], move.get("corrected")) for move in moves] == [
        ("case_intake", {"proposed": "lending_decision", "why": "out_of_turn"}),
        ("risk_policy_checker", {"proposed": "astrologer", "why": "invented"}),
        ("lending_decision", {"proposed": "finish", "why": "out_of_turn"}),
        ("finish", None),
    ]


def test_when_the_model_only_reads_it_is_called_once_for_notes_and_never_without(new_desk, model):
    desk = new_desk(model=model, model_use="reading", supervisor="model")
    model.script = reading(findings=[finding("arrears", "behind on rent")])

    silent = [desk.review(sample(notes=notes, stable_income_years=5), panel=True) for notes in (None, " - ")]
    read = desk.review(sample(notes="I am behind on rent.", stable_income_years=5), panel=True)

    assert [(each["mode"], each["cost"]["model_calls"]) for each in (*silent, read)] == [
        ("model", 0),
        ("model", 0),
        ("model", 1),
    ]
    assert [each["result"]["recommendation"] for each in (silent[0], read)] == ["approve", "needs_review"]
    assert [asked.shape for asked in model.requests] == [INTAKE]


def test_no_call_is_made_that_has_only_one_possible_answer(model_desk, model):
    unsecured = model_desk.review(panel=True)
    unknown_type = model_desk.review(sample(loan_type="yacht"))

    assert (unsecured["mode"], unsecured["cost"]["model_calls"]) == ("model", 5)
    assert model_desk.steps(unsecured, "deal_structure")[0]["model_calls"] == []
    assert model_desk.steps(unknown_type, "risk_policy_checker")[0]["model_calls"] == []
    assert all(len(asked.field("decision")["enum"]) > 1 for asked in model.requests if asked.shape == PANEL)


def test_a_low_recursion_limit_fails_the_review_and_keeps_its_steps(new_desk, layout, model):
    desk = new_desk(layout, model=model, recursion_limit=4)

    review = desk.review()

    assert (review["status"], review["error"]["code"], review["result"]) == (
        "failed",
        "recursion_limit",
        None,
    )
    assert len(desk.steps(review, "case_intake")) == 1
    assert review["cost"]["model_calls"] == len(model.requests) > 0
    assert desk.get(f"/applicants/{review['applicant_id']}")["status"] == "intake"
    desk.cli("audit", "verify")
