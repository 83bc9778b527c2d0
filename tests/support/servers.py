"""Redis and PostgreSQL, each on a free loopback port with throwaway data."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.support.processes import Process, clean_environment, free_port, require_program, wait_until


class Redis:
    def __init__(self, folder):
        self._program = require_program("redis-server", "apt-get install redis-server")
        self._folder, self.port = Path(folder), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=5, retry=None)
        self.start()

    def start(self):
        """It keeps nothing across a restart."""
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", "", "--dir", self._folder]
        self.process = Process.run([self._program, *options], self._folder / "redis.log")
        wait_until(self._answers, "Redis")

    def stop(self):
        self.process.kill()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False


def postgres_program(name):
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return require_program(name, "apt-get install postgresql", *installed)


class Postgres:
    def __init__(self, durable=False):
        """Without `durable`, commits outlive the server's crash but not the machine's, which is quicker."""
        initdb = postgres_program("initdb")
        self._durable, self.port = durable, free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="loandesk-postgres-"))
        self._options = {"cwd": self._folder, "env": clean_environment()}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
        command = [initdb, "-D", "data", "-U", "loandesk", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(command, check=True, capture_output=True, **self._options)
        self.start()

    def start(self):
        command = [postgres_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        command += [] if self._durable else ["-F"]
        self.process = Process.run(command, self._folder / "postgres.log", **self._options)
        wait_until(self._answers, "PostgreSQL")

    def crash(self):
        """An immediate shutdown: the next start recovers from the write-ahead log."""
        self.process.signal(signal.SIGQUIT)
        self.process.wait()

    def remove(self):
        self.crash()
        shutil.rmtree(self._folder)

    def url(self, database="postgres"):
        return f"postgresql://loandesk@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty one."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as conn:
            conn.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        try:
            psycopg.connect(self.url(), connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True
