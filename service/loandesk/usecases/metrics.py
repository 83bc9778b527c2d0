"""Metrics from the running totals, so that every process reports the same and a restart resets nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import accumulate
from typing import TypeVar, get_args

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from loandesk.broker.lanes import BATCH_LANE
from loandesk.domain.application.stored_record import Status
from loandesk.domain.costs import NANO
from loandesk.domain.jobs import ENDED_STATUSES, Mode
from loandesk.domain.review.findings import FindingKind
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import now
from loandesk.jobs.kinds import KINDS
from loandesk.jobs.on_end import OnTurnEnd
from loandesk.services import Services
from loandesk.store import deliveries, jobs, queue, totals, turns, usage
from loandesk.store.deliveries import Undelivered
from loandesk.store.totals import CALLS_PER_REVIEW_BUCKETS, LATENCY_BUCKETS_MS
from loandesk.store.usage import UsageRow

_Label = TypeVar("_Label", bound=str)
_Labels = tuple[str, ...]
_FOR_THE_CONSOLE = ("followed", "overruled", "loan_types", "branches")
_MOST_OVERDUE = 10_000  # in a stage. They turn overdue with no event, so they have to be counted.


def collect_metrics(services: Services) -> list[Metric]:
    moment = now()
    with services.db.read() as conn:
        used = usage.all_time(conn)
        counts = totals.read(
            conn, *(name for name in get_args(totals.CounterName) if name not in _FOR_THE_CONSOLE)
        )
        running, oldest = jobs.running_count(conn), jobs.oldest_queued_at(conn)
        today = usage.spending(conn, moment.date().isoformat())
        batch_backlog, undelivered = turns.waiting_in(conn, BATCH_LANE), deliveries.undelivered(conn)
        overdue = queue.overdue(conn, moment.date(), _MOST_OVERDUE)
    waited_s = max(0, (moment - (oldest or moment)).total_seconds())  # another process's clock may be ahead
    spent_usd = sum(part.spent for part in today.values()) / NANO
    gauges = {
        "queue_depth": ("Jobs waiting for a worker.", sum(counts["open_jobs"].values()) - running),
        "batch_backlog": ("Batch jobs among those that are waiting.", batch_backlog),
        "jobs_running": ("Jobs that a worker holds.", running),
        "oldest_queued_job_age_seconds": ("The longest wait for a worker, or zero.", waited_s),
        "awaiting_decision": ("Reviews that wait for a person.", counts["awaiting_decision"].get("", 0)),
        "spent_today_usd": ("Dollars counted against this UTC day's budget.", spent_usd),
    }
    if services.settings.daily_budget_usd is not None:
        gauges["daily_budget_usd"] = ("Dollars for a UTC day.", float(services.settings.daily_budget_usd))
    return [
        *_model_metrics(used),
        *_job_metrics(counts),
        *_webhook_metrics(counts["delivery_attempts"], undelivered, moment),
        _gauge("cases", "Cases in each stage.", "stage", queue.by_stage(counts["cases"])),
        _gauge("overdue_cases", "Cases past the lender's due date.", "stage", overdue),
        *(GaugeMetricFamily(f"loandesk_{name}", text, value) for name, (text, value) in gauges.items()),
    ]


def _model_metrics(used: Sequence[UsageRow]) -> Iterator[Metric]:
    calls, tokens, cached, nano_usd, unpriced = (Counter[_Labels]() for _ in range(5))
    latency: dict[_Labels, Counter[str]] = defaultdict(Counter)
    for row in used:
        who = (row.agent, row.model)
        calls[*who, row.outcome] += row.calls
        tokens[*who, "input"] += row.input_tokens
        tokens[*who, "output"] += row.output_tokens
        cached[who] += row.cached_tokens
        nano_usd[who] += row.nano_usd
        unpriced[who] += row.unpriced_calls
        latency[who].update({row.latency_bucket: row.calls, "sum": row.latency_ms})
    by = ("agent", "model")
    yield _counter("model_calls", "Requests to a model, retries included.", (*by, "outcome"), calls)
    yield _counter("model_tokens", "Tokens that the model reported.", (*by, "type"), tokens)
    yield _counter("model_cached_tokens", "The input tokens that were cached.", by, cached)
    dollars = {who: nano / NANO for who, nano in nano_usd.items()}
    yield _counter("model_cost_usd", "Dollars for the calls that have a price.", by, dollars)
    yield _counter("model_unpriced_calls", "Calls of unknown cost.", by, unpriced)
    yield _histogram("model_latency_seconds", "Time for one request.", by, latency, LATENCY_BUCKETS_MS, 1000)


def _job_metrics(counts: Mapping[str, Mapping[str, int]]) -> Iterator[Metric]:
    def each(name: str, labels: Iterable[str]) -> dict[_Labels, int]:
        """Zeros too, or Prometheus would miss each one's first increase."""
        return {(label,): counts[name].get(label, 0) for label in sorted(labels)}

    chats: dict[_Labels, int] = {
        (name, status): counts["chat_jobs"].get(f"{name} {status}", 0)
        for name, kind in KINDS.items()
        for status in ENDED_STATUSES
        if isinstance(kind.on_end, OnTurnEnd)
    }
    degraded = counts["modes"].get("degraded", 0)
    advice, corrections = each("recommendations", get_args(Recommendation)), ("route", "sent_back")
    yield _counter("reviews", "Reviews that have ended.", ["status"], each("reviews", ENDED_STATUSES))
    yield _counter("review_modes", "Completed reviews, by mode.", ["mode"], each("modes", get_args(Mode)))
    yield _counter("reviews_degraded", "Reviews in which an agent fell back to rules.", [], {(): degraded})
    yield _counter("recommendations", "Completed reviews, by advice.", ["recommendation"], advice)
    yield _counter(
        "supervisor_corrections",
        "Routes replaced, answers sent back.",
        ["kind"],
        each("corrections", corrections),
    )
    findings = each("findings", get_args(FindingKind))
    yield _counter("findings", "Findings in completed reviews.", ["kind"], findings)
    yield _counter("chat_jobs", "Conversation turns that have ended.", ["kind", "status"], chats)
    yield _histogram(
        "calls_per_review",
        "Model calls in each review that has ended.",
        [],
        {(): counts["calls_per_review"]},
        CALLS_PER_REVIEW_BUCKETS,
        1,
    )
    yield _histogram(
        "review_latency_seconds",
        "Time from a review's POST to its result.",
        [],
        {(): counts["review_ms"]},
        LATENCY_BUCKETS_MS,
        1000,
    )
    by_status = {status: counts["applicants"].get(status, 0) for status in get_args(Status)}
    yield _gauge("applicants", "Applicants in each status.", "status", by_status)


def _webhook_metrics(
    attempts: Mapping[str, int], undelivered: Sequence[Undelivered], moment: datetime
) -> Iterator[Metric]:
    by_outcome: dict[_Labels, int] = {(name,): attempts.get(name, 0) for name in ("delivered", "failed")}
    yield _counter("delivery_attempts", "Attempts to deliver to a webhook.", ["outcome"], by_outcome)
    by_status = {
        status: sum(each.deliveries for each in undelivered if each.status == status)
        for status in ("pending", "failed")
    }
    yield _gauge("deliveries", "Deliveries that have not arrived.", "status", by_status)
    oldest = min([moment, *(each.oldest_at for each in undelivered if each.status == "pending")])
    yield GaugeMetricFamily(
        "loandesk_oldest_pending_delivery_age_seconds",
        "The longest that a delivery has been pending, or zero.",
        (moment - oldest).total_seconds(),
    )


def _gauge(name: str, text: str, label: str, values: Mapping[_Label, int]) -> Metric:
    family = GaugeMetricFamily(f"loandesk_{name}", text, labels=[label])
    for label_value, value in sorted(values.items()):
        family.add_metric([label_value], value)
    return family


def _counter(name: str, text: str, labels: Sequence[str], values: Mapping[_Labels, float]) -> Metric:
    family = CounterMetricFamily(f"loandesk_{name}", text, labels=labels)
    for label_values, value in sorted(values.items()):
        family.add_metric(label_values, value)
    return family


def _histogram(
    name: str,
    text: str,
    labels: Sequence[str],
    series: Mapping[_Labels, Mapping[str, int]],
    bounds: Sequence[int],
    per_unit: int,
) -> Metric:
    family = HistogramMetricFamily(f"loandesk_{name}", text, labels=labels)
    shown = [*(str(bound / per_unit) for bound in bounds), "+Inf"]
    for label_values, counts in sorted(series.items()):
        so_far = accumulate(counts.get(str(bound), 0) for bound in (*bounds, "+Inf"))
        family.add_metric(
            label_values, list(zip(shown, so_far, strict=True)), counts.get("sum", 0) / per_unit
        )
    return family
