"""Which variables turn traces on, and that no setting or collector can harm the service."""

import json
import logging
import os
import subprocess
import sys

import pytest
from structlog.testing import capture_logs

from loandesk.tracing import provider
from loandesk.tracing.libraries import drop_unusable_variables
from loandesk.tracing.spans import is_on, start_span
from loandesk.tracing.switch import traced
from tests.support.collector import Collector
from tests.support.processes import clean_environment, wait_until

# In a new process, with the libraries that look for OpenTelemetry as they are imported.
START_AND_LIST = """
import sys, threading
from loandesk.cli.shell import start
from loandesk.tracing.switch import traced
start()
with traced("serve"):
    import fastapi, langsmith.client, redis
    print(*(name for name, module in sys.modules.items() if module))
    print(*(f"thread:{thread.name}" for thread in threading.enumerate()))
"""


@pytest.fixture
def collector():
    server = Collector()
    yield server
    server.close()


@pytest.fixture
def otel(monkeypatch, collector):
    """Sets OTEL_* variables for this test, on top of the collector's endpoint."""
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url)
    for setting in ("handlers", "propagate"):
        logger = logging.getLogger("opentelemetry")
        monkeypatch.setattr(logger, setting, getattr(logger, setting))

    def set_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"OTEL_{name}", value)
        drop_unusable_variables()

    return set_variables


def one_span():
    with start_span("work", "internal", {}):
        pass


def warnings_in(lines):
    return [(line["event"], line.get("cause")) for line in lines if line["log_level"] == "warning"]


def test_with_traces_off_no_library_loads_the_sdk_or_trips_over_a_platform_s_variables():
    variables = clean_environment(OTEL_PROPAGATORS="tracecontext,b3", OTEL_SPAN_EVENT_COUNT_LIMIT="many")

    loaded = subprocess.check_output([sys.executable, "-c", START_AND_LIST], env=variables, text=True).split()

    assert [name for name in loaded if name.startswith(("opentelemetry.sdk", "opentelemetry.exporter"))] == []
    assert [name for name in loaded if name.startswith("thread:")] == ["thread:MainThread"]


@pytest.mark.parametrize(
    ("variables", "is_warned"),
    [
        ({"EXPORTER_OTLP_ENDPOINT": "", "TRACES_EXPORTER": " ", "SERVICE_NAME": "loans"}, False),
        ({"SDK_DISABLED": "TRUE"}, False),
        ({"TRACES_EXPORTER": "none"}, False),
        ({"TRACES_EXPORTER": "zipkin"}, True),
        ({"EXPORTER_OTLP_TRACES_PROTOCOL": "http/json"}, True),
        ({"EXPORTER_OTLP_TRACES_ENDPOINT": "no-scheme"}, True),
        ({"BSP_MAX_QUEUE_SIZE": "0"}, True),
    ],
)
def test_traces_stay_off_unless_they_are_asked_for_and_can_work(otel, variables, is_warned):
    otel(**variables)

    with capture_logs() as lines, traced("serve"):
        assert not is_on()

    assert warnings_in(lines) == [("traces_not_sent", "bad_settings")] * is_warned


def test_the_console_and_a_collector_can_both_be_sent_to_under_a_chosen_name(otel, collector, capsys):
    otel(TRACES_EXPORTER="console, otlp", SERVICE_NAME="loans", BSP_MAX_QUEUE_SIZE="", SDK_DISABLED="false")

    with (
        capture_logs() as lines,
        traced("serve"),
        pytest.raises(KeyError),
        start_span("work", "internal", {}),
    ):
        raise KeyError("Varnadore")

    [span], printed = collector.spans, capsys.readouterr().out
    assert (span.resource["service.name"], span["error.type"], span.failed) == ("loans", "KeyError", True)
    assert (json.loads(printed)["name"], warnings_in(lines)) == ("work", [])
    assert "Varnadore" not in printed + str(collector.requests)


def test_the_sampler_is_the_one_that_is_named(otel, collector):
    otel(TRACES_SAMPLER="traceidratio", TRACES_SAMPLER_ARG="0.5")

    with traced("serve"):
        for _ in range(200):
            one_span()

    assert 40 < len(collector.spans) < 160


def test_a_refusing_collector_and_a_malformed_header_get_a_line_each_without_the_secret(
    otel, collector, caplog
):
    otel(EXPORTER_OTLP_HEADERS="authorization=hunter2,Bearer hunter3", BSP_MAX_EXPORT_BATCH_SIZE="1")
    collector.status = 401

    with capture_logs() as lines, traced("serve"):
        for _ in range(5):
            one_span()

    assert len(collector.requests) == 5
    assert warnings_in(lines) == [("trace_setting_ignored", None), ("traces_not_sent", "export_failed")]
    assert lines[-1]["http_status"] == 401
    assert "hunter" not in str(lines) + caplog.text


def test_a_silent_collector_holds_up_neither_the_work_nor_the_stop(otel, collector, monkeypatch):
    otel(BSP_MAX_QUEUE_SIZE="4", BSP_MAX_EXPORT_BATCH_SIZE="1", EXPORTER_OTLP_TIMEOUT="600")
    monkeypatch.setattr(provider, "_FLUSH_WITHIN_S", 0.05)
    collector.answering.clear()

    with capture_logs() as lines, traced("serve"):
        one_span()
        wait_until(lambda: collector.requests, "the first export")
        for _ in range(100):
            one_span()

    assert (len(collector.requests), collector.spans) == (1, [])  # it still hasn't answered
    assert warnings_in(lines) == [("traces_not_sent", "queue_full"), ("traces_not_sent", "stopped")]
    collector.answering.set()
    wait_until(lambda: len(collector.spans) == 5, "what the queue held")
