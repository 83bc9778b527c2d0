"""What one review costs in calls, text, waiting and CPU, and how many one worker gets through."""

import statistics
import subprocess
import sys
import time

import psutil

from tests.benchmarks.rig import median_s
from tests.benchmarks.scripts import after, characters
from tests.support.desk import WAIT, fresh_id, sample
from tests.support.processes import REPOSITORY, clean_environment, wait_until

SLOTS = 100
_REVIEWS_A_ROUND = 100
_ROUNDS = 3
_BACKLOG = 2000


def requests(rig):
    rig.model.reset()
    rig.model.script = after(0)
    _usual_build_cpu_s(rig, 1)
    usual = rig.model.requests[: len(rig.model.requests) // 2]
    figures = {"usual_build": {"calls": len(usual), "characters": characters(usual)}}
    with rig.desk() as desk, rig.worker(desk, 4):
        for name, panel in (("loandesk", False), ("loandesk_with_panel", True)):
            rig.model.requests.clear()
            assert desk.review(panel=panel)["mode"] == "model"
            figures[name] = {"calls": len(rig.model.requests), "characters": characters(rig.model.requests)}
    return figures


def latency(rig):
    """From the POST to the result, in units of three model waits."""
    wait_s = 0.5
    rig.model.script = after(wait_s)

    def review(panel):
        body = {"applicant_id": fresh_id(), "applicant": sample(), "panel": panel}
        assert desk.api.post("/reviews", json=body, headers=WAIT).json()["mode"] == "model"

    with rig.desk() as desk, rig.worker(desk, 16), rig.floor(16) as (_, run_floor):
        review(True)
        run_floor(1)
        runs = {
            "loandesk": lambda: review(False),
            "loandesk_with_panel": lambda: review(True),
            "floor": lambda: run_floor(1),
        }
        return {name: round(median_s(run, 7) / (3 * wait_s), 3) for name, run in runs.items()}


def cpu(rig):
    """Milliseconds a review, one at a time, with a model that answers at once. The rounds take turns."""
    rig.model.script = after(0)
    rounds = []
    with rig.desk() as desk, rig.worker(desk, 1) as worker, rig.floor(1) as (floor, run_floor):
        desk.review()
        run_floor(1)
        meters = {"loandesk": worker.cpu_s, "api": desk.server.cpu_s, "floor": floor.cpu_s}
        meters["postgres"] = lambda: _family_cpu_s(rig.postgres.process.pid)
        for _ in range(_ROUNDS):
            before = {name: meter() for name, meter in meters.items()}
            for _ in range(_REVIEWS_A_ROUND):
                assert desk.review()["mode"] == "model"
            run_floor(_REVIEWS_A_ROUND)
            used = {name: (meter() - before[name]) / _REVIEWS_A_ROUND for name, meter in meters.items()}
            rounds.append(used | {"usual_build": _usual_build_cpu_s(rig, _REVIEWS_A_ROUND // 2)})
    figures = {name: round(statistics.median(each[name] for each in rounds) * 1000, 1) for name in rounds[0]}
    return figures | {"share_of_usual_build": round(figures["loandesk"] / figures["usual_build"], 2)}


def throughput(rig):
    """One worker on a full queue, with a model that takes a second."""
    rig.model.script = after(1)
    with rig.desk() as desk:
        for _ in range(_BACKLOG):
            desk.submit()
        with rig.worker(desk, SLOTS) as worker:
            memory_mb = []

            def drained():
                memory_mb.append(worker.memory_mb())
                return not desk.sql("SELECT 1 FROM jobs WHERE finished_at IS NULL LIMIT 1")

            wait_until(drained, "the backlog", 600, every_s=1)
        assert desk.sql("SELECT DISTINCT mode FROM jobs") == [("model",)]
        ended = [moment.timestamp() for (moment,) in desk.sql("SELECT finished_at FROM jobs")]
        [(stored,)] = desk.sql("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
    with rig.floor(SLOTS) as (floor, run_floor):
        by_floor = _rate(run_floor(_BACKLOG)) | {"memory_mb": round(floor.memory_mb())}
    ours = {"memory_mb": round(max(memory_mb)), "stored_kb_a_review": round(int(stored) / _BACKLOG / 1024, 1)}
    return {"loandesk": _rate(ended) | ours, "floor": by_floor}


def _rate(ended):
    """From the end of the first wave of jobs to the end of the last."""
    ended = sorted(ended)
    per_s = (len(ended) - SLOTS) / (statistics.mean(ended[-SLOTS:]) - statistics.mean(ended[:SLOTS]))
    return {"reviews_a_second": round(per_s, 1), "share_of_ideal": round(per_s / (SLOTS / 3), 3)}


def _usual_build_cpu_s(rig, count):
    command = [sys.executable, "-m", "tests.benchmarks.usual_build", rig.model.url, str(count)]
    return float(subprocess.check_output(command, cwd=REPOSITORY, env=clean_environment()))


def _family_cpu_s(pid):
    parent = psutil.Process(pid)
    time.sleep(0.05)  # lets a backend that is ending be reaped, so that it counts once
    return sum(parent.cpu_times()[:4]) + sum(sum(child.cpu_times()[:2]) for child in parent.children())
