"""How long a new process takes to be of use, against the release. The two trees take turns."""

import resource
import tempfile
import time
from statistics import median

from tests.benchmarks.release import TreeDesk
from tests.benchmarks.rig import seconds_for
from tests.support.desk import sample
from tests.support.processes import is_listening, wait_until

ROUNDS = 9


def measure(rig):
    def bare(tree):
        return TreeDesk(rig.trees[tree], tempfile.mkdtemp(dir=rig.folder))

    with rig.desk("loandesk") as ours, rig.desk("release") as release:
        on_postgres = {"loandesk": ours, "release": release}
        for desk in on_postgres.values():
            desk.server.kill()
        return {
            "help": _in_turns(_help, bare),
            "api_on_postgres": _in_turns(_serve, on_postgres.get),
            "first_serve_on_sqlite": _in_turns(_serve, bare),
        }


def _in_turns(start, desk_of):
    """`start` gives the seconds to each of its moments, by the clock and on the CPU."""
    rounds = {"loandesk": [], "release": []}
    for number in range(ROUNDS):
        for tree in sorted(rounds, reverse=number % 2 == 1):
            desk = desk_of(tree)
            try:
                rounds[tree].append(start(desk))
            finally:
                if desk.server:
                    desk.server.kill()
    figures = {}
    for name in rounds["release"][0]:
        ours, release = (median(each[name] for each in rounds[tree]) for tree in ("loandesk", "release"))
        figures[name] = f"{ours:.3f}, and the release {release:.3f}: {ours / release:.2f} times"
    return figures


def _help(desk):
    started, cpu_before = time.perf_counter(), _children_cpu_s()
    desk.cli("--help")
    return {"wall_s": time.perf_counter() - started, "cpu_s": _children_cpu_s() - cpu_before}


def _serve(desk):
    client, started = desk.client(), time.perf_counter()
    server = desk.server = desk.spawn("serve", "--port", desk.port)
    wait_until(lambda: is_listening(desk.port) and client.get("/readyz").is_success, "the API", every_s=0.01)
    ready_s, ready_cpu_s = time.perf_counter() - started, server.cpu_s()

    # A new database has no key. The server stands still while one is made, so it gains no time from that.
    server.freeze()
    _ = desk.api
    server.thaw()
    sent = time.perf_counter()
    desk.submit(sample())
    accepted_s, accepted_cpu_s = ready_s + time.perf_counter() - sent, server.cpu_s()

    # The console is loaded for its first page, so that wait is shown too.
    page_s = seconds_for(lambda: client.get("/console/sign-in").raise_for_status())
    return {
        "ready_wall_s": ready_s,
        "ready_cpu_s": ready_cpu_s,
        "first_review_accepted_wall_s": accepted_s,
        "first_review_accepted_cpu_s": accepted_cpu_s,
        "first_page_shown_wall_s": accepted_s + page_s,
        "first_page_shown_cpu_s": server.cpu_s(),
    }


def _children_cpu_s():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
