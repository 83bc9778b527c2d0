"""A real Prometheus scrapes two API processes, and answers the dashboard's queries and the alerts'."""

import json
import math
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass

import pytest
import yaml

from tests.support.desk import Desk
from tests.support.model_server import Answer
from tests.support.processes import REPOSITORY, free_port, wait_until
from tests.support.prometheus import SHIPPED, Prometheus, prometheus_program
from tests.support.review_script import ADVICE, except_for

GRAFANA = REPOSITORY / "deploy/grafana"
PANELS = json.loads((GRAFANA / "dashboards/loandesk.json").read_text())["panels"]
QUERIES = {panel["title"]: panel["targets"] for panel in PANELS if panel["type"] != "row"}
RULES = [
    rule
    for group in yaml.safe_load((SHIPPED / "alerts.yml").read_text())["groups"]
    for rule in group["rules"]
]
ALERTS = {rule["alert"] for rule in RULES if "alert" in rule}
STEP_S = 3


@dataclass
class Watched:
    desk: Desk
    prometheus: Prometheus
    start: int  # Prometheus had seen the first review by then, and no later one
    end: int
    calls: list  # the ledger's rows between the two

    def panel(self, target):
        """Asks as Grafana does, with the time picker set from `start` to `end`."""
        expression = target["expr"].replace("$__range", f"{self.end - self.start}s")
        if target["instant"]:
            return self.prometheus.query(expression, time=self.end)
        steps = {"start": self.start + STEP_S, "end": self.end, "step": STEP_S}
        return self.prometheus.query(expression.replace("$__interval", f"{STEP_S}s"), **steps)

    def sums(self, title, label):
        return {labels.get(label): sum(values) for labels, values in self.panel(QUERIES[title][0])}


@pytest.fixture(scope="module")
def watched(new_shared_desk, shared_model, tmp_path_factory):
    """One review precedes the time range. Within it, the panel and a refusal each start new series."""
    desk = new_shared_desk("split", model=shared_model, daily_budget_usd="0.009")
    ports = [desk.port, free_port()]
    desk.spawn("serve", "--port", ports[1])
    prometheus = Prometheus(tmp_path_factory.mktemp("watched") / "prometheus", ports, desk.key("monitor"))

    def scraped(reviews, after=0):
        ended = "loandesk_calls_per_review_count"
        prometheus.wait_for(f"count({ended} == {reviews} and timestamp({ended}) > {after}) == 2")

    try:
        earlier = desk.review()
        scraped(1)
        scraped(1, after=(start := math.ceil(time.time())))
        desk.review(panel=True)
        shared_model.script = except_for(ADVICE, Answer("bad key", status=401))
        desk.review()
        shared_model.reset()
        desk.review(panel=True)
        assert desk.review(panel=True)["mode"] == "degraded"  # the budget has run out
        scraped(5)
        scraped(5, after=(end := start + STEP_S * math.ceil((time.time() - start) / STEP_S)))
        while not prometheus.query("loandesk_queue_depth", time=end):  # a busy machine can miss a scrape
            scraped(5, after=(end := end + STEP_S))
        calls = desk.sql("SELECT * FROM model_calls WHERE job_id != :id", id=earlier["id"])
        yield Watched(desk, prometheus, start, end, calls)
    finally:
        prometheus.stop()


@pytest.mark.parametrize("title", QUERIES)
def test_every_panel_has_data(watched, title):
    for target in QUERIES[title]:
        series = watched.panel(target)

        assert series, target["expr"]
        in_legend = set(re.findall(r"{{(\w+)}}", target["legendFormat"]))
        assert all(labels.keys() == in_legend for labels, _ in series)


@pytest.mark.parametrize(
    ("title", "label"),
    [
        ("Calls by agent", "agent"),
        ("Calls by model", "model"),
        ("Calls by outcome", "outcome"),
        ("Calls over time, by agent", "agent"),
        ("Calls over time, by outcome", "outcome"),
    ],
)
def test_call_counts_equal_the_ledger_with_two_replicas_and_new_series(watched, title, label):
    assert watched.sums(title, label) == Counter(getattr(call, label) for call in watched.calls)


def test_the_headline_figures_equal_the_ledger(watched):
    calls = watched.calls
    expected = {
        "Calls": len(calls),
        "Calls per review": len(calls) / 4,
        "Calls that were not ok": 1,
        "Reviews": 4,
        "Input tokens": sum(call.input_tokens or 0 for call in calls),
        "Output tokens": sum(call.output_tokens or 0 for call in calls),
        "Cost": sum(call.nano_usd or 0 for call in calls) / 1e9,
        "Calls of unknown cost": 1,
        "Daily budget": 0.009,
    }

    assert {title: watched.sums(title, "")[None] for title in expected} == pytest.approx(expected)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.get("alert") or rule["record"])
def test_every_series_that_a_rule_reads_exists(watched, rule):
    recorded = {rule["record"]: rule["expr"] for rule in RULES if "record" in rule}
    selectors = re.findall(r"\b(up|loandesk[\w:]+)(\{.*?\})?", rule["expr"])
    assert selectors
    for name, matchers in selectors:
        if name in recorded:  # too young to have been recorded, so it is worked out over a shorter time
            expression = recorded[name].replace("offset 15m", f"offset {watched.end - watched.start}s")
            found = [labels for labels, _ in watched.prometheus.query(expression, time=watched.end)]
            for label, pattern in re.findall(r'(\w+)=~?"(.*?)"', matchers):
                found = [labels for labels in found if re.fullmatch(pattern, labels.get(label, ""))]
            assert found, name + matchers
        else:
            assert watched.prometheus.query(name + matchers, time=watched.end), name + matchers


def test_a_spent_budget_raises_its_alert(watched):
    watched.prometheus.wait_for('ALERTS{alertname="LoandeskBudgetSpent", alertstate="firing"}')

    def all_are_sound():
        [group] = watched.prometheus.get("rules")["groups"]
        return [rule["health"] for rule in group["rules"]] == ["ok"] * len(RULES)

    wait_until(all_are_sound, "every rule to be evaluated")


def test_each_alert_fires_when_it_should_and_only_then():
    tests = SHIPPED / "alerts.test.yml"

    ran = subprocess.run(
        [prometheus_program("promtool"), "test", "rules", tests], capture_output=True, text=True
    )

    assert ran.returncode == 0, ran.stdout + ran.stderr
    checks = [
        check for test in yaml.safe_load(tests.read_text())["tests"] for check in test["alert_rule_test"]
    ]
    for fires in (True, False):
        assert {check["alertname"] for check in checks if ("exp_alerts" in check) == fires} == ALERTS


def test_the_monitoring_page_explains_every_alert_and_metric(watched):
    page = (REPOSITORY / "docs/operator/monitoring.md").read_text()
    text = watched.desk.as_role("monitor").get("/metrics").text
    metrics = {name for name in re.findall(r"^# TYPE loandesk_(\w+)", text, re.M) if "_created" not in name}

    assert {name for name in ALERTS | metrics if not re.search(rf"`(loandesk_)?{name}\b", page)} == set()


def test_the_panels_use_the_provisioned_data_source():
    [source] = yaml.safe_load((GRAFANA / "provisioning/datasources/prometheus.yml").read_text())[
        "datasources"
    ]
    panels = [panel for panel in PANELS if panel["type"] != "row"]

    assert {panel["datasource"]["uid"] for panel in panels} == {source["uid"]}
    assert len(QUERIES) == len(panels)  # no title twice, or a panel would go untested
