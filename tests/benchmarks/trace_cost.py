"""What traces add to a review's CPU.

Two installations, one with traces and one without, take turns. The model answers at once.
"""

from contextlib import closing
from statistics import median

from tests.benchmarks.scripts import after
from tests.support.collector import Collector
from tests.support.processes import wait_until

_REVIEWS_A_ROUND = 100
_ROUNDS = 7


def measure(rig):
    rig.model.script = after(0)
    with closing(Collector()) as collector, rig.desk() as plain, rig.desk() as traced:
        # A short delay, so that each round pays for sending its own spans.
        traced.variables |= {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_BSP_SCHEDULE_DELAY": 1000}
        traced.server.stop()
        traced.start_server()
        with rig.worker(plain, 1) as plain_worker, rig.worker(traced, 1) as traced_worker:
            rounds = [
                (_cpu_ms(plain, plain_worker), _cpu_ms(traced, traced_worker, collector))
                for _ in range(_ROUNDS + 1)
            ][1:]  # the first warms up
    figures = {}
    for process in ("api", "worker"):
        ratios = [round(on[process] / off[process], 2) for off, on in rounds]
        figures[process] = {
            "off_ms": round(median(off[process] for off, _ in rounds), 1),
            "on_ms": round(median(on[process] for _, on in rounds), 1),
            "times_off_by_round": ratios,
            "times_off": median(ratios),
        }
    return figures


def _cpu_ms(desk, worker, collector=None):
    processes = {"api": desk.server, "worker": worker}
    before = {name: process.cpu_s() for name, process in processes.items()}
    for _ in range(_REVIEWS_A_ROUND):
        review = desk.review()
        assert review["mode"] == "model"
    if collector:
        wait_until(lambda: any(span["loandesk.job.id"] == review["id"] for span in collector.spans), "spans")
        collector.spans.clear()
    return {name: (each.cpu_s() - before[name]) * 1000 / _REVIEWS_A_ROUND for name, each in processes.items()}
