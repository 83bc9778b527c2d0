"""PostgreSQL with durable commits, Redis and the scripted model, for one benchmark run."""

import contextlib
import functools
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import floor, release
from tests.support.model_server import ScriptedModel
from tests.support.processes import REPOSITORY, Process, clean_environment
from tests.support.servers import Postgres, Redis


class Rig(contextlib.ExitStack):
    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.model, self._numbers = ScriptedModel(), itertools.count()
        self.callback(self.model.close)
        self.postgres = Postgres(durable=True)
        self.callback(self.postgres.remove)
        self.redis = Redis(self.folder)
        self.callback(self.redis.stop)
        return self

    def _own_broker(self):
        """Redis has sixteen databases, so a long run empties one and uses it again."""
        url = f"redis://127.0.0.1:{self.redis.port}/{next(self._numbers) % 16}"
        floor.redis.Redis.from_url(url).flushdb()
        return url

    @functools.cached_property
    def trees(self):
        return {"loandesk": release.compiled(REPOSITORY), "release": release.unpack(self.folder / "release")}

    @contextlib.contextmanager
    def desk(self, tree="loandesk", **settings):
        """An API on a database of its own, with no worker yet."""
        settings |= {"database_url": self.postgres.new_database(), "broker_url": self._own_broker()}
        settings |= {"model": "gpt-4.1-mini", "model_url": self.model.url}
        settings["model_rates"] = "listed" if tree == "loandesk" else None  # the release's default
        desk = release.TreeDesk(self.trees[tree], tempfile.mkdtemp(dir=self.folder), **settings)
        with contextlib.closing(desk):
            desk.cli("db", "upgrade")
            desk.start_server()
            desk.key()
            yield desk

    @contextlib.contextmanager
    def worker(self, desk, slots):
        worker = desk.start_worker(slots)
        try:
            yield worker
        finally:
            worker.kill()

    @contextlib.contextmanager
    def floor(self, slots):
        """Gives the worker, and a function that runs so many tasks and gives the times that they ended."""
        broker = self._own_broker()
        command = [sys.executable, "-m", floor.__name__, broker, self.model.url, slots]
        worker = Process.run(command, self.folder / "floor.log", cwd=REPOSITORY, env=clean_environment())
        app, finished = floor.celery_app(broker), floor.redis.Redis.from_url(broker, socket_timeout=None)

        def run(count):
            for _ in range(count):
                app.send_task("floor")
            return [float(finished.blpop([floor.DONE], 120)[1]) for _ in range(count)]

        try:
            yield worker, run
        finally:
            worker.kill()


def median_s(action, times):
    return statistics.median(seconds_for(action) for _ in range(times))


def seconds_for(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started
