"""What must hold after a chaos run. Gives its figures."""

import json
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

from prometheus_client.parser import text_string_to_metric_families

from loandesk.llm.breaker import PAUSE_S
from tests.support.processes import wait_until
from tests.support.receiver import feed_after

RIGHT_RESULTS = {"A101": ("approve", "low"), "A102": ("approve", "medium"), "A103": ("needs_review", "high")}
_BREAKER_LAG = timedelta(seconds=3 * PAUSE_S)  # a worker finds out at its next probe


def check_promises(run):
    reviews = _each_202_ended_once_with_the_right_result(run)
    _only_live_reviews_fell_back_and_only_for_the_model(run, reviews)
    run.desk.cli("audit", "verify", timeout_s=900)
    ledger = run.desk.sql("SELECT job_id, step_key, outcome, reply, nano_usd FROM model_calls")
    _no_stored_reply_was_bought_again(run, reviews, ledger)
    _every_request_has_a_ledger_row(run, ledger)
    _the_metrics_equal_the_ledger(run, ledger)
    _each_event_is_in_the_feed_once_and_arrived(run)
    return {
        "reviews": len(run.accepted),
        "modes": dict(Counter(f"{review['priority']}, {review['mode']}" for review in reviews)),
        "postponements": run.desk.logs().count("job_postponed"),
        "faults": dict(run.faults),
        "resumed_reviews": run.desk.sql("SELECT count(*) FROM jobs WHERE fence > 1")[0][0],
        "model_requests": len(run.model.requests),
        "webhook_requests": dict(Counter(each.status for each in run.receiver.received)),
        "ledger_rows": dict(Counter(row.outcome for row in ledger)),
        "seconds_from_a_kill_until_its_reviews_ended": sorted(round(took, 1) for took in run.recoveries_s),
        "slowest_post_with_redis_frozen_s": round(max(run.posts_without_redis_s, default=0), 2),
    }


def _each_202_ended_once_with_the_right_result(run):
    found, cursor = {}, ""
    while cursor is not None:
        page = run.desk.get("/reviews", limit=200, cursor=cursor)
        found |= {review["id"]: review for review in page["items"]}
        cursor = page["next_cursor"]
    assert found.keys() == run.accepted.keys()
    for review_id, (which, panel, priority) in run.accepted.items():
        review = found[review_id]
        assert (review["status"], review["priority"]) == ("completed", priority), review
        assert (review["result"]["recommendation"], review["result"]["risk_category"]) == RIGHT_RESULTS[which]
        assert (review["panel"] is not None) == panel
    keys = Counter(run.desk.sql("SELECT job_id, header::json->>'key' FROM steps"))
    assert set(keys.values()) == {1}
    assert {job_id for job_id, key in keys if key == "ended"} == found.keys()
    return list(found.values())


def _only_live_reviews_fell_back_and_only_for_the_model(run, reviews):
    for review in reviews:
        if review["mode"] != "model":
            assert review["priority"] == "live", review
            began, ended = (datetime.fromisoformat(review[name]) for name in ("created_at", "finished_at"))
            assert any(began < until + _BREAKER_LAG and ended > since for since, until in run.model_faults), (
                review
            )


def _no_stored_reply_was_bought_again(run, reviews, ledger):
    """One stored reply for each agent of each review. Any other row is a call that was never stored."""
    stored = Counter((row.job_id, row.step_key) for row in ledger if row.outcome == "ok")
    assert set(stored.values()) == {1}
    replies = Counter(job_id for job_id, _ in stored)
    for review in reviews:
        assert (replies[review["id"]] == (5 if review["panel"] else 3)) == (review["mode"] == "model"), review
    assert {row.outcome for row in ledger} <= {"ok", "lost", "error", "rate_limited"}
    after_a_stored_one = """
        SELECT 1 FROM model_calls stored JOIN model_calls later USING (job_id, step_key)
        WHERE stored.outcome = 'ok' AND later.number > stored.number
    """
    assert run.desk.sql(after_a_stored_one) == []


def _every_request_has_a_ledger_row(run, ledger):
    """A row is written first, so a worker that dies just then leaves a row without a request."""
    stored = [json.loads(json.loads(row.reply)["text"])["serial"] for row in ledger if row.outcome == "ok"]
    requested = {asked.serial for asked in run.model.requests}
    assert len(set(stored)) == len(stored)
    assert set(stored) <= requested
    assert len(requested - set(stored)) <= sum(row.outcome != "ok" for row in ledger)
    answered = {asked.serial for asked in run.model.requests if not asked.failed_with}
    assert len(answered - set(stored)) <= sum(row.outcome == "lost" for row in ledger)


def _the_metrics_equal_the_ledger(run, ledger):
    totals = Counter()
    for family in text_string_to_metric_families(run.desk.api.get("/metrics").text):
        for sample in family.samples:
            totals[sample.name] += Decimal(str(sample.value))
    assert totals["loandesk_model_calls_total"] == len(ledger)
    assert totals["loandesk_model_cost_usd_total"] * 10**9 == sum(row.nano_usd or 0 for row in ledger)
    [(tokens,)] = run.desk.sql("SELECT sum(input_tokens + output_tokens) FROM model_calls")
    assert totals["loandesk_model_tokens_total"] == tokens
    assert (totals["loandesk_reviews_total"], totals["loandesk_queue_depth"]) == (len(run.accepted), 0)


def _each_event_is_in_the_feed_once_and_arrived(run):
    run.stop_following()
    feed, _ = feed_after(run.desk)
    assert Counter((each["type"], each["data"]["review_id"]) for each in feed) == Counter(
        ("review.completed", review_id) for review_id in run.accepted
    )
    assert run.followed
    assert run.followed == feed[: len(run.followed)]

    def none_is_left():
        webhook = run.desk.get(f"/webhooks/{run.webhook['id']}")
        return webhook["pending_deliveries"] == webhook["failed_deliveries"] == 0

    wait_until(none_is_left, "every delivery", 600, every_s=0.2)
    taken = {each.event["id"]: each.event for each in run.receiver.received if each.status == 204}
    assert taken == {each["id"]: each for each in feed}
