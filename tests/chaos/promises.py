"""What must hold after a chaos run. Gives its figures."""

import json
from collections import Counter, defaultdict
from decimal import Decimal

from prometheus_client.parser import text_string_to_metric_families

from tests.chaos.calling import listed
from tests.chaos.decision_promises import check_decisions
from tests.chaos.document_promises import check_documents
from tests.chaos.faults import postponements
from tests.support.processes import wait_until
from tests.support.receiver import feed_after

RIGHT_RESULTS = {"A101": ("approve", "low"), "A102": ("approve", "medium"), "A103": ("needs_review", "high")}


def check_promises(run):
    reviews, metrics = _each_202_has_the_right_result(run), _metrics(run)
    _only_live_reviews_fell_back_and_only_for_the_model(run, reviews)
    documents = check_documents(run, reviews)
    _each_job_ended_once(run, reviews + documents)
    check_decisions(run, reviews, metrics)
    ledger = run.desk.sql("SELECT job_id, step_key, outcome, reply, nano_usd FROM model_calls")
    _no_stored_reply_was_bought_again(run, reviews, documents, ledger)
    _every_request_has_a_ledger_row(run, ledger)
    _the_metrics_equal_the_ledger(run, ledger, metrics)
    feed = _each_event_is_in_the_feed_once(run)
    _each_event_arrived_signed(run, feed)
    run.desk.cli("audit", "verify", timeout_s=900)
    verifications = [each for review in reviews for each in review["result"]["verifications"]]
    resumed = dict(run.desk.sql("SELECT kind, count(*) FROM jobs WHERE fence > 1 GROUP BY kind"))
    return {
        "reviews": len(run.accepted),
        "modes": dict(Counter(f"{review['priority']}, {review['mode']}" for review in reviews)),
        "documents": len(documents),
        "documents_read_by": dict(Counter(each["read_by"] or "nobody" for each in documents)),
        "incomes": dict(Counter(each["outcome"] for each in verifications)),
        "decisions": dict(Counter(each["outcome"] for each in run.underwriter.decisions.values())),
        "events": dict(Counter(each["type"] for each in feed)),
        "retries": dict(Counter(run.retries)),
        "postponements": postponements(run),
        "faults": dict(run.faults),
        "resumed_reviews": resumed.get("review", 0),
        "resumed_readings": resumed.get("document", 0),
        "model_requests": len(run.model.requests),
        "webhook_requests": dict(Counter(each.status for each in run.receiver.received)),
        "ledger_rows": dict(Counter(row.outcome for row in ledger)),
        "seconds_from_a_kill_until_its_reviews_ended": sorted(round(took, 1) for took in run.recoveries_s),
        "slowest_post_with_redis_frozen_s": round(max(run.posts_without_redis_s, default=0), 2),
    }


def _metrics(run):
    """By name, and then by the value of the first label."""
    found = defaultdict(Counter)
    for family in text_string_to_metric_families(run.desk.api.get("/metrics").text):
        for sample in family.samples:
            found[sample.name][next(iter(sample.labels.values()), "")] += Decimal(str(sample.value))
    return found


def _each_202_has_the_right_result(run):
    found = {review["id"]: review for review in listed(run, "/reviews")}
    assert found.keys() == run.accepted.keys()
    for review_id, (which, panel, priority) in run.accepted.items():
        review = found[review_id]
        assert (review["status"], review["priority"]) == ("completed", priority), review
        recommendation, risk = RIGHT_RESULTS[which]
        assert review["result"]["risk_category"] == risk, review
        if review["applicant_id"] not in run.uploads:  # or it depends on the document
            assert review["result"]["recommendation"] == recommendation, review
        assert (review["panel"] is not None) == panel
    return list(found.values())


def _each_job_ended_once(run, jobs):
    steps = run.desk.sql("SELECT job_id, header FROM steps")
    keys = Counter((job_id, json.loads(header)["key"]) for job_id, header in steps)
    assert set(keys.values()) == {1}
    assert {job_id for job_id, key in keys if key == "ended"} == {job["id"] for job in jobs}


def _only_live_reviews_fell_back_and_only_for_the_model(run, reviews):
    for review in reviews:
        if review["mode"] != "model":
            assert review["priority"] == "live", review
            assert run.met_a_model_fault(review), review


def _no_stored_reply_was_bought_again(run, reviews, documents, ledger):
    """One stored reply for each agent of each job. Any other row is a call that was never stored."""
    stored = Counter((row.job_id, row.step_key) for row in ledger if row.outcome == "ok")
    assert set(stored.values()) == {1}
    replies = Counter(job_id for job_id, _ in stored)
    for review in reviews:
        assert (replies[review["id"]] == (5 if review["panel"] else 3)) == (review["mode"] == "model"), review
    for document in documents:
        assert replies[document["id"]] == (document["read_by"] == "model"), document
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


def _the_metrics_equal_the_ledger(run, ledger, metrics):
    totals = {name: by_label.total() for name, by_label in metrics.items()}
    assert totals["loandesk_model_calls_total"] == len(ledger)
    assert totals["loandesk_model_cost_usd_total"] * 10**9 == sum(row.nano_usd or 0 for row in ledger)
    [(tokens,)] = run.desk.sql("SELECT sum(input_tokens + output_tokens) FROM model_calls")
    assert totals["loandesk_model_tokens_total"] == tokens
    assert (totals["loandesk_reviews_total"], totals["loandesk_queue_depth"]) == (len(run.accepted), 0)


def _each_event_is_in_the_feed_once(run):
    feed, _ = feed_after(run.desk)
    told = ("review_id", "document_id", "decision_id", "outcome")
    found = Counter((each["type"], *filter(None, map(each["data"].get, told))) for each in feed)
    due = Counter(("review.completed", review_id) for review_id in run.accepted)
    due.update(("document.added", upload.id) for upload in run.uploads.values())
    due.update(
        ("decision.recorded", review_id, decision["id"], decision["outcome"])
        for review_id, decision in run.underwriter.decisions.items()
    )
    assert found == due, {"missing": due - found, "extra": found - due}
    assert run.followed
    assert run.followed == feed[: len(run.followed)]
    return feed


def _each_event_arrived_signed(run, feed):
    """The receiver answers 204 only to a good signature."""

    def none_is_left():
        webhook = run.desk.get(f"/webhooks/{run.webhook['id']}")
        return webhook["pending_deliveries"] == webhook["failed_deliveries"] == 0

    wait_until(none_is_left, "every delivery", 600, every_s=0.2)
    taken = {each.event["id"]: each.event for each in run.receiver.received if each.status == 204}
    assert taken == {each["id"]: each for each in feed}
