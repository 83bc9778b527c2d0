"""What a collector receives from a real API and a real worker."""

import secrets
import signal
import threading

import pytest

from tests.support import coach_script
from tests.support.collector import Collector
from tests.support.desk import WAIT, fresh_id, sample
from tests.support.document_script import pointing, send, slip
from tests.support.model_server import Answer
from tests.support.processes import wait_until
from tests.support.review_script import ADVICE, INTAKE, except_for, finding, reading, sensible

CALLERS_SPAN = "00f067aa0ba902b7"
CHAT = "chat gpt-4.1-mini"


@pytest.fixture(scope="module")
def collector():
    server = Collector()
    yield server
    server.close()


@pytest.fixture(scope="module")
def desk(new_shared_desk, shared_model, collector):
    desk = new_shared_desk("split", model=shared_model, start=False, supervisor="model", lease_s=3600)
    desk.variables = {
        "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
        "OTEL_EXPORTER_OTLP_HEADERS": "authorization=Bearer%20for-the-collector",
        "OTEL_RESOURCE_ATTRIBUTES": "deployment.environment.name=test",
        "OTEL_BSP_SCHEDULE_DELAY": 20,
        "OTEL_TRACES_SAMPLER": "",
        # Each of these asks some library to export content.
        "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT": "true",
        "FASTAPI_OTEL_AUTO_CONFIGURE": "true",
        "LANGSMITH_TRACING": "true",
        "LANGSMITH_OTEL_ENABLED": "true",
        "LANGSMITH_ENDPOINT": collector.url,
    }
    return desk.start()


def new_trace(flags="01"):
    trace_id = secrets.token_hex(16)
    return trace_id, {"traceparent": f"00-{trace_id}-{CALLERS_SPAN}-{flags}"}


def post_review(desk, headers, **fields):
    body = {"applicant_id": fresh_id(), "applicant": sample(), "panel": False} | fields
    return desk.api.post("/reviews", json=body, headers=headers).raise_for_status().json()


def named(spans, name):
    return [span for span in spans if span.name == name]


def ancestry(span, spans):
    """The names from the outermost span down to this one, after the id of whatever is above them all."""
    parent = next((each for each in spans if each.id == span.parent_id), None)
    return [*(ancestry(parent, spans) if parent else [span.parent_id]), span.name]


def ledger(desk, job):
    columns = "number, agent, outcome, input_tokens, output_tokens, cached_tokens"
    rows = desk.sql(f"SELECT {columns} FROM model_calls WHERE job_id = :id ORDER BY number", id=job["id"])
    return [tuple(row) for row in rows]


def calls_in(spans):
    names = ["loandesk.call.number", "gen_ai.agent.name", "loandesk.call.outcome"]
    names += [f"gen_ai.usage.{each}_tokens" for each in ("input", "output", "cache_read.input")]
    return sorted(tuple(span[name] for name in names) for span in named(spans, CHAT))


def test_one_trace_runs_from_the_caller_to_each_call_in_the_ledger(desk, model, collector):
    trace_id, headers = new_trace()

    review = post_review(desk, headers | WAIT | {"X-Request-ID": "los-4711"}, panel=True)

    spans = collector.trace(trace_id, "POST /reviews", "job review")
    assert calls_in(spans) == ledger(desk, review)
    assert {"supervisor", "case_intake", "fraud"} <= {
        call["gen_ai.agent.name"] for call in named(spans, CHAT)
    }
    for call in named(spans, CHAT):
        agent = f"invoke_agent {call['gen_ai.agent.name']}"
        assert ancestry(call, spans) == [CALLERS_SPAN, "POST /reviews", "job review", agent, CHAT]
    [request], [job], [agent] = (
        named(spans, n) for n in ("POST /reviews", "job review", "invoke_agent fraud")
    )
    assert [span.kind for span in (request, job, agent, call)] == ["server", "consumer", "internal", "client"]
    assert request["http.response.status_code"] == 202
    assert request["http.response.header.x-request-id"] == ["los-4711"]
    said = [job[f"loandesk.job.{name}"] for name in ("id", "claim", "status", "mode")]
    assert said == [review["id"], 1, "completed", "model"]
    assert job["loandesk.job.queue_wait_s"] > 0
    assert (agent["gen_ai.operation.name"], call["gen_ai.operation.name"]) == ("invoke_agent", "chat")
    assert (call["gen_ai.provider.name"], call["gen_ai.request.model"]) == ("openai", "gpt-4.1-mini")
    assert f"http://{call['server.address']}:{call['server.port']}/v1" == model.url
    assert call["gen_ai.response.finish_reasons"] == ["stop"]
    assert not any(span.failed for span in spans)
    assert (job.resource["service.name"], job.resource["deployment.environment.name"]) == ("loandesk", "test")
    assert collector.requests[-1][1]["authorization"] == "Bearer for-the-collector"
    lines = desk.logged("job_accepted") + desk.logged("job_ended")
    assert [line["trace_id"] for line in lines if line["job_id"] == review["id"]] == [trace_id] * 2
    assert not any(trace_id in str(asked.headers) for asked in model.requests)


def test_no_applicant_value_is_exported_even_when_the_model_fails_and_quotes_it(desk, model, collector):
    id_, (trace_id, headers) = fresh_id("QUILL"), new_trace()
    record = sample(name="Quillon Varnadore", employer="Tessel Welding", annual_income=88_121_357)
    record |= {"notes": "A glassblower, in arrears.", "requested_amount": 73_519_246}
    headers |= WAIT | {"baggage": "who=Varnadore", "tracestate": "who=Varnadore"}
    failures = {
        INTAKE: lambda asked: Answer(asked.said, finish_reason="glassblower"),
        ADVICE: lambda asked: Answer(asked.said, status=403),
    }
    model.script = lambda asked: failures.get(asked.shape, sensible)(asked)

    review = post_review(desk, headers, applicant_id=id_, applicant=record, reference="REF-ZEBRA")
    desk.api.get(f"/applicants/{id_}", params={"q": "Varnadore"}, headers=headers)
    desk.api.get(f"/nowhere/{id_}", headers=headers)
    desk.api.put(f"/applicants/{id_}", json={"Varnadore": 1}, headers=headers)

    route = "/applicants/{applicant_id}"
    spans = collector.trace(trace_id, "job review", "POST /reviews", f"GET {route}", "GET", f"PUT {route}")
    assert calls_in(spans) == ledger(desk, review)
    assert [(span.name, span["error.type"]) for span in spans if span.failed] == [(CHAT, "not_permitted")]
    attempts = named(spans, "invoke_agent case_intake")
    assert [each["loandesk.agent.failed_check"] for each in attempts] == [True, True, None]
    assert attempts[-1]["loandesk.agent.fallback"] == "failed_check"
    assert "glassblower" in "".join(asked.said for asked in model.requests)
    exported = b"".join(body for _, _, body in collector.requests)
    private = (
        id_,
        "Quillon",
        "Varnadore",
        "Tessel",
        "glassblower",
        "ZEBRA",
        "88121357",
        "88,121",
        "73519246",
    )
    assert [value for value in (*private, "73,519", desk.key()) if value.encode() in exported] == []
    assert not {88_121_357, 73_519_246} & {
        v for s in spans for v in s.attributes.values() if type(v) is not list
    }
    assert {(path, span.library) for path, _, _ in collector.requests for span in collector.spans} == {
        ("/v1/traces", "loandesk")
    }
    stored = desk.sql("SELECT trace_context FROM jobs WHERE id = :id", id=review["id"])
    assert stored == [(f"00-{trace_id}-{named(spans, 'POST /reviews')[0].id}-01",)]


def test_conversations_and_documents_are_traced_as_reviews_are(desk, model, collector):
    review, (trace_id, headers) = desk.review(), new_trace()
    model.script = pointing(otherwise=coach_script.coaching())

    coach_script.ask(desk.api, **headers)
    desk.api.post(f"/reviews/{review['id']}/questions", json={"text": "Why?"}, headers=headers | WAIT)
    send(desk.api, review["applicant_id"], slip(), headers=headers | WAIT)

    spans = collector.trace(trace_id, "job coach", "job question", "job document")
    assert {
        ("job coach", "invoke_agent compliance_officer", CHAT),
        ("job question", "invoke_agent question_reader", CHAT),
        ("job document", "invoke_agent document_reader", CHAT),
    } <= {tuple(ancestry(call, spans)[-3:]) for call in named(spans, CHAT)}
    assert {"invoke_agent responder", "invoke_agent page_reader"} <= {span.name for span in spans}
    exported = b"".join(body for _, _, body in collector.requests)
    assert [value for value in (b"Mira", b"slip.pdf", b"81,500", b"stocks") if value in exported] == []


def test_each_review_of_an_import_has_its_own_trace_with_a_link_and_the_log_has_one_line(
    desk, model, collector
):
    (trace_id, headers), (alone_id, alone) = new_trace(), new_trace()
    rows = "".join(f"{fresh_id()},Home Loan,780,1200000,4500000\n" for _ in range(2))
    file = f"applicant_id,loan_type,credit_score,annual_income,requested_amount\n{rows}"
    headers |= {"X-Request-ID": "nightly-7"}

    desk.api.post(
        "/applicants/imports?review=true", files={"file": ("a.csv", file)}, headers=headers
    ).raise_for_status()
    post_review(desk, alone, priority="batch")

    [request] = collector.trace(trace_id, "POST /applicants/imports")
    [line] = [line for line in desk.logged("batch_accepted") if line["request_id"] == "nightly-7"]
    assert line["jobs"] == 2
    assert "nightly-7" not in str(desk.logged("job_accepted"))
    for job_id in (line["first_job_id"], line["last_job_id"]):
        [job] = named(collector.trace(job_id, "job review"), "job review")
        assert (job.parent_id, job.links) == ("", [(trace_id, request.id)])
    spans = collector.trace(alone_id, "job review", "POST /reviews")
    assert ancestry(named(spans, "job review")[0], spans) == [CALLERS_SPAN, "POST /reviews", "job review"]


def test_probes_and_unsampled_requests_make_no_span_and_a_bad_traceparent_is_ignored(desk, model, collector):
    (probed_id, probed), (unsampled_id, unsampled), (last_id, last) = (
        new_trace(),
        new_trace("00"),
        new_trace(),
    )
    for path in ("/healthz", "/readyz", "/metrics", "/console/static/none.css"):
        desk.api.get(path, headers=probed)
    post_review(desk, unsampled | WAIT)
    good = probed["traceparent"]
    bad = [
        good + "-1",
        "ff" + good[2:],
        good.replace(CALLERS_SPAN, "0" * 16),
        good.upper(),
        "x" * 5000,
        b"\xff",
    ]
    for traceparent in bad:
        assert desk.client().get("/costs", headers={"traceparent": traceparent}).status_code == 401

    post_review(desk, last | WAIT)

    collector.trace(last_id, "POST /reviews", "job review")
    assert not {probed_id, unsampled_id} & {span.trace_id for span in collector.spans}
    refused = named(collector.spans, "GET /costs")
    assert [(span.parent_id, span.failed) for span in refused] == [("", False)] * len(bad)


def test_a_stopped_worker_sends_its_spans_and_the_next_continues_the_trace_with_none_for_a_replay(
    desk, model, collector
):
    (trace_id, headers), release = new_trace(), threading.Event()
    # The agent asks again within its step, so the next worker finds a stored reply but no step.
    misquoting = reading(findings=[finding("arrears", "words that are not in the notes")])
    model.script = except_for(INTAKE, lambda asked: release.wait(60) and misquoting(asked))
    desk.workers[-1].kill()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(desk.variables, "OTEL_BSP_SCHEDULE_DELAY", 3_600_000)
        first = desk.start_worker()
    review = post_review(desk, headers)
    wait_until(lambda: any(asked.shape == INTAKE for asked in model.requests), "the call")

    first.signal(signal.SIGTERM)
    wait_until(lambda: "stopping" in desk.logs(), "the signal to be heard")
    model.script = sensible
    release.set()
    assert first.wait() == 0
    desk.start_worker()

    spans = collector.trace(trace_id, "job review", "job review", "POST /reviews")
    runs = named(spans, "job review")
    assert [(run["loandesk.job.claim"], run["loandesk.job.status"]) for run in runs] == [
        (1, "queued"),
        (2, "completed"),
    ]
    assert {run.parent_id for run in runs} == {named(spans, "POST /reviews")[0].id}
    assert [each["loandesk.agent.attempt"] for each in named(spans, "invoke_agent case_intake")] == [1, 1]
    assert calls_in(spans) == ledger(desk, review)
    assert not any(span.failed for span in spans)
