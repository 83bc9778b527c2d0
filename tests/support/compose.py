"""The Compose file as Compose itself resolves it, and its services run as plain processes on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.processes import (
    REPOSITORY,
    Process,
    clean_environment,
    free_port,
    require_program,
    wait_until,
)

# It stands in for the engine only: Compose still parses each command line, and resolves the file.
_DOCKER = """#!/bin/sh
shift
case $1 in
version) exec "$COMPOSE" version ;;
up) "$COMPOSE" "$@" --help >/dev/null && "$COMPOSE" config --format json >resolved.json ;;
*) "$COMPOSE" "$@" --help >/dev/null && echo 127.0.0.1:0 ;;
esac
"""


class Checkout:
    """A copy of the deployment's files."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(REPOSITORY / "deploy", folder / "deploy")
        shutil.copy(REPOSITORY / "docker-compose.yml", folder)
        (folder / "bin").mkdir()
        (folder / "bin/docker").write_text(_DOCKER)
        (folder / "bin/docker").chmod(0o755)
        self.compose = require_program(
            "docker-compose",
            "install Docker's Compose plugin, or: micromamba create -p .tools -c conda-forge docker-compose",
            REPOSITORY / ".tools/bin",
            "/usr/libexec/docker/cli-plugins",
        )

    def run(self, *command):
        environment = {
            "PATH": f"{self.folder}/bin{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.folder),
            "COMPOSE": self.compose,
            "DOCKER_HOST": f"unix://{self.folder}/none",  # never a real engine
        }
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)

    def up(self):
        """Runs `deploy/up`, and gives the services that it would have started."""
        ran = self.run("deploy/up")
        assert ran.returncode == 0, ran.stderr
        return json.loads((self.folder / "resolved.json").read_text())["services"]


class Containers:
    """Commands, environments and health checks are the file's own, but for hosts, ports and paths."""

    def __init__(self, services, folder, postgres_url):
        self.services, self._folder, self._started = services, folder, []
        self.api_port, redis_port = free_port(), free_port()
        self.mapped = {
            "postgres:5432/loandesk": postgres_url.partition("@")[2],
            "5432": re.search(r":(\d+)/", postgres_url)[1],
            "redis:6379": f"127.0.0.1:{redis_port}",
            "6379": str(redis_port),
            "8000": str(self.api_port),
            "0.0.0.0": "127.0.0.1",
        }
        for source, target in re.findall(r"^COPY --chown=\S+ (\S+) (\S+)$", dockerfile(), re.M):
            self.mapped[target] = str(REPOSITORY / source)
        for mount in (mount for service in services.values() for mount in service.get("volumes", [])):
            place = folder / mount["source"]  # a bind's source is absolute already
            if mount["type"] == "volume":
                place.mkdir(parents=True, exist_ok=True)
            self.mapped[mount["target"]] = str(place)

    def here(self, text):
        known = "|".join(map(re.escape, sorted(self.mapped, key=len, reverse=True)))
        return re.sub(rf"(?<![\w/])({known})\b", lambda found: self.mapped[found[1]], text)

    def execute(self, name, *command):
        return subprocess.run(
            list(map(self.here, command)), capture_output=True, text=True, **self._options(name)
        )

    def run_to_end(self, name):
        ran = self.execute(name, *self.services[name]["command"])
        assert ran.returncode == 0, ran.stderr
        return ran

    def start(self, name):
        command = map(self.here, self.services[name]["command"])
        self._started.append(Process.run(command, self._folder / f"{name}.log", **self._options(name)))
        return self._started[-1]

    def is_healthy(self, name):
        kind, *command = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        return self.execute(name, *command).returncode == 0

    def wait_until_healthy(self, name):
        def is_healthy():
            assert all(p.exit_code() in (None, 0) for p in self._started), self.logs()
            return self.is_healthy(name)

        wait_until(is_healthy, f"{name} to be healthy", timeout_s=180, every_s=1)

    def logs(self):
        return "".join(path.read_text() for path in self._folder.glob("*.log"))

    def close(self):
        for process in self._started:
            process.kill()

    def _options(self, name):
        given = {key: value and self.here(value) for key, value in self.services[name]["environment"].items()}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return {"env": clean_environment(PATH=path, **given), "cwd": self._folder}


def dockerfile():
    return (REPOSITORY / "deploy/Dockerfile").read_text()
