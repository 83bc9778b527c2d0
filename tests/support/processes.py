"""Real processes on loopback, which a test can kill, freeze and restart."""

import contextlib
import multiprocessing
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

LOANDESK = str(Path(sys.executable).with_name("loandesk"))
REPOSITORY = Path(__file__).parents[2]
# For clients of plain HTTP on loopback. Each would otherwise spend 35 ms on loading certificates.
LOOPBACK = {"trust_env": False, "verify": ssl.create_default_context()}

# Imports take seconds. Forking from a process that has already made them lets each test have its own service.
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preloaded"])
_ports_given = set()


def free_port():
    """Below the kernel's own range, so that nothing takes it while its server restarts."""
    first = 10_000 + os.getpid() % 40 * 500
    for port in range(first, 32_000):
        if port not in _ports_given:
            _ports_given.add(port)
            with contextlib.suppress(OSError), socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
                return port
    raise RuntimeError("no free port")


def wait_until(condition, what, timeout_s=60, every_s=0.03):
    """Gives the condition's first true value."""
    give_up = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise AssertionError(f"Waited {timeout_s} s for {what}.")
        time.sleep(every_s)
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def require_program(name, how_to_get, *folders):
    """Its path. Without it the test skips, which fails the run when CI=true."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if found is None:
        pytest.skip(f"{name} is not installed. To get it: {how_to_get}")
    return found


def clean_environment(**added):
    """Without the developer's own Loandesk settings, keys or proxies."""
    dropped = ("LOANDESK_", "OPENAI_", "LANGCHAIN_", "LANGSMITH_", "CELERY_", "OTEL_", "PG")
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(dropped) and not name.lower().endswith("_proxy")
    }
    return kept | {name: str(value) for name, value in added.items() if value is not None}


class Process:
    def __init__(self, pid, exit_code):
        self.pid, self.exit_code = pid, exit_code

    @classmethod
    def run(cls, command, log, **options):
        with Path(log).open("ab") as output:
            started = subprocess.Popen(
                list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
            )
        return cls(started.pid, started.poll)

    @classmethod
    def loandesk(cls, arguments, env, cwd, stdout, stderr):
        given = (list(map(str, arguments)), env, str(cwd), str(stdout), str(stderr))
        started = _forks.Process(target=_be_loandesk, args=given)
        started.start()
        return cls(started.pid, lambda: started.exitcode)

    @property
    def alive(self):
        return self.exit_code() is None

    def signal(self, number):
        if self.alive:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def wait(self, timeout_s=60):
        wait_until(lambda: not self.alive, "a process to end", timeout_s, every_s=0.01)
        return self.exit_code()

    def stop(self):
        """SIGTERM. Gives the exit code."""
        self.thaw()
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.signal(signal.SIGKILL)
        self.wait()

    def freeze(self):
        """SIGSTOP goes to one thread, and the others work on until that one has had its turn."""
        self.signal(signal.SIGSTOP)
        wait_until(lambda: not self.alive or _is_stopped(self.pid), "a process to freeze", every_s=0.005)

    def thaw(self):
        self.signal(signal.SIGCONT)

    def cpu_s(self):
        return sum(psutil.Process(self.pid).cpu_times()[:2])

    def memory_mb(self):
        return psutil.Process(self.pid).memory_info().rss / 2**20


def _is_stopped(pid):
    try:
        # Linux gives each thread's state under its id. Elsewhere a process stops as a whole.
        ids = [thread.id for thread in psutil.Process(pid).threads()] if psutil.LINUX else [pid]
        return all(psutil.Process(each).status() == psutil.STATUS_STOPPED for each in ids)
    except psutil.NoSuchProcess:  # a thread ended meanwhile
        return False


def _be_loandesk(arguments, env, cwd, stdout, stderr):
    from loandesk.cli.main import main

    for descriptor, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), descriptor)
    sys.stdout, sys.stderr = (os.fdopen(fd, "w", 1, "utf-8", closefd=False) for fd in (1, 2))
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = ["loandesk", *arguments]
    main()
