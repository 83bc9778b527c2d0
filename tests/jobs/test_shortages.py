"""A process that runs short of threads carries on when it has them again."""

import resource
import sys

import psutil
import pytest

from tests.support.desk import fresh_id, sample
from tests.support.processes import LOANDESK, Process, is_listening, wait_until

# No limit on processes holds for root. With stacks this large, a limit on address space stops only threads.
STACK = 512 * 2**20


def with_large_stacks():
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, resource.getrlimit(resource.RLIMIT_STACK)[1]))


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can change another process's limits.")
def test_reviews_wait_for_threads_and_none_fails(new_desk, model, request):
    desk = new_desk(model=model, start=False)
    desk.key()
    command, env = [LOANDESK, "serve", "--port", desk.port], desk.environment() | {"MALLOC_ARENA_MAX": "1"}
    server = Process.run(command, desk.folder / "serve.log", env=env, preexec_fn=with_large_stacks)
    request.addfinalizer(server.kill)
    wait_until(lambda: is_listening(desk.port), "the API")
    desk.review()
    process = psutil.Process(server.pid)
    usual = process.rlimit(psutil.RLIMIT_AS)
    accepted = []

    def post():
        answer = desk.api.post("/reviews", json={"applicant_id": fresh_id(), "applicant": sample()})
        assert answer.status_code in (202, 503), answer.text
        accepted.extend([answer.json()] if answer.is_success else [])
        return len(accepted) >= 20

    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + STACK // 2, usual[1]))
    wait_until(post, "twenty reviews to be accepted")
    wait_until(lambda: desk.logged("job_postponed"), "a review to wait")
    process.rlimit(psutil.RLIMIT_AS, usual)

    assert {(ended["status"], ended["mode"]) for ended in map(desk.ended, accepted)} == {
        ("completed", "model")
    }
    assert {line["cause"] for line in desk.logged("job_postponed")} == {"out_of_threads"}
    assert len(model.requests) == 3 + 5 * len(accepted)
    assert desk.logged("worker_restarting") == []


def test_the_worker_inside_serve_starts_again_and_readyz_says_while_it_is_down(new_desk, request):
    desk = new_desk(start=False)
    broken = desk.folder / "broken"
    # Celery ends on any error that its loop doesn't expect. This gives it one while that file exists.
    program = f"""
import os
from kombu.transport import virtual
from loandesk.cli.main import main

usual = virtual.Transport.drain_events

def drain_events(*arguments, **options):
    if os.path.exists({str(broken)!r}):
        raise MemoryError
    return usual(*arguments, **options)

virtual.Transport.drain_events = drain_events
main()
"""
    command = [sys.executable, "-c", program, "serve", "--port", desk.port]
    server = Process.run(command, desk.folder / "serve.log", env=desk.environment())
    request.addfinalizer(server.kill)
    wait_until(lambda: is_listening(desk.port), "the API")
    desk.review()

    broken.touch()

    wait_until(
        lambda: (
            (ready := desk.client().get("/readyz")).status_code == 503
            and ready.json()["cause"] == "worker_down"
        ),
        "/readyz to say so",
    )
    waiting = desk.submit()
    broken.unlink()
    assert desk.ended(waiting)["status"] == "completed"
    wait_until(lambda: desk.client().get("/readyz").is_success, "/readyz to recover")
    assert server.stop() == 0
