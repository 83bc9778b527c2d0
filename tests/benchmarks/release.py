"""The last release as a peer, taken from git, so a shallow clone won't do. It runs on today's libraries."""

import compileall
import os
import subprocess
import sys

from tests.support.desk import Desk
from tests.support.processes import REPOSITORY, Process

RELEASE = "f664d48"


def unpack(folder):
    """Gives the release's tree, compiled as an installed package is."""
    folder.mkdir()
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "service", "worker", "tests"], cwd=REPOSITORY
    )
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return compiled(folder)


def compiled(tree):
    for part in ("service", "worker"):
        compileall.compile_dir(tree / part, quiet=1)
    return tree


class TreeDesk(Desk):
    """A desk that runs the code of a given tree. Each command starts afresh, so its memory is its own."""

    def __init__(self, tree, folder, **settings):
        super().__init__(folder, **settings)
        self.variables = {"PYTHONPATH": os.pathsep.join(str(tree / part) for part in ("service", "worker"))}

    def cli(self, *arguments):
        command = [sys.executable, "-m", "loandesk", *arguments]
        ran = subprocess.run(command, cwd=self.folder, env=self.environment(), capture_output=True, text=True)
        assert not ran.returncode, ran.stderr
        return ran

    def spawn(self, *arguments, **settings):
        command, log = [sys.executable, "-m", "loandesk", *arguments], self.folder / f"{arguments[0]}.log"
        self._processes.append(Process.run(command, log, cwd=self.folder, env=self.environment(**settings)))
        return self._processes[-1]

    def key(self, role="admin"):
        if role not in self._keys:
            self._keys[role] = self.cli("keys", "create", f"{role}-key", "--role", role).stdout.strip()
        return self._keys[role]
