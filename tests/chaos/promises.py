"""What must hold after a chaos run. Gives its figures."""

import json
from collections import Counter
from decimal import Decimal

from prometheus_client.parser import text_string_to_metric_families

RIGHT_RESULTS = {"A101": ("approve", "low"), "A102": ("approve", "medium"), "A103": ("needs_review", "high")}


def check_promises(run):
    _each_202_ended_once_with_the_right_result(run)
    run.desk.cli("audit", "verify", timeout_s=900)
    ledger = run.desk.sql("SELECT job_id, step_key, outcome, reply, nano_usd FROM model_calls")
    _no_stored_reply_was_bought_again(run, ledger)
    _every_request_has_a_ledger_row(run, ledger)
    _the_metrics_equal_the_ledger(run, ledger)
    return {
        "reviews": len(run.accepted),
        "faults": dict(run.faults),
        "resumed_reviews": run.desk.sql("SELECT count(*) FROM jobs WHERE fence > 1")[0][0],
        "model_requests": len(run.model.requests),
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
    for review_id, (which, panel) in run.accepted.items():
        review = found[review_id]
        assert (review["status"], review["mode"]) == ("completed", "model"), review
        assert (review["result"]["recommendation"], review["result"]["risk_category"]) == RIGHT_RESULTS[which]
        assert (review["panel"] is not None) == panel
    keys = Counter(run.desk.sql("SELECT job_id, header::json->>'key' FROM steps"))
    assert set(keys.values()) == {1}
    assert {job_id for job_id, key in keys if key == "ended"} == found.keys()


def _no_stored_reply_was_bought_again(run, ledger):
    """One stored reply for each agent of each review. Any other row is a call that was never stored."""
    stored = Counter((row.job_id, row.step_key) for row in ledger if row.outcome == "ok")
    assert set(stored.values()) == {1}
    assert len(stored) == sum(6 if panel else 3 for _, panel in run.accepted.values())
    assert {row.outcome for row in ledger} <= {"ok", "lost"}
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
    assert len(requested - set(stored)) <= sum(row.outcome == "lost" for row in ledger)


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
