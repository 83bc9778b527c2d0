"""Redis, PostgreSQL, PgBouncer and nginx, each on a free loopback port with throwaway data."""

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

from tests.support.processes import (
    Process,
    clean_environment,
    free_port,
    is_listening,
    require_program,
    wait_until,
)
from tests.support.small_disk import with_small_disk


def new_certificate(folder):
    """Gives its file and its key's. It names 127.0.0.1 alone, and is its own authority."""
    certificate, key = Path(folder) / "server.crt", Path(folder) / "server.key"
    command = [require_program("openssl", "apt-get install openssl"), "req", "-x509", "-nodes"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-subj", "/CN=test"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


class Redis:
    def __init__(self, folder, tls=False):
        """With `tls` it also listens on `tls_port`, with `certificate`."""
        self._program = require_program("redis-server", "apt-get install redis-server")
        self._folder, self.port = Path(folder), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=5, retry=None)
        self._tls = []
        if tls:
            self.tls_port, (self.certificate, key) = free_port(), new_certificate(folder)
            self._tls = ["--tls-port", self.tls_port, "--tls-auth-clients", "no"]
            self._tls += ["--tls-cert-file", self.certificate, "--tls-key-file", key]
        self.start()

    def start(self):
        """It keeps nothing across a restart."""
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", "", "--dir", self._folder]
        self.process = Process.run([self._program, *options, *self._tls], self._folder / "redis.log")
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


def _home(server):
    """A new folder, and the options that run a process in it. These servers refuse to run as root."""
    folder = Path(tempfile.mkdtemp(prefix=f"loandesk-{server}-"))
    options = {"cwd": folder, "env": clean_environment()}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
    return folder, options


class Postgres:
    def __init__(self, durable=False, tls=False, rules=(), disk_mb=None):
        """Without `durable`, commits outlive the server's crash but not the machine's, which is quicker.

        `rules` go first in pg_hba.conf. With `disk_mb`, the folder `data` is on a small disk.
        """
        initdb = postgres_program("initdb")
        self._durable, self.port = durable, free_port()
        self._folder, self._options = _home("postgres")
        self.data = self._folder / "data"
        self._launcher = with_small_disk(self.data, disk_mb) if disk_mb else []
        command = [initdb, "-D", "data", "-U", "loandesk", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(command, check=True, capture_output=True, **self._options)
        access = self.data / "pg_hba.conf"
        access.write_text("\n".join([*rules, access.read_text()]))
        if tls:
            self.certificate, key = new_certificate(self.data)
            shutil.chown(key, self.data.stat().st_uid)
            (self.data / "postgresql.auto.conf").write_text("ssl = on\n")
        self.start()

    def start(self):
        command = [postgres_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        command += [] if self._durable else ["-F"]
        self.process = Process.run(
            [*self._launcher, *command], self._folder / "postgres.log", **self._options
        )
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

    def new_database(self, copy_of="/template1"):
        """The URL of an empty one, or of a copy of the one at that URL."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as conn:
            conn.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self.url(name)

    def _answers(self):
        try:
            psycopg.connect(self.url(), connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer:
    """In transaction mode, with few server connections, so that its clients must share them."""

    def __init__(self, postgres, pool_size):
        program = require_program("pgbouncer", "apt-get install pgbouncer", "/usr/sbin")
        self._postgres, self.port = postgres, free_port()
        self._folder, options = _home("pgbouncer")
        (self._folder / "users").write_text('"loandesk" ""\n')
        settings = [
            "[databases]",
            f"* = host=127.0.0.1 port={postgres.port}",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = trust",
            "auth_file = users",
            "pool_mode = transaction",
            f"default_pool_size = {pool_size}",
        ]
        (self._folder / "pgbouncer.ini").write_text("\n".join(settings))
        self.process = Process.run([program, "pgbouncer.ini"], self._folder / "pgbouncer.log", **options)
        wait_until(lambda: is_listening(self.port), "PgBouncer")

    def new_database(self):
        return self._postgres.new_database().replace(f":{self._postgres.port}/", f":{self.port}/")

    def remove(self):
        self.process.kill()
        shutil.rmtree(self._folder)


class Nginx:
    def __init__(self, location):
        """It answers 404 to whatever that `location` block doesn't take."""
        program = require_program("nginx", "apt-get install nginx-light", "/usr/sbin")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder, options = _home("nginx")
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        settings = [
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}",
            "http { access_log off;",
            *(f"{name}_temp_path {name};" for name in buffers),
            f"server {{ listen 127.0.0.1:{self.port}; location / {{ return 404; }} {location} }} }}",
        ]
        (self._folder / "nginx.conf").write_text("\n".join(settings))
        command, log = [program, "-p", self._folder, "-c", "nginx.conf"], self._folder / "nginx.log"
        self.process = Process.run(command, log, **options)
        wait_until(lambda: is_listening(self.port) or not self.process.alive, "nginx")
        assert self.process.alive, log.read_text()

    def remove(self):
        self.process.kill()
        shutil.rmtree(self._folder)
