"""What one review costs in calls, text, waiting and CPU, and how many one worker gets through."""

import contextlib
import functools
import statistics
import subprocess
import sys
import time

import psutil

from tests.benchmarks.rig import median_s
from tests.benchmarks.scripts import after, characters
from tests.support.desk import WAIT, fresh_id, sample
from tests.support.processes import REPOSITORY, clean_environment, wait_until

SLOTS = 200
_REVIEWS_A_ROUND = 100
_ROUNDS = 5
_CPU_RATIOS = (
    ("loandesk_worker", "floor"),
    ("loandesk_worker", "release_worker"),
    ("loandesk_api", "release_api"),
)
_BACKLOG = 2000
_DRAINS = 3
_DRAINED_BY = {"loandesk": {}, "release": {"tree": "release"}, "with_a_budget": {"daily_budget_usd": 1000}}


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
    with rig.desk(model_use="reading") as desk, rig.worker(desk, 4):
        for name, record in (("reading", sample()), ("reading_without_notes", sample(notes=None))):
            rig.model.requests.clear()
            assert desk.review(record)["status"] == "completed"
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
    with contextlib.ExitStack() as stack:
        desks = {tree: stack.enter_context(rig.desk(tree)) for tree in rig.trees}
        workers = {tree: stack.enter_context(rig.worker(desk, 1)) for tree, desk in desks.items()}
        floor, run_floor = stack.enter_context(rig.floor(1))
        postgres = functools.partial(_family_cpu_s, rig.postgres.process.pid)

        def one_round():
            used = _cpu_ms({"floor": floor.cpu_s}, lambda: run_floor(_REVIEWS_A_ROUND))
            for tree, desk in desks.items():
                meters = {"worker": workers[tree].cpu_s, "api": desk.server.cpu_s, "postgres": postgres}
                spent = _cpu_ms(meters, functools.partial(_review_in_turn, desk))
                used |= {f"{tree}_{name}": ms for name, ms in spent.items()}
            return used

        rounds = [one_round() for _ in range(_ROUNDS + 1)][1:]  # the first warms up
    figures = {name: round(statistics.median(each[name] for each in rounds), 1) for name in rounds[0]}
    figures["usual_build"] = round(_usual_build_cpu_s(rig, _REVIEWS_A_ROUND) * 1000, 1)
    for ours, peer in _CPU_RATIOS:
        ratio = statistics.median(each[ours] / each[peer] for each in rounds)
        figures[f"{ours}_over_{peer}"] = round(ratio, 2)
    return figures


def _review_in_turn(desk):
    for _ in range(_REVIEWS_A_ROUND):
        assert desk.review()["mode"] == "model"


def _cpu_ms(meters, action):
    before = {name: meter() for name, meter in meters.items()}
    action()
    return {name: (meter() - before[name]) * 1000 / _REVIEWS_A_ROUND for name, meter in meters.items()}


def throughput(rig):
    """One worker on a full queue, with a model that takes a second. The rounds take turns."""
    rig.model.script = after(1)
    rounds = [{name: _drain(rig, **peer) for name, peer in _DRAINED_BY.items()} for _ in range(_DRAINS)]
    figures = {
        name: {key: statistics.median(each[name][key] for each in rounds) for key in rounds[0][name]}
        for name in _DRAINED_BY
    }
    with rig.floor(SLOTS) as (floor, run_floor):
        figures["floor"] = _rate(run_floor(_BACKLOG)) | {"memory_mb": round(floor.memory_mb())}
    for ours, peer in (("loandesk", "release"), ("with_a_budget", "loandesk")):
        ratios = sorted(each[ours]["reviews_a_second"] / each[peer]["reviews_a_second"] for each in rounds)
        figures[f"{ours}_over_{peer}"] = [round(ratio, 2) for ratio in ratios]
    return figures


def _drain(rig, **settings):
    rig.model.requests.clear()
    with rig.desk(**settings) as desk:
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
    stored_kb = round(int(stored) / _BACKLOG / 1024, 1)
    return _rate(ended) | {"memory_mb": round(max(memory_mb)), "stored_kb_a_review": stored_kb}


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
