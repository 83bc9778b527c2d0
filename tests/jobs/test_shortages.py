"""A process that runs short of threads carries on when it has them again."""

import resource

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
    assert len(model.requests) == 3 + 6 * len(accepted)
    assert desk.logged("worker_restarting") == []
