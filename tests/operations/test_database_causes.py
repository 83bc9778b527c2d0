"""When the database can't be used, a command's error and the log say why, and give nothing away."""

import json
import os
import pwd
import shutil
import socket
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psycopg
import pytest

from loandesk.domain.errors import Unavailable
from loandesk.runtime import open_services
from loandesk.settings import Settings
from tests.support.desk import fresh_id, sample
from tests.support.processes import free_port, wait_until
from tests.support.servers import Postgres, new_certificate

PASSWORD = "hunter2"


@pytest.fixture(scope="module")
def strict():
    rules = ["host all guarded all scram-sha-256", "hostnossl all encrypted all reject"]
    server = Postgres(tls=True, rules=rules)
    with psycopg.connect(server.url(), autocommit=True) as conn:
        conn.execute(
            "CREATE ROLE guarded LOGIN PASSWORD 'another'; CREATE ROLE encrypted LOGIN; CREATE ROLE barred;"
            "CREATE ROLE crowded LOGIN CONNECTION LIMIT 0; CREATE ROLE powerless LOGIN;"
            "CREATE ROLE reader LOGIN SUPERUSER; ALTER ROLE reader SET default_transaction_read_only = on"
        )
    yield server
    server.remove()


def causes(log):
    lines = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    return [line.get("cause") for line in lines if line["event"] == "database_unavailable"]


def assert_explains(ran, cause):
    assert (ran.returncode, causes(ran.stderr)) == (2, [cause]), ran.stderr
    logged, error = ran.stderr.splitlines()
    assert error == f"Error: {json.loads(logged)['detail']}"
    assert not [secret for secret in (PASSWORD, "127.0.0.1", "nonesuch") if secret in ran.stderr]


@pytest.mark.parametrize(
    ("role", "address", "cause"),
    [
        ("loandesk", "{strict}/nonesuch", "unknown_database"),
        ("nonesuch", "{strict}/postgres", "unknown_role"),
        ("barred", "{strict}/postgres", "unknown_role"),
        ("guarded", "{strict}/postgres", "wrong_password"),
        ("encrypted", "{strict}/postgres?sslmode=disable", "not_admitted"),
        ("loandesk", "{plain}/postgres?sslmode=require", "tls_not_offered"),
        ("loandesk", "{strict}/postgres?sslmode=nonesuch", "bad_sslmode"),
        ("loandesk", "{strict}/postgres?nonesuch=1", "bad_url"),
        ("loandesk", "{strict}/postgres?sslmode=verify-full&sslrootcert={other}", "untrusted_certificate"),
        ("loandesk", "{strict}/postgres?sslmode=verify-full&sslrootcert=nonesuch", "bad_tls_file"),
        ("loandesk", "{named}/postgres?sslmode=verify-full&sslrootcert={own}", "wrong_certificate_name"),
        ("loandesk", "{closed}/postgres", "connection_refused"),
        ("crowded", "{strict}/postgres", "too_many_connections"),
        ("reader", "{strict}/postgres", "read_only"),
        ("powerless", "{strict}/postgres", "permission_denied"),
    ],
)
def test_a_command_says_what_is_wrong_with_postgresql(
    new_desk, strict, postgres, tmp_path, role, address, cause
):
    address = address.format(
        strict=f"127.0.0.1:{strict.port}",
        named=f"localhost:{strict.port}",
        plain=f"127.0.0.1:{postgres.port}",
        closed=f"127.0.0.1:{free_port()}",
        own=strict.certificate,
        other=new_certificate(tmp_path)[0],
    )
    desk = new_desk(start=False, database_url=f"postgresql://{role}:{PASSWORD}@{address}")

    assert_explains(desk.cli("db", "upgrade", check=False), cause)


@pytest.mark.parametrize("kept_bytes", [0, 100])
def test_a_command_says_that_the_sqlite_file_is_corrupt(new_desk, kept_bytes):
    desk = new_desk(start=False)
    desk.cli("db", "upgrade")
    file = desk.settings["data_dir"] / "loandesk.db"
    file.write_bytes(file.read_bytes()[:kept_bytes].ljust(file.stat().st_size, b"x"))

    assert_explains(desk.cli("keys", "list", check=False), "corrupt")


def test_a_command_says_that_the_sqlite_files_folder_is_missing(new_desk, tmp_path):
    desk = new_desk(start=False, database_url=f"sqlite:///{tmp_path}/nonesuch/loandesk.db")

    assert_explains(desk.cli("keys", "list", check=False), "missing_folder")


def write(**settings):
    with open_services(Settings(**settings)) as services, services.db.write() as conn:
        conn.exec_driver_sql("DELETE FROM sessions")


def test_an_unknown_host_is_named_as_the_cause(monkeypatch):
    # The real resolver, told to ask no name server.
    monkeypatch.setattr(socket, "getaddrinfo", partial(socket.getaddrinfo, flags=socket.AI_NUMERICHOST))

    with pytest.raises(Unavailable, match="host name can't be found"):
        write(database_url="postgresql://loandesk@nonesuch.invalid/loandesk")


@contextmanager
def bound_by_permissions(folder):
    """Root isn't, so it hands the folder to another user and becomes that user."""
    was = os.geteuid()
    user = was or pwd.getpwnam("nobody").pw_uid
    for path in (folder, *folder.iterdir()):
        shutil.chown(path, user)
    os.seteuid(user)
    try:
        yield
    finally:
        os.seteuid(was)


@pytest.mark.parametrize(
    ("name", "mode", "said"),
    [("loandesk.db", 0o400, "read-only"), ("loandesk.db", 0, "permission"), (".", 0o500, "permission")],
)
def test_a_sqlite_file_that_is_out_of_reach_is_named_as_the_cause(name, mode, said):
    with tempfile.TemporaryDirectory() as made:  # pytest's own folders are closed to other users
        folder = Path(made)
        write(data_dir=folder, database_url=None)
        (folder / name).chmod(mode)

        with bound_by_permissions(folder), pytest.raises(Unavailable, match=said):
            write(data_dir=folder, database_url=None)


def test_an_outage_is_logged_once_and_ends_without_a_restart(new_desk, postgres):
    url = postgres.new_database()
    desk, name = new_desk("split", start=False, database_url=url), url.rpartition("/")[2]
    desk.cli("db", "upgrade")
    desk.key()
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        desk.start_server()

        body = {"applicant_id": fresh_id(), "applicant": sample()}
        refusals = [desk.api.post("/reviews", json=body) for _ in range(10)]
        ready = desk.client().get("/readyz")
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")

    assert {(got.status_code, got.json()["code"]) for got in refusals} == {(503, "database_unavailable")}
    assert (ready.status_code, ready.json()["cause"]) == (503, "read_only")
    assert causes(desk.logs()) == ["read_only"]
    wait_until(lambda: desk.client().get("/readyz").is_success, "readiness")
    desk.submit()


@pytest.mark.parametrize(("encoding", "is_warned"), [("SQL_ASCII", False), ("LATIN1", True)])
def test_a_database_in_another_encoding_opens_and_says_if_it_is_limited(
    new_desk, postgres, encoding, is_warned
):
    with psycopg.connect(postgres.url(), autocommit=True) as conn:
        conn.execute(f"CREATE DATABASE in_{encoding} ENCODING '{encoding}' TEMPLATE template0")
    desk = new_desk(database_url=postgres.url(f"in_{encoding.lower()}"))

    assert desk.review(sample(name="Zoë" if is_warned else "Łucja"))["status"] == "completed"
    assert ("not_utf8" in desk.logs()) == is_warned
