"""X-Request-ID, on a service whose traces are off."""

from contextlib import closing

import pytest

from loandesk.web.request_reports import REFUSALS_A_MINUTE
from tests.support.collector import Collector
from tests.support.desk import fresh_id, sample


@pytest.fixture(scope="module")
def desk(new_shared_desk):
    """Its platform has set variables for a protocol that isn't installed."""
    with closing(Collector()) as collector:
        desk = new_shared_desk(start=False)
        desk.variables = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}
        yield desk.start()


def lines_of(desk, event, answer):
    return [line for line in desk.logged(event) if line["request_id"] == answer.headers["x-request-id"]]


def test_variables_for_grpc_get_a_warning_and_leave_a_working_service_that_stores_no_context(desk):
    body, traceparent = {"applicant_id": fresh_id(), "applicant": sample()}, f"00-{'1' * 32}-{'2' * 16}-01"

    answer = desk.api.post("/reviews", json=body, headers={"traceparent": traceparent})

    assert desk.ended(answer.json())["status"] == "completed"
    [warning] = desk.logged("traces_not_sent")
    assert "http/protobuf" in warning["detail"]
    assert desk.sql("SELECT DISTINCT trace_context FROM jobs") == [(None,)]
    assert "trace_id" not in desk.logs()


def test_every_kind_of_answer_echoes_the_id(desk):
    review, named = desk.review(), {"X-Request-ID": "Root=1-67891233:a/b+c@d_e.f"}
    paths = ["/healthz", "/docs", "/console/sign-in", "/console", "/console/static/none.css", "/reviews/"]
    paths += ["/nowhere", "/reviews?x=%00", f"/reviews/{review['id']}/events"]

    answers = [desk.api.get(path, headers=named) for path in paths]
    answers.append(desk.api.post("/reviews", content=b" " * 1_100_000, headers=named))
    answers.append(desk.client().get("/reviews", headers=named))

    assert [answer.status_code for answer in answers] == [
        200,
        200,
        200,
        303,
        404,
        307,
        404,
        400,
        200,
        413,
        401,
    ]
    assert {answer.headers["x-request-id"] for answer in answers} == {named["X-Request-ID"]}


def test_an_absent_or_unsafe_id_is_replaced_and_the_request_is_served(desk):
    unsafe = ["", "x" * 129, "two words", '"quoted"', "<b>", b"caf\xe9"]

    answers = [desk.api.get("/reviews", headers={"X-Request-ID": each}) for each in unsafe]
    answers.append(desk.api.get("/reviews"))

    assert {(answer.status_code, len(answer.headers["x-request-id"])) for answer in answers} == {(200, 32)}
    assert len({answer.headers["x-request-id"] for answer in answers}) == len(answers)


def test_an_id_leads_to_the_job_that_its_request_started_and_to_no_other(desk):
    body, once = {"applicant_id": fresh_id(), "applicant": sample()}, {"Idempotency-Key": fresh_id()}

    first, again = (desk.api.post("/reviews", json=body, headers=once) for _ in range(2))

    [line] = lines_of(desk, "job_accepted", first)
    assert (line["kind"], line["job_id"]) == ("review", first.json()["id"])
    assert lines_of(desk, "job_accepted", again) == []


def test_an_id_leads_to_a_refusal_or_a_failure_without_the_path(desk):
    id_ = fresh_id()
    refused, review = desk.api.get(f"/applicants/{id_}"), desk.review(applicant_id=id_)
    desk.sql("UPDATE jobs SET outcome = 'damaged' WHERE id = :id", id=review["id"])
    failed = desk.api.get(f"/reviews/{review['id']}")

    [refusal], [failure] = (
        lines_of(desk, "request_refused", refused),
        lines_of(desk, "request_failed", failed),
    )
    assert (refusal["status"], refusal["route"]) == (404, "/applicants/{applicant_id}")
    assert refusal["code"] == refused.json()["code"]
    assert (failed.status_code, failure["status"], failure["route"]) == (500, 500, "/reviews/{review_id}")
    assert id_ not in desk.logs()


def test_probes_and_a_flood_of_refusals_neither_fill_the_log_nor_hide_other_refusals(desk):
    scrape = desk.client().get("/metrics")
    for _ in range(REFUSALS_A_MINUTE + 20):
        desk.api.delete("/costs")
    other = desk.api.post("/reviews", json={})

    assert (scrape.status_code, lines_of(desk, "request_refused", scrape)) == (401, [])
    assert [line["status"] for line in desk.logged("request_refused")].count(405) == REFUSALS_A_MINUTE
    assert [line["status"] for line in desk.logged("refusals_not_logged")] == [405]
    assert len(lines_of(desk, "request_refused", other)) == 1
