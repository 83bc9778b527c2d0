"""A Loandesk installation for a test: real processes, reached as users reach them."""

import itertools
import json
import subprocess
import uuid
from collections import namedtuple
from pathlib import Path

import httpx2
import sqlalchemy

from loandesk.cli.keys import issue_key
from loandesk.domain.access.keys import NewKey
from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.store.packing import unpack
from tests.support.processes import LOOPBACK, REPOSITORY, Process, clean_environment, free_port, wait_until

WAIT = {"Prefer": "wait=60"}
SAMPLES = {
    record["applicant_id"]: record
    for record in json.loads((REPOSITORY / "service/loandesk/data/sample_applicants.json").read_text())
}


def fresh_id(prefix="T"):
    return f"{prefix}-{uuid.uuid4().hex[:12]}"


def sample(which="A101", /, **changes):
    """A sample's record, without its id, so that it can be stored under any."""
    return {field: value for field, value in (SAMPLES[which] | changes).items() if field != "applicant_id"}


class Desk:
    """Settings are named as in `Settings`: `lease_s=2` is LOANDESK_LEASE_S=2."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.settings = {"data_dir": self.folder / "data"} | settings
        self.variables = {}  # others than Loandesk's own, for the processes started from now on
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.server, self.workers = None, []
        self._processes, self._keys, self._clients = [], {}, {}
        self._numbers = itertools.count()

    def environment(self, **settings):
        named = {f"LOANDESK_{name.upper()}": value for name, value in (self.settings | settings).items()}
        return clean_environment(**named, **self.variables)

    def cli(self, *arguments, check=True, timeout_s=120, **settings):
        """Runs a `loandesk` command in the desk's folder. Gives a CompletedProcess."""
        number = next(self._numbers)
        out, err = self.folder / f"{number}.stdout", self.folder / f"{number}.stderr"
        process = Process.loandesk(arguments, self.environment(**settings), self.folder, out, err)
        self._processes.append(process)
        ran = subprocess.CompletedProcess(
            arguments, process.wait(timeout_s), out.read_text(), err.read_text()
        )
        assert not (check and ran.returncode), ran.stderr
        return ran

    def start(self, migrate=True):
        if migrate and self.settings.get("database_url"):
            self.cli("db", "upgrade")
        if self.settings.get("broker_url"):
            self.start_worker()
        self.start_server()
        return self

    def spawn(self, *arguments, **settings):
        log = self.folder / f"{arguments[0]}.log"
        process = Process.loandesk(arguments, self.environment(**settings), self.folder, log, log)
        self._processes.append(process)
        return process

    def start_server(self, *arguments, **settings):
        self.server = self.spawn("serve", "--port", self.port, *arguments, **settings)
        wait_until(self._is_up, "the API")
        return self.server

    def start_worker(self, concurrency=16, **settings):
        self.workers.append(self.spawn("worker", "--concurrency", concurrency, **settings))
        return self.workers[-1]

    def close(self):
        for client in self._clients.values():
            client.close()
        for process in self._processes:
            process.kill()

    def logs(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("[sw]*.log")))

    def logged(self, event):
        """The log's lines for that event."""
        return [json.loads(line) for line in self.logs().splitlines() if f'"event": "{event}"' in line]

    def key(self, role="admin"):
        """The key's name is its role, with `-key`."""
        if role not in self._keys:
            # What `loandesk keys create` does, without the cost of a process for each of hundreds of keys.
            where = {name: self.settings.get(name) for name in ("data_dir", "database_url")}
            with open_services(Settings(**where)) as services:
                self._keys[role] = issue_key(services, NewKey(name=f"{role}-key", role=role))
        return self._keys[role]

    def client(self, secret=None):
        if secret not in self._clients:
            headers = {"Authorization": f"Bearer {secret}"} if secret else {}
            self._clients[secret] = httpx2.Client(base_url=self.url, headers=headers, timeout=90, **LOOPBACK)
        return self._clients[secret]

    def as_role(self, role):
        return self.client(self.key(role))

    @property
    def api(self):
        return self.as_role("admin")

    def get(self, path, **params):
        return self.api.get(path, params=params).raise_for_status().json()

    def submit(self, record=None, applicant_id=None, **fields):
        """Starts a review of a record, under a fresh id and without the panel unless told otherwise."""
        body = {"applicant_id": applicant_id or fresh_id(), "applicant": record or sample(), "panel": False}
        answer = self.api.post("/reviews", json=body | fields)
        assert answer.status_code == 202, answer.text
        return answer.json()

    def ended(self, review):
        found = self.api.get(f"/reviews/{review['id']}", headers=WAIT).raise_for_status().json()
        assert found["finished_at"], self.logs()
        return found

    def review(self, record=None, applicant_id=None, **fields):
        """As `submit`, and gives the review once it has ended."""
        return self.ended(self.submit(record, applicant_id, **fields))

    def steps(self, review, agent=None):
        found = self.get(f"/reviews/{review['id']}/steps", limit=200)["items"]
        return [step for step in found if agent in (None, step["agent"])]

    @property
    def database_url(self):
        return self.settings.get("database_url") or f"sqlite:///{self.settings['data_dir']}/loandesk.db"

    def sql(self, statement, **parameters):
        """Straight to the database, to check the ledger or to tamper with it. It may be SQLAlchemy's."""
        engine = sqlalchemy.create_engine(self.database_url, poolclass=sqlalchemy.NullPool)
        with engine.begin() as conn:
            result = conn.execute(
                sqlalchemy.text(statement) if isinstance(statement, str) else statement, parameters
            )
            if not result.returns_rows:
                return None
            return result.all() if "FROM documents" in str(statement) else _unpacked(result)

    def _is_up(self):
        assert self.server.alive, self.logs()
        try:
            return self.client().get("/healthz").is_success
        except httpx2.TransportError:
            return False


def _unpacked(result):
    """With packed texts as texts, or a search for what must be gone could never find it."""
    row = namedtuple("Row", result.keys(), rename=True)
    return [
        row._make(unpack(each) if isinstance(each, bytes) else each for each in found) for found in result
    ]


def events(client, path, **headers):
    """Each server-sent event as (name, id, data), while it arrives."""
    with client.stream("GET", path, headers=headers) as stream:
        stream.raise_for_status()
        fields = {}
        for line in stream.iter_lines():
            if line and not line.startswith(":"):
                name, _, value = line.partition(": ")
                fields[name] = value
            elif fields:
                yield fields["event"], fields.get("id"), json.loads(fields["data"])
                fields = {}
