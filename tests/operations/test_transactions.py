"""On PostgreSQL, direct or behind PgBouncer, a frozen process loses its locks and a slow one keeps them."""

import builtins
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from loandesk.domain.errors import Unavailable
from loandesk.settings import Settings
from loandesk.store import keep_alive, schema
from loandesk.store.database import Database
from tests.support.desk import fresh_id, sample
from tests.support.processes import wait_until
from tests.support.servers import PgBouncer

LIMIT = "SHOW idle_in_transaction_session_timeout"
FREEZES = """
import os, signal, sys
from loandesk.settings import Settings
from loandesk.store.database import Database
with Database(Settings(database_url=sys.argv[1])).write() as conn:
    conn.exec_driver_sql("UPDATE held SET value = 1")
    print("locked", flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
"""


@pytest.fixture(scope="module")
def pgbouncer(postgres):
    server = PgBouncer(postgres, pool_size=4)
    yield server
    server.remove()


@pytest.fixture
def open_database(request):
    def opened(url):
        db = Database(Settings(database_url=url))
        request.addfinalizer(db.close)
        return db

    return opened


@contextmanager
def freezing(url):
    with psycopg.connect(url) as conn:
        conn.execute("CREATE TABLE held AS SELECT 0 AS value")
    with subprocess.Popen([sys.executable, "-c", FREEZES, url], stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def test_reviews_go_through_pgbouncer_in_transaction_mode(new_desk, pgbouncer, model):
    desk = new_desk("split", model=model, database_url=pgbouncer.new_database())
    api = desk.api

    def post(_):
        return api.post("/reviews", json={"applicant_id": fresh_id(), "applicant": sample(), "panel": False})

    with ThreadPoolExecutor(8) as callers:
        answers = list(callers.map(post, range(32)))

    assert [answer.status_code for answer in answers] == [202] * 32
    assert {desk.ended(answer.json())["mode"] for answer in answers} == {"model"}
    assert api.get("/readyz").is_success
    assert "database_unavailable" not in desk.logs()
    desk.cli("audit", "verify")


def test_nothing_is_left_in_a_session_that_others_share(pgbouncer, open_database):
    url = pgbouncer.new_database()
    db = open_database(url)
    for _ in range(10):
        with db.write() as conn:
            ours = conn.exec_driver_sql("SELECT pg_backend_pid()").scalar()

    with psycopg.connect(url) as other:
        asked = ("SELECT pg_backend_pid()", LIMIT, "SELECT count(*) FROM pg_prepared_statements")
        assert [other.execute(query).fetchone()[0] for query in asked] == [ours, "0", 0]


def test_a_direct_connection_still_prepares_its_statements(postgres, open_database):
    with open_database(postgres.url()).read() as conn:
        counts = [
            conn.exec_driver_sql("SELECT count(*) FROM pg_prepared_statements").scalar() for _ in range(9)
        ]

    assert counts[-1] > 0


def test_a_frozen_process_loses_its_row_locks_while_a_slow_one_goes_on(postgres, pgbouncer, open_database):
    """All at once, since each takes the whole limit."""
    urls = [postgres.new_database(), pgbouncer.new_database()]
    databases = [open_database(url) for url in urls]
    with ExitStack() as held:
        slow = [held.enter_context(begin()) for db in databases for begin in (db.read, db.write)]
        frozen = [held.enter_context(freezing(url)) for url in urls]
        assert [process.stdout.readline() for process in frozen] == [b"locked\n"] * 2

        for url in urls:
            with psycopg.connect(url) as conn:
                conn.execute("SET LOCAL lock_timeout = '60s'")
                assert conn.execute("SELECT value FROM held FOR UPDATE").fetchall() == [(0,)]

        # These have run no statement for longer than the frozen ones.
        assert [conn.exec_driver_sql(LIMIT).scalar() for conn in slow] == ["5s"] * 4


def test_a_migration_lifts_the_limit_before_it_imports_alembic(postgres, open_database, monkeypatch):
    limits, real_import = [], builtins.__import__

    def noting_the_limit(name, *arguments, **options):
        if name == "alembic" and not limits:
            limits.append(conn.exec_driver_sql(LIMIT).scalar())
        return real_import(name, *arguments, **options)

    with open_database(postgres.new_database()).write() as conn:
        monkeypatch.setattr(builtins, "__import__", noting_the_limit)
        schema.upgrade(conn)

    assert limits == ["0"]


def test_a_thread_that_hangs_loses_its_transaction_in_the_end(postgres, open_database, monkeypatch):
    monkeypatch.setattr(keep_alive, "_LONGEST_S", 0)
    monkeypatch.setattr(keep_alive, "_EVERY_S", 0.01)

    def hang():
        with open_database(postgres.url()).write() as conn, psycopg.connect(postgres.url()) as other:
            pid = conn.exec_driver_sql("SELECT pg_backend_pid()").scalar()
            conn.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '300ms'")
            gone = "SELECT pg_stat_clear_snapshot(), count(*) = 0 FROM pg_stat_activity WHERE pid = %s"
            wait_until(lambda: other.execute(gone, [pid]).fetchone()[1], "its end", timeout_s=20)

    with pytest.raises(Unavailable):
        hang()
