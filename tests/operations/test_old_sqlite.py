"""RHEL 9 has SQLite 3.34, which has no RETURNING."""

import sqlite3
import subprocess
import sys

import psutil
import pytest

from loandesk.domain.errors import Invalid
from loandesk.settings import Settings
from loandesk.store.database import Database
from tests.support.desk import sample
from tests.support.processes import LOANDESK, REPOSITORY, Process, is_listening, wait_until

OLD = REPOSITORY / ".tools-sqlite-3.34/lib/libsqlite3.so.0"


@pytest.mark.skipif(not OLD.exists(), reason="SQLite 3.34 is not installed. To get it: .ci/run")
def test_the_service_works_on_sqlite_3_34(new_desk, model, request):
    desk = new_desk(model=model, start=False)
    # The usual library comes second, for the few newer functions that Python links to and we never call.
    usual = [each.path for each in psutil.Process().memory_maps() if "libsqlite3" in each.path]
    env = desk.environment() | {"LD_PRELOAD": " ".join([str(OLD), *usual])}
    asked = [sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)"]
    assert subprocess.check_output(asked, env=env, text=True).startswith("3.34")
    server = Process.run([LOANDESK, "serve", "--port", desk.port], desk.folder / "serve.log", env=env)
    request.addfinalizer(server.kill)
    wait_until(lambda: is_listening(desk.port), "the API")
    body, key = {"applicant_id": "A", "applicant": sample()}, {"Idempotency-Key": "once"}

    first, repeated = (desk.api.post("/reviews", json=body, headers=key).json() for _ in range(2))
    assert (desk.ended(first)["mode"], repeated["id"]) == ("model", first["id"])
    second = desk.review(sample("A102"), "A", priority="batch")

    assert (second["mode"], second["result"]["risk_category"]) == ("model", "medium")
    assert [review["awaiting_decision"] for review in desk.get("/reviews")["items"]] == [True, False]
    desk.cli("audit", "verify")


def test_an_older_sqlite_is_told_what_is_needed(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))

    with pytest.raises(Invalid, match=r"needs 3\.34 or later"):
        Database(Settings(data_dir=tmp_path, database_url=None))
