"""However a model fails, the review completes with the result that rules give."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from loandesk.domain.review.notes_effect import NOT_READ
from loandesk.llm.breaker import PAUSE_S
from tests.support.desk import WAIT, fresh_id, sample
from tests.support.model_server import Answer, ScriptedModel
from tests.support.processes import LOANDESK, Process, free_port, wait_until
from tests.support.review_script import POLICY, except_for, sensible


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def by_rules(desk):
    return desk.review()["result"]


@pytest.fixture(scope="module")
def with_notes_read(by_rules):
    warnings = [each for each in by_rules["warnings"] if each != NOT_READ]
    return by_rules | {"notes_read": True, "warnings": warnings}


def outcomes(desk, review):
    return [call["outcome"] for step in desk.steps(review) for call in step["model_calls"]]


@pytest.mark.parametrize(
    ("answer", "seen"),
    [
        ("Bananas.", ["ok", "ok"]),
        ({"justification": ""}, ["ok", "ok"]),
        ("[" * 50_000, ["ok", "ok"]),
        ({"justification": "The loan should be declined."}, ["ok", "ok"]),
        ({"justification": "State the result, then the figures that decided it."}, ["ok", "ok"]),
        (Answer(refusal="I can't help with that."), ["refused", "refused"]),
        (Answer(finish_reason="content_filter"), ["refused", "refused"]),
        (Answer('{"justification": "It', finish_reason="length"), ["truncated", "truncated"]),
        (Answer("Incorrect API key", status=401), ["rejected"]),
        (Answer("insufficient_quota", status=429), ["rejected"]),
        (Answer("Slow down", status=429, headers={"Retry-After": 3600}), ["rate_limited"]),
        (Answer("Overloaded", status=503), ["error"] * 3),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) else "",
)
def test_a_bad_answer_degrades_the_review_and_every_request_is_on_record(
    model_desk, model, with_notes_read, answer, seen
):
    model.script = except_for(POLICY, answer)

    review = model_desk.review()

    assert (review["status"], review["mode"], review["result"]) == ("completed", "degraded", with_notes_read)
    assert outcomes(model_desk, review) == ["ok", *seen, "ok"]
    assert review["cost"]["model_calls"] == len(model.requests)


def test_a_truncated_reply_is_still_paid_for(model_desk, model):
    model.script = except_for(POLICY, Answer("{", finish_reason="length"))

    assert model_desk.review()["cost"]["usd"] == "0.002"


def test_a_retry_waits_as_long_as_the_server_asks(model_desk, model):
    answers = iter([Answer("Slow down", status=429, headers={"Retry-After": 1})])
    model.script = lambda asked: next(answers, None) or sensible(asked)

    review = model_desk.review()

    assert (review["mode"], review["cost"]["model_calls"]) == ("model", 4)
    assert model.requests[1].at - model.requests[0].at >= 1


def test_a_burst_of_429s_is_not_taken_for_an_outage(model_desk, model):
    answers = iter([Answer("Slow down", status=429, headers={"Retry-After": 1})] * 8)
    model.script = lambda asked: next(answers, None) or sensible(asked)
    waiting = [model_desk.submit(panel=True) for _ in range(2)]
    wait_until(lambda: len(model.requests) >= 8, "the burst")

    reviews = [model_desk.review(), *map(model_desk.ended, waiting)]

    assert [review["mode"] for review in reviews] == ["model"] * 3


def test_cancelling_does_not_wait_for_a_retry(model_desk, model):
    model.script = lambda asked: Answer("Slow down", status=429, headers={"Retry-After": 60})
    review = model_desk.submit()
    wait_until(lambda: model.requests, "the first call")

    model_desk.api.post(f"/reviews/{review['id']}/cancel")

    ended = model_desk.api.get(f"/reviews/{review['id']}", headers={"Prefer": "wait=30"}).json()
    assert (ended["status"], len(model.requests)) == ("cancelled", 1)


def test_a_dripping_reply_is_cut_off_by_the_wall_clock(new_desk, model, with_notes_read):
    desk = new_desk(model=model, model_timeout_s=1.5)
    model.script = except_for(POLICY, Answer("drip " * 5000, between_tokens_s=0.1))

    review = desk.review()

    assert (review["mode"], review["result"]) == ("degraded", with_notes_read)
    assert [call["outcome"] for call in desk.steps(review, "risk_policy_checker")[0]["model_calls"]] == [
        "timeout"
    ]


def test_an_outage_opens_the_breaker_and_the_model_is_used_again_when_it_is_back(new_desk, by_rules):
    port = free_port()
    desk = new_desk(model="gpt-4.1-mini", model_url=f"http://127.0.0.1:{port}/v1")
    first = desk.review(panel=True)

    during = [desk.review() for _ in range(10)]

    assert first["mode"] == "degraded"
    assert all((review["mode"], review["result"]) == ("degraded", by_rules) for review in during)
    assert min(review["cost"]["model_calls"] for review in during) == 0
    back = ScriptedModel(port=port)
    try:
        time.sleep(PAUSE_S)
        back.script = lambda asked: time.sleep(0.2) or sensible(asked)
        assert desk.review(panel=True)["mode"] == "model"
    finally:
        back.close()


@pytest.mark.parametrize("parameter", ["temperature", "max_tokens", "response_format"])
def test_a_parameter_that_the_server_refuses_is_dropped(new_desk, model, parameter):
    def script(asked):
        if parameter in asked.body:
            return Answer(f"Unsupported parameter: '{parameter}'", status=400)
        return sensible(asked) if asked.shape else "No schema was given."

    model.script = script

    desk = new_desk(model=model)

    assert outcomes(desk, desk.review())[:3] == ["unsupported", "ok", "ok"]
    assert ("max_completion_tokens" in model.requests[-1].body) == (parameter == "max_tokens")


def test_a_review_stops_calling_at_its_cap(new_desk, model, with_notes_read):
    review = new_desk(model=model, max_calls_per_review=2).review()

    assert (review["mode"], review["result"], len(model.requests)) == ("degraded", with_notes_read, 2)


def test_the_daily_budget_holds_across_workers_and_restarts(new_desk, model):
    desk = new_desk("split", model=model, daily_budget_usd="0.005")
    desk.start_worker()
    desk.key()

    with ThreadPoolExecutor(8) as pool:
        reviews = list(pool.map(lambda _: desk.review(), range(8)))
    for worker in desk.workers:
        worker.kill()
    desk.start_worker()

    assert sum(Decimal(review["cost"]["usd"]) for review in reviews) == Decimal("0.005")
    assert (desk.review()["mode"], len(model.requests)) == ("degraded", 10)


def test_a_budget_is_refused_for_a_model_without_a_price(new_desk, model):
    desk = new_desk(model="own-model", model_url=model.url, daily_budget_usd=5, start=False)

    refused = desk.cli("serve", "--port", desk.port, check=False)

    assert refused.returncode == 2
    assert "LOANDESK_MODEL_RATES" in refused.stderr
    desk.start_server(model_rates="2,10")
    assert desk.review()["cost"]["usd"] == "0.009"


def test_variables_meant_for_other_tools_send_nothing_elsewhere(new_desk, model):
    elsewhere = ScriptedModel()
    desk = new_desk(model=model, start=False)
    others = {"LANGCHAIN_TRACING_V2": "true", "LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "x"}
    others |= dict.fromkeys(("LANGSMITH_ENDPOINT", "LANGSMITH_GATEWAY", "OPENAI_BASE_URL"), elsewhere.url)
    env = desk.environment() | others | {"OPENAI_API_KEY": "sk-for-openai-only"}
    # Not forked: libraries read these as they are imported.
    server = Process.run([LOANDESK, "demo"], desk.folder / "demo.log", env=env)
    try:
        assert server.wait(120) == 0
    finally:
        server.kill()
        elsewhere.close()

    assert (len(model.requests), elsewhere.connections) == (20, 0)
    assert not any("sk-for-openai-only" in str(asked.headers) for asked in model.requests)


def test_cancelling_stops_a_running_review_at_its_next_step(new_desk, model):
    desk, release = new_desk(model=model), threading.Event()
    model.script = lambda asked: release.wait(60) and sensible(asked)
    review = desk.submit(sample(), fresh_id())
    wait_until(lambda: model.requests, "the first call")

    assert desk.api.post(f"/reviews/{review['id']}/cancel").status_code == 200
    release.set()

    ended = desk.api.get(f"/reviews/{review['id']}", headers=WAIT).json()
    assert (ended["status"], ended["cost"]["usd"], len(model.requests)) == ("cancelled", "0.0005", 1)
    assert desk.get(f"/applicants/{review['applicant_id']}")["status"] == "intake"
    desk.cli("audit", "verify")
