"""/metrics tells what the ledger holds, whichever process is asked."""

import subprocess
import threading
from collections import Counter

import pytest

from tests.support.desk import fresh_id, sample
from tests.support.model_server import Answer
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.prometheus import prometheus_program, samples_in, total
from tests.support.review_script import ADVICE, POLICY, except_for, sensible


def scrape(desk, port=None):
    return (
        desk.as_role("monitor").get(f"http://127.0.0.1:{port or desk.port}/metrics").raise_for_status().text
    )


def shared_samples(text):
    return [sample for sample in samples_in(text) if not sample.name.startswith("loandesk_http_")]


@pytest.fixture(scope="module")
def worked(model_desk, shared_model):
    """Four reviews: two sound, one with a rejected call, and one with an answer sent back."""
    shared_model.reset()
    model_desk.review(sample("A101"), panel=True)
    model_desk.review(sample("A103"))
    shared_model.script = except_for(ADVICE, Answer("bad key", status=401))
    model_desk.review(sample("A103"))
    answers = iter([{"justification": ""}])
    shared_model.script = except_for(POLICY, lambda asked: next(answers, None) or sensible(asked))
    model_desk.review(sample("A103"))
    return model_desk


def test_calls_tokens_and_cost_equal_the_ledger(worked, shared_model):
    samples = samples_in(scrape(worked))

    ledger = worked.sql("SELECT * FROM model_calls")
    calls = {
        (s.labels["agent"], s.labels["model"], s.labels["outcome"]): s.value
        for s in samples
        if s.name == "loandesk_model_calls_total"
    }
    assert calls == Counter((row.agent, row.model, row.outcome) for row in ledger)
    assert calls["lending_decision", "gpt-4.1-mini", "rejected"] == 1
    assert len(ledger) == len(shared_model.requests) == total(samples, "model_latency_seconds_count")
    for agent in {row.agent for row in ledger}:
        priced = [row for row in ledger if row.agent == agent and row.nano_usd is not None]
        who = {"agent": agent, "model": "gpt-4.1-mini"}
        assert total(samples, "model_tokens_total", type="input", **who) == 1000 * len(priced)
        assert total(samples, "model_tokens_total", type="output", **who) == 100 * len(priced)
        assert total(samples, "model_cached_tokens_total", **who) == 200 * len(priced)
        assert total(samples, "model_cost_usd_total", **who) == sum(row.nano_usd for row in priced) / 1e9
    assert total(samples, "model_unpriced_calls_total") == 1


def test_reviews_are_counted_by_how_they_ended(worked):
    samples = samples_in(scrape(worked))

    calls = [count for (count,) in worked.sql("SELECT count(*) FROM model_calls GROUP BY job_id")]
    assert total(samples, "reviews_total", status="completed") == 4
    assert total(samples, "reviews_total", status="failed") == 0
    assert (
        total(samples, "reviews_degraded_total") == total(samples, "review_modes_total", mode="degraded") == 1
    )
    assert total(samples, "recommendations_total", recommendation="approve") == 1
    assert total(samples, "recommendations_total", recommendation="needs_review") == 3
    assert total(samples, "supervisor_corrections_total", kind="sent_back") == 1
    assert total(samples, "calls_per_review_sum") == sum(calls)
    assert total(samples, "calls_per_review_bucket", le="3.0") == sum(count <= 3 for count in calls)
    assert total(samples, "review_latency_seconds_count") == total(samples, "awaiting_decision") == 4


def test_a_second_process_and_a_restarted_one_report_the_same(worked):
    first = shared_samples(scrape(worked))
    port = free_port()
    second = worked.spawn("serve", "--port", port)
    wait_until(lambda: is_listening(port), "the second API")

    assert shared_samples(scrape(worked, port)) == first
    second.kill()
    worked.server.kill()
    worked.start_server()
    assert shared_samples(scrape(worked)) == first


def test_requests_are_labelled_by_route_and_never_by_id(worked):
    [review] = worked.get("/reviews", limit=1)["items"]
    unknown = fresh_id()
    for path in (f"/reviews/{review['id']}/steps", f"/applicants/{unknown}", f"/{unknown}?who={unknown}"):
        worked.api.get(path)
    worked.api.request("PROPFIND", f"/applicants/{review['applicant_id']}")

    text = scrape(worked)

    requests = [s.labels for s in samples_in(text) if s.name == "loandesk_http_requests_total"]
    assert {"method": "GET", "route": "/reviews/{review_id}/steps", "status": "200"} in requests
    assert {"method": "GET", "route": "/applicants/{applicant_id}", "status": "404"} in requests
    assert {"method": "GET", "route": "other", "status": "404"} in requests
    assert [
        word for word in (review["id"], review["applicant_id"], unknown, "PROPFIND") if word in text
    ] == []


def test_the_text_passes_prometheus_s_own_lint(worked):
    command = [prometheus_program("promtool"), "check", "metrics"]

    checked = subprocess.run(command, input=scrape(worked), capture_output=True, text=True)

    assert checked.returncode == 0, checked.stderr


def test_a_monitor_s_key_opens_the_metrics_and_nothing_else(worked):
    assert worked.client().get("/metrics").status_code == 401
    assert worked.as_role("client").get("/metrics").status_code == 403
    assert worked.as_role("monitor").get("/reviews").status_code == 403


def test_the_queue_s_gauges_follow_its_jobs(new_desk, model):
    release = threading.Event()
    model.script = lambda asked: release.wait(120) and sensible(asked)
    desk = new_desk("split", model=model, start=False)
    desk.cli("db", "upgrade")
    desk.start_server()

    def gauges():
        samples = samples_in(scrape(desk))
        waited = total(samples, "oldest_queued_job_age_seconds") > 0
        return total(samples, "queue_depth"), total(samples, "jobs_running"), waited

    reviews = [desk.submit() for _ in range(3)]
    assert gauges() == (3, 0, True)
    desk.start_worker(concurrency=1)
    wait_until(lambda: model.requests, "the first call")
    assert gauges() == (2, 1, True)
    release.set()
    for review in reviews:
        desk.ended(review)
    assert gauges() == (0, 0, False)
