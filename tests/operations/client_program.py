"""What a lender might write with a generated client. It runs in the generator's environment, not in ours.

Its arguments are the service's address, a key, and a pay slip's file.
"""

import importlib
import io
import json
import pkgutil
import sys
import time
from datetime import datetime
from pathlib import Path

import loandesk_client
from loandesk_client import AuthenticatedClient, models
from loandesk_client.types import File

MODULES = {
    found.name: importlib.import_module(found.name)
    for found in pkgutil.walk_packages(loandesk_client.__path__, "loandesk_client.")
}
OPERATIONS = {name.split(".")[3]: module for name, module in MODULES.items() if name.count(".") == 3}
URL, KEY, SLIP = sys.argv[1:]
CLIENT = AuthenticatedClient(URL, KEY, raise_on_unexpected_status=True)
WAIT = "wait=60"


def call(operation, *ids, **options):
    """Gives the parsed answer, which must hold all that was sent."""
    answer = OPERATIONS[operation].sync_detailed(*ids, client=CLIENT, **options)
    if "json" in answer.headers["content-type"]:
        sent, kept = json.loads(answer.content), answer.parsed.to_dict()
        assert comparable(kept) == comparable(sent), (operation, kept, sent)
    return answer.parsed


def comparable(value):
    """The client spells times in its own way."""
    if isinstance(value, dict):
        return {name: comparable(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(comparable, value))
    try:
        return datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return value


def store_an_applicant_with_a_document():
    record = models.ApplicantBody(
        loan_type="home",
        requested_amount=3_500_000,
        credit_score=690,
        debt_to_income_ratio="38%",
        annual_income=2_400_000,
        notes="With the same employer for 2 years. Missed two payments last spring.",
    )
    assert call("put_applicant", "L-1", body=record).status == "intake"
    slip = Path(SLIP).read_bytes()
    upload = models.AddDocumentBody(File(io.BytesIO(slip), "slip.pdf"))
    document = call("add_document", "L-1", body=upload, prefer=WAIT)
    assert call("download_document", "L-1", document.id).payload.read() == slip


def review_and_decide():
    review = call("start_review", body=models.NewReview("L-1"), idempotency_key="first")
    while not review.finished_at:
        time.sleep(0.05)
        review = call("get_review", review.id)

    result = review.result
    assert isinstance(result, models.Result), review
    assert result.recommendation is models.ResultRecommendation.NEEDS_REVIEW
    assert result.findings[0].quote.startswith("Missed two payments")
    assert "annual_income" in [each.fact for each in result.verifications]
    assert (result.path_to_approval[0].changes[0].from_, result.tier) == (690, "standard")
    assert "lending_decision" in [step.agent for step in call("list_review_steps", review.id).items]
    assert call("get_review_cost", review.id).model_calls == review.cost.model_calls > 0
    assert "event: step" in call("stream_review_events", review.id)

    denial = models.NewDecision(models.NewDecisionOutcome.DENIED, ["unable_to_verify_income"])
    decision = call("decide", review.id, body=denial)
    assert isinstance(decision.decided_at, datetime), decision
    assert call("get_review", review.id).decision.id == decision.id


def leave_out_an_optional_body():
    assert call("reopen_applicant", "L-1").status == "intake"


def read_a_refusal():
    problem = call("put_applicant", "L-2", body=models.ApplicantBody(loan_type="home", requested_amount=-1))
    assert (problem.status, problem.code) == (422, "invalid_request")
    assert [error.pointer for error in problem.errors] == ["/requested_amount"]


def import_a_file():
    rows = b"applicant_id,requested_amount\nL-3,1000\nL-4,none\n"
    form = models.ImportApplicantsFilesBody(File(io.BytesIO(rows), "book.csv"), set_=["loan_type=personal"])
    assert call("import_applicants", body=form).created == 1
    assert call("import_applicants", body=File(io.BytesIO(rows)), set_=["loan_type=home"]).updated == 1


def publish_a_policy():
    text = call("get_active_policy").text + "# Checked again.\n"
    assert call("publish_policy", body=models.NewPolicy(text)).version == 2


def read_the_lists():
    for operation in ("list_applicants", "list_reviews", "list_all_decisions", "list_policies"):
        assert call(operation).items, operation
    for operation in ("list_history", "list_documents"):
        assert call(operation, "L-1").items, operation


store_an_applicant_with_a_document()
review_and_decide()
leave_out_an_optional_body()
read_a_refusal()
import_a_file()
publish_a_policy()
read_the_lists()
