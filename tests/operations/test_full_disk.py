"""A full disk is reported as one, and the service comes back by itself when there is room."""

import os
import tempfile

import pytest

from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.store import database
from loandesk.usecases.health import check_readiness
from loandesk.web.uploads import no_room_for_upload
from tests.support.browser import signed_in
from tests.support.desk import fresh_id, sample
from tests.support.processes import LOANDESK, Process, is_listening, wait_until
from tests.support.servers import Postgres
from tests.support.small_disk import filled, with_small_disk


@pytest.fixture(scope="module")
def on_sqlite(new_shared_desk):
    """Its database and its temporary files share a small disk."""
    desk = new_shared_desk(start=False)
    desk.key()
    folder = desk.settings["data_dir"]
    command = [*with_small_disk(folder, 16), LOANDESK, "serve", "--port", desk.port]
    server = Process.run(command, desk.folder / "serve.log", env=desk.environment() | {"TMPDIR": folder})
    try:
        wait_until(lambda: is_listening(desk.port) or not server.alive, "the API")
        # Python chooses its temporary folder at the first upload, and would pass over a full one.
        desk.api.post("/applicants/imports", content=b"x", headers={"Content-Type": "text/csv"})
        yield desk, server, folder
    finally:
        server.kill()


@pytest.fixture
def on_postgresql(new_desk):
    postgres = Postgres(disk_mb=96)
    try:
        yield new_desk(database_url=postgres.new_database()), postgres.process, postgres.data
    finally:
        postgres.remove()


def readiness(desk, status):
    def answer():
        got = desk.client().get("/readyz")
        return got.status_code == status and got.json()

    return wait_until(answer, f"/readyz to give {status}", timeout_s=20, every_s=0.1)


def refused_write(desk):
    """The files may still have room inside them for a few."""
    for _ in range(500):
        got = desk.api.put(f"/applicants/{fresh_id()}", json=sample(notes=os.urandom(1000).hex()))
        if not got.is_success:
            return got.status_code, got.json()["code"]
    return None


@pytest.mark.parametrize("installation", ["on_sqlite", "on_postgresql"])
def test_readiness_follows_the_disk_though_nothing_is_written(request, installation):
    desk, process, folder = request.getfixturevalue(installation)
    desk.key()
    healthy = readiness(desk, 200)

    with filled(process, folder):
        assert readiness(desk, 503) == healthy | {"database": "down", "cause": "disk_full"}
        assert refused_write(desk) == (503, "database_unavailable")

    assert readiness(desk, 200) == {"database": "ok", "broker": "in_process"}
    assert desk.review()["status"] == "completed"
    assert desk.logs().count("The database's disk is full.") == 1


@pytest.mark.parametrize("sent_as", ["body", "form", "console form"])
def test_an_upload_that_the_disk_has_no_room_for_is_told_so(on_sqlite, sent_as):
    desk, process, folder = on_sqlite
    file = b"applicant_id,credit_score\n" + b"A1,700\n" * 200_000
    client, path, request = desk.api, "/applicants/imports", {"files": {"file": ("a.csv", file)}}
    if sent_as == "body":
        request = {"content": file, "headers": {"Content-Type": "text/csv"}}
    elif sent_as == "console form":
        client, path = signed_in(desk, "admin"), "/console/import"
        request["headers"] = {"X-CSRF-Token": client.tokens("/console")["csrf"]}

    with filled(process, folder):
        got = client.post(path, **request)

    assert (got.status_code, got.json()["code"]) == (503, "no_room_for_upload")
    assert "Retry-After" in got.headers


def test_having_no_usable_temporary_folder_counts_as_no_room_but_another_missing_file_does_not(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(tempfile, "_candidate_tempdir_list", list)
    with pytest.raises(FileNotFoundError) as raised:
        tempfile.gettempdir()

    assert no_room_for_upload(raised.value).code == "no_room_for_upload"
    assert no_room_for_upload(FileNotFoundError()) is None


def test_asking_for_readiness_often_tries_the_disk_once(tmp_path, monkeypatch):
    tries = []
    monkeypatch.setattr(database, "_TRUST_WRITE_CHECK_S", 3600)
    monkeypatch.setattr(database, "file_fault", tries.append)

    with open_services(Settings(data_dir=tmp_path, database_url=None, broker_url=None)) as services:
        answers = {check_readiness(services).database for _ in range(50)}

    assert (answers, len(tries)) == ({"ok"}, 1)
